"""Split a mail into header fields and body, and read the fields' values.

The standard `email` package raises on odd fields, garbles raw 8-bit ones and is too slow for a long replay.
"""

import binascii
import hashlib
import re
from urllib.parse import unquote_to_bytes

from gateway.mail import limits
from gateway.mail.charsets import decode, one_line
from gateway.mail.transfer import decode_base64
from rules_engine.patterns import lazy_pattern

Fields = dict[str, list[str]]

_BLANK_LINE = lazy_pattern(rb"\n\r?\n")
_FIRST_FIELD = lazy_pattern(rb"[!-9;-~]{1,100}[ \t]{0,10}:")
_FOLD = lazy_pattern(rb"\n(?=[ \t])")
_FIELD = lazy_pattern(r"^([!-9;-~]++)[ \t]*+:(.*)", re.MULTILINE)
_ENCODED_WORD = lazy_pattern(r"=\?([^?\s]{1,60})\?([bBqQ])\?([^?]*+)\?=")
_PARAMETER = lazy_pattern(r'[;\s]([^\s;="]++)\s*+=\s*+(?:"((?:[^"\\]|\\.)*+)"?|([^;]*))')
_PARAMETER_SECTION = lazy_pattern(r"([^*]+)(?:\*([0-9]{1,3}))?(\*)?")
_ESCAPE = lazy_pattern(r"\\(.)")
_COMMENT = lazy_pattern(r"\([^()]*\)")
_SPACED_DOT = lazy_pattern(r" ?([.@]) *+")
_BRACKETED = lazy_pattern(r"<([^<>]*)>")
_NOT_IN_ID = lazy_pattern(r"[^!-;=?-~]")
_USUAL_ID = lazy_pattern(rf"<[!-;=?-~]{{1,{limits.MAX_ID_CHARACTERS - 2}}}>")
_ADDRESS = lazy_pattern(r'(?:[^\s@<>(),;:"\\]++|"[^\s"<>\\]++")@[^\s@<>(),;:"\\]++')
_USUAL_MAILBOX = lazy_pattern(r"([\w .'-]*+)<([\w.+-]++@[\w.-]++)>|([\w.+-]++@[\w.-]++)")
_ADDRESS_TOKEN = lazy_pattern(
    r"""(?P<word>=\?[^?\s]{1,60}\?[bBqQ]\?[^?<>@]*+\?=)
      | (?P<quoted>"(?:[^"\\]|\\.){0,200}+")
      | \((?P<comment>(?:[^()\\]|\\.|\([^()]*+\)){0,200}+)\)
      | <(?P<angle>[^<>]*+)>
      | (?P<separator>[,;:])
      | [^"(<,;:=]++ | .""",
    re.VERBOSE,
)


def split_mail(raw: bytes) -> tuple[list[tuple[str, str]], bytes]:
    """The unfolded (name, value) pairs, top first, and the body as it came (RFC 5322 §2.1, §2.2.3)."""
    head, body_start = find_head(raw)
    return parse_head(head), raw[body_start:]


def find_head(raw: bytes) -> tuple[bytes, int]:
    """The header section, and the offset of the body."""
    start = 3 if raw.startswith(b"\xef\xbb\xbf") else 0
    if raw.startswith((b"From ", b">From "), start) and not _FIRST_FIELD.match(raw, start):
        start = raw.find(b"\n") + 1  # An mbox envelope line.
    if not _FIRST_FIELD.match(raw, start):
        blank = raw.startswith((b"\n", b"\r\n"), start)
        return b"", raw.index(b"\n", start) + 1 if blank else start
    end = _BLANK_LINE.search(raw, start)
    return (raw[start : end.start()], end.end()) if end else (raw[start:], len(raw))


def parse_head(head: bytes) -> list[tuple[str, str]]:
    """The fields of a header section. Lines that are no fields are skipped."""
    head = _FOLD.sub(b"", head[: limits.MAX_HEADER_BYTES].translate(None, b"\r\0"))
    try:
        text = head.decode("utf-8")  # RFC 6532 §3.2
    except UnicodeDecodeError:
        text = "\n".join(decode(line) for line in head.split(b"\n"))
    return [(name, value.strip()) for name, value in _FIELD.findall(text)]


def by_name(pairs: list[tuple[str, str]]) -> Fields:
    """The values of each field, under its lower-cased name."""
    fields: Fields = {}
    for name, value in pairs:
        fields.setdefault(name.lower(), []).append(value)
    return fields


def first(fields: Fields, name: str) -> str:
    """The topmost value of a field, or ""."""
    return fields[name][0][: limits.MAX_FIELD_CHARACTERS] if name in fields else ""


def decode_words(value: str) -> str:
    """A value with its encoded words (RFC 2047) decoded, on one line."""
    if "=?" not in value:
        return one_line(value)
    # Neighbouring words are decoded together, since some programs cut a character in two.
    pieces: list[str] = []
    pending, charset, position = b"", "", 0
    for word in _ENCODED_WORD.finditer(value):
        between = value[position : word.start()]
        if position and between.isspace():  # RFC 2047 §6.2
            between = ""
        label = word[1].partition("*")[0].lower()  # RFC 2231 §5
        if between or label != charset:
            pieces += decode(pending, charset), between
            pending, charset = b"", label
        data = word[3].encode("utf-8", "replace")
        pending += decode_base64(data) if word[2] in "bB" else binascii.a2b_qp(data, header=True)
        position = word.end()
    return one_line("".join([*pieces, decode(pending, charset), value[position:]]))


def addresses(value: str) -> list[tuple[str, str]]:
    """The (display name, lower-cased address) of each valid mailbox in a field (RFC 5322 §3.4)."""
    value = value[: limits.MAX_FIELD_CHARACTERS]
    if usual := _USUAL_MAILBOX.fullmatch(value):
        return _mailbox(usual[1] or "", usual[2] or usual[3])
    found: list[tuple[str, str]] = []
    phrase = comment = ""
    angles: list[str] = []
    for token in _ADDRESS_TOKEN.finditer(value + " ,"):
        if token.lastgroup == "angle":
            # Without the comments and the route of the obsolete syntax (§4.4).
            angles.append(_SPACED_DOT.sub(r"\1", _COMMENT.sub("", token["angle"])).rpartition(":")[2])
        elif token.lastgroup == "comment":
            comment = token["comment"]
        elif token.lastgroup != "separator":
            phrase += token[0]
        elif token[0] == "," and not angles and "@" not in phrase:
            phrase += "," if phrase.strip() else ""  # Hugo, Victor <…>: a name that lacks its quotes.
        else:
            for angle in angles:
                found += _mailbox(phrase.strip() or comment, angle)
            if not angles and token[0] != ":":
                words = [word for word in phrase.split() if "@" in word]
                found += [mailbox for word in words for mailbox in _mailbox(comment, word.strip("<>"))]
            phrase, comment, angles = "", "", []
    return found


def _mailbox(name: str, address: str) -> list[tuple[str, str]]:
    address = address.strip().lower()
    if len(address) > limits.MAX_ADDRESS_CHARACTERS or not (
        address.isprintable() and _ADDRESS.fullmatch(address)
    ):
        return []
    if '"' in name:
        name = re.sub(r'\\(.)|"', r"\1", name)
    name = decode_words(name)
    if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"":
        name = name[1:-1]
    return [(name[: limits.MAX_NAME_CHARACTERS].strip(), address)]


def message_ids(value: str) -> list[str]:
    """The identifiers in a field (RFC 5322 §3.6.4), as "<…>" in printable ASCII, however odd."""
    if _USUAL_ID.fullmatch(value):
        return [value]
    if "=?" in value and "<" not in value:
        value = decode_words(value[: limits.MAX_FIELD_CHARACTERS])  # Some libraries encode long ones.
    written = _BRACKETED.findall(value)
    if not written:
        words = value.split()
        written = words if len(words) == 1 else [word for word in words if "@" in word]
    return [f"<{_bounded(inner)}>" for each in written if (inner := _NOT_IN_ID.sub(_escape_in_id, each))]


def _escape_in_id(found: re.Match[str]) -> str:
    character = found[0]
    return "" if character.isascii() or character.isspace() else f"%{ord(character):X}"


def _bounded(identifier: str) -> str:
    if len(identifier) + 2 <= limits.MAX_ID_CHARACTERS:
        return identifier
    # The hash keeps apart two long identifiers that start alike.
    return hashlib.sha256(identifier.encode()).hexdigest()[:32] + "." + identifier[-100:]


def parameters(value: str) -> tuple[str, dict[str, str]]:
    """The lower-cased type and the parameters of a MIME field (RFC 2045 §5.1, RFC 2231 §3 and §4)."""
    if not value:
        return "", {}
    kind = "".join(value.partition(";")[0].partition("(")[0].lower().split()[:1])
    plain: dict[str, str] = {}
    sections: dict[str, dict[int, tuple[str, bool]]] = {}
    for name, quoted, bare in _PARAMETER.findall(value):
        name = name.lower()
        text = _ESCAPE.sub(r"\1", quoted) if "\\" in quoted else quoted or bare.strip()
        if "*" not in name:
            plain.setdefault(name, text)
        elif section := _PARAMETER_SECTION.fullmatch(name):
            sections.setdefault(section[1], {})[int(section[2] or 0)] = (text, bool(section[3]))
    for name, pieces in sections.items():
        plain[name] = _join_sections(pieces)
    return kind, plain


def _join_sections(pieces: dict[int, tuple[str, bool]]) -> str:
    data, charset = b"", ""
    for number, (text, encoded) in sorted(pieces.items()):
        if encoded and number == 0 and text.count("'") >= 2:
            charset, _, text = text.split("'", 2)
        piece = text.encode("utf-8", "replace")
        data += unquote_to_bytes(piece) if encoded else piece
    return decode(data, charset)
