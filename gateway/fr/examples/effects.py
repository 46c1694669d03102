"""What a worked example's effects would be, in French."""

from collections.abc import Iterable, Iterator

from gateway.fr.examples.assumptions import some
from gateway.fr.phrases import by_hours, number, when
from gateway.prose.examples import MOST_NAMED, shifts_shown
from rules_engine import Event, Game, events
from rules_engine.lectures.examples import results as r

_BARRED = {
    "invite": "lancer d'Invitation",
    "propose": "faire de Proposition",
    "vote": "voter",
    "lecture": "proposer de Lecture",
    "finding": "faire de Constat",
    "back": "appuyer de motion",
    "object": "faire d'objection",
}


def changes(effects: r.Effects, game: Game) -> Iterator[str]:
    shown, left_out = shifts_shown(effects)
    last_unit = None
    for each in shown:
        unit = f"« {each.counter} »" if each.counter else game.currency
        if each.before == each.after:
            yield f"{each.player or 'la cagnotte'} reviendrait à {number(each.after)} {unit}"
            last_unit = None
            continue
        verb, named = ("", "") if unit == last_unit else (" passerait", f" {unit}")
        yield f"{each.player or 'la cagnotte'}{verb} de {number(each.before)} à {number(each.after)}{named}"
        last_unit = unit
    if left_out:
        yield f"{left_out} autres comptes changeraient"
    yield from list(dict.fromkeys(_other_effects(effects.others, game)))[:MOST_NAMED]


def barred(ban: events.Ban) -> str:
    return f"écrire [{ban.tag}]" if ban.tag else _BARRED.get(ban.move, "jouer")


def _other_effects(facts: Iterable[Event], game: Game) -> Iterator[str]:
    for fact in facts:
        match fact:
            case events.Title(name, holders):
                yield f"le titre de « {name} » " + (
                    f"irait à {some(holders)}" if holders else "serait vacant"
                )
            case events.Ban(player):
                yield f"{player} ne pourrait plus {barred(fact)} jusqu'au {when(fact.until, game.zone)}"
            case events.Victory(player):
                yield f"{player} gagnerait la partie"
            case events.Announcement(text):
                yield f"l'arbitre annoncerait « {text} »"
            case events.Postponement(_, hours):
                yield f"l'échéance serait {'repoussée' if hours > 0 else 'avancée'} {by_hours(abs(hours))}"
            case events.Annulment():
                yield "l'Invitation serait annulée"
            case events.Withdrawal():
                yield "la Proposition serait retirée"
            case events.Repeal(rule):
                yield f"la règle {rule} serait supprimée"
