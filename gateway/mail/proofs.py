"""The two proofs that a mail comes from the domain of its From address.

Whatever is odd or ambiguous is simply no proof. A key that the DNS does not give for now is another matter.
"""

import logging
import re
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import islice

from gateway.errors import describe_failure
from gateway.mail.authentication_results import Result, trusted_results
from gateway.mail.headers import Fields, addresses, by_name, find_head, split_mail
from gateway.mail.limits import MAX_HEADER_BYTES
from gateway.mail.signed_fields import DECISIVE_FIELDS, WHOLE, Coverage, covers_what_is_read
from rules_engine.patterns import lazy_pattern

log = logging.getLogger(__name__)

Tags = dict[str, str]

_MOST_SIGNATURES_TRIED = 3  # each costs a DNS query and a pass over the body (RFC 6376 §6.1)
_LONGEST_SIGNATURE = 4096  # some of dkimpy's patterns take quadratic time
_LONGEST_KEY_RECORD = 1200  # room for 4096 bits (RFC 8301 §3.2)
_DNS_SECONDS = 5
_ALGORITHMS = ("rsa-sha256", "ed25519-sha256")  # RFC 8463; not SHA-1 (RFC 8301 §3.1)
_CLOCK_SECONDS = 36_000  # allowed between the signer's clock and ours
_DNS_NAME = lazy_pattern(r"[\w-]{1,63}(\.[\w-]{1,63})*", re.ASCII)


class KeyUnreachableError(OSError):
    """The DNS did not say whether there is a key: the mail may be tried again (RFC 6376 §6.1.2)."""


def dns_txt(name: str) -> bytes | None:
    """The DKIM key record at a name, or None if there is none. Blocks for a few seconds at most."""
    import dns.exception
    import dns.resolver

    try:
        answer = dns.resolver.resolve(f"{name}.", "TXT", lifetime=_DNS_SECONDS)
    except (dns.exception.Timeout, dns.resolver.NoNameservers, OSError):
        raise KeyUnreachableError from None
    except dns.exception.DNSException:
        return None
    records = (b"".join(record.strings) for record in answer)  # RFC 6376 §3.6.2.2
    return next((record for record in records if re.search(rb"(^|;)\s*p\s*=", record)), None)


def vouched_by_server(
    raw: bytes,
    sender: str,
    trusted_server: str | None,
    is_ours: Callable[[str], bool],
    needed: Coverage = WHOLE,
) -> bool:
    """Whether the topmost Authentication-Results is the trusted server's, and has an aligned pass.

    Only for mail that came through that server (RFC 8601 §7.1). A pass that may rest on a signature
    counts only if the mail was signed for the game: one written to somebody else passes too.
    """
    fields = _unambiguous_fields(raw, sender)
    if not trusted_server or fields is None or "authentication-results" not in fields:
        return False
    results = trusted_results(split_mail(raw)[0], trusted_server)
    if any((result.method, result.verdict) == ("dmarc", "fail") for result in results):
        return False
    passed = {result.method for result in results if _is_aligned_pass(result, sender)}
    if "spf" in passed:
        return True
    naming_the_game = _fields_naming_the_game(fields, is_ours)
    # The server passes a signature however little it covers, and any of them may be the one that passed.
    signatures = map(_tags, fields.get("dkim-signature", []))
    aligned = [tags for tags in signatures if _is_aligned(tags.get("d", ""), sender)]
    return (
        bool(passed and naming_the_game)
        and len(aligned) <= _MOST_SIGNATURES_TRIED
        and all(_covers_the_mail(tags, naming_the_game, fields, raw, needed) for tags in aligned)
    )


def signed_by_sender(
    raw: bytes,
    sender: str,
    is_ours: Callable[[str], bool],
    resolve: Callable[[str], bytes | None] = dns_txt,
    needed: Coverage = WHOLE,
    arrived: datetime | None = None,
) -> bool:
    """Whether the sender's domain signed all that we read of this mail, for the game. Blocks on the DNS.

    `resolve` gives the TXT record of a name such as "selector._domainkey.example.org". If it fails
    with an OSError and no other signature holds, this raises KeyUnreachableError.
    """
    fields = _unambiguous_fields(raw, sender)
    if fields is None or "dkim-signature" not in fields:
        return False
    naming_the_game = _fields_naming_the_game(fields, is_ours)
    usable = (
        (index, tags)
        for index, tags in enumerate(map(_tags, fields["dkim-signature"]))
        if tags.get("a") in _ALGORITHMS and _is_aligned(tags.get("d", ""), sender)
    )
    is_in_doubt = False
    for index, tags in islice(usable, _MOST_SIGNATURES_TRIED):
        try:
            if (
                _is_current(tags, arrived or datetime.now(UTC))
                and _covers_the_mail(tags, naming_the_game, fields, raw, needed)
                and _verifies(raw, index, tags, resolve)
            ):
                return True
        except OSError:
            is_in_doubt = True
    if is_in_doubt:
        raise KeyUnreachableError
    return False


def _is_current(tags: Tags, arrived: datetime) -> bool:
    """RFC 6376 §3.5: x= is held against the time at which the mail was first received."""
    signed, expires = tags.get("t", "0"), tags.get("x", "9" * 12)
    if not all(re.fullmatch(r"[0-9]{1,12}", each) for each in (signed, expires)):
        return False
    return int(signed) <= int(expires) and arrived.timestamp() <= int(expires) + _CLOCK_SECONDS


def _covers_the_mail(
    tags: Tags, naming_the_game: set[str], fields: Fields, raw: bytes, needed: Coverage
) -> bool:
    signed = set(tags.get("h", "").lower().split(":"))
    return (
        "l" not in tags  # it leaves the end of the body open (RFC 6376 §8.2)
        and bool(signed & naming_the_game if needed.recipients else naming_the_game)
        and covers_what_is_read(signed, fields, raw[find_head(raw)[1] :], needed)
    )


def _unambiguous_fields(raw: bytes, sender: str) -> Fields | None:
    """The header fields, if every reader would find the same ones, and the sender alone in From."""
    head = find_head(raw)[0]
    if len(head) > MAX_HEADER_BYTES or re.search(rb"\0|\r(?!\n|\Z)", head):
        return None
    fields = by_name(split_mail(raw)[0])
    # A signature covers the last of two fields, and we would read the first (RFC 6376 §8.15).
    if any(len(fields.get(name, [])) > 1 for name in DECISIVE_FIELDS):
        return None
    authors = [address for value in fields.get("from", []) for _, address in addresses(value)]
    return fields if authors == [sender.lower()] else None


def _fields_naming_the_game(fields: Fields, is_ours: Callable[[str], bool]) -> set[str]:
    return {
        name
        for name in ("to", "cc")
        if name in fields and any(is_ours(address) for _, address in addresses(fields[name][0]))
    }


def _is_aligned(domain: str, sender: str) -> bool:
    """The sender's domain, or one above it.

    Narrower than DMARC's relaxed alignment (RFC 7489 §3.1), which needs the list of public suffixes
    and lets whoever is lent a subdomain speak for the whole domain.
    """
    domain = domain.lower()
    return "." in domain and f".{sender.rpartition('@')[2].lower()}".endswith(f".{domain}")


def _is_aligned_pass(result: Result, sender: str) -> bool:
    properties = result.properties
    identity = {  # RFC 8601 §2.7.1 and §2.7.2, RFC 7489 §11.1
        "dkim": properties.get("header.d") or properties.get("header.i"),
        "spf": properties.get("smtp.mailfrom"),
        "dmarc": properties.get("header.from"),
    }.get(result.method)
    return result.verdict == "pass" and _is_aligned((identity or "").rpartition("@")[2], sender)


def _tags(signature: str) -> Tags:
    """RFC 6376 §3.2, with no white space left. dkimpy refuses a tag that is repeated."""
    pairs = (tag.partition("=") for tag in "".join(signature.split()).split(";"))
    return {name: value for name, _, value in pairs}


def _verifies(raw: bytes, index: int, tags: Tags, resolve: Callable[[str], bytes | None]) -> bool:
    import dkim

    key_name = f"{tags.get('s', '')}._domainkey.{tags['d']}".lower()
    try:
        verifier = dkim.DKIM(raw)
        # dkimpy has a parser of its own, and what it checks must be what we read.
        names = [name.decode().lower() for name, _ in verifier.headers]
        if names != [name.lower() for name, _ in split_mail(raw)[0]] or not _DNS_NAME.fullmatch(key_name):
            return False
        field = [each for each in verifier.headers if each[0].lower() == b"dkim-signature"][index]
        signature = field[1]
        if len(signature) > _LONGEST_SIGNATURE or not signature.isascii():
            return False
        record = resolve(key_name)
        if not record or len(record) > _LONGEST_KEY_RECORD:
            return False
        if tags.get("c", "").endswith("/relaxed"):
            # The first step of RFC 6376 §3.4.4, without which dkimpy takes hours over a long run of spaces.
            verifier.body = re.sub(rb"[ \t]+", b" ", verifier.body)
        # What `verify` does, but for t= and x=, which it would hold against the present.
        parsed = dkim.parse_tag_value(signature)
        dkim.validate_signature_fields({tag: parsed[tag] for tag in parsed.keys() - {b"t", b"x"}})
        signed = re.split(rb"\s*:\s*", parsed[b"h"].lower())
        return bool(verifier.verify_sig(parsed, signed, field, lambda *_, **__: record))
    except OSError:
        raise
    except Exception as error:  # dkimpy raises more than its own exceptions on a malformed mail
        log.debug("A signature does not verify: %s", describe_failure(error))
        return False
