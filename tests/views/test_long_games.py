"""What keeps the mails of a long game cheap must not change what they say."""

from contextlib import suppress
from html import unescape

import pytest

from gateway.server import calendar_jobs
from gateway.views.kept_history import KeptHistory
from gateway.views.long_ruleset import MOST_RULES_IN_FULL
from tests.support.games import ENDING, OPENING, text_of

SUNDAY_EVENING = 152
MANY = {
    400 + n: f"Le <b>{n}</b> & le « {n + 1} » sont amis, et le restent jusque dans la défaite."
    for n in range(2 * MOST_RULES_IN_FULL)
}


def told(history):
    assert history.read_on()
    return [(each.kind, each.rule.text) for each in history.changes], [
        each.ruling for each in history.rulings
    ]


@pytest.mark.parametrize("package", [None, "classic"])
@pytest.mark.parametrize("kind", ["plain", "html"])
def test_a_long_ruleset_is_given_whole_and_as_text(new_game, package, kind):
    game = new_game(rules=MANY, package=package)
    game.send("Hugo", "[Rules]" if package else "[Règles]")
    sent = text_of(game.last_to("Hugo"), kind)
    assert len(sent.encode()) < 60_000
    assert ("<b>7</b>" in sent) == (kind == "plain")
    text = " ".join(unescape(sent).split())
    assert all(f"{n}. {' '.join(rule.text.split())}" in text for n, rule in game.game.rules.items())


def test_it_follows_each_change_of_a_rule_and_of_the_hosts_template(new_game):
    game = new_game(rules=MANY)
    game.send("Hugo", "[Règles]")
    game.adopt("[Invitation] Modification de la règle 400", MANY[400].replace("amis", "cousins"))
    assert "400. Le <b>0</b> & le « 1 » sont cousins," in text_of(game.last_to("Hugo", "Résultat"))
    (folder := game.folder / "templates" / "mail").mkdir(parents=True)
    (folder / "_rule.txt").write_text("Article {{ rule.number }}\n")
    assert "Article 400\nArticle 401\n" in text_of(game.at(SUNDAY_EVENING).last_to("Hugo", "résumé"))


def test_after_a_restart_the_digest_waits_for_the_journal_to_be_read_in_parts(game, monkeypatch):
    game.adopt()
    monkeypatch.setattr(calendar_jobs, "_ENTRIES_AT_A_TIME", 4)
    game.restart()
    looks = 0
    while not game.at(SUNDAY_EVENING + looks / 60).mails_to("Hugo", "résumé"):
        looks += 1
    assert looks == (game.store.head.seq - 1) // 4 > 1
    assert "Règle 24 ajoutée" in text_of(game.last_to("Hugo", "résumé"))


def test_the_kept_history_forgets_what_is_erased(game, nomic):
    root = game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    proposed = game.send("Hugo", "[Proposition]", ENDING.replace("zeugma", "ornithorynque"), reply_to=root)
    for player in ("Hugo", "Raymond"):
        game.at(50).send(player, "[Vote]", "P1", reply_to=root)
    assert "ornithorynque" in str(told(game.at(100).hosted.history))
    erased = nomic(
        "ruling", "redact", game.folder, proposed, "--text", "ornithorynque", "--reason", "Vie privée."
    )
    assert erased.status == 0, erased.err
    after = told(game.work().hosted.history)
    assert after == told(KeptHistory(game.store))
    assert "ornithorynque" not in str(after)


def test_the_kept_history_forgets_what_is_rolled_back(game):
    root = game.open_vote()
    for player in ("Hugo", "Raymond"):
        game.send(player, "[Vote]", "P1", reply_to=root)
    before = told(game.hosted.history)
    with suppress(ZeroDivisionError), game.store.writing():
        game.hosted.scheduler.work(game.game.invitations[1].timetable.decision)
        assert told(game.hosted.history) != before
        raise ZeroDivisionError
    game.send("Jogo", "Bonjour", "Un mot.")
    assert told(game.hosted.history) == before
