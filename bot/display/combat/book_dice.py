"""The dice of Chainmail's own tables: throws of 2d6, volleys and the Fantasy Combat Table."""

from collections.abc import Sequence

from bot.display.core import Detail, Reader, bold, dice, plain
from bot.game.core import Who
from bot.rules.book.fantasy_table import TableCombatRoll
from bot.rules.book.mass_missiles import VolleyRoll
from bot.rules.book.throws import Throw, ThrowsRoll
from bot.rules.combat import Plan
from bot.rules.core import counted

MOST_SHOWN = dice.MOST_DICE_SHOWN // 2


def _remarks(plan: Plan, applied: Sequence[str]) -> list[str]:
    return [*[f"*{'; '.join(applied)}*"] * bool(applied), *(f"*{plain(note)}*" for note in plan.notes)]


def _on_one(plan: Plan, placement: str, count: int, noun: str) -> list[str]:
    where = "" if count == 1 else " on the highest" if placement == "highest" or plan.bonus < 0 else f" on one {noun}"
    return [dice.modifiers(plan.modifiers) + where] if plan.modifiers else []


def _throws(thrown: Sequence[Throw], parry: int, reader: Reader) -> str:
    def shown(throw: Throw) -> str:
        changed = f"→{throw.value + parry}" if throw.value + parry != sum(throw.faces) else ""
        return dice.die("+".join(map(str, throw.faces)) + changed, hit=throw.succeeds)

    if reader.detail == Detail.EACH_DIE and len(thrown) <= MOST_SHOWN:
        return " ".join(map(shown, thrown))
    return dice.faces(tuple(throw.value + parry for throw in thrown), reader)


@dice.explain.register
def _explain_throws(roll: ThrowsRoll, reader: Reader, target: Who) -> list[str]:
    plan, thrown = roll.plan, roll.each_throw
    if plan.needs is None:
        needs = "which no throw can reach"
    elif plan.feeble:
        needs = "less than a full man, so it takes a natural 6 on one die"
    else:
        needs = f"{plan.needs}+ on {'each pair of dice' if plan.paired else 'each 2d6' if len(thrown) > 1 else '2d6'}"
    lines = [f"{plain(plan.why)}, {needs}", _throws(thrown, plan.parry, reader)]
    if plan.hooves:
        horse = f"The horse strikes as a {plan.hooves.row}, {plan.hooves.needs}+"
        lines.append(f"{horse}: {_throws(roll.hoof_throws, 0, reader)}")
    applied = [dice.modifiers(plan.each) + " on each" * (len(thrown) > 1)] * bool(plan.each)
    applied += _on_one(plan, plan.placement, len(thrown), "throw")
    return [*lines, *_remarks(plan, [] if plan.feeble else applied)]


@dice.verdict.register
def _throws_verdict(roll: ThrowsRoll) -> str:
    if roll.plan.mark == "foe":
        return bold(counted(roll.hits, "hit"))
    if roll.plan.mark == "horse":
        return f"{bold(counted(roll.successes, 'hit'))} on the horse"
    return bold("unhorsed" if roll.unhorses else "still in the saddle")


@dice.explain.register
def _explain_volley(roll: VolleyRoll, reader: Reader, target: Who) -> list[str]:
    plan, lucky = roll.plan, roll.plan.bonus_die(roll.faces)

    def shown(at: int, face: int) -> str:
        value, scored = face + plan.each + plan.bonus * (at == lucky), plan.group_hits(at, face, with_bonus=at == lucky)
        thrown = dice.die(face if value == face else f"{face}→{value}", hit=scored > 0)
        return f"{thrown} {plan.groups[at]} firing: {scored}" if len(plan.groups) > 1 and not plan.needs else thrown

    few = reader.detail == Detail.EACH_DIE and len(roll.faces) <= MOST_SHOWN
    thrown = (
        (" " if plan.needs else " · ").join(shown(*each) for each in enumerate(roll.faces))
        if few
        else dice.faces(roll.faces, reader)
    )
    applied = [f"{plan.each:+} on every die"] * bool(plan.each) + _on_one(plan, plan.placement, len(roll.faces), "die")
    return [plain(plan.why), thrown, *_remarks(plan, applied + ["cover halves the total"] * plan.cover)]


@dice.explain.register
def _explain_table(roll: TableCombatRoll, reader: Reader, target: Who) -> list[str]:
    plan = roll.plan
    thrown = " ".join(filter(None, [dice.faces(roll.faces, Reader()), dice.modifiers(plan.modifiers)]))
    why = f"{plain(plan.why)} on the Fantasy Combat Table, {plan.number} to beat"
    return [why, f"{thrown} = {sum(roll.faces) + plan.bonus}", *_remarks(plan, [])]


@dice.verdict.register
def _table_verdict(roll: TableCombatRoll) -> str:
    return f"{'the foe ' * (roll.fate == 'falls back')}{bold(roll.fate)}"
