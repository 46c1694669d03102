"""What each part of a clause needs at hand, and what each kind of clause has.

An adoption has a Proposition and a Monday has none; a Proposition that is being made has no votes yet.
"""

from dataclasses import dataclass, replace

from rules_engine.lectures import tree as t

OF_A_PROPOSITION = frozenset({"proposition"})
# What an Invitation has gained by each stage. Until it is decided, it is also "undecided".
_LAUNCHED = frozenset({"round", "number"})
_UNDER_WAY = _LAUNCHED | {"rivals"}
_VOTED_ON = _UNDER_WAY | {"ballots"}
_DECIDED = _VOTED_ON | {"outcome"}
_ARGUMENTS = ("designated", "stated")
_OF_THING = {
    "invitation": {"text"},
    "proposition": {"proposition", "text"},
    "rule": {"text", "number"},
    "message": {"text"},
}
_NAMES_BY_NEED = {
    "player": "points counter own_open others",
    "text": "words letters characters occurrences initials tautogram letter digit comma exclamation question",
    "proposition": "votes lead author for against copy adopted leading unanimous proposition "
    "shortest longest newest",
    "round": "cast expressed voters blanks absent propositions inviter authors any blank own invitation "
    "own_proposition last_voter",
    "rivals": "propositions authors own_proposition",
    "ballots": "votes lead for against leading unanimous cast expressed voters blanks absent any blank own "
    "last_voter",
    "outcome": "adopted",
    "actor": "this",
    "number": "number",
    "designated": "designated",
    "stated": "stated",
}
THIS = t.Players("this")


@dataclass(frozen=True)
class Context:
    has: frozenset[str] = frozenset()
    topic: str = ""  # what "it" and "its author" are about
    persons: tuple[t.Players, ...] = ()  # whom "he" may mean
    later_persons: tuple[t.Players, ...] = ()  # and also, in a condition that follows the effects

    def plus(self, *names: str) -> "Context":
        return replace(self, has=self.has | set(names))

    def about(self, thing: str) -> "Context":
        has = self.has - OF_A_PROPOSITION if thing == "invitation" else self.has
        return replace(self, has=has | _OF_THING[thing], topic=thing)


_OF_A_PLAYER = Context(frozenset({"actor", "player"}), persons=(THIS,))


def context_of(clause: t.Clause) -> Context:
    match getattr(clause, "trigger", None) or clause:
        case t.Does(act) | t.Refused(act) | t.Forbid(act) | t.Only(act=act) | t.Permit(act):
            context = context_of_act(act)
            # The author of a vote is the voter, unless the sentence spoke of the Proposition chosen.
            is_a_bare_vote = act.kind == "vote" and act.where is None and act.manner != "own"
            return replace(context, topic="vote") if is_a_bare_vote else context
        case t.Happens("abstains"):
            return _OF_A_PLAYER.plus(*_DECIDED).about("invitation")
        case t.Weigh():
            return _OF_A_PLAYER.plus(*_VOTED_ON).about("invitation")
        case t.Schedule() | t.Approve():
            return _OF_A_PLAYER.plus(*_LAUNCHED).about("invitation")
        case t.Happens() | t.Reaches() | t.Silent() | t.Exclude() | t.Scale() | t.Cap():
            return _OF_A_PLAYER
        case t.AtStage("propositions_close" | "vote_opens"):
            return Context(_UNDER_WAY | {"undecided"}).about("invitation")
        case t.AtStage(stage):
            return (
                Context(_DECIDED if stage == "decision" else _VOTED_ON).plus("undecided").about("invitation")
            )
        case t.Secrecy():
            return Context(_UNDER_WAY).about("invitation")
        case t.TieBreak():
            return Context(_VOTED_ON).about("invitation")
        case t.Rejected():
            return Context(_DECIDED).about("invitation")
        case t.Block() | t.Adopt():
            return Context(_VOTED_ON).about("proposition")
        case t.Adopted() | t.Defeated():
            return Context(_DECIDED).about("proposition")
        case t.RuleChanged(kind):
            context = Context(_DECIDED).about("proposition").about("rule")
            return context.plus("new_rule") if kind == "add" else context
        case t.Criterion():
            return Context().about("rule")
        case t.Exempt():
            return _OF_A_PLAYER.plus(*_DECIDED).about("proposition")
        case t.OnFinding():
            return Context().plus(*_ARGUMENTS)
        case t.Command():
            return _OF_A_PLAYER.plus(*_VOTED_ON, *_ARGUMENTS, "undecided", "proposition").about("message")
    return Context()


def context_of_act(act: t.Act, is_past: bool = False) -> Context:
    """Of a move as it is played, or as it is looked back on."""
    if act.kind not in ("invite", "propose", "vote"):
        return _OF_A_PLAYER.plus(*(_ARGUMENTS if act.kind == "tag" else ())).about("message")
    stage = _DECIDED if is_past else {"invite": _LAUNCHED, "propose": _UNDER_WAY, "vote": _VOTED_ON}[act.kind]
    return _OF_A_PLAYER.plus(*stage, "undecided").about(
        "invitation" if act.kind == "invite" else "proposition"
    )


def need_of(part: t.Node) -> frozenset[str]:
    match part:
        case t.Measure(name, of=None) | t.Voted(name) | t.Stands(name) | t.Period(name) | t.Players(name):
            return _needs(name)
        case t.Cancel(name):
            return _needs(name) | {"undecided"}
        case t.Contains() | t.Edge():
            return frozenset({"text"})
        case t.Nth():
            return OF_A_PROPOSITION
        case t.OfKind():
            return frozenset({"round"})
        case t.Elapsed():
            return frozenset({"round", "rivals"})
        case t.Postpone():
            return frozenset({"round", "undecided"})
        case t.Targets():
            return frozenset({"number"})
    return frozenset()


def thing_meant(test: t.Condition, topic: str) -> str:
    """What "it" is: the sentence's topic, unless only an Invitation or a Proposition can pass the test."""
    needs = frozenset().union(*map(need_of, t.walk(test)))
    if needs & OF_A_PROPOSITION and topic != "rule":
        return "proposition"
    if needs & {"rivals", "ballots"} and not needs & {"text", "proposition"}:
        return "invitation"
    return topic if topic in _OF_THING else "proposition"


def _needs(name: str) -> frozenset[str]:
    return frozenset(need for need, names in _NAMES_BY_NEED.items() if name in names.split())
