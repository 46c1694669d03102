"""English Lectures: what players type is read, and whatever is printed parses back to the same tree."""

import tomllib
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gateway.prose.facts import lessons
from rules_engine.lectures.parsing import LectureError, LectureReader
from tests.support.games import ROOT
from tests.support.lectures import (
    ENGLISH,
    ENGLISH_FINDING_READER,
    ENGLISH_READER,
    FINDING_READER,
    READER,
    printed,
    random_lectures,
)

HERE = Path(__file__).parent
IN_FRENCH = HERE.parents[1] / "lectures"
IN_ENGLISH = {False: ENGLISH_READER, True: ENGLISH_FINDING_READER}
MARKS = "0 1 -3 1,5 13pm 25:70 Hugo Hugo's [Gift] [] “ ” \" ' . ,"
WORDS = [*ENGLISH.grammar.words.values(), *MARKS.split()]


def sayings(file):
    return [block.splitlines() for block in file.read_text().split("\n\n") if not block.startswith("#")]


def assert_parses_back(lecture, reader=ENGLISH_READER):
    text = printed(lecture, reader)
    assert reader.understood(text) == lecture, text


@pytest.mark.parametrize(("typed", "expected"), sayings(HERE / "sayings.txt"))
def test_a_saying_is_printed_back(typed, expected):
    lecture = ENGLISH_READER.read(typed)
    assert printed(lecture, ENGLISH_READER) == expected
    assert_parses_back(lecture)


@pytest.mark.parametrize("currency", ["points", "rubies"])
def test_every_lesson_is_understood_in_any_currency(currency):
    reader = LectureReader(ENGLISH, currency, ())
    examples = [example for lesson in lessons("en", currency) for example in lesson.examples]
    assert len(examples) > 40
    for example in examples:
        assert_parses_back(reader.read(example), reader)


def test_the_examples_of_the_manual_are_understood():
    section = (ROOT / "docs/classic.md").read_text().split("| To | Write |")[1].split("\n\n")[0]
    examples = [row.split("|")[2] for row in section.splitlines()[2:]]
    assert examples and all(map(ENGLISH_READER.understood, examples))


def test_every_french_lecture_of_the_tests_has_its_english():
    texts = [lines[-1] for lines in sayings(IN_FRENCH / "sayings.txt")]
    texts += [example for lesson in lessons("fr", "zeugma") for example in lesson.examples]
    for scenario in (IN_FRENCH / "scenarios").glob("*.toml"):
        texts += tomllib.loads(scenario.read_text())["given"].get("readings", {}).values()
    texts += tomllib.loads((IN_FRENCH / "adopted.toml").read_text()).values()
    lectures = set(filter(None, map(READER.understood, texts)))
    assert len(lectures) > 200
    for lecture in lectures:
        assert_parses_back(lecture)


@pytest.mark.parametrize(
    "readers", [(ENGLISH_READER, ENGLISH_FINDING_READER), (READER, FINDING_READER)], ids=["English", "French"]
)
def test_every_tree_of_either_grammar_is_printed_with_that_one_meaning(readers):
    for lecture, reader in islice(random_lectures(Random(0), readers), 80):
        assert_parses_back(lecture, IN_ENGLISH[reader.is_finding])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("When a proposal is adopted, its author gains 15 bananas.", 'does not understand "bananas"'),
        ("A proposal is adopted on Sundays.", 'does not understand "on"'),
        ("A player cannot dance.", '"vote"'),
        ("Alice gains 3 points.", "it does not say when"),
        ("Every Monday, Zed gains 3 points.", "no player is named Zed"),
        ("Every Monday, its author gains 3 points.", "no single proposal is at hand"),
        ("Every day at 25:00, Alice gains 1 point.", "is not possible"),
        ("A proposal is defeated if it has 3 votes against.", "two meanings"),
        ("When a proposal is not adopted, its author gains 3 points.", "does not understand"),
    ],
)
def test_what_is_no_lecture_is_explained(text, problem):
    with pytest.raises(LectureError, match=problem):
        ENGLISH_READER.read(text)


def test_a_misspelt_word_is_offered_mended():
    with pytest.raises(LectureError) as caught:
        ENGLISH_READER.read("When a propsal is adopted, its author gains 3 points.")
    assert (
        printed(caught.value.nearest, ENGLISH_READER)
        == "When a proposal is adopted, its author gains 3 points."
    )


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.sampled_from(["", "When a player ", "Every Monday, Hugo gains ", "A proposal that "]),
    st.text(max_size=60) | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join),
)
def test_any_text_is_read_or_refused(start, rest):
    try:
        lecture = ENGLISH_READER.read(start + rest)
    except LectureError as error:
        assert str(error)
        lecture = error.nearest
    if lecture:
        assert_parses_back(lecture)
