"""A game in English that brings no reader of its own: the procedure of Exquis, in another currency."""

import shutil

import pytest

from tests.support.clients import reply_to
from tests.support.games import MAINTAINER, ROOT, text_of

MANIFEST = """name = "The Mint"
language = "en"
currency = "coins"
ruleset = "nomic-exquis-2006.txt"
timezone = "Europe/London"
"""
OPENING = "Any player who forgets to vote"


@pytest.fixture
def voting(new_game, tmp_path):
    """#1 adds a rule, with P1 by Hugo and P2 by Raymond. #2 repeals one."""
    package = shutil.copytree(ROOT / "plugins" / "exquis", tmp_path / "trial")
    rules = (package / "nomic-exquis-2006.txt").read_text("utf-8")
    (package / "nomic-exquis-2006.txt").write_text(
        rules.replace("30 zeugma", "30 coins").replace("Cent", "100"), "utf-8"
    )
    (package / "manifest.toml").write_text(MANIFEST)
    game = new_game(package=package)
    first = game.send("Jogo", f"[Invitation] Add: {OPENING}...")
    second = game.send("Hugo", "[Invitation]", "Hi all,\n\nRepeal a rule.\n\nCheers,\nHugo")
    game.send("Hugo", "[Proposition] Re: Add", "... must sing a song to all the others.", reply_to=first)
    game.send("Raymond", "[Proposition] #1", f"{OPENING} loses ten of their own coins.\n\nRaymond")
    game.send("Raymond", "[Proposition]", "Rule 19", reply_to=second)
    return game.at(51)


def test_a_round_is_played_and_told(voting, nomic, tmp_path):
    texts = [each.text for each in voting.game.invitations[1].propositions]
    assert texts == [
        f"{OPENING} must sing a song to all the others.",
        f"{OPENING} loses ten of their own coins.",
    ]
    voting.send("Hugo", "[Vote]", "#1 P2\n#2 P1")
    voting.send("Jogo", "[Vote] #1 Raymond's")
    for request in ("[Status]", "[Help]", "[Reading] #1 P1"):
        voting.send("Hugo", request)
    assert "Your vote: P2." in text_of(voting.last_to("Hugo", "State of the game"))
    result = text_of(voting.at(200).last_to("Hugo", "Result"))
    assert "P2 of round #1 is adopted" in result
    assert "Hugo and Jogo each gain 10 coins (rule 18)" in result
    assert nomic("site", voting.folder, tmp_path / "site").status == 0
    assert [each for each in voting.mails_to(MAINTAINER) if "fail" in each["Subject"]] == []


def test_a_vote_counts_only_if_it_is_certain(voting):
    certain = {"P2": 2, "I vote for P1.": 1, "2": 2, "Hello,\n\nmine\n\nThanks,\nHugo": 1, "Abstain": "blank"}
    for text, choice in certain.items():
        voting.send("Hugo", "[Vote] #1", text)
        assert voting.game.invitations[1].votes["Hugo"] == choice, text
    unsure = ("P1 or P2", "not P1", "P1?", "P1, P2", "P1\n\nNo", "P1\n\nPS: make that P2", "Jogo's", "")
    for text in unsure:
        assert voting.verdict(voting.send("Jogo", "[Vote] #1", text)) == "refused", text
    assert voting.verdict(voting.send("Jogo", "[Vote] #1 P1", "P2")) == "refused"
    assert voting.verdict(voting.send("Jogo", "[Vote] #1", "[Vote] #2 P1")) == "refused"
    assert "Jogo" not in voting.game.invitations[1].votes


@pytest.mark.parametrize("subject", ["[Vot] #1 P1", "Vote: #1 P1", "(vote) #1 P1"])
def test_a_tag_that_is_nearly_right_gets_a_link(voting, subject):
    assert voting.verdict(voting.send("Hugo", subject, "P1")) == "discussion"
    assert "Send [Vote] #1 P1: mailto:" in text_of(voting.last_to("Hugo", "Not counted"))


def test_an_opening_move_that_is_unclear_is_refused(voting):
    for subject in ("Amend rule 12 or 13", "Amend", "Do not repeal a rule", "Add or repeal"):
        assert voting.verdict(voting.send("Raymond", f"[Invitation] {subject}")) == "refused", subject
    voting.send("Raymond", "[Invitation] Amend rule 12")
    assert (voting.game.invitations[3].kind, voting.game.invitations[3].rule) == ("modify", 12)


def test_a_name_may_begin_with_an_article(voting):
    voting.send("Hugo", "Lunch", "Shall we meet at noon?")
    assert "The list of The Mint. For help" in text_of(voting.last_to("Jogo", "Lunch"))


def test_the_receipt_of_two_votes_names_both_and_a_reply_must_say_which(voting):
    voting.send("Hugo", "[Vote]", "#1 P2\n#2 P1")
    receipt = voting.last_to("Hugo", "Received")
    assert receipt["Subject"] == "Received: your votes (rounds 1 and 2)"
    for words, first in (("P1", 2), ("#1 P1", 1)):
        voting.receive(reply_to("Hugo", receipt, words, quoted=False))
        assert voting.work().game.invitations[1].votes == {"Hugo": first}
