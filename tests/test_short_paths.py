"""The quick ways of reading usual text agree with the general ones."""

import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from gateway.mail.charsets import clean
from gateway.mail.headers import message_ids
from gateway.mail.lines import squeeze, squeezed
from rules_engine.text import key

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
