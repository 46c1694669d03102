"""An author corrects or withdraws a Proposition until Propositions close. All mail is invented."""

import json

import pytest

from gateway.tools.verify import first_fault
from tests.support.clients import tap
from tests.support.engine import TRIAL_RULE, plugin_source
from tests.support.games import OPENING, Game, text_of
from tests.support.motions import RULES

START = OPENING.rstrip("…. ")


def proposing(game):
    game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    game.send("Raymond", "[Proposition] #1", "… chante.")
    game.send("Hugo", "[Proposition] #1", "… perd un zeugma. Merci de ne pas réclamer.")
    return game


def endings(game):
    return {
        each.number: each.text.removeprefix(f"{START} ") for each in game.game.invitations[1].propositions
    }


def test_the_receipt_shows_a_cut_and_its_link_mends_it_with_no_other_proof(game):
    receipt = proposing(game).last_to("Hugo", "Reçu")
    assert "« Merci de ne pas réclamer. »" in text_of(receipt)
    game._options["trust_from"] = False
    game.restart()
    game.receive(tap("Hugo", receipt, "[Correction] #1 P2"))
    assert endings(game.work()) == {1: "chante.", 2: "perd un zeugma. Merci de ne pas réclamer."}
    assert "P2 corrigée" in text_of(game.last_to("Jogo"))
    assert "[Correction]" not in text_of(game.last_to("Hugo", "Reçu : votre correction"))


@pytest.mark.parametrize(
    ("subject", "words", "expected"),
    [
        ("[Correction]", "… danse.", {1: "chante.", 2: "danse."}),
        ("Oups", "[Correction] P2 : … danse.", {1: "chante.", 2: "danse."}),
        ("[Retrait]", "", {1: "chante."}),
        ("[Retrait] #1", "Je retire P2, désolé.", {1: "chante."}),
    ],
)
def test_the_number_may_be_left_out_when_it_is_certain(game, subject, words, expected):
    proposing(game).send("Hugo", subject, words)
    assert endings(game) == expected
    assert game.last_to("Hugo", "Reçu : votre")["Subject"].count("Proposition") == 0


@pytest.mark.parametrize(
    ("hour", "subject", "words", "reason"),
    [
        (1, "[Correction] #1 P1", "… danse.", "Seul l'auteur"),
        (1, "[Retrait] #1 P1", "", "Seul l'auteur"),
        (1, "[Retrait] #1 P9", "", "P9"),
        (1, "[Retrait] de mon vote", "", "pas certain"),
        (1, "[Correction] #1 P2", "… chante.", "déjà la Proposition P1"),
        (1, "[Correction] #1 P2", START, "n'ajoute aucun mot"),
        (48, "[Correction] #1 P2", "… danse.", "(règle 8)"),
        (48, "[Retrait] #1 P2", "", "trop tard"),
    ],
)
def test_a_change_that_is_not_allowed(game, hour, subject, words, reason):
    before = endings(proposing(game))
    game.at(hour).send("Hugo", subject, words)
    assert reason in text_of(game.last_to("Hugo", "Refusé"))
    assert endings(game) == before


@pytest.mark.parametrize(("tag", "third"), [("Correction", {3: "danse."}), ("Retrait", {})])
def test_an_author_of_two_is_asked_which(game, tag, third):
    proposing(game).send("Hugo", "[Proposition] #1", "… rit.")
    game.send("Hugo", f"[{tag}]", "… danse." * bool(third))
    game.receive(tap("Hugo", game.last_to("Hugo", "Refusé"), f"[{tag}] #1 P3"))
    assert endings(game.work()) == {1: "chante.", 2: "perd un zeugma.", **third}


def test_a_correction_is_neither_charged_nor_counted_again(tmp_path):
    game = Game(tmp_path / "game", rules={24: TRIAL_RULE})
    hooks = """
        @hookimpl
        def react(event: Proposition):
            yield Award(event.player, -1)

        @hookimpl
        def forbid(event: Proposition, game: Game):
            others = game.invitation(event.invitation).propositions
            return "Une seule." if any(each.player == event.player for each in others) else None
    """
    proposing(game.drop_in("one_each", plugin_source(hooks))).send("Hugo", "[Correction]", "… danse.")
    assert (endings(game)[2], game.game.score("Hugo")) == ("danse.", 29)


def test_a_plugin_keeps_its_tag(tmp_path):
    game = Game(tmp_path / "game", rules={24: TRIAL_RULE})
    hooks = """
        TAG = "Retrait"

        @hookimpl
        def read(event: Message):
            yield Award(event.player, 5)
    """
    proposing(game.drop_in("bank", plugin_source(hooks))).send("Hugo", "[Retrait]")
    assert (len(endings(game)), game.game.score("Hugo")) == (2, 35)


def test_rulings_take_changes_back_in_order_and_all_is_audited(game, nomic, tmp_path):
    before = endings(proposing(game))
    correction, retraction = game.send("Hugo", "[Correction]", "… danse."), game.send("Hugo", "[Retrait]")

    def void(mail):
        return nomic("ruling", "void", game.folder, mail, "--reason", "Erreur.")

    assert "has changed since" in void(correction).err
    assert (void(retraction).status, endings(game.work())[2]) == (0, "danse.")
    assert (void(correction).status, endings(game.work())) == (0, before)
    assert first_fault(game.hosted.database) is None
    (tmp_path / "export").write_text(nomic("export", game.folder).out)
    assert json.loads(nomic("replay", tmp_path / "export", "--json").out)["audit"]["differences"] == []


@pytest.mark.parametrize(
    ("subject", "words"),
    [("[Retrait] M1", ""), ("[Retrait]", "Mon Constat"), ("[Correction] M1", "Jogo perd alors 2 zeugma.")],
)
def test_taking_back_a_motion_leaves_the_proposition_alone(new_game, subject, words):
    game = proposing(new_game(rules=RULES))
    before = endings(game)
    game.send("Hugo", "[Constat] Règle 24", "Jogo perd 3 zeugma.")
    assert (game.verdict(game.send("Hugo", subject, words)), endings(game)) == ("refused", before)
    game.receive(tap("Hugo", game.last_to("Hugo", "Refusé"), "[Objection] M1"))
    assert list(game.work().game.motions[1].objectors) == ["Hugo"]


def test_a_described_change_gets_a_link_that_holds_the_rule(game):
    game.send("Jogo", "[Invitation] Modification de la règle 18")
    game.send("Hugo", "[Proposition] #1", "Remplacer 10 par 20")
    opened = tap("Hugo", game.last_to("Hugo", "Refusé"), "[Proposition] #1")
    game.send("Hugo", opened["Subject"], text_of(opened).replace("10", "20"))
    assert game.game.invitations[1].propositions[0].text == game.game.rules[18].text.replace("10", "20")
