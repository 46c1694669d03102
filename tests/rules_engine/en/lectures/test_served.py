"""Readings and findings in a served classic game, with their worked examples and suggestions."""

import pytest

from gateway.prose.facts import lessons
from rules_engine.lectures.examples import worked_examples
from rules_engine.lectures.suggesting import suggest
from tests.support.games import text_of
from tests.support.lectures import ENGLISH, ENGLISH_READER


@pytest.fixture
def game(new_game):
    return new_game(package="classic", players=("Alice", "Bob", "Carol"), settings="readings = true\n")


def enact(game, text):
    (mover,) = game.game.holders("Current Player")
    game.send(mover, "[Proposal] Enact", text)
    for player in game.game.players:
        game.send(player, "[Vote] yes")


def told(game, text):
    lecture, referee = ENGLISH_READER.read(text), game.store.referee
    return ENGLISH.narration.tell_lecture(
        lecture, worked_examples(referee, lecture, game.game.now), game.game
    )


def test_a_rule_that_is_a_reading_runs_from_its_own_words(game):
    enact(game, "When a player makes a proposal, they lose 3 points.")
    before = game.game.score("Bob")
    game.send("Bob", "[Proposal] Repeal rule 210")
    assert game.game.score("Bob") == before - 3


def test_a_proposal_carries_its_reading(game):
    enact(game, "Naysayers are a nuisance.\n\nReading: When a player votes no, they lose 3 points.")
    game.send("Bob", "[Proposal] Repeal rule 210")
    game.send("Carol", "[Vote] no")
    assert game.game.score("Carol") == -3


def test_a_motion_gives_a_reading_and_a_finding_applies_it(game):
    enact(game, "Whoever makes a dreadful pun is fined three points, and shall be ashamed.")
    mail = game.send("Bob", "[Reading] 301", "On a finding, the designated player loses 3 points.")
    assert game.verdict(mail) == "accepted"
    assert "Example: if a finding named" in " ".join(text_of(game.last_to("Carol")).split())
    game.send("Carol", "[Support] M1")
    assert game.at(50).game.rules[301].findings
    before = game.game.score("Alice")
    assert game.verdict(game.send("Bob", "[Finding] rule 301: Alice", "That pun.")) == "accepted"
    game.send("Carol", "[Support] M2")
    assert game.at(100).game.score("Alice") == before - 3


def test_every_lesson_has_a_worked_example(game):
    for lesson in lessons("en", "points"):
        for text in lesson.examples:
            _, example = told(game, text)
            assert example.startswith("Example: ") and "P2" not in example and "None" not in example


@pytest.mark.parametrize(
    ("text", "example"),
    [
        (
            "When a proposal is defeated, each player who voted against it gains 2 points.",
            "if a proposal by Alice were defeated (Alice voting for, Bob and Carol voting against), "
            "Bob would go from 0 to 2 points and Carol would go from 0 to 2 points.",
        ),
        (
            "A proposal needs two thirds of the votes.",
            "if today's 3 players all voted, this rule would ask for at least 2 votes in favour.",
        ),
        (
            "A proposal is adopted if a majority of the players vote for it.",
            "of today's 3 players, 2 in favour would be enough, if all voted.",
        ),
        (
            "In a tie, Alice has the casting vote.",
            "with as many votes for as against, Alice being in favour, the proposal would be adopted.",
        ),
    ],
)
def test_an_example_has_one_proposal_and_votes_for_and_against(game, text, example):
    assert told(game, text)[1] == f"Example: {example}"


# Invented rules, each with a model-labelled reading.
SUGGESTED = {
    "Whoever gets a proposal passed deserves a reward of ten points.": (
        "When a proposal is adopted, its author gains 10 points."
    ),
    "Whoever makes a dreadful pun is fined three points.": (
        "On a finding, the designated player loses 3 points."
    ),
    "Anybody who forgets to vote shall be docked 2 points, the wretch.": (
        "When a player does not vote, they lose 2 points."
    ),
    "It is bad form, and forbidden, to vote for one's own proposal.": (
        "A player cannot vote for their own proposal."
    ),
    "Each Friday the player in last place gets a consolation of 5 points.": (
        "Every Friday, the poorest player gains 5 points."
    ),
    "Repealing anything takes two thirds of all ballots.": "A repeal needs two thirds of the votes.",
    "Majority rules, folks.": "A proposal is adopted if it has more than half of the votes.",
    "All ballots are to be kept confidential.": "Votes are secret.",
    "Victory goes to whoever first amasses 150 points.": (
        "When a player reaches 150 points, they win the game."
    ),
}


@pytest.mark.parametrize(("rule", "reading"), SUGGESTED.items())
def test_a_right_reading_is_suggested(rule, reading):
    assert ENGLISH_READER.read(reading) in suggest(rule, ENGLISH_READER)


@pytest.mark.parametrize(
    "joke", ["Players must be polite.", "A proposal without love is a day without sun.", ""]
)
def test_a_rule_with_nothing_to_compute_gets_no_suggestion(joke):
    assert suggest(joke, ENGLISH_READER) == []
