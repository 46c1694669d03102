"""Servers for tests, each on a free loopback port and in a `with` block: Sink, Dovecot and Proxy."""

import base64
import grp
import imaplib
import os
import pwd
import shutil
import socket
import socketserver
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.certificates import certificate

LOOPBACK = "127.0.0.1"


def free_port():
    """Left in TIME_WAIT, so that for a minute the system gives it to nobody who does not name it."""
    with socket.create_server((LOOPBACK, 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    """Returns the condition's first true value. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "what the test waits for did not happen"
        time.sleep(0.01)
    return value


def require_program(name, package):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin:/usr/local/sbin")
    if path is None:
        _cannot_run(f"{name} is not installed (Debian: apt-get install {package})")
    return path


def require_root(purpose):
    if os.geteuid():
        _cannot_run(f"only root can {purpose}")


def _cannot_run(reason):
    (pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip)(reason)


class _ThreadedServer:
    """Runs `serve(connection)` in a thread for each client. `stop` and `start` keep the port."""

    host = LOOPBACK

    def __init__(self, port=0):
        self.port = port
        self.connection_count = 0
        self._server = None
        self._sockets = set()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        class Server(socketserver.ThreadingTCPServer):
            allow_reuse_address = daemon_threads = True
            request_queue_size = 128

        self._server = Server((LOOPBACK, self.port), self._accept)
        self.port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
        self.hang_up()

    def has_clients(self):
        return bool(self._sockets)

    def hang_up(self):
        """Cuts the open connections, and goes on listening."""
        for connection in list(self._sockets):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _accept(self, connection, *_):
        self.connection_count += 1
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A second handle, since TLS takes the first one over.
        with connection.dup() as handle, suppress(OSError):
            self._sockets.add(handle)
            try:
                self.serve(connection)
            finally:
                self._sockets.discard(handle)
                handle.shutdown(socket.SHUT_RDWR)


@dataclass(frozen=True)
class SunkMail:
    sender: str
    recipients: tuple[str, ...]
    raw: bytes


class Sink(_ThreadedServer):
    """An SMTP relay that records what it gets, in `mails` and `commands`.

    `refusals` maps a sender, a recipient, "DATA" or "." (the end of a mail) to the reply it gets;
    a 421 also hangs up. `login` is a (user, password or token) pair that it then requires.
    """

    def __init__(self, port=0, *, security="none", tls=None, login=None, pipelining=True):
        super().__init__(port)
        self.security = security
        self.tls = tls or (certificate() if security != "none" else None)
        self.login = login
        self.extensions = ["SIZE", "8BITMIME", "SMTPUTF8", *(["PIPELINING"] if pipelining else [])]
        self.mails = []
        self.commands = []
        self.refusals = {}
        self.most_recipients = 1000
        self.most_errors = 1000

    def mails_to(self, address):
        return [mail for mail in self.mails if address in mail.recipients]

    def serve(self, connection):
        _SinkSession(self, connection).run()


class _SinkSession:
    def __init__(self, sink, connection):
        self.sink = sink
        self.connection = connection
        self.unread = b""
        self.unsent = []
        self.is_secure = False
        self.may_send = sink.login is None
        self.errors = 0
        self.sender, self.recipients = None, []

    def run(self):
        try:
            if self.sink.security == "tls":
                self.secure()
            reply = "220 sink"
            while not reply.startswith(("221", "421")):
                if reply:
                    self.unsent.append(reply)
                line = self.read_until(b"\r\n").decode()
                self.sink.commands.append(line)
                verb, _, argument = line.partition(" ")
                reply = getattr(self, f"on_{verb.lower()}", lambda _: "500 Unknown")(argument)
                self.errors += reply.startswith("5")
                if self.errors > self.sink.most_errors:
                    reply = "421 4.7.0 Too many errors"
            self.unsent.append(reply)
            self.flush()
        finally:
            self.connection.close()

    def read_until(self, end):
        while end not in self.unread:
            self.flush()
            if not (block := self.connection.recv(2**20)):
                raise ConnectionResetError
            self.unread += block
        found, _, self.unread = self.unread.partition(end)
        return found

    def flush(self):
        self.connection.sendall("".join(f"{reply}\r\n" for reply in self.unsent).encode())
        self.unsent.clear()

    def secure(self):
        self.connection = self.sink.tls.server_context().wrap_socket(self.connection, server_side=True)
        self.is_secure = True

    def on_ehlo(self, _):
        offers = ["sink", *self.sink.extensions]
        offers += ["STARTTLS"] if self.sink.security == "starttls" and not self.is_secure else []
        offers += ["AUTH PLAIN XOAUTH2"] if self.sink.login else []
        return "".join(f"250-{offer}\r\n" for offer in offers) + "250 HELP"

    def on_starttls(self, _):
        self.unsent.append("220 Go ahead")
        self.flush()
        self.secure()
        return ""

    def on_auth(self, argument):
        mechanism, answer = argument.split()
        form = {"PLAIN": "\0{}\0{}", "XOAUTH2": "user={}\1auth=Bearer {}\1\1"}[mechanism]
        given = base64.b64decode(answer).decode()
        self.may_send = given == form.format(*self.sink.login)
        return "235 Welcome" if self.may_send else f"535 5.7.8 Refused {given!r}"

    def on_mail(self, argument):
        sender = argument[argument.index("<") + 1 : argument.rindex(">")]
        if not self.may_send:
            return "530 5.7.0 Authentication required"
        if self.sender is not None:
            return "503 Nested MAIL"
        if sender not in self.sink.refusals:
            self.sender = sender
        return self.sink.refusals.get(sender, "250 OK")

    def on_rcpt(self, argument):
        recipient = argument[argument.index("<") + 1 : argument.rindex(">")]
        if self.sender is None:
            return "503 Need MAIL"
        if len(self.recipients) >= self.sink.most_recipients:
            return "452 4.5.3 Too many recipients"
        if recipient not in self.sink.refusals:
            self.recipients.append(recipient)
        return self.sink.refusals.get(recipient, "250 OK")

    def on_data(self, _):
        if not self.recipients or "DATA" in self.sink.refusals:
            return self.sink.refusals.get("DATA", "554 No valid recipients")
        self.unsent.append("354 Go ahead")
        self.unread = b"\r\n" + self.unread
        raw = self.read_until(b"\r\n.\r\n").replace(b"\r\n.", b"\r\n")[2:] + b"\r\n"
        if "." not in self.sink.refusals:
            self.sink.mails.append(SunkMail(self.sender, tuple(self.recipients), raw))
        self.on_rset("")
        return self.sink.refusals.get(".", "250 Queued")

    def on_rset(self, _):
        self.sender, self.recipients = None, []
        return "250 OK"

    def on_quit(self, _):
        return "221 Bye"


class Proxy(_ThreadedServer):
    """Stands before a loopback port, records what clients say in `heard`, and cuts on demand."""

    def __init__(self, target_port):
        super().__init__()
        self.target_port = target_port
        self.heard = bytearray()
        self.cut_at = None  # bytes: the next answer that holds them is cut there, once
        self.cut_count = 0
        self.rewrite = lambda answer: answer

    def serve(self, connection):
        with socket.create_connection((LOOPBACK, self.target_port)) as target:
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self._forward_requests, args=(connection, target), daemon=True).start()
            try:
                while block := target.recv(2**16):
                    if self.cut_at and self.cut_at in block:
                        kept, self.cut_at = block[: block.index(self.cut_at)], None
                        self.cut_count += 1
                        connection.sendall(kept)
                        return
                    connection.sendall(self.rewrite(block))
            finally:
                target.shutdown(socket.SHUT_RDWR)

    def _forward_requests(self, connection, target):
        with suppress(OSError):
            while block := connection.recv(2**16):
                self.heard += block
                target.sendall(block)
        with suppress(OSError):
            target.shutdown(socket.SHUT_WR)


class Dovecot:
    """A real Dovecot 2.3. Any user exists, with `password`, which is also a valid XOAUTH2 token.

    `port` is plain, with STARTTLS on offer; `tls_port` is TLS from the start.
    """

    PASSWORD = "pw"
    host = LOOPBACK

    def __init__(self, extra_configuration="", password=PASSWORD):
        self._program = require_program("dovecot", "dovecot-imapd")
        self._extra_configuration = extra_configuration
        self._password = password
        self._process = None
        self.port, self.tls_port = free_port(), free_port()
        self.ca_file = certificate().certificate

    def __enter__(self):
        # Not under pytest's tmp_path, which the mail user cannot enter and is too long for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="nomic-dovecot-"))
        self.folder.chmod(0o755)
        (self.folder / "mail").mkdir()
        shutil.chown(self.folder / "mail", _mail_user().pw_uid)
        (self.folder / "dovecot.conf").write_text(self._configuration())
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        self._process = subprocess.Popen([self._program, "-F", "-c", self.folder / "dovecot.conf"])
        wait_until(self._is_listening)

    def stop(self):
        if self._process:
            self._process.terminate()
            self._process.wait()
            self._process = None

    @contextmanager
    def session(self, user):
        """An imaplib client that is logged in."""
        with imaplib.IMAP4(LOOPBACK, self.port, timeout=30) as client:
            client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.login(user, self._password)
            yield client

    def deliver(self, user, *mails, time=None, folder="INBOX"):
        """Puts mails in a mailbox. `time`, an aware datetime, becomes their INTERNALDATE."""
        with self.session(user) as client:
            for raw in mails:
                status, answer = client.append(folder, None, time, raw)
                assert status == "OK", answer

    def _is_listening(self):
        assert self._process.poll() is None, "Dovecot did not start"
        with suppress(OSError), socket.create_connection((LOOPBACK, self.port), timeout=5) as probe:
            return probe.recv(100).startswith(b"* OK")
        return False

    def _configuration(self):
        user = _mail_user()
        without_root = f"""
            default_internal_user = {user.pw_name}
            default_login_user = {user.pw_name}
            default_internal_group = {grp.getgrgid(user.pw_gid).gr_name}
        """
        return f"""
            base_dir = {self.folder}/run
            state_dir = {self.folder}/state
            log_path = {self.folder}/log
            protocols = imap
            listen = {LOOPBACK}
            ssl_cert = <{certificate().certificate}
            ssl_key = <{certificate().key}
            disable_plaintext_auth = no
            auth_mechanisms = plain xoauth2
            auth_failure_delay = 0
            first_valid_uid = 1
            mail_location = maildir:{self.folder}/mail/%n
            mail_fsync = never
            {without_root if os.geteuid() else ""}
            passdb {{
              driver = static
              args = password={self._password}
            }}
            userdb {{
              driver = static
              args = uid={user.pw_uid} gid={user.pw_gid} home={self.folder}/mail/%n
            }}
            service anvil {{
              chroot =
              unix_listener anvil-auth-penalty {{
                mode = 0
              }}
            }}
            service imap-login {{
              chroot =
              inet_listener imap {{
                port = {self.port}
              }}
              inet_listener imaps {{
                port = {self.tls_port}
              }}
            }}
            {self._extra_configuration}
        """


def _mail_user():
    """Dovecot refuses to keep mail as root."""
    return pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")
