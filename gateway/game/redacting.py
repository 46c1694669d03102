"""The ruling that takes a mail's text, or a passage of it, out of the record."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence

from gateway.errors import InputError
from gateway.game.erasing import NOTHING, Eraser, Unwanted, texts_in
from gateway.game.rulings import Rulings
from gateway.game.store import GameStore
from gateway.mail.letter import read_letter
from gateway.storage.entries import Entry, Heard

_PIECE = re.compile(r"\d|[^\W\d_]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_FEWEST_CHARACTERS = 4
# A shorter line, such as a greeting, says nothing private, and others will have written it too.
_FEWEST_IN_A_LINE, _FEWEST_DIGITS = 12, 6


def redact(rulings: Rulings, name: str, passages: Sequence[str]) -> None:
    """Without `passages`, all of the mail's words go."""
    store, say = rulings.store, rulings.store.language.say
    entry, heard = _verdict_on(store, name)
    if passages:
        pattern, whole = _pattern_of(_checked(passages, heard, store, name)), set()
    else:
        pattern, whole = _pattern_of(_own_passages(rulings, heard)), {heard.mail}
    if pattern.search(f"{rulings.reason}\n\n{rulings.author}"):
        raise InputError("The --reason is public, so it cannot hold the text to erase.")
    rulings.warnings += _warnings(store, pattern)
    eraser = Eraser(
        store, Unwanted(pattern, say("[erased]"), blanked=whole, emptied=whole, reduced={heard.mail})
    )
    erasure = eraser.erase()
    if not (erasure.entries or erasure.mails):
        raise InputError(f"Mail {name} is already erased. For a later copy, name that mail, or give --text.")
    if eraser.leftovers:
        rulings.warnings.append(f"It stays as a name or a tag, in entries {sorted(eraser.leftovers)[:10]}.")
    summary = say("A passage of a private message is erased.")
    if heard.is_public:
        named = rulings.naming(entry, heard)
        summary = say("A passage of the message {mail} is erased.", mail=named)
        if whole:
            summary = say("The text of the message {mail} is erased.", mail=named)
    rulings.notifier.about_ruling(rulings.record_erasure(summary, erasure), None)


def _pattern_of(passages: Sequence[str]) -> re.Pattern[str]:
    """Finds the same letters and digits, whatever their case, spacing, punctuation or marks of quoting."""
    forms = dict.fromkeys(r"[\W_]{0,12}+".join(_pieces(each)) for each in passages)
    either = "|".join(sorted(filter(None, forms), key=len, reverse=True))
    # "tel0612…" holds the number, whereas "bonjour" does not hold "jour".
    edge = r"(?:(?<![^\W\d_])|(?![^\W\d_]))"
    return re.compile(f"{edge}(?:{either}){edge}", re.IGNORECASE) if either else NOTHING


def _pieces(passage: str) -> list[str]:
    return _PIECE.findall(unicodedata.normalize("NFC", passage))


def _verdict_on(store: GameStore, name: str) -> tuple[Entry, Heard]:
    entries = [store.journal.entry(store.messages.verdict_of(mail)[0]) for mail in store.messages.find(name)]
    pairs = [(entry, entry.heard) for entry in entries if entry.heard]
    pairs = [pair for pair in pairs if pair[1].verdict != "ignored"] or pairs
    if len(pairs) != 1:
        problem = f"Several mails share {name}: give a number" if pairs else f"No mail {name} is judged"
        raise InputError(f"{problem}. `nomic status --json` lists them.")
    return next(_entries_of(store, pairs[0][1].mail))


def _entries_of(store: GameStore, mail: int) -> Iterator[tuple[Entry, Heard]]:
    """Each time that it was judged, the latest first."""
    entries = [entry for _, entry in store.journal.entries() if entry.kind == "mail"]
    return ((each, each.heard) for each in reversed(entries) if each.heard and each.heard.mail == mail)


def _checked(passages: Sequence[str], heard: Heard, store: GameStore, name: str) -> Sequence[str]:
    letter = read_letter(store.inbox.raw(heard.mail) or b"")
    text = "\n".join([heard.subject, heard.text, letter.subject, letter.text])
    for passage in passages:
        if len("".join(_pieces(passage))) < _FEWEST_CHARACTERS:
            raise InputError(f"--text needs at least {_FEWEST_CHARACTERS} letters or digits: {passage!r}.")
        if not _pattern_of([passage]).search(text):
            others = ", ".join(map(str, _mails_holding(passage, store)))
            advice = f"These do: {others}." if others else "`nomic explain` shows its words."
            raise InputError(f"Mail {name} does not hold {passage!r}. {advice}")
    return passages


def _mails_holding(passage: str, store: GameStore) -> list[int]:
    """The first few that have it in their subject or their own words."""
    pattern = _pattern_of([passage])
    mails = (entry.heard for _, entry in store.journal.entries() if entry.heard)
    return sorted({each.mail for each in mails if pattern.search(f"{each.subject}\n{each.text}")})[:10]


def _own_passages(rulings: Rulings, heard: Heard) -> list[str]:
    """Its subject, lines and sentences, and the text of its move; but not what it repeats from others."""
    lines = [heard.subject, heard.text, *heard.text.splitlines(), *_SENTENCE_END.split(heard.text)]
    passages = [each for each in lines if _is_telling(each)]
    moves = [each.move for _, each in _entries_of(rulings.store, heard.mail)]
    passages += [getattr(move, name, "") for move in moves for name in ("text", "opening")]
    earlier = "\0".join(_texts_of_others(rulings.store, heard))
    own = [each for each in dict.fromkeys(passages) if not _pattern_of([each]).search(earlier)]
    if set(passages) - set(own):
        rulings.warnings.append("Some of its words were public before it, and stay there. See --text.")
    return own


def _is_telling(line: str) -> bool:
    letters = "".join(_pieces(line))
    return len(letters) >= _FEWEST_IN_A_LINE or sum(map(str.isdigit, letters)) >= _FEWEST_DIGITS


def _texts_of_others(store: GameStore, heard: Heard) -> Iterator[str]:
    """What was public before this mail, and is not its author's."""
    for (_, entry), (_, text, _) in zip(store.journal.entries(), store.journal.rows(), strict=True):
        if entry.heard and entry.heard.mail == heard.mail:
            return
        if entry.heard is None or (entry.heard.is_public and entry.heard.player != heard.player):
            yield from (each for name, each in texts_in(json.loads(text)) if name in ("text", "subject"))


def _warnings(store: GameStore, pattern: re.Pattern[str]) -> Iterator[str]:
    for number, rule in store.game.rules.items():
        if pattern.search("\n".join([rule.text, *rule.interpretations])):
            yield f"The wording of rule {number} changes. Check it, and its code, with `nomic plugin list`."
    for held in store.game.invitations.values():
        for each in held.propositions if held.outcome == "open" else ():
            if pattern.search(each.text):
                yield f"#{held.number} P{each.number} can still be adopted, as it now reads. You may void it."
