"""Guesses which Lectures a rule may mean. A player must choose one, so a wrong guess costs nothing.

Model fragments whose cues are in the sentence are put together, and ranked by how much of the sentence they
account for. Only the best few are parsed.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from importlib import resources
from typing import Any, NamedTuple

from rules_engine.lectures import tree as t
from rules_engine.lectures.cues import Lexicon
from rules_engine.lectures.parsing import MOST_CHARACTERS, LectureReader
from rules_engine.patterns import lazy_pattern
from rules_engine.text import tidy

MOST_SUGGESTIONS = 3
_MOST_PARSED = 140  # words of drafts in all, since parsing takes most of the time
_KEPT = 12  # drafts of each kind of fragment
_MARGIN = 3.0  # behind the best, past which a draft is not worth a player's time
_LEAST = 1.2  # the score of a sentence with next to no cue
_SAME_MODEL = 0.3  # the cost of each better draft from the same model, so that suggestions differ
_OUTDONE = 1.2  # the cost of a draft that accounts for only some of the words of a better one
_SPREAD = 0.01  # the cost of each word between those of a draft, so that neighbours go together
_VALUE = lazy_pattern(r"<([a-z]+)(2?)(?:\.([0-9]))?>")
_SLOT = lazy_pattern(r"\{([a-z_]+\??)\}")


class _Draft(NamedTuple):
    """A set of words is an integer, with a bit for each."""

    text: str = ""
    covered: int = 0
    taken: int = 0  # the words that no other fragment may use
    bias: float = 0


def suggest(text: str, reader: LectureReader) -> list[t.Lecture]:
    """At most three distinct Lectures, the likeliest first."""
    hashable = replace(reader, players=tuple(reader.players), reserved=tuple(reader.reserved))
    return list(_suggestions(tidy(text[:MOST_CHARACTERS]), hashable))


@lru_cache(maxsize=256)
def _suggestions(text: str, reader: LectureReader) -> tuple[t.Lecture, ...]:
    found: dict[t.Lecture, None] = {}
    parsed = 0
    for sentence in _Composer(text, reader).sentences():
        parsed += len(sentence.split())
        if len(found) == MOST_SUGGESTIONS or parsed > _MOST_PARSED:
            break
        if (lecture := reader.understood(sentence)) and not any(map(_is_absurd, t.walk(lecture))):
            found[lecture] = None
    return tuple(found)


def _is_absurd(part: t.Node) -> bool:
    """Whether it is in the language, though no player would mean it."""
    match part:
        case t.Affect(changes, who):
            return who.role != "each" and any(getattr(each, "other", None) == who for each in changes)
        case t.When(effects, t.Does(act, who)):
            others = [getattr(each, "other", None) for each in t.walk(effects)]
            return (act.kind, who.role) == ("invite", "inviter") or (who.role != "each" and who in others)
        case t.Points(verb, t.Number(0)):
            return verb != "become"
        case t.All(tests):
            return any(t.Not(each) in tests for each in tests)
    return False


@cache
def _data(code: str) -> tuple[Lexicon, dict[str, Any]]:
    folder = resources.files(f"rules_engine.{code}.lectures")
    cues, models = (tomllib.loads((folder / f).read_text("utf-8")) for f in ("cues.toml", "models.toml"))
    return Lexicon(cues), models


class _Composer:
    def __init__(self, text: str, reader: LectureReader) -> None:
        self._lexicon, self._models = _data(reader.language.code)
        self._currency = reader.currency
        self._words = self._lexicon.words(text, reader.language, reader.currency, reader.players)
        self._line = self._lexicon.line(self._words)
        self._own = sum(1 << at for at, word in enumerate(self._words) if not word.is_shared)
        self._drafts: dict[str, list[_Draft]] = {}
        self._worth: dict[int, float] = {}

    def sentences(self) -> list[str]:
        drafts: list[_Draft] = []
        for model in self._models["clause"]:
            texts: dict[str, _Draft] = {}
            for each in self._best(self._of_model(*model)):
                text = " ".join(each.text.split())
                texts.setdefault(text, each._replace(text=text, bias=each.bias - len(texts) * _SAME_MODEL))
            drafts += texts.values()
        drafts.sort(key=self._score, reverse=True)
        floor = max(_LEAST, self._score(drafts[0]) - _MARGIN) if drafts else 0
        scores: dict[str, float] = {}
        for rank, each in enumerate(drafts):
            is_outdone = any(each.covered | b.covered == b.covered != each.covered for b in drafts[:rank])
            if (score := self._score(each) - is_outdone * _OUTDONE) >= floor:
                scores.setdefault(each.text, score)
        return sorted(scores, key=scores.__getitem__, reverse=True)

    def _of_kind(self, kind: str) -> list[_Draft]:
        if kind.endswith("?"):
            return [*self._of_kind(kind[:-1]), _Draft()]
        if kind not in self._drafts:
            self._drafts[kind] = self._best(d for model in self._models[kind] for d in self._of_model(*model))
        return self._drafts[kind]

    def _of_model(self, template: str, cues: str = "", bias: float = 0) -> Iterator[_Draft]:
        parts = _SLOT.split(template)
        if not (ways := self._ways(cues)) or not all(self._of_kind(kind) for kind in parts[1::2]):
            return
        wanted = {slot[0] for slot in _VALUE.findall(template)} - {"money"}
        for used, covered in ways:
            if not wanted <= {self._words[at].notion for at in used}:
                continue
            drafts = [_Draft("", covered, sum(1 << at for at in used) & self._own, bias)]
            for index, part in enumerate(parts):
                options = self._of_kind(part) if index % 2 else [_Draft(self._filled(part, used))]
                drafts = self._best(
                    _Draft(a.text + b.text, a.covered | b.covered, a.taken | b.taken, a.bias + b.bias)
                    for a in drafts
                    for b in options
                    if not a.taken & b.taken
                )
            yield from (draft._replace(bias=draft.bias - _spread(draft.taken)) for draft in drafts)

    def _ways(self, cues: str) -> list[tuple[tuple[int, ...], int]]:
        """Each way to find the cues: the words that it needs, and the set that it accounts for."""
        ways: list[tuple[int, ...]] = [()]
        hinted: set[int] = set()
        for cue in filter(None, map(str.strip, cues.split("&"))):
            places = [
                tuple(start for start, _ in match.regs[1:] if start >= 0)
                for option in cue.lstrip("+-").split("/")
                for match in self._lexicon.pattern(option).finditer(self._line)
            ]
            if cue[0] == "+":
                hinted.update(*places)
            elif (cue[0] == "-") == bool(places):
                return []
            elif places:
                longer = (
                    way + tuple(at for at in place if at not in way) for way in ways for place in places
                )
                ways = sorted(dict.fromkeys(longer), key=len, reverse=True)[:5]
        return [(way, sum(1 << at for at in {*way, *hinted})) for way in ways]

    def _filled(self, text: str, used: tuple[int, ...]) -> str:
        def value(slot: re.Match[str]) -> str:
            if slot[1] == "money":
                return self._currency
            words = [self._words[at] for at in used if self._words[at].notion == slot[1]]
            return words[-1 if slot[2] else 0].forms[int(slot[3] or 0)]

        return _VALUE.sub(value, text)

    def _best(self, drafts: Iterable[_Draft]) -> list[_Draft]:
        best: dict[tuple[str, int], _Draft] = {}
        texts: dict[str, int] = {}
        for draft in sorted(drafts, key=self._score, reverse=True):
            # A text may stay in two ways, in case another fragment needs the words of the first.
            if (draft.text, draft.taken) not in best and texts.get(draft.text, 0) < 2:
                best[draft.text, draft.taken] = draft
                texts[draft.text] = texts.get(draft.text, 0) + 1
                if len(best) == _KEPT:
                    break
        return list(best.values())

    def _score(self, draft: _Draft) -> float:
        if (worth := self._worth.get(draft.covered)) is None:
            worth = sum(word.weight for at, word in enumerate(self._words) if draft.covered >> at & 1)
            self._worth[draft.covered] = worth
        return worth + draft.bias


def _spread(words: int) -> float:
    return _SPREAD * (words.bit_length() - (words & -words).bit_length())
