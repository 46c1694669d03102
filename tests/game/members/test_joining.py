"""Strangers, joining and leaving by mail, and addresses that bounce."""

import pytest

from gateway.game import confirmations
from tests.game.members.senders import (
    ask_to_join,
    bounce,
    confirm,
    deliver,
    member,
    open_vote,
    personal,
    send_proved,
    signed,
    votes,
)
from tests.support.clients import reply_to
from tests.support.games import MAINTAINER, address_of, mail, text_of

ALICE = "alice@example.net"


@pytest.fixture
def open_game(new_guarded):
    return new_guarded("[membership]\napproval = false")


def applicants(game):
    return game.hosted.confirmations.applicants()


def readers(game):
    return game.readers_of(send_proved(game, "Jogo", f"Qui me lit ? {len(game.sent)}"))


@pytest.mark.parametrize(
    "subject",
    [
        "Promotion",
        "Inscription au salon",
        "[Aide]",
        "[Règles]",
        "[Vote] #1 P1",
        "[Invitation] Suppression",
        "[Désinscription]",
    ],
)
def test_a_stranger_gets_no_answer_and_reaches_nobody(guarded, subject):
    message = mail("Alice", subject, sender=ALICE)
    assert deliver(guarded, signed(message, "example.net"), envelope_sender=ALICE) == []
    assert guarded.verdict(message["Message-ID"]) == "held"


def test_a_request_to_join_carries_none_of_the_strangers_words(guarded):
    [(to, request)] = deliver(guarded, mail("Pilules", "[Inscription] Pilules", "Pilules", sender=ALICE))
    assert to == [ALICE]
    assert "Pilules" not in request["Subject"] + request["To"] + text_of(request)
    assert applicants(guarded) == {}


def test_requests_to_join_are_capped_for_one_address_and_for_all(guarded, monkeypatch):
    monkeypatch.setattr(confirmations, "MOST_JOIN_REQUESTS_A_DAY", 7)
    for sender in [ALICE] * 6 + [f"victim{number}@example.net" for number in range(4)]:
        guarded.send("Alice", "[Inscription]", sender=sender)
    assert (len(guarded.mails_to(ALICE)), len(guarded.sent)) == (5, 7)


def test_a_newcomer_plays_once_the_host_approves(guarded, nomic):
    sent = ask_to_join(guarded, "Alice", ALICE)
    assert [to for to, _ in sent] == [[ALICE], [MAINTAINER]]
    assert deliver(guarded, signed(mail("Alice", "[Vote] #1", "P1", sender=ALICE), "example.net")) == []
    assert ALICE not in readers(guarded)

    assert nomic("player", "approve", guarded.folder, ALICE).status == 0

    assert personal(guarded, "Alice") in text_of(guarded.work().last_to(ALICE, "Bienvenue"))
    assert ALICE in readers(guarded)
    assert applicants(guarded) == {}


def test_an_applicant_outlasts_the_request_and_alerts_the_host_once(guarded):
    ask_to_join(guarded, "Alice", ALICE)
    ask_to_join(guarded.at(30 * 24), "Alice", ALICE, "[Inscription] Alix")
    assert applicants(guarded) == {ALICE: "Alix"}
    assert len(guarded.mails_to(MAINTAINER)) == 1


def test_without_approval_a_confirmation_is_enough(open_game):
    open_vote(open_game)
    ask_to_join(open_game, "Alice", ALICE)
    send_proved(open_game, "Alice", "[Vote] #1", "P1", sender=ALICE)
    assert votes(open_game) == {"Alice": 1}


@pytest.mark.parametrize(
    ("display_name", "subject", "name"),
    [
        ("Alice Martin", "[Inscription]", "Alice Martin"),
        ("Alice Martin", "[inscription] Zoé", "Zoé"),
        ("Alice Martin", "[Inscription] je voudrais bien jouer avec vous", "Alice Martin"),
        ("Alice Martin", "[Inscription] Merci", "Alice Martin"),
        (ALICE, "[Inscription]", "Anonyme"),
        ("Arbitre", "[Inscription]", "Anonyme"),
    ],
)
def test_a_newcomers_name_is_the_one_typed_or_else_that_of_from(guarded, display_name, subject, name):
    ask_to_join(guarded, display_name, ALICE, subject)
    assert applicants(guarded) == {ALICE: name}


@pytest.mark.parametrize(
    ("display_name", "local_part", "name"),
    [
        ("", "marie.dupont1984", "Anonyme"),
        ("marie.dupont1984", "marie.dupont1984", "Anonyme"),
        ("'Marie.Dupont'", "marie.dupont+jeu", "Anonyme"),
        ("Marie Dupont1984", "marie.dupont1984", "Anonyme"),
        ("Marie (md_84)", "md_84", "Anonyme"),
        ("mdupont", "mdupont", "Anonyme"),
        ("mdupont at example.net", "mdupont", "Anonyme"),
        ("mdupont@maison", "marie", "Anonyme"),
        ("Marie Dupont", "marie.dupont", "Marie Dupont"),
        ("Marie-Ange", "marie-ange", "Marie-Ange"),
    ],
)
def test_no_part_of_an_address_becomes_a_name(guarded, display_name, local_part, name):
    ask_to_join(guarded, display_name, f"{local_part}@example.net")
    assert list(applicants(guarded).values()) == [name]


@pytest.mark.parametrize("approval", ["true", "false"])
def test_each_nameless_newcomer_gets_another_neutral_name(new_game, approval):
    game = new_game(trust_from=False, players=["Anonyme"], settings=f"[membership]\napproval = {approval}")
    for address in (ALICE, "bob@example.net"):
        ask_to_join(game, "", address)
    assert {"Anonyme B", "Anonyme C"} <= {*applicants(game).values(), *game.game.players}
    assert ("[Nom] suivi" if approval == "false" else "[Inscription] Votre") in text_of(game.last_to(ALICE))


@pytest.mark.parametrize("name", ["Hugo", "hugô", "Raymond"])
def test_only_the_host_gives_out_a_known_name_and_its_score(new_game, name):
    game = new_game(trust_from=False, players=["Hugo"], settings="[membership]\napproval = false")
    ask_to_join(game, name, ALICE)
    assert game.hosted.roster.by_address(ALICE) is None
    assert "déjà celui d'un joueur" in text_of(game.last_to(ALICE))


@pytest.mark.parametrize("is_proved", [True, False])
def test_leaving_takes_one_confirmation_and_keeps_the_score(guarded, is_proved):
    scores = guarded.status()["scores"]
    guarded.send("Hugo", "[Désinscription]", to=personal(guarded, "Hugo" if is_proved else "Jogo"))
    assert address_of("Hugo") in readers(guarded)

    confirm(guarded, "Hugo")

    assert f"{scores['Hugo']} zeugma" in text_of(guarded.last_to("Hugo", "quitté"))
    assert address_of("Hugo") not in readers(guarded)
    assert deliver(guarded, mail("Hugo", "Encore moi", to=personal(guarded, "Hugo"))) == []
    assert guarded.status()["scores"] == scores


def test_the_unsubscribe_button_works_though_its_mail_is_marked_as_automatic(guarded):
    automatic = {"Auto-Submitted": "auto-replied"}
    assert deliver(guarded, mail("Alice", "[Désinscription]", sender=ALICE, headers=automatic)) == []
    click = mail("Hugo", "[Désinscription]", headers=automatic)
    assert len(deliver(guarded, click) + deliver(guarded, click)) == 1
    assert member(guarded, "Hugo").subscribed
    confirm(guarded, "Hugo")
    assert not member(guarded, "Hugo").subscribed


def test_a_player_who_comes_back_has_their_name_and_score(open_game):
    scores = open_game.status()["scores"]
    send_proved(open_game, "Hugo", "[Désinscription]")
    confirm(open_game, "Hugo")
    ask_to_join(open_game, "Tout neuf", address_of("Hugo"))
    assert address_of("Hugo") in readers(open_game)
    assert open_game.status()["scores"] == scores


def test_three_hard_bounces_pause_delivery_until_the_player_writes(guarded):
    for number in range(3):
        assert address_of("Hugo") in readers(guarded)
        sent = deliver(guarded, bounce(guarded, "Hugo", number=number), envelope_sender="")
    assert [(to, each["Subject"]) for to, each in sent] == [
        ([address_of("Hugo")], "Vos envois sont suspendus")
    ]
    assert deliver(guarded, bounce(guarded, "Hugo", number=3), envelope_sender="") == []

    guarded.send("Hugo", "Me revoilà")
    assert address_of("Hugo") not in readers(guarded)
    confirm(guarded, "Hugo")
    assert address_of("Hugo") in readers(guarded)
    assert len(guarded.mails_to("Hugo", "Votre pause est terminée")) == 1


def test_delays_copies_and_bounces_between_two_mails_pause_nothing(guarded):
    for number in range(3):
        deliver(guarded, bounce(guarded, "Hugo", "4.4.1", "delayed", number))
        deliver(guarded, bounce(guarded, "Raymond", number=10))
        deliver(guarded, bounce(guarded, "JV Gruat", number=20 + number))
        send_proved(guarded, "JV Gruat", f"Je suis là, {number}")
    assert len(readers(guarded)) == 4


def test_a_paused_player_gets_mail_again_at_the_address_that_they_write_from(guarded, nomic):
    nomic("player", "add", guarded.folder, "Hugo", "hugo@example.net")
    for number in range(3):
        deliver(guarded, bounce(guarded, "Hugo", number=number))
    send_proved(guarded, "Hugo", "[État]", sender="hugo@example.net")
    assert {"hugo@example.net", address_of("Hugo")} & set(readers(guarded)) == {"hugo@example.net"}


@pytest.mark.parametrize(
    ("package", "subject"), [(None, "Inscription"), (None, "inscription !"), ("classic", "JOIN")]
)
def test_a_stranger_may_leave_out_the_brackets(new_game, package, subject):
    game = new_game(package=package, trust_from=False, settings="[membership]\napproval = false")
    game.send("Alice", subject, sender=ALICE)
    (request,) = game.mails_to(ALICE)
    assert "Alice" not in game.game.players
    game.receive(reply_to("Alice", request, "ok", quoted=False, sender=ALICE))
    assert "Alice" in game.work().game.players
