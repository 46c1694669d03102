"""What a served game costs as it grows: the CPU of this process, which serves it on a clock set by hand."""

import asyncio
import random
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count

from gateway.config.settings import load_settings
from gateway.game.ruleset_files import load_ruleset
from gateway.server.hosted_game import HostedGame, create_game
from gateway.server.server import Server
from gateway.storage.database import to_micros
from gateway.transports.arrival import Arrival
from rules_engine import next_time
from tests.bench.history import PLAYERS, START, address_of, write_mail
from tests.bench.sink import running_sink
from tests.support.games import ADDRESS, ENDING, OPENING
from tests.support.servers import LOOPBACK

_WORDS = ["lune", "jardin", "rivière", "montagne", "chemin", "nuage", "forêt", "papier", "orange", "violon"]
_GAME_TOML = f"""format = 1
game.address = "{ADDRESS}"
relay = {{ host = "{LOOPBACK}", port = %d }}
"""


class _Game:
    def __init__(self, folder, relay, players):
        self.time, self._ids, self._chance = START, count(1), random.Random(2006)
        create_game(folder, ADDRESS, load_ruleset(), lambda: self.time)
        (folder / "game.toml").write_text(_GAME_TOML % relay)
        self.hosted = HostedGame(load_settings(folder), lambda: self.time)
        with self.hosted.acting() as at:
            self.members = [self.hosted.enrolment.admit(name, address_of(name), at) for name in players]
        self.server = Server(self.hosted)

    async def wait(self, **delay):
        self.time += timedelta(**delay)
        await self.server.settle()

    async def send(self, rank, subject, text, parent=None):
        member, message_id = self.members[rank % len(self.members)], f"<{next(self._ids)}@bench.test>"
        raw = write_mail(member.name, subject, text, message_id, self.time, parent)
        personal = member.personal_address(self.hosted.settings.game)
        await self.server.intake.take(Arrival(raw, "smtp", member.address, (personal,)))
        await self.wait(seconds=20)
        return message_id

    async def invite_and_propose(self, rank):
        root = await self.send(rank, "[Invitation] Ajout", f"« {OPENING}… »")
        ending = ENDING.replace("un zeugma", " ".join(self._chance.sample(_WORDS, 5)))
        await self.send(rank + 1, "[Proposition]", f"… {ending}", root)
        return root

    async def vote(self, rank, root):
        for voter in range(rank, rank + 3):
            await self.send(voter, "[Vote]", "P1", root)


async def adding_rounds(game, rounds):
    """One after the other, each with its ballot, reminder and result, and the digest every week."""
    for rank in range(rounds):
        root = await game.invite_and_propose(rank)
        await game.wait(hours=51)
        await game.vote(rank, root)
        for _ in range(2):
            await game.wait(hours=40)
    return len(game.hosted.store.game.rules) - 24


async def open_invitations(game, invitations):
    """All are open together, and then decided."""
    await game.wait(days=6)  # on a Sunday, rule 19 sets no limit
    roots = [await game.invite_and_propose(rank) for rank in range(invitations)]
    await game.wait(hours=51)
    for rank, root in enumerate(roots):
        await game.vote(rank, root)
    for _ in range(2):
        await game.wait(hours=40)
    return len(game.hosted.store.game.rules) - 24


def cpu_seconds(folder, play, size):
    """After a short game, so that what a process loads only once does not flatter the ratio."""
    _cpu_seconds(folder.with_suffix(".first"), adding_rounds, 3)
    return _cpu_seconds(folder, play, size)


def _cpu_seconds(folder, play, size):
    async def run(game):
        async with game.server.running():
            await game.wait()
            start = time.process_time()
            adopted = await play(game, size)
            assert adopted == size, f"{adopted} of {size} rules were adopted"
            return time.process_time() - start

    with running_sink() as (port, _):
        game = _Game(folder, port, PLAYERS[:5])
        with closing(game.hosted.database):
            return asyncio.run(run(game))


def pauses_for_a_digest(folder):
    """The most seconds for which the server does nothing else: after a restart, and then the next time."""
    clock = [datetime.now(UTC)]
    hosted = HostedGame(load_settings(folder), lambda: clock[0])
    server, rounds = Server(hosted), list(hosted.store.game.invitations.values())

    def longest_pause():
        hosted.database.set_note("digest", to_micros(rounds[-4].published))  # a week of play
        noted, longest = hosted.database.note("digest"), 0
        while hosted.database.note("digest") == noted:
            clock[0] += timedelta(seconds=1)
            start = time.monotonic()
            server.work()
            longest = max(longest, time.monotonic() - start)
        return longest

    with closing(hosted.database):
        clock[0] = next_time(clock[0], hosted.settings.game.zone, hour=12, weekday=0)
        hosted.database.set_note("digest", to_micros(clock[0]))
        while server.work():
            pass
        return longest_pause(), longest_pause()
