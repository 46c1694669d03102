"""A connection to the relay.

aiosmtplib opens it, secures it and logs in. It cannot pipeline (RFC 2920), and a list's mail would
cost a round trip for each recipient, so `Connection` then takes the socket over.
"""

import asyncio
import re
import ssl
from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

import aiosmtplib

from gateway.config.settings import RelaySettings
from gateway.config.tls import client_tls
from gateway.errors import InputError
from gateway.transports.outgoing import RelayDown

_CONNECT_SECONDS = 30
_COMMAND_SECONDS = 300  # RFC 5321 §4.5.3.2
_CONTENT_SECONDS = 600
_QUIT_SECONDS = 2
_LONGEST_REPLY = 2**15
_CLOSING = 421  # RFC 5321 §3.8
_REPLY_LINE = re.compile(rb"([2-5]\d\d)(?:([ -])(.*))?", re.DOTALL)


@dataclass(frozen=True)
class Reply:
    code: int
    text: str

    @property
    def is_positive(self) -> bool:
        return self.code < 300

    @property
    def is_closing(self) -> bool:
        return self.code == _CLOSING

    def __str__(self) -> str:
        return f"{self.code} {' '.join(self.text.split())[:400]}"


class Connection(asyncio.Protocol):
    """Sends commands and collects replies. Once it is lost, every command is answered 421."""

    def __init__(self, transport: asyncio.Transport, extensions: Collection[str]) -> None:
        self.extensions = frozenset(extensions)
        self._transport = transport
        self._unfinished_line = b""
        self._unfinished_text = ""
        self._replies: deque[Reply] = deque()
        self._unsent: deque[bytes] = deque()  # without pipelining, each waits for the reply to the one before
        self._last_reply: Reply | None = None
        self._changed = asyncio.Event()
        transport.set_protocol(self)

    async def ask(self, commands: Sequence[str], seconds: float = _COMMAND_SECONDS) -> list[Reply]:
        """One reply for each command."""
        if self._replies:
            self.abort("The relay sent a reply to no command.")
        lines = [f"{command}\r\n".encode() for command in commands]
        packets = [b"".join(lines)] if "pipelining" in self.extensions else lines
        return await self._exchange(packets, len(commands), seconds)

    async def send_content(self, raw: bytes) -> Reply:
        """Sends a mail whose lines end in CRLF, with leading dots doubled (RFC 5321 §4.5.2)."""
        stuffed = (b"\n" + raw).replace(b"\n.", b"\n..")[1:]
        return (await self._exchange([stuffed + b".\r\n"], 1, _CONTENT_SECONDS))[0]

    async def reset(self) -> None:
        if not (await self.ask(["RSET"]))[0].is_positive:
            self.abort()

    async def quit(self) -> None:
        try:
            await self.ask(["QUIT"], _QUIT_SECONDS)
        finally:
            self.abort()

    def abort(self, reason: str = "The connection was closed.") -> None:
        self.connection_lost(None, reason)
        self._transport.abort()

    def connection_lost(self, exc: Exception | None, reason: str = "The connection was lost.") -> None:
        self._last_reply = self._last_reply or Reply(_CLOSING, reason)
        self._changed.set()

    def data_received(self, data: bytes) -> None:
        answered = len(self._replies)
        *lines, self._unfinished_line = (self._unfinished_line + data).split(b"\n")
        for line in lines:
            parts = _REPLY_LINE.fullmatch(line.removesuffix(b"\r"))
            if parts is None:
                return self.abort("The relay does not speak SMTP.")
            self._unfinished_text += " " + (parts[3] or b"").decode("utf-8", "replace")
            if parts[2] != b"-":  # the last line of a reply (RFC 5321 §4.2.1)
                reply, self._unfinished_text = Reply(int(parts[1]), self._unfinished_text.strip()), ""
                if reply.is_closing:
                    return self.abort(reply.text)
                self._replies.append(reply)
        if len(self._unfinished_line) + len(self._unfinished_text) + len(self._replies) > _LONGEST_REPLY:
            return self.abort("The relay's reply has no end.")
        if len(self._replies) == answered:
            return None
        # Sent from here, since waking the task for each recipient would double the cost of a list mail.
        return self._transport.write(self._unsent.popleft()) if self._unsent else self._changed.set()

    async def _exchange(self, packets: list[bytes], count: int, seconds: float) -> list[Reply]:
        if self._last_reply:
            return [self._last_reply] * count
        self._unsent = deque(packets)
        self._transport.write(self._unsent.popleft())
        while (len(self._replies) < count or self._unsent) and not self._last_reply:
            unsent = len(self._unsent)
            self._changed.clear()
            try:
                async with asyncio.timeout(seconds):
                    await self._changed.wait()
            except TimeoutError:
                if len(self._unsent) == unsent:
                    self.abort(f"No answer in {seconds} seconds.")
        return [
            self._replies.popleft() if self._replies else cast(Reply, self._last_reply) for _ in range(count)
        ]


async def connect(settings: RelaySettings, hostname: str) -> Connection:
    """A connection that is secured and logged in as the settings ask, or RelayDown."""
    secret = settings.password or settings.token
    if secret and settings.security == "none":
        raise RelayDown('No password is sent in clear. Set relay.security to "starttls" or "tls".')
    try:
        context = (
            None if settings.security == "none" else await asyncio.to_thread(client_tls, settings.ca_file)
        )
        # Before connecting: a slow command must not make the relay time out.
        credential = await asyncio.to_thread(secret.read) if secret else None
    except InputError as error:
        raise RelayDown(str(error), "login") from None
    client = aiosmtplib.SMTP(
        hostname=settings.host,
        port=settings.port,
        local_hostname=hostname,
        use_tls=settings.security == "tls",
        start_tls=settings.security == "starttls",  # left to guess, it goes on in clear
        tls_context=context,
        timeout=_CONNECT_SECONDS,
    )
    try:
        await client.connect()
        await _greet(client)
        if credential is not None:
            log_in = client.auth_xoauth2 if settings.token else client.login
            await log_in(settings.user or "", credential)
        if client.transport is None:
            raise ConnectionResetError("the relay hung up")
    except BaseException as error:
        client.close()
        if isinstance(error, aiosmtplib.SMTPException | OSError | ValueError):
            is_refused = isinstance(error, aiosmtplib.SMTPAuthenticationError) and error.code >= 500
            text = f"Relay {settings.endpoint}: {_explain(error)}"
            raise RelayDown(text, "login" if is_refused else "down") from None
        raise
    return Connection(cast(asyncio.Transport, client.transport), client.esmtp_extensions)


async def _greet(client: aiosmtplib.SMTP) -> None:
    with suppress(aiosmtplib.SMTPHeloError):
        await client.ehlo()
        return
    await client.helo()  # RFC 5321 §3.2


def _explain(error: Exception) -> str:
    cause = error.__cause__ or error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({cause.verify_message}). Check relay.host and relay.ca_file."
    if isinstance(cause, ssl.SSLError):
        return f"TLS failed ({cause.reason}). Check relay.security and relay.port."
    if isinstance(error, aiosmtplib.SMTPAuthenticationError):
        # The code alone: some servers quote what they were sent.
        return f"the login is refused ({error.code}). Check relay.user and the password or token."
    if isinstance(cause, OSError):
        return (
            f"no connection ({str(cause) or 'no answer'}). Check relay.host, relay.port and relay.security."
        )
    return f"{str(error).rstrip('.')}. Check relay.port and relay.security."
