"""One fight of a hunt. It repeats only the order of a turn.

Dice are thrown in the game's order, so a test can demand that the same seed ends both ways alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from bot.game.combat.saves import Saved
from bot.game.core.events import Who
from bot.game.creatures.nature import nature_of
from bot.game.odds.hunt import Card, Hunt, Hunter, Quarry
from bot.game.odds.simulated_scene import Ending, SimulatedScene
from bot.game.turns.initiative import ranked
from bot.rules.core.dice import Dice
from bot.rules.core.tables import rulebook
from bot.rules.creatures.cards import rank_of
from bot.rules.creatures.deck import CreatureAction, deck_tables, table_row
from bot.rules.movement import Position

USUAL_THROW = 7


@cache
def _saves(face: int, needs: int) -> bool:
    return Saved(who=Who(id=0, name=""), face=face, needs=needs).passed


@dataclass
class Chase:
    """One fight, taken over from the game just before a Next."""

    hunt: Hunt
    dice: Dice
    hunters: list[Hunter]
    quarry: Quarry
    deck: Sequence[str]
    at: int
    card: Card | None
    flight_left: int
    morale_due: bool = False

    @classmethod
    def of(cls, hunt: Hunt, scene: SimulatedScene) -> "Chase":
        creature = scene[hunt.creature.id]
        nature, hunters = nature_of(creature), [hunt.hunter_of(scene[c.id]) for c in hunt.hunters]
        drawn = nature.face_down
        card = drawn and Card(rank_of(drawn.card) if drawn.card else None, drawn.action, drawn.suit)
        flight = max(((held.until or 0) - scene.header.turn for held in creature.conditions), default=0)
        return cls(hunt, scene.dice, hunters, hunt.quarry_of(creature), nature.deck, nature.at, card or None, flight)

    def finish(self, turns: int, most_turns: int) -> Ending:
        hunt = self.hunt
        while turns < most_turns and self._goes_on():
            self._resolve()
            if not self._goes_on():
                break
            order = ranked(self._sides(), self.dice)
            self._draw()
            self._check_morale()
            if self._goes_on():
                turns += 1
                for side, _ in order:
                    if side == hunt.creature.side:
                        self._close_in()
                    else:
                        self._attack()
        ends = [(c, state.fighting, state.fallen) for c, state in zip(hunt.hunters, self.hunters, strict=True)]
        ends.append((hunt.creature, self.quarry.fighting, self.quarry.fallen))
        sides = frozenset(c.side for c, fighting, _ in ends if fighting)
        return Ending(sides, frozenset(c.id for c, _, fallen in ends if fallen), max(turns, 1))

    def _goes_on(self) -> bool:
        return self.quarry.fighting and any(hunter.fighting for hunter in self.hunters)

    def _sides(self) -> list[str]:
        sides = [self.hunt.hunters[0].side, self.hunt.creature.side]
        return sides if any(hunter.fighting for hunter in self.hunters[: self.hunt.ahead]) else sides[::-1]

    def _draw(self) -> None:
        for step in range(len(self.deck)):
            self.card = self.hunt.card(self.deck[(self.at + step) % len(self.deck)])
            if self.card.rank not in self.quarry.lost_ranks:
                self.at = (self.at + step + 1) % len(self.deck)
                return
        row = table_row(*self.dice.roll(1))
        self.card = Card(None, row.action, row.suit)

    def _resolve(self) -> None:
        self.hunters = [hunter._replace(grabbed=False) if hunter.grabbed else hunter for hunter in self.hunters]
        card, flying = self.card, self.quarry.flying
        if card and card.rank not in self.quarry.lost_ranks:
            if card.action.strikes:
                self._strike(card.action, deck_tables().areas[card.suit].positions)
            if card.action.flies and not self.quarry.grounded:
                flying, (self.flight_left,) = True, self.dice.roll(1, rulebook().creatures.flight_die)
        self.quarry = self.quarry._replace(flying=flying and self.flight_left > 0)
        self.flight_left -= 1

    def _strike(self, action: CreatureAction, area: Sequence[Position]) -> None:
        caught = [at for at, hunter in enumerate(self.hunters) if hunter.fighting and hunter.position in area]
        faces = self.dice.roll(len(caught)) if action.save else (0,) * len(caught)
        for at, face in zip(caught, faces, strict=True):
            if not (action.save and _saves(face, action.save)):
                self._become(at, self.hunt.suffer(at, self.hunters[at], action))

    def _close_in(self) -> None:
        distant = [at for at, hunter in enumerate(self.hunters) if hunter.fighting and hunter.position == "far"]
        if distant and self.quarry.fighting:
            at = self.dice.pick(distant)
            self.hunters[at] = self.hunters[at]._replace(position="front")

    def _attack(self) -> None:
        cued = self.card.rank if self.card and self.card.rank in self.hunt.telling_ranks else None
        for at in range(len(self.hunters)):
            if self.hunters[at].fighting and self.quarry.fighting:
                blow = self.hunt.attack(at, self.hunters[at], self.quarry, cued, USUAL_THROW)
                if blow.rolled:
                    blow = self.hunt.attack(at, self.hunters[at], self.quarry, cued, sum(self.dice.roll(2)))
                self.quarry = blow.quarry
                self._become(at, blow.hunter)
                self._check_morale()

    def _become(self, at: int, hunter: Hunter) -> None:
        self.hunters[at] = hunter
        company = self.hunt.followers
        if hunter.fallen and at in company:
            lost = sum(not self.hunters[each].fighting for each in company)
            crossed = any(lost - 1 < share * len(company) <= lost for share in self.hunt.thresholds[at])
            self.morale_due = lost < len(company) and (self.morale_due or crossed)

    def _check_morale(self) -> None:
        if self.morale_due:
            self.morale_due = False
            plan = self.hunt.morale(tuple(hunter.fighting for hunter in self.hunters))
            if plan.roll(self.dice).band.condition:
                for at in self.hunt.followers:
                    self.hunters[at] = self.hunters[at]._replace(fighting=False)
