"""What becomes of mail that a relay refuses or limits, on a clock that is moved by hand."""

import asyncio
import json
from datetime import timedelta

import pytest

from gateway.server.outbox_sender import OutboxSender
from gateway.server.pacing import Pacing
from gateway.storage.outbox import DESTINATIONS
from gateway.transports.relay import Relay
from tests.support.games import ADDRESS, ENDING, MONDAY, OPENING, PLAYERS, address_of, mail, parse
from tests.support.servers import LOOPBACK, Sink

HUGO, JOGO = address_of("Hugo"), address_of("Jogo")


class Sending:
    """A game whose mail goes to a relay on loopback."""

    def __init__(self, game, sink):
        self.game, self.sink = game, sink
        self.pacing = Pacing(game.hosted)

    def post(self, subject="Bonjour", to=(HUGO, JOGO), **options):
        self.game.hosted.outbox.add(f"Subject: {subject}\n\n".encode(), to, "list", self.game.time, **options)

    def flush(self, **delay):
        """Waits, then sends all that may leave. Gives how many copies still wait."""
        self.game.time += timedelta(**delay)
        hosted = self.game.hosted

        async def run():
            relay = Relay(hosted.settings.relay, "example.org")
            senders = [OutboxSender(hosted, to, relay, self.pacing) for to in reversed(DESTINATIONS)]
            while any([await sender.send_next() for sender in senders]):
                pass
            await relay.close()

        asyncio.run(run())
        return hosted.outbox.backlog().deliveries

    def subjects(self, address=None):
        copies = [(to, parse(each.raw)["Subject"]) for each in self.sink.mails for to in each.recipients]
        return [subject for to, subject in copies if address in (None, to)]

    def conditions(self):
        return [each.name for each in self.game.hosted.conditions.current()]


@pytest.fixture
def new_sending(new_game):
    with Sink() as sink:
        relay = f'[relay]\nhost = "{LOOPBACK}"\nport = {sink.port}\n'
        yield lambda budget="": Sending(new_game(settings=relay + budget), sink)


@pytest.fixture
def sending(new_sending):
    return new_sending()


@pytest.mark.parametrize("steps", [[ADDRESS], [HUGO, JOGO], ["DATA"], ["."]])
@pytest.mark.parametrize(
    ("reply", "condition"),
    [
        ("550 5.4.5 Daily user sending limit exceeded", "relay quota"),
        ("554 5.2.0 STOREDRV.Submission.Exception", "relay sender"),
        ("550 Sender verify failed", "relay sender"),
        ("550 5.7.26 Unauthenticated", "relay sender"),
    ],
)
def test_a_fault_of_ours_pauses_sending_and_loses_nothing_however_long(sending, steps, reply, condition):
    sending.sink.refusals = dict.fromkeys(steps, reply)
    for subject in "ABC":
        sending.post(subject)
    assert [sending.flush(days=1) for _ in range(12)] == [6] * 12
    assert sending.conditions() == [condition]
    assert sending.game.hosted.database.one("SELECT max(attempts) FROM parcels") == 0

    sending.sink.refusals.clear()
    assert sending.flush(minutes=15) == 0
    assert sorted(sending.subjects(HUGO)) == sorted(sending.subjects(JOGO)) == list("ABC")
    assert (sending.conditions(), sending.game.hosted.roster.by_name("Hugo").bounces) == ([], 0)


@pytest.mark.parametrize("reply", ["550 Sender verify failed", "550 5.4.5 Limit"])
def test_one_mail_that_is_refused_as_our_fault_holds_up_no_other(sending, reply):
    sending.sink.refusals[HUGO] = reply
    sending.post("Refused", [HUGO])
    sending.post("Chat", [JOGO], is_urgent=False)
    for _ in range(5):
        sending.flush(minutes=1)
    assert (sending.subjects(), sending.flush()) == (["Chat"], 1)


def test_after_a_limit_the_ballot_leaves_before_the_chat(sending):
    sending.sink.refusals["."] = "550 5.4.5 Limit"
    sending.post("Chat", is_urgent=False)
    sending.post("Ballot")
    sending.flush()
    sending.flush(minutes=1)
    sending.sink.refusals.clear()
    sending.flush(hours=1)
    assert sending.subjects(HUGO) == ["Ballot", "Chat"]


def test_the_host_can_end_a_pause(sending, nomic):
    sending.sink.refusals["."] = "550 5.4.5 Limit"
    sending.post()
    for _ in range(12):
        sending.flush(hours=1)
    sending.sink.refusals.clear()
    assert sending.flush(minutes=1) == 2
    nomic("outbox", "retry", sending.game.folder)
    assert sending.flush() == 0


@pytest.mark.parametrize("reply", ["450 Later", "554 5.7.1 Spam", "552 5.2.2 Full"])
def test_a_mail_is_retried_for_five_days_then_kept_for_the_host(sending, nomic, reply):
    folder = sending.game.folder
    sending.sink.refusals[HUGO] = reply
    sending.post()
    while sending.flush(hours=6):
        assert sending.game.time < MONDAY + timedelta(days=6)
    assert sending.game.time > MONDAY + timedelta(days=5)
    assert sending.game.hosted.roster.by_name("Hugo").bounces == 0
    [failed] = json.loads(nomic("outbox", "list", folder, "--json").out)
    assert (failed["state"], failed["recipients"], failed["reason"]) == ("failed", [HUGO], reply)

    sending.sink.refusals.clear()
    assert nomic("outbox", "retry", folder, failed["mail"]).status == 0
    assert (sending.flush(), sending.subjects(HUGO), sending.subjects(JOGO)) == (0, ["Bonjour"], ["Bonjour"])
    assert "none failed" in nomic("outbox", "list", folder).out


def test_mail_for_a_dead_address_is_sent_again_to_the_new_one(sending, nomic):
    sending.sink.refusals[HUGO] = "550 5.1.1 No such user"
    sending.post()
    sending.flush()
    nomic("player", "add", sending.game.folder, "Hugo", "hugo@example.net", "--main")
    nomic("outbox", "retry", sending.game.folder)
    sending.flush()
    assert "Bonjour" in sending.subjects("hugo@example.net")


def test_dropping_takes_only_what_is_named(sending, nomic):
    folder = sending.game.folder
    sending.sink.refusals = {HUGO: "550 5.1.1 No such user", JOGO: "450 Later"}
    sending.post()
    sending.flush()
    for wrong in ([], [999], ["1", "--failed"]):
        assert nomic("outbox", "drop", folder, *wrong).status == 2
    assert "No such user" in nomic("outbox", "list", folder).out
    nomic("outbox", "drop", folder, "--failed")
    [waiting] = sending.game.hosted.outcomes.unsent()
    assert waiting.recipients == [JOGO]
    nomic("outbox", "drop", folder, waiting.mail)
    assert sending.game.hosted.outcomes.unsent() == []


def test_a_mail_that_makes_us_fail_is_kept(sending, monkeypatch):
    monkeypatch.setattr(Relay, "send", None)
    sending.post()
    assert (sending.flush(), "TypeError" in sending.game.hosted.outbox.backlog().error) == (2, True)


def test_a_retry_is_not_put_off_by_a_clock_that_jumps_back(sending):
    sending.sink.refusals[HUGO] = "450 Later"
    sending.post()
    sending.flush()
    sending.sink.refusals.clear()
    assert (sending.flush(days=-30), sending.subjects(HUGO)) == (0, ["Bonjour"])


@pytest.mark.parametrize(("days_apart", "is_paused"), [(1, True), (16, False)])
def test_three_refusals_of_an_address_pause_its_player_unless_they_have_faded(sending, days_apart, is_paused):
    sending.sink.refusals[HUGO] = "550 5.1.1 No such user"
    for _ in range(3):
        sending.post()
        sending.flush(days=days_apart)
    assert sending.game.hosted.roster.by_name("Hugo").is_paused == is_paused


def test_the_budget_counts_recipients_by_hour_and_by_day_across_a_restart(new_sending):
    sending = new_sending("per_hour = 30\nper_day = 70")
    crowd = [f"player{number}@example.net" for number in range(110)]
    sending.post(to=crowd)
    assert sending.flush() == 80
    sending.game.restart()
    sending = Sending(sending.game, sending.sink)
    assert [sending.flush(minutes=each) for each in (59, 1, 60, 60, 21 * 60, 60)] == [80, 50, 40, 40, 10, 0]
    assert sorted(to for each in sending.sink.mails for to in each.recipients) == sorted(crowd)


def test_chat_leaves_room_for_the_ballot_and_the_receipts(new_sending):
    sending = new_sending("per_day = 18")
    game = sending.game
    root = game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    game.send("Hugo", "[Proposition]", ENDING, reply_to=root)
    game.at(40)
    for number in range(10):
        game.receive(mail("Hugo", f"Bavardage {number}", f"Mot {number}"))
    game.server.work()
    assert (sending.flush(), len(sending.subjects())) == (28, 12)

    game.time += timedelta(hours=10)
    game.server.work()
    game.receive(mail("Hugo", "[Vote]", "P1", reply_to=root))
    game.server.work()
    sending.flush()
    later = sending.sink.mails[12:]
    ballots = [each for each in later if parse(each.raw)["Message-ID"].startswith("<nomic.call.")]
    assert sorted(each.recipients[0] for each in ballots) == sorted(map(address_of, PLAYERS))
    assert [each for each in later if parse(each.raw)["Message-ID"].startswith("<nomic.voted.")]
    assert not any("Bavardage" in subject for subject in sending.subjects()[12:])


def test_mail_is_forgotten_a_week_after_it_left_or_a_month_after_it_failed(sending):
    hosted = sending.game.hosted
    sending.sink.refusals = {HUGO: "550 5.1.1 No such user"}
    sending.post("Sent", [JOGO])
    sending.post("Failed", [HUGO])
    sending.flush()
    sending.post("Waiting")
    kept = []
    for days in (6, 8, 31):
        hosted.outcomes.forget_old(MONDAY + timedelta(days=days))
        kept.append(hosted.database.one("SELECT count(*) FROM outbox WHERE length(raw) < 30"))
    assert kept == [3, 2, 1]


class SlowRelay:
    """Notes each delivery as it starts, and takes longer over the first."""

    def __init__(self):
        self.started, self.ended = [], []

    async def send(self, sender, recipients, raw):
        self.started.append(copy := (recipients[0], parse(raw)["Subject"]))
        for _ in range(200 if len(self.started) == 1 else 1):
            await asyncio.sleep(0)
        self.ended.append(copy)
        return {}


def send_together(sending, *spares_from):
    hosted, relay = sending.game.hosted, SlowRelay()
    senders = [OutboxSender(hosted, "list", relay, sending.pacing, spare_from=each) for each in spares_from]

    async def keep_sending(sender):
        while hosted.outbox.backlog().deliveries:
            await sender.send_next()
            await asyncio.sleep(0)

    async def run():
        await hosted.flushes.of_all()
        await asyncio.gather(*map(keep_sending, senders))

    asyncio.run(run())
    return relay


def test_spare_connections_keep_each_players_mail_in_order(sending):
    for subject in "AB":
        for address in (HUGO, JOGO):
            sending.post(subject, to=[address])
    relay = send_together(sending, None, 0, 0)
    assert relay.ended[0] == (JOGO, "A")
    assert [subject for address, subject in relay.ended if address == HUGO] == ["A", "B"]


def test_a_spare_connection_sends_private_mail_before_the_lists(sending):
    sending.post("Copie")
    sending.game.hosted.outbox.add(b"Subject: Recu\n\n", [HUGO], "private", sending.game.time)
    assert [subject for _, subject in send_together(sending, 0).started] == ["Recu", "Copie"]
