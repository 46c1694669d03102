"""Mail from an address that is no player's: a newcomer's, a former player's, or a player's new one.

Anyone can forge an address, so such mail is answered rarely, and never with any of its words.
"""

import logging
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from gateway.config.tables import Settings
from gateway.errors import InputError
from gateway.game.confirmations import Confirmation, Confirmations, Purpose
from gateway.game.enrolment import Enrolment
from gateway.game.naming import neutral_name, repeats_address
from gateway.game.ports import Notifier
from gateway.game.proof_limits import keys_of
from gateway.game.roster import Member, Roster, checked_address, checked_name
from gateway.game.stages import OpenedMail, Sender
from gateway.game.store import GameStore
from gateway.game.threads import short_hash
from gateway.mail.letter import Letter
from gateway.mail.reasons import Reason
from gateway.mail.reply_keys import is_key_of
from gateway.reading import Reading
from gateway.secrecy import SECRET
from rules_engine import Message, key

log = logging.getLogger(__name__)

_TYPED_NAME = re.compile(r"[\w'’.-]+(?: [\w'’.-]+){0,2}")
_PLUS_TAG = re.compile(r"\+[^@]*(?=@)")
_MOST_KEYS_TRIED = 3  # each against every player


@dataclass(frozen=True)
class Strangers:
    settings: Settings
    store: GameStore
    roster: Roster
    confirmations: Confirmations
    enrolment: Enrolment
    notifier: Notifier

    def receive(self, mail: OpenedMail, reading: Reading, former: Member | None) -> Sender:
        move, is_an_address = reading.move, _is_an_address(mail.letter.sender)
        tag = self.store.language.requests.TAGS["join"]
        if move is None and key(mail.subject) == key(tag):  # as on other lists; it is confirmed anyway
            move = Message("", tag, "")
        if is_an_address and isinstance(move, Message) and move.tag == tag:
            if self._is_first_today(f"join {mail.id}", mail):  # a mail that is delivered twice asks once
                name = former.name if former else self._wished_name(move, mail)
                self._ask(mail, "join", mail.letter.sender, name)
            return Sender(None, "discussion", Reason("This is a request to join."))
        if former and move:
            self._answer_former(mail, former)
        elif is_an_address and not former:
            self._offer_to_add(mail)
        return Sender(None, "held", Reason("This address is not a player's."))

    def join(self, asked: Confirmation, former: Member | None, mail: OpenedMail) -> None:
        game, language = self.store.game, self.store.language
        if former is None and asked.name == language.say("Anonymous"):
            waiting = [name for at, name in self.confirmations.applicants().items() if at != asked.address]
            asked = replace(asked, name=neutral_name(language, [*game.scores, *game.former_names, *waiting]))
        # Only the host can give someone a known player's name, and with it their score.
        is_taken = former is None and self.enrolment.namesake(asked.name) is not None
        if (former and former.subscribed) or not (self.settings.membership.approval or is_taken):
            self.enrolment.admit(former.name if former else asked.name, asked.address, mail.submission.time)
            return
        self.notifier.tell(asked.address, "applied", answering=[mail.id], request=asked, is_taken=is_taken)
        if asked.address not in self.confirmations.applicants():
            log.info("%s asks to join. See `nomic player list`.", asked.name)
            self.notifier.alert_maintainers("applicant", request=asked, is_taken=is_taken)
        self.confirmations.dismiss(asked.address)
        self.confirmations.close(asked, applying=True)

    def add_address(self, asked: Confirmation, member: Member, mail: OpenedMail) -> None:
        """Unless the player has left since the request, or the address has been given to someone."""
        if member.subscribed and self.roster.by_address(asked.name) is None:
            self.enrolment.admit(member.name, asked.name, mail.submission.time)

    def _answer_former(self, mail: OpenedMail, former: Member) -> None:
        """A move that nothing proves is answered once for each departure: coming back renews the secret."""
        if mail.submission.proof:
            is_due = self._is_first_today(f"former {former.name}", mail)
        else:
            is_due = self.store.database.first_time(f"former {short_hash(former.secret)}")
        if is_due:
            self.notifier.tell(mail.letter.sender, "former", answering=[mail.id], member=former)

    def _offer_to_add(self, mail: OpenedMail) -> None:
        """Only the registered address can agree: someone else may have seen a key or a secret."""
        sender, addressee = mail.letter.sender, self._addressee(mail.letter)
        member = (
            addressee or self._key_holder(mail.letter) or self.roster.by_address(_PLUS_TAG.sub("", sender))
        )
        if not (member and member.subscribed and self._is_first_today(f"address {mail.id}", mail)):
            return
        is_asked = self._ask(mail, "address", member.address, sender)
        # Keys travel in forwarded mail, whereas a personal address is typed by one who means to play.
        if is_asked and addressee and self._is_first_today(f"unknown address {member.name}", mail):
            self.notifier.tell(sender, "unknown_address", answering=[mail.id])

    def _addressee(self, letter: Letter) -> Member | None:
        """The player to whose personal address the mail was sent."""
        if not any(map(SECRET.search, letter.recipients)):
            return None
        game = self.settings.game
        members = self.roster.members()
        return next(
            (each for each in members if each.is_addressed_by(letter.recipients, game)),
            None,
        )

    def _key_holder(self, letter: Letter) -> Member | None:
        keys = keys_of(letter)[:_MOST_KEYS_TRIED]
        members = self.roster.members() if keys else []
        return next((each for each in members if any(is_key_of(found, each.secret) for found in keys)), None)

    def _ask(self, mail: OpenedMail, purpose: Purpose, address: str, name: str) -> bool:
        secret = self.confirmations.ask(address, purpose, mail.submission.number, name, mail.submission.time)
        if secret:
            self.notifier.ask_to_confirm(mail, purpose, secret, None, to=address)
        return secret is not None

    def _is_first_today(self, name: str, mail: OpenedMail) -> bool:
        return self.store.database.first_time(f"{name} {mail.submission.time.date()}")

    def _wished_name(self, request: Message, mail: OpenedMail) -> str:
        """What follows the tag, unless that is a greeting or a sentence; else the name in From, if any."""
        language, typed = self.store.language, request.text.partition("\n")[0].strip()
        is_a_name = _TYPED_NAME.fullmatch(typed) and language.requests.COURTESIES.isdisjoint(key(typed))
        shown = "" if repeats_address(mail.letter.name, mail.letter.sender) else mail.letter.name
        for wish in (typed if is_a_name else "", shown):
            with suppress(InputError):
                return checked_name(wish, language)
        return language.say("Anonymous")


def _is_an_address(text: str) -> bool:
    try:
        return bool(checked_address(text))
    except InputError:
        return False
