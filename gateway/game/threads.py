"""Finds what a mail replies to: which Invitation it is about, and whether it answers a private mail."""

import hashlib
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from gateway.game.referee_ids import PRIVATE_ROLES, UNTOLD_ROLE, is_key_id, referee_mail
from gateway.language import Language
from gateway.mail.letter import Letter
from gateway.mail.reply_keys import keys_in, scope_of
from gateway.mail.subjects import is_reply
from gateway.reading import Thread
from gateway.secrecy import without_secrets
from gateway.storage.messages import Messages, Post

# Marks all that we send, so that it is never taken for a submission.
LOOP_HEADER = "X-Nomic-Loop"


@dataclass(frozen=True, slots=True)
class Place:
    """Where a mail stands among those before it."""

    thread: Thread
    parent: Post | None = None  # the nearest published mail above it
    references: tuple[str, ...] = ()  # the ancestors that others may see, nearest first
    private: str | None = None  # the role of the private mail that it is under, if it is


class _Ancestor(NamedTuple):
    id: str
    post: Post | None  # None if we do not know it, or if it is a player's private mail
    private: str | None = None


def stand_in_id(*parts: str) -> str:
    """For a mail whose own Message-ID is missing, taken or private."""
    return f"<{short_hash(*parts)}@nomic.invalid>"


def short_hash(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:24]


def find_place(letter: Letter, messages: Messages, language: Language) -> Place:
    if not (letter.parents or is_reply(letter.subject)):
        return Place(Thread())
    ids = [each for each in letter.parents if not is_key_id(each)]
    title, titled_role = language.requests.private_title(letter.subject)
    ancestors = _ancestors(ids, messages, titled_role)
    direct = ancestors[0].post if ancestors else None
    is_under_list_mail = direct is not None and not ancestors[0].private
    # The list's copies name no private mail, so one anywhere above shows that this reply quotes it.
    marked = (ours.role for ours in map(referee_mail, ids) if ours and ours.role in PRIVATE_ROLES)
    nearest = next((each for each in ancestors if each.post or each.private), None)
    private = next(marked, None) or (nearest.private if nearest else None)
    # A relay may replace our Message-ID, and a mail program drop the thread. The key or the subject tells.
    scopes = [scope_of(key) for key in keys_in([*letter.parents, *([] if nearest else letter.recipients)])]
    if not private and not is_under_list_mail:
        private = titled_role or ("private" if any(scope.private for scope in scopes) else None)

    # The subject alone shows the receipt of several votes, if a relay has replaced its Message-ID.
    is_about_several = titled_role == "voted" and direct is None and "#" not in title
    invitation = None if is_about_several else _invitation(ancestors)
    if invitation is None and nearest is None:
        invitation = next((each.invitation or None for each in scopes if not each.and_earlier), None)
    under_ballot = private == "voted" or any(each.post and each.post.under_ballot for each in ancestors)
    motion = _motion(ancestors)
    if private and (direct or titled_role) and not is_under_list_mail:
        thread = Thread(True, invitation, "referee", title, None, under_ballot, motion)
    elif direct:
        thread = Thread(
            True, invitation, direct.role, direct.subject, direct.proposition, under_ballot, motion
        )
    else:
        thread = Thread(bool(letter.parents), invitation, under_ballot=under_ballot, motion=motion)
    published = [each.post for each in ancestors if each.post and not each.private]
    unmarked = [each.id for each in ancestors if not each.private]
    references = [post.list_id for post in published] if private else unmarked
    return Place(thread, next(iter(published), None), tuple(references), private)


def _ancestors(ids: list[str], messages: Messages, titled_role: str | None) -> list[_Ancestor]:
    ancestors = [_ancestor(message_id, messages) for message_id in ids]
    # In format 1, the referee answered nothing on the list but an Invitation.
    for index, (each, above) in enumerate(pairwise([*ancestors, None])):
        if each and each.post and (ours := referee_mail(each.id)) and ours.role == UNTOLD_ROLE:
            answered = (above.post.role if above.post else "private") if above else "invitation"
            role = {"invitation": titled_role, "vote": "voted"}.get(answered, "private")
            ancestors[index] = each._replace(private=role)
    return ancestors


def _ancestor(message_id: str, messages: Messages) -> _Ancestor:
    plain_id = without_secrets(message_id)
    if ours := referee_mail(message_id):
        role = "call" if ours.role == "call" else "referee"
        post = Post(
            plain_id, role, ours.invitation, under_ballot=ours.role in ("call", "voted"), motion=ours.motion
        )
        return _Ancestor(plain_id, post, ours.role if ours.role in PRIVATE_ROLES else None)
    if published := messages.post(plain_id):
        return _Ancestor(plain_id, published)
    return _Ancestor(plain_id, None, "private" if messages.is_request(plain_id) else None)


def _motion(ancestors: list[_Ancestor]) -> int | None:
    for each in ancestors:
        # What answers another move, a refused motion included, is not about an older motion above it.
        if each.post and (each.post.motion or each.post.role not in ("discussion", "referee", "stance")):
            return each.post.motion
    return None


def _invitation(ancestors: list[_Ancestor]) -> int | None:
    for each in ancestors:
        # What answers a refused Invitation is not about an older one above it.
        if each.post and (each.post.invitation is not None or each.post.role == "invitation"):
            return each.post.invitation
        if each.private == "voted":  # the receipt of several votes
            break
    return None
