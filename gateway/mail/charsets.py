"""Turn bytes into clean Unicode, whether their charset is right, wrong, unknown or missing."""

import codecs
import unicodedata
from functools import lru_cache

from rules_engine.patterns import lazy_pattern

_ALIASES = {
    "ks_c_5601-1987": "cp949",
    "gb2312": "gb18030",
    "iso-8859-8-i": "iso-8859-8",
    "latin-9": "iso-8859-15",
    "unicode-1-1-utf-7": "utf-7",
    "windows-874": "cp874",
    "x-mac-roman": "mac-roman",
}
# Labels that say nothing once strict UTF-8 has failed, and Python codecs that are no charsets.
_USELESS = {"ascii", "utf-8", "utf-8-sig", "charmap", "idna", "punycode", "undefined"}
# Their bytes can pass for UTF-8, so the label comes first.
_ASCII_LOOKALIKES = ("iso2022", "utf-7", "hz")

_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
_LATIN_UTF8 = lazy_pattern(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]|\xc5[\x92\x93]|\xc2[\xa0\xab\xbb]")
_WINDOWS_ONLY = lazy_pattern(rb"[\x80-\x9f]")
_UNWANTED = lazy_pattern(
    "\x1b\\[[0-9;]{0,20}m"  # The colours of a text copied from a terminal.
    "|[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u200b\u2028\u2029\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_REPLACEMENTS = {
    "\t": "\t",
    **dict.fromkeys("\r\x0b\x0c\u2028\u2029", "\n"),
    # Windows punctuation that an earlier program took for Latin-1.
    **{chr(byte): bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0xA0)},
}
_RUN_OF_MARKS = lazy_pattern(r"[^\w\s\x00-\x7f]{30}")


def decode(data: bytes, charset: str = "") -> str:
    """The most likely text for these bytes. Never fails."""
    codec = _codec(charset)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and not codec.startswith("utf-32"):
        return data.decode("utf-16", "replace")
    if codec.startswith(("utf-16", "utf-32")):
        if b"\0" in data:
            return data.decode(codec, "replace")
        codec = ""
    if codec.startswith(_ASCII_LOOKALIKES) and data.isascii():
        return _decode_as(data, codec)
    try:
        # Other charsets almost never form valid UTF-8 by chance, and labels are often wrong.
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    if codec == "iso8859-1" or (codec == "iso8859-15" and _WINDOWS_ONLY.search(data)):
        codec = "cp1252"
    if codec:
        return _decode_as(data, codec)
    if _LATIN_UTF8.search(data):  # UTF-8, with a footer or a quote pasted in another charset.
        return data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)
    return data.decode("cp1252", "replace")


def clean(text: str) -> str:
    """NFC text with \\n line ends, and without controls, surrogates or invisible separators."""
    if not text.replace("\n", "").isprintable():
        text = _UNWANTED.sub(lambda found: _REPLACEMENTS.get(found[0], ""), text.replace("\r\n", "\n"))
    if unicodedata.is_normalized("NFC", text):
        return text
    # Sorting a run of accents is quadratic: break up long ones, as in UAX #15 §13.
    return unicodedata.normalize("NFC", _RUN_OF_MARKS.sub("\\g<0>\u034f", text))


def one_line(text: str) -> str:
    """Clean text with single spaces, safe to put in a header."""
    return " ".join(clean(text).split())


@lru_cache(maxsize=64)
def _codec(charset: str) -> str:
    label = charset.strip("\"' ").lower()[:40]
    try:
        name = codecs.lookup(_ALIASES.get(label, label)).name
    except (LookupError, ValueError):
        return ""
    return "" if name in _USELESS or "escape" in name else name


def _decode_as(data: bytes, codec: str) -> str:
    try:
        return data.decode(codec, "replace")
    except (LookupError, ValueError, RuntimeError):  # Not a text codec, or one that ignores "replace".
        return decode(data)
