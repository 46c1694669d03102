"""Ballots, reminders and results. Those that fall due together share a mail, with the rules once.

Each is noted in the transaction that makes it due, and written once nothing else is about to fall due.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal, NamedTuple

from gateway.mail.draft import Draft
from gateway.storage.database import from_micros, to_micros
from gateway.views.notice_writer import NoticeWriter, Send
from gateway.views.shared_mail import joined
from rules_engine import Publication, Round

Kind = Literal["ballot", "reminder", "result"]

_NOTE = "due notices"
_LONGEST_WAIT = timedelta(hours=1)
_SHARE_OF_A_VOTE = 48  # a notice waits for at most this part of its vote
_MOST_IN_A_MAIL = 8


class _Due(NamedTuple):
    kind: Kind
    invitation: int
    latest: int  # when it goes, whatever else is coming
    seq: int  # of the entry with the result
    players: tuple[str, ...]  # those to remind


class Bulletins(NoticeWriter):
    def note_due(self, kind: Kind, held: Round, at: datetime, players: Iterable[str] = ()) -> None:
        """A result must be in the journal's last entry."""
        times, wait = held.timetable, _LONGEST_WAIT
        if times.vote_opens and times.vote_closes:
            wait = min(wait, (times.vote_closes - times.vote_opens) / _SHARE_OF_A_VOTE)
        due = _Due(kind, held.number, to_micros(at + wait), self._store.head.seq, tuple(sorted(players)))
        self._store.database.set_in_note(_NOTE, None, due)

    def due(self, kind: Kind) -> set[int]:
        """The Invitations for which one is noted, and not yet written."""
        return {each.invitation for each in self._noted() if each.kind == kind}

    def send_due(self, coming: Iterable[datetime] = ()) -> None:
        """Waits if one of the instants at which others are `coming` is near enough."""
        if not (noted := self._noted()):
            return
        latest = from_micros(min(each.latest for each in noted))
        if self._mailer.now() < latest and any(instant < latest for instant in coming):
            return
        self._store.database.set_note(_NOTE, [])
        for dues, readers in self._by_readers(noted).items():
            for start in range(0, len(dues), _MOST_IN_A_MAIL):
                is_last = start + _MOST_IN_A_MAIL >= len(dues)
                with self._contained("bulletin"):
                    authors = self._publishers(dues) if is_last else []
                    self._send_together(dues[start : start + _MOST_IN_A_MAIL], authors, readers)

    def _noted(self) -> list[_Due]:
        rows = self._store.database.note(_NOTE, [])
        return [_Due(kind, number, latest, seq, tuple(names)) for kind, number, latest, seq, names in rows]

    def _by_readers(self, noted: Sequence[_Due]) -> dict[tuple[_Due, ...], list[str]]:
        """What asks for a vote comes first."""
        called = {each.invitation for each in noted if each.kind == "ballot"}
        by_reader: dict[str, list[_Due]] = {}
        for due in sorted(noted, key=lambda each: each.kind == "result"):
            if not (due.kind == "reminder" and due.invitation in called):
                for address in self._readers_of(due):
                    by_reader.setdefault(address, []).append(due)
        groups: dict[tuple[_Due, ...], list[str]] = {}
        for address, dues in by_reader.items():
            groups.setdefault(tuple(dues), []).append(address)
        return groups

    def _readers_of(self, due: _Due) -> list[str]:
        held = self._game.invitations[due.invitation]
        closes = held.timetable.vote_closes
        # After downtime, nobody is called to a vote that is already over.
        is_over = held.outcome != "open" or (closes and closes <= self._mailer.now())
        if due.kind != "result" and (is_over or not (held.propositions or held.text)):
            return []
        if due.kind != "reminder":
            return [*self._roster.readers("essential"), *self._mailer.group]
        awaited = set(map(self._game.name_today, due.players)) - held.votes.keys()
        return [each.address for each in self._roster.to_remind() if each.name in awaited]

    def _publishers(self, dues: Sequence[_Due]) -> list[str]:
        entries = (self._store.journal.entry(each.seq) for each in dues if each.kind == "result")
        names = (self._game.name_today(f.player) for entry in entries for f in entry.facts_of(Publication))
        return list(dict.fromkeys(names))

    def _send_together(self, dues: Sequence[_Due], authors: list[str], readers: list[str]) -> None:
        calls = [each for each in dues if each.kind != "result"]
        drafts: list[Draft] = []
        for due in dues:
            self._write(due, drafts.append, is_shared=len(calls) > 1, is_last=due is dues[-1])
        if authors:
            author = self._store.language.enumeration(authors)
            self._send("rules", drafts.append, author=author, credit=self._store.credit)
        # A reply is about the mail's Invitation, so a mail with several ballots must have none.
        about = calls or dues
        held = self._game.invitations[about[0].invitation] if len(about) == 1 else None
        send = self._announcing(held, role="call" if calls else "notice", readers=readers)
        send(drafts[0] if len(drafts) == 1 else joined(self._subject(dues, drafts[0].subject), drafts))

    def _write(self, due: _Due, keep: Send, **values: Any) -> None:
        held = values["invitation"] = self._game.invitations[due.invitation]
        if due.kind == "result":
            entry = self._store.journal.entry(due.seq)
            self._send("result", keep, partial(self._plain.result, held, self._game), entry=entry, **values)
            return
        values |= {"forecasts": {each.number: [] for each in held.propositions}, "blank": False}
        with self._contained("forecast"):
            values |= {
                "forecasts": self._previews.forecasts(held),
                "blank": self._previews.takes_blanks(held),
            }
        plain = partial(self._plain.ballot, held, self._game)
        self._send("ballot", keep, plain, reminder=due.kind == "reminder", **values)

    def _subject(self, dues: Sequence[_Due], first: str) -> str:
        """That of several ballots holds no number, which a reply would inherit."""
        language = self._store.language
        calls = [each.kind for each in dues if each.kind != "result"]
        results = [each.invitation for each in dues if each.kind == "result"]
        if not calls:
            numbers = language.enumeration(results)
            return (
                first
                if len(results) == 1
                else language.say("Results: Invitations {numbers}", numbers=numbers)
            )
        if len(calls) > 1 and "ballot" in calls:
            first = language.say("Votes are open on several Invitations")
        elif len(calls) > 1:
            first = language.say("Reminder, votes are open on several Invitations")
        if not results:
            return first
        return language.say_n(
            "{subject}, and a result", "{subject}, and results", len(results), subject=first
        )

    def _announcing(self, held: Round | None, **options: Any) -> Send:
        thread: dict[str, Any] = {"ancestors": [held.mail], "invitation": held.number} if held else {}
        return partial(self._mailer.announce, **thread, **options)
