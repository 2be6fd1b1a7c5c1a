"""Several models' names in one line, with or without anything between them."""

import re
from collections.abc import Sequence

from bot.alerts.words import find_subject, plain
from bot.errors import UserError
from bot.leaderboards.snapshot import Snapshot
from bot.social.names.vocabulary import load_vocabulary
from scoring.catalogue.entries import Model, later_releases
from scoring.families import Family
from scoring.names.words import is_version, split
from scoring.rows import Row, rows_where

MOST_MODELS = 4
_LONGEST_NAME = 8  # words
_SEPARATOR = re.compile(
    r"[,;](?![^()]*\))|(?<!\S)(?:vs\.?|versus|and|or|with|&)(?!\S)", re.IGNORECASE
)


def find_models(
    snapshot: Snapshot, text: str, command: str, after: str = "", ranked: Sequence[Row] = ()
) -> list[Model]:
    """Two to four models, a family standing for its best one."""
    return best_of_each(snapshot, find_subjects(snapshot, text, command, after), ranked, command)


def find_subjects(
    snapshot: Snapshot, text: str, command: str, after: str = ""
) -> list[Model | Family]:
    """Up to four. A "did you mean" button runs "`command` NAMES `after`"."""
    names = split_names(snapshot, text)
    subjects = []
    for place, name in enumerate(names):
        before = " ".join([command, *(f"{other} vs" for other in names[:place])])
        rest = " ".join([*(f"vs {other}" for other in names[place + 1 :]), after])
        subjects.append(find_subject(snapshot, name, before, rest))
    if len(names) > MOST_MODELS:
        raise UserError(f"At most {MOST_MODELS} models can be compared. Put “vs” between names.")
    return subjects


def best_of_each(
    snapshot: Snapshot, subjects: Sequence[Model | Family], ranked: Sequence[Row], command: str
) -> list[Model]:
    """Each family's best in `ranked`, leaving out any model that is named anyway."""
    taken = {subject.id for subject in subjects if isinstance(subject, Model)}
    models: dict[str, Model] = {}
    for subject in subjects:
        if isinstance(subject, Family):
            members = [*members_on(snapshot, subject, ranked), *subject.current, *subject.models]
            best = next((model for model in members if model not in taken), members[0])
            models[best] = snapshot.catalogue.models[best]
        else:
            models[subject.id] = subject
    if len(models) < 2:
        example = " vs ".join(snapshot.finder.suggest("", 2)) or "NAME vs NAME"
        raise UserError(f"Name two to four different models. For example: /{command} {example}")
    return list(models.values())


def members_on(snapshot: Snapshot, family: Family, ranked: Sequence[Row]) -> list[str]:
    """Best first. A current one that is not listed is stood in for by the last of its line."""
    known = snapshot.catalogue.models
    members = {model for model in family.models if not known[model].retired}
    found = [row.model for row in rows_where(ranked, members.__contains__)]
    if family.current[0] not in found:
        return found
    current, listed = set(family.current), set(found)

    def stands_in(model: str) -> bool:
        later = {release.id for release in later_releases(known[model], known)}
        return bool(later & current) and not later & listed

    return [model for model in found if model in current or stands_in(model)]


def current_members(snapshot: Snapshot, family: Family, ranked: Sequence[Row]) -> list[Model]:
    """Best first, a release with no score yet counting as good as the one that it replaces."""
    known = snapshot.catalogue.models
    lines = (
        model.id
        for member in members_on(snapshot, family, ranked)
        for model in (known[member], *later_releases(known[member], known))
    )
    return [known[m] for m in dict.fromkeys((*lines, *family.current)) if m in family.current]


def completed(snapshot: Snapshot, name: str, previous: str) -> str:
    """After "grok 4.7", "4.6" is "grok 4.6". After "gemini 3 pro", "flash" is "gemini 3 flash"."""
    before = [word.text for word in split(previous)]
    words = [word.text for word in split(name)]
    at = next((place for place, word in enumerate(before) if is_version(word)), None)
    if not at or not words or previous.startswith("m:") or name.startswith("m:"):
        return name
    line, version, variant = before[:at], before[at], before[at + 1 :]
    if is_version(words[0]):
        readings = [[*line, *words, *variant], [*line, *words]][len(words) > 1 :]
    else:
        readings = [] if any(map(is_version, words)) else [[*line, version, *words]]
    texts = [" ".join(reading) for reading in readings]
    found = next(filter(snapshot.finder.named, texts), None)
    is_bare_number = len(words) == 1 and words[0][0].isdecimal() and not snapshot.finder.named(name)
    return found or (texts[-1] if texts and is_bare_number else name)


def split_names(snapshot: Snapshot, text: str) -> list[str]:
    """Stops just past the most that can be compared."""
    names: list[str] = []
    for piece in _SEPARATOR.split(text):
        words = piece.split()
        while words and len(names) <= MOST_MODELS:
            length = _first_name_length(snapshot, words)
            name = " ".join(words[:length])
            if plain(name) not in load_vocabulary().stray:
                names.append(completed(snapshot, name, names[-1]) if names else name)
            words = words[length:]
    return names


def _first_name_length(snapshot: Snapshot, words: list[str]) -> int:
    """The longest start that fits some model, with any version numbers that follow it."""
    if words[0].startswith("m:"):
        return 1
    length = 1
    for end in range(2, min(len(words), _LONGEST_NAME) + 1):
        name = " ".join(words[:end])
        # Word order does not matter to the finder, so "gpt-5 gpt-5-mini" would fit one model.
        pieces = [piece for piece in re.split(r"[ -]", name.casefold()) if piece.islower()]
        if len(set(pieces)) < len(pieces) or end > length + 2:
            break
        if snapshot.finder.fits(name):
            length = end
    while length < len(words) and re.fullmatch(r"[\d.]+", words[length]):
        length += 1
    return length
