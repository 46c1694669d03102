"""Says whose fault a refusal is, from its enhanced code (RFC 3463), its words and when it came."""

import re
from typing import Literal, NamedTuple

from rules_engine.patterns import lazy_pattern

# "address": it does not exist, and trying again is of no use. "sender" and "quota": no mail of ours would
# pass. "other": anything else, which may well pass later.
Cause = Literal["address", "sender", "quota", "other"]
# The answer to MAIL, to RCPT, or to DATA and the text; or a report that came back by mail.
Stage = Literal["sender", "recipient", "content", "report"]

_ANY: tuple[Stage, ...] = ("sender", "recipient", "content", "report")
_NAMING_ONE: tuple[Stage, ...] = ("recipient", "report")


class _Row(NamedTuple):
    """Applies at one of its stages, if the code matches whole and the words are found."""

    cause: Cause
    stages: tuple[Stage, ...]
    code: str
    words: str = ""


_QUOTA = (
    r"(sending|submission|relay|daily|hourly|rate|outgoing|outbound) ?(quota|limit)|limit for sending"
    r"|too many (messages|e?-?mails)|(e?-?mails|messages|recipients) per (hour|day)|exceeded your .*quota"
)
_SENDER = (
    r"sender (address |verify |verification )?(rejected|refused|denied|failed)|client host rejected"
    r"|helo command rejected|relay(ing)? (access )?(denied|not (allowed|permitted))|unable to relay"
    r"|authentication (is )?required"
)
_NO_SUCH_USER = (
    r"no such (user|mailbox|recipient|address|person)|(user|recipient|mailbox) (unknown|not found)"
    r"|(unknown|invalid) (user|recipient|mailbox)|does(n't| not) exist|unroute?able address"
)
# The first row that applies decides. A refusal with no enhanced code has only its three digits.
_TABLE = (
    _Row("other", _ANY, r"4\.2\.1|\d\.2\.[23]|\d\.3\.4"),  # a busy or full mailbox, or this mail's size
    _Row("quota", _ANY, r"\d\.4\.5|5\.1\.90"),  # Gmail; Microsoft
    _Row("quota", _ANY, r".*", _QUOTA),
    _Row("other", ("sender",), r"552"),  # its size again (RFC 1870 §6.1)
    _Row("sender", ("sender",), r".*"),
    _Row("sender", _ANY, r"530|\d\.1\.[78]|5\.7\.(8|2[0-7]|509|515)"),  # login, SPF, DKIM (RFC 7372)
    _Row("sender", _ANY, r".*", _SENDER),  # Postfix and Exim wait for RCPT to say so
    _Row("sender", ("recipient", "content"), r"5\.2\.0"),  # Microsoft, for any fault of the account
    _Row("address", _NAMING_ONE, r"5\.1\.([1236]|10)|5\.2\.1"),  # also RFC 7505
    _Row("address", ("report",), r"5\.4\.4"),  # no such domain
    _Row("address", _NAMING_ONE, r"55[0134]|5\.[015]\.0", _NO_SUCH_USER),
)
_CODE = lazy_pattern(r"(\d{3}\b)?[ -]*([245]\.\d{1,3}\.\d{1,3}\b)?")
_ADDRESS = lazy_pattern(r"\S*@\S*")
_LONGEST = 500


def cause_of(refusal: str, stage: Stage) -> Cause:
    """`refusal` starts with its codes, as in "550 5.1.1 No such user"."""
    codes = _CODE.match(refusal)
    code = (codes[2] or codes[1] or "") if codes else ""
    words = _ADDRESS.sub("", refusal[:_LONGEST])  # an address may hold any word
    for row in _TABLE:
        if stage in row.stages and re.fullmatch(row.code, code) and re.search(row.words, words, re.I):
            return "other" if row.cause == "address" and refusal.startswith("4") else row.cause
    return "other"
