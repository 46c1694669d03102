"""Each finding of `nomic doctor`, and the advice that goes with it."""

import os
import shutil
import socket
import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest

from gateway.storage.lock import serving_lock
from gateway.storage.sources import Source
from tests.game.members.senders import ask_to_join, bounce, deliver
from tests.support.certificates import certificate, dkim_key
from tests.support.games import ADDRESS
from tests.support.servers import LOOPBACK, Dovecot, Sink, free_port


@pytest.fixture
def doctor(game, nomic):
    """Gives the findings that are not `ok`. The game counts as served, so no port is opened."""

    def examine(settings=""):
        with (game.folder / "game.toml").open("a") as file:
            file.write(settings)
        with serving_lock(game.folder):
            run = nomic("doctor", game.folder)
        assert run.status == ("FAIL" in run.out)
        examine.report = run.out
        return [line for line in run.out.splitlines() if not line.startswith("ok")]

    return examine


def assert_finds(findings, start, *advice):
    assert [each for each in findings if each.startswith(start) and all(word in each for word in advice)], (
        findings
    )


def login_at(table, port):
    place = f'host = "{LOOPBACK}"\nport = {port}\nca_file = "{certificate().certificate}"'
    return f'[{table}]\n{place}\nuser = "nomic"\npassword = {{file = "password"}}\n'


def write_private(path, text):
    path.touch(0o600)
    path.write_text(text)


def test_a_sound_game_has_nothing_to_mend_and_is_left_as_it_was(game, doctor):
    write_private(game.folder / "password", "secret\n")
    shutil.copy(dkim_key().path, game.folder / "dkim.pem")
    before = list(game.hosted.database.iterdump())
    with Sink(security="starttls", login=("nomic", "secret")) as sink:
        findings = doctor(
            f'[lmtp]\nlisten = "{LOOPBACK}:{free_port()}"\n[dkim]\nselector = "s"\nkey = "dkim.pem"\n'
            + login_at("relay", sink.port)
        )
    assert findings == []
    subjects = {line.split()[1] for line in doctor.report.splitlines()}
    assert subjects == {
        "configuration:",
        "players:",
        "server:",
        "relay:",
        "plugins:",
        "outbox:",
        "journal:",
        "disk:",
    }
    assert "s._domainkey.example.org" in doctor.report
    assert (list(game.hosted.database.iterdump()), sink.mails) == (before, [])


def test_a_new_game_is_told_its_next_steps(nomic, tmp_path):
    nomic("init", tmp_path / "game", "--address", ADDRESS)
    run = nomic("doctor", tmp_path / "game")
    assert run.status == 0
    for advice in ("game.maintainers", "nomic player add", "nomic serve", "Add [imap]", "Add [relay]"):
        assert_finds(run.out.splitlines(), "warn", advice)


def test_a_folder_with_no_game_is_bad_input(nomic, tmp_path):
    run = nomic("doctor", tmp_path)
    assert (run.status, "nomic init" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("settings", "start", "advice"),
    [
        ("[limits]\nmail_byte = 5", "FAIL  configuration", "mail_byte"),
        ('[proof]\ntrusted_server = "mx"', "warn  configuration", "is ignored for mail"),
        ("personal_addresses = false\n[proof]\ndkim = false", "warn  configuration", "Set proof.dkim"),
        ('[smtp]\nlisten = "0.0.0.0:2525"', "warn  server", "Set smtp.certificate"),
        ('[lmtp]\nlisten = "0.0.0.0:8024"', "warn  server", "Keep it on loopback"),
        ('[smtp]\ncertificate = "absent.pem"', "FAIL  server", "absent.pem"),
        ('[dkim]\nselector = "s"\nkey = "game.toml"', "FAIL  relay", "openssl genrsa"),
    ],
)
def test_a_setting_that_is_wrong_or_unsafe(doctor, settings, start, advice):
    assert_finds(doctor(settings), start, advice)


def test_a_port_that_is_taken(game, nomic):
    with socket.create_server((LOOPBACK, 0)) as holder, (game.folder / "game.toml").open("a") as file:
        print(f'[lmtp]\nlisten = "{LOOPBACK}:{holder.getsockname()[1]}"', file=file, flush=True)
        run = nomic("doctor", game.folder)
    assert_finds(run.out.splitlines(), "FAIL  server", "in use", "change `listen`")


def test_a_relay_that_is_down_or_refuses_the_login(game, doctor):
    with Sink(security="starttls", login=("nomic", "right")) as sink:
        assert_finds(doctor(login_at("relay", sink.port)), "FAIL  relay", "password: cannot be read")
        write_private(game.folder / "password", "mistyped\n")
        assert_finds(doctor(), "FAIL  relay", "login is refused", "relay.user")
        assert "mistyped" not in doctor.report
    assert_finds(doctor(), "FAIL  relay", "no connection", "relay.host")


def test_a_mailbox_that_is_unread_refuses_the_login_or_is_down(game, doctor):
    with Dovecot() as dovecot:
        write_private(game.folder / "password", Dovecot.PASSWORD)
        imap = login_at("imap", dovecot.tls_port)
        Source(game.hosted.database, "imap").move_horizon(game.time)
        assert_finds(doctor(imap), "FAIL  mailbox", "not read since 2024-11-04 09:00 UTC")
        write_private(game.folder / "password", "mistyped")
        assert_finds(doctor(), "FAIL  mailbox", "login is refused", "app password")
    assert_finds(doctor(), "FAIL  mailbox", "no connection", "imap.host")


def test_players_who_wait_for_the_host(game, doctor):
    ask_to_join(game, "Alice", "alice@example.net")
    for number in range(3):
        deliver(game, bounce(game, "Hugo", number=number))
    assert_finds(doctor(), "warn  players", "alice@example.net", "nomic player approve")
    assert_finds(doctor(), "FAIL  players", "Hugo bounces", "--main")


def test_a_broken_plugin_or_template_and_a_rule_with_no_code(game, doctor):
    game.adopt()
    (game.folder / "plugins/broken.py").write_text("def (:\n")
    (game.folder / "templates/mail").mkdir(parents=True)
    (game.folder / "templates/mail/help.txt").write_text("{% if %}")
    findings = doctor()
    assert_finds(findings, "FAIL  plugins", "broken.py", "Fix the file")
    assert_finds(findings, "warn  plugins", "rule 24's code is missing", "nomic plugin new")
    assert_finds(findings, "warn  configuration", "help.txt, line 1")


def test_mail_that_is_stuck_or_refused(game, doctor):
    outbox = game.hosted.outbox
    outbox.add(b"Subject: Bonjour\n\n", ["a@example.net", "b@example.net"], "list", game.time)
    assert_finds(doctor(), "FAIL  outbox", "2 to deliver", "since 2024-11-04", "Check the relay")
    outbox.defer(outbox.next("list", game.time), ["b@example.net"], game.time, "450 Greylisted")
    assert_finds(doctor(), "warn  outbox", "1 to deliver", "450 Greylisted")


def test_a_site_folder_that_cannot_be_written(game, doctor):
    doctor('[site]\nfolder = "www/game"')
    assert ("ok    site" in doctor.report, (game.folder / "www").exists()) == (True, False)
    (game.folder / "www").touch()
    assert_finds(doctor(), "FAIL  site", "Not a directory", "site.folder")


def test_a_journal_that_was_altered(game, doctor):
    game.hosted.database.execute("UPDATE journal SET entry = replace(entry, 'Hugo', 'Hugh') WHERE seq = 1")
    assert_finds(doctor(), "FAIL  journal", "entry 1", "nomic restore")


@pytest.mark.parametrize("damage", ["undecodable entry", "garbage", "cut short", "absent"])
def test_a_database_that_cannot_be_read(game, doctor, damage):
    game.hosted.database.close()
    path = game.folder / "game.db"
    if damage == "undecodable entry":
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("UPDATE journal SET entry = '{}' WHERE seq = 1")
    elif damage == "absent":
        path.unlink()
    else:
        path.write_bytes(b"garbage" * 1000 if damage == "garbage" else path.read_bytes()[:20_000])
    assert_finds(doctor(), "FAIL  journal", "nomic restore")


def test_a_game_that_is_ahead_of_the_clock(game, doctor):
    game.time += timedelta(days=365 * 200)
    game.send("Hugo", "Du futur")
    assert_finds(doctor(), "FAIL  clock", "ahead of this clock")


def test_a_full_disk_open_files_and_the_wrong_user(game, doctor, monkeypatch):
    (game.folder / "game.db").chmod(0o644)
    someone_else = os.geteuid() + 1
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    monkeypatch.setattr(os, "geteuid", lambda: someone_else)
    findings = doctor()
    assert_finds(findings, "FAIL  disk", "only 5 MB", "Make room")
    assert_finds(findings, "warn  disk", f"chmod 600 {game.folder}/game.db")
    assert_finds(findings, "warn  disk", "another user")


def test_a_name_that_gives_away_an_address_is_pointed_out_until_it_is_changed(game, nomic, doctor):
    nomic("player", "add", game.folder, "marie.dupont1984", "marie.dupont1984@example.org")
    nomic("player", "add", game.folder, "Jean Valjean", "jean.valjean@example.org")
    assert_finds(doctor(), "warn", "give away an address: marie.dupont1984. ", "nomic player rename")
    nomic("player", "rename", game.folder, "marie.dupont1984", "Marie")
    assert not [each for each in doctor() if "give away" in each]
