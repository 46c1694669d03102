"""Take the greeting, the closing words and the signing name off a message."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

from gateway.prose.text import Phrases, has_words, plain, sentences, without_smileys
from rules_engine import Game, key
from rules_engine.patterns import lazy_pattern

_ENDS_A_SENTENCE = lazy_pattern(r"[a-zà-ÿ]\S* .*\.")
_GREETING_END = lazy_pattern(r"[,!.:\n]+\s*| [-–—] | ?(?=\[)|\Z")
_WORD = lazy_pattern(r"[^\W\d_]+")
_ADDRESSED = lazy_pattern(r"([^\W\d_]{2,20}),\n+")
_POSTSCRIPT = lazy_pattern(r"\(?(?:P\.? ?S|N\.? ?B)\b|(?:ps|nb) ?:")
_AFTER_A_NAME = lazy_pattern(r", | \(| - ")
_BEFORE_A_SIGNATURE = lazy_pattern(r"^|[,;.!?…)]+ *| [-–—~/]+ *")
_LONGEST_COURTESY = 60


@dataclass(frozen=True)
class Courtesies:
    greetings: Phrases
    addressees: Phrases
    closings: Phrases
    dangling_words: Phrases  # a line that ends with one goes on below
    game_words: Phrases  # they are never a name
    personal_words: Phrases
    call: re.Pattern[str]  # who else may be greeted, by a greeting that is alone on its line
    farewell: re.Pattern[str]  # a closing line that no table could list

    @cached_property
    def _closing_and_its_words(self) -> Phrases:
        return Phrases(self.closings, self.addressees)

    def without_greeting(self, text: str) -> str:
        """Drop "Hello all,", "Hi Hugo!" or "Hugo," alone on a line. Some greet twice."""
        addressed = _ADDRESSED.match(text)
        if addressed and addressed[1].istitle() and not self.game_words.occur_in(plain(addressed[1])):
            return text[addressed.end() :]
        return self._without_one_greeting(self._without_one_greeting(text))

    def _without_one_greeting(self, text: str) -> str:
        greeting = self.greetings.regex.match(plain(text[:_LONGEST_COURTESY]))
        end = _GREETING_END.search(text, greeting.end(), _LONGEST_COURTESY) if greeting else None
        if greeting is None or end is None:
            return text
        greeted = without_smileys(text[greeting.end() : end.start()])
        is_known = len(greeted.split()) <= 4 and _only_names_besides(greeted, self.addressees)
        is_call = "\n" in end[0] and end[0][0] in ",!" and self.call.fullmatch(plain(greeted)) is not None
        if not is_known and not (is_call and not self.personal_words.occur_in(plain(greeted))):
            return text
        rest = text[end.end() :]
        first_line, _, below = rest.partition("\n")
        return rest if has_words(without_smileys(first_line)) or "…" in first_line else below.lstrip()

    def without_courtesies(self, text: str, player: str, others: Collection[str] = ()) -> str:
        """Drop the greeting, and the closing with all that follows it: names, titles and postscripts.

        A last line that names one of the `others` is no signature.
        """
        lines = self.without_greeting(text).split("\n")
        kept: list[str] = []
        has_closed = False
        for index, line in enumerate(lines):
            above = kept[-1] if kept else ""
            is_last = index == len(lines) - 1
            below = "" if is_last else lines[index + 1]
            if is_last and not is_own_name(line, player) and _names_one_of(line, others):
                kept.append(line)
            elif above[-1:].isalpha() and line.islower() and _ENDS_A_SENTENCE.fullmatch(below):
                kept.append(line)  # the sentence starts above it and ends below
            elif not self._closes(
                line, above, player, is_last, is_first=not (kept or (has_closed and is_last))
            ):
                kept += [line] if kept or line else []
            elif kept:
                break
            else:
                has_closed = True
        while kept and not kept[-1].strip("-_=*~ "):
            kept.pop()
        return "\n".join(kept).strip()

    def is_courtesy(self, text: str, player: str) -> bool:
        """Whether a line or a sentence is nothing but closing words and a name."""
        text = without_smileys(text).strip()
        if len(text) > _LONGEST_COURTESY:
            return False
        closing = self.closings.begin(plain(text))
        return (closing and _only_names_besides(text, self._closing_and_its_words)) or is_own_name(
            text, player
        )

    def request_text(self, player: str, subject: str, words: str, game: Game) -> str:
        """`subject` is what the player typed there. A postscript stays: it may take the request back."""
        first = self.without_greeting(words).partition("\n")[0]
        signs_at_once = is_own_name(first, player) or (
            first.endswith(",") and self.is_courtesy(first, player)
        )
        body = "" if subject and signs_at_once else self.without_courtesies(words, player, game.players)
        body = self._without_last_courtesy(body, player, game)
        return "\n".join(filter(None, [subject, body.strip(), postscript(words).strip()]))

    def own_text(self, words: str, player: str, game: Game) -> str:
        """Without the greeting, the closing words and the signature."""
        text = self._without_last_courtesy(self.without_courtesies(words, player, game.players), player, game)
        return text if has_words(text) else ""

    def without_signing_name(self, text: str, player: str) -> str:
        """Without the player's name wherever it may be a signature: alone, or set apart, on any line."""
        return "\n".join(self._unsigned(line, player) for line in text.split("\n")).strip()

    def _unsigned(self, line: str, player: str) -> str:
        start = _AFTER_A_NAME.split(line)[0]
        if not line.endswith(".") and is_own_name(start, player):
            return line[len(start) :].lstrip(", -")  # "Hugo, treasurer"
        for found in _BEFORE_A_SIGNATURE.finditer(line, max(len(line) - 2 * _LONGEST_COURTESY, 0)):
            end = line[found.end() :]
            if key(without_smileys(end)) == key(player) or self.is_courtesy(end, player):
                return line[: found.start()]
        return line

    def _without_last_courtesy(self, text: str, player: str, game: Game) -> str:
        *before, last = list(sentences(text)) or [""]
        if before and self.is_courtesy(last, player) and set(game.players_in(last)) <= {player}:
            return "".join(before).strip()
        return text

    def _closes(self, line: str, above: str, player: str, is_last: bool, is_first: bool) -> bool:
        if not line:
            return False
        if not is_first and _POSTSCRIPT.match(line):
            return True
        # A wrapped rule may well end with a line that reads "sincerely." or "Hugo."
        if above.endswith(":") or (above[-1:].isalpha() and self.dangling_words.end(plain(above))):
            return False
        after_full_stop = not above or not (above[-1].isalnum() or above[-1] == ",")
        if not after_full_stop and line[0].islower() and not is_own_name(line, player):
            return line.rstrip(".!") == line and self.is_courtesy(line, player)
        signs = (after_full_stop or line[-1].isalpha()) and is_own_name(_AFTER_A_NAME.split(line)[0], player)
        if not is_first and (signs or self.farewell.fullmatch(line)):
            return True
        if self.is_courtesy(line, player):
            return not is_first or is_last or not is_own_name(line, player)
        return is_last and not is_first and self._looks_like_a_name(line, after_full_stop)

    def _looks_like_a_name(self, line: str, after_full_stop: bool) -> bool:
        """Players sign with first names and nicknames that the roster does not know."""
        words = line.lstrip("-–—~/ ").split()
        if not 0 < len(words) <= 3 or not all(word[0].isupper() for word in words):
            return False
        if any(character.isdigit() for character in line) or self.game_words.occur_in(plain(line)):
            return False
        return after_full_stop or line[-1].isalpha()


def postscript(text: str) -> str:
    lines = text.split("\n")
    start = next((rank for rank, line in enumerate(lines) if rank and _POSTSCRIPT.match(line)), len(lines))
    return "\n".join(lines[start:])


def is_own_name(text: str, player: str) -> bool:
    """As in "Hugo", "-- Hugo", "JV" for JV Gruat, or "H." for initials."""
    words, names = _WORD.findall(plain(text)), _words_of_name(player)
    if not words or len(words) > len(names) + 1 or any(character.isdigit() for character in text):
        return False
    initials = "".join(name[0] for name in names)
    if text.isupper() and "".join(words) in (initials, initials[:1]):
        return True
    capitals = all(word[0].isupper() for word in _WORD.findall(text))
    return all(word in names for word in words) or (capitals and words[0] in names)


def _names_one_of(text: str, players: Collection[str]) -> bool:
    """Unless it may be initials, a name starts with one of the player's words."""
    if not (first := _WORD.search(plain(text))) or any(map(str.isdigit, text)):
        return False
    word = first[0]
    likely = players if text.isupper() else [each for each in players if word in _words_of_name(each)]
    return any(is_own_name(text, player) for player in likely)


@lru_cache(maxsize=4096)
def _words_of_name(player: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(plain(player)))


def _only_names_besides(text: str, phrases: Phrases) -> bool:
    flat = phrases.regex.sub(lambda found: " " * len(found[0]), plain(text))
    names = [text[word.start()] for word in _WORD.finditer(flat)]
    return len(names) <= 3 and all(map(str.isupper, names)) and not any(map(str.isdigit, flat))
