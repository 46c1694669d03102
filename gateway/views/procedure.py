"""What templates know of the procedure: tags, links and wordings, by the forms in force.

A form that fails costs a mail its own words or links: the standard ones are shown instead.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from gateway.language import language_of
from gateway.mail.links import mailto
from gateway.reading import STANDARD_MOVES
from rules_engine import BLANK, Ballot, Choice, Invitation, Message, Move, Option, Proposition, Round, Vote
from rules_engine.dispatch import PluginError
from rules_engine.foresight import takes_blanks
from rules_engine.forms import Forms
from rules_engine.procedure import KINDS
from rules_engine.referee import Referee

Answer = TypeVar("Answer")

_MOVES = {move.__name__.lower(): move for move in STANDARD_MOVES}


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    words: str = ""  # what a player would type instead
    proposition: int | None = None  # the one that it stands under


class Procedure:
    def __init__(self, referee: Referee, address: str, on_fault: Callable[[Exception], None]) -> None:
        self._referee = referee
        self._game = referee.game
        self._language = language_of(referee.game)
        self._phrases = self._language.phrases
        self._address = address
        self._on_fault = on_fault

    def filters(self) -> dict[str, Callable[..., Any]]:
        named = (self.called, self.purpose, self.topic, self.content, self.numbered, self.still_stale)
        return {each.__name__: each for each in named}

    def functions(self) -> dict[str, Any]:
        return {"procedure": self, "proposing_link": self.proposing_link, "voting_link": self.voting_link}

    def tag(self, move: str) -> str:
        """That of "invitation", "proposition" or "vote", in its brackets. Empty if the game has none."""
        tag = self._asking(lambda forms: forms.of(_MOVES[move]).tag)
        return f"[{tag}]" if tag else ""

    def wording_tag(self) -> str:
        """That of the move that holds a rule's text: the Proposition, or an Invitation that a rule reads."""
        has_own_reader = self._asking(lambda forms: forms.of(Invitation).read is not None)
        return self.tag("proposition") or (self.tag("invitation") if has_own_reader else "")

    def called(self, held: Round | Invitation) -> str:
        return held.label or self._language.say("Invitation #{number}", number=held.number)

    def numbered(self, invitation: int) -> str:
        return f"#{self._game.number_shown(invitation)}"

    def still_stale(self, numbers: Iterable[int]) -> list[int]:
        """Of the rules whose stale code had a say, those that the same step has not put right."""
        rules = filter(None, map(self._game.rule_today, numbers))
        return [rule.number for rule in rules if rule.code == "stale"]

    def described(self, move: Move) -> str | None:
        """In a rule's own words, if one has any. Those of today's rules may not fit an old move."""
        return self._asking(lambda forms: forms.describe(move, self._game))

    def purpose(self, held: Round | Invitation) -> str:
        return self.described(held.move if isinstance(held, Round) else held) or self._phrases.purpose(held)

    def topic(self, held: Round) -> str:
        """Short enough for a subject."""
        words = ", ".join(filter(None, (held.label, self.described(held.move))))
        return self._phrases.headline(words) if words else self._phrases.topic(held)

    def content(self, proposition: Proposition) -> str:
        return self.described(proposition) or self._phrases.content(proposition)

    def choice(self, vote: Vote) -> str:
        return self.described(vote) or self._phrases.label(vote.choice)

    def choice_of(self, held: Round, player: str) -> str:
        return self.choice(Vote(player, held.number, held.votes[player]))

    def message(self, message: Message) -> str:
        return self.described(message) or " ".join(message.text.split())

    def votes(self, held: Round) -> list[tuple[str, list[Ballot]]]:
        """Each choice in words, with its ballots: the Propositions in order, the others, then the blank."""
        groups: dict[str, list[Ballot]] = {}
        for ballot in sorted(held.ballots, key=_rank):
            groups.setdefault(self.choice(Vote(ballot.player, held.number, ballot.choice)), []).append(ballot)
        return list(groups.items())

    def other_votes(self, held: Round) -> list[tuple[str, list[Ballot]]]:
        """Those that are not simply for one Proposition."""
        return [group for group in self.votes(held) if type(group[1][0].choice) is not int]

    def has_tally(self, held: Round) -> bool:
        """Until the count, only the rules know which Propositions another kind of choice is for."""
        if held.is_sealed:
            return False
        return held.counted is not None or all(
            type(choice) is int or choice == BLANK for choice in held.votes.values()
        )

    def is_secret(self, held: Round) -> bool:
        """Whether the move that it now awaits would be sealed."""
        return held.outcome == "open" and self._referee.sealed_until(held.number) is not None

    def takes_propositions(self, held: Round) -> bool:
        has_the_phase = held.timetable.propositions_close is not None or held.kind in KINDS
        return bool(self.tag("proposition")) and has_the_phase and "propositions_close" not in held.passed

    def options(self, held: Round) -> list[Link]:
        """The links of its ballot."""
        if not (held.propositions or held.text):
            return []
        return [
            Link(each.label, self._voting(held, each.words), each.words, _place_of(each, held))
            for each in self._asking(lambda forms: self._options(forms, held))
        ]

    def example(self, held: Round) -> str:
        """Of a reply to its ballot. With a reader of their own, the rules' example says more than a link."""
        form = self._asking(lambda forms: forms.of(Vote))
        if form.read and form.examples and len(held.propositions) > 1:
            return form.examples[0]
        offered = self._asking(lambda forms: forms.options(held, self._game))
        standard = "" if form.read or not held.propositions else f"P{held.propositions[0].number}"
        return next((each.words for each in offered if each.supports), standard)

    def inviting_link(self) -> str:
        """Empty if nobody can invite."""
        has_own_reader = self._asking(lambda forms: forms.of(Invitation).read is not None)
        start = "" if has_own_reader else self._language.say("Add: ")
        return mailto(self._address, tag, start) if (tag := self.tag("invitation")) else ""

    def proposing_link(self, held: Round, game: object = None) -> str:
        """Hosts' templates pass the game."""
        start = self._phrases.start_of_proposition(held, self._game)
        return mailto(self._address, f"{self.tag('proposition')} {self.numbered(held.number)}", start)

    def voting_link(self, held: Round, choice: Choice) -> str:
        offered = self._asking(lambda forms: forms.options(held, self._game))
        words = next((each.words for each in offered if each.choice == choice), None)
        return self._voting(held, words or self._phrases.sentence(self._phrases.label(choice)))

    def _voting(self, held: Round, words: str) -> str:
        """The subject says it all; the text repeats it, as some mail programs will not send an empty one."""
        return mailto(self._address, f"{self.tag('vote')} {self.numbered(held.number)} {words}", words)

    def _options(self, forms: Forms, held: Round) -> list[Option]:
        """A plugin may offer nothing, and another may forbid the blank, so the rules are tried as well."""
        options = forms.options(held, self._game)
        if forms.of(Vote).read is None:
            numbers = [each.number for each in held.propositions if not any(o.supports for o in options)]
            blank = [] if any(each.choice == BLANK for each in options) else [BLANK]
            options += [self._standard(choice) for choice in (*numbers, *blank)]
        if any(each.choice == BLANK for each in options) and not takes_blanks(self._referee, held.number):
            return [each for each in options if each.choice != BLANK]
        return options

    def _standard(self, choice: Choice) -> Option:
        words = self._phrases.label(choice)
        label = self._language.say("Vote {choice}", choice=words)
        return Option(label, self._phrases.sentence(words), choice, None if choice == BLANK else choice)

    def _asking(self, question: Callable[[Forms], Answer]) -> Answer:
        try:
            return question(self._referee.forms)
        except PluginError as error:
            self._on_fault(error)
            return question(Forms(self._referee.setup.forms))


def _place_of(option: Option, held: Round) -> int | None:
    return option.proposition if held.proposition(option.proposition) else None


def _rank(ballot: Ballot) -> tuple[int, int]:
    return (
        (0, ballot.choice)
        if type(ballot.choice) is int
        else (1 + (ballot.choice == BLANK), -len(ballot.supports))
    )
