"""One mail votes on two Invitations, and an uncertain vote is one tap away. All mail is invented."""

import json

import pytest

from gateway.tools.verify import first_fault
from tests.support.clients import reply_to, tap
from tests.support.games import ENDING, OPENING, Game, text_of


def with_two_ballots(game):
    for inviter in ("Jogo", "Raymond"):
        game.send(inviter, f"[Invitation] Ajout : {OPENING}")
    for number in (1, 2):
        game.send("Hugo", f"[Proposition] #{number}", ENDING)
    return game.at(50)


@pytest.fixture
def voting(game):
    with_two_ballots(game).sent.clear()
    return game


def votes(game):
    return [each["votes"] for each in game.status()["invitations"]]


def test_two_votes_have_two_verdicts_and_one_receipt(voting, nomic, tmp_path):
    sent = voting.send("Hugo", "[Vote]", "#1 P1\n#2 blanc")
    assert votes(voting) == [{"Hugo": 1}, {"Hugo": "blank"}]
    assert [each["verdict"] for each in voting.status()["messages"] if each["id"] == sent] == ["accepted"] * 2
    (receipt,) = voting.mails_to("Hugo", "Reçu")
    assert "l'Invitation #2 est accepté" in text_of(receipt)
    assert len(voting.mails_to("Jogo")) <= 1
    assert first_fault(voting.hosted.database) is None
    assert nomic("explain", voting.folder, "mail", sent).out.count("read as: Vote") == 2
    (tmp_path / "export").write_text(nomic("export", voting.folder).out)
    replayed = nomic("replay", tmp_path / "export", "--json", "--until", voting.time.isoformat())
    assert json.loads(replayed.out)["audit"]["differences"] == []
    assert [each["votes"] for each in json.loads(replayed.out)["invitations"]] == votes(voting)


def test_a_refused_vote_leaves_the_other_counted(voting):
    voting.send("Hugo", "[Vote]", "#1 P1 ou blanc\n#2 P1")
    assert votes(voting) == [{}, {"Hugo": 1}]
    receipt = voting.last_to("Hugo", "Reçu")
    assert "l'Invitation #1 est refusé" in text_of(receipt)
    voting.receive(tap("Hugo", receipt, "[Vote] #1 Blanc"))
    assert votes(voting.work()) == [{"Hugo": "blank"}, {"Hugo": 1}]


def test_a_trial_tells_of_both_votes_and_plays_neither(voting):
    voting.send("Hugo", "[Essai] [Vote]", "#1 P1\n#2 P1")
    assert "l'Invitation #2 serait accepté" in text_of(voting.last_to("Hugo", "Essai"))
    assert votes(voting) == [{}, {}]


def test_a_ruling_bears_on_one_of_the_votes(voting, nomic):
    sent = voting.send("Hugo", "[Vote]", "#1 P1\n#2 P1")

    def rule(*arguments):
        return nomic("ruling", arguments[0], voting.folder, *arguments[1:], "--reason", "Erreur.")

    assert "holds several votes" in rule("void", sent).err
    assert rule("void", f"{sent}#2").status == 0
    assert votes(voting.work()) == [{"Hugo": 1}, {}]
    assert rule("reread", f"{sent}#2").status == 0
    assert votes(voting.work()) == [{"Hugo": 1}, {"Hugo": 1}]
    assert first_fault(voting.hosted.database) is None


def test_votes_count_by_answering_the_referee_with_no_other_proof(tmp_path):
    game = Game(tmp_path / "game")
    game.open_vote()
    game._options["trust_from"] = False
    game.restart()

    def answer(subject, words):
        game.receive(reply_to("Raymond", game.last_to("Raymond", subject), words))
        return votes(game.work())[0]

    assert answer("Vote ouvert", "Pour !") == {"Raymond": 1}
    assert answer("Reçu", "Finalement je change d'avis : blanc.") == {"Raymond": "blank"}
    assert answer("Reçu", "P1, quelle daube.") == {"Raymond": "blank"}
    game.receive(tap("Raymond", game.last_to("Raymond"), "[Vote] #1 P1"))
    assert votes(game.work())[0] == {"Raymond": 1}


@pytest.mark.parametrize(
    ("rules", "is_offered"), [({}, True), ({20: "Les joueurs sont de bonne foi."}, False)]
)
def test_a_blank_is_offered_only_where_a_rule_allows_it(tmp_path, rules, is_offered):
    game = with_two_ballots(Game(tmp_path / "game", rules=rules))
    for words in ("Oui ou non", "contre"):
        game.send("Hugo", "[Vote] #1", words)
        assert ("blanc" in text_of(game.last_to("Hugo", "vote")).lower()) == is_offered


@pytest.mark.parametrize(
    ("quote", "choice"),
    [("> … chante un air d'opéra en public.", 2), ("> Je déteste ce qui chante un air.", None)],
)
def test_pour_under_a_quoted_proposition_is_a_vote_for_it(game, quote, choice):
    root = game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    for player, ending in (("Hugo", ENDING), ("Raymond", "… chante un air d'opéra en public.")):
        game.send(player, "[Proposition] #1", ending)
    game.at(50).send("Jogo", "[Vote]", f"{quote}\n\nJe vote pour.", reply_to=root)
    assert votes(game)[0].get("Jogo") == choice


@pytest.mark.parametrize("how", [{}, {"threaded": False}, {"reply_to": "<replaced@relay.test>"}])
@pytest.mark.parametrize("tag", ["", "[Vote] "])
def test_the_receipt_names_both_and_a_reply_to_it_must_say_which(voting, how, tag):
    voting.send("Hugo", "[Vote]", "#1 P1\n#2 P1\nQuel suspense, mes amis !")
    receipt = voting.last_to("Hugo", "Reçu")
    assert receipt["Subject"] == "Reçu : vos votes (Invitations 1 et 2)"
    if "reply_to" in how:
        how = how | {"headers": {"References": f"{receipt['References']} {how['reply_to']}"}}
    how = how | {"subject": f"{tag}Re: {receipt['Subject']}"}
    voting.receive(reply_to("Hugo", receipt, "Blanc", **how))
    assert votes(voting.work()) == [{"Hugo": 1}, {"Hugo": 1}]
    assert tap("Hugo", voting.last_to("Hugo", "Refusé"), "[Vote] #2 Blanc")
    voting.receive(reply_to("Hugo", receipt, "#2 blanc", **how))
    assert votes(voting.work()) == [{"Hugo": 1}, {"Hugo": "blank"}]
