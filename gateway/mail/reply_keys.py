"""Reply keys: secrets that the referee puts in a player's mail, and that prove what the player sends back.

A key is "nx1", its scope in clear, and an HMAC of that scope under the player's secret. None is stored, and
all lapse with the secret. A mail for several players is written once, with placeholders of the same length.
"""

import base64
import hmac
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from gateway.secrecy import new_secret
from rules_engine.patterns import lazy_pattern

_DIGITS = "abcdefghijklmnopqrstuvwxyz234567"
_NUMBER_LENGTH = 4
_HEAD_LENGTH = len("nx1") + 1 + _NUMBER_LENGTH
_TAIL_LENGTH = 19  # 95 bits
_KEY = lazy_pattern(r"nx1[a-d][a-z2-7]{23}", re.IGNORECASE | re.ASCII)
_MOST_KEYS_TRIED = 50
_SOFT_BREAK = rb"(?:=\n)?"  # quoted-printable may cut a line anywhere (RFC 2045 §6.7)
# Without its n, which is too common a letter to look for in each copy of a long mail.
_WRITTEN_KEY = lazy_pattern(_SOFT_BREAK.join([b"x", b"1", *[b"[a-z2-7]"] * 24]))


@dataclass(frozen=True, slots=True)
class Scope:
    """What a key proves: mail about its Invitation, and mail that is about none."""

    invitation: int = 0
    and_earlier: bool = False  # for a mail that shows the whole game, such as the digest
    private: bool = False  # it came in a private mail, so what answers it is private

    def covers(self, invitation: int) -> bool:
        return invitation == self.invitation or (self.and_earlier and invitation < self.invitation)

    @property
    def head(self) -> str:
        number = self.invitation if self.invitation < 32**_NUMBER_LENGTH else 0
        digits = (_DIGITS[number >> 5 * place & 31] for place in reversed(range(_NUMBER_LENGTH)))
        return f"nx1{_DIGITS[2 * self.and_earlier + self.private]}{''.join(digits)}"


def scope_of(key: str) -> Scope:
    """What it claims. Only `is_key_of` says whether that is true."""
    flags, *digits = map(_DIGITS.index, key[len("nx1") : _HEAD_LENGTH])
    number = sum(digit << 5 * place for place, digit in enumerate(reversed(digits)))
    return Scope(number, and_earlier=bool(flags & 2), private=bool(flags & 1))


def keys_in(texts: Iterable[str]) -> list[str]:
    found = dict.fromkeys(key.lower() for text in texts for key in _KEY.findall(text))
    return list(islice(found, _MOST_KEYS_TRIED))


def is_key_of(key: str, secret: str) -> bool:
    return hmac.compare_digest(key, _key(key[:_HEAD_LENGTH], secret))


def new_placeholder() -> str:
    """What follows a scope's head until the mail is sent. It is drawn after all that the mail quotes was
    written, so no player's text can hold it."""
    return new_secret()[-_TAIL_LENGTH:]


def with_keys_of(secret: str, raw: bytes, placeholder: str) -> bytes:
    """The mail with that player's keys for its placeholders. Every line keeps its length."""

    def fill(found: re.Match[bytes]) -> bytes:
        written = found[0].decode()
        whole = "n" + written.replace("=\n", "")
        if whole[_HEAD_LENGTH:] != placeholder:
            return found[0]
        letters = iter(_key(whole[:_HEAD_LENGTH], secret)[1:])
        return "".join(each if each in "=\n" else next(letters) for each in written).encode()

    return _WRITTEN_KEY.sub(fill, raw)


def _key(head: str, secret: str) -> str:
    digest = hmac.digest(secret.encode(), head.encode(), "sha256")
    return head + base64.b32encode(digest[:15]).decode().lower()[:_TAIL_LENGTH]
