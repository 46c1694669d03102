"""The small pieces of French that mails and pages share: dates, plurals, labels and links."""

import re
import textwrap
from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache, partial

from gateway.prose import facts
from gateway.prose.values import ValueWords, ballots_for, weighed
from gateway.prose.values import aside as aside
from gateway.prose.values import number as number
from gateway.prose.values import sentence as sentence
from gateway.prose.values import signed as signed
from rules_engine import Ballot, Choice, Game, Invitation, Proposition, Round, Rule, enumeration
from rules_engine import duration as duration
from rules_engine import of as of
from rules_engine import plural as plural
from rules_engine.patterns import lazy_pattern

_UNBREAKABLE = lazy_pattern(r" (?=[h0-9])(?:(?<=[0-9] )(?=h\b)|(?<=[0-9] h )(?=[0-9]))")
_LONGEST_HEADLINE = 75
_NEXT_STEPS = {
    "propositions_close": "Les Propositions sont reçues jusqu'au",
    "vote_opens": "Le vote ouvrira le",
    "vote_closes": "Le vote est ouvert jusqu'au",
    "decision": "Le résultat sera donné le",
}
_VALUES = ValueWords(yes="oui", no="non", negation="non", blank="blanc", nothing="rien", space=" ")

label, attribute, attributes = _VALUES.label, _VALUES.attribute, _VALUES.attributes
sections = partial(facts.sections, adopted="Règles adoptées")


def day(instant: datetime, zone: tzinfo, *, year: bool = False) -> str:
    """« jeudi 5 novembre », « dimanche 1er novembre 2026 »."""
    local = instant.astimezone(zone).date()
    return _formatted(local, "EEEE d" + "'er'" * (local.day == 1) + " MMMM" + " y" * year)


def when(instant: datetime, zone: tzinfo, *, year: bool = False, up: bool = False) -> str:
    """« jeudi 5 novembre à 12 h ». Seconds are dropped, unless a host's template rounds them `up`."""
    if up and (instant.second or instant.microsecond):
        instant += timedelta(minutes=1)
    local = instant.astimezone(zone)
    return f"{day(local, zone, year=year)} à {local.hour} h" + (f" {local.minute:02}" if local.minute else "")


@lru_cache(maxsize=4)
def zone_name(zone: tzinfo) -> str:
    """« heure de Paris », « heure d'Alger », « heure du Caire »."""
    from babel.dates import get_timezone_location

    area, _, place = str(zone).partition("/")
    if not place or area == "Etc":
        offset = f"{datetime.now(zone):%z}"
        is_universal = str(zone).removeprefix("Etc/") in ("UTC", "GMT")
        return "heure UTC" if is_universal else f"heure UTC{offset[:3]}" if place else f"heure {zone}"
    city = get_timezone_location(zone, "fr", return_city=True)
    return f"heure du {city[3:]}" if city.startswith("Le ") else f"heure {of(city)}"


@lru_cache(maxsize=64)
def _formatted(value: date, pattern: str) -> str:
    from babel.dates import format_date  # slow to import, and many commands write no date

    return format_date(value, pattern, "fr")


def agree(count: int, singular: str, several: str | None = None) -> str:
    """The form that goes with this count."""
    return singular if abs(count) < 2 else several or f"{singular}s"


def by_hours(hours: int) -> str:
    """« prolongée d'une heure », « de 24 heures »."""
    return "d'une heure" if hours == 1 else f"de {plural(hours, 'heure')}"


def rule_numbers(numbers: Iterable[int]) -> str:
    """« règle 12 », « règles 16 et 22 »."""
    listed = sorted(set(numbers))
    return f"{agree(len(listed), 'règle')} {enumeration(listed)}"


def purpose(invitation: Invitation | Round) -> str:
    """What an Invitation invites to do, as a verb phrase."""
    opening = f"« {invitation.opening}… »"
    if invitation.kind == "add":
        return f"ajouter une règle qui commence par {opening}"
    if invitation.kind == "modify":
        return f"modifier la règle {invitation.rule}"
    if invitation.kind == "interpret":
        return f"interpréter la règle {invitation.rule}" + (f" : {opening}" if invitation.opening else "")
    if invitation.kind == "delete":
        return "supprimer une règle"
    about = [invitation.kind, f"règle {invitation.rule}" if invitation.rule is not None else ""]
    return f"se prononcer ({', '.join(filter(None, about))})"


def topic(invitation: Round) -> str:
    """The same, short enough for a subject."""
    return (
        f"« {invitation.opening}… »" if invitation.kind == "add" else purpose(invitation).partition(" :")[0]
    )


def content(proposition: Proposition) -> str:
    return (
        f"« {proposition.text} »"
        if proposition.rule is None or proposition.text
        else f"Supprimer la règle {proposition.rule}."
    )


def outcome(invitation: Round) -> str:
    """Goes after a colon, or takes a capital."""
    if invitation.winner:
        return f"P{invitation.winner} est adoptée"
    return "l'Invitation est " + {"void": "annulée", "rejected": "rejetée"}.get(
        invitation.outcome, "en cours"
    )


def voters(invitation: Round, choice: Choice) -> str:
    return names(ballots_for(invitation, choice))


def names(ballots: Iterable[Ballot]) -> str:
    """« Hugo ×2 et Jogo »."""
    return enumeration(weighed(ballots))


def deadlines(invitation: Round, zone: tzinfo, *, year: bool = False) -> list[tuple[str, str]]:
    """Each phase that has a time, with that time: (« Vote », « du … au … »)."""
    times, phases, at = invitation.timetable, [], partial(when, zone=zone, year=year)
    if times.propositions_close:
        phases.append((times.propositions_close, "Propositions", f"jusqu'au {at(times.propositions_close)}"))
    if times.vote_opens and times.vote_closes:
        window = f"du {at(times.vote_opens)} au {at(times.vote_closes)}"
        is_lost = times.vote_closes <= times.vote_opens and invitation.is_cut_short
        phases.append(
            (times.vote_closes, "Vote", "aucun, car le résultat vient avant" if is_lost else window)
        )
    if times.decision:
        is_final = all(each.at <= times.decision for each in times.others)
        phases.append((times.decision, "Résultat" if is_final else "Décompte", f"le {at(times.decision)}"))
    phases += [(each.at, sentence(each.label or each.name), f"le {at(each.at)}") for each in times.others]
    told = [(phase, time) for _, phase, time in sorted(phases, key=lambda phase: phase[0])]
    return told if times.decision or times.others else [*told, ("Résultat", "aucune règle n'en prévoit")]


def next_step(invitation: Round, zone: tzinfo) -> str:
    coming = [
        (instant, f"{words} {when(instant, zone)}.")
        for stage, words in _NEXT_STEPS.items()
        if stage not in invitation.passed and (instant := getattr(invitation.timetable, stage))
        if not (stage == "vote_closes" and invitation.is_cut_short and "decision" in invitation.passed)
    ]
    coming += [
        (each.at, f"{sentence(each.label or each.name)} : le {when(each.at, zone)}.")
        for each in invitation.timetable.others
        if each.name not in invitation.passed
    ]
    return min(coming, key=lambda step: step[0])[1] if coming else "Aucune règle ne prévoit son résultat."


def enforcement(rule: Rule) -> str:
    """Empty for a rule that the referee enforces as it reads."""
    notes = {"missing": "laissée aux joueurs", "stale": "appliquée comme avant son dernier changement"}
    return notes.get(rule.code, "")


def staleness(numbers: Collection[int]) -> str:
    """The warning of a verdict that relied on these rules' stale code."""
    if not numbers:
        return ""
    rules = f"{agree(len(numbers), 'la', 'les')} {rule_numbers(numbers)}"
    return (
        f"À noter : l'arbitre n'a encore rien revu pour {rules}, qu'il applique donc comme avant "
        f"{agree(len(numbers), 'son', 'leur')} dernier changement. Une Lecture peut y remédier."
    )


def headline(text: str) -> str:
    """A sentence as it goes after the colon of a subject."""
    text = re.sub(r"^(?:L[ae] |Les |L')", lambda article: article[0].lower(), text.removesuffix("."))
    text = re.sub(r"(\(règles? [0-9, et]+\)) : .*", r"\1", text)  # the reason of a gain or a loss
    return textwrap.shorten(text, _LONGEST_HEADLINE, placeholder="…", break_on_hyphens=False)


def unbroken(text: str) -> str:
    """For HTML, so that no line ends inside « 18 h 30 », or beside a lone quotation mark."""
    return _UNBREAKABLE.sub("\xa0", text).replace("« ", "«\xa0").replace(" »", "\xa0»")


def start_of_proposition(invitation: Round, game: Game) -> str:
    if invitation.kind == "modify" and (rule := game.rules.get(invitation.rule or 0)):
        return rule.text
    return f"{invitation.opening} " if invitation.opening else "Règle " * (invitation.kind == "delete")
