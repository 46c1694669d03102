"""Read a Lecture or a Constat: which rule or Proposition a mail is about, and its text."""

from dataclasses import dataclass, replace
from functools import partial

from gateway.language import lecture_reader
from gateway.prose.motions.words import MotionWords
from gateway.prose.text import one_line, plain
from gateway.reading import Advice, Candidate, Reading, Thread
from rules_engine import Game, Motion, ProposedLecture, Rule
from rules_engine.lectures.tree import Players, walk

_SEPARATORS = " \n:,;.)-–—"


@dataclass(frozen=True)
class Typed:
    """What a player typed with one of these tags, in the subject and below it."""

    said: MotionWords
    player: str
    tag: str
    title: str
    body: str
    invitation: int | None  # named as #3
    is_trial: bool


@dataclass(frozen=True)
class _Target:
    rule: int | None = None
    invitation: int | None = None
    proposition: int | None = None
    has_more: bool = False


def read_lecture(typed: Typed, subject: str, thread: Thread, game: Game) -> Reading:
    said, player = typed.said, typed.player
    is_finding = typed.tag == said.tags["finding"]
    above, title = _take_target(said, typed.title)
    below, body = _take_target(said, said.courtesies.without_greeting(typed.body))
    body = said.courtesies.own_text(body, player, game)
    reader = lecture_reader(game, is_finding=is_finding)
    # A subject such as "An idea for rule 24" only says what the text below is about.
    if (
        above is None
        and len(rules := typed.said.rules_named(plain(title))) == 1
        and not reader.understood(title)
    ):
        above, title = (_Target(rules[0]), "") if body or "." not in title else (None, title)
    named = above or below or _Target()
    named = replace(named, invitation=named.invitation or typed.invitation)
    target = named
    if named.rule is None and (named != _Target() or not typed.is_trial):
        target = _implied(named, typed, subject, thread, game)

    found = said.texts.find_lecture(title, body, reader) if title or body else None
    text, lecture, doubt = (found.text, found.lecture, found.problem) if found else ("", None, None)
    move: Motion | ProposedLecture
    advice = Advice()
    if target.rule is None and (target.invitation or target.proposition) and not is_finding:
        move = ProposedLecture(player, target.invitation, target.proposition, lecture, text, doubt=doubt)
        if not (target.invitation and target.proposition):
            advice = Advice(candidates=_own_propositions(typed, text, game))
    else:
        if (
            is_finding
            and (rule := game.rules.get(-1 if target.rule is None else target.rule))
            and rule.findings
        ):
            # The rule's Lecture fixes the effect, and takes a name or a sum from all the words.
            text = one_line(f"{title} {said.courtesies.without_signing_name(body, player)}")
            doubt, found, advice = None, None, _if_only_signed(typed, rule, text, game)
        move = Motion(player, "finding" if is_finding else "lecture", target.rule, lecture, text, doubt=doubt)
    advise = partial(replace, advice, left_out=found.left_out if found else ())

    differ = above and below and (above.rule, above.proposition) != (below.rule, below.proposition)
    if differ or named.has_more:
        doubt = game.language.say(
            "Your message is about several rules or Propositions. Name one, in the subject: [{tag}] Rule 204",
            tag=typed.tag,
        )
        # With no rule, none that awaits a Constat can lift the doubt.
        move = replace(move, rule=None) if isinstance(move, Motion) else move
        return Reading(replace(move, doubt=doubt), typed.is_trial)
    if not text and not is_finding:
        return Reading(move, typed.is_trial, advise, request="suggestions")
    if typed.is_trial and target == _Target():
        return Reading(move, True, advise, request="lecture trial")
    if isinstance(move, Motion) and move.rule is None:
        hint = game.language.say(
            "The number of the rule is missing. Put it in the subject: [{tag}] Rule 204", tag=typed.tag
        )
        move = replace(move, doubt=hint)
    return Reading(move, typed.is_trial, advise)


def _if_only_signed(typed: Typed, rule: Rule, text: str, game: Game) -> Advice:
    """A Constat against its author passes at once, so a name that may be a signature is asked about."""
    needs_a_name = any(isinstance(e, Players) and e.role == "designated" for e in walk(rule.findings))
    if not needs_a_name or game.players_in(text) or game.players_in(typed.body) != [typed.player]:
        return Advice()
    say = game.language.say
    subject = say("[{tag}] Rule {rule}: {player}", tag=typed.tag, rule=rule.number, player=typed.player)
    return Advice(
        say("The only name in your message is your own, and it may be your signature."),
        (Candidate(say("Name myself"), subject, text),),
    )


def _take_target(said: MotionWords, text: str) -> tuple[_Target | None, str]:
    """The rule or the Proposition that the text starts by naming, and the rest."""
    flat = plain(text)
    if found := said.proposition.match(flat):
        target = _Target(None, int(found[1] or found[3] or 0) or None, int(found[2]))
    elif found := said.rule.match(flat):
        target = _Target(said.value_of(next(filter(None, found.groups()))))
    else:
        return None, text
    has_more = bool(said.another.match(flat, found.end()))
    return replace(target, has_more=has_more), text[found.end() :].lstrip(_SEPARATORS)


def _implied(named: _Target, typed: Typed, subject: str, thread: Thread, game: Game) -> _Target:
    """What the thread, or the player's Propositions, leave no doubt about."""
    if named == _Target():
        if debate := game.motions.get(thread.motion or 0):
            return _Target(debate.rule)
        held = game.invitation(thread.invitation)
        if held is None or held.outcome != "open" or typed.tag == typed.said.tags["finding"]:
            rules = typed.said.rules_named(plain(subject)) if thread.is_reply else ()
            return _Target(rules[0]) if len(rules) == 1 else named
    number = named.invitation or thread.invitation
    own = [
        _Target(None, held.number, each.number)
        for held in game.under_way
        for each in held.propositions
        if each.player == typed.player and number in (None, held.number)
        if named.proposition in (None, each.number)
    ]
    if named.proposition is None and thread.parent_proposition and number == thread.invitation:
        return _Target(None, number, thread.parent_proposition)
    return own[0] if len(own) == 1 else replace(named, invitation=number)


def _own_propositions(typed: Typed, text: str, game: Game) -> tuple[Candidate, ...]:
    return tuple(
        Candidate(
            game.language.say("For P{proposition} (#{number})", proposition=each.number, number=held.number),
            f"[{typed.tag}] #{held.number} P{each.number}",
            text,
        )
        for held in game.under_way
        if "vote_opens" not in held.passed and held.kind != "delete"
        for each in held.propositions
        if each.player == typed.player
    )
