"""Sends votes to a list, and times what reaches the sink."""

import asyncio
import secrets
import smtplib
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from itertools import cycle, islice

import aiosmtplib

from tests.bench.history import address_of, write_mail
from tests.bench.lists import OPEN_INVITATION, connect
from tests.support.games import ADDRESS
from tests.support.servers import LOOPBACK


def votes(players, count):
    """Each with its token and its player. They have a comment, or they would not be relayed."""
    made = []
    for player in islice(cycle(players), count):
        token, subject = f"timed.{secrets.token_hex(6)}", "[Vote] Re: [Invitation] Ajout"
        raw = write_mail(
            player,
            subject,
            "Je vote P1. Elle est belle.",
            f"<{token}@bench.test>",
            datetime.now(UTC),
            OPEN_INVITATION,
        )
        made.append((token, player, raw.replace(b"\n", b"\r\n")))
    return made


def last_delivery(deliveries, tokens, recipients, *, receipts_only=False):
    """Waits until these mails have reached so many recipients in all, and gives that instant."""
    seen, give_up = 0, time.monotonic() + 600
    while time.monotonic() < give_up:
        for delivery in deliveries[seen:]:
            seen += 1
            if delivery.token in tokens and (delivery.recipients == 1 or not receipts_only):
                recipients -= delivery.recipients
            if recipients <= 0:
                return delivery.time
        time.sleep(0.01)
    raise TimeoutError(f"{recipients} deliveries never came")


def relay(the_list, deliveries, count, connections=1):
    """Sends votes. Gives three instants: the start, the last 250, the last delivery."""
    batch = votes(the_list.players, count)
    each = len(the_list.players)  # the author gets a receipt, or a copy

    def send(rank):
        for _, player, raw in batch[rank::connections]:
            clients[rank].sendmail(address_of(player), [the_list.recipient(player)], raw)
        return time.monotonic()

    with ExitStack() as stack, ThreadPoolExecutor(connections) as threads:
        clients = [stack.enter_context(connect(the_list.port)) for _ in range(connections)]
        start = time.monotonic()
        accepted = max(threads.map(send, range(connections)))
    return start, accepted, last_delivery(deliveries, {token for token, _, _ in batch}, count * each)


def seconds_to_relay(the_list, deliveries, count, connections=1):
    start, _, end = relay(the_list, deliveries, count, connections)
    return end - start


def median_delay(the_list, deliveries, count):
    """From the 250 of a lone vote to its last copy or its receipt."""
    timings = [relay(the_list, deliveries, 1) for _ in range(count)]
    return statistics.median(end - accepted for _, accepted, end in timings)


def seconds_to_receive(port, players, count, envelopes=([ADDRESS],)):
    """With no list in between. Each mail is sent once for each of the `envelopes`, a list of recipients."""
    batch = votes(players, count)
    with connect(port, smtplib.SMTP) as client:
        start = time.monotonic()
        for _, player, raw in batch:
            for recipients in envelopes:
                client.sendmail(address_of(player), recipients, raw)
        return time.monotonic() - start


async def burst(game):
    """Every player votes at once, each on a connection of their own. Gives the tokens."""

    async def vote(token, player, raw):
        async with aiosmtplib.SMTP(
            hostname=LOOPBACK, port=game.smtp_port, local_hostname="client.test", start_tls=False, timeout=300
        ) as client:
            await client.sendmail(address_of(player), [game.recipient(player)], raw)
        return token

    return set(await asyncio.gather(*(vote(*each) for each in votes(game.players, len(game.players)))))
