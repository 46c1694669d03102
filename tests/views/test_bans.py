"""What players are told of a ban. All mail is invented."""

from tests.support.games import text_of
from tests.support.motions import RULES, give

BAN = "Hugo ne peut plus voter jusqu'au mercredi 13 novembre à 12 h (règle 24)."


def barred(new_game):
    game = new_game(rules=RULES)
    game.open_vote()
    game.send("Hugo", "[Constat] Règle 24", "Hugo ne peut plus voter pendant 7 jours.")
    return game


def status(game):
    game.send("Jogo", "[État]")
    return text_of(game.last_to("Jogo", "État du jeu"))


def test_the_status_lists_it_until_it_ends(new_game):
    game = barred(new_game)
    assert BAN in status(game)
    assert BAN not in status(game.at(50 + 7 * 24))


def test_the_status_drops_it_with_its_rule(new_game, nomic):
    game = barred(new_game)
    assert nomic("ruling", "strike", game.folder, 24, "--reason", "Adoptée par erreur.").status == 0
    assert "ne peut plus" not in status(game.work())


def test_a_refusal_counts_a_long_one_in_days(new_game):
    game = barred(new_game)
    game.send("Hugo", "[Vote] #1 P1")
    assert "interdit pendant encore 7 jours environ" in text_of(game.last_to("Hugo", "Refusé"))


def test_a_banned_tag_keeps_its_spelling(new_game):
    game = new_game(rules=RULES)
    give(game, 25, "Un joueur peut écrire [Dépôt] pour donner la somme indiquée au joueur désigné.")
    game.send("Hugo", "[Constat] Règle 24", "Hugo ne peut plus écrire [Dépôt] pendant 7 jours.")
    assert "Hugo ne peut plus écrire [Dépôt] jusqu'au" in status(game)


def test_a_debt_has_a_minus_sign(new_game, nomic):
    game = new_game()
    nomic("ruling", "score", game.folder, "Hugo", "-39", "--reason", "Une dette.")
    game.work()
    for subject in ("[Scores]", "[État]", "[Règles]"):
        game.send("Hugo", subject)
    mails = [*game.mails_to("Hugo")[-3:], game.at(7 * 24).last_to("Hugo", "résumé")]
    assert [("−9" in text_of(each), " -9" in text_of(each)) for each in mails] == [(True, False)] * 4
