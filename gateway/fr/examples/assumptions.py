"""What a worked example assumed, in French."""

from collections.abc import Sequence

from gateway.fr.phrases import number, plural, when
from gateway.prose.examples import shortened, voters_by_choice
from rules_engine import Game, Round, enumeration, of
from rules_engine.lectures import tree as t
from rules_engine.lectures.examples import results as r

_ACTS = {
    "invite": "lançait une Invitation",
    "propose": "faisait une Proposition",
    "vote": "votait",
    "lecture": "proposait une Lecture",
    "finding": "faisait un Constat",
    "back": "appuyait une motion",
    "object": "s'opposait à une motion",
    "play": "jouait un coup",
    "write": "écrivait à la liste",
}
_MANNERS = {
    "blank": "votait blanc",
    "own": "votait pour sa propre Proposition",
    "changed": "changeait son vote",
}
STAGES = {
    "propositions_close": ("à la clôture des Propositions", "les Propositions seraient closes"),
    "vote_opens": ("à l'ouverture d'un vote", "le vote ouvrirait"),
    "vote_closes": ("à la clôture d'un vote", "le vote serait clos"),
    "decision": ("à un dépouillement", "le dépouillement aurait lieu"),
    "tie": ("en cas d'égalité", ""),
}


def some(names: Sequence[str]) -> str:
    """« Hugo, Jogo, Zoé et 12 autres »."""
    kept, others = shortened(names)
    return enumeration([*kept, *([f"{others} autres"] if others else [])])


def doing(act: t.Act) -> str:
    words = f"écrivait [{act.tag}]" if act.kind == "tag" else _MANNERS.get(act.manner or "", _ACTS[act.kind])
    return words + {"earliest": " en premier", "first": " pour la première fois"}.get(act.manner or "", "")


def moment_of(assumed: r.Assumed, game: Game) -> str:
    return f"le {when(assumed.when, game.zone)}" if assumed.when else "aujourd'hui"


def occasion(clause: t.Clause, assumed: r.Assumed, game: Game) -> str:
    actor = assumed.actor
    if isinstance(clause, t.Command):
        return f"si {actor} écrivait [{clause.tag}]"
    match getattr(clause, "trigger", None):
        case t.Does(act):
            return f"si {actor} {doing(act)}"
        case t.Refused(act):
            return f"si {actor} {doing(act)} et essuyait un tel refus"
        case t.Happens(what):
            verbs = {
                "joins": "rejoignait la partie",
                "leaves": "quittait la partie",
                "abstains": "ne votait pas",
            }
            return f"si {actor} {verbs[what]}"
        case t.Reaches(test):
            if assumed.reached is None:
                return (
                    f"si {actor} franchissait ce seuil"
                    if assumed.condition
                    else f"{actor} étant déjà à ce seuil"
                )
            unit = f"« {name} »" if (name := getattr(test.quantity, "name", "")) else game.currency
            return f"si {actor} arrivait à {number(assumed.reached)} {unit}"
        case t.Silent():
            return f"si {actor} n'écrivait rien d'ici {moment_of(assumed, game).replace('le', 'au', 1)}"
        case t.Every() | t.AfterAdoption():
            return f"{moment_of(assumed, game)}, sur les scores d'aujourd'hui"
        case t.AtStage(stage):
            return STAGES[stage][0]
        case t.Adopted() | t.RuleChanged():
            return f"si une prochaine Proposition {of(assumed.authors[0])} était adoptée"
        case t.Rejected(cause, by):
            return (
                f"si une Invitation {of(assumed.inviter or '')} était {'ainsi ' * bool(cause or by)}rejetée"
            )
        case t.OnFinding():
            return f"si un Constat désignait {assumed.designated}" if assumed.designated else "sur constat"
    return "sur les scores d'aujourd'hui"


def details_of(clause: t.Clause, assumed: r.Assumed) -> str:
    """What else was assumed, in brackets."""
    trigger, authors = getattr(clause, "trigger", None), assumed.authors
    parts = []
    if assumed.condition or (isinstance(trigger, t.RuleChanged) and trigger.kind):
        is_a_refusal = isinstance(clause, t.Forbid | t.Only | t.Block)
        parts.append("à l'encontre de cette Lecture" if is_a_refusal else "dans le cas prévu")
    if assumed.inviter and not isinstance(trigger, t.Rejected):
        parts.append(f"Invitation {of(assumed.inviter)}")
    if isinstance(trigger, t.Adopted | t.RuleChanged):
        parts += [f"face à celle {of(rival)}" for rival in authors[1:]]
    elif not isinstance(clause, t.TieBreak):
        parts += [", ".join(f"P{n} {of(author)}" for n, author in enumerate(authors, start=1))] * bool(
            authors
        )
    if assumed.votes:
        parts.append(
            _votes(assumed.votes, is_about_one=not isinstance(trigger, t.AtStage | t.Rejected | t.Happens))
        )
    if assumed.words is not None:
        parts.append(f"pour un texte de {plural(assumed.words, 'mot')}")
    if assumed.designated and trigger != t.OnFinding():
        parts.append(f"en désignant {assumed.designated}")
    if assumed.stated:
        parts.append(f"avec la somme de {assumed.stated}")
    if assumed.dice:
        parts.append(f"le dé donnant {assumed.dice[0]}")
    if assumed.by_lot:
        parts.append("selon le tirage au sort")
    return f" ({' ; '.join(parts)})" if parts else ""


def _votes(held: Round, *, is_about_one: bool) -> str:
    groups = voters_by_choice(held, "pour", "contre", "blanc", is_about_one=is_about_one)
    return ", ".join(f"{some(names)} votant {words}" for words, names in groups) or "sans aucun vote"
