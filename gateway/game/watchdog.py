"""Interrupts plugin code that does not come back, and remembers the hooks that loop."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType

from gateway.storage.database import Database
from rules_engine.dispatch import Interrupted, PluginError
from rules_engine.referee import Referee

_RECHECK_SECONDS = 0.01
_CHECKS_FOR_A_SUSPECT = 5
_LIMITS_FOR_A_STEP = 4  # a hook that yields without end spends most of its time in the referee


class Overrun(BaseException):
    """Not an Exception, so that a plugin's own `except Exception` does not swallow it."""


class TimeLimit:
    """A block that raises Overrun past its limit, or when a given `must_stop` says so. Blocks may nest."""

    def __init__(self, seconds: float, must_stop: Callable[[], bool] | None = None) -> None:
        self.seconds = seconds
        self.must_stop = must_stop or (lambda: True)
        self._first_check = _RECHECK_SECONDS if must_stop else seconds
        self._outer_timer: tuple[float, float] | None = None

    def __enter__(self) -> None:
        if threading.current_thread() is threading.main_thread():  # only it gets signals
            _listen()
            _running.append(self)
            self._outer_timer = signal.setitimer(signal.ITIMER_REAL, self._first_check, _RECHECK_SECONDS)

    def __exit__(self, *_: object) -> None:
        if self._outer_timer is not None:
            signal.setitimer(signal.ITIMER_REAL, *self._outer_timer)
            _running.pop()


_running: list[TimeLimit] = []


class _HookTime:
    """Samples the time spent in hooks. The referee's own work, like loading a grammar, does not count."""

    def __init__(self, referee: Referee, seconds: float) -> None:
        self._referee = referee
        self._left = seconds
        # A long gap between two samples may have been spent elsewhere, in a nested block for one.
        self._longest_gap = seconds / 4
        self._sampled = time.monotonic()

    def is_up(self) -> bool:
        before, self._sampled = self._sampled, time.monotonic()
        if self._referee.calling is None:
            return False
        self._left -= min(self._sampled - before, self._longest_gap)
        return self._left <= 0


def guarding(referee: Referee, seconds: float) -> TimeLimit:
    """Interrupts a hook, and never the referee's own work."""
    return TimeLimit(seconds, _HookTime(referee, seconds).is_up)


class Watchdog:
    """Gives a hook that loops one whole try until `forget`.

    After that try, the mail that it has failed on before is not judged. Other inputs may well pass, so the
    hook runs for them, but for a twentieth of a second at most.
    """

    def __init__(self, referee: Referee, database: Database, seconds: float) -> None:
        self._referee = referee
        self._database = database
        self._seconds = seconds
        self._suspects: set[CodeType] = set()
        self._slow_faults: dict[str, PluginError] = {}

    def forget(self) -> None:
        self._suspects.clear()
        self._slow_faults.clear()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        start = time.monotonic()
        caught: dict[CodeType, int] = {}
        hook_time = _HookTime(self._referee, self._seconds)

        def must_stop() -> bool:
            is_up = hook_time.is_up()
            if (call := self._referee.calling) is None:
                return False
            hook = call.hook.function.__code__
            if is_up or time.monotonic() - start >= _LIMITS_FOR_A_STEP * self._seconds:
                self._suspects.update([] if call.is_lecture else [hook])
                return True
            caught[hook] = caught.get(hook, 0) + (hook in self._suspects)
            return caught[hook] >= _CHECKS_FOR_A_SUSPECT

        try:
            with TimeLimit(self._seconds, must_stop):
                yield
        except PluginError as error:
            if isinstance(error.__cause__, Overrun) or time.monotonic() - start > self._seconds / 10:
                self._slow_faults.setdefault(_hook_of(error), error)
            raise

    def note_failure(self, mail: int, error: Exception) -> None:
        """It is stored, so that a restart too costs one try."""
        if isinstance(error, PluginError):
            self._database.first_time(f"mail {mail} failed in {_hook_of(error)}")

    def raise_known_fault(self, mail: int) -> None:
        for hook, error in self._slow_faults.items():
            if self._database.one("SELECT 1 FROM done WHERE name = ?", f"mail {mail} failed in {hook}"):
                raise error.with_traceback(None)


@contextmanager
def marking_ctrl_c() -> Iterator[None]:
    """Ctrl-C raises Interrupted, and so differs from a KeyboardInterrupt that a plugin raises."""

    def interrupt(*_: object) -> None:
        raise Interrupted

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _hook_of(error: PluginError) -> str:
    return f"{error.function.__name__} of rule {error.rule}"


@cache  # changing a signal's handler for each mail would be slow
def _listen() -> None:
    signal.signal(signal.SIGALRM, _interrupt)


def _interrupt(*_: object) -> None:
    if _running and _running[-1].must_stop():
        raise Overrun(f"still running after {_running[-1].seconds:g} s")
