"""The models that an incident's title is about."""

import re
from dataclasses import dataclass, field

from scoring.catalogue.entries import Model
from scoring.families import Family
from scoring.identity.words import fold
from scoring.names.releases import releases_named
from scoring.names.scanner import Context, Name, NameScanner
from scoring.names.words import regular, split

_ADDRESS = re.compile(r"\b[a-z]+(?:\.[a-z]+)*\.(?:ai|com)\b")
# After a family's name, these are its maker's products and no kind of model.
_PRODUCTS = frozenset({"code", "chat", "api"})


@dataclass
class Affected:
    models: list[str] = field(default_factory=list)
    implied: list[str] = field(default_factory=list)
    # Whose models are singled out, whether or not the catalogue knows them.
    makers: set[str] = field(default_factory=set)


def affected_by(scanner: NameScanner, title: str, maker: str) -> Affected:
    """`maker` is whose page the title is on."""
    affected = Affected()
    text = regular(_ADDRESS.sub(";", fold(title)))
    for found in scanner.scan(text, Context(reserved=_PRODUCTS, expects_names=True)):
        if _is_part_of_another(scanner, text, found):
            continue
        name = found if found.subject else _with_point(scanner, found)
        words = [word.text for word in split(name.words)]
        subject = name.subject or scanner.subject(words[0])
        # On another maker's page, "step" and "search" are only words.
        is_distinct = words[0] in scanner.family_words
        if not subject or not (
            is_distinct or subject.maker == maker or subject.name == subject.maker
        ):
            continue
        releases = releases_named(scanner, name)
        is_a_kind = words[0] in scanner.tiers or (len(words) > 1 and not scanner.is_product(name))
        if len(releases) == 1:
            affected.models.append(releases[0].id)
        elif name.subject and is_a_kind and subject.name != subject.maker:
            affected.implied += subject.models if isinstance(subject, Family) else [subject.id]
        if subject.maker and (is_a_kind or releases or subject.maker != maker):
            affected.makers.add(subject.maker)
    return affected


def _is_part_of_another(scanner: NameScanner, text: str, name: Name) -> bool:
    """As "ada" is in "text-embedding-ada-002" and in "Ada embedding engines"."""
    before, after = text[: name.start], text[name.end :]
    is_joined = re.search(r"\w-$", before) or re.match(r"-\d", after)
    is_a_variant = isinstance(name.subject, Model) and not scanner.lists.variants.isdisjoint(
        after.split()[:1]
    )
    return name.words.isalpha() and bool(is_joined or is_a_variant)


def _with_point(scanner: NameScanner, name: Name) -> Name:
    """ "Opus 48" is Opus 4.8."""
    words = re.sub(r"(?<![\d.])(\d)(\d)(?![\w.])", r"\1.\2", name.words)
    return name._replace(words=words, subject=scanner.subject(words))
