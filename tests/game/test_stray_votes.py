"""A vote with no tag, sent elsewhere than under its ballot. All mail is invented."""

import pytest

from tests.support.clients import fields_of, links_in, reply_to, tap
from tests.support.games import EXAMPLES, text_of

SECRET = "Les Votes sont envoyés en privé à l'arbitre, qui ne les révèle qu'au moment du dépouillement."


def with_two_votes_and_a_digest(game):
    game.at(72).send("Jogo", "[Invitation] Suppression")
    game.send("Raymond", "[Invitation] Suppression")
    for number in (1, 2):
        game.send("Hugo", f"[Proposition] #{number}", "Règle 19")
        game.send("JV Gruat", f"[Proposition] #{number}", "Règle 20")
    return game.at(125).at(153)


def answer(game, subject, words):
    message = reply_to("Hugo", game.last_to("Hugo", subject), words)
    game.receive(message)
    game.work()
    return message["Message-ID"]


def offered(message):
    return [subject for _, subject, _ in map(fields_of, links_in(message)) if subject.startswith("[Vote]")]


@pytest.mark.parametrize(
    ("words", "links"),
    [
        ("#2 P1", ["[Vote] #2 P1"]),
        ("#1 P2\n#2 P1", ["[Vote] #1 P2", "[Vote] #2 P1"]),
        ("Je vote pour P2.", ["[Vote] #1 P2", "[Vote] #2 P2"]),
    ],
)
def test_a_vote_in_reply_to_the_digest_gets_the_links_that_play_it(game, words, links):
    answer(with_two_votes_and_a_digest(game), "résumé", words)
    hint = game.last_to("Hugo", "Non compté")
    assert (offered(hint), game.game.invitations[2].votes) == (links, {})
    game.receive(tap("Hugo", hint, "[Vote] #2"))
    assert game.work().game.invitations[2].votes == {"Hugo": int(links[-1][-1])}


@pytest.mark.parametrize("words", ["Belle semaine !", "Que pensez-vous de #2 ?", "#7 P1"])
def test_talk_under_the_digest_gets_no_hint(game, words):
    answer(with_two_votes_and_a_digest(game), "résumé", words)
    assert game.mails_to("Hugo", "Non compté") == []


def test_a_vote_in_reply_to_a_private_mail_gets_its_link(game):
    with_two_votes_and_a_digest(game).send("Hugo", "[État]")
    answer(game, "État du jeu", "#2 P1")
    assert offered(game.last_to("Hugo", "Non transmis")) == ["[Vote] #2 P1"]


def test_a_secret_vote_in_reply_to_the_digest_does_not_reach_the_list(new_game):
    game = new_game(rules={24: SECRET}).drop_in("secret_votes", (EXAMPLES / "secret_votes.py").read_text())
    sent = answer(with_two_votes_and_a_digest(game), "résumé", "#2 P1")
    assert game.readers_of(sent) == []
    assert "ressemble à un vote" in text_of(game.last_to("Hugo", "Non transmis"))


@pytest.mark.parametrize("words", ["yes", "#301 yes"])
def test_the_classic_game_offers_its_own_options(new_game, words):
    game = new_game(package="classic", players=("Alice", "Hugo", "Raymond"))
    game.send("Alice", "[Proposal] Enact", "Players must be polite.")
    game.send("Hugo", "[Status]")
    answer(game, "", words)
    assert offered(game.last_to("Hugo")) == ["[Vote] #1 yes"]
