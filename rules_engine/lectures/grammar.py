"""A language's grammar of Lectures: its words, a sentence's meanings, and what could come next.

The grammar file is lark's, except that a string is a whole phrase, which the tokeniser cuts into stems. lark
is loaded at the first parse: most sentences have a word that the grammar lacks, and never need it.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from importlib import resources
from typing import TYPE_CHECKING, NamedTuple

from rules_engine.lectures.building import meanings
from rules_engine.lectures.tokens import END, VALUES, Token, Tokeniser
from rules_engine.lectures.tree import Lecture
from rules_engine.patterns import lazy_pattern

if TYPE_CHECKING:
    from lark.grammar import Rule

    from rules_engine.lectures.earley import Earley, Stream

_PHRASE = lazy_pattern(r'"([^"]*)"')
_COMMENT = lazy_pattern(r"(?m)^//.*")


class Sequel(NamedTuple):
    """The rest of a phrase that could come next, and the kinds of its tokens. A value has no text."""

    text: str
    kinds: tuple[str, ...]


class Grammar:
    """`fitted` gives a phrase the form that it takes after some tokens, or "" if it is not worth showing."""

    def __init__(
        self, package: str, tokeniser: Tokeniser, fitted: Callable[[Sequence[Token], str], str]
    ) -> None:
        self._package = package
        self._tokeniser = tokeniser
        self._fitted = fitted

    @cached_property
    def words(self) -> dict[str, str]:
        """Each stem, with the way that the grammar first writes it."""
        found: dict[str, str] = {}
        for phrase, tokens in self._phrases.items():
            for token in tokens:
                is_alone = sum(each.start == token.start for each in tokens) == 1
                if token.kind not in VALUES and is_alone:
                    found.setdefault(token.kind, phrase[token.start : token.end])
        return found

    @cached_property
    def terminals(self) -> dict[str, str]:
        """lark's name for each kind of token. Those that start with _ give the tree nothing."""
        names = {kind: f"_W{number}" for number, kind in enumerate(self.words)}
        return names | {kind: kind for kind in VALUES} | {"CURRENCY": "_CURRENCY"}

    @cached_property
    def parser(self) -> "Earley":
        from rules_engine.lectures.earley import Earley

        def symbols(phrase: re.Match[str]) -> str:
            tokens = self._phrases[phrase[1]]
            names = (f"fixed__{t.value}" if t.kind == "NUMBER" else self.terminals[t.kind] for t in tokens)
            return f"({' '.join(names)})"

        source = _PHRASE.sub(symbols, self._source)
        source += "".join(f"\n{name}: NUMBER" for name in sorted(set(re.findall(r"fixed__\d+", source))))
        return Earley(f"{source}\n%declare {' '.join(self.terminals.values())}\n")

    def tokens(self, text: str, currency: str, names: Collection[str] = ()) -> list[Token]:
        return self._tokeniser(text, self.words, currency, names)

    def knows(self, token: Token) -> bool:
        return token.kind in self.terminals or token.kind == END

    def meanings(self, tokens: Sequence[Token]) -> list[Lecture]:
        """Of one sentence, which has a clause for each move that it bans. Raises TooIntricateError."""
        forest = self.parser.forest(self._stream(tokens)) if all(map(self.knows, tokens)) else None
        return meanings(forest) if forest else []

    def stuck(self, tokens: Sequence[Token]) -> tuple[int, list[Sequel]]:
        """How many of the tokens start some sentence, and what could follow them, the likeliest first.

        Of the ways to say one thing, only the first is given. Raises TooIntricateError.
        """
        index, places = self.parser.stuck(self._stream(tokens))
        order = {id(rule): number for number, rule in enumerate(self.parser.rules)}
        places.sort(key=lambda place: (order[id(place[0])], place[1]))
        sequels: dict[object, Sequel] = {}
        for rule, at in places:
            sequel = self._sequel(rule, at)
            text = sequel.text and self._fitted(tokens[:index], sequel.text)
            if text or not sequel.text:
                is_a_wording = all(symbol.name.startswith("_W") for symbol in rule.expansion)
                meaning = (rule.origin, rule.alias) if is_a_wording else (rule, at)
                sequels.setdefault(meaning, sequel._replace(text=text))
        last = tuple(token.kind for token in tokens[max(index - 1, 0) : index])
        # An article says less than the phrases that start with it.
        starts = {each.kinds[:1] for each in sequels.values() if each.kinds[1:]}
        telling = (each for each in sequels.values() if not (0 < len(each.text) < 4 and each.kinds in starts))
        distinct = {each.kinds: each for each in telling}.values()
        return index, sorted(
            distinct, key=lambda each: (-self._taught[last + each.kinds], -self._taught[each.kinds])
        )

    def _sequel(self, rule: "Rule", at: int) -> Sequel:
        """Cuts the rule back into the phrases that it was written with, to find the one at this place."""
        kinds = [
            self._kinds.get(symbol.name, "NUMBER" * ("fixed" in symbol.name)) for symbol in rule.expansion
        ]
        start = 0
        while start <= at:
            runs = (tuple(kinds[start:end]) for end in range(len(kinds), start, -1))
            phrase = next((self._by_kinds[run] for run in runs if run in self._by_kinds), "")
            tokens = self._phrases.get(phrase, [])
            if rest := tokens[at - start :]:
                return Sequel(phrase[min(t.start for t in rest) :], tuple(t.kind for t in rest))
            start += len(tokens) or 1
        return Sequel("" if kinds[at] in VALUES else self.words[kinds[at]], (kinds[at],))

    def _stream(self, tokens: Sequence[Token]) -> "Stream":
        return [(self.terminals.get(token.kind, "?"), token.value) for token in tokens]

    @cached_property
    def _taught(self) -> Counter[tuple[str, ...]]:
        """How often the lessons use each run of tokens, which tells the usual from the rare."""
        lessons = tomllib.loads(resources.files(self._package).joinpath("lessons.toml").read_text("utf-8"))
        examples = " ".join(example for lesson in lessons["lessons"] for example in lesson["examples"])
        kinds = tuple(token.kind for token in self.tokens(examples, lessons["currency"]))
        return Counter(kinds[at : at + length] for at in range(len(kinds)) for length in range(1, 8))

    @cached_property
    def _kinds(self) -> dict[str, str]:
        return {name: kind for kind, name in self.terminals.items()}

    @cached_property
    def _by_kinds(self) -> dict[tuple[str, ...], str]:
        return {tuple(t.kind for t in tokens): phrase for phrase, tokens in reversed(self._phrases.items())}

    @cached_property
    def _source(self) -> str:
        return _COMMENT.sub("", resources.files(self._package).joinpath("grammar.lark").read_text("utf-8"))

    @cached_property
    def _phrases(self) -> dict[str, list[Token]]:
        return {phrase: self._tokeniser(phrase, None, "", ()) for phrase in _PHRASE.findall(self._source)}
