"""One connection to a news server (RFC 3977). Every call blocks."""

import io
import socket
import ssl
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from gateway.config.tables import NewsSettings
from gateway.config.tls import client_tls
from gateway.errors import InputError

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    import nntplib  # from Python 3.13, the same module comes from standard-nntplib

vars(nntplib)["_MAXLINE"] = 64_000_000  # at its own 2,048, one long line would end the reading for good

_TIMEOUT_SECONDS = 20
_NO_SUCH_ARTICLE = ("420", "423", "430")
_LOGIN_CODES = ("381", "480", "481", "482", "483")


class NewsError(InputError):
    """The server cannot be used, whatever the article. The text says what to fix."""


class NewsLoginError(NewsError):
    pass


class ArticleRefusedError(Exception):
    """The server will not take this article."""


class _CappedBuffer(io.BytesIO):
    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def write(self, data: Any, /) -> int:
        return super().write(data[: self._most - self.tell()])


class NewsConnection:
    def __init__(self, settings: NewsSettings) -> None:
        self._settings = settings
        self._client: Any = None

    def open(self) -> None:
        news = self._settings
        tls = None if news.security == "none" else client_tls(news.ca_file)
        password = news.password and news.password.read()
        with self._explained():
            options: dict[str, Any] = {"readermode": True, "timeout": _TIMEOUT_SECONDS}
            if news.security == "tls":
                self._client = nntplib.NNTP_SSL(news.host, news.port, ssl_context=tls, **options)
            else:
                self._client = nntplib.NNTP(news.host, news.port, **options)
            if news.security == "starttls":
                self._client.starttls(tls)
            if news.user:
                self._client.login(news.user, password, usenetrc=False)

    def close(self) -> None:
        """Does not block, and ends a call that another thread is waiting in."""
        if client := self._client:
            with suppress(OSError):
                client.sock.shutdown(socket.SHUT_RDWR)
            with suppress(OSError, AttributeError):
                client.file.close()
            client.sock.close()

    def select(self) -> range:
        """The numbers that the group's articles may have."""
        with self._explained():
            _, count, low, high, _ = self._client.group(self._settings.group)
        return range(low, high + 1) if count else range(0)

    def headers(self, name: str, numbers: range) -> dict[int, str]:
        """That field of each article that is there."""
        with self._explained(unless_absent=True):
            lines = self._client.xhdr(name, f"{numbers[0]}-{numbers[-1]}")[1] if numbers else []
            found = (line for line in lines if isinstance(line, tuple))
            return {int(number): value.encode(errors="replace").decode().strip() for number, value in found}
        return {}

    def article(self, number_or_id: int | str, max_bytes: int) -> bytes | None:
        """Cut at `max_bytes` + 1. None if it has been cancelled, or has expired."""
        with self._explained(unless_absent=True):
            buffer = _CappedBuffer(max_bytes + 1)
            self._client.article(number_or_id, file=buffer)
            return buffer.getvalue()
        return None

    def post(self, raw: bytes, message_id: str) -> None:
        """An article that the server already has counts as posted, so a retry makes no duplicate."""
        with self._explained():
            try:
                self._client.post(raw)
            except nntplib.NNTPTemporaryError as error:
                if not error.response.startswith("441"):
                    raise
                # One that was cancelled since is a duplicate too, and only the words say so.
                if "duplicate" not in error.response.lower() and not self._has(message_id):
                    raise ArticleRefusedError(_printable(error.response)) from None

    def why_no_posting(self) -> str | None:
        """Posts nothing."""
        with self._explained():
            if "POST" not in (able := self._client.getcapabilities()) and (
                able or not self._client.getwelcome().startswith("200")
            ):
                return "the server does not let this client post. Check news.user"
            flags = {each.flag for each in self._client.list(self._settings.group)[1]}
        if "m" in flags:
            return "the group is moderated, so each article would wait for its moderator"
        return None if flags <= {"y"} else "the group takes no posts on this server"

    def _has(self, message_id: str) -> bool:
        with self._explained(unless_absent=True):
            return bool(self._client.stat(message_id))
        return False

    @contextmanager
    def _explained(self, *, unless_absent: bool = False) -> Iterator[None]:
        news = self._settings
        try:
            yield
        except nntplib.NNTPError as error:
            said = _printable(str(error.response))
            if said.startswith(_LOGIN_CODES):
                advice = "Check news.user and news.password."
                raise NewsLoginError(f"{news.endpoint} refuses the login ({said}). {advice}") from None
            if said.startswith("411"):
                raise NewsError(f"{news.endpoint} has no group {news.group}. Check news.group.") from None
            if not (unless_absent and said.startswith(_NO_SUCH_ARTICLE)):
                raise NewsError(f"{news.endpoint} answers: {said}.") from None
        except ssl.SSLCertVerificationError as error:
            problem = f"The certificate of {news.endpoint} is not trusted: {error.verify_message}"
            raise NewsError(f"{problem.rstrip('.')}. Check news.host, or set news.ca_file.") from None
        except (OSError, EOFError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error) or "it closed the connection"
            advice = "Check news.host, news.port and news.security."
            raise NewsError(f"{news.endpoint} cannot be used: {cause}. {advice}") from None


def _printable(response: str) -> str:
    return "".join(filter(str.isprintable, response[:300]))
