"""Parses an Authentication-Results field (RFC 8601 §2.2).

Servers copy what the sender chose into comments and quoted strings, so nothing there is a result.
"""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from rules_engine.patterns import lazy_pattern

_FIELD = "authentication-results"
_ASIDES = ("arc", "bimi")
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_OUTSIDE_COMMENT = lazy_pattern(rf'{_QUOTED}|[^"();\\]++|.', re.DOTALL)
_INSIDE_COMMENT = lazy_pattern(r'[^"()\\]++|\\.|.', re.DOTALL)
_SERVER = lazy_pattern(rf'\s*+({_QUOTED}|[^\s"=]++)(?:\s++1)?\s*+', re.ASCII)
_PAIR = lazy_pattern(rf'\s*+([\w-]++(?:\s*+[./]\s*+[\w-]++)?)\s*+=\s*+((?:{_QUOTED}|[^\s"])*+)\s*+', re.ASCII)


@dataclass(frozen=True)
class Result:
    """Such as dkim, pass and {"header.d": "example.org"}, all in lower case."""

    method: str
    verdict: str
    properties: dict[str, str]


def parse_results(value: str) -> tuple[str | None, list[Result]]:
    """The server that wrote the field, in lower case, and its results. A malformed field has neither."""
    opening, *statements = _statements(value.lower()) or [""]
    server = _SERVER.fullmatch(opening)
    if server is None:
        return None, []
    return _unquote(server[1]), [result for statement in statements if (result := _result(statement))]


def trusted_results(fields: list[tuple[str, str]], trusted_server: str) -> list[Result]:
    """The results that the trusted server wrote on top of these header fields. "*." stands for any host.

    Fastmail writes several fields in a row, the first with only its own x- methods. Those that follow are
    read only then, and only up to the one with the verdicts: anything lower may be the sender's.
    """
    below = dropwhile(lambda field: field[0].lower() != _FIELD, fields)
    row = [parse_results(value) for _, value in takewhile(lambda field: field[0].lower() == _FIELD, below)]
    top, wanted = row[0][0] if row else None, trusted_server.lower()
    if top is None or not (top.endswith(wanted[1:]) if wanted.startswith("*.") else top == wanted):
        return []
    for rank, (server, results) in enumerate(row):
        if server != top or not results:
            break
        if not all(each.method.startswith("x-") or (rank and each.method in _ASIDES) for each in results):
            return results
    return []


def _statements(value: str) -> list[str] | None:
    """The text between semicolons, with a space for each comment (RFC 5322 §3.2.2)."""
    statements = [""]
    position = depth = quotes_in_comment = 0
    while token := (_INSIDE_COMMENT if depth else _OUTSIDE_COMMENT).match(value, position):
        text, position = token[0], token.end()
        if text == "(":
            depth += 1
        elif depth and text == ")":
            depth -= 1
            # A lone quote reveals an address such as "a); dkim=pass ("@b, pasted in without escapes.
            if quotes_in_comment % 2:
                return None
            statements[-1] += " "
        elif depth:
            quotes_in_comment += text == '"'
        elif text in (")", '"', "\\"):
            return None
        elif text == ";":
            statements.append("")
        else:
            statements[-1] += text
    return None if depth else statements


def _result(statement: str) -> Result | None:
    pairs: list[tuple[str, str]] = []
    position = 0
    while pair := _PAIR.match(statement, position):
        pairs.append(("".join(pair[1].split()), _unquote(pair[2])))
        position = pair.end()
    if not pairs or position < len(statement) or len(dict(pairs)) < len(pairs):
        return None
    (method, verdict), *properties = pairs
    return Result(method.removesuffix("/1"), verdict, dict(properties))


def _unquote(value: str) -> str:
    return value[1:-1] if re.fullmatch(_QUOTED, value) else value
