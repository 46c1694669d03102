"""Whatever fails, no mail that was answered 250 is lost, and none counts twice."""

import random
import resource
import smtplib
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product

import pytest

from tests.support.games import PLAYERS, address_of, mail, parse
from tests.support.processes import smtp_settings
from tests.support.rounds import inbox, open_vote, vote
from tests.support.servers import wait_until

VOTES_EACH = 40
KILLS = 6
COMMENT = "Le jeu avance bien cette semaine."  # a vote without one is not relayed


@pytest.mark.parametrize("seed", [2006, 23])
def test_sigkill_under_load_loses_nothing_and_doubles_nothing(served, sink, seed):
    chance = random.Random(seed)
    root = open_vote(served, served.send)
    choices = {player: chance.choices(["P1", "blanc"], k=VOTES_EACH) for player in PLAYERS}
    votes = {
        player: [mail(player, f"[Vote] {each}", COMMENT, reply_to=root) for each in choices[player]]
        for player in PLAYERS
    }
    answered = []

    def is_accepted(message):
        with suppress(OSError):
            served.send(message)
            return True
        return False

    def send_like_a_mail_server(messages):
        for message in messages:
            wait_until(lambda message=message: is_accepted(message))
            answered.append(message["Message-ID"])

    with ThreadPoolExecutor(len(PLAYERS)) as senders:
        sending = [senders.submit(send_like_a_mail_server, messages) for messages in votes.values()]
        for moment in sorted(chance.sample(range(1, len(PLAYERS) * VOTES_EACH - 20), KILLS)):
            served.wait_for(lambda moment=moment: len(answered) >= moment)
            served.kill()
            served.start()
        for each in sending:
            each.result()
    served.settle()

    counted = Counter(each["id"] for each in served.status()["messages"] if each["verdict"] != "ignored")
    assert [counted[each] for each in answered] == [1] * len(PLAYERS) * VOTES_EACH
    last = {player: {"P1": 1, "blanc": "blank"}[choices[player][-1]] for player in PLAYERS}
    assert served.invitation()["votes"] == last
    assert served.fault() is None
    # A mail may go out again after a crash, but only as the very same mail.
    copies, receipts = defaultdict(set), defaultdict(set)
    for each in sink.mails:
        message = parse(each.raw)
        for address in each.recipients:
            copies[message["Message-ID"], address].add(each.raw)
        if message["Auto-Submitted"] == "auto-replied":
            receipts[message["In-Reply-To"]].add(message["Message-ID"])
    assert {len(receipts[each]) for each in answered} == {1}
    for voter, reader in product(PLAYERS, repeat=2):
        got = {len(copies[each["Message-ID"], address_of(reader)]) for each in votes[voter]}
        assert got == {0 if reader == voter else 1}


def test_a_mail_that_is_sent_again_after_its_answer_was_lost_counts_once(served):
    root = open_vote(served, served.send)
    first = vote(served, "Hugo", root)
    served.send(first)
    served.kill()
    served.start().send(vote(served, "Hugo", root, "blanc"))
    served.send(first)
    served.settle()

    assert served.verdicts(first) == ["accepted", "ignored"]
    assert served.invitation()["votes"] == {"Hugo": "blank"}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits the files of another process")
def test_a_full_disk_defers_mail_and_deadlines_until_there_is_room(served, sink):
    def set_room(most_bytes):
        resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (most_bytes, resource.RLIM_INFINITY))

    root = open_vote(served, served.send)
    served.send(vote(served, "Hugo", root))
    served.settle()
    deferred = vote(served, "Raymond", root)

    set_room(0)
    with pytest.raises(smtplib.SMTPDataError) as refusal:
        served.send(deferred)
    assert refusal.value.smtp_code == 451
    set_room(resource.RLIM_INFINITY)
    served.send(deferred)
    served.settle()
    assert served.verdicts(deferred) == ["accepted"]

    score = served.status()["scores"]["Hugo"]
    set_room(0)
    served.at(100)
    served.wait_for(lambda: "Cannot write the journal" in served.log)
    assert served.invitation()["outcome"] == "open"
    set_room(resource.RLIM_INFINITY)
    served.wait_for(lambda: served.invitation()["outcome"] == "adopted")
    served.settle()
    assert served.status()["scores"]["Hugo"] == score + 10
    assert served.fault() is None
    assert len(subjects := [each["Message-ID"] for each in inbox(sink, "Jogo")]) == len(set(subjects))


def test_mail_waits_for_a_relay_that_is_down_across_a_crash(new_served, sink):
    sink.stop()
    served = new_served(smtp_settings(sink.port), "--trust-from").start()
    served.send(mail("Hugo", "Un"))
    served.wait_for(lambda: "Cannot send" in served.log)
    served.kill()
    served.at(24 * 4)
    served.start().send(mail("Hugo", "Deux"))

    sink.start()

    served.settle()
    for player in PLAYERS:
        assert [each["Subject"] for each in inbox(sink, player) if each["Precedence"]] == ["Un", "Deux"]


def test_a_backlog_is_shared_between_connections_and_each_copy_goes_once(new_served, sink):
    sink.stop()
    served = new_served(smtp_settings(sink.port), "--trust-from").start()
    subjects = [f"Message {number:03}" for number in range(100)]
    for subject in subjects:
        served.send(mail("Hugo", subject))
    served.stop()
    sink.start()
    served.start().settle()
    assert sorted(each["Subject"] for each in inbox(sink, "Jogo") if each["Precedence"]) == subjects
    assert sink.connection_count == 11


def test_refused_recipients_block_nobody_and_only_they_are_tried_again(served, sink):
    def subjects(player):
        return sorted(each["Subject"] for each in inbox(sink, player) if each["Precedence"])

    served.settle()
    sink.refusals[address_of("Jogo")] = "450 4.2.0 Greylisted"
    sink.refusals[address_of("Raymond")] = "550 5.1.1 No such user"
    served.send(mail("Hugo", "A"))
    served.send(mail("Hugo", "B"))
    served.wait_for(lambda: subjects("JV Gruat") == ["A", "B"] and served.backlog().deliveries == 2)
    assert "Greylisted" in served.backlog().error

    sink.refusals.clear()
    served.at(1)
    served.settle()

    assert [subjects(player) for player in PLAYERS] == [["A", "B"], ["A", "B"], ["A", "B"], []]
