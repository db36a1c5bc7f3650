"""Saving throws, and /save."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bot.game.combat import harm
from bot.game.combat.amounts import Amount, amount_of
from bot.game.combat.conditions import require_in_fight
from bot.game.combat.specials import specials_of
from bot.game.core import Action, Combatant, Event, Scene, View, Who
from bot.rules.combat.saves import D20, Hazard, passes, save_needed
from bot.rules.core import LEFT_THE_FIGHT, Dice, Faces, Refusal, checked_bonus, limits, rulebook, within
from bot.rules.core.company import Company
from bot.rules.core.fighter import PROTECTED, PROTECTED_FROM_GOOD

USUAL_NEEDS = 4


class Saved(Event):
    who: Who
    face: int
    needs: int
    bonus: int = 0
    sides: int = 6

    @property
    def passed(self) -> bool:
        return passes(self.face, self.needs, self.bonus, self.sides)


class MembersSaved(Event):
    who: Who
    faces: Faces
    """One for each who was caught."""
    needs: int
    bonus: int = 0
    sides: int = 6
    standing: int
    wards: tuple[int, ...] = ()
    """Each one's own bonus besides, where some have one."""

    @property
    def bonuses(self) -> list[int]:
        return [self.bonus + ward for ward in self.wards or [0] * len(self.faces)]

    @property
    def passed(self) -> list[bool]:
        return [
            passes(face, self.needs, bonus, self.sides) for face, bonus in zip(self.faces, self.bonuses, strict=True)
        ]


def roll_saves(scene: Scene, savers: list[Combatant], needs: int, bonus: int = 0) -> list[Saved]:
    """One throw each, and one for a whole group. The caller announces each beside its effect."""
    faces = scene.dice.roll(len(savers))
    return [Saved(who=scene.who(c), face=face, needs=needs, bonus=bonus) for c, face in zip(savers, faces, strict=True)]


class SavesCalled(Event):
    who: tuple[Who, ...]
    needs: int
    """Unused where it is `against` something, and so depends on who saves."""
    damage: int = 0
    sides: int = 6
    against: Hazard | None = None
    half: bool = False
    damage_dice: Faces = ()


@dataclass(frozen=True)
class Save(Action):
    label = "saving throw"
    open_to_players = True

    names: str | tuple[int, ...]
    needs: int = USUAL_NEEDS
    bonus: int = 0
    damage: str | None = None
    against: Hazard | None = None
    half: bool = False
    figures: int | None = None

    def apply(self, scene: Scene) -> None:
        savers, sides = self._savers(scene), D20 if self.against or self.needs > 6 else 6
        amount = Amount(0, 0)
        if self.damage is not None:
            scene.require_referee("deal damage with a saving throw")
            amount = amount_of(scene, self.damage, savers, always_rolled=sides == 6 and not self.half)
        called = SavesCalled(who=tuple(map(scene.who, savers)), needs=self.needs, sides=sides, against=self.against)
        scene.emit(called.but(damage=max(map(amount.for_, savers)), half=self.half, damage_dice=amount.faces))
        most = self.figures or rulebook().saves.area_figures
        caught = [min(most, len(Company.of(saver).places_without(*LEFT_THE_FIGHT))) for saver in savers]
        for saver, faces in zip(savers, throws(scene.dice, caught, sides), strict=True):
            needs = needed_by(scene, saver, self.against) if self.against else self.needs
            saved, full = announce(scene, saver, faces, needs, self.bonus, sides), amount.for_(saver)
            taken = [full // 2 * self.half if held else full for held in saved]
            if any(taken):
                harm.hurt_members(scene, saver.id, taken)

    def _savers(self, scene: Scene) -> list[Combatant]:
        within(self.needs, 1, D20, "needs")
        checked_bonus(self.bonus)
        if self.figures is not None:
            within(self.figures, 1, limits.GROUP, "figures")
        if self.against and self.needs != USUAL_NEEDS:
            raise Refusal(
                "With against, the table says what each needs. Leave out needs, and give a bonus if you like."
            )
        if self.half and self.damage is None:
            raise Refusal("With half, a save halves the damage, so give damage too.")
        savers = [require_in_fight(scene.require_control(saver)) for saver in scene.find_all(self.names)]
        if thing := next((saver for saver in savers if saver.stats.is_object), None):
            raise Refusal(
                f"{thing.name} is a structure or a ship, and makes no saving throws. Use /siege attack or /hit."
            )
        return savers


def die_for_saves(view: View) -> int:
    return D20 if "saves" in view.rules.offered and view.options["saves"] == "d20" else 6


def needed_by(view: View, saver: Combatant, hazard: Hazard) -> int:
    profession, level = specials_of(view, saver).saves_as or (saver.stats.profession, saver.stats.level)
    return save_needed(saver.stats.but(profession=profession, level=level), hazard)


def throws(dice: Dice, caught: list[int], sides: int) -> list[Faces]:
    """For each name, a die for each member. One typed die for each name stands for all of its members."""
    with dice.typed_for(sides):
        if 0 < dice.typed_left <= len(caught):
            return [(face,) * members for face, members in zip(dice.roll(len(caught), sides), caught, strict=True)]
        faces = iter(dice.roll(sum(caught), sides))
    return [tuple(islice(faces, members)) for members in caught]


def announce(
    scene: Scene, saver: Combatant, faces: Faces, needs: int, bonus: int, sides: int, places: Sequence[int] = ()
) -> list[bool]:
    """Returns which of them saved. They are the foremost, unless `places` says who."""
    who, standing, wards = scene.who(saver), saver.health.standing, [0] * len(faces)
    if saver.has_any(PROTECTED) or saver.has_any(PROTECTED_FROM_GOOD):
        bare = Company.of(saver).places_without(PROTECTED, PROTECTED_FROM_GOOD)
        wards = [rulebook().magic.protection * (at not in bare) for at in places or range(len(faces))]
    if not saver.is_group:
        scene.emit(alone := Saved(who=who, face=faces[0], needs=needs, bonus=bonus + wards[0], sides=sides))
        return [alone.passed]
    each = MembersSaved(who=who, faces=faces, needs=needs, bonus=bonus, sides=sides, standing=standing)
    scene.emit(each := each.but(wards=tuple(wards)) if any(wards) else each)
    return each.passed
