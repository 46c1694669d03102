"""Reads a ruleset as it was posted: wrapped anywhere, with /* headings */, a score line, and its typos."""

import re
from dataclasses import dataclass
from itertools import pairwise

from gateway.errors import InputError
from gateway.game.package import GamePackage
from gateway.game.ruleset import Article, Ruleset
from rules_engine.patterns import lazy_pattern
from rules_engine.text import key, tidy

_HEADING = lazy_pattern(r"/\*(.*?)\*/", re.DOTALL)
_RUN_ON = lazy_pattern(r"(?<=[.!?]) (?=[0-9]{1,9}\.(?: [A-ZÀ-Ý]|$))")
_DRAWN = lazy_pattern(r"(?m)^[ \t]*[-=_~`]{3,}[a-z]*[ \t]*$")  # a ruled line, or a Markdown fence
_SENTENCE_END = lazy_pattern(r"""[.!?…][ "»)]*$""")
_CURLY_QUOTES = str.maketrans(dict.fromkeys("“”„", '"'))


@dataclass
class _Line:
    place: int
    text: str
    is_heading: bool = False
    number: int | None = None  # of the rule that it seems to start
    after_number: str = ""


def parse_posted(text: str, source: str, package: GamePackage) -> Ruleset:
    lines = _lines(text, source)
    start = re.compile(
        rf"(?:(?:{package.language.rule_prefixes}) ?)?([0-9]{{1,9}})(?: ?[.):](?: |$|(?=[^\W\d]))| [-–—] )"
    )
    for line in lines:
        if not line.is_heading and (found := start.match(line.text)):
            line.number, line.after_number = int(found[1]), line.text[found.end() :]
    numbered = [index for index, line in enumerate(lines) if line.number is not None]
    if len(numbered) > 1 and (lines[numbered[0]].number or 0) > max(
        lines[i].number or 0 for i in numbered[1:]
    ):
        del numbered[0]  # a title such as "2006: the rules"
    if not numbered:
        raise InputError(f'{source}: no rule found. Each should start a line with its number: "0. This is".')
    preamble = [line for line in lines[: numbered[0]] if not line.is_heading]
    heading = next((line.text for line in reversed(lines[: numbered[0]]) if line.is_heading), "")
    body = lines[numbered[0] :]
    reader = _ScoreReader(package)
    if len(body) > 1 and _SENTENCE_END.search(body[-2].text) and len(reader.scores_in(body[-1].text)) > 1:
        preamble.append(body.pop())
    _refuse_an_afterword(body, source)
    scores, credit = reader.read_preamble(preamble, source)
    return Ruleset(package.language, _read_rules(body, heading, source), scores, credit)


def _lines(text: str, source: str) -> list[_Line]:
    if all(line.startswith(">") for line in text.split("\n") if line.strip()):
        text = re.sub(r"(?m)^[> ]+", "", text)
    text = re.split(r"(?m)^-- $", _DRAWN.sub("", text).translate(_CURLY_QUOTES))[0]
    lines, place = [], 1
    for index, piece in enumerate(_HEADING.split(text)):
        if index % 2:
            lines.append(_Line(place, tidy(piece), is_heading=True))
        else:
            for offset, line in enumerate(piece.split("\n")):
                if "/*" in line or "*/" in line:
                    raise InputError(f"{source}, line {place + offset}: a heading should be /* like this */.")
                lines += [_Line(place + offset, part) for part in _RUN_ON.split(tidy(line)) if part]
        place += piece.count("\n")
    return lines


def _refuse_an_afterword(lines: list[_Line], source: str) -> None:
    """ "Have fun!", set apart under the last rule, must not become its end."""
    pairs = [(above, line) for above, line in pairwise(lines) if line.number is None and not line.is_heading]
    apart = [(above, line) for above, line in pairs if line.place > above.place + 1]
    last_rule = max(line.place for line in lines if line.number is not None)
    if apart and apart[0][1].place > last_rule and _SENTENCE_END.search(apart[0][0].text):
        raise InputError(
            f"{source}, line {apart[0][1].place}: this text stands apart from the last rule. "
            "Delete it, or delete the blank line above it."
        )


def _read_rules(lines: list[_Line], heading: str, source: str) -> list[Article]:
    rules: dict[int, Article] = {}
    places: dict[int, int] = {}
    rule: Article | None = None
    for index, line in enumerate(lines):
        if line.is_heading:
            heading, rule = line.text, None
        elif (number := line.number) is not None and not (
            rule and _ends_a_sentence(rule, number, lines, index)
        ):
            if number in rules:
                raise InputError(
                    f"{source}, line {line.place}: rule {number} is also on line {places[number]}."
                )
            rule = rules[number] = Article(number, line.after_number, heading)
            places[number] = line.place
        elif rule is None:
            raise InputError(f"{source}, line {line.place}: this text follows a heading but has no number.")
        else:
            rule.text = f"{rule.text} {line.text}".strip()
    for each in rules.values():
        if not each.text:
            raise InputError(f"{source}, line {places[each.number]}: rule {each.number} has no text.")
    return list(rules.values())


def _ends_a_sentence(rule: Article, number: int, lines: list[_Line], index: int) -> bool:
    """Whether wrapping pushed this number to the start of a line, as in "… under rule", then "18." below."""
    if not rule.text or _SENTENCE_END.search(rule.text):
        return False
    following = next((line.number for line in lines[index + 1 :] if line.number is not None), None)
    return number <= rule.number or (following is not None and rule.number < following <= number)


class _ScoreReader:
    def __init__(self, package: GamePackage) -> None:
        self._currency, self._title = package.currency, package.language.score_word
        currency, conjunction = re.escape(package.currency), package.language.conjunction
        self._score = re.compile(
            rf"([^\W\d][^,;:]*?) ?:? ([-−]?[0-9]{{1,18}})(?: ?{currency}s?)?"
            rf"(?: ?[,;.] ?| {conjunction} | |$)",
            re.IGNORECASE,
        )
        self._amount = re.compile(rf"[0-9] ?{currency}", re.IGNORECASE)

    def read_preamble(self, lines: list[_Line], source: str) -> tuple[dict[str, int], str]:
        """The scores, and the credit above them."""
        is_announced = False
        for index, line in enumerate(lines):
            has_title = self._title in line.text.lower()
            text = line.text.partition(":")[2].strip() if has_title else line.text
            starts_a_list = (is_announced and self._score.match(text)) or len(self.scores_in(text)) > 1
            if starts_a_list or self._amount.search(text):
                texts = [text, *(rest.text for rest in lines[index + 1 :])]
                one_a_line = ", ".join(each.rstrip(",;.") for each in texts)
                pairs = self.scores_in(" ".join(texts)) or self.scores_in(one_a_line) or self.scores_in(text)
                if pairs and len({key(name) for name, _ in pairs}) == len(pairs):
                    return dict(pairs), self._credit(lines[:index])
                raise InputError(
                    f"{source}, line {line.place}: the scores should name each player once, "
                    f'like "Hugo 30 {self._currency}, Jogo 20".'
                )
            is_announced = has_title and line.text.endswith(":")
        return {}, self._credit(lines)

    def scores_in(self, text: str) -> list[tuple[str, int]]:
        """Empty unless the whole text is names and scores."""
        pairs, at = [], 0
        while found := self._score.match(text, at):
            pairs.append((found[1], int(found[2].replace("−", "-"))))
            at = found.end()
        is_a_list = len(pairs) == 1 or "," in text or ";" in text or self._amount.search(text)
        return pairs if at == len(text) and is_a_list else []

    def _credit(self, lines: list[_Line]) -> str:
        return " ".join(line.text for line in lines if self._title not in line.text.lower())
