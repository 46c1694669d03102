"""Every command and option. `run` names the function of this package that does the work."""

import argparse
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from gateway.cli.mailbox_arguments import add_password, add_provider, add_wait


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="nomic", description="A referee for Nomic Exquis, played by e-mail.")
    top.add_argument("--version", action=_Version, nargs=0, help="show the version")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    _add_trying(commands)
    _add_hosting(commands)
    _add_publishing(commands)
    _add_players(_group(commands, "player", "manage the roster"))
    _add_outbox(_group(commands, "outbox", "see to mail that waits or has failed"))
    _add_plugins(_group(commands, "plugin", "write, test and follow the code of the rules"))
    _add_rulings(_group(commands, "ruling", "correct the game, in the open"))
    return top


def _add_trying(commands: Any) -> None:
    demo = _command(commands, "demo", "demo.demo", "play a short game through the real gateway", game=False)
    _add_game(demo)
    demo.add_argument(
        "--out", type=Path, metavar="DIR", help="keep the game there (default: a temporary folder)"
    )

    replay = _command(commands, "replay", "state.replay", "referee an archive; sends nothing", game=False)
    replay.add_argument(
        "archive",
        type=Path,
        metavar="ARCHIVE",
        help="an mbox, Maildir, .eml, folder of .eml, news spool or rnews batch",
    )
    _add_game(replay)
    _add_rules(replay)
    replay.add_argument("--plugins", type=Path, metavar="DIR", action="append", default=[], help="drop-ins")
    replay.add_argument("--until", type=_instant, metavar="ISO", help="the last instant (default: now)")
    replay.add_argument("--timezone", type=_zone, help="default: the game's, as Europe/Paris")
    replay.add_argument("--readings", action="store_true", help="as with game.readings = true")
    replay.add_argument("--json", action="store_true", help="write JSON")

    reading = _command(commands, "reading", "reading.reading", "say how a sentence would be run", game=False)
    reading.add_argument("text", metavar="TEXT", help="a rule, or a Lecture")
    reading.add_argument("--game", metavar="DIR|NAME", help="a game's folder, or a package (default: exquis)")
    reading.add_argument("--json", action="store_true", help="write JSON")


def _add_hosting(commands: Any) -> None:
    init = _command(commands, "init", "hosting.init", "create a game")
    init.add_argument("--address", help="where players write")
    _add_game(init)
    _add_rules(init)
    init.add_argument(
        "--from",
        dest="archive",
        type=Path,
        metavar="ARCHIVE",
        help="continue the game in this mail or export",
    )
    add_provider(init)
    add_password(
        _command(commands, "login", "mailbox.login", "give the mailbox's password, or log in by OAuth")
    )
    add_wait(_command(commands, "test-mail", "mailbox.test_mail", "send a mail to the game, and wait for it"))

    serve = _command(commands, "serve", "serve.serve", "run the game; flags override game.toml")
    serve.add_argument("--smtp", metavar="HOST:PORT", help="receive by SMTP")
    serve.add_argument("--lmtp", metavar="HOST:PORT", help="receive by LMTP")
    serve.add_argument("--relay", metavar="HOST:PORT", help="send through it (default: into DIR/Maildir)")
    serve.add_argument("--trust-from", action="store_true", help="believe From; for trials, on loopback only")

    status = _command(commands, "status", "state.status", "show the rules, scores and Invitations")
    status.add_argument("--json", action="store_true", help="write JSON")

    _command(commands, "doctor", "hosting.doctor", "check the set-up, and say how to fix it")
    clock = _command(commands, "clock", "clock.clock", "compare the game's time with the machine's")
    clock.add_argument("--accept", action="store_true", help="the machine's clock is right: follow it")
    health = _command(commands, "health", "health.health", "a quick check for a monitor; uses no network")
    health.add_argument("--json", action="store_true", help="write JSON")
    backup = _command(commands, "backup", "hosting.backup", "save the game, also while it runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the .tar.gz to write")
    restore = _command(commands, "restore", "hosting.restore", "rebuild a game in a new folder")
    restore.add_argument("file", type=Path, metavar="FILE", help="a backup")


def _add_publishing(commands: Any) -> None:
    _command(commands, "digest", "publishing.digest", "write this week's digest, as one MIME message")
    site = _command(commands, "site", "publishing.site", "write the game's web pages")
    site.add_argument("out", type=Path, metavar="OUT")
    site.add_argument("--update", action="store_true", help="skip what has not changed since the last update")
    _command(commands, "export", "audit.export", "write the public archive, as an mbox")
    _command(commands, "ruleset", "state.ruleset", "write today's rules and scores in the TOML form")
    _command(commands, "verify", "audit.verify", "check the journal, and that the state follows from it")
    explain = _command(commands, "explain", "audit.explain", "tell why something came out as it did")
    explain.add_argument("what", nargs="+", help="invitation 3 | rule 18 | score Hugo | mail ID")


def _add_players(commands: Any) -> None:
    add = _command(commands, "add", "players.add", "subscribe a player, or give one another address")
    add.add_argument("name", metavar="NAME")
    add.add_argument("address", metavar="ADDRESS")
    add.add_argument("--main", action="store_true", help="send the list's mail to this address from now on")
    _command(commands, "list", "players.show", "show the players, and those who ask to join")
    approve = _command(commands, "approve", "players.approve", "admit someone who asked to join")
    approve.add_argument("address", metavar="ADDRESS")
    approve.add_argument("--name", help="under this name; a known player's gives them this address")
    decline = _command(commands, "decline", "players.decline", "drop a request to join")
    decline.add_argument("address", metavar="ADDRESS")
    remove = _command(commands, "remove", "players.remove", "unsubscribe a player, who keeps their score")
    remove.add_argument("name", metavar="NAME")
    remove.add_argument("--address", help="only forget this one of their addresses")
    forget = _command(
        commands, "forget", "erasing.forget", "erase a former player's addresses and private mail"
    )
    forget.add_argument("name", metavar="NAME")
    forget.add_argument("--preview", action="store_true", help="show the effect, and change nothing")
    rename = _command(
        commands, "rename", "players.rename", "change a player's name, in public; all else follows"
    )
    rename.add_argument("name", metavar="NAME")
    rename.add_argument("new_name", metavar="NEW_NAME")
    usenet = _command(commands, "usenet", "posters.usenet", "show or set how a player's articles are known")
    usenet.add_argument("name", metavar="NAME")
    usenet.add_argument("--address", help="one that they post with; it need not work")
    usenet.add_argument("--key", type=Path, metavar="FILE", help="their OpenPGP public key")
    usenet.add_argument("--clear", action="store_true", help="first forget their key and posting addresses")
    secret = _command(commands, "secret", "players.secret", "show a player's secret personal address")
    secret.add_argument("name", metavar="NAME")
    secret.add_argument("--renew", action="store_true", help="replace it; the old one proves nothing more")


def _add_outbox(commands: Any) -> None:
    show = _command(commands, "list", "outbox.show", "show the mail that waits or has failed, and why")
    show.add_argument("--json", action="store_true", help="write JSON")
    retry = _command(commands, "retry", "outbox.retry", "send it again now, and end a pause in sending")
    retry.add_argument(
        "mails", nargs="*", type=int, metavar="MAIL", help="as in `outbox list` (default: all)"
    )
    drop = _command(commands, "drop", "outbox.drop", "give up on it")
    drop.add_argument("mails", nargs="*", type=int, metavar="MAIL", help="as in `outbox list`")
    drop.add_argument("--failed", action="store_true", help="all that failed, and none that waits")


def _add_plugins(commands: Any) -> None:
    _command(commands, "list", "plugins.show", "show each rule with the status of its code")
    new = _command(commands, "new", "plugins.new", "scaffold a plugin and its scenario in DIR/drafts")
    new.add_argument("target", metavar="RULE", help="a rule's number, or an open Proposition such as 3/P2")
    new.add_argument("--name", help="of the files (default: from the first words)")
    test = _command(commands, "test", "plugins.test", "run scenarios", game=False)
    test.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a scenario, or a folder of them")
    test.add_argument(
        "--plugins", type=Path, metavar="DIR", action="append", default=[], help="more drop-ins"
    )
    preview = _command(commands, "preview", "plugins.preview", "show what a plugin would have changed")
    preview.add_argument("file", type=Path, metavar="FILE")
    mark = _command(commands, "mark", "plugins.mark", "record a maintainer's word on a rule")
    mark.add_argument("rule", type=int, metavar="RULE")
    mark.add_argument("mark", choices=["by-hand", "no-code", "reviewed", "none"])


def _add_rulings(commands: Any) -> None:
    def ruling(name: str, purpose: str) -> argparse.ArgumentParser:
        command = _command(commands, name, f"rulings.{name}", purpose)
        command.add_argument(
            "--reason", required=True, help="in the game's language; it is announced to the list"
        )
        command.add_argument("--by", metavar="NAME", help="who signs it (default: the host)")
        command.add_argument("--preview", action="store_true", help="show the effect, and change nothing")
        return command

    mail_help = "a Message-ID, or the number of a mail in `status --json`"
    ruling("void", "cancel a move").add_argument("mail", metavar="MAIL", help=mail_help)
    reread = ruling("reread", "judge a mail again, at its own time")
    reread.add_argument("mail", metavar="MAIL", help=mail_help)
    reread.add_argument("--as", dest="text", metavar="TEXT", help='what it meant, such as "[Vote] P2"')
    redact = ruling("redact", "erase a mail's text, or a passage of it, wherever it is")
    redact.set_defaults(run="erasing.redact")
    redact.add_argument("mail", metavar="MAIL", help=mail_help)
    redact.add_argument("--text", action="append", default=[], help="only this passage; can be repeated")
    score = ruling("score", "add to a score, or take from it")
    score.add_argument("player", metavar="NAME")
    score.add_argument("amount", type=int, metavar="AMOUNT")
    ruling("strike", "delete a rule").add_argument("rule", type=int, metavar="RULE")
    restore = ruling("restore", "bring back a deleted rule, or a rule's previous wording")
    restore.add_argument("rule", type=int, metavar="RULE")
    extend = ruling("extend", "move back the deadlines that an Invitation has left")
    extend.add_argument("invitation", type=lambda text: int(text.lstrip("#")), metavar="INVITATION")
    extend.add_argument("hours", type=int, metavar="HOURS")
    extend.add_argument("--reopen", choices=["propositions"], help="also move a deadline that has passed")


def _group(commands: Any, name: str, purpose: str) -> Any:
    group = commands.add_parser(name, help=purpose, description=purpose)
    return group.add_subparsers(title="commands", metavar="COMMAND", required=True)


def _command(
    commands: Any, name: str, run: str, purpose: str, *, game: bool = True
) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(name, help=purpose, description=purpose)
    command.set_defaults(run=run)
    if game:
        command.add_argument("folder", type=Path, metavar="DIR", help="the game's folder")
    return command


def _add_game(command: argparse.ArgumentParser) -> None:
    command.add_argument("--game", metavar="NAME|FOLDER", help="exquis (the default), classic, or a package")


def _add_rules(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--rules", type=Path, metavar="FILE", help="as posted, or TOML (default: the game's)"
    )


def _instant(text: str) -> datetime:
    try:
        instant = datetime.fromisoformat(text)
    except ValueError:
        instant = None
    if instant is None or not 2 <= instant.year <= 8999:
        raise argparse.ArgumentTypeError(f"{text!r} should be like 2026-11-06T13:00:00+01:00")
    return instant


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise argparse.ArgumentTypeError(f"{name!r} should be a time zone such as Europe/Paris") from None


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"nomic {version('nomic-exquis')}")
        parser.exit()
