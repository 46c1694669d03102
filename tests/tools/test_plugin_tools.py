"""`nomic plugin …`, as a maintainer uses it."""

import ast

import pytest

from tests.support.engine import TRIAL_RULE, plugin_source
from tests.support.games import ENDING, EXAMPLES, OPENING

GIFT = (
    "Un Joueur peut céder des zeugma à un autre par un message [Don], sans jamais rendre son solde négatif."
)
SCENARIO = """
moves = [{ hour = 0, player = "Hugo", writes = "[Invitation] Suppression" }]
[expect]
hour = 100
outcomes.1 = "rejected"
"""


def test_the_list_shows_each_rule_its_figures_and_what_is_proposed(new_game, nomic):
    game = new_game(rules={24: TRIAL_RULE})
    game.drop_in("idle", plugin_source("", "Une phrase que personne n'a proposée.")).open_vote()
    listing = nomic("plugin", "list", game.folder).out
    assert "  12  active  rule_12_vote_window  delay=50  hours=48\n" in listing
    assert f"  24  missing \n{'':14}{TRIAL_RULE}\n" in listing
    assert f"1/P1  proposed, no plugin yet: {OPENING} {ENDING}\nunused: idle" in listing


@pytest.mark.parametrize(
    "ending",
    [
        "perd vingt-cinq zeugma, puis 3 zeugma par jour.",
        'dit """ {bonjour} \\ \'\'\' et __import__("os") à chacun.',
    ],
)
def test_a_scaffold_binds_to_its_proposition_and_fails_until_it_is_written(game, nomic, ending):
    game.open_vote(f"[Invitation] Ajout : {OPENING}", f"{OPENING} {ending}")
    assert nomic("plugin", "new", game.folder, "1/P1", "--name", "fine").status == 0
    draft = game.folder / "drafts" / "fine.py"
    assert "__import__" not in {getattr(node, "id", "") for node in ast.walk(ast.parse(draft.read_text()))}
    assert "write the rule here" in nomic("plugin", "test", draft).out
    draft.write_text(draft.read_text().replace('raise NotImplementedError("write the rule here")', "return"))
    assert nomic("plugin", "test", draft).status == 0
    assert "is already there" in nomic("plugin", "new", game.folder, "1/P1", "--name", "fine").err


def test_a_scaffold_of_a_coded_rule_replaces_its_plugin(game, nomic):
    nomic("plugin", "new", game.folder, 18, "--name", "reward")
    source = (game.folder / "drafts" / "reward.py").read_text()
    assert ("rapporte {zeugma} zeugma" in source, 'REPLACES = "rule_18_reward"' in source) == (True, True)


@pytest.mark.parametrize(
    ("old", "new", "status", "message"),
    [
        ("", "", 0, "1 of 1 scenarios hold"),
        ('"rejected"', '"adopted P1"', 1, "outcomes.1: expected 'adopted P1', found 'rejected' (Aucune"),
        ("Suppression", "Modification de la règle 42", 1, "expected accepted [], found refused [6]"),
        ("[expect]", "[given]\nrules.24 = 'Rien.'\n[expect]", 1, "no plugin here knows the wording"),
        ('"rejected"', '"rejeté"', 2, "expect.outcomes.1"),
        ("writes", "write", 2, "writes"),
        ('outcomes.1 = "rejected"', "", 0, "1 of 1 scenarios hold"),
        (SCENARIO, "expect.hour = 1", 2, "it checks nothing"),
        ("hour = 0", "hour = 200", 2, "should not come before the last move"),
        ("[expect]", "[given]\nstart = 'lundi'\n[expect]", 2, "given.start should be like"),
        ("[expect]", "[expect", 2, "line 3"),
    ],
)
def test_a_scenario_says_what_differs_or_what_is_mistyped(nomic, tmp_path, old, new, status, message):
    (tmp_path / "one.toml").write_text(SCENARIO.replace(old, new))
    result = nomic("plugin", "test", tmp_path)
    assert (result.status, message in result.out + result.err) == (status, True), result


def test_a_mistyped_scenario_does_not_stop_the_others(nomic, tmp_path):
    (tmp_path / "a.toml").write_text("[expect")
    (tmp_path / "b.toml").write_text(SCENARIO)
    result = nomic("plugin", "test", tmp_path)
    assert (result.status, "1 of 2 scenarios hold" in result.out, "a.toml" in result.err) == (2, True, True)


def test_a_preview_shows_the_difference_and_changes_nothing(new_game, nomic, tmp_path):
    game = new_game(rules={24: TRIAL_RULE})
    game.adopt()
    (tmp_path / "veto.py").write_text(plugin_source("@hookimpl\ndef forbid(event: Adoption): return 'Veto.'"))
    before = list(game.hosted.database.iterdump())
    lines = nomic("plugin", "preview", game.folder, tmp_path / "veto.py").out.splitlines()
    assert {"-score Hugo: 40", "+score Hugo: 30", f"-rule 25 [missing]: {OPENING} {ENDING}"} <= set(lines)
    assert any(line.startswith("+Invitation #1") and "rejected Veto (règle 24)" in line for line in lines)
    assert list(game.hosted.database.iterdump()) == before


def test_a_preview_reads_a_tag_that_was_unknown_at_the_time(new_game, nomic):
    game = new_game(rules={24: GIFT})
    game.send("Hugo", "[Don] 5 zeugma à Jogo")
    assert "+score Jogo: 25" in nomic("plugin", "preview", game.folder, EXAMPLES / "gift.py").out
    assert "it never ran" in nomic("plugin", "preview", game.folder, EXAMPLES / "dice.py").out


@pytest.mark.parametrize(
    ("number", "changes", "figures"),
    [
        (18, {"10": "quinze", "tout": "tous"}, {"reward": 15}),
        (18, {"10": "quinze", "zeugma": "zeugma, 3 fois,"}, None),
        (22, {"deux": "un", "accepté": "acceptée"}, {"quorum": 1}),
        (12, {"50": "60", "ouvert": "ouverte"}, {"delay": 60, "hours": 48}),
        (21, {"rejeté": "rejetée"}, {}),
    ],
)
def test_the_scaffold_of_a_stale_rule_is_its_old_code_with_the_new_wording(
    game, nomic, number, changes, figures
):
    text = game.game.rules[number].text
    for old, new in changes.items():
        text = text.replace(old, new)
    game.adopt(f"[Invitation] Modification de la règle {number}", text)
    if figures:
        assert "which its text no longer says" in nomic("plugin", "mark", game.folder, number, "reviewed").err
    nomic("plugin", "new", game.folder, number)
    (draft,) = (game.folder / "drafts").glob("*.py")
    rule = game.drop_in(draft.stem, draft.read_text()).game.rules[number]
    if figures is None:
        assert (rule.code, "# Put back these slots: reward" in draft.read_text()) == ("stale", True)
    else:
        assert (rule.code, rule.binding.figures) == ("active", figures)


def test_marks_settle_a_rules_status_until_it_is_reworded(new_game, nomic):
    game = new_game(rules={24: TRIAL_RULE})
    game.adopt("[Invitation] Modification de la règle 18", game.game.rules[18].text.replace("tout", "tous"))

    def mark(*arguments):
        result = nomic("plugin", "mark", game.folder, *arguments)
        return result.out.strip() or result.err

    assert mark(24, "by-hand") == "Rule 24's code is missing, marked by-hand."
    assert mark(24, "no-code") == "Rule 24's code is active, marked no-code."
    assert mark(18, "reviewed") == "Rule 18's code is active, marked reviewed."
    assert "only stale code" in mark(19, "reviewed")
    assert "is run by rule_19" in mark(19, "no-code")
    game.adopt("[Invitation] Modification de la règle 24", TRIAL_RULE.replace("très", "bien"), start=200)
    assert (game.game.rules[24].code, game.game.rules[24].mark) == ("missing", None)
