"""Buttons and menus that hold all their state in their ids, and so outlive a restart."""

import re
from collections.abc import Sequence
from typing import Any, Protocol, cast

import discord
from discord import ui

from bot.adapters.layout import one_line, web_url
from bot.chat.reply import Button, ButtonRow, LinkButton, Menu

MAX_ROWS = 5
MAX_BUTTONS = 5
MAX_OPTIONS = 25


class _Presses(Protocol):
    async def pressed(self, interaction: discord.Interaction, token: str) -> None: ...


async def _press(interaction: discord.Interaction, value: str) -> None:
    # A position comes before each token, since ids and values must be unique in their message.
    await cast(_Presses, interaction.client).pressed(interaction, value.partition(":")[2])


class _Stateless:
    @classmethod
    async def from_custom_id(
        cls: Any, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Any:
        return cls(item)


class TokenButton(_Stateless, ui.DynamicItem[ui.Button[ui.View]], template=r"b\d+:.*"):
    async def callback(self, interaction: discord.Interaction) -> None:
        await _press(interaction, self.custom_id)


class TokenMenu(_Stateless, ui.DynamicItem[ui.Select[ui.View]], template=r"m\d+"):
    async def callback(self, interaction: discord.Interaction) -> None:
        await _press(interaction, next(iter(self.item.values), ""))


def tokens_in(message: discord.Message) -> list[str]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    values = []
    for item in (item for row in rows for item in row.children):
        if isinstance(item, discord.SelectMenu):
            values += [option.value for option in item.options]
        elif item.custom_id:
            values.append(item.custom_id)
    return [token for value in values if (token := value.partition(":")[2])]


def view_of(rows: Sequence[ButtonRow]) -> ui.View:
    view = ui.View(timeout=None)
    filled = [row for row in rows if (row.options if isinstance(row, Menu) else row)]
    for number, row in enumerate(filled[:MAX_ROWS]):
        if isinstance(row, Menu):
            view.add_item(_menu(row, number))
            continue
        for place, button in enumerate(row[:MAX_BUTTONS]):
            if item := _button(button, number, place):
                view.add_item(item)
    # discord.py does not keep a finished view, so it costs no memory and can never time out,
    # which would unregister the classes above for every message.
    view.stop()
    return view


def _button(button: Button | LinkButton, row: int, place: int) -> ui.Item[Any] | None:
    label = one_line(button.label, 80)
    if isinstance(button, LinkButton):
        url = web_url(button.url)
        return ui.Button(label=label, url=url, row=row) if url else None
    style = discord.ButtonStyle.primary if button.selected else discord.ButtonStyle.secondary
    custom_id = f"b{row}{place}:{button.token}"
    return TokenButton(ui.Button(label=label, style=style, custom_id=custom_id), row=row)


def _menu(menu: Menu, row: int) -> TokenMenu:
    options = [
        discord.SelectOption(
            label=one_line(option.label, 100),
            value=f"{place}:{option.token}",
            default=option.selected,
        )
        for place, option in enumerate(menu.options[:MAX_OPTIONS])
    ]
    prompt = one_line(menu.prompt, 150)
    return TokenMenu(ui.Select(custom_id=f"m{row}", placeholder=prompt, options=options), row=row)
