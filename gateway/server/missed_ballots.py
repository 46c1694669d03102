"""Gives a vote its full length again, by a public ruling, if its ballot never left and nobody voted."""

import logging
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from math import ceil

from gateway.game.ports import TimerWatch
from gateway.game.referee_ids import referee_mail
from gateway.game.rulings import Rulings
from gateway.server.hosted_game import HostedGame
from gateway.storage.database import to_micros
from rules_engine.referee import Timer

log = logging.getLogger(__name__)

# For each Invitation whose ballot has not left: how far it has got, or else its mails in the outbox.
_NOTE, _UNWRITTEN, _MISSED = "unsent ballots", "unwritten", "missed"
_LONGEST_RULING_HOURS = 24 * 366


class MissedBallots(TimerWatch):
    def __init__(self, hosted: HostedGame) -> None:
        self._hosted = hosted
        self._database = hosted.database

    def look(self, now: datetime) -> None:
        """Call it once ballots are written, and at a start before any is sent."""
        if not (noted := self._database.note(_NOTE, {})):
            return
        notices, ballots = self._hosted.notices, dict(noted)
        due, has_left, calls = notices.due("ballot"), cache(self._has_left), cache(self._waiting_calls)
        for number, ballot in noted.items():
            held = self._hosted.store.game.invitations[int(number)]
            closes = held.timetable.vote_closes
            is_sent = isinstance(ballot, list) and any(has_left(*mail) for mail in ballot)
            if held.outcome != "open" or closes is None or is_sent:
                ballots[number] = None
            elif closes <= now:
                ballots[number] = _MISSED
            elif ballot == _MISSED:  # a ruling has given the vote more time
                if held.number not in due:
                    notices.note_due("ballot", held, now)
                ballots[number] = _UNWRITTEN
            elif ballot == _UNWRITTEN and held.number not in due:
                mails, since = [*calls()[held.number], *calls()[None]], to_micros(held.published)
                ballots[number] = [[mail, time, left] for mail, time, left in mails if time >= since]
        if ballots != noted:
            self._database.set_note(_NOTE, {number: ballot for number, ballot in ballots.items() if ballot})

    def fired(self, timer: Timer) -> None:
        held = self._hosted.store.game.invitation(timer.invitation)
        if held and timer.stage == "vote_opens" and held.propositions and held.timetable.vote_closes:
            ballot = _MISSED if held.timetable.vote_closes <= self._hosted.now() else _UNWRITTEN
            self._database.set_in_note(_NOTE, str(held.number), ballot)

    def puts_off(self, timer: Timer) -> bool:
        hosted, store = self._hosted, self._hosted.store
        held = store.game.invitation(timer.invitation)
        if held is None or timer.stage != "vote_closes" or held.votes or not held.propositions:
            return False
        opens, now, language = held.timetable.vote_opens, hosted.now(), store.language
        if opens is None or self._database.note(_NOTE, {}).get(str(held.number)) != _MISSED:
            return False
        reason = language.say(
            "No ballot could leave before the vote closed, on {when}, and no vote came: "
            "it gets its full length again.",
            when=language.phrases.when(timer.due, store.game.zone, year=True),
        )
        # The length is noted, since an earlier ruling of ours has moved the close and not the opening.
        name = f"length of vote {held.number}"
        seconds = self._database.note(name, (timer.due - opens).total_seconds())
        self._database.set_note(name, seconds)
        hours = ceil((now + timedelta(seconds=seconds) - timer.due) / timedelta(hours=1))
        parts = (store, hosted.scheduler.pipeline, hosted.roster, hosted.enrolment, hosted.notices)
        author = language.say("the referee")
        rulings = Rulings(*parts, at=timer.due, written=now, author=author, reason=reason)
        rulings.extend(held.number, min(max(hours, 1), _LONGEST_RULING_HOURS), None)
        log.warning("No ballot could leave for Invitation #%d: its vote is held again", held.number)
        self.look(now)
        return True

    def _waiting_calls(self) -> defaultdict[int | None, list[tuple[int, int, int]]]:
        """The calls to vote that have not reached everyone: number, time, and recipients left.

        They are by Invitation, and under None if they hold several ballots.
        """
        query = (
            "SELECT id, time, message_id FROM outbox"
            " WHERE id IN (SELECT mail FROM parcels UNION SELECT mail FROM failed)"
        )
        calls = defaultdict(list)
        for number, time, message_id in self._database.execute(query):
            if (ours := referee_mail(message_id or "")) and ours.role == "call":
                calls[ours.invitation].append((number, time, self._recipients_left(number, time)))
        return calls

    def _has_left(self, number: int, time: int, recipients: int) -> bool:
        return self._recipients_left(number, time) < recipients

    def _recipients_left(self, number: int, time: int) -> int:
        query = (
            "SELECT total(copies) FROM (SELECT mail, json_array_length(recipients) AS copies FROM parcels"
            " UNION ALL SELECT mail, 1 FROM failed) JOIN outbox ON outbox.id = mail"
            " WHERE mail = ? AND outbox.time = ?"
        )
        return int(self._database.one(query, number, time))
