"""What the list hears from the referee: rulings, victories and other news, and when a bulletin is due."""

from collections.abc import Sequence
from functools import partial

from gateway.game.seals import public_entry
from gateway.storage.entries import Entry
from gateway.views.bulletins import Bulletins
from gateway.views.notice_writer import Write, contained
from rules_engine import Debate, events, records

_RESULTS = events.Adoption | events.Rejection | events.Annulment


class Announcements(Bulletins):
    @contained
    def about_ruling(self, entry: Entry, reread: Entry | None) -> None:
        plain = partial(self._plain.ruling, entry)
        self._send("ruling", self._mailer.announce, plain, entry=entry, reread=reread)
        self.about_facts(entry)

    @contained
    def about_facts(self, entry: Entry) -> None:
        """What the list and the maintainers must hear of, whatever caused it."""
        is_told = entry.kind in ("mail", "ruling")
        for fact in () if entry.ruling else entry.facts:
            if isinstance(fact, _RESULTS):
                self.note_due("result", self._game.invitations[fact.invitation], entry.time)
                is_told = True
            elif isinstance(fact, records.MotionDecided):
                self._motion_result(entry, self._game.motions[fact.motion])
                is_told = True
        if entry.facts and not is_told:
            self._news(public_entry(entry, self._game))
        for fact in entry.facts:
            self._about_fact(fact, entry)
        if wins := entry.facts_of(events.Victory):
            self.send_due()  # the result that explains it comes first
            self._send("victory", self._mailer.announce, self._in_brief(wins), entry=entry, wins=wins)
        changes = events.RuleChange | records.Binding | records.LectureSuspended
        changed = (self._game.rule_today(fact.rule) for fact in entry.facts if isinstance(fact, changes))
        for _, rule in sorted({each.number: each for each in changed if each}.items()):
            if rule.code != "active" and rule.mark is None:
                self.alert_maintainers("needs_code", rule=rule)

    @contained
    def _about_fact(self, fact: events.Event, entry: Entry) -> None:
        if isinstance(fact, events.VoteOpens):
            self.note_due("ballot", self._game.invitations[fact.invitation], entry.time)
        elif isinstance(fact, events.Publication):
            if not entry.ruling and any(isinstance(each, _RESULTS) for each in entry.facts):
                return  # they go with the result
            send = partial(self._mailer.announce, author=fact.player)
            self._send("rules", send, author=fact.player, credit=self._store.credit)
        elif isinstance(fact, records.LectureSuspended):
            self._send(
                "suspension", self._mailer.announce, self._in_brief([fact]), entry=entry, number=fact.rule
            )
        elif isinstance(fact, events.Announcement) and (member := self._roster.by_name(fact.player)):
            if fact.links:
                self.send_due()  # the result that calls for a move comes first
            send = partial(self._mailer.tell, member.address)
            self._send("word", send, partial(self._plain.word, fact.text), fact=fact)

    @contained
    def _motion_result(self, entry: Entry, debate: Debate) -> None:
        send = partial(self._mailer.announce, ancestors=[debate.mail], motion=debate.number)
        self._send("motion_result", send, self._in_brief(entry.facts), entry=entry, debate=debate)

    @contained
    def _news(self, entry: Entry) -> None:
        """All but what has a mail of its own."""
        facts = [
            fact for fact in entry.facts if not isinstance(fact, events.Victory | records.LectureSuspended)
        ]
        news = []
        with self._contained("news"):
            news = self._store.language.narration.narrate(facts, self._game)
        if news:
            held = self._game.invitation(next((f.invitation for f in entry.facts_of(events.Deadline)), None))
            plain = partial(self._plain.word, *news)
            self._send("news", self._announcing(held), plain, entry=entry, news=news, invitation=held)

    def _in_brief(self, facts: Sequence[events.Event]) -> Write:
        return lambda: self._plain.word(*self._store.language.narration.narrate(facts, self._game))
