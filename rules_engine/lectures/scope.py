"""What a clause is about while it runs: the player who acted, the Invitation, the Proposition, the text."""

import re
from dataclasses import replace
from typing import NamedTuple

from rules_engine import events
from rules_engine.game import Game
from rules_engine.model import Played, Round, Rule
from rules_engine.text import key


class Scope(NamedTuple):
    game: Game
    rule: Rule
    actor: str | None = None
    # The player that a test or a change is applied to.
    player: str | None = None
    round: Round | None = None
    proposition: events.Proposition | None = None
    text: str = ""
    # The rule that is changed or inspected, if it is not the one that the Invitation names.
    number: int | None = None
    move: Played | None = None
    is_recorded: bool = False
    designated: str | None = None
    stated: int | None = None

    def of_player(self, player: str) -> "Scope":
        return self._replace(actor=player, player=player)

    def of_round(self, held: Round | None) -> "Scope":
        return self._replace(round=held, text=held.opening or held.text if held else "")

    def of_proposition(self, proposition: events.Proposition | None) -> "Scope":
        return self._replace(proposition=proposition, text=proposition.text if proposition else "")

    @property
    def target(self) -> int | None:
        """The number of the rule at stake."""
        if self.number is not None or self.round is None:
            return self.number
        if self.round.kind == "delete" and self.round.rule is None:
            return self.proposition.rule if self.proposition else None
        return self.round.rule


def _sole_proposition(held: Round | None) -> events.Proposition | None:
    return next(iter(held.propositions), None) if held and held.is_one_proposal else None


def of_adoption(game: Game, rule: Rule, invitation: int | None, proposition: int | None) -> Scope:
    held = game.invitation(invitation)
    return Scope(game, rule, round=held).of_proposition(held.proposition(proposition) if held else None)


def of_past_move(game: Game, rule: Rule, player: str, played: Played) -> Scope:
    held = game.invitation(played.invitation)
    chosen = held.proposition(played.detail) if held and isinstance(played.detail, int) else None
    chosen = chosen or _sole_proposition(held)
    text = chosen.text if chosen else held.opening if held and played.kind == "invite" else ""
    return Scope(game, rule, player, player, held, chosen, text, None, played, True)


def of_move(game: Game, rule: Rule, move: events.Move, *, is_recorded: bool) -> Scope:
    played = game.last_move(move) if is_recorded else game.as_played(move)
    scope = of_past_move(game, rule, move.player, played)
    if isinstance(move, events.Message):
        scope = with_arguments(scope, move.text)
    elif isinstance(move, events.Invitation) and not is_recorded and move.kind:
        held = Round.opened_by(move, game.now)
        scope = scope.of_round(held)
        if held.is_one_proposal:
            scope = scope.of_proposition(replace(move.as_proposition(), number=0))
    elif isinstance(move, events.Proposition):
        scope = scope.of_proposition(move)
    return scope if is_recorded else scope._replace(is_recorded=False)


def with_arguments(scope: Scope, text: str) -> Scope:
    """With the one player, sum, Invitation and Proposition that a message names. Two are as none."""
    game, language = scope.game, scope.game.language
    named = game.players_in(text)
    named = [name for name in named if name != scope.actor] or named
    held = scope.round if scope.round and scope.round.outcome == "open" else None
    if scope.round is None and len(under_way := game.under_way) == 1:
        held = under_way[0]
    labels = set(language.labels_in(text))
    own = [each for each in held.propositions if each.player == scope.actor] if held else []
    chosen = held.proposition(min(labels)) if held and len(labels) == 1 else None
    # A name such as "Agent 007", or a label, is no sum.
    taken = {*labels, *(int(word) for name in named for word in key(name) if word.isdecimal())}
    sums = set(language.numbers_in(text))
    sums = sums - taken or (sums if not labels else set())
    return scope._replace(
        round=held,
        proposition=_sole_proposition(held) or (chosen if labels or len(own) != 1 else own[0]),
        text=text,
        designated=named[0] if len(named) == 1 else None,
        stated=min(sums) if len(sums) == 1 and min(sums) > 0 and not _is_negative(text) else None,
    )


def _is_negative(text: str) -> bool:
    """Numbers are read without their sign."""
    return bool(re.search(r"(?<![\w-])[-−][0-9]", text))
