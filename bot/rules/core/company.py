"""A group member by member, so that wounds and conditions stay with whoever has them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from bot.rules.core.fighter import ASLEEP, CANNOT_MOVE, INVISIBLE, LEFT_THE_FIGHT, TURNED, Condition, places_of
from bot.rules.core.health import Health, Member
from bot.rules.core.model import Model


class Individual(NamedTuple):
    body: Member
    conditions: tuple[Condition, ...] = ()

    @property
    def has_fallen(self) -> bool:
        return self.body.damage >= self.body.size

    @property
    def is_asleep(self) -> bool:
        return any(held.name == ASLEEP for held in self.conditions)

    def wounded(self, damage: int) -> "Individual":
        """Below zero it heals."""
        return self.with_body(self.body._replace(damage=max(self.body.damage + damage, 0)))

    def with_body(self, body: Member) -> "Individual":
        """A wound wakes a sleeper."""
        wakes = body.damage > self.body.damage
        return Individual(body, tuple(held for held in self.conditions if not (wakes and held.name == ASLEEP)))


class _Group(Protocol):
    @property
    def health(self) -> Health: ...

    @property
    def conditions(self) -> tuple[Condition, ...]: ...


def _exposure(individual: Individual) -> int:
    """The helpless are struck first, and those who flee, cannot be seen or have left the fight last."""
    held = {condition.name for condition in individual.conditions}
    if held.intersection(LEFT_THE_FIGHT):
        return 2
    return -1 if held.intersection(CANNOT_MOVE) else TURNED in held or INVISIBLE in held


class Company(Model):
    health: Health
    conditions: tuple[Condition, ...] = ()

    @classmethod
    def of(cls, group: _Group) -> "Company":
        return cls(health=group.health, conditions=group.conditions)

    @classmethod
    def formed(cls, individuals: Sequence[Individual], like: Health) -> "Company":
        """Of these alone, with no fallen. `like` gives the scale."""
        sizes = tuple(each.body.size for each in individuals) if len(like.sizes) > 1 else like.sizes
        return cls(health=like.but(count=len(individuals), sizes=sizes or like.sizes)).manned_by(individuals)

    @property
    def individuals(self) -> list[Individual]:
        """Those who stand, in the order in which they are hit."""
        own: list[tuple[Condition, ...]] = [()] * self.health.standing
        for held, places in zip(self.conditions, places_of(self.conditions, self.health.standing), strict=True):
            for_one = held.but(members=None, at=())
            for place in places:
                own[place] += (for_one,)
        return list(map(Individual, self.health.members, own))

    def places_without(self, *names: str | None) -> list[int]:
        """Of those who stand and have none of these conditions."""
        if not self.conditions:
            return list(range(self.health.standing))
        return [
            at for at, each in enumerate(self.individuals) if all(held.name not in names for held in each.conditions)
        ]

    def manned_by(self, individuals: Sequence[Individual]) -> "Company":
        """With these standing, and the rest of its count fallen."""
        ranks = sorted(individuals, key=_exposure)
        holders: dict[Condition, list[int]] = {held.but(members=None, at=()): [] for held in self.conditions}
        for place, individual in enumerate(ranks):
            for held in dict.fromkeys(individual.conditions):
                holders.setdefault(held, []).append(place)
        conditions: list[Condition] = []
        for held, places in holders.items():
            if 0 < len(places) < len(ranks):
                part = held.but(members=len(places))
                assumed = list(places_of([*conditions, part], len(ranks))[-1])
                conditions.append(part if assumed == places else part.but(at=tuple(places)))
            elif places:
                conditions.append(held)
        return Company(health=self.health.manned_by([each.body for each in ranks]), conditions=tuple(conditions))

    def with_health(self, health: Health, *, resized: bool = False) -> "Company":
        """Members fall and rise at the front. When a group is `resized`, they go and come at the back."""
        if all(held.members is None for held in self.conditions):
            return self.but(health=health)
        common = tuple(held for held in self.conditions if held.members is None)
        if not health.standing:
            return Company(health=health, conditions=common)
        own, new = [each.conditions for each in self.individuals], [common] * health.standing
        own = [*own, *new][: health.standing] if resized else [*new, *own][-health.standing :]
        return self.but(health=health).manned_by(list(map(Individual, health.members, own)))
