"""Gives a Draft the headers of a mailing list and its reply keys, and puts it in the outbox."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import format_datetime

from gateway.config.tables import Settings
from gateway.game.referee_ids import RefereeRole, is_key_id, key_id, referee_id
from gateway.game.roster import Roster
from gateway.game.threads import LOOP_HEADER, short_hash
from gateway.language import Language
from gateway.mail.compose import compose, mailbox
from gateway.mail.draft import Draft
from gateway.mail.links import mailto
from gateway.mail.reply_keys import Scope, new_placeholder
from gateway.mail.wire import envelope_address
from gateway.secrecy import without_secrets
from gateway.storage.entries import Heard
from gateway.storage.outbox import Destination, Outbox
from gateway.views.articles import article_of
from gateway.views.keyed_links import with_keyed_links, with_plain_links

_MOST_REFERENCES = 20
# Each personal copy is a transaction with the relay. Past this pace, votes and talk share one, with no key.
MOST_PERSONAL_COPIES, _PACE = 400, timedelta(seconds=5)


@dataclass(frozen=True)
class _Heading:
    """The header fields that differ from one mail to another."""

    message_id: str
    time: datetime
    kind: tuple[str, str]  # the field that says what kind of mail it is
    ancestors: Sequence[str] = ()
    author: str | None = None
    to: str | None = None
    reply_to: str | None = None


class Mailer:
    def __init__(
        self,
        settings: Settings,
        language: Language,
        outbox: Outbox,
        roster: Roster,
        now: Callable[[], datetime],
        last_invitation: Callable[[], int] = lambda: 0,
        number_meant: Callable[[int], int] = lambda shown: shown,
    ) -> None:
        self.now = now
        self._game = game = settings.game
        self._news = settings.news
        # The newsgroup, if there is one, as a reader to add to those of a list mail.
        self.group = [f"news:{settings.news.group}"] if settings.news else []
        self.address, self.has_relay = game.address, settings.relay is not None
        self._language = language
        self._outbox = outbox
        self._roster = roster
        self._last_invitation = last_invitation
        self._number_meant = number_meant
        self._relayed: deque[datetime] = deque(maxlen=MOST_PERSONAL_COPIES + 1)
        self._list = mailbox(game.name, game.address)
        links = {
            name: f"<{mailto(game.address, f'[{tag}]')}>" for name, tag in language.requests.TAGS.items()
        }
        self._list_headers = [
            ("List-Id", mailbox(game.name, game.address.replace("@", "."))),  # RFC 2919 §3
            ("List-Post", f"<mailto:{game.address}>"),  # RFC 2369 §3
            ("List-Help", links["help"]),
            ("List-Subscribe", links["join"]),
            ("List-Unsubscribe", links["leave"]),
            *([("List-Archive", f"<{settings.site.url}>")] if settings.site.url else []),
            ("X-Auto-Response-Suppress", "All"),
            (LOOP_HEADER, game.address),
        ]

    def tell(
        self,
        address: str,
        draft: Draft,
        *,
        ancestors: Sequence[str] = (),
        invitation: int | None = None,
        motion: int | None = None,
        role: RefereeRole = "private",
    ) -> None:
        """In private. `ancestors` are the Message-IDs that it answers, nearest first."""
        message_id = referee_id(role, invitation, self._game.domain, motion=motion)
        to = envelope_address(address)  # a header is ASCII too, unless the envelope is not (RFC 6531 §3.2)
        heading = _Heading(message_id, self.now(), _automatic(bool(ancestors)), ancestors, to=to)
        member = self._roster.by_address(address)
        scope = self._scope(invitation, private=True) if member and member.subscribed else None
        self._send(heading, draft, [address], "private", scope, is_urgent=scope is not None)

    def announce(
        self,
        draft: Draft,
        *,
        ancestors: Sequence[str] = (),
        invitation: int | None = None,
        motion: int | None = None,
        role: RefereeRole = "notice",
        author: str | None = None,
        readers: Sequence[str] | None = None,
    ) -> None:
        """To the list, or to some of its `readers`; in a player's name if it has an `author`."""
        message_id = referee_id(role, invitation, self._game.domain, motion=motion)
        heading = _Heading(message_id, self.now(), _automatic(False), ancestors, author)
        readers = [*self._roster.readers(), *self.group] if readers is None else readers
        self._send(heading, draft, readers, "list", self._scope(invitation))

    def relay(
        self,
        draft: Draft,
        heard: Heard,
        ancestors: Sequence[str],
        time: datetime,
        readers: Sequence[str] | None = None,
    ) -> None:
        """A player's mail. From is ours, since their domain's DMARC policy would reject our copy."""
        heading = _Heading(heard.list_id or heard.id, time, ("Precedence", "list"), ancestors, heard.player)
        readers = self._roster.readers() if readers is None else readers
        is_shared = heard.role in ("vote", "discussion") and self._is_flood(len(readers))
        scope = None if is_shared else Scope(heard.invitation or 0)
        self._send(heading, draft, readers, "list", scope, is_urgent=heard.role == "invitation")

    def alert_maintainers(self, draft: Draft, reply_to: str | None = None) -> None:
        """With no key: a maintainer who plays would give theirs away by answering `reply_to`."""
        for address in self._game.maintainers:
            message_id = referee_id("private", None, self._game.domain)
            to, back = envelope_address(address), reply_to and envelope_address(reply_to)
            heading = _Heading(message_id, self.now(), _automatic(False), to=to, reply_to=back)
            self._send(heading, draft, [address], "private", None)

    def letter(self, draft: Draft) -> bytes:
        """A mail of the referee's for anyone to read, and so with no key."""
        heading = _Heading(referee_id("notice", None, self._game.domain), self.now(), _automatic(False))
        return compose(self._headers(heading), with_plain_links(draft))

    def _scope(self, invitation: int | None, *, private: bool = False) -> Scope:
        return Scope(invitation or self._last_invitation(), and_earlier=not invitation, private=private)

    def _is_flood(self, copies: int) -> bool:
        now = self.now()
        self._relayed.extend([now] * copies)
        return len(self._relayed) > MOST_PERSONAL_COPIES and abs(now - self._relayed[0]) < _PACE

    def _send(
        self,
        heading: _Heading,
        draft: Draft,
        to: Sequence[str],
        lane: Destination,
        scope: Scope | None,
        *,
        is_urgent: bool = True,
    ) -> None:
        if self._news and lane == "list" and self.group[0] in to:
            headers, members = self._headers(heading), self._roster.addresses()
            article = article_of(headers, draft, self._game, self._news, self._language, members)
            self._outbox.add(article, self.group, "news", self.now())
            to = [each for each in to if each not in self.group]
        if scope is None:
            raw = compose(self._headers(heading), with_plain_links(draft))
            self._outbox.add(raw, to, lane, self.now(), is_urgent=is_urgent)
            return
        placeholder, thread = new_placeholder(), None if scope.and_earlier else scope.invitation
        draft = with_keyed_links(
            draft, thread, placeholder, self._number_meant, in_address=self._game.personal_addresses
        )
        headers = self._headers(heading, scope.head + placeholder, scope.private)
        self._outbox.add(compose(headers, draft), to, lane, self.now(), placeholder, is_urgent=is_urgent)

    def _headers(self, heading: _Heading, key: str = "", private: bool = False) -> list[tuple[str, str]]:
        """A list mail has one Message-ID for everyone. A reply brings back the key in its References."""

        def keyed(text: str, wanted: bool = True) -> str:
            return text.replace("@", f"+{key}@") if key and wanted else text

        game, author = self._game, heading.author
        name = f"{author} via {game.name}" if author else f"{self._language.say('Referee')} · {game.name}"
        headers = [
            ("From", mailbox(name, game.address)),
            ("To", heading.to or self._list),
            ("Date", format_datetime(heading.time.astimezone(game.zone))),
            ("Message-ID", keyed(heading.message_id, private)),
        ]
        ancestors = (without_secrets(each) for each in heading.ancestors if each and not is_key_id(each))
        known = list(dict.fromkeys(ancestors))
        # The root and the nearest ones (RFC 5537 §3.4.4), oldest first (RFC 5322 §3.6.4).
        kept = known if len(known) <= _MOST_REFERENCES else [*known[: _MOST_REFERENCES - 1], known[-1]]
        if key:
            kept = [*kept, keyed(key_id(short_hash([heading.message_id, *known][-1]), game.domain))]
        headers += [("In-Reply-To", known[0])] if known else []
        headers += [("References", "\n ".join(reversed(kept)))] if kept else []
        reply_to = heading.reply_to or mailbox(game.name, keyed(game.address, game.personal_addresses))
        return [*headers, ("Reply-To", reply_to), *self._list_headers, heading.kind]


def _automatic(is_an_answer: bool) -> tuple[str, str]:
    return "Auto-Submitted", "auto-replied" if is_an_answer else "auto-generated"  # RFC 3834 §5
