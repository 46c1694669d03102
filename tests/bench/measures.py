"""Each measure gives lines: what was found, and whether that meets its target."""

import asyncio
import json
import re
import shutil
import signal
import subprocess
import sys
import time
import timeit
import tomllib
from functools import cached_property
from itertools import cycle, islice
from statistics import mean, median

from gateway.language import lecture_reader
from tests.bench import replay_growth, serve_growth, site, traffic
from tests.bench.history import PLAYERS, address_of, write_mbox
from tests.bench.lists import Mailman, Nomic, connect, resident_mib
from tests.bench.sink import running_sink
from tests.bench.slow_disk import FLUSH_SECONDS, slow_disk_environment
from tests.support.engine import Engine
from tests.support.games import NOMIC, ROOT

_RUNS = 3
_VOTES, _LONE_VOTES = 500, 19
_REFUSING = r"Seul|doit|changer|samedi|décembre|pas voter|une heure|dure|fait une Proposition le"
_BARE_PARSE = "import mailbox, sys\nfor message in mailbox.mbox(sys.argv[1]): pass"


def _seconds(*command):
    start = time.monotonic()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - start


def _medians(*measures):
    """Taken in turns, so that a slow minute of the machine falls on all of them."""
    return [
        median(each)
        for each in zip(*([measure() for measure in measures] for _ in range(_RUNS)), strict=True)
    ]


def _seconds_to_start(the_list, **options):
    """Until it has accepted a mail."""
    with running_sink() as (port, _):
        start = time.monotonic()
        with the_list.running(port, **options), connect(the_list.port) as client:
            ((_, player, raw),) = traffic.votes(PLAYERS, 1)
            client.sendmail(address_of(player), [the_list.recipient(player)], raw)
            return time.monotonic() - start


def _cost_of_a_vote(*games):
    """In milliseconds, for each of two games; then the memory of the first."""
    with running_sink() as (port, deliveries), games[0].running(port), games[1].running(port):
        for game in games:
            traffic.relay(game, deliveries, 20)
        timers = (lambda game=game: traffic.seconds_to_relay(game, deliveries, _VOTES) for game in games)
        return *(1000 * seconds / _VOTES for seconds in _medians(*timers)), resident_mib(games[0].pid)


class Bench:
    def __init__(self, folder, mailman_program):
        self._folder, self._mailman_program = folder, mailman_program

    @cached_property
    def _mailman(self):
        return Mailman(self._folder / "mailman", self._mailman_program)

    @cached_property
    def _long_game(self):
        return Nomic(self._folder / "long", past_mails=100_000)

    def relay(self):
        ours, theirs = Nomic(self._folder / "relay"), self._mailman
        copy_and_receipt = ([address_of(player) for player in PLAYERS[1:]], [address_of(PLAYERS[0])])
        pipelined = Nomic(self._folder / "pipelined")
        with (
            running_sink() as (port, deliveries),
            running_sink(pipelining=True) as (other_port, other_deliveries),
            ours.running(port),
            theirs.running(port),
            pipelined.running(other_port),
        ):
            for each, seen in ((ours, deliveries), (theirs, deliveries), (pipelined, other_deliveries)):
                traffic.relay(each, seen, 20)  # to warm up
            pipelined_seconds, seconds, their_seconds, bare, floor = _medians(
                lambda: traffic.seconds_to_relay(pipelined, other_deliveries, _VOTES),
                lambda: traffic.seconds_to_relay(ours, deliveries, _VOTES),
                lambda: traffic.seconds_to_relay(theirs, deliveries, _VOTES),
                lambda: traffic.seconds_to_receive(port, PLAYERS, _VOTES),
                lambda: traffic.seconds_to_receive(port, PLAYERS, _VOTES, copy_and_receipt),
            )
            delay, their_delay = (
                traffic.median_delay(each, deliveries, _LONE_VOTES) for each in (ours, theirs)
            )
            memory, their_memory = resident_mib(ours.pid), resident_mib(theirs.pid)
        for about, taken in (("Relayed", seconds), ("Relayed to a sink that pipelines", pipelined_seconds)):
            found = f"{_VOTES / taken:.0f} mails/s, Mailman {_VOTES / their_seconds:.1f}"
            yield (
                f"{about}: {found}: {their_seconds / taken:.1f} times (at least 8)",
                their_seconds >= 8 * taken,
            )
        found = f"{seconds:.2f} s, the sink alone {floor:.2f} s, bare aiosmtpd {bare:.3f} s"
        yield f"{_VOTES} mails: {found}: {seconds / bare:.1f} times (at most 12)", seconds <= 12 * bare
        found = f"{1000 * delay:.1f} ms, Mailman {1000 * their_delay:.0f} ms"
        yield f"Delay: {found}: 1/{their_delay / delay:.0f} (at most 1/100)", 100 * delay <= their_delay
        found = f"{memory:.0f} MiB, Mailman {their_memory:.0f} MiB: 1/{their_memory / memory:.1f}"
        yield f"Memory: {found} (at most 100 MiB and 1/15)", memory <= min(100, their_memory / 15)

    def slow_disk(self):
        game, environment = Nomic(self._folder / "slow"), slow_disk_environment(self._folder)
        with running_sink() as (port, deliveries), game.running(port, environment=environment):
            traffic.relay(game, deliveries, 20)
            alone, together = _medians(
                lambda: _VOTES / traffic.seconds_to_relay(game, deliveries, _VOTES),
                lambda: _VOTES / traffic.seconds_to_relay(game, deliveries, _VOTES, connections=10),
            )
        about, most = f"Flushes of {1000 * FLUSH_SECONDS:.0f} ms", 1 / FLUSH_SECONDS
        # One connection waits for a flush before each 250.
        yield f"{about}, one connection: {alone:.0f} mails/s (at least 35, of {most:.0f})", alone >= 35
        yield (
            f"{about}, ten connections: {together:.0f} mails/s (over {most:.0f})",
            together > most,
        )

    def serve_growth(self):
        for play, size in ((serve_growth.adding_rounds, 50), (serve_growth.open_invitations, 30)):
            # The small game is played on each side of the large one, since the machine's speed drifts.
            *small, after, third, fourth = (
                serve_growth.cpu_seconds(self._folder / f"{play.__name__}-{rank}", play, size * times)
                for rank, times in enumerate((1, 1, 10, 1, 1))
            )
            before = mean([*small, third, fourth])
            found = f"{before:.1f} s, then {after:.1f} s of CPU: {after / before:.1f} times"
            about = f"{size} to {10 * size} {play.__name__.replace('_', ' ')}"
            yield f"Serving {about}: {found} (at most 12)", after <= 12 * before

    def replay(self):
        archive = write_mbox(self._folder / "replay.mbox", 20_000)
        ours, bare = _medians(
            lambda: _seconds(*NOMIC, "replay", archive, "--json"),
            lambda: _seconds(sys.executable, "-c", _BARE_PARSE, archive),
        )
        found = f"{ours:.1f} s, bare parse {bare:.2f} s"
        yield f"Replay of 20,000: {found}: {ours / bare:.1f} times (at most 6)", ours <= 6 * bare

    def growth(self):
        sizes = (2_000, 20_000, 200_000)
        times = [
            _seconds(*NOMIC, "replay", write_mbox(self._folder / "growth.mbox", n), "--json") for n in sizes
        ]
        for size, before, after in zip(sizes[1:], times, times[1:], strict=False):
            found = f"{after:.1f} s, a tenth of it {before:.1f} s"
            yield (
                f"Replay of {size:,}: {found}: {after / before:.1f} times (at most 12)",
                after <= 12 * before,
            )

    def replay_growth(self):
        return replay_growth.replay_growth(self._own_folder("replay_growth"))

    def site(self):
        return site.site(self._own_folder("site"))

    def restart(self):
        game = self._long_game
        crash, limit = _medians(
            lambda: _seconds_to_start(game, stop=signal.SIGKILL), lambda: _seconds_to_start(self._mailman) / 3
        )
        clean, status, as_json = _medians(
            lambda: _seconds_to_start(game),
            lambda: _seconds(*NOMIC, "status", game.folder),
            lambda: _seconds(*NOMIC, "status", game.folder, "--json"),
        )
        about = f"100,000 mails, {game.rules} rules"
        found = {"Restart": clean, "Restart after SIGKILL": crash, "status": status, "status --json": as_json}
        for name, seconds in found.items():
            yield (
                f"{name} ({about}): {seconds:.2f} s (a third of Mailman's start: {limit:.2f} s)",
                seconds < limit,
            )

    def vote(self):
        long, short, memory = _cost_of_a_vote(self._long_game, Nomic(self._folder / "short"))
        found = f"{long:.2f} ms after 100,000 mails, {short:.2f} ms in a new game"
        yield f"One more vote: {found} (the same, within 10%)", long <= 1.1 * short
        yield f"Memory after 100,000 mails: {memory:.0f} MiB (at most 100)", memory <= 100

    def digest(self):
        copy = shutil.copytree(self._long_game.folder, self._folder / "digest")
        first, later = serve_growth.pauses_for_a_digest(copy)
        found = f"{1000 * later:.0f} ms, and {1000 * first:.0f} ms after a restart"
        yield f"Longest pause for a digest, after 100,000 mails: {found} (under 500)", max(first, later) < 0.5

    def lectures(self):
        texts = tomllib.loads((ROOT / "tests/rules_engine/lectures/adopted.toml").read_text())
        reader = lecture_reader(Engine().game)
        reader.read(texts["s001"])  # loads the grammar
        slowest = max(
            min(timeit.repeat(lambda text=text: reader.read(text), number=1, repeat=3))
            for text in texts.values()
        )
        yield f"Slowest parse of {len(texts)} Lectures: {1000 * slowest:.0f} ms (under 50)", slowest < 0.05
        # Without those that would refuse the votes, or the Invitation that they answer.
        usable = [text for text in texts.values() if "Jogo" not in text and not re.search(_REFUSING, text)]
        with_them, without, _ = _cost_of_a_vote(
            Nomic(self._folder / "lectures", lectures=list(islice(cycle(usable), 100))),
            Nomic(self._folder / "none"),
        )
        found = f"{with_them:.2f} ms with 100 Lectures, {without:.2f} ms with none"
        yield f"One more vote: {found} (at most twice)", with_them <= 2 * without

    def burst(self):
        game = Nomic(self._folder / "burst", players=[f"Joueur n{number}" for number in range(1000)])
        with running_sink() as (port, deliveries), game.running(port):
            connect(game.port).close()
            start = time.monotonic()
            tokens = asyncio.run(traffic.burst(game))
            receipts = traffic.last_delivery(deliveries, tokens, len(tokens), receipts_only=True)
        status = json.loads(subprocess.check_output([*NOMIC, "status", game.folder, "--json"]))
        counted = len(status["invitations"][0]["votes"])
        copies = (
            sum(each.recipients for each in deliveries if each.recipients > 1 and each.time < receipts)
            / 1000**2
        )
        found = (
            f"{counted} counted; last receipt at {receipts - start:.1f} s, before {1 - copies:.1%} of copies"
        )
        yield f"Burst of 1,000 votes: {found}", counted == 1000 and copies < 0.1

    def _own_folder(self, name):
        (folder := self._folder / name).mkdir()
        return folder
