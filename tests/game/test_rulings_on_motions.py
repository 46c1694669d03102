"""Rulings on motions, on Lectures, and on what Lectures made moves do."""

import pytest

from tests.support.games import ENDING, OPENING
from tests.support.motions import BONUS, FATHER, RULES, TAX, audit_of, give, spelt

HUGO_PAYS = ("[Constat] Règle 24", "Hugo perd 3 zeugma.")


@pytest.fixture
def game(new_game, nomic):
    """Whatever is ruled, the journal verifies and the export is judged again with no difference."""
    game = new_game(rules=RULES)
    yield game
    assert nomic("verify", game.folder).status == 0
    assert audit_of(game, nomic)[1] == {"taken_as_recorded": 0, "differences": []}
    assert game.mails_to("maintainer@example.org", "failed") == []


@pytest.fixture
def rule(game, nomic):
    def run(*arguments, status=0, reason="Une erreur."):
        done = nomic("ruling", arguments[0], game.folder, *arguments[1:], "--reason", reason)
        assert done.status == status, done.err
        game.work()
        assert "node" not in done.out
        return done.out + done.err

    return run


def reading(game, number):
    return next(each["reading"] for each in game.status()["rules"] if each["number"] == number)


def test_a_void_motion_never_passes(game, rule):
    motion = game.send("Jogo", *HUGO_PAYS)
    game.send("Raymond", "[Appui] M1")
    assert "La motion de Jogo" in rule("void", motion)
    assert (game.at(49).game.motions[1].outcome, game.game.score("Hugo")) == ("void", 30)


@pytest.mark.parametrize(("author", "backer"), [("Hugo", None), ("Jogo", "Hugo"), ("Jogo", "Raymond")])
def test_a_finding_that_passed_is_paid_back_once(game, rule, author, backer):
    motion = game.send(author, *HUGO_PAYS)
    backing = backer and game.send(backer, "[Appui] M1")
    assert game.at(49).game.score("Hugo") == 27
    assert "Warning" not in rule("void", motion)
    if backing:
        assert "already void" in rule("void", backing, status=2)
    assert (game.game.motions[1].outcome, game.game.score("Hugo")) == ("void", 30)


def test_a_void_answer_leaves_the_earlier_one(game, rule):
    game.send("Jogo", *HUGO_PAYS)
    backing = game.send("Raymond", "[Appui] M1")
    objection = game.at(1).send("Raymond", "[Objection] M1")
    assert "answered M1 again" in rule("reread", backing, status=2)
    rule("void", objection)
    assert game.game.motions[1].stances == {"Jogo": True, "Raymond": True}
    rule("void", backing)
    assert game.at(49).game.motions[1].outcome == "unbacked"


def test_a_counted_answer_stands(game, rule):
    game.send("Jogo", *HUGO_PAYS)
    backing = game.send("Raymond", "[Appui] M1")
    game.at(49)
    assert "void the motion itself" in rule("void", backing, status=2)
    assert "already passed" in rule("reread", backing, "--as", "[Objection] M1", status=2)


@pytest.mark.parametrize("hours", [1, 60])
def test_a_confession_read_as_an_objection_opens_the_motion_again(game, rule, hours):
    game.send("Jogo", *HUGO_PAYS)
    backing = game.send("Hugo", "[Appui] M1")
    game.at(hours)
    rule("reread", backing, "--as", "[Objection] M1")
    assert (game.at(61).game.motions[1].outcome, game.game.score("Hugo")) == ("opposed", 30)


def test_a_repeated_lecture_is_only_a_backing(game, rule):
    game.send("Jogo", "[Lecture] Règle 25", BONUS)
    rule("void", game.send("Hugo", "[Lecture] Règle 25", BONUS))
    assert (game.game.motions[1].outcome, game.game.motions[1].backers) == ("open", ["Jogo"])


def test_a_void_lecture_gives_way_to_the_one_before(game, rule):
    first, second = give(game, 25, BONUS), give(game, 25, TAX, start=50)
    assert "since it passed stands" in rule("void", second)
    assert reading(game, 25) == spelt(game, BONUS)
    rule("void", first)
    assert (reading(game, 25), game.game.rules[25].code) == (None, "missing")


def test_a_motion_is_read_again(game, rule):
    talk = game.send("Jogo", "Un calembour", "Hugo doit payer.")
    rule("reread", talk, "--as", "[Constat] Règle 24 : Hugo perd 3 zeugma.")
    assert "now M2" in rule("reread", talk, "--as", "[Constat] Règle 24 : Hugo perd 2 zeugma.")
    game.send("Hugo", "[Appui]", reply_to=talk)
    assert ([each.outcome for each in game.game.motions.values()], game.game.score("Hugo")) == (
        ["void", "passed"],
        28,
    )


def test_a_proposition_gets_its_earlier_lecture_back(game, rule):
    root = game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    game.send("Hugo", "[Proposition]", ENDING, reply_to=root)
    copy = game.send("Hugo", "[Proposition]", f"{ENDING}\n\nLecture : {BONUS}", reply_to=root)
    given = game.send("Hugo", "[Lecture] #1 P1", TAX)

    def shown():
        return game.status()["invitations"][0]["propositions"][0]["reading"]

    assert shown() == spelt(game, TAX)
    rule("void", given)
    assert shown() == spelt(game, BONUS)
    game.at(51)
    assert "votes already cast stand" in rule("void", copy)
    assert shown() is None


EVERYTHING = (
    "Une fois par mois, un joueur peut écrire [Coup] pour verser 2 zeugma à la cagnotte. "
    "Quand un joueur écrit [Coup], il reçoit 1 « blâme » et reçoit le titre de « Doge ». "
    "Quand un joueur écrit [Coup], il ne peut plus voter pendant 7 jours. "
    "Quand un joueur écrit [Coup], il gagne la partie."
)


def holdings(game):
    status = game.status()
    banned = sorted(player for (player, *_), ban in game.store.state.bans.items() if ban.until > game.time)
    return [status[key] for key in ("scores", "pot", "counters", "titles", "winners")] + [banned]


def test_all_that_a_move_caused_is_taken_back_with_its_quota(game, rule):
    give(game, 24, EVERYTHING)
    start = holdings(game)
    first = game.send("Hugo", "[Coup]")
    between = holdings(game)
    assert [between[1], *between[2:4], between[5]] == [
        2,
        {"Hugo": {"blâme": 1}},
        {"Doge": ["Hugo"]},
        ["Hugo"],
    ]
    assert [each["player"] for each in between[4]] == ["Hugo"]
    second = game.at(49).send("Jogo", "[Coup]")
    assert "Warning" not in rule("void", second)
    assert holdings(game) == between
    assert "Warning" not in rule("void", first)
    assert holdings(game) == start
    assert [game.verdict(game.send("Hugo", "[Coup]")) for _ in range(2)] == ["accepted", "refused"]


def test_a_title_that_has_changed_hands_stays(game, rule):
    give(game, 24, EVERYTHING)
    first = game.send("Hugo", "[Coup]")
    game.send("Jogo", "[Coup]")
    assert "Title that it caused has changed since" in rule("void", first)
    assert game.game.titles == {"Doge": ("Jogo",)}


def test_a_restored_wording_has_its_lecture(game, rule):
    give(game, 25, BONUS)
    other = "Chaque nouvelle Invitation coûte à son auteur un zeugma, et personne ne le plaint pour autant."
    game.adopt("[Invitation] Modification de la règle 25", f"{other}\n\nLecture : {TAX}", start=50)
    assert reading(game, 25) == spelt(game, TAX)
    rule("restore", 25)
    assert (game.game.rules[25].text, reading(game, 25)) == (FATHER, spelt(game, BONUS))


def test_a_restored_rule_does_not_act_for_the_time_that_it_was_gone(game, rule):
    give(game, 25, "Chaque lundi, Hugo gagne 1 zeugma.")
    rule("strike", 25)
    game.at(24 * 22)
    rule("restore", 25)
    assert [game.game.score("Hugo"), game.at(24 * 29).game.score("Hugo")] == [30, 31]
