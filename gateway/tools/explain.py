"""Tells, from the journal, why a mail, an Invitation, a score or a rule came out as it did."""

import re
from collections.abc import Iterator
from typing import Any

from gateway.errors import InputError
from gateway.game.store import GameStore
from gateway.language import language_of, printed
from gateway.storage.entries import Entry
from gateway.views.status import heading, local, motion_summary, reasons, tally
from rules_engine import Award, Event, Game, Motion, RuleChange, codec, key
from rules_engine.lectures.tree import Lecture
from rules_engine.procedure import numbers_borne
from rules_engine.records import Binding, LectureGiven, LectureSuspended, Mark, StruckLecture

_USAGE = "Say what to explain: invitation 3 (or proposal 301), rule 18, motion 1, score NAME, or mail ID"
_ROUNDS = ("invitation", "round", "proposal")
_MOTION = re.compile(r"[mM]?([0-9]{1,9})")
_OF_A_RULE = (RuleChange, Binding, Mark, LectureGiven, LectureSuspended, StruckLecture, Motion)


def explain(store: GameStore, words: list[str]) -> Iterator[str]:
    kind, name = words[0].lower(), " ".join(words[1:])
    if not name:
        name = words[0]
        kind = "invitation" if name.startswith("#") else "mail" if "@" in name else "score"
        if name[:1] in "mM" and _MOTION.fullmatch(name) and key(name) not in map(key, store.game.scores):
            kind = "motion"
    if kind == "motion" and (number := _MOTION.fullmatch(name)):
        return _motion(store, int(number[1]))
    if kind == "mail":
        return _mail(store, name)
    if kind == "score":
        return _score(store, name)
    if kind in (*_ROUNDS, "rule") and (number := re.fullmatch(r"#?([0-9]{1,9})", name)):
        return (_rule if kind == "rule" else _invitation)(store, int(number[1]))
    raise InputError(f"{_USAGE}; not {' '.join(words)!r}.")


def describe_entry(seq: int, entry: Entry, store: GameStore) -> Iterator[str]:
    yield f"{_when(seq, entry, store)}  {entry.kind}"
    if heard := entry.heard:
        because = f", by rules {list(heard.because)}" if heard.because else ""
        yield f"  mail {heard.mail} {heard.id} from {heard.player or 'no player'}: {heard.verdict}{because}"
        yield f"  subject: {heard.subject}"
        yield f"  own words: {heard.text!r}"
        yield f"  proof: {heard.proof or 'none'}"
        if heard.move:
            yield f"  read as: {describe_fact(heard.move, store.game)}"
        yield from (f"  {reason}" for reason in language_of(store.game).narration.grounds(heard.objections))
    if ruling := entry.ruling:
        yield f"  by {ruling.author}: {ruling.summary} Reason: {ruling.reason}"
    yield from (f"  + {describe_fact(fact, store.game)}" for fact in entry.facts)
    for refusal in entry.refusals:
        yield f"  - {describe_fact(refusal.event, store.game)}: {reasons(refusal.objections, store.game)}"
    if entry.stale:
        yield f"  relied on the stale code of rules {list(entry.stale)}"


def describe_fact(fact: Event, game: Game) -> str:
    values = _with_lectures_printed(codec.encode(codec.storable(fact)), game)
    name, because = values.pop("fact"), values.pop("because", None)
    shown = ", ".join(
        f"{field}={value!r}" for field, value in values.items() if field not in ("source", "mail")
    )
    return f"{name}({shown})" + (f" by rules {because}" if because else "")


def _with_lectures_printed(value: Any, game: Game) -> Any:
    if not isinstance(value, dict) or value.get("fact") in ("Remember", "Custom"):  # a plugin's own values
        return value
    if value.get("node") == "Lecture":
        return printed(codec.decode(Lecture, value), game)
    return {name: _with_lectures_printed(held, game) for name, held in value.items()}


def _motion(store: GameStore, number: int) -> Iterator[str]:
    debate = store.game.motions.get(number)
    if debate is None:
        raise InputError(f"There is no motion M{number}; the game has {len(store.game.motions)}.")
    yield f"Motion M{number}, {motion_summary(debate, store)}"
    yield f"  {printed(debate.lecture, store.game)}"
    backers, objectors = (", ".join(side) or "nobody" for side in (debate.backers, debate.objectors))
    yield f"  for: {backers}; against: {objectors}"
    for head, entry in store.journal.entries():
        is_move = entry.heard and entry.heard.motion == number and entry.heard.role in ("motion", "stance")
        if is_move or any(getattr(fact, "motion", None) == number for fact in entry.facts):
            yield from describe_entry(head.seq, entry, store)


def _mail(store: GameStore, name: str) -> Iterator[str]:
    mails = store.messages.find(name)
    if not mails:
        raise InputError(f"No mail {name} has been judged. `nomic status --json` lists them.")
    for head, entry in store.journal.entries():
        if entry.heard and entry.heard.mail in mails:
            yield from describe_entry(head.seq, entry, store)


def _invitation(store: GameStore, number: int) -> Iterator[str]:
    labelled = (each for each in store.game.invitations.values() if str(number) in each.label.split())
    held = store.game.invitation(store.game.number_meant(number)) or next(labelled, None)
    if held is None:
        problem = f"There is no Invitation #{number}; the game has {len(store.game.invitations)}."
        raise InputError(store.language.terms(problem))
    number = held.number
    yield heading(held, store.game)
    yield from (f"  {reason}" for reason in language_of(store.game).narration.grounds(held.reasons))
    yield from (f"  {name}: {local(at, store)}" for name, at in held.timetable.deadlines().items())
    yield f"  tally: {tally(held, store.game)}"
    for head, entry in store.journal.entries():
        is_move = entry.heard and entry.heard.invitation == number and entry.heard.role != "discussion"
        if is_move or any(getattr(fact, "invitation", None) == number for fact in entry.facts):
            yield from describe_entry(head.seq, entry, store)


def _score(store: GameStore, name: str) -> Iterator[str]:
    game = store.game
    names = (each for each in (*game.scores, *game.former_names) if key(each) == key(name))
    player = next(map(game.name_today, names), None)
    if player is None:
        raise InputError(f"No player is named {name!r}. {_USAGE}.")
    yield f"{player} has {store.game.score(player)} {store.game.currency}"
    total = 0
    for head, entry in store.journal.entries():
        for award in entry.facts_of(Award):
            if game.name_today(award.player) == player:
                total += award.amount
                cause = f"rules {list(award.because)}" if award.because else entry.kind
                change = f"{award.amount:+6} = {total:<6}"
                yield f"{_when(head.seq, entry, store)} {change} {award.reason} ({cause})"


def _rule(store: GameStore, number: int) -> Iterator[str]:
    rule = store.game.rules.get(number) or store.game.repealed.get(number)
    if rule is None and (to := store.game.renumbered.get(number)) is not None:
        yield f"Rule {number} became rule {to}."
        yield from _rule(store, to)
        return
    if rule is None:
        raise InputError(f"There has never been a rule {number}.")
    yield f"Rule {number}, {rule.code if number in store.game.rules else 'deleted'}: {rule.text}"
    if rule.lecture:
        state = f"; {rule.binding.plugin} runs instead" if rule.binding else ""
        name = store.language.terms("Lecture").capitalize()
        yield f"  {name} (by {rule.lecture_origin}{state}): {printed(rule.lecture, store.game)}"
    numbers = numbers_borne(number, store.state)
    for head, entry in store.journal.entries():
        for fact in entry.facts:
            if isinstance(fact, _OF_A_RULE) and fact.rule in numbers:
                reason = f" by a ruling: {entry.ruling.reason}" if entry.ruling else ""
                yield f"{_when(head.seq, entry, store)}  {describe_fact(fact, store.game)}{reason}"


def _when(seq: int, entry: Entry, store: GameStore) -> str:
    return f"{local(entry.time, store)}  entry {seq}"
