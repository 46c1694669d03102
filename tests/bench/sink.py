"""A bare aiosmtpd in a process of its own: the relay of both lists, and the baseline for receiving."""

import asyncio
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

from aiosmtpd.smtp import SMTP

_TOKEN = re.compile(rb"<(timed\.\w+)@")


@dataclass(frozen=True)
class Delivery:
    time: float
    recipients: int
    # The timed mail that this is a copy of, or a receipt for.
    token: str


class _Reporter:
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        token = _TOKEN.search(envelope.content)
        print(time.monotonic(), len(envelope.rcpt_tos), token[1].decode() if token else "-", flush=True)
        return "250 OK"


class _PipeliningReporter(_Reporter):
    """aiosmtpd takes pipelined commands (RFC 2920), but does not say so, as Postfix does."""

    async def handle_EHLO(self, server, session, envelope, hostname, responses):  # noqa: N802
        session.host_name = hostname
        return [responses[0], "250-PIPELINING", *responses[1:]]


@contextmanager
def running_sink(*, pipelining=False):
    """Gives its port, and the list to which it adds each Delivery."""
    deliveries = []

    def listen(lines):
        for instant, recipients, token in map(str.split, lines):
            deliveries.append(Delivery(float(instant), int(recipients), token))

    command = [sys.executable, __file__, *(["--pipelining"] if pipelining else [])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        port = int(process.stdout.readline())
        listener = threading.Thread(target=listen, args=(process.stdout,))
        listener.start()
        try:
            yield port, deliveries
        finally:
            process.terminate()
            listener.join()


async def _serve():
    loop = asyncio.get_running_loop()
    reporter = _PipeliningReporter() if "--pipelining" in sys.argv else _Reporter()
    server = await loop.create_server(lambda: SMTP(reporter, hostname="sink.test"), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_serve())
