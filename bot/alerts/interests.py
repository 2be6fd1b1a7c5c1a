"""Which changes someone cares about, as /changes and /admin watch read it from their words."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import pairwise

from bot.alerts.words import UnclearError, board_words, find_subject, plain, quoted, take
from bot.chat.reply import Button
from bot.leaderboards.snapshot import Snapshot
from bot.services import Services
from bot.status.reports import with_current_ids
from bot.status.scope import Scope, group_named, page_named, scope_of
from scoring.changes.events import (
    Arrival,
    Change,
    Correction,
    Lead,
    Move,
    Repricing,
    Revision,
    VerdictChange,
)
from scoring.families import Family
from scoring.incidents import Incident
from scoring.ranking import methods_of
from storage.watches import Subject, Watch

LABELS = {
    Subject.MODELS: "new models",
    Subject.LEADER: "new leader",
    Subject.PRICES: "price cuts",
    Subject.NERFS: "nerf verdicts",
    Subject.OUTAGES: "outages",
}
# What "all" watches. Outages are frequent, so they are posted only where they were asked for.
USUAL = tuple(subject for subject in Subject if subject is not Subject.OUTAGES)
_SUBJECT_WORDS = {
    word: subject
    for subject, words in {
        Subject.MODELS: "models new-models new-model new_models releases launches",
        Subject.LEADER: "leader leaders lead new-leader new_leader #1",
        Subject.PRICES: "prices price cuts cut price-cuts price-cut price_cuts pricing",
        Subject.NERFS: "nerfs nerf nerfed verdicts verdict nerf-verdicts nerf_verdicts",
        Subject.OUTAGES: "outages outage incidents incident downtime status",
    }.items()
    for word in words.split()
}
_FILLER = {"", "&", "+", "about", "alerts", "all", "and", "board", "drops", "everything", "for"}
_FILLER |= {"by", "changes", "from", "in", "model", "new", "of", "on", "the"}
# Not the one in "sonnet 4,6".
_COMMA = re.compile(r",(?![0-9])")
# "all and outages" is more than "all outages".
_ALL_AND = re.compile(
    r"\b(?:all|everything) ?(?:[,+&]|and\b)|(?:[,+&]|\band) ?(?:all|everything)$", re.IGNORECASE
)
_LONGEST_FAMILY = 3  # in words
_KINDS = {
    Arrival: Subject.MODELS,
    Lead: Subject.LEADER,
    Repricing: Subject.PRICES,
    VerdictChange: Subject.NERFS,
}


@dataclass(frozen=True)
class Interest:
    subjects: tuple[Subject, ...] = ()  # empty: everything
    board: str = ""
    model: str = ""
    families: tuple[str, ...] = ()  # makers' and families' names

    def words(self, snapshot: Snapshot) -> str:
        """As it could be typed."""
        model = self.model and snapshot.reference(self.model)
        return " ".join(filter(None, [*self.subjects, self.board, model, *self.families]))

    def names(self, snapshot: Snapshot) -> list[str]:
        """Of its model, or of its makers and families."""
        model = snapshot.model(snapshot.numbers.get(self.model, 0))
        return [model.name] if model else list(self.families)


def interest_of(snapshot: Snapshot, watch: Watch) -> Interest:
    model = snapshot.model(watch.model)
    # A model that this process does not know yet must not widen the watch to all models.
    model_id = model.id if model else f"m:{watch.model}" if watch.model else ""
    return Interest((watch.subject,), watch.board, model_id, tuple(filter(None, [watch.family])))


def read_interest(services: Services, text: str, command: str) -> Interest:
    """`command` is what the "did you mean" buttons run."""
    snapshot, names = services.snapshot, board_words(services.config.ranking)
    words = [plain(word) for word in _COMMA.sub(" ", text).split()]
    subjects = {_SUBJECT_WORDS[word] for word in words if word in _SUBJECT_WORDS}
    following = dict(pairwise(words)).get("new", "")
    if Subject.OUTAGES in subjects and _ALL_AND.search(text):
        subjects.update(USUAL)
    if "new" in words and _SUBJECT_WORDS.get(following) in {None, Subject.MODELS}:
        subjects.add(Subject.MODELS)
    rest = " ".join(word for word in words if word not in _SUBJECT_WORDS and word not in _FILLER)
    # A board's word may be part of a name, as in Grok Code Fast.
    whole = snapshot.finder.find(rest).model if " " in rest else None
    is_product = rest in map(str.casefold, services.config.catalogue.products)
    own_words = whole.split("-") if whole else rest.split() if is_product else []
    board, rest = take(rest, {word: names[word] for word in names.keys() - own_words}, "board")
    found = Interest(tuple(subject for subject in Subject if subject in subjects), board or "")
    if not rest:
        return found
    line = f"{command} {found.words(snapshot)}".strip()
    if families := makers_and_families(snapshot, rest):
        return replace(found, families=families)
    try:
        subject = find_subject(snapshot, rest, line)
    except UnclearError:
        if near := get_close_matches(rest, sorted({*names, *_SUBJECT_WORDS}), 1, 0.75):
            message = f"{quoted(rest)} is not known here. Did you mean {near[0]}?"
            raise UnclearError(message, [Button(near[0], f"{line} {near[0]}")]) from None
        raise
    if isinstance(subject, Family):
        return replace(found, families=(subject.name,))
    return replace(found, model=subject.id)


def makers_and_families(snapshot: Snapshot, text: str) -> tuple[str, ...]:
    """The makers and families that `text` lists. Empty if it is one name of the catalogue's."""
    if page := page_named(snapshot, text):
        return (page.maker,)
    names, words = [], [] if snapshot.finder.fits(text) else text.split()
    while words:
        for length in range(min(len(words), _LONGEST_FAMILY), 0, -1):
            if found := group_named(snapshot, " ".join(words[:length])):
                names.append(found.name if isinstance(found, Family) else found.maker)
                words = words[length:]
                break
        else:
            return ()
    return tuple(dict.fromkeys(names))


def scopes(snapshot: Snapshot, interest: Interest) -> list[Scope]:
    """What it names, as the status pages see it."""
    groups = (group_named(snapshot, name) for name in interest.families)
    subjects = (snapshot.catalogue.models.get(interest.model), *groups)
    return [scope_of(snapshot, subject) for subject in subjects if subject]


class Matcher:
    """Belongs to one moment's boards."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._members: dict[str, set[str]] = {}
        self._families: dict[str, set[str]] = {}

    def wants_outage(self, interest: Interest, outage: Incident) -> bool:
        if Subject.OUTAGES not in interest.subjects:
            return False
        if not interest.model and not interest.families:
            return True
        snapshot = self._services.snapshot
        outage = with_current_ids(snapshot, outage)
        return any(scope.covers(outage) for scope in scopes(snapshot, interest))

    def wants(self, interest: Interest, change: Change) -> bool:
        if isinstance(change, Correction):
            return self.wants(interest, change.alert)
        if interest.subjects and _KINDS.get(type(change)) not in interest.subjects:
            return False
        if isinstance(change, Revision):
            on_board = (
                not interest.board or not change.benchmarks or interest.board in change.boards
            )
            return on_board and not interest.model and not interest.families
        involved = (change.model, change.former) if isinstance(change, Lead) else (change.model,)
        if interest.model and interest.model not in involved:
            return False
        if interest.families and all(self._of(f).isdisjoint(involved) for f in interest.families):
            return False
        if isinstance(change, Arrival):
            return interest.board in change.boards if interest.board else change.first
        if isinstance(change, Lead | Move):
            return interest.board in {"", change.board}
        return not interest.board or change.model in self._on(interest.board)

    def _of(self, name: str) -> set[str]:
        if name not in self._families:
            family = self._services.snapshot.finder.family(name)
            self._families[name] = set(family.models if family else ())
        return self._families[name]

    def _on(self, board: str) -> set[str]:
        if board not in self._members:
            method = methods_of(board, self._services.config.ranking)[0]
            rows = self._services.rankings.get(board, method).rows
            self._members[board] = {row.model for row in rows}
        return self._members[board]


def current_id(snapshot: Snapshot, model_id: str) -> str:
    model = snapshot.model(snapshot.numbers.get(model_id, 0))
    return model.id if model else model_id
