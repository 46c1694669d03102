"""Plain mails that need no template, sent when the usual one cannot be written."""

from gateway.game.stages import OpenedMail
from gateway.language import Language
from gateway.mail.draft import Draft
from gateway.storage.entries import Entry, Heard
from rules_engine import Game, Round
from rules_engine.lectures.tree import Lecture


class Fallbacks:
    def __init__(self, language: Language) -> None:
        self._language = language

    def word(self, *lines: str, mark: str = "") -> Draft:
        say = self._language.say
        excuse = say("The referee could not write its usual message. The game goes on.")
        return Draft(say("A word from the referee") + mark, "\n\n".join([*lines, excuse]) + "\n")

    def verdict(self, heard: Heard, *, trial: bool = False) -> Draft:
        say = self._language.say
        accepted, refused = say("Your move is accepted."), say("Your move is refused.")
        if trial:
            accepted, refused = say("Your move would be accepted."), say("Your move would be refused.")
        line = {"accepted": accepted, "refused": refused}.get(heard.verdict)
        return self.word(line or say("Your mail is not a move."), *(each.reason for each in heard.objections))

    def confirm(self, mail: OpenedMail, secret: str) -> Draft:
        line = self._language.say("If this mail is yours, answer yes, and keep the subject:")
        return self.word(line, f"> {mail.subject[:200]}\n> {mail.words[:1000]}", mark=f" ({secret})")

    def ballot(self, held: Round, game: Game) -> Draft:
        say = self._language.say
        texts = [
            f"P{each.number}. "
            + (each.text or say("Delete rule {rule}.", rule=each.rule))
            + "".join(f"\n{line}" for line in self._lecture(each.lecture, game))
            for each in held.propositions
        ]
        number = game.number_shown(held.number)
        line = say("The vote on Invitation #{number} is open. Answer with your choice.", number=number)
        return self.word(line, *texts, mark=f" (#{number})")

    def _lecture(self, lecture: Lecture | None, game: Game) -> list[str]:
        return (
            self._language.narration.tell_lecture(lecture, [None] * len(lecture.clauses), game)
            if lecture
            else []
        )

    def result(self, held: Round, game: Game) -> Draft:
        say = self._language.say
        line = say("P{number} is adopted.", number=held.winner) if held.winner else say("Nothing is adopted.")
        return self.word(line, mark=f" (#{game.number_shown(held.number)})")

    def ruling(self, entry: Entry) -> Draft:
        return self.word(*([entry.ruling.summary, entry.ruling.reason] if entry.ruling else []))
