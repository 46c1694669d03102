"""Checks a game's set-up, part by part. Each finding that is not `ok` says how to fix it."""

import asyncio
import os
import shutil
import socket
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gateway.config.settings import SETTINGS_FILE, Endpoint, Settings, load_settings
from gateway.errors import InputError
from gateway.game.naming import repeats_address
from gateway.mail.signing import sign
from gateway.server.health import DELAYS, FAULTS, Examined, conditions_of, hung_server, line_of
from gateway.server.hosted_game import HostedGame
from gateway.server.server import MAILDIR
from gateway.storage.database import DATABASE_FILE
from gateway.storage.lock import is_served
from gateway.tools.doctor_news import check_news
from gateway.tools.verify import first_fault
from gateway.transports.outgoing import RelayDown
from gateway.transports.relay import Relay
from gateway.transports.smtp import server_tls

Level = Literal["ok", "warn", "FAIL"]
Results = Iterator[tuple[Level, str]]

_RESTORE = "Use `nomic restore` with the last backup."


@dataclass(frozen=True)
class Finding:
    level: Level
    subject: str
    text: str


def examine(folder: Path) -> Iterator[Finding]:
    try:
        settings = load_settings(folder)
    except InputError as error:
        if not (folder / SETTINGS_FILE).exists():
            raise
        yield Finding("FAIL", "configuration", str(error))
        return
    try:
        hosted = HostedGame(settings, to_write=False)
    except (InputError, sqlite3.DatabaseError) as error:
        advice = "If it is damaged, use `nomic restore` with the last backup."
        yield Finding("FAIL", "journal", f"{str(error).rstrip('.')}. {advice}")
        return
    wrong = list(_conditions(hosted))
    for subject, check in _CHECKS.items():
        failures = [each for each in wrong if each.subject == subject]
        for finding in _findings(hosted, subject, check):
            if finding not in failures and not (failures and finding.level == "ok"):
                yield finding
        yield from failures
    yield from (each for each in wrong if each.subject not in _CHECKS)
    hosted.database.close()


def _findings(hosted: HostedGame, subject: str, check: Callable[[HostedGame], Results]) -> Iterator[Finding]:
    try:
        yield from (Finding(level, subject, text) for level, text in check(hosted))
    except (InputError, RelayDown) as error:
        yield Finding("FAIL", subject, str(error))
    except sqlite3.DatabaseError as error:
        yield Finding("FAIL", subject, f"{error}. {_RESTORE}")


def _conditions(hosted: HostedGame) -> Iterator[Finding]:
    game = Examined(hosted.settings, hosted.database, hosted.clock.wall())
    try:
        for condition in conditions_of(game, (hung_server, *FAULTS, *DELAYS)):
            yield Finding("FAIL", *line_of(condition).split(": ", 1))
    except sqlite3.DatabaseError as error:
        yield Finding("FAIL", "journal", f"{error}. {_RESTORE}")


def _configuration(hosted: HostedGame) -> Results:
    settings = hosted.settings
    yield "ok", f"{settings.game.name} at {settings.game.address}"
    if not settings.game.maintainers:
        yield "warn", "nobody is told of new rules, faults or newcomers. Set game.maintainers."
    if settings.proof.trusted_server and not (settings.imap or settings.lmtp.listen):
        yield "warn", "proof.trusted_server is ignored for mail received by [smtp]. Receive by IMAP or LMTP."
    if not (settings.proof.trusted_server or settings.proof.dkim or settings.game.personal_addresses):
        yield "warn", "nothing can prove a sender, so every mail must be confirmed. Set proof.dkim = true."
    for problem in hosted.templates.problems():
        yield "warn", f"{problem}. Fix or remove that template."


def _players(hosted: HostedGame) -> Results:
    if readers := hosted.roster.readers("any"):
        yield "ok", f"{len(readers)} subscribed"
    else:
        yield "warn", "no player is subscribed. Run `nomic player add`."
    if applicants := hosted.confirmations.applicants():
        yield "warn", f"asking to join: {', '.join(applicants)}. Run `nomic player approve` or `decline`."
    addresses = hosted.roster.addresses().items()
    if exposed := sorted({name for address, name in addresses if repeats_address(name, address)}):
        names = ", ".join(exposed)
        yield "warn", f"these names are public, and give away an address: {names}. Run `nomic player rename`."


def _server(hosted: HostedGame) -> Results:
    settings = hosted.settings
    served = is_served(settings.folder)
    yield (
        ("ok", "the game is being served") if served else ("warn", "it is not running. Start `nomic serve`.")
    )
    if not (settings.smtp.listen or settings.lmtp.listen or settings.imap or settings.news):
        yield "warn", "game.toml sets no way to receive mail. Add [imap], [lmtp] or [smtp]."
    if not server_tls(settings.smtp) and settings.smtp.listen and not settings.smtp.listen.is_loopback:
        yield "warn", "SMTP is offered without TLS. Set smtp.certificate and smtp.key."
    if settings.lmtp.listen and not settings.lmtp.listen.is_loopback:
        yield "warn", "any client of lmtp.listen is trusted as your mail server. Keep it on loopback."
    for endpoint in filter(None, [] if served else [settings.smtp.listen, settings.lmtp.listen]):
        if problem := _why_not_listen(endpoint):
            yield "FAIL", f"cannot listen on {endpoint}: {problem}. Free it, or change `listen`."


def _why_not_listen(endpoint: Endpoint) -> str | None:
    family = socket.AF_INET6 if ":" in endpoint.host else socket.AF_INET
    try:
        socket.create_server((endpoint.host, endpoint.port), family=family).close()
    except OSError as error:
        return os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
    return None


def _mailbox(hosted: HostedGame) -> Results:
    if imap := hosted.settings.imap:
        from gateway.transports.imap import check_mailbox

        yield "ok", check_mailbox(imap)


def _relay(hosted: HostedGame) -> Results:
    settings = hosted.settings
    if settings.relay is None:
        yield "warn", f"none is set, so mail stays in {settings.folder / MAILDIR}. Add [relay] to send it."
    else:
        try:
            asyncio.run(Relay(settings.relay, settings.game.domain).check())
        except RelayDown as error:
            yield "FAIL", f"{error} Mail stays in the outbox until this is fixed."
        else:
            yield (
                "ok",
                f"{settings.relay.endpoint} answers" + " and accepts the login" * bool(settings.relay.user),
            )
    if dkim := settings.dkim:
        sign(f"From: {settings.game.address}\n\n".encode(), dkim)
        yield "ok", f"the DKIM key works; publish its public key at {dkim.selector}._domainkey.{dkim.domain}"


def _plugins(hosted: HostedGame) -> Results:
    hosted.loader.recall(hosted.database)
    library = hosted.loader.gather()
    yield "ok", f"{len(list(library))} loaded"
    for problem in [*hosted.loader.problems, *hosted.database.note("faults", [])]:
        yield "FAIL", f"{problem}. Fix the file; no restart is needed."
    for number, rule in sorted(hosted.store.game.rules.items()):
        if rule.code != "active" and rule.mark is None:
            yield (
                "warn",
                f"rule {number}'s code is {rule.code}. Run `nomic plugin new` or `nomic plugin mark`.",
            )


def _outbox(hosted: HostedGame) -> Results:
    backlog = hosted.outbox.backlog()
    waiting, days = f"{backlog.deliveries} to deliver", hosted.settings.limits.retry_days
    if backlog.error:
        yield "warn", f"{waiting}. Refused, and retried for at least {days:g} days: {backlog.error}"
    else:
        yield "ok", waiting


def _site(hosted: HostedGame) -> Results:
    if folder := hosted.settings.site.folder:
        # A folder that is missing is made, within the nearest one that exists.
        nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
        try:
            tempfile.TemporaryFile(dir=nearest).close()
        except OSError as error:
            yield "FAIL", f"{nearest} cannot be written in: {error.strerror}. Mend it, or change site.folder."
        else:
            yield "ok", f"{folder} can be written"


def _journal(hosted: HostedGame) -> Results:
    if fault := first_fault(hosted.database):
        yield "FAIL", f"{fault} {_RESTORE}"
    else:
        yield "ok", f"verified up to entry {hosted.store.head.seq}"


def _clock(hosted: HostedGame) -> Results:
    if problem := hosted.clock.problem():
        yield "FAIL", problem


def _disk(hosted: HostedGame) -> Results:
    folder = hosted.settings.folder
    yield "ok", f"{shutil.disk_usage(folder).free // 10**6:,} MB free"
    for path in _private_files(hosted.settings):
        if path.exists() and path.stat().st_mode & 0o077:
            yield "warn", f"others can read {path}. Run: chmod 600 {path}"
    if (folder / DATABASE_FILE).stat().st_uid != os.geteuid():
        yield "warn", "the game belongs to another user. Run its commands as that user."


def _private_files(settings: Settings) -> list[Path]:
    logins = (settings.imap, settings.relay)
    secrets = [secret.file for login in logins if login and (secret := login.password or login.token)]
    secrets += [settings.news.password.file] if settings.news and settings.news.password else []
    keys = [settings.dkim.key] if settings.dkim else []
    files = [settings.folder / SETTINGS_FILE, settings.folder / DATABASE_FILE, *secrets, *keys]
    return list(dict.fromkeys(filter(None, files)))


_CHECKS: dict[str, Callable[[HostedGame], Results]] = {
    "configuration": _configuration,
    "players": _players,
    "server": _server,
    "mailbox": _mailbox,
    "relay": _relay,
    "news": check_news,
    "plugins": _plugins,
    "outbox": _outbox,
    "site": _site,
    "journal": _journal,
    "clock": _clock,
    "disk": _disk,
}
