"""Gives a reply key to each link that a mail's template makes, and to no link that a player typed.

Templates build their links to a marked form of the game's address. The mark is random, and never leaves
the process: it becomes a placeholder in a mail to players, and is dropped from anything else.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import quote

from gateway.mail.draft import Draft
from gateway.mail.reply_keys import Scope
from gateway.secrecy import new_secret

_MARK = new_secret()
_MARKED = re.compile(rf"(?:\+|%2[Bb])(?i:{_MARK})")
_LINK = re.compile(rf"%2B{_MARK}(@[^?\s]+\?subject=)([\w.~%-]*)", re.ASCII)
_INVITATION = re.compile(r"%23([0-9]{1,9})")


def marked(address: str) -> str:
    return address.replace("@", f"+{_MARK}@")


def without_marks(text: str) -> str:
    return _MARKED.sub("", text)


def with_plain_links(draft: Draft) -> Draft:
    return _rewritten(draft, without_marks)


def with_keyed_links(
    draft: Draft, invitation: int | None, placeholder: str, meant: Callable[[int], int], *, in_address: bool
) -> Draft:
    """A link's key is for the Invitation that its subject names, or else for that of the mail."""

    def keyed(link: re.Match[str]) -> str:
        rest, subject = link.groups()
        named = _INVITATION.search(subject)
        key = Scope(meant(int(named[1])) if named else invitation or 0).head + placeholder
        return f"+{key}{rest}{subject}" if in_address else f"{rest}{subject}{quote(f' ({key})')}"

    return _rewritten(draft, lambda text: without_marks(_LINK.sub(keyed, text)))


def _rewritten(draft: Draft, rewrite: Callable[[str], str]) -> Draft:
    html = draft.html and rewrite(draft.html)
    return replace(draft, subject=without_marks(draft.subject), text=rewrite(draft.text), html=html)
