"""/admin held"""

from collections.abc import Sequence

from bot.alerts.tracking import record_changes
from bot.chat.origin import Origin
from bot.chat.reply import Bold, Button, ButtonRow, Code, Reply, Text
from bot.errors import UserError
from bot.queries.admin import HOW_TO_ACCEPT, HeldQuery
from bot.services import Services
from bot.sources.status import held_changes
from bot.sources.switches import enabled_sources
from bot.views.paging import page_for
from bot.wording import figures
from bot.wording.english import counted
from bot.wording.held import held_data, until_when, what_is_held
from storage import source_boards, source_holds
from storage.source_holds import Hold

HOLDS_A_PAGE = 5


async def review_held(services: Services, query: HeldQuery, origin: Origin) -> Reply:
    holds = await held_changes(services.database, services.config, services.secrets)
    if query.accepted is not None:
        return await _accept(services, holds, query.accepted)
    refused = await _refused(services)
    waiting: list[Hold | Text] = [*holds, *refused]
    page = page_for(origin, waiting, query.page, HOLDS_A_PAGE)
    accept = [
        Button(f"Accept {item.number}", HeldQuery((item.number,)))
        for item in page.items
        if isinstance(item, Hold) and item.number is not None
    ]
    buttons: list[ButtonRow] = [accept] if accept else []
    return Reply(
        f"{counted(len(waiting), 'change')} held" if waiting else "Nothing is held",
        [_entry(item) if isinstance(item, Hold) else item for item in page.items],
        notes=[Text(HOW_TO_ACCEPT), *page.notes()] if holds else page.notes(),
        buttons=[*buttons, *page.buttons(query)],
        data={"held": [held_data(hold) for hold in holds]},
    )


async def _refused(services: Services) -> list[Text]:
    """Copies that were not stored, so that taking one needs a fetch."""
    enabled = enabled_sources(services.config, services.secrets)
    return [
        Text(
            f"{figures.source_name(board.source)}, {board.name}: {board.refusal}\nTo take it: ",
            Code(f"/admin refresh accept {board.source} {board.name}"),
        )
        for board in await source_boards.boards(services.database)
        if board.refused_size is not None and board.source in enabled
    ]


def _entry(hold: Hold) -> Text:
    return Text(Bold(f"{hold.number}. "), f"{what_is_held(hold)}\n{until_when(hold)}")


async def _accept(services: Services, holds: Sequence[Hold], numbers: Sequence[int]) -> Reply:
    by_number = {hold.number: hold for hold in holds if hold.number is not None}
    chosen = numbers or list(by_number)
    if not chosen or not by_number.keys() >= set(chosen):
        raise UserError("That is not held now, so nothing was accepted. See /admin held.")
    accepted = [by_number[number] for number in chosen]
    await source_holds.confirm(services.database, accepted, services.clock.now())
    await record_changes(services)
    return Reply(
        f"Accepted {counted(len(accepted), 'change')}",
        [Text(what_is_held(hold)) for hold in accepted[:HOLDS_A_PAGE]],
        data={"accepted": [held_data(hold) for hold in accepted]},
    )
