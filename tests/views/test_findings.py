"""A Constat against its own author passes at once, so a signature is never one. All mail is invented."""

import pytest

from tests.game.members.senders import deliver
from tests.support.clients import links_in, tap
from tests.support.games import text_of
from tests.support.motions import RULES, give

FINE = "Sur constat, le joueur désigné perd 3 zeugma."


@pytest.fixture
def game(new_game):
    game = new_game(rules=RULES)
    give(game, 24, FINE)
    return game


@pytest.mark.parametrize(
    "words",
    [
        *("Hugo", "hugo.", "Hugo :-)", "Hugo.\n\nHugo", "Bonjour,\nHugo", "Cordialement,\nHugo"),
        *("Quel calembour !\nHugo", "Quel calembour, Hugo", "Quel calembour - Hugo", "Hugo Dupont"),
        *("Hugo, trésorier", "Hugo\n06 00 00 00 00"),
    ],
)
def test_a_name_that_may_be_a_signature_is_asked_about(game, words):
    assert game.verdict(game.send("Hugo", "[Constat] Règle 24", words)) == "refused"
    receipt = game.last_to("Hugo", "Refusé")
    assert (game.game.score("Hugo"), "peut-être votre signature" in text_of(receipt)) == (30, True)
    deliver(game, tap("Hugo", receipt, "[Constat] Règle 24 : Hugo", "\n\nHugo"))
    assert game.game.score("Hugo") == 27


@pytest.mark.parametrize(
    ("subject", "words", "loser"),
    [
        (" : Hugo", "Hugo", "Hugo"),
        ("", "Je dénonce Hugo.", "Hugo"),
        ("", "Hugo a fait un calembour\n\nHugo", "Hugo"),
        ("", "Hugo, pour son calembour d'hier.", "Hugo"),
        ("", "Jogo\n\nHugo", "Jogo"),
        ("", "Quel calembour, Jogo", "Jogo"),
        ("", "Merci Jogo pour ce calembour, Hugo", "Jogo"),
    ],
)
def test_a_name_in_the_subject_or_in_a_sentence_counts(game, subject, words, loser):
    game.send("Hugo", f"[Constat] Règle 24{subject}", words)
    assert f"Effet : {loser} perd 3 zeugma." in text_of(game.last_to("Hugo", "votre Constat"))


def test_the_link_keeps_the_sum(new_game):
    game = new_game(rules=RULES)
    give(game, 24, "Sur constat, le joueur désigné perd la somme indiquée.")
    game.send("Hugo", "[Constat] Règle 24", "5 zeugma, Hugo")
    deliver(game, tap("Hugo", game.last_to("Hugo", "Refusé"), "[Constat]"))
    assert game.game.score("Hugo") == 25


def test_nobody_is_offered_to_name_themselves_unprompted(game):
    game.send("Hugo", "[Constat] Règle 24", "Quel calembour !")
    assert [link for link in links_in(game.last_to("Hugo", "Refusé")) if "Constat" in link] == []
