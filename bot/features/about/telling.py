"""Telling the owners of a question that got no answer, or only part of one."""

from dataclasses import replace

from bot.chat.origin import Origin
from bot.chat.platforms import Platform
from bot.chat.reply import Audience, Button, Code, LinkButton, Menu, Reply, notice
from bot.chat.unsent import Miss
from bot.errors import UserError
from bot.queries.about import TellQuery
from bot.queries.charts import ChartQuery
from bot.queries.models import ModelQuery
from bot.queries.prices import PriceQuery
from bot.services import Services
from bot.views.not_understood import reading_line
from bot.wording.messages import line, say
from storage import questions

MOST_BUTTONS, MOST_ROWS = 6, 5
_SENT_FIELDS = ("intent", "command", "ignored", "language")


def with_offer(services: Services, reply: Reply, text: str, origin: Origin) -> Reply:
    """For the answer to a question."""
    reading = reply.reading or {"intent": "unknown", "ignored": []}
    has_missed = reply.failed or reading["ignored"] or (reply.reading and not reading["command"])
    can_tell = origin.person and origin.platform is not Platform.TERMINAL and not reply.unwelcome
    if not (has_missed and can_tell) or len(text) > services.config.limits.command_characters:
        return reply
    sent = {name: reading[name] for name in _SENT_FIELDS if reading.get(name)}
    ticket = services.unsent.hold(Miss(origin.person or "", text, sent))
    offer = [Button(say("Tell the bot's owner"), TellQuery(ticket))]
    return replace(reply, buttons=[*_with_room(reply).buttons[: MOST_ROWS - 1], offer])


def _with_room(reply: Reply) -> Reply:
    """A full set of buttons gives up its last one that only leads elsewhere."""
    buttons = [button for row in reply.buttons if not isinstance(row, Menu) for button in row]
    spare = [button for button in buttons if _leads_elsewhere(button)][-1:]
    if len(buttons) < MOST_BUTTONS:
        return reply
    rows = [
        row if isinstance(row, Menu) else [button for button in row if button not in spare]
        for row in reply.buttons
    ]
    return replace(reply, buttons=rows)


def _leads_elsewhere(button: Button | LinkButton) -> bool:
    if isinstance(button, LinkButton) or isinstance(button.query, ChartQuery | PriceQuery):
        return True
    return isinstance(button.query, ModelQuery) and not button.query.details


async def tell(services: Services, query: TellQuery, origin: Origin) -> Reply:
    miss = services.unsent.find(query.ticket)
    if not miss:
        raise UserError(say("I keep a question for ten minutes only. Ask it again to send it."))
    if miss.person != origin.person:
        raise UserError(say("Only the person who asked can send a question."))
    if not query.sends:
        return _preview(miss, query)
    voter, now = services.voter_key.voter_of(origin), services.clock.now()
    if not await questions.save(services.database, voter, now, miss.text, miss.reading):
        raise UserError(say("That was not sent: too many in one day. Try again tomorrow."))
    thanks = say("Sent, thank you. It is deleted after 30 days, or at once with /forget.")
    return notice(thanks, Audience.PRIVATE)


def _preview(miss: Miss, query: TellQuery) -> Reply:
    return Reply(
        say("Send this to the bot's owner?"),
        [
            line("Your question: {text}", text=Code(miss.text)),
            line("How I read it: {reading}", reading=Code(reading_line(miss.reading))),
        ],
        [line("Only that and the date are shown, not who you are or where you asked.")],
        [[Button(say("Send"), replace(query, sends=True), in_place=True)]],
    )
