"""An encounter as one person may see it. Every name that a person types is looked up here."""

import functools
from collections.abc import Container, Mapping
from typing import TYPE_CHECKING

from bot.game.core import policy
from bot.game.core.events import Who
from bot.game.core.policy import Credentials, Right
from bot.game.core.server import Actor
from bot.game.core.state import Combatant, Header, Part
from bot.rules.core import Options, Refusal, names
from bot.rules.ruleset import Ruleset

Ref = str | int
"""A typed name, or the id that a button carries."""

if TYPE_CHECKING:
    from bot.game.sequence import Sequence


PARTY, FOES = "Party", "Foes"


class Posted(Part):
    """The referee has chosen the side of someone who came in with /join."""


class Stale(Refusal):
    """A button whose moment has passed."""


class View:
    """An encounter, and the person for whom it is being looked at. Either a `Sight` or a `Scene`."""

    steered: Container[int] = ()
    """While the bot acts for some combatants, it has their rights and nobody else's."""
    hosting = False
    """While the host of a fight with no referee sets it up."""

    def __init__(self, header: Header, combatants: Mapping[int, Combatant], actor: Actor) -> None:
        self.header = header
        self.combatants = combatants
        self.actor = actor

    def __getitem__(self, combatant: int) -> Combatant:
        return self.combatants[combatant]

    @property
    def rules(self) -> Ruleset:
        return self.header.ruleset

    @property
    def options(self) -> Options:
        return self.header.settings

    @property
    def sequence(self) -> "type[Sequence]":
        return _sequence()

    @property
    def is_referee(self) -> bool:
        return policy.referees(self.actor.user, self.header.referees) and not self.steered

    @property
    def may_set_up(self) -> bool:
        """As the host of a fight that has no referee, and has yet to begin."""
        return self.header.host == self.actor.user and not self.header.turn

    def credentials(self, combatant: Combatant | None = None) -> Credentials:
        return Credentials(self.actor, combatant.player if combatant else None, self.header.referees)

    def require_referee(self, deed: str = "do that") -> None:
        if self.is_referee or self.steered or self.hosting:
            return
        if self.header.is_unrefereed:
            raise Refusal(
                f"This fight has no referee, so nobody can {deed}. A manager can become one with /encounter referee."
            )
        self.credentials().require(Right.RUN_ENCOUNTER, deed)

    def controls(self, combatant: Combatant) -> bool:
        if self.steered:
            return combatant.id in self.steered
        return self.hosting or policy.acts_for(self.actor.user, combatant.player, self.header.referees)

    def visible(self) -> list[Combatant]:
        if self.is_referee:
            return list(self.combatants.values())
        return [
            c for c in self.combatants.values() if not c.hidden or c.player == self.actor.user or c.id in self.steered
        ]

    def in_the_open(self) -> list[Combatant]:
        """Those still fighting whom everyone can see. Public results may depend on these alone."""
        return [c for c in self.combatants.values() if not c.hidden and c.in_fight]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(c.side for c in self.in_the_open()))

    def is_veiled(self, combatant: Combatant) -> bool:
        if self.header.settings["enemy_health"] != "words" or combatant.player is not None:
            return False
        # Or a player could learn the foes' numbers by joining them.
        played = (c for c in self.combatants.values() if c.player is not None and c.side == combatant.side)
        return not any(not c.hidden and (c.side == PARTY or not c.joined or c.part(Posted)) for c in played)

    def counts(self, combatant: Combatant) -> bool:
        """Whether this person may have the numbers of a combatant that they can see."""
        return self.is_referee or not self.is_veiled(combatant)

    def who(self, c: Combatant) -> Who:
        return _who(c.id, c.name, c.player, (c.hidden, self.is_veiled(c), c.is_plural))

    def find(self, ref: Ref) -> Combatant:
        if isinstance(ref, str):
            here = self.visible()
            hint = "" if here else "Bring someone in with /join or /add."
            return names.match(ref, here, lambda c: c.name, "Nobody here is called", hint, people=True)
        found = self.combatants.get(ref)
        if found is None or (found.hidden and not self.controls(found)):
            raise Stale("That button is out of date: its combatant is no longer here.")
        return found

    def find_all(self, refs: Ref | tuple[int, ...]) -> list[Combatant]:
        """One name, a comma-separated list of them, or ids."""
        if isinstance(refs, str) and "," in refs:
            each: list[Ref] = [*names.split_list(refs, (c.name for c in self.visible()))]
        else:
            each = [*refs] if isinstance(refs, tuple) else [refs]
        return list({found.id: found for found in map(self.find, each)}.values())

    def find_side(self, typed: str) -> str | None:
        return next((c.side for c in self.visible() if names.fold(c.side) == names.fold(typed)), None)

    def character(self) -> Combatant | None:
        """The one whom this person plays, rather than a hireling."""
        own = [c for c in self.combatants.values() if c.player == self.actor.user]
        return max(own, key=_prominence, default=None)

    def own(self, ref: Ref | None, option: str = "name") -> Combatant:
        """A combatant for whom this person may act. `option` is where to name one."""
        found = self.character() if ref is None else self.find(ref)
        if found is None and self.is_referee:
            raise Refusal(f"Say who acts, in the {option} option.")
        if found is None:
            raise Refusal("You have no character in this encounter. Bring one in with /join.")
        return self.require_control(found)

    def require_control(self, combatant: Combatant) -> Combatant:
        if not self.controls(combatant):
            if self.steered or self.header.is_unrefereed:
                raise Refusal(combatant.that("is not yours. Only their player can act for them."))
            self.credentials(combatant).require(Right.ACT_FOR_COMBATANT, subject=combatant.that("is"))
        return combatant


class Sight(View):
    """It holds only what this person may know, so whatever is worded from it can give nothing away.

    Numbers that players get in words are the exception: ask `counts` before showing a combatant's.
    """

    def __init__(self, header: Header, combatants: Mapping[int, Combatant], actor: Actor) -> None:
        super().__init__(header, combatants, actor)
        if self.is_referee:
            parts = (part.public(combatants) if part.secret_from_referees else part for part in header.parts)
            self.header = header.but(parts=tuple(filter(None, parts)))
        else:
            seen = {c.id: c for c in self.visible()}
            self.header = header.public(seen)
            self.combatants = {c.id: c.public(seen, own=self.controls(c)) for c in seen.values()}


@functools.lru_cache(maxsize=2048)  # every card of a turn names everyone round its creature
def _who(key: int, name: str, player: int | None, marks: tuple[bool, bool, bool]) -> Who:
    return Who(id=key, name=name, player=player, hidden=marks[0], veiled=marks[1], plural=marks[2])


@functools.cache
def _sequence() -> "type[Sequence]":
    from bot.game.sequence import Sequence  # it names every feature, and they all import this file

    return Sequence


def _prominence(c: Combatant) -> tuple[bool, bool, bool, bool, int]:
    return c.is_player_character, c.in_fight, c.joined, c.stats.profession is not None, c.stats.hit_dice.quarters


def own_troops(view: View, ref: Ref | None, option: str) -> Combatant:
    """Like `View.own`, but never a wall or a ship."""
    if ref is None and (usual := view.character()) and usual.stats.is_object:
        mine = [c for c in view.visible() if c.player == view.actor.user and not c.stats.is_object]
        ref = max(mine, key=lambda c: c.in_fight).id if mine else None
    found = view.own(ref, option)
    if found.stats.is_object:
        raise Refusal(f"That takes a character or a group, which {found.name} is not. Name one in the {option} option.")
    return found
