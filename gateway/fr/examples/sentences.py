"""A Lecture's worked example, as one French sentence in the conditional."""

from collections.abc import Sequence

from gateway.fr.examples.assumptions import STAGES, details_of, doing, moment_of, occasion, some
from gateway.fr.examples.effects import changes
from gateway.fr.phrases import agree, number, plural, rule_numbers, when
from gateway.prose.examples import players_by_weight
from rules_engine import Game, enumeration, of
from rules_engine.lectures import tree as t
from rules_engine.lectures.examples import results as r
from rules_engine.lectures.examples.conditions import measures
from rules_engine.lectures.examples.sample_game import kind_in

_KINDS = {
    "add": "d'ajout",
    "modify": "de modification",
    "delete": "de suppression",
    "interpret": "d'interprétation",
}
_PROTECTIONS = {"modify": "modifier", "delete": "supprimer", "both": "ni modifier ni supprimer"}


def tell_example(example: r.Example, game: Game) -> str:
    """Goes after a colon."""
    clause, assumed = example.clause, example.assumed
    match example.result:
        case r.Effects() as effects:
            outcome = enumeration(changes(effects, game)) or "rien ne changerait"
            if effects == r.Effects() and not game.pot and "pot" in measures(clause):
                outcome += ", la cagnotte étant vide"
            elif effects == r.Effects() and game.victories and t.Win() in t.walk(clause):
                outcome += ", la partie étant déjà gagnée"
            return f"{occasion(clause, assumed, game)}{details_of(clause, assumed)}, {outcome}."
        case r.Concerned() as concerned:
            return _concerned(clause, concerned, assumed, game)
        case r.RulesHit() as hit:
            return _rules_hit(clause, hit, assumed)
        case r.Needed(electors, votes, is_quorum):
            scope = f"pour une Invitation {_KINDS[kind_in(clause)]}, " * assumed.condition
            voters = plural(electors, "joueur")
            if votes is None:
                return f"{scope}avec {voters}, même l'unanimité ne suffirait pas."
            if is_quorum:
                return f"{scope}sur {voters} aujourd'hui, il faudrait au moins {votes} votants."
            return f"{scope}si les {voters} d'aujourd'hui votaient, il faudrait au moins {votes} voix."
        case r.Weights(weights):
            return f"aujourd'hui{details_of(clause, assumed)}, {_weights(weights)}."
        case r.TieWinner() as tie:
            return _tie(clause, tie, assumed, game)
        case r.Sealed():
            start = f"si {assumed.actor} votait{details_of(clause, assumed)}"
            return f"{start}, les autres joueurs ne connaîtraient son choix qu'au dépouillement."
        case r.Due(instant):
            if instant is None or assumed.when is None or not isinstance(clause, t.Schedule):
                return "cette échéance ne viendra plus."
            kind = f" {_KINDS[kind_in(clause)]}" * (kind_in(clause) != "add")
            start, stage = when(assumed.when, game.zone), STAGES[clause.stage][1]
            return f"pour une Invitation{kind} lancée le {start}, {stage} le {when(instant, game.zone)}."
        case r.Scaled(before, after):
            what = "un gain" if before > 0 else "une perte"
            source = (
                f" ({rule_numbers(n)})"
                if (n := getattr(getattr(clause, "rules", None), "numbers", ()))
                else ""
            )
            sums = f"{what} de {abs(before)} {game.currency}{source} en vaudrait {abs(after)}"
            return f"{moment_of(assumed, game)}{details_of(clause, assumed)}, pour {assumed.actor}, {sums}."
        case r.Room(amount):
            verb = "gagner" if getattr(clause, "side", "") == "most" else "perdre"
            room = (
                f"pourrait encore {verb} {amount} {game.currency}"
                if amount
                else f"ne pourrait plus rien {verb}"
            )
            return f"aujourd'hui, {assumed.actor}, au plus près de cette limite, {room}."


def _concerned(clause: t.Clause, concerned: r.Concerned, assumed: r.Assumed, game: Game) -> str:
    players, details = concerned.players, details_of(clause, assumed)
    start = f"{moment_of(assumed, game)}{details}"
    names = "tous les joueurs" if concerned.is_everyone else some(players)
    match clause:
        case t.Bestow(name):
            holders = f"reviendrait à {some(players)}" if players else "serait vacant"
            return f"{start}, le titre de « {name} » {holders}."
        case t.Command(tag):
            return f"aujourd'hui, personne ne remplirait les conditions pour écrire [{tag}]."
        case t.Forbid() | t.Only() if not players:
            return f"{start}, cela ne ferait refuser le coup de personne."
        case _ if not players:
            return f"{start}, cela ne concernerait personne."
        case t.Forbid(act) | t.Only(act=act) if concerned.is_everyone:
            moment = f" {moment_of(assumed, game)}" * bool(assumed.when)
            beyond = " au-delà de cette limite" * (getattr(clause, "limit", None) is not None)
            return f"si {players[0]} {doing(act)}{beyond}{moment}{details}, l'arbitre refuserait ce coup."
        case t.Forbid() | t.Only():
            return f"{start}, ce refus viserait {names}."
        case t.Block() if concerned.is_everyone:
            return f"une Proposition {of(players[0])}{details} ne serait pas adoptée, même arrivée en tête."
        case t.Block():
            return f"{start}, les Propositions {of(names)} ne pourraient pas être adoptées."
        case t.Exclude() if concerned.is_everyone:
            return f"{start}, l'arbitre n'attendrait plus le vote de personne."
        case t.Exclude():
            return f"{start}, l'arbitre n'attendrait plus le vote {of(names)}."
    return f"{start}, cela vaudrait pour {names}."


def _rules_hit(clause: t.Clause, hit: r.RulesHit, assumed: r.Assumed) -> str:
    def the(rules: Sequence[int]) -> str:
        return (
            f"{agree(len(rules), 'la', 'les')} {rule_numbers(rules)}"
            if len(rules) <= 10
            else f"{len(rules)} règles"
        )

    if isinstance(clause, t.Protect):
        if not hit.rules:
            return "aujourd'hui, cela ne protégerait aucune règle."
        verbs = _PROTECTIONS[clause.against]
        return f"aujourd'hui{details_of(clause, assumed)}, on ne pourrait plus {verbs} {the(hit.rules)}."
    if isinstance(clause, t.Forbid):
        return f"le texte de la règle {hit.rules[0]}, s'il était proposé, serait refusé."
    if hit.rules:
        verb = agree(len(hit.rules), "manquerait", "manqueraient")
        return f"aujourd'hui, {the(hit.rules)} {verb} à ce critère."
    if hit.spared:
        return (
            f"le texte de la règle {hit.spared[0]} y manquerait, mais seules les règles à venir sont visées."
        )
    return "aucune autre règle d'aujourd'hui ne manquerait à ce critère."


def _weights(weights: Sequence[tuple[str, int]]) -> str:
    counts = {0: "ne compterait pas", 2: "compterait double", 3: "compterait triple"}
    told = [
        f"le vote {of(some(players))} {counts.get(weight, f'compterait pour {weight} voix')}"
        for weight, players in players_by_weight(weights)
    ]
    return enumeration(told) or "aucun vote ne changerait de poids"


def _tie(clause: t.Clause, tie: r.TieWinner, assumed: r.Assumed, game: Game) -> str:
    by = getattr(clause, "by", "")
    notes = ["", ""]
    if by in ("shortest", "longest"):
        notes = [f", {plural(words, 'mot')}" for words in tie.words]
    elif by in ("richest", "poorest"):
        notes = [f", qui a {number(score)} {game.currency}" for score in tie.scores]
    first, second = (f"P{n + 1} ({of(assumed.authors[n])}{notes[n]})" for n in (0, 1))
    casting = f", si {assumed.actor} avait voté P2" * bool(assumed.actor)
    outcome = f"P{tie.proposition} l'emporterait" if tie.proposition else "rien ne les départagerait"
    return f"entre {first} et {second} à égalité{details_of(clause, assumed)}{casting}, {outcome}."
