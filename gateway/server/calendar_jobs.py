"""What the referee does at set times, outside the rules: reminders, bulletins, the digest, housekeeping."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from gateway.game.confirmations import LIFETIME
from gateway.game.watchdog import guarding
from gateway.server.hosted_game import HostedGame
from gateway.storage.database import from_micros, to_micros
from gateway.storage.expiry import expire_mail
from rules_engine import Round, next_time
from rules_engine.dispatch import PluginError

_REMINDER = timedelta(hours=12)
_ENTRIES_AT_A_TIME = 2000
_MOST_QUIET_DIGESTS = 4  # in a row, so that a game that nobody plays does not send mail for ever


def remind_voters(hosted: HostedGame, now: datetime) -> None:
    """Once for each Invitation."""
    for held in _pending(hosted, before=now + _REMINDER):
        due = _reminder_time(held)
        if held.is_voting and due and due <= now and hosted.database.first_time(f"reminder {held.number}"):
            hosted.notices.note_due("reminder", held, due, _electorate(hosted, held.number))


def send_bulletins(hosted: HostedGame, now: datetime) -> None:
    def coming() -> Iterator[datetime]:
        for held in _pending(hosted):
            times = held.timetable
            calls = (times.vote_opens, _reminder_time(held)) if held.propositions or held.text else ()
            yield from (instant for instant in (*calls, times.decision) if instant and instant > now)

    hosted.notices.send_due(coming())


def end_pauses(hosted: HostedGame, now: datetime) -> None:
    """It runs last, since its mail tells all that the others would."""
    for member in hosted.roster.due_back(now):
        hosted.roster.update(replace(member, away_until=None))
        hosted.notices.tell(member.address, "resumed", member=member, was_away=True)


def _pending(hosted: HostedGame, before: datetime | None = None) -> list[Round]:
    """Those that have a deadline to come, or one that comes no later than `before`."""
    deadlines = hosted.store.state.pending.values()
    numbers = {number for due, number, _ in deadlines if before is None or due <= before}
    numbers -= hosted.scheduler.waiting.invitations
    return [hosted.store.game.invitations[number] for number in sorted(numbers)]


def _reminder_time(held: Round) -> datetime | None:
    """12 hours before the close, or at the last quarter of a short vote."""
    opens, closes = held.timetable.vote_opens, held.timetable.vote_closes
    return closes - min(_REMINDER, (closes - opens) / 4) if opens and closes else None


def _electorate(hosted: HostedGame, invitation: int) -> set[str]:
    """Everyone, if a plugin fails: the vote itself will report it."""
    referee = hosted.store.referee
    with (
        suppress(PluginError),
        guarding(referee, hosted.settings.limits.plugin_seconds),
        referee.looking() as game,
    ):
        return set(game.electorate(invitation))
    return set(referee.game.players)


def send_digest(hosted: HostedGame, now: datetime) -> None:
    """Queued in the transaction that notes it, so it goes once. After downtime, one makes up for all."""
    settings, noted = hosted.settings, hosted.database.note("digest")
    last = hosted.store.started if noted is None else from_micros(noted)

    def due_after(instant: datetime) -> datetime:
        return next_time(
            instant, settings.game.zone, hour=settings.digest.hour, weekday=settings.digest.weekday
        )

    if noted is None:
        hosted.database.set_note("digest", to_micros(last))
    # An overdue digest is not sent on the eve of the next one.
    if now < due_after(last) or due_after(now) - now < timedelta(days=1):
        return
    if not hosted.history.read_on(_ENTRIES_AT_A_TIME):
        return  # after a restart, a long journal is read between other work
    from gateway.views.digest import weekly_digest  # with its image library, only when needed

    hosted.database.set_note("digest", to_micros(now))
    quiet = hosted.database.note("quiet digests", 0) + 1 if hosted.store.state.now < last else 0
    hosted.database.set_note("quiet digests", quiet)
    if quiet > _MOST_QUIET_DIGESTS:
        return
    with guarding(hosted.store.referee, settings.limits.plugin_seconds):
        draft = weekly_digest(hosted.store, hosted.templates, now, last, hosted.history)
    hosted.mailer.announce(draft, readers=[*hosted.roster.readers("digest"), *hosted.mailer.group])


def expire_unproved_mail(hosted: HostedGame, now: datetime) -> None:
    expire_mail(hosted.database, now, asked_since=now - LIFETIME)
