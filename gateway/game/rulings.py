"""The host's corrections. Each is a new public entry, and none but an erasure rewrites another."""

import hashlib
import re
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from gateway.errors import InputError
from gateway.game.enrolment import Enrolment
from gateway.game.pipeline import Pipeline
from gateway.game.ports import Notifier
from gateway.game.roster import Roster
from gateway.game.seals import is_sealed, secret_rounds
from gateway.game.stages import OpenedMail, ReadMail
from gateway.game.store import GameStore, entry_for
from gateway.game.undoing import Undoing, open_round, with_names_of_today
from gateway.game.undoing_motions import facts_about_rule, lectures_of, stance_in
from gateway.language import translatable
from gateway.reading import Thread
from gateway.secrecy import without_secrets
from gateway.storage.entries import Entry, Erasure, Heard, Ruling
from rules_engine import Event, Objection, events, later
from rules_engine.referee import ImpossibleRulingError
from rules_engine.text import tidy

_VOIDED = {
    "invitation": translatable("The Invitation {mail} is void."),
    "proposition": translatable("The Proposition {mail} is void."),
    "retraction": translatable("The withdrawal {mail} is void."),
    "vote": translatable("The vote {mail} is void."),
    "message": translatable("The message {mail} is void."),
    "lecture": translatable("The Lecture {mail} is void."),
    "motion": translatable("The motion {mail} is void."),
    "stance": translatable("The answer {mail} is void."),
}
_LONGEST_EXTENSION_HOURS = 24 * 366


def _invitation_of(heard: Heard) -> int | None:
    return heard.invitation or getattr(heard.move, "invitation", None)


@dataclass
class Rulings:
    """Each method records a ruling and has it announced. Use it inside a transaction."""

    store: GameStore
    pipeline: Pipeline
    roster: Roster
    enrolment: Enrolment
    notifier: Notifier
    at: datetime  # in game time
    written: datetime  # by the wall clock
    author: str
    reason: str

    def __post_init__(self) -> None:
        self.author, self.reason = (without_secrets(tidy(text)) for text in (self.author, self.reason))
        if not (self.reason and self.author):
            raise InputError("A ruling needs a --reason, and --by cannot be empty.")
        self._language = self.store.language
        self._game = self.store.game
        # For the host: where the ruling does less than it may seem to.
        self.warnings: list[str] = []

    def void(self, name: str) -> None:
        entry, heard = self._verdict_on(name)
        if heard.verdict != "accepted":
            raise InputError(f"Mail {name} is no accepted move: its verdict is already {heard.verdict!r}.")
        is_correction = getattr(heard.move, "corrects", None)
        void = translatable("The correction {mail} is void.") if is_correction else _VOIDED[heard.role]
        summary = self._language.say(void, mail=self.naming(entry, heard))
        self._announce(self._rule(summary, self._undoing(entry), heard))

    def reread(self, name: str, text: str | None) -> None:
        entry, heard = self._verdict_on(name)
        if self.store.inbox.is_expired(heard.mail):
            raise InputError(
                f"Mail {name} was never proved, and has expired. Ask its author to send it again."
            )
        if not self.store.inbox.raw(heard.mail):
            raise InputError(f"Mail {name} is no longer stored: it was erased, expired or imported.")
        mail = self.pipeline.open(
            replace(self.store.inbox.as_received(heard.mail)[0], time=entry.time, proof="ruling")
        )
        member = self.roster.by_address(mail.letter.sender)
        player = heard.player or (member.name if member else None)
        if player is None or heard.role == "request":
            raise InputError(f"Mail {name} is not one that a player sent to the list.")
        read = self._reading(mail, player, text, heard.invitation)
        read = self._part_of(read, heard)
        if heard.is_public:
            read = replace(read, list_id=heard.list_id)
        self._check_rereading(read, entry, heard, text)
        named = self.naming(entry, replace(heard, player=player))
        summary = self._language.say("The message {mail} is read again.", mail=named)
        if text and not (is_sealed(heard, self._game) or secret_rounds(self.store.referee)):
            summary = self._language.say("The message {mail} is read as: {text}", mail=named, text=tidy(text))
        ruling = self._rule(summary, self._undoing(entry), heard if heard.verdict == "accepted" else None)
        reread = self.pipeline.record(self.pipeline.judge(read), mail)
        if isinstance(motion := reread.played, events.Motion):
            self._warn_of_new_motion(motion, heard)
        self.notifier.about_mail(reread, read, was_relayed=heard.is_relayed)
        self.notifier.about_facts(reread)
        self._announce(ruling, None if is_sealed(reread.heard, self._game) else reread)

    def score(self, name: str, amount: int) -> None:
        player = self.enrolment.namesake(name)
        if player is None or not 0 < abs(amount) < 10**18:
            raise InputError(f"Give a player's name and an amount other than 0, not {name!r} and {amount}.")
        summary = self._language.say(
            "The score {of_player} is corrected by {amount} {currency}.",
            of_player=self._language.phrases.of(player),
            amount=format(amount, "+"),
            currency=self._game.currency,
        )
        self._announce(self._rule(summary, [events.Award(player, amount, self._language.say("a ruling"))]))

    def strike(self, number: int) -> None:
        if number not in self._game.rules:
            raise InputError(f"There is no rule {number} in force.")
        self._announce(
            self._rule(self._language.say("Rule {rule} is struck out.", rule=number), [events.Repeal(number)])
        )

    def restore(self, number: int) -> None:
        order: events.Enactment | events.Amendment
        if gone := self._game.repealed.get(number):
            order = events.Enactment(number, gone.text, gone.heading)
        else:
            order = events.Amendment(number, self._previous_wording(number))
        lectures = [given for _, text, given in lectures_of(self.store, number) if text == order.text]
        orders: list[Event] = [order, *filter(None, with_names_of_today(lectures[-1:], self._game))]
        self._announce(self._rule(self._language.say("Rule {rule} is restored.", rule=number), orders))

    def extend(self, number: int, hours: int, phase: str | None) -> None:
        held = open_round(self._game, number := self._game.number_meant(number))
        if not 0 < hours <= _LONGEST_EXTENSION_HOURS:
            raise InputError(f"HOURS should be from 1 to {_LONGEST_EXTENSION_HOURS}, not {hours}.")
        to_come = [stage for stage in ("propositions_close", "vote_opens") if stage not in held.passed]
        first: Any = "propositions_close" if phase == "propositions" else [*to_come, "vote_closes"][0]
        summary = self._language.say(
            "The deadlines of Invitation #{number} are moved back {by_hours}.",
            number=self._game.number_shown(number),
            by_hours=self._language.phrases.by_hours(hours),
        )
        # After the count, only the phases that rules added are left.
        is_counted = "decision" in held.passed and phase is None
        orders: list[Event] = [] if is_counted else [events.Postponement(number, hours, first)]
        start = None if is_counted else getattr(held.timetable, first) or held.timetable.decision
        orders += [
            events.Rescheduling(number, each.name, later(each.at, hours=hours))
            for each in held.timetable.others
            if each.name not in held.passed and (start is None or each.at < start)
        ]
        self._announce(self._rule(summary, orders))
        closes = self._game.invitations[number].timetable.vote_closes
        if closes and closes <= self.written and not is_counted:
            local = f"{closes.astimezone(self._game.zone):%Y-%m-%d %H:%M %Z}"
            self.warnings.append(f"Even so, the vote is over: it now closes at {local}.")

    def record_erasure(self, summary: str, erasure: Erasure) -> Entry:
        """No rule sees it."""
        ruling = Ruling(self.author, self.reason, summary, self.written)
        return self.store.record(Entry("ruling", self.at, ruling=ruling, erasure=erasure))

    def _rule(self, summary: str, orders: list[Event], voided: Heard | None = None) -> Entry:
        key = hashlib.sha256(f"{summary} {self.reason} {voided and voided.mail}".encode()).hexdigest()
        if not self.store.database.first_time(f"ruling {key}"):
            raise InputError("This ruling has already been made. To make it again, give another --reason.")
        if self.warnings:
            summary += " " + self._language.say("Some of its effects stand.")
        try:
            entry = entry_for("ruling", self.store.referee.impose(orders, self.at))
        except ImpossibleRulingError as error:
            raise InputError(f"This ruling is impossible: {error}") from None
        entry = replace(entry, ruling=Ruling(self.author, self.reason, summary, self.written, tuple(orders)))
        if voided:
            why = (Objection(None, self._language.say("Voided by a ruling: {reason}", reason=self.reason)),)
            entry = replace(
                entry, heard=replace(voided, verdict="refused", move=None, because=(), objections=why)
            )
        self.store.record(entry)
        if voided:
            self.store.messages.revise(self.store.head.seq, entry)
        return entry

    def _announce(self, entry: Entry, reread: Entry | None = None) -> None:
        self.notifier.about_ruling(entry, reread)

    def _verdict_on(self, name: str) -> tuple[Entry, Heard]:
        """The mail's latest verdict, at the time that the mail counts from. `12#3` is its vote on #3."""
        part = re.fullmatch(r"(.+)#([0-9]{1,9})", name)
        mails = self.store.messages.find(part[1] if part else name)
        found = [verdict for mail in mails for verdict in self.store.messages.verdicts_of(mail)]
        entries = [replace(self.store.journal.entry(seq), time=time) for seq, time in found]
        entries = with_names_of_today(entries, self._game)
        pairs = [(entry, entry.heard) for entry in entries if entry.heard]
        pairs = [pair for pair in pairs if pair[1].verdict != "ignored"] or pairs
        pairs = [pair for pair in pairs if not part or _invitation_of(pair[1]) == int(part[2])]
        if len(pairs) > 1 == len(mails):
            names = " or ".join(f"{heard.mail}#{_invitation_of(heard)}" for _, heard in pairs)
            raise InputError(f"Mail {name} holds several votes: give {names}.")
        if len(pairs) != 1:
            numbers = ", ".join(str(heard.mail) for _, heard in pairs)
            problem = f"Mails {numbers} share {name}: give a number" if pairs else f"No mail {name} is judged"
            raise InputError(f"{problem}. `nomic status --json` lists them.")
        return pairs[0]

    def _reading(self, mail: OpenedMail, player: str, text: str | None, invitation: int | None) -> ReadMail:
        if text is None:
            return self.pipeline.read_as(mail, player, mail.subject, mail.words, mail.thread)
        read = self.pipeline.read_as(mail, player, text, "", Thread(False, invitation))
        if isinstance(read.reading.move, events.Invitation):  # it is one even if the mail was a reply
            return read
        return self.pipeline.read_as(mail, player, text, "", Thread(mail.thread.is_reply, invitation))

    def _part_of(self, read: ReadMail, heard: Heard) -> ReadMail:
        """A ruling bears on one vote of a mail."""
        parts = read.parts
        if len(parts) > 1:
            parts = [each for each in parts if each.invitation == _invitation_of(heard)]
        if not parts:
            raise InputError('This holds several votes. Give the one to count, like "[Vote] #3 P2".')
        return replace(parts[0], part=heard.part)

    def _check_rereading(self, read: ReadMail, entry: Entry, heard: Heard, text: str | None) -> None:
        move = read.reading.move
        if read.request or (text and (move is None or move.doubt)):
            problem = move.doubt if move and move.doubt else 'It should be like "[Vote] #3 P2".'
            raise InputError(f"{text or 'This mail'!r} cannot be read as a move. {problem}")
        if read.invitation and read.invitation in self._game.invitations:
            open_round(self._game, read.invitation)
        if isinstance(move, events.Vote) and (number := move.invitation or heard.invitation):
            votes = self.store.messages.accepted_votes(move.player, number)
            if any((vote.time, vote.mail) > (entry.time, heard.mail) for vote in votes):
                raise InputError(f"{move.player} has voted again since. That later vote stands.")
        if isinstance(move, events.Stance) and (debate := self._game.motions.get(move.motion or 0)):
            if debate.outcome != "open" and heard.verdict != "accepted":
                raise InputError(f"Motion M{debate.number} is already {debate.outcome}.")
            for mail, seq in self.store.messages.accepted(move.player):
                is_later = (self.store.messages.verdict_of(mail)[1], mail) > (entry.time, heard.mail)
                said = stance_in(self.store.journal.entry(seq).played) if is_later else None
                if said and said[0] == debate.number:
                    raise InputError(f"{move.player} has answered M{debate.number} again since. That stands.")

    def _warn_of_new_motion(self, motion: events.Motion, before: Heard) -> None:
        if before.role == "motion" and before.verdict == "accepted":
            self.warnings.append(
                f"It is now M{motion.number}: the answers to M{before.motion} do not follow it."
            )
        debate = self._game.motions[motion.number]
        if debate.outcome == "open" and debate.closes <= self.at:
            self.warnings.append(f"The time to answer M{motion.number} is already over. Have it sent again.")

    def _undoing(self, entry: Entry) -> list[Event]:
        undoing = Undoing(self.store, entry, self.reason)
        self.warnings += undoing.leftovers
        return undoing.orders

    def _previous_wording(self, number: int) -> str:
        changes = [
            (fact.text, entry.kind)
            for _, entry, fact in facts_about_rule(self.store, number)
            if isinstance(fact, events.Enactment | events.Amendment)
        ]
        earlier = [text for text, _ in changes if text != changes[-1][0]]
        if not earlier or changes[-1][1] == "ruling":
            raise InputError(f"Rule {number} has no deletion or rewording to take back.")
        return earlier[-1]

    def naming(self, entry: Entry, heard: Heard) -> str:
        shown = heard.invitation and self._game.number_shown(heard.invitation)
        about = f" (#{shown})" if shown else f" (M{heard.motion})" if heard.motion else ""
        of_player, when = (
            self._language.phrases.of(heard.player or ""),
            self._language.phrases.when(entry.time, self._game.zone),
        )
        return self._language.say("{of_player} sent on {when}", of_player=of_player, when=when) + about
