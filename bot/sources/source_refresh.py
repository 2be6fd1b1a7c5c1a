"""One source's refresh: its changes are gathered, then stored in one short transaction."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.config.model import Config
from bot.sources.boards import SourceBoard
from bot.sources.errors import SourceError, StatusError, UnavailableError
from bot.sources.evidence import STARTER_DROPPED
from bot.sources.feeds import Feed
from bot.sources.fetcher import Fetcher
from bot.sources.guards import Refusal, check
from bot.sources.holds.screening import Screening
from bot.sources.holds.serving import below_the_cap, records_in, stamped
from bot.sources.integrity import sound_contents
from bot.sources.origins import Trail, UnchangedError, reading_rules
from bot.sources.report import Outcome
from bot.sources.status import summarise
from storage import source_boards, source_holds, source_requests, state
from storage.errors import StorageError
from storage.source_boards import Content, SourceRun, StoredBoard
from storage.source_holds import Hold, HoldKind
from storage.source_requests import Download

log = logging.getLogger(__name__)

# After this many feeds in a row find the server down, the source's others are not tried.
OUTAGES_TO_GIVE_UP = 2
NOTES_KEPT = 200


@dataclass
class SourceRefresh:
    fetcher: Fetcher
    config: Config
    # What is stored.
    last: dict[str, StoredBoard] = field(default_factory=dict)
    sound: dict[str, Content] = field(default_factory=dict)
    last_holds: list[Hold] = field(default_factory=list)
    last_run: SourceRun | None = None
    # What is to be stored. A board's content is None where it has not changed.
    passed: dict[str, tuple[StoredBoard, Content | None]] = field(default_factory=dict)
    holds: dict[str, list[Hold]] = field(default_factory=dict)
    refused: dict[str, Refusal] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)
    downloads: dict[str, Download] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    worth_retrying: bool = False

    async def run(self, feeds: Sequence[Feed]) -> Outcome:
        source = self.fetcher.source
        try:
            await self._recall()
            await self._read_all(feeds)
            await self._store()
        except StorageError as error:
            cause = error.in_public.partition(".")[0]
            problems = [cause, *self.problems]
            return Outcome(source, False, f"not saved: {cause}", problems, self._notes(), error)
        return Outcome(source, bool(self.passed), self._summary(), self.problems, self._notes())

    async def _recall(self) -> None:
        database, source = self.fetcher.database, self.fetcher.source
        self.sound = {b.name: content for b, content in await sound_contents(database, [source])}
        self.last = {b.name: b for b in await source_boards.boards(database) if b.source == source}
        self.last_holds = [h for h in await source_holds.load(database) if h.source == source]
        self.last_run = (await source_boards.runs(database)).get(source)

    async def _read_all(self, feeds: Sequence[Feed]) -> None:
        configured = {feed.name for feed in feeds}
        self.dropped += [name for name, board in self.last.items() if board.feed not in configured]
        rules, outages = reading_rules(self.config, self.fetcher.source), 0
        for feed in feeds:
            if outages == OUTAGES_TO_GIVE_UP:
                self.problems.append(f"{feed.name}: not tried, since the server is down")
                continue
            known = [board for board in self.last.values() if board.feed == feed.name]
            try:
                await self._read(feed, known, rules)
                outages = 0
            except SourceError as error:
                outages = outages + 1 if isinstance(error, UnavailableError) else 0
                # An address that has never answered is unlikely to within the hour.
                self.worth_retrying |= bool(outages or known)
                self.problems.append(f"{feed.name}: {error}")
                self._keep_notes(known)
                if not isinstance(error, UnavailableError | StatusError):
                    # An earlier refusal stands, so that one bad answer does not restart its wait.
                    self.refused |= {b.name: Refusal(str(error)) for b in known if not b.refusal}
            except StorageError:
                raise
            except Exception as error:
                log.exception("Reading %s of %s failed", feed.name, self.fetcher.source)
                self.problems.append(f"{feed.name}: unexpected {type(error).__name__}, see the log")

    async def _read(self, feed: Feed, known: Sequence[StoredBoard], rules: str) -> None:
        origins = {b.origin if b.name in self.sound and not b.refusal else "" for b in known}
        self.fetcher.trail = Trail(rules, origins.pop() if len(origins) == 1 else "")
        self.fetcher.downloads.clear()
        try:
            boards = await feed.read(self.fetcher)
        except UnchangedError:
            self._see_again(known)
            return
        for board in boards:
            await asyncio.to_thread(self._judge, feed, board)
        given = {board.name for board in boards}
        all_passed = given <= self.passed.keys()
        for last in known:
            if last.name in given:
                continue
            gone = Refusal("the source no longer has it", size=0)
            is_let_go = last.accepted_size == 0 or self._has_lasted(last, gone)
            if is_let_go or (feed.drops_missing and all_passed):
                self.dropped.append(last.name)
            elif not feed.drops_missing:
                self._refuse(last.name, gone)
        if all_passed:
            self.downloads |= self.fetcher.downloads
            self._note_origin(boards)

    def _see_again(self, boards: Sequence[StoredBoard]) -> None:
        now = self.fetcher.clock.now()
        for board in boards:
            self.passed[board.name] = replace(board, fetched_at=now), None
        self.downloads |= self.fetcher.downloads
        self._keep_notes(boards)

    def _keep_notes(self, boards: Sequence[StoredBoard]) -> None:
        """What was left out of a board stays true for as long as that copy is served."""
        own = tuple(f"{board.name}: " for board in boards)
        notes = self.last_run.notes if self.last_run else ()
        self.rejected += [note for note in notes if note.startswith(own)]

    def _judge(self, feed: Feed, board: SourceBoard) -> None:
        now, guards = self.fetcher.clock.now(), self.config.sources.guards
        last, last_content = self.last.get(board.name), self.sound.get(board.name)
        if board.is_capped and last and last_content:
            rest = below_the_cap(board.records, records_in(last_content.records, board.source))
            board.records += [stamped(row, last) for row in rest]
        verdict = check(board, feed, last, guards, now)
        has_lasted = False
        if last and isinstance(verdict, Refusal) and self._has_lasted(last, verdict):
            is_comparable = last_content and not _is_new_edition(board, last)
            has_lasted = not (is_comparable and self._screening(board, last).is_beyond_time())
            verdict = check(board, feed, last, guards, now, has_lasted=has_lasted)
        if isinstance(verdict, Refusal):
            self._refuse(board.name, verdict)
            return
        stored, content = verdict
        is_same = content == last_content
        if last and last_content and not is_same:
            holds = self._screen(feed, board, last)
            # The rows that a shrunken board lacks have had their wait.
            self.holds[board.name] = [
                hold for hold in holds if not (has_lasted and hold.kind is HoldKind.MISSING)
            ]
        self.passed[board.name] = stored, None if is_same else content
        self.rejected += [f"{board.name}: {reason}" for reason in board.rejected]

    def _has_lasted(self, last: StoredBoard, refusal: Refusal) -> bool:
        since = self._served_since(last, refusal)
        wait = timedelta(hours=self.config.sources.holds.board_hours)
        return since is not None and self.fetcher.clock.now() - since >= wait

    def _served_since(self, last: StoredBoard | None, refusal: Refusal) -> datetime | None:
        """When the source first gave a copy of about this size. None for one that is broken."""
        if refusal.size is None:
            return None
        if last and last.refused_since and last.refused_size is not None:
            fewer, more = sorted((last.refused_size, refusal.size))
            if fewer >= more * self.config.sources.guards.least_share_of_rows:
                return last.refused_since
        return self.fetcher.clock.now()

    def _screen(self, feed: Feed, board: SourceBoard, last: StoredBoard) -> list[Hold]:
        if not feed.guarded or last.accepted_size is not None or _is_new_edition(board, last):
            return []
        return self._screening(board, last).holds()

    def _screening(self, board: SourceBoard, last: StoredBoard) -> Screening:
        holds = [hold for hold in self.last_holds if hold.board == board.name]
        copy = last, self.sound[board.name]
        return Screening(board, copy, holds, self.config, self.fetcher.clock.now())

    def _note_origin(self, boards: Sequence[SourceBoard]) -> None:
        today = self.fetcher.clock.now().date()
        # A date in the future makes the same download mean something else on another day.
        days = (day for board in boards for day in (*board.dates, board.known_date) if day)
        if all(day <= today for day in days):
            for board in boards:
                stored, content = self.passed[board.name]
                self.passed[board.name] = replace(stored, origin=self.fetcher.trail.origin), content

    def _refuse(self, name: str, refusal: Refusal) -> None:
        self.refused[name] = refusal
        self.problems.append(f"{name}: {refusal.reason}")

    async def _store(self) -> None:
        source, now = self.fetcher.source, self.fetcher.clock.now()
        damaged = self.last.keys() - self.sound.keys() - self.passed.keys() - set(self.dropped)
        failed = self.worth_retrying or damaged or (self.problems and not self.passed)
        failures = 1 + (self.last_run.failures if self.last_run else 0) if failed else 0
        succeeded = now if self.passed else None
        run = SourceRun(source, now, succeeded, self.problems, self._notes(), failures)
        replaced = [h for h in self.last_holds if h.board in self.holds and not h.confirmed_at]
        holds = [hold for own in self.holds.values() for hold in own]
        async with self.fetcher.database.transaction() as transaction:
            if self.dropped:
                await source_boards.remove(transaction, source, self.dropped)
            await source_boards.save_all(transaction, self.passed.values())
            await source_holds.replace(transaction, replaced, holds)
            for name, refusal in self.refused.items():
                since = self._served_since(self.last.get(name), refusal)
                await source_boards.refuse(
                    transaction, source, name, refusal.reason, refusal.size, since
                )
            await source_requests.cache(transaction, self.downloads, now)
            await source_boards.save_run(transaction, run)
            if self.fetcher.from_mirror:
                await state.put_within(transaction, STARTER_DROPPED, "yes")

    def _notes(self) -> list[str]:
        return [*self.fetcher.notes, *self.rejected][:NOTES_KEPT]

    def _summary(self) -> str:
        if not self.passed:
            return f"failed: {summarise(self.problems) or 'no boards are configured'}"
        rows = sum(board.size for board, _ in self.passed.values())
        parts = [f"{rows:,} {'row' if rows == 1 else 'rows'}"]
        if len(self.passed) > 1:
            parts[0] += f" on {len(self.passed)} boards"
        if self.problems:
            parts.append(f"not updated: {summarise(self.problems)}")
        if self.rejected:
            parts.append(f"left out: {summarise(self.rejected)}")
        return "; ".join(parts + self.fetcher.notes[:2])


def _is_new_edition(board: SourceBoard, last: StoredBoard) -> bool:
    is_later = board.known_date and last.as_of and board.known_date > last.as_of
    return last.layout != board.layout or bool(is_later)
