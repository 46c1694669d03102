"""How the cost of `replay` grows along each axis of a game. The games are invented.

Run `python -m tests.bench.replay_growth [AXIS...]` to measure some alone.
"""

import io
import json
import random
import sys
import tempfile
import time
from contextlib import redirect_stdout
from datetime import timedelta
from itertools import count, product
from pathlib import Path
from statistics import mean

from gateway.cli.main import main
from tests.bench.history import START, write_mail
from tests.support.games import OPENING

_RUNS = 3
_SYLLABLES = [consonant + vowel for consonant, vowel in product("bdfgklmnrstz", "aiou")]
_VOTES = ["P{number}", "Ma voix va à la proposition {number}, bien sûr.", "Je vote pour celle de {author}."]


class _Archive:
    """Its names and texts depend on its seed, so that no run gains by what an earlier one left in a cache."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.mails = []

    def word(self):
        return "".join(self.chance.choices(_SYLLABLES, k=4))

    def players(self, total):
        return [f"{self.word()} {self.word()}".title() for _ in range(total)]

    def ending(self):
        return f"doit offrir un {self.word()} et un {self.word()} à chacun des autres joueurs."

    def send(self, hours, player, subject, text, parent=None):
        message_id, at = f"<{len(self.mails)}@bench.test>", START + timedelta(hours=hours)
        self.mails.append((at, write_mail(player, subject, text, message_id, at, parent)))
        return message_id

    def invite(self, hours, player, opening=OPENING):
        return self.send(hours, player, "[Invitation] Ajout", f"« {opening}… »")

    def reply(self, hours, player, tag, text, parent):
        return self.send(hours, player, f"{tag} Re: [Invitation] Ajout".strip(), text, parent)

    def play_round(self, hours, inviter, others, opening=OPENING, ending=None):
        """The first of `others` proposes, and all of them adopt it."""
        root = self.invite(hours, inviter, opening)
        self.reply(hours + 1, others[0], "[Proposition]", f"… {ending or self.ending()}", root)
        self.reply(hours + 50.5, inviter, "", f"Que devient le {self.word()} ?", root)
        for player in others:
            self.reply(hours + 51, player, "[Vote]", "P1", root)

    def write(self, path):
        with path.open("wb") as file:
            for at, raw in sorted(self.mails, key=lambda mail: mail[0]):
                file.write(b"From bench %s\n%s\n" % (at.ctime().encode(), raw))
        return path


# Each axis fills an archive, and gives how many things of that size the replay must then show.


def _propositions(archive, size):
    inviter, *players = archive.players(1 + size)
    root = archive.invite(0, inviter)
    for player in players:
        archive.reply(1, player, "[Proposition]", f"… {archive.ending()}", root)
    return lambda game: len(game["invitations"][0]["propositions"])


def _crowded_round(archive, size):
    inviter, *players = archive.players(1 + size)
    root = archive.invite(0, inviter)
    for rank, player in enumerate(players):
        ending = archive.ending()
        archive.reply(1, player, "[Proposition]", f"… {ending}", root)
        archive.reply(2, players[rank - 1], "", f"> {ending}\n\nPourquoi un {archive.word()} ?", root)
        chosen = archive.chance.randrange(size)
        vote = _VOTES[rank % len(_VOTES)].format(number=chosen + 1, author=players[chosen])
        archive.reply(51, player, "[Vote]", vote, root)
    return lambda game: len(game["invitations"][0]["votes"])


def _players(archive, size):
    players = archive.players(size)
    for rank in range(3):
        archive.play_round(104 * rank, players[1], players)
    return lambda game: len(game["invitations"][-1]["votes"])


def _rules(archive, size):
    inviter, *players = archive.players(6)
    for rank in range(size):
        archive.play_round(104 * rank, inviter, players)
    return _adopted


def _open_invitations(archive, size):
    players = archive.players(5)
    for rank, inviter in enumerate(archive.players(size)):
        archive.play_round(rank / size, inviter, players)
    return _adopted


def _thread_depth(archive, size):
    players = archive.players(5)
    parent = archive.invite(0, players[0])
    for rank in range(size):
        parent = archive.reply(1, players[rank % 5], "", f"Que devient le {archive.word()} ?", parent)
    return lambda game: sum(mail["verdict"] == "discussion" for mail in game["messages"])


def _motions(archive, size):
    """All are open at once."""
    inviter, *players = archive.players(6)
    archive.play_round(0, inviter, players)
    for rank, player in enumerate(archive.players(size)):
        archive.send(200 + rank / size, player, "[Constat] Règle 24", f"{inviter} gagne {1 + rank} zeugma.")
        archive.send(202, players[rank % 5], f"[Appui] M{1 + rank}", "")
    return lambda game: sum(motion["outcome"] == "passed" for motion in game["motions"])


def _lectures(archive, size):
    """Each has its own tag. One that hears every vote would add its own cost to each."""
    inviter, *players = archive.players(6)
    for rank in range(size):
        tag = archive.word().title()
        ending = f"écrire [{tag}] pour gagner {1 + rank % 9} zeugma."
        archive.play_round(104 * rank, inviter, players, "Une fois par mois, un joueur peut", ending)
        archive.send(104 * rank + 103, players[0], f"[{tag}]", "")
    return lambda game: sum(rule["reading"] is not None for rule in game["rules"])


def _adopted(game):
    return sum(held["outcome"] == "adopted" for held in game["invitations"])


AXES = {
    "propositions": ("Propositions on one Invitation", 100, _propositions),
    "crowd": ("Propositions, remarks and votes on one Invitation", 100, _crowded_round),
    "players": ("players, who all vote three times", 100, _players),
    "rules": ("rounds that each add a rule", 50, _rules),
    "open": ("open Invitations", 30, _open_invitations),
    "depth": ("replies, each to the last", 100, _thread_depth),
    "motions": ("open motions", 50, _motions),
    "lectures": ("rounds that each add a Lecture", 50, _lectures),
}


def _replay(archive, folder):
    """The CPU time and the result. It runs in this process, as a start would hide a small game's cost."""
    path, output = archive.write(folder / "axis.mbox"), io.StringIO()
    start = time.process_time()
    with redirect_stdout(output):
        main(["replay", str(path), "--json", "--readings"])
    return time.process_time() - start, json.loads(output.getvalue())


def replay_growth(folder, axes=tuple(AXES)):
    seeds = count()

    def seconds(fill, size):
        archive = _Archive(next(seeds))
        counted = fill(archive, size)
        spent, game = _replay(archive, folder)
        if counted(game) != size or game["faults"]:
            raise RuntimeError(f"{fill.__name__} played {counted(game)} of {size}: {game['faults']}")
        return spent - _replay(_Archive(0), folder)[0]

    for what, size, fill in map(AXES.get, axes):
        seconds(fill, size)  # to import and compile what it needs
        # Small games on each side of a large one last as long as it does, so a slow minute falls on both.
        runs = []
        for _ in range(_RUNS):
            *small, large = (seconds(fill, each) for each in (*[size] * 5, 10 * size))
            small += [seconds(fill, size) for _ in range(5)]
            runs.append((mean(small), large))
        before, after = sorted(runs, key=lambda run: run[1] / run[0])[_RUNS // 2]
        found = f"{after:.2f} s, a tenth of them {before:.3f} s: {after / before:.1f} times"
        yield f"Replay of {10 * size:,} {what}: {found} (at most 12)", after <= 12 * before


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for line, is_met in replay_growth(Path(scratch), sys.argv[1:] or tuple(AXES)):
            print(f"{'met ' if is_met else 'MISS'}  {line}", flush=True)
