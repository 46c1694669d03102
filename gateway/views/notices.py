"""Which mails follow from a player's mail: the list copy, the receipt, a hint or an answer."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from gateway.game.confirmations import LIFETIME
from gateway.game.referee_ids import RefereeRole
from gateway.game.roster import Member
from gateway.game.stages import OpenedMail, ReadMail
from gateway.mail.draft import Draft
from gateway.reading import Advice, Candidate
from gateway.secrecy import without_secrets
from gateway.storage.entries import Entry, Heard
from gateway.views.group_answers import GroupAnswers
from gateway.views.list_copy import ancestors_of_copy, list_copy
from gateway.views.notice_writer import Send, Write, contained
from gateway.views.previews import Outlook
from gateway.views.primer import primer
from rules_engine import Invitation, Proposition


class Notices(GroupAnswers):
    def tell(self, address: str, notice: str, /, *, answering: Sequence[str] = (), **values: Any) -> None:
        send, member = partial(self._mailer.tell, address, ancestors=answering), values.get("member")
        reader = member.name if isinstance(member, Member) and member.address == address else None
        self._send(notice, send, reader=reader, **values)

    def reply(self, read: ReadMail, notice: str, /, **values: Any) -> None:
        self._send(notice, self._replying(read), reader=read.sender.player, **values)

    @contained
    def reply_with(self, read: ReadMail, draft: Draft) -> None:
        self._attempt("an answer", self._replying(read), lambda: draft)

    def answer_unrelayed(self, read: ReadMail, notice: str) -> None:
        """Tells the author of a discussion that the list will not get it."""
        send = self._replying(read, read.mail.thread.invitation, "answer")
        values: dict[str, Any] = {"words": read.mail.words, "reader": read.sender.player}
        values["invitation"] = self._game.invitation(read.mail.thread.invitation)
        values["secret"] = read.mail.place.private == "sealed"
        self._send(notice, send, hint=self.hint_of(read), advice=self._advice(read), **values)

    @contained
    def forward_to_host(self, read: ReadMail, member: Member) -> None:
        mail = read.mail
        send = partial(self._mailer.alert_maintainers, reply_to=mail.letter.sender)
        plain = partial(Draft, mail.subject, f"{member.name}:\n\n{mail.body}")
        values = {"subject": mail.subject, "body": mail.body, "address": mail.letter.sender}
        self._send("to_host", send, plain, member=member, **values)

    def report(self, fault: str, details: str) -> None:
        """Logs a fault of a plugin, and mails it to the maintainers the first time."""
        if self._is_new(fault):
            self.alert_maintainers("fault", fault=without_secrets(fault), details=without_secrets(details))

    @contained
    def ask_to_confirm(
        self,
        mail: OpenedMail,
        purpose: str,
        secret: str,
        personal: str | None,
        *,
        to: str,
        deadline: datetime | None = None,
    ) -> None:
        send = partial(self._mailer.tell, to, ancestors=[mail.id])
        values = {"held_subject": mail.subject, "held_words": mail.words, "personal": personal}
        plain = partial(self._plain.confirm, mail, secret)
        if purpose == "address":  # with no fallback: a bare yes must not add an address unawares
            self._send("confirm_address", send, lambda: None, secret=secret, new=mail.letter.sender, **values)
            return
        now = mail.submission.time
        times = {"deadline": deadline if deadline and deadline < now + LIFETIME else None, "now": now}
        self._send("confirm", send, plain, purpose=purpose, secret=secret, **times, **values)

    def welcome(self, member: Member, personal: str | None, at: datetime) -> None:
        send = partial(self._mailer.tell, member.address)
        self._help(send, at, member=member, personal=personal, welcome=True)

    def help(self, read: ReadMail, member: Member) -> None:
        at = read.mail.submission.time
        self._help(self._replying(read), at, member=member, personal=None, welcome=False)

    @contained
    def about_mail(self, entry: Entry, read: ReadMail, *, was_relayed: bool = False) -> None:
        heard = entry.heard
        assert heard is not None
        member = self._roster.by_name(heard.player)
        has_failed = isinstance(heard.move, Invitation | Proposition) and bool(heard.move.failed_lecture)
        # A refused vote or a cut text is told even to a player who wants no receipts.
        has_failed = has_failed or not all(other.played for other in read.others)
        has_failed = has_failed or (heard.role == "proposition" and bool(self._advice(read).fuller))
        has_receipt = heard.verdict == "refused" or has_failed or bool(member and member.receipts)
        has_receipt = has_receipt or heard.seal is not None  # it holds the commitment
        group = [] if read.mail.submission.is_article else self._mailer.group
        if not was_relayed and (readers := self._copy_readers(heard, member, has_receipt, group)):
            self._relay(entry, heard, read, readers)
        if heard.move and member:
            if has_receipt:
                self.receipt(entry, heard, read, thread=heard.invitation)
        elif heard.verdict == "refused":
            self._send("unreadable", self._replying(read), partial(self._plain.verdict, heard), heard=heard)
        elif heard.reaches_the_rules:
            self.hint(heard, read, "hint")

    @contained
    def hint(self, heard: Heard, read: ReadMail, notice: str, /, **values: Any) -> None:
        """Says why a mail is no move. A mere discussion is answered only if it looks like one."""
        if (hint := self.hint_of(read)) or read.request:
            send, plain = self._replying(read, heard.invitation), partial(self._plain.verdict, heard)
            self._send(notice, send, plain, heard=heard, hint=hint, advice=self._advice(read), **values)

    def hint_of(self, read: ReadMail) -> str | None:
        return self._advice(read).hint

    def _advice(self, read: ReadMail) -> Advice:
        with self._contained("hint"):
            advice = read.reading.advice
            return replace(advice, candidates=tuple(filter(self._is_on_offer, advice.candidates)))
        return Advice()

    def _is_on_offer(self, candidate: Candidate) -> bool:
        """The reader knows no rule, and so offers a blank even where none allows it."""
        held = self._game.invitation(candidate.blank_on)
        return held is None or self._previews.takes_blanks(held)

    def receipt(
        self, entry: Entry, heard: Heard, read: ReadMail, *, thread: int | None, trial: bool = False
    ) -> None:
        """Call it while the state holds the move."""
        plain = partial(self._plain.verdict, heard, trial=trial)
        thread = None if read.others else thread  # a reply to it must say which vote it changes
        with self._contained("receipt"):
            self._full_receipt(entry, heard, read, plain, thread, trial)
            return
        self._attempt("receipt", self._replying(read, thread), plain)

    def _full_receipt(
        self, entry: Entry, heard: Heard, read: ReadMail, plain: Write, thread: int | None, trial: bool
    ) -> None:
        played, invitation = entry.played, self._game.invitation(heard.invitation)
        outlook, number = Outlook([]), getattr(played, "proposition", None)
        if isinstance(played, Proposition):
            number = played.number
        elif isinstance(played, Invitation) and trial and invitation and invitation.is_one_proposal:
            number = 1  # a real one has its ballot, which says the same
        if number and invitation and invitation.outcome == "open" and invitation.proposition(number):
            with self._contained("forecast"):
                outlook = self._previews.outlook(invitation, number)
        values: dict[str, Any] = {
            "reader": heard.player,
            "entry": entry,
            "heard": heard,
            "move": played or heard.move,
            "invitation": invitation,
        }
        values |= {"forecast": outlook.sentences, "lacks": outlook.lacks, "trial": trial}
        values |= {"advice": self._advice(read), "others": read.others}
        if heard.role in ("lecture", "motion", "stance"):
            self._motion_receipt(heard, read, plain, values)
            return
        send = self._replying(read, thread, "voted" if heard.role == "vote" and not trial else "private")
        self._send("receipt", send, plain, **values)

    def _motion_receipt(self, heard: Heard, read: ReadMail, plain: Write, values: dict[str, Any]) -> None:
        debate = self._game.motions.get(heard.motion or 0)
        # A motion that a trial makes has no thread.
        send = self._replying(read, heard.invitation, motion=None if values["trial"] else heard.motion)
        self._send("motion_receipt", send, plain, debate=debate, **values)

    def _help(self, send: Send, at: datetime, member: Member, **values: Any) -> None:
        def write() -> Draft:
            with self._store.referee.concealing(member.name):
                figures = primer(self._store.referee, at)
            return self._draft("help", reader=member.name, member=member, primer=figures, **values)

        self._attempt("help", send, write, self._plain.word)

    def _copy_readers(
        self, heard: Heard, author: Member | None, has_receipt: bool, group: list[str]
    ) -> list[str]:
        """A move's author gets its receipt or else its copy, and never both."""
        if heard.is_relayed:
            readers = self._roster.readers("essential" if heard.role == "invitation" else "ordinary")
        elif heard.is_public and not heard.seal and (heard.role, heard.verdict) == ("vote", "accepted"):
            readers = self._roster.readers("bare vote")
        else:
            return []
        readers += group
        if author is None or heard.move is None:
            return readers
        others = [address for address in readers if address != author.address]
        return others if has_receipt or author.digest_only else [*others, author.address]

    @contained
    def _relay(self, entry: Entry, heard: Heard, read: ReadMail, readers: list[str]) -> None:
        mail = read.mail
        ancestors = ancestors_of_copy(entry, heard, mail, self._game)
        send = partial(self._mailer.relay, heard=heard, ancestors=ancestors, time=entry.time, readers=readers)
        write = partial(list_copy, entry, heard, mail, self._store, self.templates, read.others)
        self._attempt("list copy", send, write, lambda: Draft(mail.subject, mail.body))

    def _replying(
        self,
        read: ReadMail,
        invitation: int | None = None,
        role: RefereeRole = "private",
        motion: int | None = None,
    ) -> Send:
        letter = read.mail.letter
        ancestors = [read.list_id or read.mail.id, *letter.parents]
        # The address on an article need not work.
        poster = self._roster.by_name(read.sender.player) if read.mail.submission.is_article else None
        return partial(
            self._mailer.tell,
            poster.address if poster else letter.sender,
            ancestors=ancestors,
            invitation=invitation,
            role=role,
            motion=motion,
        )
