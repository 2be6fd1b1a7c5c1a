"""/admin questions"""

from bot.chat.origin import Origin
from bot.chat.reply import Code, Reply, Text
from bot.features.admin.owner_queries import QuestionsQuery
from bot.services import Services
from bot.views.not_understood import reading_line
from bot.views.paging import page_for
from bot.wording.english import counted
from storage import questions

# Each may be a few hundred characters long.
PAGE_SIZE = 4


async def show_questions(services: Services, query: QuestionsQuery, origin: Origin) -> Reply:
    sent = await questions.latest(services.database, services.clock.now())
    page = page_for(origin, sent, query.page, PAGE_SIZE)
    entries = [
        Text(f"{one.day} ", Code(one.text), "\n", Code(reading_line(one.reading)))
        for one in page.items
    ]
    return Reply(
        f"Members sent {counted(len(sent), 'question')} in the last {questions.KEPT.days} days",
        entries,
        [Text("To export them: ", Code("sharprank export --questions")), *page.notes()],
        page.buttons(query),
        data={"questions": [one.as_labelled() for one in sent]},
    )
