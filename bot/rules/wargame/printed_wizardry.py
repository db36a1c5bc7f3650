"""The wizard's tables as /rule prints them."""

from bot.rules.core import Table, capitalized, counted
from bot.rules.wargame.wizardry import COMPLEXITIES, BattleSpell, Resistance, wizardry


def _grades() -> Table:
    rows = [
        (capitalized(name), f"{grade.least_level}+", grade.spells, grade.inches or "any", *grade.needs)
        for name, grade in wizardry().grades.items()
    ]
    heads = ("Grade", "Level", "Spells", "Range", *map(str, COMPLEXITIES))
    return Table(heads, rows, "The last columns give the total of 2d6 that each complexity needs")


def _fate(row: Resistance) -> str:
    if row.saves_on:
        return f"saves on {row.saves_on}+"
    if row.falls_back_up_to:
        return f"routs up to {row.routs_up_to}, and falls back up to {row.falls_back_up_to}"
    return f"falls back from {' or '.join(row.driven_back_by)}" if row.driven_back_by else "immune"


def _against_missiles() -> Table:
    rows = {"any wizard": Resistance(saves_on=wizardry().wizard_saves_on), **wizardry().against_missiles}
    return Table(("Figure", "Against a missile"), [(capitalized(kind), _fate(row)) for kind, row in rows.items()])


def _effect(spell: BattleSpell) -> str:
    effect, facts = spell.effect, [spell.note]
    if effect and effect.figures and effect.lasts and spell.on == "targets":
        facts.append(f"It catches {effect.figures} figures.")
    if effect and effect.lasts:
        facts.append(f"It lasts {counted(effect.lasts.turns, 'turn')}.")
    facts += [f"Only a {next(iter(wizardry().grades))} has it."] * spell.first_grade_only
    return " ".join([*facts, *["The referee rules on it."] * (effect is None)])


def _spells() -> Table:
    rows = [
        (capitalized(name), each.complexity or "missile", _effect(each)) for name, each in wizardry().spells.items()
    ]
    return Table(("Spell", "Complexity", "Effect"), rows)


TABLES = {"wizard grades": _grades, "wizard missiles": _against_missiles, "battle spells": _spells}
