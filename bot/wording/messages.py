"""Every message is one whole template with named values, so that it can be translated."""

from collections.abc import Sequence
from string import Formatter

from bot.chat.reply import Bold, Code, Link, Span, Text


def say(template: str, /, **values: object) -> str:
    return template.format(**values)


def say_count(one: str, many: str, count: int, /, **values: object) -> str:
    """In either template, `{count}` is the number."""
    return (one if count == 1 else many).format(count=f"{count:,}", **values)


def line(template: str, /, **values: object) -> Text:
    """As `say`, where a value may be bold, code, a link or another line."""
    spans: list[Span] = []
    for words, name, spec, _ in Formatter().parse(template):
        spans += [words] if words else []
        value = values[name] if name else Text()
        if isinstance(value, Text):
            spans += value.spans
        else:
            spans.append(
                value if isinstance(value, Bold | Code | Link) else format(value, spec or "")
            )
    return Text(*spans)


def all_of(names: Sequence[str], most: int | None = None) -> str:
    """Past `most` they are counted, unless only one would be."""
    if most is not None and len(names) > most + 1:
        return say("{names} and {rest} more", names=", ".join(names[:most]), rest=len(names) - most)
    if len(names) < 2:
        return "".join(names)
    return say("{others} and {last}", others=", ".join(names[:-1]), last=names[-1])


def any_of(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return say("{others} or {last}", others=", ".join(names[:-1]), last=names[-1])
