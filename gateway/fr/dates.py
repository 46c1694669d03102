"""Reads the day on which a pause ends, as players write it. Every word must be understood."""

import re
from calendar import monthrange
from datetime import date, timedelta

from gateway.prose.days import months_later, next_weekday
from rules_engine.fr.numerals import numbers_at
from rules_engine.patterns import lazy_pattern
from rules_engine.text import fold, tidy

_WEEKDAYS = ["lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche"]
_MONTHS = [
    *("janv?(?:ier)?", "fevr?(?:ier)?", "mars", "avr(?:il)?", "mai", "juin", "juil(?:let)?", "aout"),
    *("sept(?:embre)?", "oct(?:obre)?", "nov(?:embre)?", "dec(?:embre)?"),
]
_FEASTS = {"noel": "25 12", "nouvel an": "1 1", "jour de l an": "1 1", "toussaint": "1 11"}
_DAYS_AHEAD = {"aujourd hui": 0, "demain": 1, "apres demain": 2, "quinzaine": 15, "quinzaine de jours": 15}
_WEEKDAY, _MONTH = f"(?P<weekday>{'|'.join(_WEEKDAYS)})", f"(?P<month>{'|'.join(_MONTHS)}|[0-9]{{1,2}})"
_BEFORE = lazy_pattern(
    r"(?:(?:bonjour|bonsoir|salut|je|j|suis|serai|pars|fais|prends|reviens|rentre|voudrais|une pause|en|pause"
    r"|vacances|conges?|absente?|de|d|retour|reprise|jusqu|jusque|au|a|le|la|l|pendant|pour|durant|dans"
    r"|(?:une|1)(?= quinzaine)) )*"
)
_AFTER = lazy_pattern(r"(?: (?:merci(?: beaucoup| d avance)?|svp|stp|s il (?:vous|te) plait|matin))*$")
_INCLUSIVE = lazy_pattern(r" (?:inclus|compris|(?:au )?soir)$")
_DATE = lazy_pattern(
    rf"(?:{_WEEKDAY} )?(?P<day>[0-9]{{1,2}})(?: {_MONTH}(?: (?P<year>(?:20)?[0-9]{{2}}))?)?(?: prochain)?"
)
_ISO = lazy_pattern(r"(?P<year>20[0-9]{2}) (?P<month>[0-9]{2}) (?P<day>[0-9]{2})")
_PART_OF_A_MONTH = lazy_pattern(
    rf"(?:(?P<part>debut|mi|fin) )?(?:(?:du )?mois )?(?:de |d )?(?![0-9]){_MONTH}(?: (?P<year>20[0-9]{{2}}))?"
)
_SPAN = lazy_pattern(r"([0-9]{1,4}) (j|jours?|sem|semaines?|mois|an)")


def day_in(text: str, today: date) -> date | None:
    """« jusqu'au 15 janvier », « 15/01 », « lundi », « deux semaines », « fin août ». None if unsure."""
    words = " ".join(re.findall(r"[^\W\d_]+|[0-9]+", fold(tidy(text[:200]))))
    words = _AFTER.sub("", re.sub(r"\b(?:1 er|premier)\b", "1", words))
    words, inclusive = _INCLUSIVE.subn("", words)
    words = _with_figures(_BEFORE.sub("", words, count=1))
    found = _ahead(words, today) or _on_the_calendar(_FEASTS.get(words, words), today)
    return found and found + timedelta(days=inclusive)


def _with_figures(words: str) -> str:
    """The first number, if it is in letters. A later « sept » is a month."""
    tokens = words.split()
    start = int(bool(tokens) and tokens[0] in _WEEKDAYS)
    if "".join(tokens[start : start + 1]).isalpha():
        for value, end in numbers_at(tokens, start):
            return " ".join([*tokens[:start], str(value), *tokens[end:]])
    return words


def _ahead(words: str, today: date) -> date | None:
    if words in _DAYS_AHEAD:
        return today + timedelta(days=_DAYS_AHEAD[words])
    weekday = "lundi" if words == "semaine prochaine" else words.removesuffix(" prochain")
    if weekday in _WEEKDAYS:
        return next_weekday(today, _WEEKDAYS.index(weekday))
    if words in ("fin du mois", "mois prochain"):
        return months_later(today.replace(day=1), 1)
    if not (span := _SPAN.fullmatch(words)):
        return None
    count, unit = int(span[1]), span[2][0]
    if unit in "js":
        return today + timedelta(days=count * (7 if unit == "s" else 1))
    return months_later(today, min(count, 99) * (12 if unit == "a" else 1))


def _on_the_calendar(words: str, today: date) -> date | None:
    """With no year, or no month, the next such day."""
    found = _ISO.fullmatch(words) or _DATE.fullmatch(words) or _PART_OF_A_MONTH.fullmatch(words)
    if found is None:
        return None
    said = {name: value for name, value in found.groupdict().items() if value}
    firsts = [months_later(today.replace(day=1), ahead) for ahead in range(13)]
    if "year" in said:
        firsts = [date(2000 + int(said["year"][-2:]), month, 1) for month in range(1, 13)]
    for first in firsts:
        if "month" in said and not _is_month(said["month"], first.month):
            continue
        length, part = monthrange(first.year, first.month)[1], said.get("part", "debut")
        number = int(said.get("day") or {"debut": 1, "mi": 15, "fin": length + 1}[part])
        day = first + timedelta(days=number - 1)
        if (part == "fin" or 1 <= number <= length) and (day >= today or "year" in said):
            return day if said.get("weekday") in (None, _WEEKDAYS[day.weekday()]) else None
    return None


def _is_month(word: str, month: int) -> bool:
    return int(word) == month if word.isdecimal() else bool(re.fullmatch(_MONTHS[month - 1], word))
