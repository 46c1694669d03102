"""The name of a newcomer who has chosen none. It is public, so it is never taken from their address."""

from collections.abc import Iterable
from itertools import chain, count, product
from string import ascii_uppercase

from gateway.language import Language
from rules_engine import key


def repeats_address(name: str, address: str) -> bool:
    """Whether a display name is the address or its start, which mail programs give for want of a name.

    "Marie Dupont" is a name, even for marie.dupont@example.org.
    """
    local, _, domain = address.lower().rpartition("@")
    shown = name.strip("'\"<> ")
    if "@" in name or "%40" in name or ("." in domain and domain in name.lower()):
        return True
    mailboxes = {local, local.partition("+")[0]}
    if shown in mailboxes or any(each in name.lower() for each in mailboxes if _has_signs(each)):
        return True
    return any(map(str.isdigit, name)) and letters_of(name) in map(letters_of, mailboxes)


def neutral_name(language: Language, taken: Iterable[str]) -> str:
    """As in "Anonymous", then "Anonymous B" and so on. A figure could pass for a vote."""
    word, known = language.say("Anonymous"), set(map(letters_of, taken))
    ranks = ("".join(each) for size in count(1) for each in product(ascii_uppercase[1:], repeat=size))
    return next(
        name for name in chain([word], (f"{word} {r}" for r in ranks)) if letters_of(name) not in known
    )


def _has_signs(local: str) -> bool:
    """Other than those of "Jean-Luc" and "O'Brien"."""
    return not local.replace("-", "").replace("'", "").isalpha()


def letters_of(name: str) -> str:
    """Equal for names that differ only in case, accents, spaces and signs."""
    return "".join(key(name))
