"""Plugins that come, change, break and go while a game is served."""

import sys

import pytest

from gateway.tools.verify import first_fault
from rules_engine.records import Binding
from tests.support.engine import TRIAL_RULE, plugin_source
from tests.support.games import ENDING, MAINTAINER, OPENING, ROOT, text_of

BONUS = "@hookimpl\ndef react(event: Invitation):\n    return Award(event.player, {})\n"


@pytest.fixture
def game(new_game):
    return new_game(rules={24: TRIAL_RULE})


def bonus_paid(game):
    """For an Invitation on the next Sunday, when there is no limit."""
    before = game.at(150).game.score("Jogo")
    game.send("Jogo", "[Invitation] Suppression")
    return game.game.score("Jogo") - before


def bindings(game):
    facts = (fact for _, entry in game.store.journal.entries() for fact in entry.facts_of(Binding))
    return [fact.plugin for fact in facts if fact.rule == 24]


def test_a_file_is_picked_up_changed_and_dropped_without_a_restart(game):
    assert (game.game.rules[24].code, bonus_paid(game)) == ("missing", 0)
    assert bonus_paid(game.drop_in("bonus", plugin_source(BONUS.format(1)))) == 1
    assert bonus_paid(game.drop_in("bonus", plugin_source(BONUS.format(2)))) == 2
    (game.folder / "plugins" / "bonus.py").unlink()
    assert (bonus_paid(game), game.game.rules[24].code) == (0, "missing")
    assert bindings(game) == ["bonus", "bonus", None]


def test_a_plugin_written_during_the_vote_starts_at_adoption_and_not_on_it(new_game):
    game = new_game()
    root = game.open_vote()
    hooks = "@hookimpl\ndef react(event: Adoption | Invitation):\n    return Award('Jogo', 1)"
    game.drop_in("early", plugin_source(hooks, f"{OPENING} {ENDING}"))
    for player in ("Hugo", "Raymond"):
        game.send(player, "[Vote] P1", reply_to=root)
    assert (game.at(100).game.rules[24].code, game.game.score("Jogo")) == ("active", 20)
    assert (bonus_paid(game), game.mails_to(MAINTAINER)) == (1, [])


def test_an_installed_package_is_picked_up_by_its_entry_point(game, tmp_path, monkeypatch):
    about = tmp_path / "site" / "bonus_rules-1.0.dist-info"
    about.mkdir(parents=True)
    (about.parent / "bonus_rules.py").write_text(plugin_source(BONUS.format(3)))
    (about / "METADATA").write_text("Name: bonus-rules\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[nomic_exquis.plugins]\nbonus = bonus_rules\nlost = no_module\n")
    monkeypatch.setattr(sys, "path", [*sys.path, str(about.parent)])
    assert bonus_paid(game) == 3
    assert "lost = no_module" in text_of(game.last_to(MAINTAINER))


@pytest.mark.parametrize(
    ("hooks", "problem"),
    [
        ("def react(:", "line 4: SyntaxError"),
        ("\nimport nothing_at_all", "line 4: ModuleNotFoundError"),
        ("raise SystemExit(1)", "line 4: SystemExit"),
        ("x = 1\ndef react(event: Vote): pass", "line 5: `react` would never be called"),
        ("x = 1\n@hookimpl\ndef raect(event: Vote): pass", "line 6: unknown hook 'raect'"),
        ("@hookimpl\ndef react(event: Vote, player): pass", "line 5: "),
        ("@hookimpl\ndef react(event): pass", "line 4: annotate `event`"),
        ("@hookimpl\ndef react(event: 'Vot'): pass", "line 4: name 'Vot' is not defined"),
        ("@hookimpl(tryfirst=True)\ndef react(event: Vote): pass", "line 4: hooks run in rule order"),
        ("@hookimpl\nasync def react(event: Vote): pass", "line 4: a hook cannot be async"),
        ("TAG = 'Don'", "line 4: TAG and a `read` hook go together"),
        (
            "TAG = 'etat'\n@hookimpl\ndef read(event: Message): pass",
            "line 4: the tag [etat] is the referee's",
        ),
        ("REPLACES = 'nothing'", "line 4: REPLACES: there is no plugin"),
        ("WORDING = 12", "WORDING should be"),
        ("WORDING = 'un {trou'", "a slot is a name between braces"),
    ],
)
def test_a_broken_file_is_refused_with_its_line_and_the_last_good_code_goes_on(game, nomic, hooks, problem):
    game.drop_in("bonus", plugin_source(BONUS.format(1))).drop_in("bonus", plugin_source(hooks))
    alert, listing = text_of(game.last_to(MAINTAINER)), nomic("plugin", "list", game.folder)
    assert "bonus.py, line" in alert
    assert problem in alert
    assert (listing.status, problem in listing.out) == (1, True)
    game.restart()
    assert bonus_paid(game) == 1
    assert len(game.mails_to(MAINTAINER, "mending")) == 1


def test_a_second_plugin_for_one_wording_is_refused_so_nobody_is_paid_twice(game):
    game.drop_in("older", plugin_source(BONUS.format(1))).drop_in("newer", plugin_source(BONUS.format(5)))
    assert bonus_paid(game) == 1
    assert "newer.py, line 3: older already has this wording" in text_of(game.last_to(MAINTAINER))


def test_a_drop_in_can_replace_a_built_in_rule(game):
    source = (ROOT / "plugins" / "exquis" / "rule_18_reward.py").read_text().replace('rule["reward"]', "7")
    game.drop_in("seven", f"{source}\nREPLACES = 'rule_18_reward'\n").adopt()
    assert game.game.score("Hugo") == 37


def test_a_spelling_fix_is_stale_until_the_plugin_lists_it(game):
    fixed = TRIAL_RULE.replace("écrite", "rédigée")
    game.drop_in("bonus", plugin_source(BONUS.format(1)))
    game.adopt("[Invitation] Modification de la règle 24", fixed)
    assert game.last_to(MAINTAINER)["Subject"].startswith("Rule 24's code is stale")
    assert bonus_paid(game) == 1
    assert "rien revu pour la règle 24" in text_of(game.last_to("Jogo", "Reçu"))
    game.drop_in("bonus", plugin_source(BONUS.format(1), [TRIAL_RULE, fixed]))
    assert (bonus_paid(game), game.game.rules[24].code) == (1, "active")
    assert "rien revu" not in text_of(game.last_to("Jogo", "Reçu"))


def test_the_maintainers_hear_once_of_a_rule_without_code(game):
    game.adopt()
    game.restart()
    subjects = [each["Subject"] for each in game.at(120).mails_to(MAINTAINER)]
    assert subjects == ["Rule 25's code is missing: Nomic Exquis"]


@pytest.mark.parametrize(
    "hooks",
    [
        "@hookimpl\ndef forbid(event: Invitation | Proposition | Vote | Adoption):\n    return 'Non.'",
        "@hookimpl\ndef adjust(event: Award):\n    return replace(event, amount=1000)",
        "@hookimpl\ndef forbid(event: Inspection):\n    return 'Non.'",
        "@hookimpl\ndef react(event: Event):\n    1 / 0",
        None,
    ],
)
def test_changing_or_removing_a_plugin_changes_no_recorded_result(game, hooks):
    game.drop_in("bonus", plugin_source(BONUS.format(1))).adopt()
    before = game.status()
    if hooks:
        game.drop_in("bonus", plugin_source(hooks))
    else:
        (game.folder / "plugins" / "bonus.py").unlink()
    game.at(500).restart()
    after = game.work().status()
    for status in (before, after):
        status["rules"] = [rule["text"] for rule in status["rules"]]
    assert after == before
    assert first_fault(game.hosted.database) is None


def test_a_rule_can_weigh_what_players_write_in_moves_and_in_discussion(game, nomic, tmp_path):
    hooks = """
    @hookimpl
    def react(event: Discussion | Invitation, game):
        return None if "bonjour" in key(game.mail.text) else Award(event.player, -1, "impolitesse")
    """
    (tmp_path / "polite.py").write_text(plugin_source(hooks))
    game.send("Raymond", "Alors ?", "Personne ne joue.")
    assert "+score Raymond: 9" in nomic("plugin", "preview", game.folder, tmp_path / "polite.py").out

    game.drop_in("polite", plugin_source(hooks))
    game.send("Hugo", "[Invitation] Suppression", "Bonjour à tous !")
    game.send("Hugo", "[Scores]")
    game.send("Jogo", "Re: Alors ?", "> Bonjour\n\nSi, moi.")
    assert [game.game.score(player) for player in ("Raymond", "Hugo", "Jogo")] == [10, 30, 19]
    assert "Jogo perd 1 zeugma (règle 24) : impolitesse." in text_of(game.last_to("Hugo"))
    (tmp_path / "public.mbox").write_text(nomic("export", game.folder).out)
    assert nomic("replay", tmp_path / "public.mbox", "--plugins", tmp_path).status == 0


def test_a_timer_that_is_coded_late_does_not_tax_the_past(new_game):
    text = "Chaque lundi à zéro heure, le Joueur le plus riche verse cinq zeugma au Joueur le plus pauvre."
    game = new_game(rules={24: text}).at(3 * 168)
    game.drop_in("tax", (ROOT / "plugins" / "examples" / "monday_tax.py").read_text())
    assert (game.game.score("Raymond"), game.at(4 * 168).game.score("Raymond")) == (10, 15)
    assert "Raymond gagne 5 zeugma (règle 24)" in text_of(game.last_to("Hugo", "Du nouveau"))
