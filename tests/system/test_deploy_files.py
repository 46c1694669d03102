"""The service files, checked as far as can be without a running systemd or Docker."""

import json
import re
import shlex
import subprocess
import sys
import tomllib
from dataclasses import replace

import pytest

from gateway.cli.arguments import parser
from gateway.config.settings import load_settings
from tests.support.games import NOMIC, ROOT
from tests.support.processes import DEPLOY, sample_settings
from tests.support.servers import require_program

UNIT = (DEPLOY / "nomic.service").read_text()
BACKUP_UNIT = (DEPLOY / "nomic-backup.service").read_text()
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
PROGRAM = "/opt/nomic/bin/nomic"


def analyze(tmp_path, unit, *arguments, name="nomic.service"):
    path = tmp_path / name
    path.write_text(unit.replace(PROGRAM, sys.executable))  # it must exist
    command = [require_program("systemd-analyze", "systemd"), *arguments, path]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    return run.returncode, [line for line in run.stderr.splitlines() if name in line]


def test_systemd_accepts_every_line_of_the_unit(tmp_path):
    assert analyze(tmp_path, UNIT, "verify") == (0, [])
    # A misspelt key is only a warning, with status 0.
    assert analyze(tmp_path, UNIT.replace("ProtectHome", "ProtectHouse"), "verify")[1]


def test_systemd_accepts_the_backup_and_its_timer(tmp_path):
    for name in ("nomic-backup.service", "nomic-backup.timer"):
        assert analyze(tmp_path, (DEPLOY / name).read_text(), "verify", name=name) == (0, [])


def test_the_nightly_backup_can_be_restored(tmp_path, nomic):
    nomic("init", tmp_path / "game", "--address", "nomic@example.org")
    (tmp_path / "backups").mkdir()
    line = re.search(r"(?m)^ExecStart=(.*)", BACKUP_UNIT)[1].replace("$$", "$").replace("%%", "%")
    *shell, script = shlex.split(line)
    script = script.replace("/var/lib/nomic", str(tmp_path)).replace(PROGRAM, shlex.join(map(str, NOMIC)))
    subprocess.run([*shell, script], check=True)
    (file,) = (tmp_path / "backups").iterdir()
    assert nomic("restore", tmp_path / "restored", file).status == 0


@pytest.mark.parametrize("unit", [UNIT, BACKUP_UNIT], ids=["server", "backup"])
def test_systemd_rates_the_unit_as_hardened(tmp_path, unit):
    rating = ("security", "--offline=true", "--threshold=20")  # an exposure of 2.0, out of 10
    assert analyze(tmp_path, unit, *rating)[0] == 0
    assert analyze(tmp_path, unit.partition("CapabilityBoundingSet")[0], *rating)[0] != 0


def test_the_unit_and_the_image_run_a_real_command_on_the_writable_folder():
    from_unit = re.search(r"(?m)^ExecStart=(.*)", UNIT)[1].split()
    entrypoint, arguments = map(json.loads, re.findall(r"(?m)^(?:ENTRYPOINT|CMD) (.*)", DOCKERFILE))
    assert from_unit == [*entrypoint, *arguments]
    options = parser().parse_args(arguments)
    home = "/var/lib/" + re.search(r"(?m)^StateDirectory=(.*)", UNIT)[1]
    assert (entrypoint, options.run, str(options.folder.parent)) == ([PROGRAM], "serve.serve", home)
    assert f":{home}\n" in (DEPLOY / "compose.yaml").read_text()


def test_the_image_is_given_all_that_the_package_is_built_from():
    copies = re.findall(r"(?m)^COPY (?!--from)(.*) \S+$", DOCKERFILE)
    copied = {name for names in copies for name in names.split()}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = {name.rstrip("*") for name in project["tool"]["setuptools"]["packages"]["find"]["include"]}
    assert copied >= {"pyproject.toml", "constraints.txt", project["project"]["readme"], *packages}
    assert copied == set(re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text()))
    assert [name for name in copied if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("name", ["game.mailbox.toml", "game.postfix.toml"])
def test_a_sample_that_replaces_the_settings_of_init_plays_the_same_game(name, nomic, tmp_path):
    nomic("init", tmp_path, "--address", sample_settings(name)["game"]["address"])
    written = load_settings(tmp_path).game
    (tmp_path / "game.toml").write_text((DEPLOY / name).read_text())
    assert replace(load_settings(tmp_path).game, maintainers=written.maintainers) == written


def test_postfix_is_told_the_address_and_the_port_that_the_game_listens_on():
    settings = sample_settings("game.postfix.toml")
    host, port = settings["lmtp"]["listen"].split(":")
    assert f"{settings['game']['address']}=lmtp:inet:[{host}]:{port} " in (DEPLOY / "postfix.cf").read_text()


def test_the_hosting_page_names_real_commands_and_every_file_of_deploy():
    page = (ROOT / "docs/hosting.md").read_text()
    commands = re.findall(r"(?m)(?:^|`)nomic ([^`\n]*(?:\$game|/var/)[^`\n]*)", page)
    runs = {parser().parse_args(shlex.split(command)).run for command in commands}
    assert runs >= {"hosting.init", "hosting.doctor", "hosting.restore", "players.approve", "serve.serve"}
    named = set(re.findall(r"deploy/([\w.-]+\w)", page + (DEPLOY / "compose.yaml").read_text()))
    assert named == {path.name for path in DEPLOY.iterdir()}
