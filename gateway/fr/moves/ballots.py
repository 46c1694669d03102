"""Cut a marked message into parts, and find those that are ballots."""

import re
from dataclasses import dataclass, replace

from gateway.fr.moves.grammar import CHOICE, MARK, PERSON, spaced
from gateway.fr.moves.vocabulary import common
from gateway.fr.moves.vocabulary.voting import VOTING
from gateway.prose.text import may_be_wrapped
from rules_engine.patterns import lazy_pattern

_GAP = lazy_pattern(
    r"([.!?…,;:()\[\]\n=]+| -+>? |\b(?=(?:mais|car|parce|puisque|meme si|bien que)\b)"
    r"|\b(?=et (?:je |j'|que |vous |vote |tant |vive |bon))"
    r"|(?<=\w )(?<!que )(?<!si )(?<!ou )(?<!et )(?<!mais )(?<!donc )(?<!alors )(?=je (?:vote|choisis) )"
    rf"|\b(?=(?:donc|alors) +(?:je |j'|ce sera|{CHOICE})))"
)
_NAME = rf"{CHOICE}|(?:(?<=pour )|(?<=de )){PERSON}"


@dataclass(frozen=True)
class Part:
    words: str
    core: str  # without its asides
    after: str  # its closing punctuation
    sentence: int
    line: int

    def has(self, rule: str) -> bool:
        return VOTING[rule].search(self.core) is not None


@dataclass(frozen=True)
class Ballot:
    at: int
    marks: str  # none if it refers to a Proposition that is named elsewhere
    is_declared: bool


def parse(text: str, is_trusted: bool) -> tuple[list[Part], list[Ballot]]:
    parts: list[Part] = []
    ballots: list[Ballot] = []
    for part in _parts(text):
        if parts and (joined := _completed(parts[-1], part)):
            ballots = [each for each in ballots if each.at < len(parts) - 1]
            parts.pop()
            part = joined
        complement = VOTING["Complement"].search(part.core, _end_of_name(part.core))
        for end in () if "?" in part.after else (None, *([complement.start()] if complement else [])):
            core = part.core[:end]
            is_declared = VOTING["Declared"].fullmatch(core) is not None
            if is_declared or VOTING["Named"].fullmatch(core) or VOTING["Referring"].fullmatch(core):
                concludes = VOTING["Resolve"].search(part.words) is not None
                is_declared = is_declared or concludes or not (re.search(MARK, core) or len(core.split()) < 3)
                ballots.append(Ballot(len(parts), "".join(re.findall(MARK, core)), is_declared))
                if end:
                    parts.append(replace(part, core=core, after=""))
                    part = replace(part, words=part.core[end:], core=part.core[end:])
                break
        parts.append(part)
    if is_trusted and not any(ballot.is_declared for ballot in ballots):
        free = [at for at, part in enumerate(parts) if _is_freely_worded(part)]
        ballots = [each for each in ballots if each.at not in free]
        ballots += [Ballot(at, "".join(re.findall(_NAME, parts[at].core)), True) for at in free]
    return parts, sorted(ballots, key=lambda ballot: ballot.at)


def _is_freely_worded(part: Part) -> bool:
    """« La 2 a toute ma sympathie et ma voix avec »: a vote, a choice, and nothing that turns their sense."""
    is_act = "?" not in part.after and re.search(_NAME, part.core) is not None and part.has("Act")
    return is_act and not part.has("Obstacle") and len(re.findall(MARK, part.core)) == 1


def _end_of_name(core: str) -> int:
    return name.end() if (name := re.search(MARK, core)) else len(core)


def _completed(lead: Part, part: Part) -> Part | None:
    """« Mon vote : Hugo », « Je vote, bien sûr, pour la 2 », « Hugo, tu as ma voix »."""
    core = lead.core + part.core
    is_whole = VOTING["Declared"].fullmatch(core) or (":" in lead.after and VOTING["Named"].fullmatch(core))
    if is_whole and "?" not in lead.after and not (re.search(MARK, lead.core) and re.search(MARK, part.core)):
        return replace(part, words=lead.words + part.words, core=core, sentence=part.sentence)
    return None


def _parts(text: str) -> list[Part]:
    """A part that is nothing but asides is left out, and gives its words and its end to the one before."""
    parts: list[Part] = []
    sentence = line = 0
    pieces, asides = [*_GAP.split(re.sub(r"(?<=[:,])\s*\n", " ", text)), ""], ""
    for piece, after in zip(pieces[::2], pieces[1::2], strict=True):
        words = spaced(piece)
        if core := VOTING["Aside"].sub("", VOTING["Aside"].sub("", words)) if words else "":
            parts.append(Part(asides + words, core, after, sentence, line))
            asides = ""
        elif parts and parts[-1].sentence == sentence:
            parts[-1] = replace(parts[-1], words=parts[-1].words + words, after=parts[-1].after + after)
        else:
            asides += words
        sentence += any(mark in after for mark in ".!?\n")
        line += "\n" in after
    return parts


def unwrapped(text: str) -> str:
    """Join the lines that a mail program broke: « je ne vote pas pour / la 1 » is one part."""

    def joint(line: re.Match[str]) -> str:
        goes_on = may_be_wrapped(line[1]) or common.DANGLING_WORDS.end(line[1].lower().replace("à", "a"))
        return line[1] + (" " if goes_on and line[1][-1].isalnum() else "\n")

    return re.sub(r"(?m)^(.+)\n(?=.)", joint, text)
