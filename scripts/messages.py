"""Keep the catalogues in bot/locales in step with the code.

python -m scripts.messages            add new messages, drop stale ones, and compile
python -m scripts.messages --check    name what is missing, stale, mismatched or not compiled
"""

import argparse
import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po, write_po

from bot.commands.registry import COMMANDS
from bot.declaration import Access
from bot.languages import CATALOGUES, DOMAIN, Language
from scoring.methods.intelligence import NO_INDEX

# How many of each function's first arguments are messages.
KEYWORDS = {"say": 1, "line": 1, "later": 1, "translated": 1, "say_count": 2}
TRANSLATED = [language for language in Language if language is not Language.ENGLISH]


def template() -> Catalog:
    catalogue = Catalog()
    found = [
        (texts, str(file.relative_to(CATALOGUES.parent)))
        for file in sorted(CATALOGUES.parent.rglob("*.py"))
        for texts in _messages_in(file)
    ]
    # A message with a plural stands for its singular too.
    plurals = {texts[0]: texts for texts, _ in found if len(texts) > 1}
    for texts, file in found:
        catalogue.add(plurals.get(texts[0], texts[0]), locations=[(file, None)])
    for command in COMMANDS:
        if not command.hidden and command.access is not Access.OWNER:
            for text in (command.summary, *(argument.help for argument in command.arguments)):
                catalogue.add(text, locations=[("commands", None)])
    catalogue.add(NO_INDEX, locations=[("scoring", None)])
    return catalogue


def _messages_in(file: Path) -> Iterator[tuple[str, ...]]:
    """Babel's own extractor misses calls that are inside other calls or in f-strings."""
    calls = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        given = call.args[: KEYWORDS.get(getattr(call.func, "id", ""), 0)]
        if given and all(isinstance(text, ast.Constant) for text in given):
            yield tuple(text.value for text in given)


def po_file(language: Language) -> Path:
    return CATALOGUES / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def load(language: Language) -> Catalog:
    if not po_file(language).exists():
        return Catalog(locale=language, domain=DOMAIN, project=DOMAIN, fuzzy=False)
    with po_file(language).open("rb") as file:
        return read_po(file, locale=language)


def save(language: Language, catalogue: Catalog) -> None:
    po_file(language).parent.mkdir(parents=True, exist_ok=True)
    with po_file(language).open("wb") as file:
        write_po(file, catalogue, width=None, ignore_obsolete=True, include_lineno=False)
    po_file(language).with_suffix(".mo").write_bytes(_compiled(catalogue))


def faults(language: Language, wanted: Catalog) -> Iterator[str]:
    catalogue = load(language)
    known = {message.id: message for message in catalogue if message.id}
    ids = {message.id for message in wanted if message.id}
    yield from (f"stale: {text!r}" for text in known.keys() - ids)
    yield from (f"missing: {text!r}" for text in ids - known.keys())
    for message in known.values():
        yield from faults_of(message, catalogue.num_plurals)
    compiled = po_file(language).with_suffix(".mo")
    if not compiled.exists() or _texts(compiled.read_bytes()) != _texts(_compiled(catalogue)):
        yield "not compiled"


def faults_of(message: Message, plurals: int) -> Iterator[str]:
    originals, texts = (
        [one] if isinstance(one, str) else list(one) for one in (message.id, message.string)
    )
    if not all(texts) or message.fuzzy or len(texts) != (plurals if message.pluralizable else 1):
        yield f"missing: {message.id!r}"
        return
    # Only the first of two forms is for one alone: Russian's first of three is for 21 too.
    for form, text in enumerate(texts):
        allowed = originals if (form, plurals) == (0, 2) else originals[-1:]
        if _fixed_parts(text) not in map(_fixed_parts, allowed):
            yield f"placeholders or commands differ: {message.id!r}"


def _fixed_parts(text: str) -> set[object]:
    try:
        values = {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}
    except ValueError:
        return {None}
    return values | set(re.findall(r"(?<![a-z\d}$])/[a-z]{3,}", text))


def _compiled(catalogue: Catalog) -> bytes:
    content = io.BytesIO()
    write_mo(content, catalogue)
    return content.getvalue()


def _texts(compiled: bytes) -> dict[str, object]:
    return {repr(one.id): one.string for one in read_mo(io.BytesIO(compiled)) if one.id}


def main() -> int:
    parser = argparse.ArgumentParser("python -m scripts.messages", description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks, wanted = parser.parse_args().check, template()
    for language in () if only_checks else TRANSLATED:
        catalogue = load(language)
        catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        save(language, catalogue)
    found = [
        f"{language}: {fault}" for language in TRANSLATED for fault in faults(language, wanted)
    ]
    print(*found, sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
