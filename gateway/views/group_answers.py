"""What the referee answers in the newsgroup, since the author of an article may read no mail.

Anyone can read these answers, so none is a receipt, which may tell of what its player sent in private.
"""

from dataclasses import replace
from functools import partial

from gateway.game.move_reading import read_mail
from gateway.game.stages import ReadMail
from gateway.game.threads import short_hash
from gateway.mail.articles import wants_no_followup
from gateway.mail.draft import Draft
from gateway.storage.entries import Entry, Heard
from gateway.views.announcements import Announcements
from gateway.views.list_copy import list_copy
from gateway.views.notice_writer import Send
from gateway.views.primer import primer

# In a day. Anyone can post under any name, and must not make the referee flood the group.
_MOST_WORDS_TO_STRANGERS, _MOST_ANSWERS_TO_A_PLAYER, _MOST_OF_A_REQUEST = 5, 30, 3


class GroupAnswers(Announcements):
    def about_article(self, entry: Entry, read: ReadMail) -> None:
        heard = entry.heard
        if heard is None or heard.verdict == "ignored" or wants_no_followup(read.mail.letter):
            return
        send = self._following_up(read, heard)
        if heard.player is None:
            self._attempt("how to join", send, partial(self._how_to_join, read))
        elif heard.verdict == "held":
            if not self._mailer.has_relay and self._is_within(1, f"held {heard.player}", read):
                self._attempt("held article", send, self._how_to_prove)
        elif read.request:
            self._serve(read, send)
        else:
            self._attempt("answer to an article", send, partial(self._verdict, entry, heard, read))

    def _following_up(self, read: ReadMail, heard: Heard) -> Send:
        return partial(
            self._mailer.announce,
            ancestors=[read.mail.id, *read.mail.letter.parents],
            invitation=heard.invitation,
            motion=heard.motion,
            readers=self._mailer.group,
        )

    def _verdict(self, entry: Entry, heard: Heard, read: ReadMail) -> Draft | None:
        """Its subject has no tag, so that a reply to it does not repeat the move."""
        say, paragraphs = self._store.language.say, []
        if heard.verdict == "accepted" and heard.is_public and not heard.seal:
            copy = list_copy(
                entry, heard, replace(read.mail, body=""), self._store, self.templates, read.others
            )
            paragraphs.append(copy.text.strip().removeprefix("--").strip())
        for each in (heard, *(other.heard for other in read.others)):
            paragraphs += self._objections(each) if each and each.verdict == "refused" else []
        if heard.verdict == "discussion" and (hint := read.reading.advice.hint):
            paragraphs.append(hint)
        if not paragraphs or not self._is_within(_MOST_ANSWERS_TO_A_PLAYER, f"to {heard.player}", read):
            return None
        subject = say("Move accepted") if heard.verdict == "accepted" else say("Move not counted")
        number = f" (#{self._game.number_shown(heard.invitation)})" if heard.invitation else ""
        return Draft(subject + number, "\n\n".join(paragraphs) + "\n")

    def _objections(self, heard: Heard) -> list[str]:
        say, rules = self._store.language.say, self._game.rules
        quoted = (
            say("Rule {rule}: “{text}”", rule=number, text=rules[number].text)
            for number in heard.because
            if number in rules
        )
        reasons = dict.fromkeys(each.reason for each in heard.objections)
        return [say("{player}, this move is refused.", player=heard.player), *reasons, *quoted]

    def _serve(self, read: ReadMail, send: Send) -> None:
        """Only what is the same for everyone. The player gets the answer by mail too."""
        request = read.request
        if request not in ("help", "rules", "scores", "status"):
            return
        if not self._is_within(_MOST_OF_A_REQUEST, request, read):
            return
        if request == "help":
            steps = partial(primer, self._store.referee, read.mail.submission.time)
            values = {"member": None, "personal": None, "welcome": False}
            self._attempt("help", send, lambda: self._draft("help", primer=steps(), **values))
        else:
            self._send(request, send, member=None, author=None, credit=self._store.credit)

    def _how_to_join(self, read: ReadMail) -> Draft | None:
        """Once for each address, and with none of the stranger's words."""
        once, language = f"told {short_hash(read.mail.letter.sender)} how to join", self._store.language
        mail = read.mail
        if read_mail(self._store.referee, "", mail.subject, mail.words, mail.thread).move is None:
            return None
        if self._store.database.one("SELECT 1 FROM done WHERE name = ?", once):
            return None
        if not self._is_within(_MOST_WORDS_TO_STRANGERS, "strangers", read):
            return None
        self._store.database.first_time(once)
        text = language.say(
            "This article looks like a move, but its address is no player's, so it does not count.\n\n"
            "To join the game, write to {address} with the subject [{join}]. If you already play, write "
            "there with the subject [{tag}] usenet, followed by the address that you post with.",
            address=self._mailer.address,
            join=language.requests.TAGS["join"],
            tag=language.requests.TAGS["address"],
        )
        return Draft(language.say("How to join the game"), f"{text}\n")

    def _how_to_prove(self) -> Draft:
        say = self._store.language.say
        text = say(
            "Nothing proves who wrote this article, so it does not count. Post it again with an OpenPGP "
            "signature, and the whole move in the signed text: its tag and the number of its Invitation."
        )
        return Draft(say("Move not counted"), f"{text}\n")

    def _is_within(self, most: int, kind: str, read: ReadMail) -> bool:
        name = f"followup {kind} {read.mail.submission.time.date()}"
        return any(self._store.database.first_time(f"{name} {rank}") for rank in range(most))
