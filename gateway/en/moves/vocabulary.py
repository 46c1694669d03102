"""The English words that stand around a move: tags, greetings and closings."""

from gateway.prose.courtesies import Courtesies
from gateway.prose.tags import TagFinder
from gateway.prose.text import Phrases
from rules_engine.patterns import lazy_pattern

TRIAL = "Try"

FINDER = TagFinder(
    trial=TRIAL,
    short_forms={},
    former_subject=lazy_pattern(r"[(\[] ?was\b"),
    round_number=lazy_pattern(r"(\b(?:p|rule) ?)?\(?(?<!&)# ?([0-9]{1,9})\b\)?"),
    call=lazy_pattern(r"(?:reminder, )?(?:vote open\b|votes are open on several)"),
    talk_of_a_tag=Phrases("tag, tags, word, the, a, an, my, of, about, with, without, write, type, use"),
)

COURTESIES = Courtesies(
    greetings=Phrases("hello, hi, hey, hiya, dear, greetings, good morning, good afternoon, good evening"),
    addressees=Phrases(
        "all, everyone, everybody, folks, friends, there, you, to, fellow, players, nomic*, referee, again,"
        "and, a lot, very much, so much, in advance"
    ),
    closings=Phrases(
        "regards, best, all the best, best regards, kind regards, warm regards, best wishes, cheers, thanks,"
        "many thanks, thank you, thx, sincerely, yours, yours sincerely, yours truly, yours faithfully, bye,"
        "take care, see you, see you soon, good luck, have fun, have a good day, have a nice day"
    ),
    dangling_words=Phrases(
        "the, a, an, of, to, in, on, at, by, for, with, from, and, or, nor, that, who, if, not, never, is,"
        "are, be, must, may, shall, say, write, each, every, their, named, called, except, than"
    ),
    # A line such as "No" or "Actually," must never go as a signature or a greeting.
    game_words=Phrases(
        "player*, rule*, vot*, point*, propos*, round*, blank, abstain*, yes, no, not, aye, nay, yea, nope,"
        "for, against, guilty, true, false, enact, amend, repeal, transmute, actually, sorry, wait, maybe,"
        "never, cancel, kidding, unless, otherwise, however"
    ),
    personal_words=Phrases("i, me, my, mine, we, yes, no, vote*"),
    call=lazy_pattern(r" (?:fellow|my|dear)(?: [a-z'-]+){1,3} ?"),
    farewell=lazy_pattern(r"[A-Z][a-z]{3,25}ly yours,"),
)
