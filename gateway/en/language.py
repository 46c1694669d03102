"""English, as the gateway uses it."""

from functools import partial

from gateway.en import narration, phrases, requests, samples, templating
from gateway.en.moves import motions, reader, standard
from gateway.en.moves.vocabulary import COURTESIES
from gateway.language import Language
from gateway.prose.requests import OwnRequests
from gateway.prose.tags import USUAL
from gateway.reading import Reading, Tags, Thread
from rules_engine import Game, Invitation, Round
from rules_engine.en import language
from rules_engine.patterns import lazy_pattern

_OWN_REQUESTS = OwnRequests(
    COURTESIES,
    {"Name": "name", "Pause": "pause", "Resume": "resume"},
    "Rule",
    lazy_pattern(r"\[ ?(?:rules?|r) ?(?:no\.? ?|#)?([0-9]{1,9}) ?\][ ?.]*"),
)


class English(language.English, Language):
    phrases = phrases
    narration = narration
    templating = templating
    samples = samples
    requests = requests
    usual_tags = USUAL
    motion_tags = motions.TAGS
    rule_prefixes, conjunction, score_word = "Rule|R", "and", "score"

    def figure(self, number: int) -> str:
        return f"{number:,}"

    def read_move(
        self, player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags
    ) -> Reading:
        read = partial(motions.read_mail, player, subject, words, thread, game)
        return _OWN_REQUESTS.read(read, player, subject, words, tags)

    def with_its_lecture(self, move: Invitation, game: Game) -> Invitation:
        return motions.with_its_lecture(move, game)

    def has_comment(
        self, player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags
    ) -> bool:
        return reader.has_comment(player, subject, words, thread, game, tags)

    def propositions_listed(self, text: str, player: str, held: Round | None) -> list[int] | None:
        return standard.propositions_listed(text, player, held)


LANGUAGE = English
