"""What the gateway needs from a game's language, and how one is loaded. `fr/` implements it."""

import io
from abc import abstractmethod
from collections.abc import Mapping
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from importlib import import_module
from pathlib import Path

from gateway.language_parts import Narration, Phrases, Requests, Samples, Templating
from gateway.reading import Reading, Tags, Thread
from rules_engine import Game, Invitation, Round, language
from rules_engine.lectures.parsing import LectureReader
from rules_engine.lectures.tree import Lecture

_ROOT = Path(__file__).parents[1]


class Language(language.Language):
    phrases: Phrases
    narration: Narration
    templating: Templating
    samples: Samples
    requests: Requests
    # Those that the standard readers name in their advice. The rules in force may have others.
    usual_tags: Tags
    # For "lecture", "finding", "back" and "object". A plugin may take one of these tags, but no Lecture.
    motion_tags: Mapping[str, str]
    # The words of a posted ruleset. The first two are regular expressions.
    rule_prefixes: str
    conjunction: str
    score_word: str

    @property
    def tags_of_no_lecture(self) -> tuple[str, ...]:
        return (*self.requests.RESERVED_TAGS, *self.motion_tags.values())

    @abstractmethod
    def figure(self, number: int) -> str:
        """The number with its digits in groups."""

    @abstractmethod
    def read_move(
        self, player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags
    ) -> Reading:
        """The move that a subject and a player's own words make, by the standard readers."""

    @abstractmethod
    def with_its_lecture(self, move: Invitation, game: Game) -> Invitation:
        """For one whose `text` is a rule: that text as one line, and the Lecture that it is or adds."""

    @abstractmethod
    def has_comment(
        self, player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags
    ) -> bool:
        """Whether the mail of a vote may say more than its choice."""

    @abstractmethod
    def propositions_listed(self, text: str, player: str, held: Round | None) -> list[int] | None:
        """Those that the text lists, in its order. None unless that is all it says."""


@cache
def load_language(code: str) -> Language:
    kind: type[Language] = import_module(f"gateway.{code}.language").LANGUAGE
    return kind(_Catalogue(catalogue_files(code)))


def translatable(message: str) -> str:
    """Marks a message for the catalogues. `Language.say` translates it later."""
    return message


def language_of(game: Game) -> Language:
    """`game.language`, with the parts that the engine does not know of."""
    return load_language(game.language.code)


def lecture_reader(game: Game, *, is_finding: bool = False) -> LectureReader:
    """Reads a Lecture, or a Constat's effect, with the names and the tags of this game."""
    reserved = language_of(game).tags_of_no_lecture
    return LectureReader(game.language, game.currency, tuple(game.scores), reserved, is_finding)


def printed(lecture: Lecture, game: Game) -> str:
    """The Lecture's sentences, which parse back to it."""
    return " ".join(game.language.spell(clause, game.currency) for clause in lecture.clauses)


def catalogue_files(code: str) -> list[Path]:
    return sorted(_ROOT.glob(f"gateway/{code}/messages/*.po")) + sorted(
        _ROOT.glob(f"rules_engine/{code}/messages/*.po")
    )


class _Catalogue(NullTranslations):
    """Reads a .po file only when a message is in none of those before it, since a command needs few."""

    def __init__(self, files: list[Path]) -> None:
        super().__init__()
        self._files = files

    def gettext(self, message: str) -> str:
        return self._translations.gettext(message)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return self._translations.ngettext(singular, plural, count)

    @cached_property
    def _translations(self) -> NullTranslations:
        if not self._files:
            return NullTranslations()
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        compiled = io.BytesIO()
        write_mo(compiled, read_po(io.BytesIO(self._files[0].read_bytes())))
        translations = GNUTranslations(io.BytesIO(compiled.getvalue()))
        translations.add_fallback(_Catalogue(self._files[1:]))
        return translations
