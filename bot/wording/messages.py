"""Every message is one whole template with named values, so that it can be translated."""

from collections.abc import Mapping, Sequence
from string import Formatter

from bot.chat.reply import Bold, Code, Link, Span, Text
from bot.languages import Language, current_language, numeral, translated, translated_count


def say(template: str, /, **values: object) -> str:
    return _filled(translated(template), values)


def say_count(one: str, many: str, count: int, /, **values: object) -> str:
    """In either template, `{count}` is the number."""
    return _filled(translated_count(one, many, count), {"count": numeral(f"{count:,}"), **values})


def line(template: str, /, **values: object) -> Text:
    """As `say`, where a value may be bold, code, a link or another line."""
    spans: list[Span] = []
    for words, name, spec, _ in Formatter().parse(translated(template)):
        spans += [words] if words else []
        value = values[name] if name else Text()
        if isinstance(value, Text):
            spans += value.spans
        else:
            spans.append(value if isinstance(value, Bold | Code | Link) else _written(value, spec))
    return Text(*spans)


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves a name further on as it is."""
    return words[:1].upper() + words[1:]


def _filled(template: str, values: Mapping[str, object]) -> str:
    if current_language() is Language.ENGLISH:
        return template.format_map(values)
    parts = Formatter().parse(template)
    return "".join(
        words + (_written(values[name], spec) if name else "") for words, name, spec, _ in parts
    )


def _written(value: object, spec: str | None) -> str:
    text = format(value, spec or "")
    return numeral(text) if isinstance(value, int | float) else text


def all_of(names: Sequence[str], most: int | None = None) -> str:
    """Past `most` they are counted, unless only one would be."""
    if most is not None and len(names) > most + 1:
        return say("{names} and {rest} more", names=_listed(names[:most]), rest=len(names) - most)
    if len(names) < 2:
        return "".join(names)
    return say("{others} and {last}", others=_listed(names[:-1]), last=names[-1])


def any_of(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return say("{others} or {last}", others=_listed(names[:-1]), last=names[-1])


def _listed(names: Sequence[str]) -> str:
    return ("\u3001" if current_language() is Language.CHINESE else ", ").join(names)
