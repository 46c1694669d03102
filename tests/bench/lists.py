"""The two lists that are compared. Each is started by its own command, and receives by LMTP."""

import re
import signal
import smtplib
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gateway.config.settings import load_settings
from gateway.game.ruleset import Article
from gateway.game.ruleset_files import load_ruleset
from gateway.game.scheduler import Scheduler
from gateway.server.hosted_game import HostedGame, create_game
from gateway.tools.replay import SendersByAddress
from tests.bench.history import PLAYERS, START, address_of, history, write_mail
from tests.support.engine import TRIAL_RULE
from tests.support.games import ADDRESS, ENDING, NOMIC, OPENING
from tests.support.servers import LOOPBACK, free_port

OPEN_INVITATION = "<open@bench.test>"
_GAME_TOML = f"""format = 1
game.address = "{ADDRESS}"
proof.dkim = false
limits.mails_per_hour = 100000
"""
_MAILMAN_CFG = """[mailman]
layout: bench
[paths.bench]
var_dir: {folder}/var
[mta]
incoming: mailman.mta.null.NullMTA
smtp_host: 127.0.0.1
smtp_port: {relay}
lmtp_host: 127.0.0.1
lmtp_port: {port}
[webservice]
hostname: 127.0.0.1
port: {web}
"""


def connect(port, client=smtplib.LMTP):
    """As soon as the server answers."""
    give_up = time.monotonic() + 300
    while time.monotonic() < give_up:
        with suppress(ConnectionError):
            return client(LOOPBACK, port, "client.test", timeout=300)
        time.sleep(0.005)
    raise TimeoutError(f"nothing answers on port {port}")


def resident_mib(pid):
    """Of a process and its descendants."""
    own = int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    children = [
        each
        for task in Path(f"/proc/{pid}/task").iterdir()
        for each in (task / "children").read_text().split()
    ]
    return own + sum(map(resident_mib, children))


class Nomic:
    """A game with a vote open. Senders are proved by their personal address."""

    def __init__(self, folder, *, players=PLAYERS, past_mails=0, lectures=()):
        self.folder, self.players = folder, players
        self.port, self.smtp_port = free_port(), free_port()
        opened = datetime.now(UTC) - timedelta(hours=51)
        ruleset = load_ruleset()
        ruleset.rules += [Article(24 + n, TRIAL_RULE, reading=text) for n, text in enumerate(lectures)]
        create_game(folder, ADDRESS, ruleset, lambda: START)
        (folder / "game.toml").write_text(_GAME_TOML)
        hosted = HostedGame(load_settings(folder), lambda: START)
        with closing(hosted.database):
            with hosted.acting() as at:
                members = [hosted.enrolment.admit(name, address_of(name), at) for name in players]
                hosted.database.execute("DELETE FROM parcels")
                for each, raw in [*history(past_mails), *self._opening_mails(opened)]:
                    hosted.store.inbox.add(raw, each, "archive")
            self._personal = {each.name: each.personal_address(hosted.settings.game) for each in members}
            scheduler = Scheduler(hosted.store, SendersByAddress(hosted.store), hosted.settings.limits)
            while scheduler.work(datetime.now(UTC)):
                hosted.store.keep_snapshot()
            self.rules = len(hosted.store.game.rules)

    def recipient(self, player):
        return self._personal[player]

    @contextmanager
    def running(self, relay, stop=signal.SIGTERM, environment=None):
        ports = {"lmtp": self.port, "smtp": self.smtp_port, "relay": relay}
        flags = [f"--{name}={LOOPBACK}:{port}" for name, port in ports.items()]
        with (
            (self.folder / "log").open("a") as log,
            subprocess.Popen([*NOMIC, "serve", self.folder, *flags], stderr=log, env=environment) as process,
        ):
            self.pid = process.pid
            try:
                yield
            finally:
                process.send_signal(stop)

    def _opening_mails(self, at):
        first, second = self.players[:2]
        yield at, write_mail(first, "[Invitation] Ajout", f"« {OPENING}… »", OPEN_INVITATION, at)
        yield at, write_mail(second, "[Proposition]", f"… {ENDING}", "<p1@bench.test>", at, OPEN_INVITATION)


class Mailman:
    """A list of the same members, with Mailman's default settings."""

    def __init__(self, folder, program):
        folder.mkdir()
        self.folder, self.port, self.players = folder, free_port(), PLAYERS
        self._command = [program, "-C", folder / "mailman.cfg", "--run-as-root"]
        self._configure(relay=0)
        (folder / "members").write_text("\n".join(map(address_of, PLAYERS)))
        self._run("create", ADDRESS)
        self._run("addmembers", "-W", folder / "members", ADDRESS)

    def recipient(self, player):
        return ADDRESS

    @contextmanager
    def running(self, relay):
        self._configure(relay)
        self._run("start")
        try:
            yield
        finally:
            pid_file = self.folder / "var" / "master.pid"
            self._run("stop")
            while pid_file.exists():
                time.sleep(0.1)

    @property
    def pid(self):
        return int((self.folder / "var" / "master.pid").read_text())

    def _configure(self, relay):
        text = _MAILMAN_CFG.format(folder=self.folder, relay=relay, port=self.port, web=free_port())
        (self.folder / "mailman.cfg").write_text(text)

    def _run(self, *arguments):
        with (self.folder / "log").open("a") as log:
            subprocess.run([*self._command, *arguments], stdout=log, stderr=log, check=True)
