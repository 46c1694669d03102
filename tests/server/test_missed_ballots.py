"""A vote that nobody could be called to is held again. The mail is invented."""

import json
from datetime import timedelta

import pytest

from gateway.storage.sources import Source
from tests.support.games import ENDING, MONDAY, OPENING, mail, text_of


def hour(number):
    return MONDAY + timedelta(hours=number)


@pytest.fixture
def game(game):
    root = game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    game.send("Hugo", "[Proposition]", ENDING, reply_to=root)
    return game.at(2)


def restart_at(game, number):
    game.time = hour(number)
    game.restart()
    return game


def work_without_relay(game, number):
    game.time = hour(number)
    while game.server.work():
        pass


def closes(game):
    return game.game.invitations[1].timetable.vote_closes


def test_after_downtime_the_vote_gets_its_full_length_by_a_ruling_that_audits(game, nomic, tmp_path):
    assert closes(restart_at(game, 105).work()) == hour(153)
    assert "Aucun bulletin n'a pu partir" in text_of(game.last_to("Hugo", "Décision d'arbitrage"))
    ballot = game.last_to("Hugo", "Vote ouvert")
    for player in ("Hugo", "Raymond"):
        game.at(150).send(player, f"Re: {ballot['Subject']}", "P1", reply_to=ballot["Message-ID"])
    assert game.at(155).game.invitations[1].outcome == "adopted"

    (tmp_path / "export").write_text(nomic("export", game.folder).out)
    audit = json.loads(nomic("replay", tmp_path / "export", "--json").out)["audit"]
    assert (audit["differences"], audit["taken_as_recorded"]) == ([], 0)


def test_a_ballot_that_left_is_not_sent_again(game):
    game.at(60)
    assert restart_at(game, 105).work().game.invitations[1].outcome == "rejected"


def test_a_vote_that_was_held_again_ends_even_if_nobody_votes(game):
    assert restart_at(game, 105).work().at(160).game.invitations[1].outcome == "rejected"


def test_a_ballot_that_the_relay_never_took_has_not_left(game):
    for number in (50, 99):
        work_without_relay(game, number)
    assert closes(game) == hour(147)
    work_without_relay(game, 150)
    assert closes(game) == hour(198)


@pytest.mark.parametrize(("votes", "outcome"), [(["Hugo", "Raymond"], "adopted"), ([], "open")])
def test_with_a_mailbox_the_ruling_waits_until_it_is_read(game, votes, outcome):
    restart_at(game, 105)
    mailbox = game.hosted.sources["imap"] = Source(game.hosted.database, "imap")
    mailbox.move_horizon(hour(2))
    assert closes(game.work()) == hour(98)
    for player in votes:
        game.receive(mail(player, "[Vote] #1 P1"), "imap", time=hour(60))
    mailbox.move_horizon(hour(105))
    assert game.work().game.invitations[1].outcome == outcome
    assert closes(game) == hour(98 if votes else 153)


@pytest.mark.parametrize("has_left", [False, True])
def test_ballots_that_share_a_mail_are_missed_or_not_together(game, has_left):
    root = game.send("Raymond", "[Invitation] Suppression")
    game.send("Hugo", "[Proposition]", "Règle 20", reply_to=root)
    work_without_relay(game, 53)
    if has_left:
        assert "plusieurs Invitations" in game.work().last_to("Hugo")["Subject"]
        work_without_relay(game, 54)
    work_without_relay(game, 110)
    assert [each.outcome == "open" for each in game.game.invitations.values()] == [not has_left] * 2
