"""The state of a game for `status` and `replay`: as JSON, or as text for a terminal."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from gateway.game.seals import is_sealed
from gateway.game.store import GameStore
from gateway.language import language_of, printed
from gateway.mail.letter import read_letter
from gateway.secrecy import without_secrets
from rules_engine import Debate, Game, Objection, Round, Rule, codec
from rules_engine.lectures.tree import Lecture


def as_json(store: GameStore) -> dict[str, Any]:
    game = store.game
    with store.referee.concealing():
        invitations = [_invitation(held, game) for held in game.invitations.values()]
    return {
        "rules": [_rule(rule, game) for _, rule in sorted(game.rules.items())],
        "renumbered": dict(game.renumbered),
        "scores": dict(game.scores),
        "invitations": invitations,
        "motions": [_motion(debate, game) for debate in game.motions.values()],
        "titles": game.titles,
        "counters": {player: counts for player in game.scores if (counts := game.counters(player))},
        "pot": game.pot,
        "winners": [
            {"player": win.player, "time": win.time.isoformat(), "rule": win.rule} for win in game.victories
        ],
        "messages": [*_judged_mail(store), *_waiting_mail(store)],
        "faults": store.database.note("faults", []),
    }


def as_text(store: GameStore) -> Iterator[str]:
    game, terms = store.game, store.language.terms
    yield "Rules"
    for number, rule in sorted(game.rules.items()):
        yield f"{number:>4}. {rule.text}" + ("" if rule.code == "active" else f"  [code {rule.code}]")
        yield from (
            f"      {name}: {json.dumps(v, ensure_ascii=False)}" for name, v in rule.attributes.items()
        )
        yield from (f"      Interpretation: {text}" for text in rule.interpretations)
        if rule.running_lecture:
            yield f"      {terms('Lecture').capitalize()}: {printed(rule.running_lecture, game)}"
    yield "\nScores"
    for player, score in sorted(game.scores.items(), key=lambda pair: (-pair[1], pair[0])):
        held_by = [title for title, holders in game.titles.items() if player in holders]
        extras = ", ".join([*held_by, *(f"{name}: {n}" for name, n in game.counters(player).items())])
        yield f"{score:>6}  {player}" + (f"  ({extras})" if extras else "")
    if game.pot:
        yield f"{game.pot:>6}  in the pot"
    yield from (
        f"Winner: {win.player}, {local(win.time, store)}, by rule {win.rule}" for win in game.victories
    )
    rounds = list(game.invitations.values())
    yield f"\n{terms('Invitations').capitalize()}: {len(rounds)}"
    for held in rounds:
        if held.outcome == "open" or held.number > len(rounds) - 10:
            name = f"#{game.number_shown(held.number)}"
            yield f"{name:>6}  {_summary(held, game)}; {_progress(held, store)}"
    if game.motions:
        yield f"\nMotions: {len(game.motions)}"
    for debate in game.motions.values():
        if debate.outcome == "open" or debate.number > len(game.motions) - 10:
            yield f"{f'M{debate.number}':>6}  {motion_summary(debate, store)}"
            yield f"        {printed(debate.lecture, game)}"
    counts = ", ".join(f"{count} {verdict}" for verdict, count in sorted(store.messages.count().items()))
    yield f"\nMail: {counts or 'none'}" + (f", {queued} to judge" if (queued := store.inbox.queued()) else "")
    for reason, count in Counter(store.database.note("ignored", {}).values()).most_common():
        yield f"{count:>6}  ignored: {reason}"
    yield from store.database.note("faults", [])


def heading(held: Round, game: Game) -> str:
    name = f"{game.language.terms('Invitation').capitalize()} #{game.number_shown(held.number)}"
    return f"{name}, {_summary(held, game)}: {_outcome(held)}"


def _summary(held: Round, game: Game) -> str:
    about = {"add": f'"{held.opening}..."', "delete": "a rule"}.get(held.kind)
    about = None if held.text or (held.label and held.rule is not None) else about
    rule, text = "" if held.rule is None else f"rule {held.rule}", held.text and f'"{held.text}"'
    parts = (
        f"{held.player}:",
        held.label and f"{held.label},",
        game.language.terms(held.kind),
        about or rule,
        text,
    )
    return " ".join(filter(None, parts))


def tally(held: Round, game: Game) -> str:
    if not held.is_one_proposal:
        counts = ", ".join(f"P{number}={votes}" for number, votes in held.tally.items())
        return counts or game.language.terms("no Proposition")
    weights = Counter[str]()
    for each in held.ballots:
        weights[language_of(game).phrases.label(each.choice)] += each.weight
    return ", ".join(f"{choice}={votes}" for choice, votes in weights.most_common()) or "no vote"


def motion_summary(debate: Debate, store: GameStore) -> str:
    kind = store.language.terms("Lecture" if debate.kind == "lecture" else "Constat")
    outcome = f"open until {local(debate.closes, store)}" if debate.outcome == "open" else debate.outcome
    sides = f"backers: {len(debate.backers)}, objectors: {len(debate.objectors)}"
    return f"{debate.player}: {kind} for rule {debate.rule}; {outcome}; {sides}"


def result(held: Round) -> str:
    """Its outcome, with the winner if there is one: adopted P1."""
    return f"{held.outcome} P{held.winner}" if held.winner else held.outcome


def _outcome(held: Round) -> str:
    """The same, without the number of a proposal that stood alone."""
    return held.outcome if held.is_one_proposal else result(held)


def reasons(objections: Iterable[Objection], game: Game) -> str:
    return " ".join(language_of(game).narration.grounds(objections))


def local(instant: datetime, store: GameStore) -> str:
    return f"{instant.astimezone(store.game.zone):%Y-%m-%d %H:%M %Z}"


def _progress(held: Round, store: GameStore) -> str:
    if held.outcome != "open":
        return f"{_outcome(held)}, by rules {list(held.because)}"
    made = f"{store.language.terms('Propositions').lower()}: {len(held.propositions)}, "
    progress = f"open, {'' if held.is_one_proposal else made}votes: {len(held.votes)}"
    if deadline := store.state.pending.get(held.number):
        return f"{progress}; {deadline[2].replace('_', ' ')} {local(deadline[0], store)}"
    return progress


def _reading(lecture: Lecture | None, game: Game) -> str | None:
    return printed(lecture, game) if lecture else None


def _motion(debate: Debate, game: Game) -> dict[str, Any]:
    return {
        "number": debate.number,
        "id": debate.mail,
        "author": debate.player,
        "kind": debate.kind,
        "rule": debate.rule,
        "reading": printed(debate.lecture, game),
        "backers": debate.backers,
        "objectors": debate.objectors,
        "outcome": debate.outcome,
        "published": debate.published.isoformat(),
        "closes": debate.closes.isoformat(),
    }


def _rule(rule: Rule, game: Game) -> dict[str, Any]:
    return {
        "number": rule.number,
        "text": rule.text,
        "code": rule.code,
        "interpretations": rule.interpretations,
        "heading": rule.heading,
        "attributes": dict(rule.attributes),
        "plugin": rule.binding and rule.binding.plugin,
        "figures": rule.binding.figures if rule.binding else {},
        "mark": rule.mark,
        "reading": _reading(rule.running_lecture, game),
        "reading_origin": rule.lecture_origin if rule.running_lecture else None,
    }


def _invitation(held: Round, game: Game) -> dict[str, Any]:
    return {
        "number": held.number,
        "id": held.mail,
        "author": held.player,
        "kind": held.kind,
        "label": held.label or None,
        "text": held.text or None,
        "opening": held.opening or None,
        "rule": None if held.kind == "delete" else held.rule,
        "propositions": [
            {
                "number": p.number,
                "id": p.mail,
                "author": p.player,
                "text": p.text or None,
                "rule": p.rule,
                "reading": _reading(p.lecture, game),
            }
            for p in held.propositions
        ],
        "votes": dict(held.votes),
        **({"sealed_voters": held.sealed_voters} if held.is_sealed else {}),
        "outcome": held.outcome,
        "winner": held.winner,
        "because": held.because,
        "reasons": [each.reason for each in held.reasons],
        "published": held.published.isoformat(),
        "timetable": codec.encode(held.timetable),
    }


def _judged_mail(store: GameStore) -> Iterator[dict[str, Any]]:
    """A replay notes why it ignored a mail."""
    why_ignored = store.database.note("ignored", {})
    entries = store.journal.with_seals() if store.game.under_way else ()
    sealed = {each.heard.mail for each in entries if each.heard and is_sealed(each.heard, store.game)}
    for message in store.messages.verdicts():
        if message["mail"] in sealed:
            message |= {"text": "", "because": [], "sealed": True}
        reason = why_ignored.get(str(message["mail"]))
        yield message | {"reason": reason} if reason else message


def _waiting_mail(store: GameStore) -> Iterator[dict[str, Any]]:
    for number in store.inbox.waiting():
        message_id = without_secrets(read_letter(store.inbox.raw(number) or b"").id)
        yield {"id": message_id, "verdict": "held", "because": [], "text": "", "author": None, "mail": number}
