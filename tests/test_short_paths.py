"""The quick ways of reading usual text agree with the general ones."""

import random
import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from gateway.fr.moves.choice import find_choice
from gateway.fr.moves.plain_votes import bare_choice, declared_choice
from gateway.fr.moves.vocabulary.common import CLOSINGS
from gateway.mail.charsets import clean
from gateway.mail.headers import message_ids
from gateway.mail.lines import squeeze, squeezed
from rules_engine.text import key
from tests.fr.moves.rounds import GAME

seeded = settings(derandomize=True, max_examples=300)
_SIGNS = "aZ19 \n\t\r-−,.'`’ʼ_@=?<>éÉœÆß«\xa0\xad\x1b\x85\u0301\u200b\u2028"
texts = st.text(_SIGNS) | st.text("aZ19 \n-,.'`_") | st.text()


@seeded
@given(
    st.text(_SIGNS.replace("<", "").replace(">", ""))
    | st.text("aZ19@.=?")
    | st.integers(240, 260).map("a".__mul__)
)
def test_a_lone_message_id_is_read_as_one_among_others(inner):
    assert [*message_ids(f"<{inner}>"), "<z@z>"] == message_ids(f"<{inner}> <z@z>")


@seeded
@given(texts)
def test_text_is_cleaned_alike_with_or_without_a_control_character(text):
    assert clean(text) == clean("\0" + text)


@seeded
@given(texts)
def test_the_lines_of_a_text_are_squeezed_as_each_is_alone(text):
    assert squeezed(text) == [squeeze(line) for line in text.split("\n")]


@seeded
@given(texts)
def test_a_key_is_the_words_and_figures_of_the_plain_text(text):
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    plain = unicodedata.normalize("NFC", plain).replace("ʼ", "'").casefold()
    token = r"(?:(?<!\S)[-−])?[0-9]+(?:[.,][0-9]+)*(?![^\W_])|[^\W_]+"
    assert list(key(text)) == re.findall(token, plain.replace("œ", "oe").replace("æ", "ae"))


def test_a_plain_vote_is_the_one_that_a_full_reading_finds():
    chance, taken = random.Random(2006), 0
    leads = ["", "Je vote ", "je vote pour ", "Je choisis ", "Mon vote : ", "Ma voix va à ", "MON VOTE VA A "]
    labels = ["P{}", "la p{}", "proposition {}", "la Proposition n° {}", "la {}", "blanc"]
    closings = [each.strip() for each in CLOSINGS._table.split(",")] + ["Hugo", "ou pas", "P3"]
    for _ in range(3000):
        text = chance.choice(leads) + chance.choice(labels).format(chance.choice([0, 1, 2, 3, 19, "02"]))
        text += chance.choice(["", "", ".", " !", " ?"])
        if chance.random() < 0.7:
            text += "\n" * chance.randint(1, 2) + chance.choice(closings) + chance.choice(["", ",", " !"])
        held, player = GAME.invitation(chance.randint(1, 5)), chance.choice(["Anne", "Hugo"])
        for choice in {bare_choice(text), declared_choice(text)} - {None}:
            taken += 1
            assert find_choice(text, player, held, chance.choice([None, 2])).choice == choice, text
    assert taken > 300
