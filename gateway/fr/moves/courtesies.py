"""French greetings, closing words and signatures."""

from gateway.fr.moves.vocabulary import common
from gateway.prose.courtesies import Courtesies
from gateway.prose.courtesies import is_own_name as is_own_name
from gateway.prose.courtesies import postscript as postscript
from rules_engine.patterns import lazy_pattern

COURTESIES = Courtesies(
    greetings=common.GREETINGS,
    addressees=common.ADDRESSEES,
    closings=common.CLOSINGS,
    dangling_words=common.DANGLING_WORDS,
    game_words=common.GAME_WORDS,
    personal_words=common.PERSONAL_WORDS,
    # « Bonjour les nomiqueurs et les nomiqueuses, »
    call=lazy_pattern(r" (?:a|aux|les|chers|cheres|amis|tout|tous)(?: (?!vot|blanc)[a-z'-]+)+ ?"),
    farewell=lazy_pattern(r"[A-ZÉ][^\W\d_]{3,25}ment(?: vôtre)?,"),
)
without_greeting, without_courtesies = COURTESIES.without_greeting, COURTESIES.without_courtesies
is_courtesy = COURTESIES.is_courtesy
