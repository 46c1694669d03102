"""Answers what a player asks the referee in private: help, the scores, a trial and the like."""

from dataclasses import dataclass, replace
from functools import cached_property

from gateway.config.tables import GameSettings
from gateway.game.enrolment import Enrolment
from gateway.game.identity import CONFIRMED, Authenticator
from gateway.game.pipeline import play
from gateway.game.roster import Roster
from gateway.game.stages import ReadMail
from gateway.game.store import GameStore
from gateway.secrecy import new_secret
from gateway.server.poster_requests import is_about_posting, register
from gateway.server.self_service import SelfService
from gateway.storage.entries import Heard
from gateway.views.kept_history import KeptHistory
from gateway.views.notices import Notices
from rules_engine import Message
from rules_engine.dispatch import PluginError
from rules_engine.procedure import numbers_borne


@dataclass(frozen=True)
class RequestHandler:
    game: GameSettings
    store: GameStore
    roster: Roster
    enrolment: Enrolment
    authenticator: Authenticator
    notices: Notices
    history: KeptHistory

    def serve(self, heard: Heard, read: ReadMail) -> None:
        member, move, language = self.roster.by_name(heard.player), read.reading.move, self.store.language
        assert member is not None
        text = move.text if isinstance(move, Message) else ""
        line = text.strip().partition("\n")[0]
        match read.request:
            case "rule" | "rules" if (number := language.requests.rule_in(line)) is not None:
                self._show_rule(read, number)
            case "name":
                self._self_service.rename(read, member, line)
            case "pause":
                self._self_service.pause(read, member, line)
            case "resume":
                self._self_service.resume(read, member)
            case "address" if is_about_posting(line):
                answer = register(read, member, line, self.authenticator.posters, language)
                self.notices.reply_with(read, answer)
            case "address" if "@" in line:
                self._self_service.change_address(read, member, line)
            case "trial":
                self._try_out(heard, read)
            case "rules":
                self.notices.reply(read, "rules", author=None, credit=self.store.credit)
            case "scores" | "status":
                self.notices.reply(read, read.request, member=member)
            case "preferences":
                wishes = language.requests.preferences_in(text)
                member = self.roster.update(replace(member, **wishes))  # type: ignore[arg-type]
                self.notices.reply(read, "preferences", member=member, understood=bool(wishes))
            case "address":
                if renewed := language.requests.asks_to_renew(text):
                    member = self.roster.update(replace(member, secret=new_secret()))
                personal = member.personal_address(self.game)
                self.notices.reply(read, "address", personal=personal, renewed=renewed)
            case "host":
                has_host, has_text = bool(self.game.maintainers), bool(text.strip() or read.mail.body.strip())
                if has_text:
                    self.notices.forward_to_host(read, member)
                self.notices.reply(read, "host", has_host=has_host, has_text=has_text)
            case "suggestions":
                held = self.store.game.invitation(read.invitation)
                self.notices.reply(read, "suggestions", move=move, invitation=held, member=member)
            case "lecture trial":
                self.notices.reply(read, "lecture_trial", move=move)
            case "private reply":
                self.notices.answer_unrelayed(read, "private_reply")
            case "leave" if heard.proof == CONFIRMED:
                self.enrolment.release(member, read.mail.submission.time)
            case "leave":
                self.authenticator.ask_to_confirm(read.mail, "leave", member.name)
            case "help" if language.requests.asks_for_lessons(text):
                self.notices.reply(read, "lessons")
            case _:
                self.notices.help(read, member)

    @cached_property
    def _self_service(self) -> SelfService:
        confirmations = self.authenticator.confirmations
        return SelfService(self.game, self.store, self.roster, self.enrolment, confirmations, self.notices)

    def _show_rule(self, read: ReadMail, number: int) -> None:
        rule = self.store.game.rules.get(number)
        plugin = self.store.referee.library.get(rule.binding.plugin) if rule and rule.binding else None
        numbers = numbers_borne(number, self.store.state)
        self.history.read_on()
        changes = [change for change in self.history.changes if change.rule.number in numbers]
        values = {"reading": plugin.reading if plugin else "", "changes": changes, "words": read.mail.words}
        self.notices.reply(read, "rule", number=number, **values)

    def _try_out(self, heard: Heard, read: ReadMail) -> None:
        if (move := read.reading.move) is None:
            self.notices.hint(heard, read, "no_trial", failed=False)
            return
        try:
            if read.reading.fault:
                raise read.reading.fault
            with self.store.referee.concealing(heard.player), self.store.referee.trial():
                at, moves = read.mail.submission.time, (move, *read.reading.more)
                entry, *others = [play(self.store.referee, heard, each, at) for each in moves]
                read = replace(read, others=tuple(others))
                self.notices.receipt(entry, entry.heard or heard, read, thread=heard.invitation, trial=True)
        except PluginError:  # a trial must not hold anything up
            self.notices.hint(heard, read, "no_trial", failed=True)
