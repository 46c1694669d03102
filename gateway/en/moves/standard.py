"""What the three standard moves mean where no rule brings a reader of its own."""

import re

from gateway.prose.tags import INVITATION, PROPOSITION, VOTE
from gateway.prose.text import one_line, plain, words_of
from gateway.reading import Found
from rules_engine import BLANK, Choice, Game, Invitation, Proposition, Round, Vote
from rules_engine.patterns import lazy_pattern

_RULE = r"(?:the )?(?:rule ?|r)?#?(?P<rule>[0-9]{1,9})"
_ANY_RULE = r"(?: an?)?(?: new)?(?: rule)?"
_COMMANDS = {
    "add": rf"(?:add|enact){_ANY_RULE}(?: ?[:-] ?(?P<opening>.*))?",
    "modify": rf"(?:modify|amend|change) {_RULE}\.?",
    "delete": rf"(?:delete|repeal){_ANY_RULE}\.?",
    "interpret": rf"interpret {_RULE}(?:\.| ?: ?(?P<opening>.*))?",
}
_MARKS = " \"'“”‘’…"
_VOTING = lazy_pattern(r"(?:i (?:vote|choose|pick|prefer|approve|rank)|my vote(?: is|:)?|vote)?(?: ?for)? ?")
_BETWEEN = lazy_pattern(r"(?: ?(?:[,;>\n]|\b(?:and|then)\b) ?)+| (?=p ?[0-9])")
_LONGEST_LIST = 1_000  # characters
_OF_A_CHOICE = lazy_pattern(
    r"p?[0-9]+|i|my|vote|is|for|against|on|yes|no|aye|nay|yea|blank|abstain|in|favou?r|of|and|then|proposal"
)


def read_invitation(player: str, found: Found, is_reply: bool) -> Invitation:
    first, _, below = found.body.partition("\n")
    command, below = (found.subject, found.body) if found.subject else (first, below)
    for kind, pattern in _COMMANDS.items():
        if said := re.fullmatch(pattern, command.strip(), re.IGNORECASE):
            parts = said.groupdict()
            opening = parts.get("opening") or (below.strip().partition("\n\n")[0] if kind == "add" else "")
            rule = int(parts["rule"]) if "rule" in parts else None
            return Invitation(player, kind, one_line(opening).strip(_MARKS), rule, is_reply)
    doubt = (
        f'After [{INVITATION}], write "Add:" and the first words of the rule, "Amend rule 12", "Repeal" or '
        '"Interpret rule 12".'
    )
    return Invitation(player, None, is_reply=is_reply, doubt=doubt)


def read_proposition(player: str, found: Found, game: Game) -> Proposition:
    held, text = game.invitation(found.invitation), one_line(found.body or found.subject)
    if held and held.kind == "delete":
        said = re.fullmatch(rf"(?:(?:delete|repeal) )?{_RULE}\.?", plain(text))
        doubt = None if said else f"Name one rule, and nothing else: [{PROPOSITION}] Rule 12"
        return Proposition(player, held.number, rule=int(said["rule"]) if said else None, doubt=doubt)
    if held and (opening := words_of(held.opening)) and words_of(text)[: len(opening)] != opening:
        text = text and f"{held.opening} {text.lstrip('… ')}"
    return Proposition(player, found.invitation, text)


def read_vote(player: str, found: Found, game: Game) -> Vote:
    """The subject and the text must agree, and say nothing else."""
    held = game.invitation(found.invitation)
    choices = {_choice(text, player, held) for text in (found.subject, found.body) if text}
    if len(choices) == 1 and None not in choices:
        return Vote(player, found.invitation, choices.pop())
    return Vote(player, found.invitation, None, doubt=f"Write one choice, and nothing else: [{VOTE}] P1")


def _choice(text: str, player: str, held: Round | None) -> Choice | None:
    if _bare(text) in ("blank", "abstain", "i abstain"):
        return BLANK
    listed = propositions_listed(text, player, held) or []
    return listed[0] if len(listed) == 1 else None


def propositions_listed(text: str, player: str, held: Round | None) -> list[int] | None:
    """As in "P2 > P1" or "Alice's, then mine"."""
    if len(text) > _LONGEST_LIST:
        return None
    named = [_named(name, player, held) for name in _BETWEEN.split(_bare(text))]
    listed = [number for number in named if number is not None]
    return listed if len(set(listed)) == len(named) else None


def _named(name: str, player: str, held: Round | None) -> int | None:
    if label := re.fullmatch(r"(?:p ?|proposal p?)?([0-9]{1,9})", name):
        return int(label[1])
    author = f"{plain(player)}'s" if name in ("mine", "my own") else name.removesuffix(" proposal")
    theirs = [e.number for e in (held.propositions if held else ()) if f"{plain(e.player)}'s" == author]
    return theirs[0] if len(theirs) == 1 else None


def _bare(text: str) -> str:
    return _VOTING.sub("", plain(text).strip(" .!\n"), count=1)


def is_only_a_choice(text: str) -> bool:
    return "?" not in text and all(map(_OF_A_CHOICE.fullmatch, words_of(text)))
