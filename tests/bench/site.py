"""The site's measures: all of it at two sizes of game, and its update after one more move."""

import resource
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count

from gateway.config.settings import load_settings
from gateway.game.ruleset_files import load_ruleset
from gateway.game.scheduler import Scheduler
from gateway.server.hosted_game import HostedGame, create_game
from gateway.tools.replay import SendersByAddress
from tests.bench.history import PLAYERS, address_of, write_mail
from tests.support.games import ADDRESS, ENDING, NOMIC, OPENING

_SIZES = (50, 500)
_RUNS = 3
_ROUND = timedelta(hours=104)


class _AddingGame:
    """Each round adds a rule, by the votes of twenty players. The last vote is still open."""

    def __init__(self, folder, rounds):
        self.folder, self.site, self._ids = folder, folder / "site", count()
        self._now = datetime.now(UTC)
        start = self._now - timedelta(hours=51) - rounds * _ROUND
        create_game(folder, ADDRESS, load_ruleset(), lambda: start)
        self.hosted = hosted = HostedGame(load_settings(folder), lambda: start)
        with hosted.acting() as at:
            for name in PLAYERS:
                hosted.enrolment.admit(name, address_of(name), at)
        self._scheduler = Scheduler(hosted.store, SendersByAddress(hosted.store), hosted.settings.limits)
        moves = []
        for number in range(1, rounds + 2):
            at = start + (number - 1) * _ROUND
            moves.append((at, PLAYERS[number % 20], "[Invitation] Ajout", f"« {OPENING}… »"))
            moves.append((at, PLAYERS[(number + 1) % 20], f"[Proposition] #{number}", f"… {ENDING}"))
            voters = PLAYERS if number <= rounds else []
            moves += [(at + timedelta(hours=51), each, f"[Vote] #{number}", "P1") for each in voters]
        self._open = rounds + 1
        self._play(moves)
        assert max(hosted.store.game.rules) == 23 + rounds

    def vote(self, player):
        self._play([(self._now, player, f"[Vote] #{self._open}", "P1")])
        assert player in self.hosted.store.game.invitations[self._open].votes

    def seconds_to_write(self, *flags):
        """Of CPU, for the whole process."""
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(
            [*NOMIC, "site", *flags, self.folder, self.site], stdout=subprocess.DEVNULL, check=True
        )
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    def files(self):
        return {path: path.stat() for path in self.site.rglob("*") if path.is_file()}

    def _play(self, moves):
        store = self.hosted.store
        with store.writing():
            for at, *move in moves:
                store.inbox.add(write_mail(*move, f"<{next(self._ids)}@bench.test>", at), at, "archive")
        while self._scheduler.work(self._now):
            store.keep_snapshot()


def site(folder):
    """Yields what was found, and whether that meets its target."""
    wholes, sizes, moves, rewritten = zip(*(_measure(folder / f"site{n}", n) for n in _SIZES), strict=True)
    about = f"after {_SIZES[1]} adding rounds and after {_SIZES[0]}"
    for name, unit, (small, large) in (("size", "MB", sizes), ("CPU", "s", wholes)):
        found = f"{large:.1f} and {small:.1f} {unit}: {large / small:.1f} times"
        yield f"Site's {name} {about}: {found} (at most 12)", large <= 12 * small
    found = f"{moves[1]:.2f} and {moves[0]:.2f} s of CPU"
    yield f"Site's update for one vote, {about}: {found} (at most 3 times)", moves[1] <= 3 * moves[0]
    found = f"{rewritten[1]} and {rewritten[0]}"
    yield f"Files changed by one vote: {found} (the round, the voter, the archive)", set(rewritten) == {3}


def _measure(folder, rounds):
    game = _AddingGame(folder, rounds)
    with closing(game.hosted.database):
        whole = min(game.seconds_to_write() for _ in range(_RUNS))
        megabytes = sum(each.st_size for each in game.files().values()) / 1e6
        game.seconds_to_write("--update")
        moves, rewritten = [], 0
        for player in PLAYERS[:_RUNS]:
            before = {path: each.st_mtime_ns for path, each in game.files().items()}
            game.vote(player)
            moves.append(game.seconds_to_write("--update"))
            changed = sum(before.get(path) != each.st_mtime_ns for path, each in game.files().items())
            rewritten = max(rewritten, changed)
    return whole, megabytes, min(moves), rewritten
