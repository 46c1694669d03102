"""A site that is updated equals one written from nothing, and the update touches only what has changed."""

import asyncio
import os
import random
import shutil
from datetime import timedelta
from itertools import accumulate

import pytest

import gateway
from gateway.server.site_updates import keep_site_fresh
from gateway.transports.arrival import Arrival
from gateway.views.site.manifest import MANIFEST_FILE
from tests.support.games import ENDING, EXAMPLES, OPENING, mail
from tests.support.pages import ledger, page_of, publish, words

STEPS = 50
SECRET = "Les Votes sont envoyés en privé à l'arbitre, qui ne les révèle qu'au moment du dépouillement."
FREE = "Les jours de pluie, chacun rêve en silence à des girafes mélancoliques et bleues."
LECTURES = [
    "Quand un joueur vote, il gagne 1 zeugma et reçoit 1 « jeton ».",
    "Le titre de « Doge » revient au joueur le plus riche.",
    "Chaque lundi, le joueur le plus riche donne 2 zeugma au joueur le plus pauvre.",
    "Les votes sont secrets.",
]
FOOTERS = [
    "{{ game.scores.values() | sum }}",
    "{{ game.under_way | length }} {{ game.rules | length }}",
    "{{ game.score(game.players[0]) }} {{ game.now }}",
    "{{ game.no_such_thing }}",
]


def contents(site):
    return {
        path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
    }


def times(site):
    return {name: (site / name).stat().st_mtime_ns for name in contents(site)}


def override(game, name, source):
    path = game.folder / "templates" / "site" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source)


class RandomGame:
    """Players move, time passes, and the host does all that a host can."""

    def __init__(self, game, nomic, site, seed):
        self.game, self.nomic, self.site, self.random = game, nomic, site, random.Random(seed)
        self.pick, self.mails, self.count = self.random.choice, [], 0
        self.addresses = {name: address for address, name in game.hosted.roster.addresses().items()}
        self.is_classic = game.game.language.code == "en"

    def step(self):
        self.count += 1
        host = [self.correct, self.void, self.strike, self.redact, self.rename, self.join, self.forget]
        host += [self.change_template, self.change_setting, self.change_plugin, self.damage, self.stop]
        self.pick(host if self.random.random() < 0.25 else [self.move] * 5 + [self.wait, self.debate])()

    def send(self, subject, text="", player=None):
        player = player or self.pick(self.game.game.players)
        self.mails.append(self.game.send(player, subject, text, sender=self.addresses[player]))

    def move(self):
        held = self.pick(self.game.game.under_way or [None])
        rule = self.pick(sorted(self.game.game.rules)[-6:])
        if self.is_classic and held:
            absent = [each for each in self.game.game.players if each not in held.votes]
            for player in absent[:3]:
                self.send(f"[Vote] {self.pick(['yes'] * 7 + ['no'])}", player=player)
        elif self.is_classic:
            change = self.pick(["Enact", "Enact", f"Amend rule {rule}", f"Repeal rule {rule}"])
            for player in self.game.game.players:
                self.send(f"[Proposal] {change}", f"Players sing {self.count} songs.", player)
        elif held is None or self.random.random() < 0.1:
            kinds = [f"Ajout : {OPENING}"] * 2 + [f"Modification de la règle {rule}", "Suppression"]
            self.send(f"[Invitation] {self.pick(kinds)}")
            for held in self.game.game.under_way[-1:] * 2:
                text = self.pick([f"{OPENING} {ENDING}", f"{OPENING} chante."])
                self.send(f"[Proposition] #{held.number}", f"Règle {rule}" if held.kind == "delete" else text)
        elif held.is_voting and len(held.votes) < 2:
            for player in self.random.sample(self.game.game.players, 3):
                self.send(f"[Vote] #{held.number}", self.pick(["P1"] * 6 + ["P2", "Blanc"]), player)
        else:
            self.wait(50)

    def debate(self):
        if self.is_classic:
            self.send("[Finding] Rule 101", f"{self.pick(self.game.game.players)} loses 3 points.")
        elif not self.game.game.open_motions:
            self.send(f"[Lecture] Règle {self.pick([25, 26])}", self.pick(LECTURES))
        for debate in self.game.game.open_motions:
            self.send(f"[{'Support' if self.is_classic else 'Appui'}] M{debate.number}")

    def wait(self, hours=None):
        self.stop(hours)
        self.game.work()

    def stop(self, hours=None):
        self.game.time += timedelta(hours=hours or self.pick([3, 30, 50]))

    def command(self, group, name, *arguments):
        reason = ["--reason", f"Number {self.count}."] * (group == "ruling")
        self.nomic(group, name, self.game.folder, *arguments, *reason)
        self.game.work()

    def correct(self):
        self.command("ruling", "score", self.pick(self.game.game.players), self.pick([-7, 5]))

    def void(self):
        self.command("ruling", "void", self.pick(self.mails[-3:] or ["1"]))

    def strike(self):
        self.command("ruling", self.pick(["strike", "restore"]), max(self.game.game.rules))

    def redact(self):
        self.command("ruling", "redact", self.pick(self.mails or ["1"]))

    def rename(self):
        player, name = self.pick(self.game.game.players), f"{self.pick(['Zoé', 'נעמי'])} {self.count}"
        self.addresses[name] = self.addresses[player]
        self.command("player", "rename", player, name)

    def join(self):
        name = f"Yann {self.count}"
        self.addresses[name] = f"yann{self.count}@example.org"
        self.command("player", "add", name, self.addresses[name])

    def forget(self):
        if len(players := self.game.game.players) > 3:
            self.command("player", "remove", player := self.pick(players))
            self.command("player", "forget", player)

    def change_template(self):
        footer = f"{{% block footer %}}{self.pick(FOOTERS)}{{% endblock %}}"
        override(self.game, "_layout.html", '{% extends "original/site/_layout.html" %}' + footer)
        if self.random.random() < 0.3:
            shutil.rmtree(self.game.folder / "templates")

    def change_setting(self):
        path = self.game.folder / "game.toml"
        path.write_text(path.read_text().partition("[site]")[0] + f'[site]\ncontact = "Host {self.count}"\n')

    def change_plugin(self):
        source = (EXAMPLES / "secret_votes.py").read_text()
        self.game.drop_in("secret_votes", source.replace("On vote comme", f"{self.count} : on vote comme"))

    def damage(self):
        names = [*contents(self.site), "archive.mbox"]
        path = self.pick([self.game.folder / MANIFEST_FILE, *(self.site / self.pick(names) for _ in "ab")])
        path.unlink() if self.random.random() < 0.5 else path.write_bytes(path.read_bytes()[:-9])


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_GAMES", "1"))))
@pytest.mark.parametrize("package", ["exquis", "classic"])
def test_after_anything_the_update_equals_a_new_site(new_game, nomic, tmp_path, monkeypatch, package, seed):
    monkeypatch.setattr("gateway.views.site.pages.PER_PAGE", 2)
    game = new_game(package=package, rules={24: SECRET, 25: FREE, 26: FREE} if package == "exquis" else {})
    site, new = tmp_path / "site", tmp_path / "new"
    chance, spared = RandomGame(game, nomic, site, seed), 0
    publish(game, site, update=True)
    for step in range(STEPS):
        chance.step()
        rendered = publish(game, site, update=True)
        shutil.rmtree(new, ignore_errors=True)
        spared += len(rendered) < len(publish(game, new)) / 2
        updated, expected = contents(site), contents(new)
        assert [name for name in {*updated, *expected} if updated.get(name) != expected.get(name)] == [], step
    assert spared > STEPS / 5
    assert sum(held.outcome != "open" for held in game.game.invitations.values()) > 2
    for player, score in game.game.scores.items():
        lines = ledger(page_of(site, player + "\u200e" * ("נ" in player)))
        assert [total for _, total in lines] == list(accumulate(amount for amount, _ in lines))
        assert sum(amount for amount, _ in lines) == score


@pytest.mark.parametrize("package", ["exquis", "classic"])
def test_a_vote_renders_and_rewrites_little(new_game, tmp_path, package):
    game, site = new_game(package=package), tmp_path / "site"
    if package == "exquis":
        game.adopt()
        game.open_vote(start=101)
    else:
        game.send("Hugo", "[Proposal] Enact", "Players sing.")
        for player in game.game.players:
            game.send(player, "[Vote] yes")
        game.send("Jogo", "[Proposal] Enact", "Players dance.")
    publish(game, site, update=True)
    before, archive = times(site), (site / "archive.mbox").stat().st_ino
    game.send("Raymond", "[Vote] #2 P1" if package == "exquis" else "[Vote] yes")
    rendered = publish(game, site, update=True)
    changed = {name for name, time in times(site).items() if time != before[name]}
    own = {f"{'invitations' if package == 'exquis' else 'rounds'}/2.html"}
    own.add(page_of(site, "Raymond").relative_to(site).as_posix())
    assert changed == {*own, "archive.mbox"}
    assert {name for name in rendered if "/" in name} == own
    assert len(rendered) <= 6
    assert (site / "archive.mbox").stat().st_ino == archive


@pytest.mark.parametrize(
    "read",
    [
        "game.now",
        "game.last_message('Jogo')",
        "game.invitations | length",
        "1 in game.invitations",
        "game.invitations.items() | list",
    ],
)
def test_a_hosts_page_follows_whatever_it_reads(game, tmp_path, read):
    override(game, "langage.html", f"{{{{ {read} }}}}")
    publish(game, tmp_path, update=True)
    before = (tmp_path / "langage.html").read_text()
    assert "langage.html" not in publish(game, tmp_path, update=True)
    game.at(1).send("Jogo", "[Invitation] Suppression")
    publish(game, tmp_path, update=True)
    assert (tmp_path / "langage.html").read_text() != before


def test_another_version_renders_all_again(game, tmp_path, monkeypatch):
    (tmp_path / "code").mkdir()
    monkeypatch.setattr("gateway.__path__", [*gateway.__path__, str(tmp_path / "code")])
    everything = publish(game, tmp_path / "site", update=True)
    assert len(publish(game, tmp_path / "site", update=True)) < 4
    (tmp_path / "code" / "new.py").touch()
    assert publish(game, tmp_path / "site", update=True) == everything


def test_a_restored_game_loses_the_pages_of_what_it_undid(game, nomic, tmp_path):
    site = tmp_path / "site"
    nomic("backup", game.folder, tmp_path / "backup.tar.gz")
    nomic("player", "add", game.folder, "Zoé", "zoe@example.org")
    game.adopt()
    publish(game, site, update=True)
    (site / "joueurs" / "photos.html").write_text("The host's own.")
    (site / ".archive.mbox.4321").write_text("Left by a writer that was killed.")
    nomic("restore", tmp_path / "restored", tmp_path / "backup.tar.gz")
    game.hosted.database.close()
    shutil.copy(tmp_path / "restored" / "game.db", game.folder)
    publish(game, site, update=True)
    publish(game, tmp_path / "new")
    assert contents(site) == contents(tmp_path / "new") | {"joueurs/photos.html": b"The host's own."}


def test_a_served_game_follows_its_moves_and_its_hosts_templates(game, tmp_path, monkeypatch):
    monkeypatch.setattr("gateway.server.site_updates._REST_PER_SECOND_OF_WORK", 0)
    monkeypatch.setattr("gateway.server.site_updates._LOOK_SECONDS", 0.05)

    async def appears(page, text=""):
        async with asyncio.timeout(120):
            while not ((tmp_path / page).exists() and text in (tmp_path / page).read_text()):
                await asyncio.sleep(0.05)

    async def serve():
        keeper = asyncio.create_task(keep_site_fresh(game.hosted, tmp_path))
        await appears("archive.mbox")
        await game.server.intake.take(arrival)
        game.work()
        await appears("invitations/1.html")
        override(game, "style.css", "body { color: teal }")
        await appears("style.css", "teal")
        keeper.cancel()

    arrival = Arrival(mail("Jogo", "[Invitation] Suppression").as_bytes(), "smtp")
    asyncio.run(serve())
    assert "Jogo invite à supprimer une règle" in words(tmp_path / "invitations" / "1.html")
