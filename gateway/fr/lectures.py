"""Lectures, motions and what players hold, in French: their sentences, labels and links."""

from collections.abc import Iterator, Sequence
from functools import partial

from gateway.fr.examples.effects import barred
from gateway.fr.examples.sentences import tell_example
from gateway.fr.phrases import agree, day, number, plural, rule_numbers, when
from gateway.language import printed as printed
from gateway.prose import facts
from rules_engine import Ban, Debate, Game, enumeration, of
from rules_engine.lectures import tree as t
from rules_engine.lectures.examples.results import Example

lessons = partial(facts.lessons, "fr")


def tell_lecture(lecture: t.Lecture, examples: Sequence[Example | None], game: Game) -> list[str]:
    lines = []
    for clause, example in zip(lecture.clauses, examples, strict=True):
        label = "Effet" if isinstance(clause, t.When) and clause.trigger is None else "Lecture"
        lines.append(f"{label} : {game.language.spell(clause, game.currency)}")
        lines += [f"Exemple : {tell_example(example, game)}"] if example else []
    return lines


def motion_title(debate: Debate) -> str:
    """« M1, de Hugo : une Lecture pour la règle 24 »."""
    what = "une Lecture pour" if debate.kind == "lecture" else "un Constat au titre de"
    return f"M{debate.number}, {of(debate.player)} : {what} la règle {debate.rule}"


def motion_outcome(debate: Debate) -> str:
    """Goes after a colon, or takes a capital."""
    noun, e = ("la Lecture", "e") if debate.kind == "lecture" else ("le Constat", "")
    outcomes = {
        "open": "est en discussion",
        "passed": f"est adopté{e}",
        "unbacked": "tombe, faute d'appui",
        "opposed": f"est rejeté{e}",
        "lapsed": "devient sans objet",
        "void": f"est annulé{e} par l'hôte",
    }
    return f"{noun} M{debate.number} {outcomes[debate.outcome]}"


def motion_grounds(debate: Debate) -> str:
    """Why it ended so, and what its author can still do."""
    backers, objectors = len(debate.backers), len(debate.objectors)
    match debate.outcome:
        case "passed" if debate.decided and debate.decided < debate.closes:
            return "Il prend effet sans attendre, car il ne coûte qu'à ceux qui l'ont écrit ou appuyé."
        case "unbacked":
            return "Aucun autre joueur ne s'est prononcé en sa faveur à temps. Rien ne change."
        case "opposed" if debate.kind == "lecture":
            return (
                "Une seule objection suffit à écarter une Lecture. Pour trancher par un vote, lancez une "
                f"Invitation à interpréter la règle {debate.rule} : une Proposition peut porter une Lecture."
            )
        case "opposed":
            counts = plural(objectors, "objection")
            counts = (
                f"{plural(backers, 'appui')} contre {counts}" if backers else f"{counts}, et plus aucun appui"
            )
            return f"Il lui fallait plus d'appuis que d'objections, et il a {counts}. Rien ne change."
        case "lapsed":
            return f"Entre-temps, la règle {debate.rule} a changé, ou l'arbitre a appris à l'appliquer."
    return ""


def motion_terms(debate: Debate, game: Game) -> str:
    closes = when(debate.closes, game.zone)
    if debate.kind == "lecture":
        return (
            f"Elle sera adoptée le {closes} si un autre joueur l'appuie et que personne n'y fait objection."
        )
    return (
        f"Il sera adopté le {closes} si un autre joueur l'appuie et qu'il a plus d'appuis que d'objections."
    )


def stances(debate: Debate) -> str:
    sides = (("Appui", debate.backers), ("Objection", debate.objectors))
    return " ".join(f"{agree(len(names), noun)} : {enumeration(names)}." for noun, names in sides if names)


def victories(game: Game) -> list[str]:
    """The latest first."""
    return [
        f"{enumeration(names)} {agree(len(names), 'a', 'ont')} gagné la partie "
        f"le {day(win.time, game.zone, year=True)}" + ("." if win.rule is None else f" (règle {win.rule}).")
        for win, names in facts.latest_victories(game)
    ]


def tell_ban(ban: Ban, game: Game) -> str:
    because = f" ({rule_numbers(ban.because)})" if ban.because else ""
    return f"{ban.player} ne peut plus {barred(ban)} jusqu'au {when(ban.until, game.zone, up=True)}{because}."


def holdings(game: Game) -> list[str]:
    """Titles, the pot, counters and bans."""
    return list(_holdings(game))


def _holdings(game: Game) -> Iterator[str]:
    for name, holders in game.titles.items():
        yield f"Titre de « {name} » : {enumeration(holders)}."
    if game.pot:
        yield f"Cagnotte : {number(game.pot)} {game.currency}."
    for name, counts in facts.counters(game).items():
        yield f"Compteur « {name} » : {enumeration(f'{number(n)} pour {player}' for player, n in counts)}."
    yield from (tell_ban(ban, game) for ban in game.bans)
