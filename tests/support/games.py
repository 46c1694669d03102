"""A served game without its sockets, on a clock that tests move by hand. All its mail is invented."""

import asyncio
import email
import email.policy
import json
import sys
from datetime import UTC, datetime
from email.message import EmailMessage
from itertools import count
from pathlib import Path

from gateway.config.settings import load_settings
from gateway.game.package import find_package
from gateway.game.ruleset import Article
from gateway.game.ruleset_files import load_ruleset
from gateway.server.hosted_game import HostedGame, create_game
from gateway.server.server import Server
from gateway.storage.outbox import DESTINATIONS
from gateway.transports.arrival import Arrival
from gateway.views.status import as_json
from rules_engine import later

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "plugins" / "examples"
NOMIC = [sys.executable, "-P", "-m", "gateway.cli"]

ADDRESS = "nomic@example.org"
MAINTAINER = "maintainer@example.org"
PLAYERS = ("Hugo", "Jogo", "JV Gruat", "Raymond")
MONDAY = datetime(2024, 11, 4, 9, tzinfo=UTC)
OPENING = "Tout joueur qui oublie de voter"
ENDING = "doit offrir un zeugma à chacun des autres joueurs."

_ids = count(1)


def address_of(player):
    return f"{player.lower().replace(' ', '.')}@example.org"


def mail(player, subject, text="", *, reply_to=None, to=ADDRESS, message_id=None, sender=None, headers=None):
    message = EmailMessage()
    message["From"] = f'"{player}" <{sender or address_of(player)}>'
    message["To"] = to
    message["Subject"] = subject
    if message_id != "":
        message["Message-ID"] = message_id or f"<m{next(_ids)}@mail.test>"
    if reply_to:
        message["In-Reply-To"] = reply_to
    for name, value in (headers or {}).items():
        message[name] = value
    message.set_content(text)
    return message


def parse(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)


def text_of(message, kind="plain"):
    return message.get_body([kind]).get_content().replace("\r\n", "\n")


class Game:
    """`rules` adds or rewords rules by number; `settings` is TOML, added at the end of game.toml."""

    def __init__(
        self, folder, *, rules=None, players=PLAYERS, trust_from=True, settings="", resolve=None, package=None
    ):
        self.folder = folder
        self.time = MONDAY
        self.sent = []
        self._options = {"trust_from": trust_from, "resolve": resolve or (lambda name: None)}
        package = find_package(package and str(package))
        ruleset = load_ruleset(None, package)
        changed = {number: Article(number, text) for number, text in (rules or {}).items()}
        ruleset.rules = list(({rule.number: rule for rule in ruleset.rules} | changed).values())
        create_game(
            folder, ADDRESS, ruleset, self.now, readings="readings = true" in settings, package=package
        )
        head = f'format = 1\n[game]\naddress = "{ADDRESS}"\nmaintainers = ["{MAINTAINER}"]\n'
        head += f'name = "{package.name}"\ntimezone = "{package.timezone}"\n' * (
            package.reference != "exquis"
        )
        (folder / "game.toml").write_text(head + settings)
        self.hosted = None
        self.restart()
        for player in players:
            with self.hosted.acting() as at:
                self.hosted.enrolment.admit(player, address_of(player), at)
        self.work()
        self.welcomes, self.sent = self.sent, []

    @classmethod
    def stored_in(cls, folder, time):
        """One that exists already. It does not believe From."""
        game = cls.__new__(cls)
        game.folder, game.time, game.sent, game.hosted = folder, time, [], None
        game._options = {"trust_from": False, "resolve": lambda name: None}
        game.restart()
        return game

    def now(self):
        return self.time

    def restart(self):
        """As after a crash: nothing is saved on the way out."""
        if self.hosted:
            self.hosted.database.close()
        self.hosted = HostedGame(load_settings(self.folder), self.now)
        self.server = Server(self.hosted, **self._options)
        self.store, self.game = self.hosted.store, self.hosted.store.game

    def at(self, hours):
        """Goes to so many hours after the start, and does what is due."""
        self.time = later(MONDAY, hours=hours)
        return self.work()

    def work(self):
        while self.server.work():
            pass
        outbox = self.hosted.outbox
        for destination in DESTINATIONS:
            while delivery := outbox.next(destination, self.time):
                self.sent.append((delivery.recipients, parse(delivery.raw)))
                outbox.finish(delivery)
        return self

    def receive(self, message, door="smtp", **envelope):
        raw = message if isinstance(message, bytes) else message.as_bytes()
        asyncio.run(self.server.intake.take(Arrival(raw, door, **envelope)))

    def send(self, player, subject, text="", **options):
        """Gives the mail's Message-ID."""
        message = mail(player, subject, text, **options)
        self.receive(message)
        self.work()
        return message["Message-ID"]

    def open_vote(self, invitation=f"[Invitation] Ajout : {OPENING}", *texts, start=0):
        """Jogo invites, Hugo proposes, and the vote opens. Gives the Invitation's Message-ID."""
        root = self.at(start).send("Jogo", invitation)
        for text in texts or [ENDING]:
            self.send("Hugo", "[Proposition]", text, reply_to=root)
        self.at(start + 50)
        return root

    def adopt(self, *invitation_and_text, start=0):
        root = self.open_vote(*invitation_and_text, start=start)
        for player in ("Hugo", "Raymond"):
            self.send(player, "[Vote]", "P1", reply_to=root)
        self.at(start + 100)
        return root

    def drop_in(self, name, source):
        (self.folder / "plugins" / f"{name}.py").write_text(source)
        return self.work()

    def mails_to(self, player, subject=""):
        address = player if "@" in player else address_of(player)
        return [message for to, message in self.sent if address in to and subject in message["Subject"]]

    def readers_of(self, message_id):
        """All who were sent that mail, each with their own keys or not."""
        return sorted(address for to, each in self.sent if each["Message-ID"] == message_id for address in to)

    def last_to(self, player, subject=""):
        return self.mails_to(player, subject)[-1]

    def status(self):
        return json.loads(json.dumps(as_json(self.store)))

    def verdict(self, message_id):
        """Of the last mail with that ID."""
        return [each for each in self.status()["messages"] if each["id"] == message_id][-1]["verdict"]
