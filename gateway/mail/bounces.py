"""Reads a delivery report: whom it gives up on, why, and what it quotes of the mail that failed."""

import re
from dataclasses import dataclass, field

from gateway.mail.headers import Fields, addresses, by_name, first, parse_head, split_mail
from gateway.mail.limits import MAX_HEADER_BYTES, MAX_MAIL_BYTES
from gateway.mail.mime import PartReader
from gateway.mail.reasons import UnreadableError
from gateway.mail.reply_keys import keys_in
from gateway.secrecy import without_secrets
from rules_engine.patterns import lazy_pattern

_STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")  # RFC 3464, RFC 6533
_RECIPIENT_GROUP = lazy_pattern(rb"\n[ \t\r]*\n")
_STATUS = lazy_pattern(r"[45]\.\d{1,3}\.\d{1,3}")  # RFC 3463 §2
_REPLY = lazy_pattern(r"(?<![\w.])[45]\d\d[ -].*")
_QUOTED_ID = lazy_pattern(r"^[ >]{0,9}(?:x-original-)?message-id:\s{0,99}(<[!-;=?-~]{1,998}>)", re.I | re.M)
_QUOTED_FIELD = lazy_pattern(r"^(?:return-path|received|from|subject):", re.I | re.M)
_MOST_RECIPIENTS, _MOST_IDS, _LONGEST_REASON = 100, 5, 400


@dataclass(frozen=True)
class Report:
    """Anyone can write one: only `message_ids` and `keys` can show that it concerns a mail of ours."""

    failures: dict[str, str]  # each lower-cased address that failed for good, with its codes and reason
    message_ids: list[str]
    keys: list[str] = field(repr=False)


def read_report(raw: bytes) -> Report:
    """A delay, an auto-reply or any other mail has no failures."""
    pairs, body = split_mail(raw[:MAX_MAIL_BYTES])
    fields = by_name(pairs)
    try:
        parts = list(PartReader().read(fields, body).leaves())
    except UnreadableError:
        parts = []
    status = b"\n\n".join(part.content() for part in parts if part.kind in _STATUS_TYPES)
    groups = [by_name(parse_head(each)) for each in _RECIPIENT_GROUP.split(status[:MAX_HEADER_BYTES])]
    groups = [group for group in groups if "status" in group]  # RFC 3464 §2.3
    quoted = b"\n".join(part.content()[:MAX_HEADER_BYTES] for part in parts if "image/" not in part.kind)
    text = quoted[: 4 * MAX_HEADER_BYTES].decode(errors="replace")
    failures = _in_status_fields(groups) if groups else _in_prose(fields, text)
    ids = [*_QUOTED_ID.findall(text)[:_MOST_IDS], first(fields, "in-reply-to")]
    return Report(
        failures,
        list(dict.fromkeys(without_secrets(each) for each in ids if each)),
        keys_in([first(fields, "references"), text]),
    )


def _in_status_fields(groups: list[Fields]) -> dict[str, str]:
    failures: dict[str, str] = {}
    for group in groups[:_MOST_RECIPIENTS]:
        status, action = _STATUS.match(first(group, "status")), first(group, "action").lower()
        if status and (action.startswith("fail") or (not action and status[0].startswith("5"))):
            said = first(group, "diagnostic-code").split(";", 1)[-1].strip()
            # Exim and others write 5.0.0 whatever the server said.
            is_whole = _REPLY.match(said) and (status[0] == "5.0.0" or status[0] in said[:14])
            reason = said if is_whole else f"{status[0]} {said}"
            # The original address is the one that we wrote to, before any forwarding.
            for name in ("original-recipient", "final-recipient"):
                failures |= dict.fromkeys(_addresses(first(group, name).rpartition(";")[2]), _short(reason))
    return failures


def _in_prose(fields: Fields, text: str) -> dict[str, str]:
    """Exim and Gmail name the addresses in a header, and give the reason after each in the text."""
    named = [each for value in fields.get("x-failed-recipients", ()) for each in _addresses(value)]
    explanation = _QUOTED_FIELD.split(text, 1)[0]
    lowered, failures = explanation.lower(), {}
    for address in named[:_MOST_RECIPIENTS]:
        start = lowered.find(address)
        said = _short(explanation[start + len(address) :][: 2 * _LONGEST_REASON]) if start >= 0 else ""
        reply = _REPLY.search(said)
        failures[address] = reply[0] if reply else f"550 {said}".strip()
    return failures


def _short(reason: str) -> str:
    return without_secrets(" ".join(reason[: 2 * _LONGEST_REASON].split()))[:_LONGEST_REASON]


def _addresses(value: str) -> list[str]:
    return [address for _, address in addresses(value.strip())]
