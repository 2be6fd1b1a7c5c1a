"""What a moderator must allow for the bot to work in a chat."""

from collections.abc import Sequence

from bot.chat.origin import Lack
from bot.chat.reply import Text
from bot.wording.messages import all_of, line, say


def lack_lines(lacks: Sequence[Lack]) -> list[Text]:
    if Lack.ADMIN in lacks:
        return [
            line(
                "⚠️ Make me an admin, with no rights needed. Until then Telegram hides reactions "
                "from me, and may hide mentions and commands."
            )
        ]
    permissions = {
        Lack.POSTING: say("Send Messages (for alerts)"),
        Lack.EMBEDS: say("Embed Links (for tidy replies)"),
        Lack.FILES: say("Attach Files (for charts)"),
        Lack.REACTIONS: say("Add Reactions (for vote cards)"),
        Lack.HISTORY: say("Read Message History (for replies and reactions)"),
    }
    names = all_of([permissions[lack] for lack in lacks])
    return (
        [line("⚠️ In this channel I still need: {permissions}", permissions=names)] if lacks else []
    )
