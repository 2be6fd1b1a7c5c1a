"""Words that could not be read."""

from collections.abc import Sequence

from bot.chat.reply import Button
from bot.errors import UserError


class UnclearError(UserError):
    """A mistake that one of these buttons may put right."""

    def __init__(self, message: str, choices: Sequence[Button] = ()) -> None:
        super().__init__(message)
        self.choices = choices


class NoSenseError(UnclearError):
    """The words are like nothing that we know, so they may have been meant for another bot."""
