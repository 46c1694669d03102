"""Adds Lectures and motions to `read_move`. The engine never parses, so the tree goes on the move."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from gateway.language import lecture_reader
from gateway.mail.limits import MAX_MOVE_CHARACTERS, MAX_SUBJECT_CHARACTERS
from gateway.prose.motions.lectures import Typed, read_lecture
from gateway.prose.motions.stances import hint_under_motion, read_stance
from gateway.prose.motions.tags import free_tags, unfolded, unknown_tag
from gateway.prose.motions.words import MotionWords
from gateway.prose.tags import standard_tags
from gateway.prose.text import tidy
from gateway.reading import Advice, Candidate, Reading, Tags, Thread
from rules_engine import Game, Invitation, Message, Motion, Proposition, key
from rules_engine.lectures.parsing import MOST_CHARACTERS

Proposing = TypeVar("Proposing", Invitation, Proposition)

_LONGEST_REQUEST = 200  # characters; a longer mail is talk, whatever its subject


@dataclass(frozen=True)
class MotionReader:
    said: MotionWords
    read_move: Callable[[str, str, str, Thread, Game, Tags], Reading]  # the standard moves

    def read_mail(
        self, player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags
    ) -> Reading:
        if not player:  # nothing of a stranger's is worth parsing
            return self.read_move(player, subject, words, thread, game, tags)
        ours = free_tags(self.said, tags.all)
        tags, subject, words = tags.plus(*ours), unfolded(self.said, subject), unfolded(self.said, words)
        if thread.parent in ("lecture", "motion", "stance"):
            thread = replace(
                thread, parent="message", parent_subject=unfolded(self.said, thread.parent_subject)
            )
        reading = self.read_move(player, subject, words, thread, game, tags)
        move = reading.move
        if isinstance(move, Proposition):
            if parts := self._around_lecture(words, game, tags):
                reading = self.read_move(player, subject, parts[0], thread, game, tags)
            elif parts := self._around_lecture(subject[:MAX_SUBJECT_CHARACTERS], game, tags):
                reading = self.read_move(player, parts[0], words, thread, game, tags)
            return self._with_lecture(reading, parts[1] if parts else None, game)
        if isinstance(move, Message) and move.tag in ours:
            return self._read_motion(move, reading.trial, subject, words, thread, game, tags)
        if move is not None:
            return reading
        if reading.trial and (tried := self._sentence_tried(player, subject, words, thread, game, tags)):
            return tried
        return replace(
            reading, advise=partial(self._advice, reading, player, subject, words, thread, game, tags)
        )

    def _around_lecture(self, words: str, game: Game, tags: Tags) -> tuple[str, str] | None:
        if len(words) > MAX_MOVE_CHARACTERS or self.said.tags["lecture"].lower() not in words.lower():
            return None
        words = tidy(words)
        # The tag that opens the text is not in the way of a paragraph that follows it at once.
        body = self.said.finder.read_body(self.said.courtesies.without_greeting(words), Tags(tags.moves))
        start = len(words) - len(body.text) if body.tag and words.endswith(body.text) else 0
        parts = self.said.texts.split_off_lecture(words[start:], lecture_reader(game))
        return parts and (words[:start] + parts[0], parts[1])

    def _with_lecture(self, reading: Reading, added: str | None, game: Game) -> Reading:
        move = reading.move
        if not isinstance(move, Proposition) or move.doubt:
            return reading
        held = game.invitation(move.invitation)
        if held is None or held.kind == "delete":
            return reading
        return replace(reading, move=self._attached(move, added, held.kind, game))

    def with_its_lecture(self, move: Invitation, game: Game) -> Invitation:
        """For one whose `text` is a rule, which may be followed by a Lecture."""
        is_marked = self.said.tags["lecture"].lower() in move.text.lower()
        parts = self.said.texts.split_off_lecture(move.text, lecture_reader(game)) if is_marked else None
        move = replace(move, text=" ".join((parts[0] if parts else move.text).split()))
        return self._attached(move, parts[1] if parts else None, move.kind, game)

    def _attached(self, move: Proposing, added: str | None, kind: str | None, game: Game) -> Proposing:
        if text := self.said.courtesies.own_text(added or "", move.player, game):
            found = self.said.texts.find_lecture("", text, lecture_reader(game))
            failed = "" if found.lecture else found.text[: MOST_CHARACTERS + 1]
            move = replace(move, lecture=found.lecture, failed_lecture=failed)
        elif game.readings and kind != "interpret" and (own := lecture_reader(game).understood(move.text)):
            move = replace(move, lecture=own, is_own_lecture=True)
        return move

    def _read_motion(
        self,
        message: Message,
        is_trial: bool,
        subject: str,
        words: str,
        thread: Thread,
        game: Game,
        tags: Tags,
    ) -> Reading:
        # What is too long, or bears another move's tag, has its doubt already, and is not worth parsing.
        words = "" if message.doubt else tidy(words)
        head = self.said.finder.read_subject(subject[:MAX_SUBJECT_CHARACTERS], thread, tags)
        body = self.said.finder.read_body(self.said.courtesies.without_greeting(words), tags)
        tag, title, doubt = message.tag, head.text if head.tag == message.tag else "", message.doubt
        stances = (self.said.tags["back"], self.said.tags["object"])
        if body.tag in stances and tag not in stances and thread.is_reply:
            tag, title = body.tag, ""  # a few mail programs add no Re:
        elif body.tag not in (None, tag):
            doubt = game.language.say(
                "Your subject has the tag [{one}], and your text the tag [{other}]. Keep only one.",
                one=tag,
                other=body.tag,
            )
        number = head.invitation if head.tag and not thread.motion else None
        typed = Typed(self.said, message.player, tag, title, body.text, number or body.invitation, is_trial)
        if tag in stances:
            reading = read_stance(typed, thread, game)
        else:
            reading = read_lecture(typed, subject, thread, game)
        if doubt and (move := reading.move):
            # With no rule, none that awaits a Constat can lift the doubt.
            move = replace(move, rule=None) if isinstance(move, Motion) else move
            return Reading(replace(move, doubt=doubt), is_trial)
        return reading

    def _sentence_tried(
        self, player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags
    ) -> Reading | None:
        """The tag of a trial alone, with a Lecture or with its marker."""
        text = self.said.finder.read_body(
            self.said.courtesies.without_greeting(tidy(words[: 2 * MOST_CHARACTERS])), tags
        ).text
        parts = self._around_lecture(text, game, tags)
        title = (
            ""
            if parts
            else self.said.finder.read_subject(subject[:MAX_SUBJECT_CHARACTERS], thread, tags).text
        )
        found = self.said.texts.find_lecture(
            title,
            self.said.courtesies.own_text(parts[1] if parts else text, player, game),
            lecture_reader(game),
        )
        if not (parts or found.lecture):
            return None
        move = Motion(player, "lecture", None, found.lecture, found.text, doubt=found.problem)
        return Reading(move, True, request="lecture trial")

    def _advice(
        self, reading: Reading, player: str, subject: str, words: str, thread: Thread, game: Game, tags: Tags
    ) -> Advice:
        if reading.hint:
            return reading.advice
        if unknown := unknown_tag(self.said, subject[:MAX_SUBJECT_CHARACTERS], words, thread, tags):
            existing = game.language.enumeration(
                f"[{tag}]" for tag in (*standard_tags(tags).values(), *sorted(tags), self.said.finder.trial)
            )
            return Advice(
                game.language.say(
                    "No rule knows the tag [{tag}]. These exist: {tags}.", tag=unknown, tags=existing
                )
            )
        if not thread.is_reply and len(words) <= _LONGEST_REQUEST and (meant := _bare_tag(subject, tags)):
            say, again = game.language.say, f"[{meant}]"
            return Advice(
                say("The referee only sees a tag between brackets: {tag}", tag=again),
                (Candidate(say("Send {subject}", subject=again), again),),
            )
        if self.said.tags["lecture"] in tags and (parts := self._around_lecture(words, game, tags)):
            text = self.said.courtesies.own_text(parts[1], player, game)
            if self.said.texts.find_lecture("", text, lecture_reader(game)).lecture:
                return Advice(
                    game.language.say(
                        "It holds a Lecture, which only counts under a subject such as [{tag}] Rule 204.",
                        tag=self.said.tags["lecture"],
                    )
                )
        return hint_under_motion(self.said, player, words, thread, game) or reading.advice


def _bare_tag(subject: str, tags: Tags) -> str | None:
    """The tag that is the whole subject, as "unsubscribe" is on other lists."""
    words = key(subject[:MAX_SUBJECT_CHARACTERS])
    return next((tag for tag in tags if key(tag) == words), None)
