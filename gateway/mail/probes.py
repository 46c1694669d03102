"""The mail with which a host tests the relay and the mailbox. The game never takes it in."""

import re
from datetime import datetime
from email.utils import format_datetime

from rules_engine.patterns import lazy_pattern

_MARK = lazy_pattern(rb"^X-Nomic-Test: ([0-9a-f]{32})\r?$", re.MULTILINE | re.IGNORECASE)
_BYTES_SEARCHED = 2**16


def probe_mail(sender: str, recipient: str, code: str, time: datetime) -> bytes:
    """`code` is 32 hexadecimal digits. It has a field of its own, since a relay may replace Message-ID."""
    lines = [
        f"From: {sender}",
        f"To: {recipient}",
        "Subject: Test of the game's mailbox",
        f"Date: {format_datetime(time)}",
        f"Message-ID: <test.{code}@{sender.rpartition('@')[2]}>",
        "Auto-Submitted: auto-generated",
        f"X-Nomic-Test: {code}",
        "",
        "Sent by `nomic test-mail`. It is no part of the game, and can be deleted.",
        "",
    ]
    return "\r\n".join(lines).encode()


def probe_code(raw: bytes) -> str | None:
    """The code of a test mail, or of the one that a bounce quotes."""
    found = _MARK.search(raw, 0, _BYTES_SEARCHED)
    return found[1].decode() if found else None
