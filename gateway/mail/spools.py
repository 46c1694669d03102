"""Stream the articles of a news spool, which has one numbered file for each, or of an rnews batch."""

import re
from collections.abc import Iterator
from pathlib import Path

from gateway.errors import InputError
from rules_engine.patterns import lazy_pattern

BATCH_START = b"#! rnews"
_SIZE = lazy_pattern(rb"#! rnews +([0-9]{1,12})\b")


def spool_files(folder: Path) -> list[Path]:
    """The folders of subgroups are left out."""
    return [each for each in folder.iterdir() if re.fullmatch("[0-9]+", each.name) and each.is_file()]


def without_wire_format(raw: bytes) -> bytes:
    """INN stores an article as it travels, with its dots doubled and one at the end (RFC 3977 §3.1.1)."""
    return raw[:-3].replace(b"\r\n..", b"\r\n.") if raw.endswith(b"\r\n.\r\n") else raw


def split_batch(lines: Iterator[bytes], path: Path) -> Iterator[bytes]:
    """Each article follows its size, in which a line end counts for one byte (RFC 1036 §4.3)."""
    for rank, line in enumerate((each for each in lines if each.strip()), 1):
        if not (size := _SIZE.match(line)):
            raise InputError(f'{path}: article {rank} should start with "#! rnews SIZE"; a size is wrong')
        article, left = [], int(size[1])
        while left > 0:
            if not (line := next(lines, b"")):
                if left == 1:  # only its last line end is missing
                    break
                raise InputError(f"{path}: the batch ends in the middle of article {rank}")
            article.append(line)
            left -= len(line.replace(b"\r\n", b"\n"))
        yield b"".join(article)
