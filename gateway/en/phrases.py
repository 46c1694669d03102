"""The small pieces of English that mails and pages share: dates, plurals and names."""

import re
import textwrap
from collections.abc import Collection, Iterable
from datetime import datetime, tzinfo

from gateway.prose.values import ValueWords
from gateway.prose.values import sentence as sentence
from rules_engine import Game, Invitation, Proposition, Round, Rule
from rules_engine.en.words import agree, enumeration, one_of, plural
from rules_engine.en.words import duration as duration
from rules_engine.patterns import lazy_pattern

# Not from the C library, whose names follow the host's locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_UNBREAKABLE = lazy_pattern(rf" (?:(?<=\b[Rr]ule )(?=[0-9])|(?<=[0-9] )(?=(?:{'|'.join(MONTHS)})\b))")


def day(instant: datetime, zone: tzinfo, *, year: bool = False) -> str:
    """As in "Thursday 5 November"."""
    local = instant.astimezone(zone)
    return f"{WEEKDAYS[local.weekday()]} {local.day} {MONTHS[local.month - 1]}" + f" {local.year}" * year


def when(instant: datetime, zone: tzinfo, *, year: bool = False) -> str:
    """As in "Thursday 5 November at 09:30". The 24-hour clock leaves no doubt about noon and midnight."""
    return f"{day(instant, zone, year=year)} at {instant.astimezone(zone):%H:%M}"


def zone_name(zone: tzinfo) -> str:
    """As in "New York time" or "UTC"."""
    name = str(zone).removeprefix("Etc/")
    if "/" in name:
        return f"{name.rpartition('/')[2].replace('_', ' ')} time"
    # The sign of Etc/GMT+5 is the opposite of the usual one.
    return f"UTC{datetime.now(zone):%z}"[:6] if re.match("GMT[+-]", name) else name


def by_hours(hours: int) -> str:
    return f"by {plural(hours, 'hour')}"


def of(name: str) -> str:
    return f"of {name}"


def rule_numbers(numbers: Iterable[int]) -> str:
    listed = sorted(set(numbers))
    return f"{agree(len(listed), 'rule')} {enumeration(listed)}"


def citation(because: Iterable[int]) -> str:
    """As in " (rules 203 and 207)", or nothing."""
    return f" ({rule_numbers(numbers)})" if (numbers := list(because)) else ""


def unbroken(text: str) -> str:
    return _UNBREAKABLE.sub("\xa0", text)


def amount(count: int, currency: str) -> str:
    return f"{count:,} {agree(count, one_of(currency), currency)}".replace("-", "−", count < 0)


def name(held: Round) -> str:
    """What players call a round, in the middle of a sentence."""
    if held.label[:1].isdigit():
        return f"no. {held.label}"
    return held.label[:1].lower() + held.label[1:] if held.label else f"round #{held.number}"


def enforcement(rule: Rule) -> str:
    """Empty for a rule that the referee enforces as it reads."""
    return {"missing": "left to the players", "stale": "applied as before its last change"}.get(rule.code, "")


def staleness(numbers: Collection[int]) -> str:
    """The warning of a verdict that relied on these rules' stale code."""
    if not numbers:
        return ""
    its = agree(len(numbers), "its", "their")
    return (
        f"Note: the referee still applies {rule_numbers(numbers)} as before {its} last change. "
        "A reading can put that right."
    )


def headline(text: str) -> str:
    text = re.sub("^(?:The|An?|Rule) ", lambda word: word[0].lower(), text)
    return textwrap.shorten(text.removesuffix("."), 75, placeholder="…", break_on_hyphens=False)


_VALUES = ValueWords(yes="yes", no="no", negation="not", blank="blank", nothing="nothing", space="")
label, attribute, attributes = _VALUES.label, _VALUES.attribute, _VALUES.attributes


def purpose(invitation: Invitation | Round) -> str:
    """What a round is for, as a verb phrase."""
    rule = "a rule" if invitation.rule is None or invitation.kind == "delete" else f"rule {invitation.rule}"
    opening = f" that starts with “{invitation.opening}…”" if invitation.opening else ""
    verb = {"modify": "amend", "delete": "repeal"}.get(invitation.kind or "", invitation.kind)
    return f"{verb} {rule}{opening}"


def topic(invitation: Round) -> str:
    return headline(purpose(invitation))


def content(proposition: Proposition) -> str:
    is_a_text = proposition.rule is None or proposition.text
    return f"“{proposition.text}”" if is_a_text else f"Repeal rule {proposition.rule}."


def start_of_proposition(invitation: Round, game: Game) -> str:
    if invitation.kind == "modify" and (rule := game.rules.get(invitation.rule or 0)):
        return rule.text
    return f"{invitation.opening} " if invitation.opening else "Rule " * (invitation.kind == "delete")
