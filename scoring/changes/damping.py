"""A change is announced at once, but a change back only when it has lasted."""

from datetime import datetime, timedelta

from msgspec import Struct, field

from scoring.changes.events import Change
from scoring.changes.settings import ChangeSettings


class _Waiting(Struct):
    state: str
    change: Change
    due: datetime


class _Subject(Struct):
    told: str  # the state that chats believe
    left: dict[str, datetime] = field(default_factory=dict)  # earlier states, and when last seen
    waiting: _Waiting | None = None

    def accept(self, state: str, now: datetime) -> None:
        self.left[self.told] = now
        self.told, self.waiting = state, None


class Damper(Struct):
    subjects: dict[str, _Subject] = field(default_factory=dict)

    def offer(
        self,
        key: str,
        states: tuple[str, str],
        change: Change | None,
        now: datetime,
        settings: ChangeSettings,
        wait_hours: float = 0,
    ) -> None:
        """`key` went from one of `states` to the other. With no `change`, it does so in silence."""
        old, new = states
        subject = self.subjects.setdefault(key, _Subject(old))
        if old in subject.left:
            subject.left[old] = now
        if new == subject.told:
            subject.waiting = None
        elif change is None:
            subject.accept(new, now)
        else:
            hours = max(wait_hours, settings.return_hours if new in subject.left else 0)
            subject.waiting = _Waiting(new, change, now + timedelta(hours=hours))

    def settle(self, key: str, now: datetime) -> None:
        """Chats have heard in another way of the change that waits."""
        subject = self.subjects.get(key)
        if subject and subject.waiting:
            subject.accept(subject.waiting.state, now)

    def release(self, now: datetime, settings: ChangeSettings) -> list[Change]:
        """The changes that are due."""
        due = []
        oldest = now - timedelta(days=settings.memory_days)
        for key, subject in list(self.subjects.items()):
            # Only a clock that was ahead sets a longer wait.
            if subject.waiting and not timedelta() < subject.waiting.due - now <= now - oldest:
                due.append(subject.waiting.change)
                subject.accept(subject.waiting.state, now)
            subject.left = {state: seen for state, seen in subject.left.items() if seen > oldest}
            if not subject.left and not subject.waiting:
                del self.subjects[key]
        return due
