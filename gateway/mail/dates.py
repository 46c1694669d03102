"""Read the time of an archived mail from its header."""

import re
from datetime import UTC, datetime, timedelta, timezone
from email.utils import parsedate_tz

from gateway.mail.headers import find_head
from gateway.mail.limits import MAX_HEADER_BYTES
from rules_engine.patterns import lazy_pattern

_RECEIVED = lazy_pattern(rb"\nreceived[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.IGNORECASE)
_INJECTED = lazy_pattern(rb"\n(?:injection|nntp-posting)-date[ \t]*+:(.*+)", re.IGNORECASE)
_DATE = lazy_pattern(rb"\ndate[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.IGNORECASE)
_COMMENT = lazy_pattern(r"\([^()]*\)")
_ZONE_WITH_COLON = lazy_pattern(r"(?<= )(?:GMT|UTC)?([+-]\d\d):?(\d\d)$")
# RFC 5322 §4.3 names American zones only.
_EUROPEAN_ZONES = {"CET": "+0100", "MET": "+0100", "BST": "+0100", "CEST": "+0200", "MEST": "+0200"}
_LONGEST_DATE = 200


def time_of(raw: bytes) -> datetime | None:
    """The time, in UTC, of the topmost Received (RFC 5321 §4.4), else of posting, else of Date."""
    head = b"\n" + find_head(raw)[0][:MAX_HEADER_BYTES]
    for pattern in (_RECEIVED, _INJECTED, _DATE):
        if (field := pattern.search(head)) and (time := parse_date(field[1].decode("latin-1"))):
            return time
    return None


def parse_date(value: str) -> datetime | None:
    """In UTC, from the value of a Date or a Received field."""
    words = _COMMENT.sub(" ", value).rpartition(";")[2][:_LONGEST_DATE].split()
    if not words:
        return None
    words[-1] = _EUROPEAN_ZONES.get(words[-1], words[-1])
    text = " ".join(words)
    try:
        if parsed := parsedate_tz(_ZONE_WITH_COLON.sub(r"\1\2", text)):
            zone = timezone(timedelta(seconds=parsed[9] or 0))
            time = datetime(*parsed[:5], min(parsed[5], 59), tzinfo=zone)  # A leap second is :60.
        else:
            time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError):
        return None
