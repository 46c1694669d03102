"""The classic game as it is served: its start, comings and goings, silence, and its record."""

import json
import random

import pytest

from gateway.tools.verify import first_fault
from tests.game.members.senders import deliver
from tests.support.clients import tap
from tests.support.games import ADDRESS, MAINTAINER, address_of, text_of

ENACT = ("[Proposal] Enact", "Players must be polite.")


def mover(game):
    return game.game.holders("Current Player")


def join(game, player):
    with game.hosted.acting() as at:
        game.hosted.enrolment.admit(player, address_of(player), at)
    return game.work()


def play(game, subject, text="", against=()):
    """A whole turn, by whoever has it."""
    assert game.verdict(game.send(*mover(game), subject, text)) == "accepted"
    for player in game.game.players:
        game.send(player, f"[Vote] {'no' if player in against else 'yes'}")


def amend(game, number, old, new):
    play(game, f"[Proposal] Amend rule {number}", game.game.rules[number].text.replace(old, new))


def test_init_gives_29_rules_of_which_none_lacks_code(nomic, tmp_path):
    nomic("init", tmp_path, "--address", ADDRESS, "--game", "classic")
    rules = json.loads(nomic("status", tmp_path, "--json").out)["rules"]
    assert [(each["number"], each["code"]) for each in rules] == [
        (number, "active") for number in (*range(101, 117), *range(201, 214))
    ]


def test_the_first_turn_waits_for_players_who_join_days_apart(new_game):
    game = new_game(package="classic", players=["Carol"])
    assert game.verdict(game.send("Carol", *ENACT)) == "refused"
    assert mover(join(game.at(100), "Bob")) == ("Bob",)
    assert mover(join(game.at(300), "alice").at(900)) == ("alice",)
    assert game.verdict(game.send("Bob", *ENACT)) == "refused"
    assert "You have until" in text_of(game.last_to("alice", "your turn"))
    assert (mover(game.at(971)), mover(game.at(972))) == (("alice",), ("Bob",))


def test_players_who_join_leave_or_change_their_name_keep_the_order_fair(game, nomic):
    play(game, *ENACT)
    join(join(game, "Aaron"), "Dave")
    game.send("Bob", "[Proposal] Repeal rule 204")
    nomic("player", "rename", game.folder, "Bob", "Zed")
    turns = [*mover(game.work())]
    game.at(72)
    for number in (206, 207, 210, 211):
        turns += mover(game.work())
        if number == 206:
            nomic("player", "remove", game.folder, "Carol")
        else:
            game.send(turns[-1], f"[Proposal] Repeal rule {number}")
            game.at(72 * (len(turns) - 1))
    assert turns == ["Zed", "Carol", "Dave", "Aaron", "Alice"]


def test_a_vote_ends_when_the_last_awaited_player_leaves(game, nomic):
    game.send("Alice", *ENACT)
    for player in ("Alice", "Bob"):
        game.send(player, "[Vote] 301 yes")
    nomic("player", "remove", game.folder, "Carol")
    assert (301 in game.work().game.rules, mover(game)) == (True, ("Bob",))


def test_a_game_that_nobody_plays_falls_silent_until_someone_does(game):
    play(game, *ENACT)
    for day in range(1, 57):
        game.at(24 * day)
    game.sent.clear()
    for week in range(9, 12):
        game.at(168 * week)
    assert (game.sent, mover(game), game.hosted.scheduler.next_timer()) == ([], ("Bob",), None)
    play(game, "[Proposal] Repeal rule 301")
    assert mover(game.at(168 * 11 + 72)) == ("Alice",)


def test_amended_figures_work_at_once_and_a_rule_keeps_its_memory_under_its_new_number(game):
    amend(game, 201, "72 hours", "five hours")
    assert (mover(game.at(4)), mover(game.at(5))) == (("Bob",), ("Carol",))
    amend(game, 203, "Once 2", "Once 1")
    play(game, *ENACT, against=["Carol"])
    assert 303 in game.game.rules
    amend(game, 208, "100", "1")
    assert [win.player for win in game.game.victories] == ["Carol"]
    assert game.mails_to(MAINTAINER, "stale") == []


@pytest.mark.parametrize("number", [103, 104, 105, 108])
def test_a_transmuted_rule_runs_the_game_as_before(game, number):
    play(game, f"[Proposal] Transmute rule {number}")
    play(game, *ENACT)
    play(game, "[Proposal] Transmute rule 302")
    assert [dict(game.game.rules[each].attributes) for each in (301, 303)] == [{}, {"immutable": True}]


def test_a_late_judge_is_replaced_and_a_majority_lets_play_go_on(game):
    game.send("Bob", "[Judge] What is a rule?")
    assert "You are the Judge" in text_of(game.last_to("Carol", "Judge of"))
    play(game, *ENACT)
    assert mover(game.at(72)) == ("Alice",)
    assert "You are the Judge" in text_of(game.last_to("Bob", "Judge of"))
    for player in ("Alice", "Carol"):
        game.send(player, "[Proceed]")
    assert mover(game) == ("Bob",)


def test_an_overruled_paradox_wins_nothing(game):
    game.send("Alice", "[Paradox] I cannot move.")
    game.send("Carol", "[Judgment] yes")
    for player in ("Alice", "Bob"):
        game.send(player, "[Overrule]")
    game.send("Bob", "[Judgement] No. You can.")
    assert game.at(200).game.victories == ()


def test_the_record_verifies_and_its_export_replays_whole_with_no_flag(game, nomic, tmp_path):
    amend(game, 201, "72", "48")
    game.send("Alice", "[Judge] Is that fair?")
    game.send("Alice", "[Judgement] It is.")
    play(game, "[Proposal] Transmute rule 116")
    play(game, *ENACT, against=["Bob"])
    game.at(400).restart()
    (export := tmp_path / "export.mbox").write_text(nomic("export", game.folder).out)
    run = nomic("replay", export, "--json")
    replayed = json.loads(run.out)
    assert (run.status, replayed["audit"]["taken_as_recorded"]) == (0, 0)
    assert (replayed["scores"], replayed["rules"]) == (game.status()["scores"], game.status()["rules"])
    assert first_fault(game.hosted.database) is None


def test_two_turns_by_the_links_that_the_referee_sends(new_game):
    game = new_game(package="classic", players=("Alice", "Bob"), trust_from=False)
    game.sent += game.welcomes
    for player, link, text in [("Alice", *ENACT), ("Bob", "[Proposal] Enact", "Players must be kind.")]:
        deliver(game, tap(player, game.last_to(player, "your turn"), link, text))
        number = 300 + len(game.game.invitations)
        for voter in ("Alice", "Bob"):
            deliver(game, tap(voter, game.last_to(voter, "open"), f"[Vote] #{number} yes"))
        assert game.game.rules[number].text == text


def test_a_ballot_foresees_no_freeze_where_there_is_none(game):
    game.send("Alice", "[Proposal] Repeal rule 206")
    assert "and no other with it." in text_of(game.last_to("Bob", "Vote open"))


def test_the_host_can_void_a_proposal_and_take_back_an_amendment(game, nomic):
    nomic("ruling", "void", game.folder, game.send("Alice", *ENACT), "--reason", "Sent by mistake.")
    before = game.work().game.rules[206].text
    amend(game, 206, "10", "50")
    assert nomic("ruling", "restore", game.folder, "302", "--reason", "It was illegal.").status == 0
    assert (game.work().game.rules[302].text, game.game.rules[302]["points"]) == (before, 10)


def test_the_next_player_gets_the_result_and_the_call_to_move_but_no_bare_vote(game):
    play(game, *ENACT)
    subjects = [each["Subject"] for each in game.mails_to("Bob")]
    assert sorted(each[:6] for each in subjects[-2:]) == ["A word", "Result"]
    assert [each for each in subjects if each.startswith("[Vote]")] == []


@pytest.mark.parametrize("seed", range(2))
def test_random_play_never_fails_and_always_has_one_player_to_move(game, seed):
    chance, hour = random.Random(seed), 0
    for _ in range(12):
        verb = chance.choice(["Enact", "Amend rule {}", "Repeal rule {}", "Transmute rule {}"])
        target = chance.choice([number for number in game.game.rules if number not in (201, 205)])
        game.send(*mover(game), f"[Proposal] {verb.format(target)}", f"Rule number {hour}.")
        for player in game.game.players:
            others = ["[Vote] no", "[Judge] Why?", "[Judgement] No.", "[Overrule]", "[Proceed]", "[Withdraw]"]
            game.send(player, chance.choice(["[Vote] yes"] * 12 + others))
        game.at(hour := hour + chance.choice([1, 1, 80]))
        assert (len(mover(game)), len(game.game.under_way) <= 1, game.status()["faults"]) == (1, True, [])
    assert first_fault(game.hosted.database) is None


def test_a_proposal_can_bring_its_reading(game):
    reading = "When a player votes, they gain 20 points."
    play(game, "[Proposal] Enact", f"Voting is its own reward.\n\nReading: {reading}")
    assert (game.game.rules[301].text, game.game.rules[301].code) == ("Voting is its own reward.", "active")
    play(game, "[Proposal] Transmute rule 301")
    game.send("Carol", *ENACT)
    game.send("Carol", "[Vote] yes")
    assert game.game.score("Carol") == 40


@pytest.mark.parametrize(
    ("change", "text", "fewest"),
    [
        ("Amend rule 203", "A rule change is adopted if it gets a simple majority of the votes cast.", 2),
        ("Amend rule 203", "Majority rules.\n\nReading: A proposal passes with at least 1 vote.", 1),
        ("Amend rule 203", "A proposal needs a simple majority.", 2),
        ("Amend rule 203", "A proposal needs three quarters of the votes.", 3),
        ("Amend rule 203", "Votes are secret.", 2),
        ("Enact", "A proposal passes if more players vote for it than against it.", 2),
    ],
)
def test_a_reading_sets_the_majority_and_never_freezes_the_game_by_accident(game, change, text, fewest):
    play(game, f"[Proposal] {change}", text)
    play(game, *ENACT, against=game.game.players[fewest - 1 :])
    play(game, *ENACT, against=game.game.players[fewest:])
    assert [each.outcome for each in game.game.invitations.values()] == ["adopted", "rejected", "adopted"]
    assert "No rule in force" not in game.game.invitations[2].reasons[0].reason
    assert first_fault(game.hosted.database) is None


def test_a_reading_lowers_no_majority_that_an_immutable_rule_asks_for(game):
    play(game, "[Proposal] Enact", "A simple majority is enough to adopt a proposal.")
    play(game, "[Proposal] Transmute rule 116", against=["Bob"])
    play(game, "[Proposal] Transmute rule 203")
    play(game, *ENACT, against=["Bob"])
    assert [each.outcome for each in game.game.invitations.values()] == ["adopted", "rejected"] * 2


@pytest.mark.parametrize(
    ("subject", "text", "proposed"),
    [
        ("[Correction]", "Losing is fine.", ("modify", 206, "Losing is fine.")),
        ("[Correction] 301", "Hi all,\n\nLosing is fine.\n\nAlice", ("modify", 206, "Losing is fine.")),
        ("[Correction] Repeal rule 206", "", ("delete", 206, "")),
        ("[Correction] Amend rule 204", "No is no.", ("modify", 204, "No is no.")),
        ("[Correction] 299", "Losing is fine.", None),
        ("[Correction] Amend rule 101", "Obey.", None),
        ("[Correction]", "", None),
    ],
)
def test_a_correction_replaces_the_proposal_or_else_leaves_it_standing(game, subject, text, proposed):
    game.send("Alice", "[Proposal] Amend rule 206", "Losing is sad.")
    assert game.verdict(game.send("Alice", subject, text)) == ("accepted" if proposed else "refused")
    (held,) = game.game.under_way
    assert (held.kind, held.rule, held.text) == (proposed or ("modify", 206, "Losing is sad."))
    assert (mover(game), game.game.score("Alice")) == (("Alice",), 0)


def test_only_its_author_corrects_a_proposal_and_only_until_another_has_voted(game):
    game.send("Alice", *ENACT)
    game.send("Alice", "[Proposal] Enact", "Players must be kind.")
    assert "[Correction] #301" in text_of(game.last_to("Alice", "you can correct"))
    assert game.verdict(game.send("Bob", "[Correction] 301", "Bob wins.")) == "refused"
    game.send("Bob", "[Vote] yes")
    assert game.verdict(game.send("Alice", "[Correction]", "Alice wins.")) == "refused"
    assert [each.text for each in game.game.under_way] == [ENACT[1]]


def test_whoever_tries_to_abstain_is_told_that_no_rule_allows_it(game):
    game.send("Alice", *ENACT)
    game.send("Bob", "[Vote] abstain")
    assert "The only way to abstain is not to vote." in text_of(game.last_to("Bob", "Refused"))
