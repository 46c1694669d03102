"""Facts and forecasts, as French sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gateway.fr.lectures import motion_outcome, printed, tell_ban
from gateway.fr.lectures import tell_lecture as tell_lecture
from gateway.fr.phrases import agree, attribute, by_hours, duration, plural, rule_numbers, sentence, when
from gateway.prose.facts import by_reason, grouped
from gateway.prose.facts import lacking as lacking
from rules_engine import Event, Game, Objection, Round, enumeration, events, records
from rules_engine.foresight import Forecast
from rules_engine.lectures.tree import Lecture

FREEZE_WARNING = "Attention : après elle, plus aucune modification des règles ne pourrait être adoptée."

_CODE_FORECASTS = {
    "active": "L'arbitre l'appliquerait aussitôt.",
    "stale": "Faute de Lecture, l'arbitre continuerait d'appliquer la règle comme avant.",
    "missing": "Faute de Lecture, elle serait laissée aux joueurs, qui pourraient lui en donner une ou "
    "l'appliquer par Constat.",
}
_CODE_WARNINGS = {
    "stale": "L'arbitre appliquera la règle {} comme avant, tant que vous ne lui aurez pas donné de Lecture.",
    "missing": "Sans Lecture, l'arbitre ne sait pas appliquer la règle {} : elle est laissée aux joueurs.",
}
_DEADLINES = {
    "propositions_close": "fin des Propositions",
    "vote_opens": "ouverture du vote",
    "vote_closes": "fin du vote",
    "decision": "résultat",
}


def narrate(facts: Iterable[Event], game: Game, motions: bool = True) -> list[str]:
    """The public consequences among these facts. Moves and results are told elsewhere.

    Without `motions`, so are the outcomes of motions.
    """
    told = grouped(facts, game, motions)
    sentences = [each for fact in told.first if (each := _sentence(fact, game))]
    for (amount, counter, reason, because), players in told.gains.items():
        unit = game.currency if counter is None else f"« {counter} »"
        verbs = ("gagne", "gagnent chacun") if amount > 0 else ("perd", "perdent chacun")
        verbs = ("reçoit", "reçoivent chacun") if amount > 0 and unit != game.currency else verbs
        who, why = f"{enumeration(players)} {agree(len(players), *verbs)}", f" : {reason}" * bool(reason)
        sentences += [f"{who} {abs(amount)} {unit}{_by(because)}{why}."]
    for because, amount in told.pot.items():
        verb = "augmente" if amount > 0 else "diminue"
        sentences += [f"La cagnotte {verb} de {abs(amount)} {game.currency}{_by(because)}."]
    return sentences + [_consequence(fact, game) for fact in told.last]


def code_warnings(facts: Iterable[Event], game: Game) -> list[str]:
    """For the rules that these facts leave with neither a plugin nor a Lecture for their wording."""
    return [_CODE_WARNINGS[rule.code].format(rule.number) for rule in lacking(facts, game)]


def tell_replacement(present: Lecture, game: Game) -> str:
    return f"Attention : elle remplacerait la Lecture actuelle, que voici. {printed(present, game)}"


def grounds(objections: Iterable[Objection]) -> list[str]:
    """Each reason once, with the rules that give it."""
    return [_citing(text, rules) for text, rules in by_reason(objections).items()]


def tell_forecast(forecast: Forecast, invitation: Round, game: Game) -> Iterator[str]:
    length = f"Elle compte {plural(forecast.words or 0, 'mot')}"
    if forecast.words is not None and not (forecast.swept and length in _inline(forecast.swept.objections)):
        yield f"{length}."
    if forecast.failed:
        yield "L'arbitre n'a pas pu simuler son adoption : il ne sait pas ce qu'elle ferait."
    if forecast.blocked:
        # A phase that a rule added may call for a move that the trial does not make.
        unless = ", faute d'un autre coup" if invitation.timetable.others else ""
        why = _inline(forecast.blocked)
        yield f"Attention : même à l'unanimité, elle ne serait pas adoptée{unless}. {why}"
    if swept := forecast.swept:
        why = _inline(swept.objections)
        yield f"Attention : sitôt adoptée, elle serait supprimée{_by(swept.because)}. {why}"
    if fallen := [repeal.rule for repeal in forecast.fallen]:
        because = _by(number for repeal in forecast.fallen for number in repeal.because)
        which = f"{agree(len(fallen), 'la', 'les')} {rule_numbers(fallen)}"
        yield f"Attention : elle ferait tomber {which}{because}."
    if forecast.freezes:
        yield FREEZE_WARNING
    elif forecast.may_freeze:
        yield "L'arbitre ne sait pas dire si, après elle, on pourrait encore modifier les règles."
    if forecast.cuts_votes_to:
        left = duration(forecast.cuts_votes_to)
        yield f"Attention : le résultat viendrait avant la fin du vote, qui ne durerait donc que {left}."
    elif forecast.cuts_votes_to is not None:
        yield "Attention : le résultat viendrait avant même l'ouverture du vote."
    rule = game.rules.get(invitation.rule or 0) if invitation.kind in ("modify", "interpret") else None
    before = rule.running_lecture if rule else None
    if before and forecast.code and forecast.lecture is None:
        yield "La Lecture actuelle de la règle cesserait de s'appliquer."
    if forecast.unchanged:
        yield "Elle ne changerait rien au texte en vigueur."
    elif invitation.kind == "interpret" and forecast.code and forecast.lecture == before:
        yield "Elle serait publiée avec la règle ; sans Lecture nouvelle, l'arbitre agirait comme avant."
    elif forecast.lecture:
        yield "L'arbitre l'appliquerait aussitôt, selon cette Lecture."
    elif forecast.code:
        yield _CODE_FORECASTS[forecast.code]
    elif not (forecast.failed or forecast.blocked or swept or fallen or forecast.freezes):
        yield "Aucune autre règle ne tomberait."


def _sentence(fact: Event, game: Game) -> str | None:
    match fact:
        case events.Enactment():
            return f"La règle {fact.rule} entre en vigueur : « {fact.text} »"
        case events.Amendment():
            return f"La règle {fact.rule} se lit désormais : « {fact.text} »"
        case events.Interpretation():
            return f"La règle {fact.rule} reçoit cette interprétation : « {fact.text} »"
        case events.Repeal():
            because = "" if fact.invitation else _by(fact.because)
            return f"La règle {fact.rule} est supprimée{because}. {_inline(fact.objections)}".strip()
        case events.Postponement():
            closes = getattr(game.invitations[fact.invitation].timetable, fact.first)
            new_close = f" : {_DEADLINES[fact.first]} le {when(closes, game.zone)}" if closes else ""
            change = f"prolongée {by_hours(fact.hours)}" if fact.hours >= 0 else "écourtée"
            return f"L'Invitation #{fact.invitation} est {change}{_by(fact.because)}{new_close}."
        case events.Renumbering():
            return f"La règle {fact.rule} porte désormais le numéro {fact.to}."
        case events.Attribute(value=None):
            return f"La règle {fact.rule} perd la mention « {fact.name} »."
        case events.Attribute():
            return f"La règle {fact.rule} porte désormais la mention « {attribute(fact.name, fact.value)} »."
        case events.Rescheduling():
            held = game.invitations[fact.invitation]
            labels = _DEADLINES | {each.name: each.label for each in held.timetable.others if each.label}
            instant = when(held.timetable.deadlines()[fact.name], game.zone)
            change = f"{labels.get(fact.name, fact.name)} le {instant}{_by(fact.because)}"
            return f"{held.label or f'Invitation #{held.number}'} : {change[:1].lower()}{change[1:]}."
        case events.Announcement(player=None):
            return _citing(fact.text, fact.because) if fact.text else None
        case events.Renaming():
            return f"{fact.player} s'appelle désormais {fact.name}."
        case events.Withdrawal():
            withdrawn = f"P{fact.proposition} est retirée de l'Invitation #{fact.invitation}"
            return f"{withdrawn}, avec ses voix{_by(fact.because)}."
        case records.LectureGiven() if (rule := game.rules.get(fact.rule)) and rule.binding is None:
            return f"L'arbitre applique ainsi la règle {fact.rule} : {printed(fact.lecture, game)}"
        case records.LectureSuspended():
            return f"La Lecture de la règle {fact.rule} est suspendue : la règle est laissée aux joueurs."
        case records.MotionDecided():
            return f"{sentence(motion_outcome(replace(game.motions[fact.motion], outcome=fact.outcome)))}."
    return None


def _consequence(fact: events.Title | events.Ban | events.Victory, game: Game) -> str:
    match fact:
        case events.Title(name, holders):
            fate = f"revient à {enumeration(holders)}" if holders else "est vacant"
            return f"Le titre de « {name} » {fate}{_by(fact.because)}."
        case events.Ban():
            return tell_ban(fact, game)
    return f"{game.name_today(fact.player)} gagne la partie{_by(fact.because)}."


def _citing(text: str, rules: Iterable[int]) -> str:
    return f"{text[:-1]}{_by(rules)}." if text.endswith(".") else f"{text}{_by(rules)}"


def _by(because: Iterable[int]) -> str:
    numbers = list(because)
    return f" ({rule_numbers(numbers)})" if numbers else ""


def _inline(objections: Iterable[Objection]) -> str:
    return " ".join(grounds(objections))
