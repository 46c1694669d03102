"""The IMAP door, against a real Dovecot."""

import asyncio
import logging
import re
import socket
import threading
import uuid
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest

from gateway.config.settings import ImapSettings, Secret
from gateway.errors import InputError
from gateway.transports.arrival import Bookmark, TryLater
from gateway.transports.imap import check_mailbox, watch_mailbox
from tests.support.servers import LOOPBACK, Dovecot, Proxy, free_port, wait_until
from tests.transports.intake import MemoryIntake

PASSWORD = Secret(command=("echo", Dovecot.PASSWORD))
NEVER = 3600  # as poll_seconds: only IDLE can bring mail before the test gives up


def mail(text):
    return f"Subject: Vote\r\n\r\n{text}\r\n".encode()


def now():
    return datetime.now(UTC)


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def proxy(dovecot):
    with Proxy(dovecot.port) as proxy:
        yield proxy


@pytest.fixture
def user():
    return uuid.uuid4().hex


@pytest.fixture
def settings(proxy, user):
    return ImapSettings(LOOPBACK, user, proxy.port, "none", PASSWORD, poll_seconds=0.05)


@pytest.fixture
def intake(settings, proxy):
    """One that has already seen the empty mailbox."""
    intake = MemoryIntake()
    with watching(settings, intake):
        wait_until(lambda: intake.horizons)
    wait_until(lambda: not proxy.has_clients())  # or its last answers could take what a test rewrites
    intake.threads.clear()
    return intake


@contextmanager
def watching(settings, intake, max_bytes=1_000_000):
    running = {}

    async def watch():
        running["cancel"] = asyncio.get_running_loop().call_soon_threadsafe, asyncio.current_task().cancel
        with suppress(asyncio.CancelledError):
            await watch_mailbox(settings, intake, max_bytes=max_bytes, now=now)

    thread = threading.Thread(target=asyncio.run, args=(watch(),), daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        schedule, cancel = wait_until(lambda: running.get("cancel"))
        schedule(cancel)
        thread.join(20)
        assert not thread.is_alive(), "the watcher did not stop"


def read_past_now(intake):
    moment = now()
    wait_until(lambda: intake.horizons and intake.horizons[-1] > moment)


def catch_up(settings, intake, **options):
    with watching(settings, intake, **options):
        read_past_now(intake)


def test_old_mail_is_not_played_and_new_mail_is_taken_once(dovecot, user, settings):
    dovecot.deliver(user, mail("old"))
    intake = MemoryIntake()
    with watching(settings, intake):
        read_past_now(intake)
        dovecot.deliver(user, mail(1))
        read_past_now(intake)
    dovecot.deliver(user, mail(2))
    catch_up(settings, intake)
    catch_up(settings, intake)
    assert intake.mails == [mail(1), mail(2)]
    assert [arrival.bookmark.uid for arrival in intake.arrivals] == [2, 3]


def test_mail_that_came_while_the_first_connection_failed_is_not_old(dovecot, proxy, user, settings, caplog):
    dovecot.deliver(user, mail("old"), time=now() - timedelta(minutes=1))
    proxy.stop()
    intake = MemoryIntake()
    with watching(settings, intake):
        wait_until(lambda: "no connection" in caplog.text)
        dovecot.deliver(user, mail("new"), time=now() + timedelta(seconds=1))
        proxy.start()
        read_past_now(intake)
    assert intake.mails == [mail("new")]


def test_the_mailbox_is_left_as_it_was_and_the_intake_stays_on_one_thread(dovecot, user, settings, intake):
    dovecot.deliver(user, *map(mail, range(120)))
    with watching(settings, intake) as thread:
        read_past_now(intake)
    assert (intake.mails, intake.threads) == ([mail(n) for n in range(120)], {thread})
    with dovecot.session(user) as client:
        client.select(readonly=True)
        assert len(client.search(None, "UNSEEN", "UNDELETED")[1][0].split()) == 120


def test_the_time_is_the_internal_date_in_summer_and_in_winter(dovecot, user, settings, intake):
    times = [
        datetime(2025, 10, 26, 2, 30, tzinfo=timezone(timedelta(hours=2))),
        datetime(2025, 10, 26, 2, 30, tzinfo=timezone(timedelta(hours=1))),
    ]
    for time in times:
        dovecot.deliver(user, mail(time), time=time)
    catch_up(settings, intake)
    assert [arrival.time for arrival in intake.arrivals] == times


def test_the_envelope_comes_from_the_delivery_fields(dovecot, user, settings, intake):
    delivered = b"Return-Path: <hugo@example.net>\r\nDelivered-To: box@example.org\r\n"
    original = b"X-Original-To: nomic+token@example.org\r\n"
    dovecot.deliver(user, delivered + original + mail(1), b"Return-Path: <>\r\n" + mail(2), mail(3))
    catch_up(settings, intake)
    assert [(arrival.envelope_sender, arrival.recipients) for arrival in intake.arrivals] == [
        ("hugo@example.net", ("nomic+token@example.org",)),
        ("", ()),
        (None, ()),
    ]


def test_an_oversized_mail_is_cut_just_past_the_limit(dovecot, user, settings, intake):
    huge = mail("x" * 100_000)
    dovecot.deliver(user, huge, mail("next"))
    catch_up(settings, intake, max_bytes=1000)
    assert intake.mails == [huge[:1001], mail("next")]


def test_idle_brings_mail_between_polls(dovecot, proxy, user, settings, intake):
    proxy.heard.clear()
    with watching(replace(settings, poll_seconds=NEVER), intake):
        wait_until(lambda: proxy.heard.endswith(b"IDLE\r\n"))
        dovecot.deliver(user, mail(1))
        assert wait_until(lambda: intake.mails) == [mail(1)]


def test_mail_that_comes_during_a_pass_does_not_wait_for_the_next_poll(dovecot, user, settings, intake):
    read_up_to, late = intake.read_up_to, [mail(1)]

    def deliver_just_before_idle(time):
        read_up_to(time)
        if late:
            dovecot.deliver(user, late.pop())

    intake.read_up_to = deliver_just_before_idle
    with watching(replace(settings, poll_seconds=NEVER), intake):
        assert wait_until(lambda: intake.mails) == [mail(1)]


@pytest.mark.parametrize("form", [b"* 1 EXISTS\r\n+ idling\r\n", b"+ idling\r\n* 1 EXISTS\r\n"])
def test_news_that_comes_with_the_go_ahead_ends_the_idle(proxy, settings, intake, form):
    forms = [form]
    proxy.rewrite = lambda answer: forms.pop() if forms and answer == b"+ idling\r\n" else answer
    horizons, connections = len(intake.horizons), proxy.connection_count
    with watching(replace(settings, poll_seconds=NEVER), intake):
        wait_until(lambda: len(intake.horizons) > horizons + 1)
    assert proxy.connection_count == connections + 1


def test_idle_is_renewed_and_the_horizon_advances_without_mail(proxy, settings, intake):
    connections = proxy.connection_count
    with watching(settings, intake):
        wait_until(lambda: proxy.heard.count(b"DONE\r\n") > 4)
    assert proxy.connection_count == connections + 1
    assert len(intake.horizons) > 4
    assert intake.horizons == sorted(intake.horizons)


def test_an_old_server_is_polled(dovecot, proxy, user, settings):
    proxy.rewrite = lambda answer: re.sub(rb" IDLE| AUTH=PLAIN|\* OK \[UIDNEXT.*\n", b"", answer)
    dovecot.deliver(user, mail("old"))
    intake = MemoryIntake()
    with watching(settings, intake):
        read_past_now(intake)
        dovecot.deliver(user, mail(1))
        read_past_now(intake)
    assert intake.mails == [mail(1)]
    assert b"IDLE" not in proxy.heard
    assert "every 0.05 seconds" in check_mailbox(settings)


def test_a_cut_in_the_middle_of_a_fetch_loses_and_doubles_nothing(dovecot, proxy, user, settings, intake):
    mails = [mail(f"vote {number} ends here") for number in range(70)]
    dovecot.deliver(user, *mails)
    proxy.cut_at = b"60 ends here"
    intake.taken_at_horizon.clear()
    catch_up(settings, intake)
    assert (proxy.cut_count, intake.mails) == (1, mails)
    assert set(intake.taken_at_horizon) == {70}


def test_a_cut_during_idle_is_noticed(dovecot, proxy, user, settings, intake):
    proxy.heard.clear()
    with watching(replace(settings, poll_seconds=NEVER), intake):
        wait_until(lambda: proxy.heard.endswith(b"IDLE\r\n"))
        proxy.hang_up()
        dovecot.deliver(user, mail(1))
        assert wait_until(lambda: intake.mails) == [mail(1)]


def test_no_horizon_is_reported_while_the_server_is_away(dovecot, proxy, user, settings, intake, caplog):
    proxy.stop()
    dovecot.deliver(user, mail("before the deadline"))
    intake.taken_at_horizon.clear()
    caplog.clear()
    with watching(settings, intake):
        wait_until(lambda: len(caplog.records) >= 3)
        proxy.start()
        read_past_now(intake)
    assert [record.args[0] for record in caplog.records[:3]] == [0.05, 0.1, 0.2]
    assert set(intake.taken_at_horizon) == {1}


def test_a_mail_that_cannot_be_taken_is_offered_again(dovecot, user, settings, intake, caplog):
    caplog.set_level(logging.DEBUG)
    dovecot.deliver(user, mail(1), mail(2))
    intake.failures = [TryLater("Too many mails"), KeyError("nomic+s3cret@example.org")]
    intake.taken_at_horizon.clear()
    catch_up(settings, intake)
    assert (intake.mails, set(intake.taken_at_horizon)) == ([mail(1), mail(2)], {2})
    assert "KeyError" in caplog.text
    assert "s3cret" not in caplog.text


def withholding(*mails):
    def rewrite(answer):
        for raw in mails:
            answer = answer.replace(b"{%d}\r\n" % len(raw) + raw, b"NIL")
        return answer

    return rewrite


def test_a_mail_that_the_server_withholds_is_set_aside_until_it_comes(dovecot, proxy, user, settings, intake):
    dovecot.deliver(user, mail(1), mail(2))
    proxy.rewrite = withholding(mail(1))
    with watching(settings, intake):
        read_past_now(intake)
        assert (intake.mails, [place.uid for place in intake.aside]) == ([mail(2)], [1])
        proxy.rewrite = withholding()
        wait_until(lambda: not intake.aside)
    assert intake.mails == [mail(2), mail(1)]


def test_a_server_that_hands_over_nothing_is_waited_for(dovecot, proxy, user, settings, intake, caplog):
    dovecot.deliver(user, mail(1), mail(2))
    proxy.rewrite = withholding(mail(1), mail(2))
    horizon = intake.horizon()
    with watching(settings, intake):
        wait_until(lambda: caplog.text.count("will be read again") > 4)
        assert (intake.horizon(), intake.aside, intake.trouble) == (horizon, {}, "unread")
        proxy.rewrite = withholding()
        wait_until(lambda: intake.trouble is None)
    assert intake.mails == [mail(1), mail(2)]


def test_a_mail_deleted_during_a_pass_blocks_nothing(dovecot, user, settings, intake):
    dovecot.deliver(user, *map(mail, range(1, 53)))
    take = intake.take

    async def delete_ahead(arrival):
        if arrival.bookmark.uid == 1:
            with dovecot.session(user) as client:
                client.select()
                client.store("51", "+FLAGS", r"\Deleted")
                client.expunge()
        await take(arrival)

    intake.take = delete_ahead
    catch_up(settings, intake)
    assert intake.mails == [*map(mail, range(1, 51)), mail(52)]


def test_after_a_renumbering_only_recent_mail_is_taken_even_if_interrupted(dovecot, user, settings):
    horizon = now() - timedelta(hours=2)
    for name, minutes in [("later", 60), ("near", -1), ("old", -180), ("last", 90), ("ancient", -99_999)]:
        dovecot.deliver(user, mail(name), time=horizon + timedelta(minutes=minutes))
    intake = MemoryIntake(Bookmark(uidvalidity=1, uid=3), horizon)
    take, interruptions = intake.take, [OSError()]

    async def fail_once(arrival):
        if arrival.raw == mail("later") and interruptions:
            raise interruptions.pop()
        await take(arrival)

    intake.take = fail_once
    catch_up(settings, intake)
    assert intake.mails == [mail("near"), mail("near"), mail("later"), mail("last")]
    assert intake.bookmark().uid == 5


def test_a_mailbox_restored_to_before_the_bookmark_is_still_read(dovecot, user, settings, intake):
    intake.move_bookmark(replace(intake.bookmark(), uid=40))
    dovecot.deliver(user, mail(1))
    catch_up(settings, intake)
    assert (intake.mails, intake.bookmark().uid) == ([mail(1)], 1)


@pytest.mark.parametrize("security", ["tls", "starttls"])
@pytest.mark.parametrize("kind", ["password", "token"])
def test_mail_comes_over_verified_tls(dovecot, user, intake, security, kind):
    port = dovecot.tls_port if security == "tls" else dovecot.port
    settings = ImapSettings(LOOPBACK, user, port, security, poll_seconds=0.05, **{kind: PASSWORD})
    with pytest.raises(InputError, match=r"not trusted.*imap\.ca_file"):
        check_mailbox(settings)
    with watching(replace(settings, ca_file=dovecot.ca_file), intake):
        read_past_now(intake)
        dovecot.deliver(user, mail(1))
        read_past_now(intake)
    assert intake.mails == [mail(1)]


def test_no_password_is_sent_when_starttls_is_not_offered(proxy, settings):
    proxy.rewrite = lambda answer: answer.replace(b" STARTTLS", b"")
    with pytest.raises(InputError, match=r"imap\.security"):
        check_mailbox(replace(settings, security="starttls"))
    assert not re.search(b"LOGIN|AUTHENTICATE", proxy.heard)


def test_the_check_describes_the_mailbox_or_says_what_to_mend(dovecot, user, settings):
    dovecot.deliver(user, mail(1))
    assert re.search(r"INBOX .* 1 mail.*IDLE", check_mailbox(settings))
    for changes, advice in [
        ({"port": free_port()}, "no connection.*imap.port"),
        ({"security": "tls"}, "imap.security"),
        ({"password": Secret(command=("echo", "hunter2 é"))}, "login is refused.*imap.password"),
        ({"password": Secret(env="NOMIC_NOT_SET")}, "NOMIC_NOT_SET"),
        ({"folder": "Règles"}, 'imap.folder, which is "Règles"'),
    ]:
        with pytest.raises(InputError, match=advice) as refusal:
            check_mailbox(replace(settings, **changes))
        assert "hunter2" not in str(refusal.value)


def test_a_server_that_never_greets_does_not_delay_the_stop():
    intake = MemoryIntake()
    with socket.create_server((LOOPBACK, 0)) as silent:
        with watching(ImapSettings(LOOPBACK, "nomic", silent.getsockname()[1], "none", PASSWORD), intake):
            connection, _ = silent.accept()
        connection.close()
    assert intake.horizons == []
