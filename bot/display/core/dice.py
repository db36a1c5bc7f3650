"""Dice on the page. A hit is bold and ticked, so that no color is needed to see it."""

from collections import Counter
from collections.abc import Iterable
from functools import singledispatch

from bot.display.core.text import bold, plain
from bot.display.core.wording import Detail, Reader
from bot.game.core import Who
from bot.rules.combat import Modifier, PoolRoll, Roll
from bot.rules.core import Faces, counted, listed

MOST_DICE_SHOWN = 40
_FACES = ("one", "two", "three", "four", "five", "six")


def die(text: object, *, hit: bool = False, struck_out: bool = False) -> str:
    return f"~~[{text}]~~" if struck_out else f"**[{text}]✓**" if hit else f"[{text}]"


def faces(thrown: Faces, reader: Reader) -> str:
    if reader.detail == Detail.EACH_DIE and len(thrown) <= MOST_DICE_SHOWN:
        return " ".join(map(die, thrown))
    counts = sorted(Counter(thrown).items(), reverse=True)
    if reader.detail == Detail.TOTALS or len(counts) > MOST_DICE_SHOWN:
        return counted(len(thrown), "die", "dice")
    return listed((_so_many(count, face) for face, count in counts), most=MOST_DICE_SHOWN)


def _so_many(count: int, face: int) -> str:
    if not 1 <= face <= len(_FACES):
        return f"{count} showing {face}"
    return counted(count, _FACES[face - 1], "sixes" if face == len(_FACES) else None)


def modifiers(applied: Iterable[Modifier]) -> str:
    return ", ".join(f"{plain(modifier.label)} {modifier.value:+}" for modifier in applied)


@singledispatch
def verdict(roll: Roll) -> str:
    """What an attack's headline ends with."""
    return bold(counted(roll.hits, "hit"))


@singledispatch
def explain(roll: Roll, reader: Reader, target: Who) -> list[str]:
    """Why, in the first line, and then every die."""
    raise NotImplementedError(f"{type(roll).__name__} has no wording")


@explain.register
def _pool(roll: PoolRoll, reader: Reader, target: Who) -> list[str]:
    plan = roll.plan
    if not plan.dice:
        return [plain(plan.why), *(f"*{plain(note)}*" for note in plan.notes)]
    needs = "less than a full die, so it takes a natural 6" if plan.feeble else f"{plan.needs}+ on each die"
    applied = [f"{plan.each:+} on every die"] if plan.each else []
    if plan.modifiers:
        where = "the highest" if plan.placement == "highest" or plan.bonus < 0 else "one die"
        applied.append(f"{modifiers(plan.modifiers)} on {where}")
    if plan.naturals and any(_natural(roll, at) for at in range(min(len(roll.faces), MOST_DICE_SHOWN))):
        applied.append("a natural 6 never misses, and a natural 1 always does")
    lines = [f"{plain(plan.why)}, {needs}", _pool_dice(roll, reader)]
    lines += [f"*{'; '.join(applied)}*"] if applied and not plan.feeble else []
    return [*lines, *(f"*{plain(note)}*" for note in plan.notes)]


def _natural(roll: PoolRoll, at: int) -> bool:
    return roll.would_hit(at) != (roll.value(at) >= roll.plan.needs)


def _pool_dice(roll: PoolRoll, reader: Reader) -> str:
    def shown(at: int) -> str:
        face, value = roll.faces[at], roll.value(at)
        text = face if value == face or roll.plan.feeble or at in roll.parried else f"{face}→{value}"
        return die(text, hit=roll.lands(at), struck_out=at in roll.parried)

    if reader.detail == Detail.EACH_DIE and len(roll.faces) <= MOST_DICE_SHOWN:
        return " ".join(map(shown, range(len(roll.faces))))
    if reader.detail == Detail.TOTALS:
        return counted(len(roll.faces), "die", "dice")
    landed = tuple(face for at, face in enumerate(roll.faces) if roll.lands(at))
    missed = tuple(face for at, face in enumerate(roll.faces) if not roll.lands(at))
    parts = (("These scored", landed), ("These did not" if landed else "None scored", missed))
    told = (f"{words}: {faces(some, Reader(detail=Detail.FACE_COUNTS))}." for words, some in parts if some)
    return " ".join([f"{len(roll.faces)} dice were rolled.", *told])


@singledispatch
def deed(roll: Roll) -> str:
    """The verb of a melee attack's headline."""
    return "attacks"
