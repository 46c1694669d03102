"""Keeps the game's web pages fresh. They are written by another process, so that no mail waits for them."""

import asyncio
import logging
import sys
from pathlib import Path

from gateway.server.hosted_game import HostedGame
from gateway.views.site.manifest import hosts_files

log = logging.getLogger(__name__)

_LOOK_SECONDS = 2
_RETRY_SECONDS = 300
# The pages of a long game take a while: they get at most a tenth of the time.
_REST_PER_SECOND_OF_WORK = 9


async def keep_site_fresh(hosted: HostedGame, out: Path) -> None:
    loop, written = asyncio.get_running_loop(), None
    while True:
        start, rest = loop.time(), _LOOK_SECONDS
        if written != (present := _what_pages_follow(hosted)):
            written = present if await _update_site(hosted.settings.folder, out) else None
            rest = _LOOK_SECONDS if written else _RETRY_SECONDS
        await asyncio.sleep(max(rest, _REST_PER_SECOND_OF_WORK * (loop.time() - start)))


def _what_pages_follow(hosted: HostedGame) -> object:
    """The journal, the host's files, the date, and the deadlines that pass while the referee must wait."""
    state, folder, now = hosted.store.state, hosted.settings.folder, hosted.now()
    deadlines = [at for number in state.pending for at in state.rounds[number].timetable.deadlines().values()]
    passed = sum(at <= now for at in (*deadlines, *state.open_motions.values()))
    return hosted.store.head, hosts_files(folder), now.astimezone(hosted.settings.game.zone).date(), passed


async def _update_site(folder: Path, out: Path) -> bool:
    # -P: a plugins/ folder in the working directory must not shadow our package.
    command = [sys.executable, "-P", "-m", "gateway.cli", "site", "--update", str(folder), str(out)]
    try:
        process = await asyncio.create_subprocess_exec(
            *command, stdout=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE
        )
    except OSError as error:
        log.error("The site was not written: %s", error)
        return False
    try:
        _, errors = await process.communicate()
    finally:
        if process.returncode is None:
            process.terminate()
            await process.wait()
    if process.returncode:
        log.error("The site was not written: %s", errors.decode(errors="replace").strip())
    return not process.returncode
