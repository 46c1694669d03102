"""`init --from`. The mail is invented."""

import json
import shlex
from email.utils import format_datetime

import pytest

from gateway.cli import importing
from rules_engine import later
from tests.support.engine import TRIAL_RULE, plugin_source
from tests.support.games import ADDRESS, ENDING, MONDAY, OPENING, address_of, mail

NOW = 260


def written(hours, player, subject, text="", **options):
    headers = {"Date": format_datetime(later(MONDAY, hours=hours))}
    return (
        b"From x Mon Nov  4 09:00:00 2024\n"
        + mail(player, subject, text, headers=headers, **options).as_bytes()
        + b"\n"
    )


@pytest.fixture
def archive(tmp_path):
    one, two = "<one@old.test>", "<two@old.test>"
    mails = [
        written(0, "Jogo", f"[Invitation] Ajout : {OPENING}", message_id=one),
        written(1, "Hugo", "[Proposition]", ENDING, reply_to=one),
        written(60, "Hugo", "[Vote] P1", reply_to=one),
        written(61, "Raymond", "[Vote] P1", reply_to=one),
        written(
            70,
            "",
            "Bonjour",
            "Je regarde.",
            sender="zoe@ailleurs.example",
            message_id="<zoe@ailleurs.example>",
        ),
        written(71, "HUGO", "Bonjour", "Un autre.", sender="hugo@ailleurs.example"),
        written(200, "Jogo", "[Invitation] Suppression", message_id=two),
        written(201, "Hugo", "[Proposition] Règle 19", reply_to=two),
        written(255, "Hugo", "[Vote] P1", reply_to=two),
        written(999, "Hugo", "Demain", "Plus tard."),
    ]
    (tmp_path / "old.mbox").write_bytes(b"".join(mails))
    return tmp_path / "old.mbox"


@pytest.fixture
def continued(new_game, nomic, tmp_path, monkeypatch):
    """Gives a game on the tests' clock, with the printed commands run, and what was printed."""
    monkeypatch.setattr(importing, "wall_clock", lambda: later(MONDAY, hours=NOW))

    def make(archive):
        game = new_game()
        game.folder, game.time = tmp_path / f"from-{archive.stem}", later(MONDAY, hours=NOW)
        result = nomic("init", game.folder, "--address", ADDRESS, "--from", archive)
        assert result.status == 0, result
        game.restart()
        assert game.work().sent == []
        for line in result.out.splitlines():
            if line.startswith("  nomic"):
                *command, name, address = shlex.split(line)[1:]
                assert (
                    nomic(
                        *command, name, address.replace("ADDRESS", address_of(name.replace(" (2)", "2")))
                    ).status
                    == 0
                )
        return game.work(), result.out

    return make


def exported(game, nomic, path):
    assert nomic("verify", game.folder).status == 0
    path.write_text(nomic("export", game.folder).out)
    audit = json.loads(nomic("replay", path, "--json").out)["audit"]
    assert (audit["differences"], audit["taken_as_recorded"]) == ([], 0)
    return path


def test_a_game_goes_on_from_another_lists_archive(continued, archive, nomic, tmp_path):
    game, printed = continued(archive)
    assert ("still open: #2." in printed, "in the future: 1." in printed) == (True, True)
    assert {"Anonyme", "HUGO (2)"} < set(game.game.players)
    assert (24 in game.game.rules, game.game.score("Hugo")) == (True, 40)
    game.send("Raymond", "[Vote]", "P1", reply_to="<two@old.test>")
    assert game.at(301).game.invitations[2].outcome == "adopted"
    assert (len(game.mails_to("Hugo", "(#2) : P1")), game.mails_to("Hugo", "(#1)")) == (1, [])
    assert "ailleurs" not in exported(game, nomic, tmp_path / "new.mbox").read_text()


def test_a_game_goes_on_from_its_export(continued, archive, nomic, tmp_path):
    first, _ = continued(archive)
    assert nomic("ruling", "redact", first.folder, 5, "--reason", "Privé.").status == 0
    game, _ = continued(exported(first, nomic, tmp_path / "public.mbox"))
    assert game.status()["invitations"] == first.work().status()["invitations"]
    sender = game.hosted.roster.by_name("Raymond").address
    game.send("Raymond", "[Vote]", "P1", reply_to="<two@old.test>", sender=sender)
    assert game.at(301).game.invitations[2].outcome == "adopted"
    assert nomic("ruling", "redact", game.folder, 6, "--reason", "Privé.").status == 0
    exported(game, nomic, tmp_path / "again.mbox")


def test_an_export_needs_its_plugins_and_keeps_its_zone(new_game, nomic, tmp_path):
    game = new_game(rules={24: TRIAL_RULE}, settings='timezone = "America/Montreal"\n')
    source = plugin_source("@hookimpl\ndef react(event: Vote):\n    pass\n")
    (tmp_path / "public.mbox").write_text(nomic("export", game.drop_in("idle", source).folder).out)
    command = ("init", tmp_path / "new", "--address", ADDRESS, "--from", tmp_path / "public.mbox")
    assert "not here: idle" in nomic(*command).err
    (tmp_path / "new" / "plugins" / "idle.py").write_text(source)
    assert nomic(*command).status == 0
    assert "America/Montreal" in (tmp_path / "new" / "game.toml").read_text()


def test_a_bad_archive_leaves_no_game_and_spoils_none(game, nomic, tmp_path):
    for folder in (tmp_path / "new", game.folder):
        assert nomic("init", folder, "--address", ADDRESS, "--from", tmp_path / "none.mbox").status == 2
    assert (list((tmp_path / "new").glob("game.*")), nomic("verify", game.folder).status) == ([], 0)
