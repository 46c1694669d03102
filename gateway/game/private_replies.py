"""A reply to a private mail is private. If it is a move, only the player's own words are published."""

from dataclasses import replace

from gateway.game.stages import ReadMail
from gateway.language import Language, language_of
from gateway.mail.subjects import REPLY_MARK
from gateway.reading import Tags
from rules_engine import (
    Game,
    Invitation,
    Message,
    Motion,
    Move,
    ProposedLecture,
    Proposition,
    Retraction,
    Stance,
)


def as_published(read: ReadMail, game: Game, tags: Tags) -> ReadMail:
    """Without the quote, the attachments, and any subject that the private mail gave it."""
    mail, move, language = read.mail, read.reading.move, language_of(game)
    if move is None:
        return replace(read, request="private reply")
    if REPLY_MARK.search(mail.subject) or language.requests.private_title(mail.subject)[1]:
        mail = replace(mail, subject=f"[{_tag_of(move, language, tags)}] {_about(read, game)}".strip())
    mail = replace(mail, body=mail.words)
    if isinstance(move, Invitation):  # for everyone else, it starts a thread
        mail = replace(mail, place=replace(mail.place, parent=None, references=()))
        return replace(read, mail=mail, reading=replace(read.reading, move=replace(move, is_reply=False)))
    return replace(read, mail=mail)


def _about(read: ReadMail, game: Game) -> str:
    match read.reading.move:
        case Motion(rule=int(rule)):
            return game.language.say("Rule {rule}", rule=rule)
        case Stance(motion=int(motion)):
            return f"M{motion}"
    return f"#{game.number_shown(read.invitation)}" if read.invitation and not read.reading.more else ""


def _tag_of(move: Move, language: Language, tags: Tags) -> str:
    if isinstance(move, Message):
        return move.tag
    if isinstance(move, Motion | ProposedLecture):
        return language.motion_tags[move.kind if isinstance(move, Motion) else "lecture"]
    if isinstance(move, Stance):
        return language.motion_tags["back" if move.backs else "object"]
    if isinstance(move, Retraction):
        return language.say("Withdrawal")
    if isinstance(move, Proposition) and move.corrects is not None:
        return language.say("Correction")
    return tags.of(type(move)) or language.usual_tags.of(type(move)) or ""
