"""Read an Invitation: its kind, and its opening words or its rule."""

from dataclasses import dataclass, replace
from functools import partial

from gateway.fr.moves.commands import Command, commands, rules_named
from gateway.fr.moves.courtesies import without_courtesies
from gateway.fr.moves.openings import Opening, openings
from gateway.fr.moves.vocabulary import inviting
from gateway.fr.moves.wrapping import unwrapped
from gateway.prose.text import ELLIPSIS, blank_quotations, plain, words_of
from gateway.reading import Advice, Candidate, Reading
from rules_engine import Game, Invitation, Kind, enumeration
from rules_engine.patterns import lazy_pattern
from rules_engine.text import tidy as normalised

_VERBS: dict[Kind, str] = {
    "add": "d'ajouter",
    "modify": "de modifier",
    "delete": "de supprimer",
    "interpret": "d'interpréter",
}
_TO_BE_FINISHED = lazy_pattern(
    r"(?:… ?| )[(\[](?:[àa] (?:vous de )?(?:compl[ée]ter|finir|terminer|continuer|suivre)|(?:la )?suite)[)\]]"
)


@dataclass(frozen=True)
class _Part:
    """The subject or the body."""

    openings: list[Opening]
    rest: str  # `plain`, without the opening: the words inside it are not commands
    commands: list[Command]

    @classmethod
    def of(cls, text: str, is_addition: bool = False) -> "_Part":
        text = _TO_BE_FINISHED.sub(ELLIPSIS, text)
        found, flat = list(openings(text)), blank_quotations(plain(text))
        letters = list(flat)
        for opening in found:
            lead = flat[max(opening.start - 80, 0) : opening.start]
            if (
                opening.is_marked
                or is_addition
                or (opening.announced and inviting.KINDS["add"].occur_in(lead))
            ):
                letters[opening.start : opening.end] = "«".ljust(opening.end - opening.start)
        rest = "".join(letters)
        return cls(found, rest, list(commands(rest)))

    @property
    def kinds(self) -> set[Kind]:
        return {each.kind for each in self.commands if each.names_a_rule or each.is_bare}

    @property
    def rules(self) -> tuple[int, ...]:
        return (*(rule for each in self.commands for rule in each.rules), *rules_named(self.rest))


def read_invitation(player: str, subject: str, words: str, is_reply: bool, game: Game) -> Reading:
    head = _Part.of(subject)
    body = _Part.of(unwrapped(without_courtesies(words, player)), is_addition=head.kinds == {"add"})
    kinds = sorted(_kinds(head, body, game), key=list(_VERBS).index)
    move = Invitation(player, kinds[0] if len(kinds) == 1 else None, is_reply=is_reply)
    texts = _likeliest([*body.openings, *head.openings])
    # Beside a subject that names the rule, the body disagrees only by asking for the same of another.
    asked = [rule for each in body.commands if each.kind == move.kind for rule in each.rules]
    rules = tuple(
        dict.fromkeys(
            (*head.rules, *asked) if head.rules and "(regle" not in head.rest else (*head.rules, *body.rules)
        )
    )
    if not kinds:
        cause = "Votre message ne dit pas s'il faut ajouter, modifier, supprimer ou interpréter une règle."
    elif move.kind is None:
        cause = f"Votre message demande à la fois {enumeration(_VERBS[kind] for kind in kinds)} une règle."
    elif move.kind == "delete":
        return Reading(move)
    elif move.kind == "add":
        if len(texts) == 1:
            return Reading(replace(move, opening=texts[0]))
        cause = "Plusieurs passages de votre message pourraient être le début de la règle."
        cause = cause if texts else "Il manque les premiers mots de la règle."
    elif len(rules) == 1:
        opening = _opening_of_interpretation(rules[0], head, body, game) if move.kind == "interpret" else ""
        return Reading(replace(move, rule=rules[0], opening=opening))
    elif rules:
        cause = f"Votre message nomme les règles {enumeration(rules[:6])}."
    else:
        cause = "Votre message ne donne pas le numéro de la règle."
    lines = _subjects(kinds or list(_VERBS), texts, rules or (max(game.rules, default=1),))
    doubt = "\n".join([f"{cause} Dans un nouveau message, prenez pour objet, par exemple :", *lines])
    offers = tuple(Candidate(line.removeprefix("[Invitation] "), line) for line in lines)
    return Reading(replace(move, doubt=doubt), advise=partial(Advice, None, offers))


def _kinds(head: _Part, body: _Part, game: Game) -> set[Kind]:
    marked = [each for each in (*head.openings, *body.openings) if each.is_marked and each.is_long]
    named = [rule for part in (head, body) for rule in rules_named(part.rest) if rule in game.rules]
    if head.kinds or body.kinds:
        asked = {each.kind for each in body.commands if each.names_a_rule}
        agrees = head.kinds <= body.kinds or (head.kinds == {"add"} and marked)
        kinds = (head.kinds if agrees else head.kinds | asked) or body.kinds
        # « Un peu de changement » may be the title of a new rule.
        return kinds | {"add"} if marked and not named and kinds == {"modify"} else kinds
    # « supprimer le dimanche dans la règle 19 » neither deletes nor adds a rule.
    loose = {each.kind for each in head.commands} or {each.kind for each in body.commands}
    return loose & {"modify", "interpret"} if named else {"add"} if marked else loose - {"delete"}


def _likeliest(candidates: list[Opening]) -> list[str]:
    """The best of the openings. One that only starts another is that other."""
    best = max((candidate.weight for candidate in candidates), default=None)
    texts = [normalised(candidate.text) for candidate in candidates if candidate.weight == best]
    longest = max(texts, key=len, default="")
    agree = all(words_of(longest)[: len(words := words_of(text))] == words for text in texts)
    return [longest] if texts and agree else texts


def _opening_of_interpretation(rule: int, head: _Part, body: _Part, game: Game) -> str:
    """It is optional, so it takes an ellipsis and a second sign. The rule's own words are only cited."""
    disputed = " ".join(words_of(game.rules[rule].text)) if rule in game.rules else ""

    def is_opening(each: Opening) -> bool:
        flat = plain(each.text)
        reads_as_one = inviting.RULE_STARTS.begin(flat) and not rules_named(flat)
        is_cited = " ".join(words_of(flat)) in disputed
        return (
            each.is_marked
            and each.trails_off
            and (each.quoted or each.announced or reads_as_one)
            and not is_cited
        )

    texts = _likeliest(list(filter(is_opening, (*body.openings, *head.openings))))
    return texts[0] if len(texts) == 1 else ""


def _subjects(kinds: list[Kind], texts: list[str], rules: tuple[int, ...]) -> list[str]:
    """Each Invitation that an unclear one may be."""
    titles = {
        "add": [f"Ajout : « {text[:120]}… »" for text in texts[:4] or ["les premiers mots de la règle"]],
        "modify": [f"Modification de la règle {rule}" for rule in rules[:6]],
        "delete": ["Suppression"],
        "interpret": [f"Interprétation de la règle {rule}" for rule in rules[:6]],
    }
    return [f"[Invitation] {title}" for kind in kinds for title in titles[kind]]
