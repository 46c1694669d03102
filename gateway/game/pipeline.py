"""Takes one stored submission to a journal entry, in stages: open, identify, read, judge, record."""

import hashlib
from dataclasses import replace
from datetime import datetime

from gateway.config.tables import NewsSettings
from gateway.game.move_reading import has_comment, read_mail, tags_in_force
from gateway.game.ports import SenderCheck
from gateway.game.private_replies import as_published
from gateway.game.prompted_replies import with_links_of_its_prompt
from gateway.game.quoted_proposition import with_quoted_proposition
from gateway.game.referee_ids import referee_mail
from gateway.game.seals import deadlines_of, may_tell_a_secret, sealed, secret_rounds
from gateway.game.stages import OpenedMail, ReadMail, Sender
from gateway.game.store import GameStore, entry_for
from gateway.game.stray_votes import with_hint_of_a_vote
from gateway.game.threads import LOOP_HEADER, find_place, stand_in_id
from gateway.mail.articles import is_article_id, read_article, without_tag
from gateway.mail.letter import read_letter
from gateway.mail.own_words import own_words
from gateway.mail.reasons import Reason
from gateway.reading import Thread
from gateway.secrecy import without_secrets
from gateway.storage.entries import UNPROVED_CHARACTERS, Entry, Heard, Role
from gateway.storage.expiry import note_perishable
from gateway.storage.inbox import Submission
from rules_engine import (
    Announcement,
    Award,
    Count,
    Discussion,
    Invitation,
    Motion,
    Move,
    Objection,
    ProposedLecture,
    Proposition,
    Remember,
    Rescheduling,
    Retraction,
    Stance,
    Vote,
)
from rules_engine.records import Record
from rules_engine.referee import Referee
from rules_engine.step import Step, cited

ECHO = Reason("This is the third identical reply in a row, as an auto-responder sends.")
_COPY = Reason("This mail has already been received.")
_ROLES: dict[type[Move], Role] = {
    Invitation: "invitation",
    Proposition: "proposition",
    Retraction: "retraction",
    Vote: "vote",
    ProposedLecture: "lecture",
    Motion: "motion",
    Stance: "stance",
}


class Pipeline:
    def __init__(
        self, store: GameStore, senders: SenderCheck, max_bytes: int, news: NewsSettings | None = None
    ) -> None:
        self._news = news
        self._store = store
        self._language = store.language
        self._senders = senders
        self._max_bytes = max_bytes
        self._requests = {tag: name for name, tag in store.language.requests.TAGS.items()}

    def open(self, submission: Submission) -> OpenedMail:
        """Finds the thread and the sender's own words. Changes nothing."""
        letter = (read_article if submission.is_article else read_letter)(submission.raw, self._max_bytes)
        if self._news:
            letter = replace(letter, subject=without_tag(letter.subject, self._news.tag))
        place = find_place(letter, self._store.messages, self._language)
        body = without_secrets(letter.text)
        words = own_words(body, place.parent.body if place.parent and not place.private else "")
        place = with_quoted_proposition(place, body, self._store.game)
        message_id = without_secrets(letter.id) or stand_in_id(letter.sender, letter.date, letter.digest)
        subject = without_secrets(letter.subject).strip()
        return OpenedMail(submission, letter, message_id, subject, body, words, place)

    def identify(self, mail: OpenedMail) -> Sender:
        """Stops loops, robots, strangers, second copies and unreadable mail."""
        letter = mail.letter
        if letter.headers(LOOP_HEADER):
            return Sender(None, "ignored", Reason("This is a mail of the list that has come back."))
        if letter.robot or mail.submission.envelope_sender == "":
            return Sender(None, "ignored", letter.robot or Reason("The envelope has no sender."))
        sender = self._senders.identify(mail)
        if sender.player is None or sender.verdict not in (None, "held"):
            return sender
        if self._is_copy(mail, sender.player, held=sender.verdict == "held"):
            return Sender(sender.player, "ignored", _COPY)
        if sender.verdict is None and letter.problem:
            return Sender(sender.player, "refused", letter.problem)
        return sender

    def read(self, mail: OpenedMail, sender: Sender) -> ReadMail:
        """Changes nothing."""
        if sender.verdict or sender.player is None:
            return ReadMail(mail, sender)
        read = self.read_as(mail, sender.player, mail.subject, mail.words, mail.thread)
        move = read.reading.move
        if not all(map(self._senders.is_proved, read.parts)):
            if self._is_copy(mail, sender.player, held=True):
                return ReadMail(mail, Sender(sender.player, "ignored", _COPY))
            return ReadMail(
                mail, Sender(sender.player, "held", Reason("Its proof does not hold for this move."))
            )
        if mail.letter.hidden_text and (move is None or move.doubt):
            return ReadMail(mail, Sender(sender.player, "refused", mail.letter.hidden_text))
        if move is None and not mail.place.private and self._senders.is_an_echo(mail, sender.player):
            return ReadMail(mail, Sender(sender.player, "ignored", ECHO), list_id=read.list_id)
        return read

    def read_as(self, mail: OpenedMail, player: str, subject: str, words: str, thread: Thread) -> ReadMail:
        """As if that player had written this."""
        reading = read_mail(self._store.referee, player, subject, words, thread)
        reading = with_hint_of_a_vote(reading, self._store.referee, player, words, thread)
        if mail.place.private:
            reading = with_links_of_its_prompt(reading, self._store, player, words, thread)
        request = reading.request or self._requests.get(getattr(reading.move, "tag", ""))
        if request is None and reading.trial:
            request = "trial"
        read = ReadMail(mail, Sender(player), reading, request, self._fresh_id(mail))
        if request is None and not mail.place.private and may_tell_a_secret(read, self._store):
            mail = replace(mail, place=replace(mail.place, private="sealed"))
            read = replace(read, mail=mail)
        if mail.place.private and request is None:
            return as_published(read, self._store.game, tags_in_force(self._store.referee))
        return read

    def judge(self, read: ReadMail) -> Entry:
        """The state takes the entry's facts: record it, or roll back."""
        mail, sender, submission = read.mail, read.sender, read.mail.submission
        heard = Heard(
            mail=submission.number,
            sha256=hashlib.sha256(submission.raw).hexdigest(),
            id=mail.id,
            verdict=sender.verdict or "discussion",
            role="request" if read.request or sender.verdict in ("refused", "discussion") else "discussion",
            player=sender.player,
            proof=submission.proof,
            subject=mail.subject,
            text=mail.words,
            list_id=read.list_id,
            parent=mail.place.parent.list_id if mail.place.parent else None,
            invitation=mail.thread.invitation,
            motion=mail.thread.motion,
            objections=(Objection(None, sender.reason.said_in(self._language)),) if sender.reason else (),
            audience="list" if read.is_for_the_rules else "private",
            part=read.part,
        )
        if heard.is_unproved and sender.reason != ECHO:  # an echo is compared with the next mail
            most = UNPROVED_CHARACTERS
            heard = replace(heard, subject=heard.subject[:most], text=heard.text[:most])
        if not read.is_for_the_rules:  # a trial, a copy or an unproved mail may hold a secret vote too
            return Entry("mail", submission.time, heard=sealed(heard, secret_rounds(self._store.referee)))
        if read.reading.fault:
            raise read.reading.fault
        if read.reading.move is None:
            return entry_for("mail", overhear(self._store.referee, heard, submission.time), heard)
        entry = play(self._store.referee, heard, read.reading.move, submission.time)
        if entry.heard and (entry.heard.objections or read.is_one_of_several):
            entry = replace(entry, heard=sealed(entry.heard, secret_rounds(self._store.referee)))
        if not self._store.journal.is_whole:  # a replay relays nothing, and keeps no audience
            return entry
        if entry.heard and entry.heard.is_relayed and self._is_a_bare_vote(entry, mail):
            return replace(entry, heard=replace(entry.heard, audience="record"))
        return entry

    def record(self, entry: Entry, mail: OpenedMail) -> Entry:
        self._store.record(entry)
        body: str | None = mail.words if mail.place.private else mail.body
        if entry.heard and entry.heard.is_unproved:
            body = None
            note_perishable(self._store.database, mail.submission.number)
        self._store.messages.keep(
            self._store.head.seq, entry, mail.fingerprint, body, mail.thread.under_ballot
        )
        self._store.inbox.finish(mail.submission.number)
        return entry

    def _is_a_bare_vote(self, entry: Entry, mail: OpenedMail) -> bool:
        """One with nothing for the others to read: no comment, and no effect on anyone else."""
        if not isinstance(vote := entry.played, Vote) or mail.letter.attachments:
            return False
        # If it ends the vote, the result follows at once.
        facts = (
            fact for fact in entry.facts if not (isinstance(fact, Rescheduling) and fact.at <= entry.time)
        )
        own = (fact for fact in facts if not isinstance(fact, Remember | Record))
        return all(
            isinstance(fact, Vote | Award | Count | Announcement) and fact.player == vote.player
            for fact in own
        ) and not has_comment(self._store.referee, vote, mail.subject, mail.words, mail.thread)

    def _is_copy(self, mail: OpenedMail, player: str, *, held: bool) -> bool:
        messages = self._store.messages
        if mail.letter.id or mail.letter.date:
            return messages.has_copy(mail.id, player, mail.fingerprint, held=held)
        # With neither, "P1", "P2", "P1" is a change of mind: only an immediate repeat is a copy.
        return [fingerprint for fingerprint, _ in messages.latest_of(player, 1)] == [mail.fingerprint]

    def _fresh_id(self, mail: OpenedMail) -> str | None:
        """The list never sees two mails with one Message-ID: mail programs would hide the second."""
        is_to_post = self._news and not mail.submission.is_article
        # Some mail programs put the sender's address in it, which the group must not see.
        is_unfit = is_to_post and (not is_article_id(mail.id) or mail.letter.sender in mail.id.lower())
        if is_unfit or referee_mail(mail.id) or self._store.messages.is_taken(mail.id):
            return stand_in_id(mail.id, str(mail.submission.number))
        return None


def play(referee: Referee, heard: Heard, move: Move, at: datetime) -> Entry:
    """Has the move judged, and gives the entry to record."""
    move = replace(move, mail=heard.list_id or heard.id)
    step = referee.play(move, at, heard.writing)
    events = [refusal.event for refusal in step.refusals] if step.objections else step.facts
    # A rule may have adjusted the move, and so changed the Invitation that it is about.
    judged = next(event for event in events if isinstance(event, Move) and event.source is None)
    invitation = getattr(judged, "invitation", None)
    if isinstance(judged, Invitation) and not step.objections:
        invitation = judged.number
    motion = judged.number if isinstance(judged, Motion) else getattr(judged, "motion", None)
    heard = replace(
        heard,
        verdict="refused" if step.objections else "accepted",
        role=_ROLES.get(type(move), "message"),
        invitation=invitation if invitation in referee.game.invitations else None,
        motion=motion if motion in referee.game.motions else None,
        move=move,
        because=cited(step.objections) if step.objections else judged.because,
        objections=step.objections,
        audience="record" if step.objections and heard.is_public else heard.audience,
    )
    return entry_for("mail", step, sealed(heard, deadlines_of(step, heard, referee.game)))


def overhear(referee: Referee, heard: Heard, at: datetime) -> Step:
    """Lets the rules react to a mail that is no move."""
    return referee.overhear(Discussion(heard.player or "", heard.invitation), at, heard.writing)
