"""Reads a mail by the forms in force. The Language finds the tag; a form may have its own reader."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TypeVar

from gateway.language import Language, language_of
from gateway.reading import STANDARD_MOVES, Advice, Candidate, Found, Reading, Tags, Thread
from rules_engine import Form, Game, Invitation, Message, Move, Proposition, Vote, key
from rules_engine.dispatch import PluginError
from rules_engine.forms import Forms
from rules_engine.patterns import lazy_pattern
from rules_engine.referee import Referee
from rules_engine.state import name_key

Standard = TypeVar("Standard", Invitation, Proposition, Vote)

_LONGEST_ANSWER = 60  # characters; a longer reply to a ballot that is no vote is talk
_NUMBER = lazy_pattern(r"#([0-9]{1,9})\b")


def read_mail(referee: Referee, player: str, subject: str, words: str, thread: Thread) -> Reading:
    """A form's fault is kept on the reading, so that whoever judges it knows which round must wait."""
    game, fault = referee.game, None
    try:
        forms = referee.forms
    except PluginError as error:
        forms, fault = referee.shipped_forms, error
    read = partial(language_of(game).read_move, player, subject, words, thread, game)
    tags, shipped = _tags_of(forms, referee), _tags_of(referee.shipped_forms, referee)
    reading = read(tags)
    if fault is None and not reading.request:
        former = None if shipped.moves == tags.moves else _with_former_tag(reading, read, shipped, tags, game)
        reading = _with_tags_in_force(reading, tags, game)
        try:
            return former or _by_form(reading, forms, _Mail(player, thread, game, reading))
        except PluginError as error:
            fault = error
    if fault:
        named = _NUMBER.search(subject)
        number = game.number_meant(int(named[1])) if named else thread.invitation
        unread = reading.move or (None if reading.request else Vote(player, number, None))
        return replace(reading, move=unread, fault=fault)
    return reading


def tags_in_force(referee: Referee) -> Tags:
    try:
        return _tags_of(referee.forms, referee)
    except PluginError:
        return _tags_of(referee.shipped_forms, referee)


def has_comment(referee: Referee, vote: Vote, subject: str, words: str, thread: Thread) -> bool:
    """Whether the mail of an accepted vote may say more than its choice, or than the ballot's links do."""
    game, tags = referee.game, tags_in_force(referee)
    language, held = language_of(game), game.invitation(vote.invitation)
    if not language.has_comment(vote.player, subject, words, thread, game, tags):
        return False
    with suppress(PluginError):  # the ballot reports it
        if held and referee.forms.of(Vote).read:
            offered = {word for each in referee.forms.options(held, game) for word in key(each.words)}
            found = language.read_move(vote.player, subject, words, thread, game, tags).find()
            return not (found and all(offered.issuperset(key(f"{e.subject} {e.body}")) for e in found))
    return True


def _tags_of(forms: Forms, referee: Referee) -> Tags:
    return _tags(forms, language_of(referee.game), tuple(referee.tags))


@lru_cache(maxsize=16)  # they seldom change, and each mail needs them
def _tags(forms: Forms, language: Language, read: tuple[str, ...]) -> Tags:
    """The referee's own requests come before any form, so that a player can always get help or leave."""
    requests = tuple(language.requests.TAGS.values())
    offered = [(form.move, form.tag) for form in forms if form.tag]
    free = [(move, tag) for move, tag in offered if name_key(tag) not in map(name_key, requests)]
    moves = tuple(each for each in free if each[0] is not Message)
    taken = {name_key(tag) for _, tag in moves}
    others = {name_key(tag): tag for tag in (*(tag for _, tag in free), *read)}
    return Tags(moves, (*requests, *(tag for name, tag in others.items() if name not in taken)))


@dataclass(frozen=True)
class _Mail:
    player: str
    thread: Thread
    game: Game
    reading: Reading  # by the standard readers


@dataclass(frozen=True)
class _Written:
    _mail: _Mail
    _found: Found

    @property
    def player(self) -> str:
        return self._mail.player

    @property
    def subject(self) -> str:
        return self._found.subject

    @property
    def body(self) -> str:
        return self._found.body

    @property
    def text(self) -> str:
        """A link repeats its subject in its body."""
        return "\n".join(dict.fromkeys(filter(None, (self.subject, self.body))))

    @property
    def invitation(self) -> int | None:
        return self._found.invitation

    @property
    def is_reply(self) -> bool:
        return self._mail.thread.is_reply

    @property
    def is_tagged(self) -> bool:
        return self._found.is_tagged

    def as_invitation(self) -> Invitation:
        return self._as(Invitation) or Invitation(self.player, None, doubt=self._unsure())

    def as_proposition(self) -> Proposition:
        return self._as(Proposition) or Proposition(self.player, self.invitation, doubt=self._unsure())

    def as_vote(self) -> Vote:
        return self._as(Vote) or Vote(self.player, self.invitation, None, doubt=self._unsure())

    def propositions_listed(self) -> list[int] | None:
        game = self._mail.game
        lists = [
            language_of(game).propositions_listed(text, self.player, game.invitation(self.invitation))
            for text in filter(None, (self.subject, self.body))
        ]
        return lists[0] if lists and all(each == lists[0] for each in lists) else None

    def _as(self, kind: type[Standard]) -> Standard | None:
        mail: _Mail = self._mail
        language = language_of(mail.game)
        for move in (mail.reading.move, *mail.reading.more):
            if isinstance(move, kind) and getattr(move, "invitation", self.invitation) == self.invitation:
                return move
        if not self._found.is_tagged:  # the standard reader took it for talk
            return None
        number = f"#{self.invitation}" if self.invitation and kind is not Invitation else ""
        subject = f"[{language.usual_tags.of(kind)}] {number} {self.subject}"
        thread = replace(mail.thread, parent=None, parent_subject="")
        again = language.read_move(self.player, subject, self.body, thread, mail.game, language.usual_tags)
        return again.move if isinstance(again.move, kind) else None

    def _unsure(self) -> str:
        return language_of(self._mail.game).say("The referee is not sure what this message means.")


def _by_form(reading: Reading, forms: Forms, mail: _Mail) -> Reading:
    move = reading.move
    form = forms.of(type(move) if move else Vote, move.tag if isinstance(move, Message) else "")
    if form.read is None or not (found := reading.find()):
        return reading
    moves = [replace(form.read(_Written(mail, each), mail.game), player=mail.player) for each in found]
    if isinstance(first := moves[0], Invitation) and first.text and first.kind in ("add", "modify"):
        moves[0] = language_of(mail.game).with_its_lecture(first, mail.game)
    unsure = [each for each, move in zip(found, moves, strict=True) if _is_unsure(move)]
    numbers = [each.invitation for each in unsure if form.move is Vote]
    advise = partial(_options_of, numbers, form, forms, mail.game)
    if not found[0].is_tagged and len(unsure) == len(found):
        return Reading(None, reading.trial, partial(_not_a_vote, moves[0], found[0], mail, advise))
    if moves == [move, *reading.more]:  # the standard reader's advice still holds
        return reading
    more = tuple(each for each in moves[1:] if isinstance(each, Vote))
    return Reading(moves[0], reading.trial, advise, more)


def _is_unsure(move: Move) -> bool:
    return bool(move.doubt) or (isinstance(move, Vote) and move.choice is None)


def _options_of(numbers: Iterable[int | None], form: Form, forms: Forms, game: Game) -> Advice:
    """A link for each option of these rounds. None stands for any that is voting."""
    rounds = [each for each in game.under_way if each.is_voting and {None, each.number} & set(numbers)]
    return Advice(
        candidates=tuple(
            Candidate(f"{option.label} (#{shown})", f"[{form.tag}] #{shown} {option.words}")
            for held in rounds
            for shown in [game.number_shown(held.number)]
            for option in forms.options(held, game)
        )[:24]
    )


def _not_a_vote(move: Move, found: Found, mail: _Mail, advise: Callable[[], Advice]) -> Advice:
    """Whoever answers a ballot in a few words may well believe that they have voted."""
    is_short = len(found.body) <= _LONGEST_ANSWER and "?" not in found.body
    if not (is_short or mail.reading.move) or not (advice := advise()).candidates:
        return Advice()
    hint = language_of(mail.game).say("It does not count as a vote.")
    return replace(advice, hint=f"{hint} {move.doubt or ''}".strip())


def _with_former_tag(
    reading: Reading, read: Callable[[Tags], Reading], shipped: Tags, tags: Tags, game: Game
) -> Reading | None:
    """A move under a tag that a rule has replaced is refused in private, with a link that plays it."""
    if reading.move and all(each.is_tagged for each in reading.find()):
        return None
    before = read(shipped)
    if (move := before.move) is None or not (found := before.find()) or not found[0].is_tagged:
        return None
    old, new = shipped.of(type(move)), tags.of(type(move))
    if not (old and new) or old == new:
        return None
    doubt = language_of(game).say("The tag [{old}] is no longer in use: write [{new}].", old=old, new=new)
    again = []
    for each in found:
        number = f"#{each.invitation}" if each.invitation and not isinstance(move, Invitation) else ""
        subject = " ".join(f"[{new}] {number} {each.subject}".split())
        again.append(Candidate(language_of(game).say("Send {subject}", subject=subject), subject, each.body))
    move = replace(move, choice=None) if isinstance(move, Vote) else move
    return Reading(replace(move, doubt=doubt), before.trial, partial(Advice, None, tuple(again)))


def _with_tags_in_force(reading: Reading, tags: Tags, game: Game) -> Reading:
    """The standard readers give their advice in the usual tags."""
    usual = language_of(game).usual_tags
    if tags.moves == usual.moves:
        return reading
    renamed = {f"[{usual.of(kind)}]": f"[{tags.of(kind)}]" for kind in STANDARD_MOVES if tags.of(kind)}
    if not (renamed := {old: new for old, new in renamed.items() if old != new}):
        return reading
    retag = partial(re.compile("|".join(map(re.escape, renamed))).sub, lambda tag: renamed[tag[0]])

    def advise() -> Advice:
        advice = reading.advice
        links = (replace(e, label=retag(e.label), subject=retag(e.subject, 1)) for e in advice.candidates)
        return replace(advice, hint=advice.hint and retag(advice.hint), candidates=tuple(links))

    move = reading.move and replace(reading.move, doubt=reading.move.doubt and retag(reading.move.doubt))
    more = tuple(replace(each, doubt=each.doubt and retag(each.doubt)) for each in reading.more)
    return replace(reading, move=move, more=more, advise=advise)
