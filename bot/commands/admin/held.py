"""/admin held"""

import re
from collections.abc import Sequence

from bot.alerts.tracking import record_changes
from bot.alerts.words import plain
from bot.chat.reply import Bold, Button, ButtonRow, Code, Reply, Text
from bot.commands.declaration import Request
from bot.errors import UserError
from bot.services import Services
from bot.sources.status import held_changes
from bot.sources.switches import enabled_sources
from bot.views.paging import page_for, take_page
from bot.wording import figures
from bot.wording.held import held_data, until_when, what_is_held
from storage import source_boards, source_holds
from storage.source_holds import Hold

HOLDS_A_PAGE = 5
_USAGE = "To confirm what is held: /admin held accept NUMBER, or accept all."


async def review_held(services: Services, request: Request) -> Reply:
    number, text = take_page(request.text)
    holds = await held_changes(services.database, services.config, services.secrets)
    if text:
        return await _accept(services, holds, text)
    refused = await _refused(services)
    waiting: list[Hold | Text] = [*holds, *refused]
    page = page_for(request.origin, waiting, number, HOLDS_A_PAGE)
    accept = [
        Button(f"Accept {item.number}", f"admin held accept {item.number}")
        for item in page.items
        if isinstance(item, Hold)
    ]
    buttons: list[ButtonRow] = [accept] if accept else []
    return Reply(
        f"{figures.plural(len(waiting), 'change')} held" if waiting else "Nothing is held",
        [_entry(item) if isinstance(item, Hold) else item for item in page.items],
        notes=[Text(_USAGE), *page.notes()] if holds else page.notes(),
        buttons=[*buttons, *page.buttons("admin held")],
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


async def _accept(services: Services, holds: Sequence[Hold], text: str) -> Reply:
    action, *names = re.findall(r"\w+", plain(text)) or [""]
    if action not in {"accept", "confirm"} or not names:
        raise UserError(_USAGE)
    by_number = {str(hold.number): hold for hold in holds}
    chosen = list(by_number) if names == ["all"] else list(dict.fromkeys(names))
    if not chosen or not by_number.keys() >= set(chosen):
        raise UserError("That is not held now, so nothing was accepted. See /admin held.")
    accepted = [by_number[name] for name in chosen]
    await source_holds.confirm(services.database, accepted, services.clock.now())
    await record_changes(services)
    return Reply(
        f"Accepted {figures.plural(len(accepted), 'change')}",
        [Text(what_is_held(hold)) for hold in accepted[:HOLDS_A_PAGE]],
        data={"accepted": [held_data(hold) for hold in accepted]},
    )
