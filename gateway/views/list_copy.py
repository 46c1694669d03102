"""A player's mail as the list gets it: in its thread, with a footer that says what the referee made of it."""

from functools import partial

from gateway.game.stages import OpenedMail
from gateway.game.store import GameStore
from gateway.mail.attachments import attachments_of
from gateway.mail.draft import Draft
from gateway.storage.entries import Entry, Heard
from gateway.views.previews import Previews
from gateway.views.rendering import Templates
from rules_engine import Game, Invitation, Motion


def list_copy(
    entry: Entry,
    heard: Heard,
    mail: OpenedMail,
    store: GameStore,
    templates: Templates,
    others: tuple[Entry, ...] = (),
) -> Draft:
    subject, html = mail.subject or store.language.say("(no subject)"), None
    # A reply may bring back the pictures of the private mail that it quotes.
    attachments = () if mail.place.private else attachments_of(mail.submission.raw, mail.letter)
    missing = len(mail.letter.attachments) - len(attachments)
    render = partial(
        templates.render,
        game=store.game,
        entry=entry,
        heard=heard,
        previews=Previews(store.referee),
        debate=store.game.motions.get(heard.motion or 0),
        move=entry.played,
        others=others,
        invitation=store.game.invitation(heard.invitation),
        left_out=store.language.say_n(
            "{count} attachment was left out.", "{count} attachments were left out.", missing
        )
        if missing > 0
        else "",
    )
    if isinstance(entry.played, Invitation):
        subject = f"{subject} (#{store.game.number_shown(entry.played.number)})"
        html = render("mail/invitation.html", subject=subject, body=mail.body.strip())
    elif isinstance(entry.played, Motion):
        subject = f"{subject} (M{heard.motion})"
    text = f"{mail.body.rstrip()}\n\n{render('mail/footer.txt')}"
    draft = Draft(subject, text, html, attachments=attachments)
    return templates.with_buttons(draft, mail.body.rstrip()) if isinstance(entry.played, Motion) else draft


def ancestors_of_copy(entry: Entry, heard: Heard, mail: OpenedMail, game: Game) -> list[str]:
    """A mail that only names #3 or M1, as from a ballot link, still joins that thread."""
    held = None if isinstance(entry.played, Invitation) else game.invitation(heard.invitation)
    debate = game.motions.get(heard.motion or 0)
    root = debate.mail if debate else held.mail if held else ""
    return [heard.parent or "", *mail.place.references, root if root != (heard.list_id or heard.id) else ""]
