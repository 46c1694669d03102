"""Joining, leaving, and changing name or address."""

from dataclasses import dataclass, replace
from datetime import datetime

from gateway.config.tables import GameSettings
from gateway.errors import InputError
from gateway.game.naming import letters_of
from gateway.game.ports import Notifier
from gateway.game.roster import Member, Roster, checked_address, checked_name
from gateway.game.store import GameStore, entry_for
from gateway.secrecy import new_secret
from rules_engine import Joining, Leaving, Renaming


@dataclass(frozen=True)
class Enrolment:
    game: GameSettings
    store: GameStore
    roster: Roster
    notifier: Notifier

    def namesake(self, name: str) -> str | None:
        """The player, past or present, who has or had this name, but for case, accents and spaces."""
        game = self.store.game
        if name in game.scores:
            return name
        names = (*game.scores, *game.former_names)
        return next(
            (game.name_today(known) for known in names if letters_of(known) == letters_of(name)), None
        )

    def admit(self, name: str, address: str, at: datetime) -> Member:
        """Subscribes a newcomer, or gives a known player one more address."""
        name, address = checked_name(name, self.store.language), checked_address(address)
        if known := self.namesake(name):
            if known.casefold() != name.casefold():
                what = "is too close to" if letters_of(known) == letters_of(name) else "is a former name of"
                raise InputError(f"The name {name!r} {what} {known!r}. Use that one, or another.")
            name = known
        if self.game.owns(address):
            raise InputError(f"{address} is the game's own address.")
        if (owner := self.roster.by_address(address)) and owner.name != name:
            raise InputError(f"{address} already belongs to {owner.name}.")
        before = self.roster.by_name(name)
        self.roster.add(name, address)
        member = self.roster.by_name(name)
        assert member is not None
        if name not in self.store.state.players:
            self._record(Joining(name), at)
        if not (before and before.subscribed):
            self.notifier.welcome(member, member.personal_address(self.game), at)
        elif owner is None:
            self.notifier.tell(address, "another_address", member=member)
        return member

    def rename(self, player: str, name: str, at: datetime) -> None:
        """A public fact. The old name stays the player's, so that nobody else can pass for them."""
        name = checked_name(name, self.store.language)
        if name == player:
            raise InputError(f"{player} already has that name.")
        if (known := self.namesake(name)) not in (None, player):
            raise InputError(f"The name {name!r} belongs to {known}. Choose another.")
        self.roster.rename(player, name)
        self._record(Renaming(player, name), at)

    def move(self, member: Member, address: str) -> None:
        """The list's mail goes to this address from now on. The former one is told, and can still play."""
        if (owner := self.roster.by_address(address)) and owner.name != member.name:
            self.notifier.tell(address, "address_change", outcome="taken", address=address)
            return
        self.roster.add(member.name, address)
        self.roster.update(replace(member, address=address, bounces=0))
        for reader in dict.fromkeys([address, member.address]):
            outcome = "moved" if reader == address else "left"
            self.notifier.tell(
                reader, "address_change", outcome=outcome, address=address, former=member.address
            )

    def renew_secret(self, member: Member) -> Member:
        """Revokes their reply keys too. The player is told, and sent the new personal address."""
        member = self.roster.update(replace(member, secret=new_secret()))
        if member.subscribed:
            personal = member.personal_address(self.game)
            self.notifier.tell(member.address, "address", personal=personal, renewed=True)
        return member

    def release(self, member: Member, at: datetime) -> None:
        """Unsubscribes a player, who keeps their score."""
        self.roster.update(replace(member, subscribed=False))
        if member.name in self.store.state.players:
            self._record(Leaving(member.name), at)
        self.notifier.tell(member.address, "farewell", member=member)

    def _record(self, event: Joining | Leaving | Renaming, at: datetime) -> None:
        self.notifier.about_facts(
            self.store.record(entry_for("member", self.store.referee.happen(event, at)))
        )
