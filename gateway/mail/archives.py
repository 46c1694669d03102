"""Stream the mails of an archive: an mbox, gzipped or not, a Maildir, .eml files, a spool or a batch."""

import codecs
import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from gateway.errors import InputError
from gateway.mail.spools import BATCH_START, split_batch, spool_files, without_wire_format
from rules_engine.patterns import lazy_pattern

_log = logging.getLogger(__name__)

_EXPECTED = (
    "expected an mbox, a gzipped mbox, a Maildir, a folder of .eml files or one .eml file"
    ", or else a news spool or an rnews batch"
)
_GZIP = b"\x1f\x8b"
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip file; unpack it first",
    b"#! cunbatch": "a compressed rnews batch; drop its first line and unpack the rest",
    b"#! gunbatch": "a compressed rnews batch; drop its first line and unpack the rest",
    b"BZh9": "a bzip2 file; unpack it first",
    b"\xfd7zXZ": "an xz file; unpack it first",
    b"!BDN": "an Outlook .pst file; export it as an mbox",
    b"\xd0\xcf\x11\xe0": "an Outlook .msg or Office file; save the mail as .eml",
}
_ENVELOPE = lazy_pattern(rb"From (?![ \t]*:)")
# RFC 4155, appendix A: "From", the sender, then a time such as "Mon Nov  2 09:00:00 2026".
_DATED_ENVELOPE = lazy_pattern(rb"From .{0,300}?\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .{5,14} \d\d?:\d\d")
_FIELD = lazy_pattern(rb"[A-Za-z][A-Za-z0-9_.-]{0,99}[ \t]?:")
_MAIL_FIELD = lazy_pattern(
    rb"(?:from|to|date|subject|received|return-path|delivered-to|message-id|mime-version|content-type"
    rb"|x-[\w-]+)[ \t]?:",
    re.IGNORECASE,
)
_QUOTED_FROM = lazy_pattern(rb">+From ")
_LINES_BEFORE_FIRST_MAIL = 200


def read_archive(path: Path) -> Iterator[bytes]:
    """The raw mails, in the order of the archive. Raises InputError for what is no archive."""
    try:
        if path.is_dir():
            yield from _read_folder(path)
        else:
            yield from _read_file(path)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: damaged gzip file ({error})") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except UnicodeError as error:
        raise InputError(f"{path}: damaged UTF-16 text ({error})") from error


def _read_folder(folder: Path) -> Iterator[bytes]:
    boxes = [folder / name for name in ("cur", "new") if (folder / name).is_dir()]
    if boxes:
        files = [file for box in boxes for file in _visible(box)]
    elif (folder / "mbox").is_file():  # How Apple Mail exports a mailbox.
        yield from _read_file(folder / "mbox")
        return
    else:
        entries = _visible(folder)
        files = [file for file in entries if file.suffix.lower() == ".eml" or folder.name in ("cur", "new")]
        files = files or spool_files(folder)
        if entries and not files:
            raise InputError(f"{folder}: no .eml file and no cur/ or new/ in this folder; {_EXPECTED}")
    for file in sorted(files, key=_natural_order):
        try:
            mail = b"".join(_lines(file))
        except (OSError, EOFError, zlib.error, UnicodeError) as error:
            _log.warning("%s: skipped (%s)", file, error)
            continue
        if mail.strip():
            yield (without_wire_format(mail) if file.name.isdigit() else mail).lstrip(b"\r\n")


def _visible(folder: Path) -> list[Path]:
    return [entry for entry in folder.iterdir() if not entry.name.startswith(".")]


def _natural_order(file: Path) -> str:
    """Puts 2.eml before 10.eml."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), file.name)


def _lines(path: Path) -> Iterator[bytes]:
    """The lines of a file, without its compression, its byte order mark or bare CR line ends."""
    with ExitStack() as stack:
        stream: io.BufferedReader | gzip.GzipFile = stack.enter_context(path.open("rb"))
        if stream.peek(2).startswith(_GZIP):
            stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
        start = stream.peek(4096)
        lines: Iterator[bytes] = iter(stream)
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # As PowerShell saves text.
            lines = (line.encode() for line in stack.enter_context(io.TextIOWrapper(stream, "utf-16")))
        elif b"\r" in start[:-1] and b"\n" not in start:
            text = stack.enter_context(io.TextIOWrapper(stream, "latin-1"))
            lines = (line.encode("latin-1") for line in text)
        yield next(lines, b"").removeprefix(codecs.BOM_UTF8)
        yield from lines


def _read_file(path: Path) -> Iterator[bytes]:
    lines = _lines(path)
    skipped: list[bytes] = []
    in_first_paragraph = True
    for line in lines:
        if not skipped and not line.strip():
            continue
        if not skipped and line.startswith(BATCH_START):
            yield from split_batch(chain([line], lines), path)
            return
        if (_DATED_ENVELOPE if skipped else _ENVELOPE).match(line):
            if path.suffix.lower() == ".eml":
                yield b"".join(lines)
            else:
                yield from _split_mbox(lines)
            return
        skipped.append(line)
        in_first_paragraph &= bool(line.strip())
        if in_first_paragraph and _MAIL_FIELD.match(line) and _FIELD.match(skipped[0]):
            yield b"".join(chain(skipped, lines))
            return
        if len(skipped) > _LINES_BEFORE_FIRST_MAIL:
            break
    if skipped:
        for magic, what in _OTHER_FORMATS.items():
            if skipped[0].startswith(magic):
                raise InputError(f"{path}: this is {what}")
        raise InputError(f'{path}: line 1 is neither a "From " line nor a mail header; {_EXPECTED}')


def _split_mbox(lines: Iterable[bytes]) -> Iterator[bytes]:
    """The mails after the first "From " line.

    Some programs do not quote a sentence that starts with "From ", so such a line starts a mail only if
    the next one is a header field, or if it is dated and follows a blank line.
    """
    mail: list[bytes] = []
    envelope = b""
    for line in lines:
        if envelope:
            after_blank = not mail or not mail[-1].strip()
            dated = _DATED_ENVELOPE.match(envelope)
            if (dated and (after_blank or _FIELD.match(line))) or (after_blank and _MAIL_FIELD.match(line)):
                yield from _finished(mail)
                mail = []
            else:
                mail.append(envelope)
            envelope = b""
        if not line.startswith((b"From ", b">", codecs.BOM_UTF8)):
            mail.append(line)
        elif _ENVELOPE.match(line.removeprefix(codecs.BOM_UTF8)):  # Files joined end to end keep their BOM.
            envelope = line
        else:
            mail.append(line[1:] if _QUOTED_FROM.match(line) else line)
    if envelope and not _DATED_ENVELOPE.match(envelope):
        mail.append(envelope)
    yield from _finished(mail)


def _finished(mail: list[bytes]) -> Iterator[bytes]:
    if mail and mail[-1] in (b"\n", b"\r\n"):
        mail.pop()  # The blank line that parts two mails belongs to neither.
    raw = b"".join(mail)
    if raw.strip():
        yield raw
