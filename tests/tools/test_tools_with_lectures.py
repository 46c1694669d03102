"""The host's tools, on games with Lectures and motions."""

import gzip
import json
import subprocess
import sys
import tomllib

import pytest

from gateway.config.settings import load_settings
from gateway.server.hosted_game import HostedGame
from gateway.server.server import Server
from rules_engine import later
from rules_engine.records import LectureSuspended, Roll
from tests.support.games import ENDING, OPENING, ROOT
from tests.support.motions import BONUS, FATHER, PUN, RULES, audit_of, give, spelt

LOTTERY = (
    "Un joueur peut écrire [Loterie] pour gagner le résultat d'un dé à 20 faces. "
    "Chaque lundi, un joueur tiré au sort verse 1 zeugma à la cagnotte et reçoit 1 « blâme ». "
    "Le titre de « Doge » revient à JV Gruat. Quand un joueur atteint 31 zeugma, il gagne la partie."
)
RUNAWAY = "Quand une règle est ajoutée, Hugo gagne le résultat d'un dé à 100 faces."
ECHO = f'''from rules_engine import Award, Enactment, hookimpl

WORDING = "{PUN}"


@hookimpl
def react(event: Award, game):
    if event.source == 25:
        return Enactment(game.next_rule, "Cette règle naît d'un gain, et elle compte bien assez de mots.")
    return game.roll(100) and None
'''
PAYS = """from rules_engine import Adoption, Award, hookimpl

WORDING = "{}"


@hookimpl
def react(event: Adoption):
    return Award("Jogo", 100)
"""
STATE = ("rules", "scores", "invitations", "motions", "titles", "counters", "pot", "winners")


@pytest.fixture
def played(new_game):
    """Rule 25 gets a Lecture by M1, and 26 with its Proposition. M2 fines Hugo, and M3 is open."""
    game = new_game(rules=RULES, settings="readings = true\n")
    give(game, 25, LOTTERY)
    game.send("Hugo", "[Loterie]", "Écrivez-moi : hugo@example.org")
    game.adopt(f"[Invitation] Ajout : {OPENING}", f"{ENDING}\n\nLecture : {BONUS}", start=50)
    game.send("Jogo", "[Constat] Règle 24", "Hugo perd 3 zeugma.")
    game.send("Raymond", "[Appui]", "Dit à raymond@example.org")
    game.at(200).send(
        "Jogo", "[Lecture] Règle 24", "Chaque lundi, l'arbitre annonce « Voyez jogo@example.org »."
    )
    game.send("Jogo", "[Lecture] Règle 24", "Hugo chante pour hugo@example.org.")
    return game


def test_status_shows_it_all(played, nomic):
    status = json.loads(nomic("status", played.folder, "--json").out)
    assert [(r["reading"], r["reading_origin"]) for r in status["rules"][-3:]] == [
        (None, None),
        (spelt(played, LOTTERY), "motion"),
        (spelt(played, BONUS), "vote"),
    ]
    assert [(m["kind"], m["outcome"], m["backers"]) for m in status["motions"]] == [
        ("lecture", "passed", ["Raymond", "Jogo"]),
        ("finding", "passed", ["Jogo", "Raymond"]),
        ("lecture", "open", ["Jogo"]),
    ]
    assert (status["titles"], status["pot"], [*status["counters"].values()]) == (
        {"Doge": ["JV Gruat"]},
        1,
        [{"blâme": 1}],
    )
    assert [(each["player"], each["rule"]) for each in status["winners"]] == [("JV Gruat", 25), ("Hugo", 25)]
    text = nomic("status", played.folder).out
    for part in (
        f"Lecture: {spelt(played, BONUS)}",
        "(Doge",
        "1  in the pot",
        "Winner: Hugo",
        "M3  Jogo: Lecture",
    ):
        assert part in text


def test_explain_prints_lectures(played, nomic):
    asked = ("M2", "motion 2", "rule 25", "rule 26", "invitation 1")
    told = [nomic("explain", played.folder, *what.split()).out for what in asked]
    assert told[0] == told[1]
    assert "for: Jogo, Raymond" in told[0]
    assert "Award(player='Hugo', amount=-3" in told[0]
    assert f"Lecture (by motion): {spelt(played, LOTTERY)}" in told[2]
    assert all(spelt(played, BONUS) in each for each in told[3:])
    assert not any("node" in each for each in told)
    assert "no motion M9" in nomic("explain", played.folder, "m9").err


def test_the_export_is_judged_whole(played, nomic):
    played.send("Hugo", "[Appui] M3")
    played.at(400)
    replayed, audit = audit_of(played, nomic)
    assert audit == {"taken_as_recorded": 0, "differences": []}
    assert "jogo@" not in json.dumps(replayed)
    status = json.loads(json.dumps(played.status()).replace("jogo@example.org", "[adresse]"))
    assert {key: replayed[key] for key in STATE} == {key: status[key] for key in STATE}


def test_a_suspension_that_dice_led_to_is_judged_again(new_game, nomic):
    game = new_game(rules=RULES).drop_in("echo", ECHO)
    give(game, 25, RUNAWAY)
    game.adopt(start=50)
    entries = [entry for _, entry in game.store.journal.entries() if entry.facts_of(LectureSuspended)]
    assert [len(entry.facts_of(Roll)) > 1 for entry in entries] == [True]
    assert audit_of(game, nomic)[1] == {"taken_as_recorded": 0, "differences": []}
    assert "LectureSuspended" in nomic("explain", game.folder, "rule", "25").out
    assert nomic("verify", game.folder).status == 0


def test_a_verdict_that_hangs_on_a_masked_address_is_no_difference(new_game, nomic):
    game = new_game(rules=RULES)
    give(game, 25, "Une Proposition qui contient la lettre « x » est refusée.")
    root = game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    refused = game.send(
        "Hugo", "[Proposition]", "… doit écrire un mot à hugo@example.org le soir.", reply_to=root
    )
    replayed, audit = audit_of(game, nomic)
    assert (game.verdict(refused), audit) == ("refused", {"taken_as_recorded": 1, "differences": []})
    assert "masked address" in replayed["audit"]["reasons"][0]


RESTART = """
import sys
from pathlib import Path
from gateway.config.settings import load_settings
from gateway.server.hosted_game import HostedGame
from gateway.server.server import Server
from gateway.views.status import as_json
hosted = HostedGame(load_settings(Path(sys.argv[1])), lambda: hosted.store.state.now)
server = Server(hosted)
while server.work():
    pass
print(len(as_json(hosted.store)["motions"]), "lark" in sys.modules)
"""


@pytest.mark.parametrize("has_snapshot", [False, True])
def test_a_restart_gives_the_same_state_and_parses_nothing(played, nomic, has_snapshot):
    if has_snapshot:
        played.store.keep_snapshot(force=True)
    before = played.store.state
    played.restart()
    assert (played.store.state == before, played.store._snapshot_seq > 0) == (True, has_snapshot)
    assert nomic("verify", played.folder).status == 0
    command = [sys.executable, "-c", RESTART, played.folder]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout == "3 False\n"


def test_a_ruleset_keeps_its_lectures(played, nomic, tmp_path):
    (tmp_path / "rules.toml").write_text(nomic("ruleset", played.folder).out)
    nomic("init", tmp_path / "next", "--address", "next@example.org", "--rules", tmp_path / "rules.toml")
    rules = json.loads(nomic("status", tmp_path / "next", "--json").out)["rules"]
    assert [(r["code"], r["reading"]) for r in rules] == [
        (r["code"], r["reading"]) for r in played.status()["rules"]
    ]
    assert tomllib.loads((tmp_path / "next" / "game.toml").read_text())["game"]["readings"] is True


def test_a_reading_that_does_not_parse_makes_no_game(nomic, tmp_path):
    (tmp_path / "rules.toml").write_text(
        '[[rules]]\nnumber = 7\ntext = "Chantez."\nreading = "Chacun chante."'
    )
    done = nomic(
        "init", tmp_path / "next", "--address", "next@example.org", "--rules", tmp_path / "rules.toml"
    )
    assert (done.status, (tmp_path / "next").exists()) == (2, False)
    assert "rules.toml: the reading of rule 7" in done.err


def test_the_maintainers_tools_know_which_comes_first(played, nomic, tmp_path):
    folder, candidate = played.folder, tmp_path / "pays.py"
    assert "25  active  Lecture, by motion" in nomic("plugin", "list", folder).out
    assert "which the plugin will replace" in nomic("plugin", "new", folder, 25).out
    assert "comes before any plugin" in nomic("plugin", "new", folder, 26).out
    assert "run by its Lecture" in nomic("plugin", "mark", folder, 25, "by-hand").err
    warned = [line for line in nomic("doctor", folder).out.splitlines() if " code is missing" in line]
    assert ["rule 24" in line for line in warned] == [True]

    candidate.write_text(PAYS.format(FATHER))
    differences = nomic("plugin", "preview", folder, candidate).out
    assert "+motion M1 of Jogo, on rule 24: passed" in differences
    assert "+score Jogo: 120" in differences
    candidate.write_text(PAYS.format(f"{OPENING} {ENDING}"))
    assert (
        "changed nothing. The players gave rule 26 a Lecture"
        in nomic("plugin", "preview", folder, candidate).out
    )

    played.drop_in("voted", candidate.read_text()).drop_in("moved", PAYS.format(FATHER))
    listed = nomic("plugin", "list", folder).out
    assert ("(it comes before voted)" in listed, "25  active  moved" in listed, "unused" in listed) == (
        True,
        True,
        False,
    )
    assert audit_of(played.at(300), nomic)[1] == {"taken_as_recorded": 0, "differences": []}


@pytest.mark.parametrize("key", ["", "readings = true\n"])
def test_a_game_of_format_1_starts_nothing_by_itself(tmp_path, key):
    stored = ROOT / "tests" / "storage" / "games" / "format-1"
    (tmp_path / "game.db").write_bytes(gzip.decompress((stored / "game.db.gz").read_bytes()))
    (tmp_path / "game.toml").write_text(
        (stored / "game.toml").read_text().replace("[game]\n", f"[game]\n{key}")
    )
    hosted = HostedGame(load_settings(tmp_path), lambda: end)
    game, end = hosted.store.game, later(hosted.store.game.now, hours=1000)
    server = Server(hosted)
    while server.work():
        pass
    assert (game.readings, game.score("Raymond")) == (bool(key), 75)
    assert [rule.number for rule in game.rules.values() if rule.lecture] == []


def test_turning_readings_on_starts_no_rule_in_force(new_game):
    sentence = "Quand une Proposition est adoptée, l'auteur de cette Proposition gagne quinze zeugma."
    game = new_game()
    game.adopt("[Invitation] Modification de la règle 19", sentence)
    with (game.folder / "game.toml").open("a") as settings:
        settings.write("readings = true\n")
    game.restart()
    game.adopt(start=101)
    assert (game.game.readings, game.game.rules[19].lecture, game.game.score("Hugo")) == (True, None, 50)
