"""Facts and forecasts, as English sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gateway.en.examples.sentences import tell_example
from gateway.en.motions import motion_outcome, tell_ban
from gateway.en.phrases import amount, by_hours, citation, duration, name, rule_numbers, sentence, when
from gateway.en.rounds import moved_deadline
from gateway.language import printed
from gateway.prose.facts import Gain, by_reason, grouped, lacking
from rules_engine import Event, Game, Objection, Round, events, records
from rules_engine.en.words import agree, enumeration
from rules_engine.foresight import Forecast
from rules_engine.lectures import tree
from rules_engine.lectures.examples.results import Example

FREEZE_WARNING = "Warning: after it, no change to the rules could ever be adopted."

_IF_ADOPTED = {
    "active": "The referee would apply it at once.",
    "stale": "Without a reading, the referee would go on applying the rule as before.",
    "missing": "It would be left to the players, who could give it a reading or apply it by findings.",
}
_WITHOUT_CODE = {
    "stale": "The referee will apply rule {} as before, until you give it a reading.",
    "missing": "Without a reading, the referee cannot apply rule {}: it is left to the players.",
}


def narrate(facts: Iterable[Event], game: Game, motions: bool = True) -> list[str]:
    """The public consequences among these facts. Moves and results are told elsewhere."""
    told = grouped(facts, game, motions)
    return [
        *filter(None, (_change(fact, game) for fact in told.first)),
        *(_gain(gain, players, game) for gain, players in told.gains.items()),
        *(
            f"The pot {'gains' if by > 0 else 'loses'} {amount(abs(by), game.currency)}{citation(rules)}."
            for rules, by in told.pot.items()
        ),
        *(f"{_consequence(fact, game)}{citation(fact.because)}." for fact in told.last),
    ]


def code_warnings(facts: Iterable[Event], game: Game) -> list[str]:
    return [_WITHOUT_CODE[rule.code].format(rule.number) for rule in lacking(facts, game)]


def grounds(objections: Iterable[Objection]) -> list[str]:
    return [_citing(reason, rules) for reason, rules in by_reason(objections).items()]


def tell_replacement(present: tree.Lecture, game: Game) -> str:
    return f"Warning: it would replace the present reading, which follows. {printed(present, game)}"


def tell_lecture(lecture: tree.Lecture, examples: Sequence[Example | None], game: Game) -> list[str]:
    lines = []
    for clause, example in zip(lecture.clauses, examples, strict=True):
        label = "Effect" if isinstance(clause, tree.When) and clause.trigger is None else "Reading"
        lines.append(f"{label}: {game.language.spell(clause, game.currency)}")
        lines += [f"Example: {tell_example(example, game)}"] if example else []
    return lines


def tell_forecast(forecast: Forecast, invitation: Round, game: Game) -> Iterator[str]:
    warnings = list(_warnings(forecast))
    yield from warnings
    rule = game.rules.get(invitation.rule or 0) if invitation.kind in ("modify", "interpret") else None
    present = rule.running_lecture if rule else None
    if present and forecast.code and not forecast.lecture:
        yield "The rule's present reading would stop applying."
    if forecast.unchanged:
        yield "It would change nothing in the text in force."
    elif forecast.code and invitation.kind == "interpret" and forecast.lecture == present:
        yield "It would be published with the rule. Without a new reading, the referee would act as before."
    elif forecast.lecture:
        yield "The referee would apply it at once, by this reading."
    elif forecast.code:
        yield _IF_ADOPTED[forecast.code]
    elif not warnings:
        yield "The referee would repeal the rule at once, and no other with it."


def _warnings(forecast: Forecast) -> Iterator[str]:
    if forecast.failed:
        yield "The referee could not work out what adopting it would do."
    if forecast.blocked:
        yield _with_grounds("Warning: even a unanimous vote would not adopt it.", forecast.blocked)
    if swept := forecast.swept:
        warning = f"Warning: it would be repealed as soon as it was adopted{citation(swept.because)}."
        yield _with_grounds(warning, swept.objections)
    if forecast.fallen:
        because = citation(rule for each in forecast.fallen for rule in each.because)
        yield f"Warning: it would bring down {rule_numbers(each.rule for each in forecast.fallen)}{because}."
    if forecast.freezes:
        yield FREEZE_WARNING
    elif forecast.may_freeze:
        yield "The referee cannot tell whether the rules could still be changed after it."
    if forecast.cuts_votes_to:
        yield f"Warning: the result would cut each vote short, to {duration(forecast.cuts_votes_to)}."
    elif forecast.cuts_votes_to is not None:
        yield "Warning: the result would come before the vote even opens."


def _gain(gain: Gain, players: list[str], game: Game) -> str:
    verb = "lose" if gain.amount < 0 else "receive" if gain.counter else "gain"
    size = abs(gain.amount)
    what = f"{size} “{gain.counter}”" if gain.counter else amount(size, game.currency)
    who = f"{enumeration(players)} {agree(len(players), f'{verb}s', f'each {verb}')}"
    return f"{who} {what}{citation(gain.because)}" + (f": {gain.reason.rstrip('.')}." if gain.reason else ".")


def _change(fact: Event, game: Game) -> str | None:
    by = citation(fact.because)
    match fact:
        case events.Enactment(rule, text):
            return f"Rule {rule} comes into force: “{text}”"
        case events.Amendment(rule, text):
            return f"Rule {rule} now reads: “{text}”"
        case events.Interpretation(rule, text):
            return f"Rule {rule} is given this interpretation: “{text}”"
        case events.Repeal(rule, objections):
            return _with_grounds(f"Rule {rule} is repealed{'' if fact.invitation else by}.", objections)
        case events.Renumbering(rule, to):
            return f"Rule {rule} becomes rule {to}."
        case events.Attribute(rule, attribute, value):
            if value is None or isinstance(value, bool):
                return f"Rule {rule} is {'now' if value else 'no longer'} {attribute}."
            return f"The {attribute} of rule {rule} is now {value}."
        case events.Postponement(number, hours, first):
            held = game.invitations[number]
            change = f"is extended {by_hours(hours)}" if hours >= 0 else "is cut short"
            due = getattr(held.timetable, first)
            return f"{sentence(name(held))} {change}{by}" + (f", to {when(due, game.zone)}." if due else ".")
        case events.Rescheduling(number, deadline):
            told = moved_deadline(game.invitations[number], deadline, game)
            return told and f"{told}{by}."
        case events.Announcement(text, None) if text:
            return _citing(text, fact.because)
        case events.Renaming(player, new):
            return f"{player} is now called {new}."
        case events.Withdrawal(number, proposition):
            return f"P{proposition} is withdrawn from {name(game.invitations[number])}, with its votes{by}."
        case records.LectureGiven() if (now := game.rules.get(fact.rule)) and now.binding is None:
            return f"The referee applies rule {fact.rule} as follows: {printed(fact.lecture, game)}"
        case records.LectureSuspended():
            return f"The reading of rule {fact.rule} is suspended: the rule is left to the players."
        case records.MotionDecided():
            return f"{sentence(motion_outcome(replace(game.motions[fact.motion], outcome=fact.outcome)))}."
    return None


def _consequence(fact: events.Title | events.Ban | events.Victory, game: Game) -> str:
    if isinstance(fact, events.Title):
        fate = f"goes to {enumeration(fact.holders)}" if fact.holders else "is vacant"
        return f"The title “{fact.name}” {fate}"
    if isinstance(fact, events.Ban):
        return tell_ban(fact, game)
    return f"{game.name_today(fact.player)} wins the game"


def _citing(text: str, rules: Iterable[int]) -> str:
    return text.removesuffix(".") + citation(rules) + "." * text.endswith(".")


def _with_grounds(text: str, objections: Iterable[Objection]) -> str:
    return " ".join([text, *grounds(objections)])
