"""Parses the command line, and turns failures into an exit status: 0 done, 1 a check failed, 2 bad input."""

import gc
import io
import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from gateway.cli.arguments import parser
from gateway.errors import InputError
from gateway.storage.database import DamagedDatabaseError, damage_in, require_sqlite

# With Python's 700, a start would walk the modules that it is loading again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 5_000


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    options = parser().parse_args(arguments)
    from gateway.game.watchdog import marking_ctrl_c  # it imports the engine, which --help does not need

    try:
        require_sqlite()
        with marking_ctrl_c():
            status = _run(options)
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except sqlite3.DatabaseError as error:
        return _fail(f"{getattr(options, 'folder', '.')}: the game's database cannot be used: {error}.")
    except KeyboardInterrupt:
        return 130
    return status or 0


def _run(options: Namespace) -> int | None:
    # Imported only now: `status` should not wait for the mail servers' libraries.
    module, function = options.run.split(".")
    try:
        status: int | None = getattr(import_module(f"gateway.cli.{module}"), function)(options)
    except (InputError, OSError):
        raise
    except Exception as error:
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):  # from one of the server's tasks
            cause = cause.exceptions[0]
        # A damaged page can give wrong values as well as errors, and so can fail anywhere.
        folder = getattr(options, "folder", None)
        if folder and (damage := cause if type(cause) is sqlite3.DatabaseError else damage_in(folder)):
            raise DamagedDatabaseError(folder, damage) from None
        if isinstance(cause, InputError | sqlite3.DatabaseError):
            raise cause from None
        raise
    return status


def _fail(message: str) -> int:
    print(f"nomic: {message}", file=sys.stderr)
    return 2
