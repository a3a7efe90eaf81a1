"""Who may see a finished game's secrets: nobody, until its players agree."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from tablewright.engine.replay import ALL, Replay, has_secrets
from tablewright.kit import EVERYONE, GM, InputError, listed
from tablewright.kit.extension import Audience, Member, NotAllowed, NotFound, Records
from tablewright.kit.settings import declared
from tablewright.rooms.finished import results
from tablewright.rooms.playing import matches
from tablewright.rooms.playing.matches import SAVES, Loaded, Match
from tablewright.rooms.storage.entries import read_entries
from tablewright.rooms.transaction import Transaction

# A set for each match, by member: the match's version, so that it lapses if the ending is undone.
AGREED = Records("agreed", str)


@dataclass
class Finished:
    """A game that is over, as one member may know it."""

    tx: Transaction
    match: Match

    @classmethod
    def find(cls, tx: Transaction, id: int | None) -> "Finished":
        """The one with that number, or the latest."""
        match = next(results.finished(tx), None) if id is None else matches.visible(tx, id)
        if match is None:
            raise NotFound("No game has been finished in this room yet.")
        if not match.over:
            raise InputError(f"{match.title} is still in progress. Wait until it is over.")
        if results.is_roll(tx, match):
            raise InputError(f"{match.title} is a roll, and not a game. The log has all of it.")
        return cls(tx, match)

    @cached_property
    def loaded(self) -> Loaded | None:
        with suppress(InputError):
            return matches.load(self.tx, self.match)
        return None

    @cached_property
    def replay(self) -> Replay | None:
        """None if it was saved without its decisions, or if its rules cannot now play it the same."""
        with suppress(InputError):
            return Replay.of(self.loaded.live) if self.loaded else None
        return None

    def whole(self, purpose: str) -> tuple[Loaded, Replay]:
        if self.loaded is None or self.replay is None:
            raise InputError(
                "This game was saved without its decisions, or its rules have changed or are not "
                f"here. So it can be replayed from its events, but not {purpose}."
            )
        return self.loaded, self.replay

    @cached_property
    def seats(self) -> tuple[int | None, ...]:
        save = self.tx.get(SAVES, self.match.id)
        return save.seats if save else ()

    @cached_property
    def sitters(self) -> list[int]:
        """The members who played, at the end or earlier."""
        earlier = [member for _, member, _, _ in results.departures(self.tx, self.match)]
        return [id for id in dict.fromkeys([*self.seats, *earlier]) if id]

    @cached_property
    def own_view(self) -> int:
        """The seat that the member held throughout, or else `GM` or `EVERYONE`."""
        me, by_post = self.tx.member, self.loaded and self.loaded.by_post
        if me.is_gm and (by_post or me.id not in self.sitters):
            return GM
        shared = {seat for seat, id, _, _ in results.departures(self.tx, self.match) if id != me.id}
        seat = self.seats.index(me.id) if me.id in self.seats else EVERYONE
        return EVERYONE if seat in shared else seat

    @cached_property
    def awaited(self) -> list[Member]:
        """Those who have yet to agree. One who gave up their seat and then left the room is not asked."""
        tx, match = self.tx, self.match
        agreed = {id for id, version in tx.items(AGREED.of(str(match.id))) if version == match.version}
        members = tx.people.all()
        # Whoever played to the end is always asked, or else a GM could open a hand by removing its player.
        played = [members[id] for id in self.sitters if id in members]
        asked = [each for each in played if each.plays or each.id in self.seats]
        gms = [each for each in members.values() if each.is_gm and not each.removed]
        if self._gm_has_secrets and not any(each.id in agreed or each in asked for each in gms):
            asked.append(tx.member if tx.member.is_gm else gms[0])
        asked = [each for each in asked if each.id not in agreed]
        return asked if asked and (self.replay is None or has_secrets(self.replay)) else []

    @property
    def holding_up(self) -> list[Member]:
        """Someone who played with bots alone needs nobody's leave, not even their own."""
        alone = {*self.sitters, *(each.id for each in self.awaited)} == {self.tx.member.id}
        return [] if alone else self.awaited

    @property
    def is_open(self) -> bool:
        return self.match.audience is Audience.PUBLIC and not self.holding_up

    @property
    def seen_from_above(self) -> bool:
        """Whether the member, as the GM, was shown every hand and every choice."""
        loaded = self.loaded
        shown = loaded is not None and (loaded.by_post or loaded.game.extension.gm_sees_hands)
        return shown and self.own_view == GM

    def require(self, viewer: int = ALL) -> None:
        if viewer in (EVERYONE, self.own_view) or self.is_open:
            return
        if self.match.audience is not Audience.PUBLIC:
            raise NotAllowed("That game was played in secret, so it is never opened.")
        raise NotAllowed(self.closed)

    @property
    def closed(self) -> str:
        names = listed(it.name + " (who has left the room)" * it.removed for it in self.holding_up)
        agree = "agree" if self.holding_up[1:] else "agrees"
        return f"This game's secrets stay closed until {names} {agree} to open them."

    @property
    def _gm_has_secrets(self) -> bool:
        told = read_entries(self.tx.sql, self.tx.room.id, None, match=self.match.id, audience="gm")
        settings: type | None = self.loaded.game.settings if self.loaded else None
        hidden = settings is not None and any(each.secret for each in declared(settings).values())
        return hidden or any(each.from_rules for each in told)
