"""An invented game that the release of format 1 served, and stopped during the vote on #2.

Never write it again. The backup is that release's, with a drop-in that pays 2 zeugma for a vote, and a copy
of every template, where each mail's text ends with "MARQUE". Hugo and Jogo have voted P1. Alice, Raymond
and Bea were asked to confirm P2, and Zoé to confirm that she joins. Jogo's receipt and Bea's request are in
the outbox.
"""

import gzip
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from rules_engine import later
from tests.game.members.senders import reply
from tests.support.clients import tap
from tests.support.games import Game, mail, parse, text_of
from tests.support.motions import audit_of

STORED = Path(__file__).with_name("games") / "served-in-format-1"
STOPPED = datetime(2027, 1, 1, 0, 10, tzinfo=UTC)
HUGO, JOGO, ALICE = "hugo@example.org", "jogo@example.net", "alice@example.com"
BEA, RAYMOND, ZOE = "bea@example.fr", "raymond@example.org", "zoe@example.net"


@pytest.fixture
def upgraded(tmp_path, nomic):
    assert nomic("restore", tmp_path / "game", STORED / "backup.tar.gz").status == 0
    game = Game.stored_in(tmp_path / "game", STOPPED)
    yield game.work()
    game.hosted.database.close()


def sent_before(address, subject):
    mbox = gzip.decompress((STORED / "sent.mbox.gz").read_bytes())
    mails = map(parse, re.split(rb"(?m)^From nomic@.*\n", mbox)[1:])
    return next(each for each in mails if address in each["X-Envelope-To"] and subject in each["Subject"])


def play(game, message):
    game.receive(message)
    game.work()


def test_a_vote_under_way_is_played_on_by_answering_the_earlier_mails(upgraded, nomic):
    game = upgraded
    assert game.mails_to(JOGO, "Reçu : votre vote (#2)")
    for request in (
        sent_before(ALICE, "À confirmer"),
        game.last_to(BEA, "À confirmer"),
        sent_before(ZOE, "À confirmer"),
    ):
        play(game, reply(request))
    play(game, tap("Raymond", sent_before(RAYMOND, "À confirmer"), "À confirmer"))
    # The ballots of format 1 bear no key, so their links need a confirmation.
    play(game, tap("Jogo", sent_before(JOGO, "Vote ouvert (#2)"), "[Vote] #2 P2", sender=JOGO))
    play(game, reply(game.last_to(JOGO, "À confirmer")))
    personal = re.search(r"nomic\+\S+", text_of(sent_before(HUGO, "Bienvenue")))[0]
    invitation = sent_before(HUGO, "[Invitation] Suppression")["Message-ID"]
    play(game, mail("Hugo", "[Proposition]", "Règle 19", to=personal, reply_to=invitation))
    assert game.mails_to(ZOE, "Votre inscription est transmise")
    assert game.mails_to(HUGO, "Reçu : votre Proposition (#3)")

    for hours in (41, 50):  # the ballot of #3, then the result of #2
        game.time = later(STOPPED, hours=hours)
        game.work()
    result = text_of(game.last_to(BEA, "Résultat (#2) : P2 est adoptée"))
    assert "P2 a recueilli 4 voix, contre 1 à P1" in result
    assert "MARQUE" in result
    scores = game.status()["scores"]
    assert (scores["Hugo"], scores["Jogo"], scores["Bea"]) == (42, 44, 12)

    assert nomic("verify", game.folder).status == 0
    replayed, unconfirmed = audit_of(game, nomic)
    assert (replayed["scores"], any(unconfirmed.values())) == (scores, False)
