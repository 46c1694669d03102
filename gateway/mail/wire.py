"""Puts mail and addresses in the form that SMTP carries."""

from rules_engine.patterns import lazy_pattern

_ATOM = r"[^\x00-\x20\x7f-\xa0\ud800-\udfff\"(),:;<>@\[\\\]]+"
_QUOTED = r'"(?:[ !#-\[\]-~]|\\[ -~])*"'
_MAILBOX = lazy_pattern(rf"({_ATOM}|{_QUOTED})@({_ATOM}|\[[0-9A-Za-z.:]+\])")


def with_crlf(raw: bytes) -> bytes:
    """Every line ends in CRLF, the last included; no CR or LF stays alone (RFC 5321 §2.3.8)."""
    lines = raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in raw else raw
    return (lines if lines.endswith(b"\n") else lines + b"\n").replace(b"\n", b"\r\n")


def envelope_address(address: str) -> str | None:
    """The address with an ASCII domain, or None if it cannot stand in a command (RFC 5321 §4.1.2)."""
    mailbox = _MAILBOX.fullmatch(address) if len(address) <= 254 else None
    if mailbox is None:
        return None
    local_part, domain = mailbox.groups()
    if domain.isascii():
        return address
    try:
        return f"{local_part}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return None
