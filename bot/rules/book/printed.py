"""The printed form of Chainmail's own tables, from the data that the rules use."""

from bot.rules.book.fantasy_table import fantasy_table
from bot.rules.book.individual_missiles import missile_table
from bot.rules.book.man_to_man import PLATE_COLUMNS, weapon_table
from bot.rules.book.mass_melee import TROOPS, melee_table
from bot.rules.book.mass_missiles import ArmorColumn, armor_columns
from bot.rules.book.parry_bands import parry_bands
from bot.rules.book.ratings import ratings
from bot.rules.book.troop_movement import gaits
from bot.rules.core import Table, rulebook
from bot.rules.core.classes import Level, classes

COMPARED = "Compared across public transcriptions, not against the printed books."


def _caption(about: str, single_source: str = "") -> str:
    return f"{about} {COMPARED}{f' Resting on a single source: {single_source}.' * bool(single_source)}"


def _initials(troop: str) -> str:
    return "".join(word[0] for word in troop.split()).upper()


def _armor_heads() -> list[str]:
    return [name.removeprefix("a ").replace(" and ", "+") for name in weapon_table().columns]


def _mass_melee() -> Table:
    rows = [
        (troop, *(f"{cell.rate} at {cell.needs}{'+' * (cell.needs < 6)}" for cell in cells))
        for troop, cells in melee_table().items()
    ]
    about = "Rows attack. A cell is the dice for each man, and what each die needs."
    return Table(("Attacker", *(f"v {_initials(troop)}" for troop in TROOPS)), rows, _caption(about))


def _volley_table(columns: tuple[ArmorColumn, ...], caption: str) -> Table:
    heads = [f"{c.name} {span}" for c in columns for span in (f"1-{c.high - 1}", f"{c.high}-6")]
    mosts = [most for most, _, _ in columns[0].rows]
    rows = [
        (f"{least + 1}-{most}", *(hits for column in columns for hits in column.rows[at][1:]))
        for at, (least, most) in enumerate(zip([0, *mosts], mosts, strict=False))
    ]
    return Table(("Firing", *heads), rows, caption)


def _mass_missiles() -> Table:
    return _volley_table(armor_columns()[:2], _caption("Hits, by the number firing and the face of one d6."))


def _mass_missiles_at_full_armor() -> Table:
    return _volley_table(armor_columns()[2:], "Against full armor.")


def _man_to_man() -> Table:
    found = weapon_table()
    rows = [
        (name, row.weapon_class, *(f"{n}{'†' * (row.prone and at in PLATE_COLUMNS)}" for at, n in enumerate(row.needs)))
        for name, row in found.weapons.items()
    ]
    about = (
        f"What 2d6 needs. † is {found.prone_needs} against someone prone and on foot. "
        "The pole arm against chain is a ruling, between 7 and 8."
    )
    return Table(("Weapon", "class", *_armor_heads()), rows, _caption(about, "the two horse columns"))


def _borrowed_weapons() -> Table:
    on_foot = [(f"{weapon} on foot", row) for weapon, row in weapon_table().on_foot.items()]
    return Table(("Weapon", "Counts as"), [*weapon_table().borrowed.items(), *on_foot, ("bows, any other", "dagger")])


def _armor() -> Table:
    return Table(("Worn", "AC"), [("nothing", weapon_table().column_ac[0]), *weapon_table().armor_ac.items()])


def _hooves() -> Table:
    rows = [(troop, horse.blows, horse.row) for troop, horse in weapon_table().hooves.items()]
    return Table(("Mount", "Throws", "As a"), rows, _caption("A horse's own blows.", "all of them"))


def _individual_missiles() -> Table:
    rows = [
        (name, row.inches, *("/".join(str(needs or "x") for needs in cell) for cell in row.needs))
        for name, row in missile_table().weapons.items()
    ]
    about = "What 2d6 needs at short, medium and long range; x cannot hit."
    guess = "the whole table, in which the short bow against a horse at medium range is that source's guess"
    return Table(("Weapon", "inches", *_armor_heads()), rows, _caption(about, guess))


def _thrown_weapons() -> Table:
    return Table(
        ("Weapon", "Inches"),
        list(missile_table().borrowed.items()),
        f"These use the {rulebook().book.borrowed_missile_row} row.",
    )


def _parry_bands() -> Table:
    bands = parry_bands()
    floors = [f" to {below.most + 1}" for below in bands[1:]] + [" or less"]
    rows = [
        (
            f"{band.most:+}{floor}",
            band.penalty,
            *("yes" if fact else "no" for fact in (band.spends_attack, band.counters, band.can_break)),
        )
        for band, floor in zip(bands, floors, strict=True)
    ]
    about = f"By the defender's weapon class less the attacker's. At {bands[0].most + 1:+} or more there is no parry."
    return Table(("Difference", "Each throw", "Spends the attack", "Counter blow", "Weapon can break"), rows, about)


def _fantasy_combat() -> Table:
    found = fantasy_table()
    about = "Rows attack, with 2d6. The balrog against the roc is a ruling."
    rows = [(name, *numbers) for name, numbers in found.rows.items()]
    return Table(("Attacker", *found.rows), rows, _caption(about, "what magic weapons and armor add"))


def _fantasy_exceptions() -> Table:
    found = fantasy_table()
    cases = {
        "Lesser wizards": found.lesser_wizards,
        "Against a true troll": found.against_true_troll,
        "An elf with a magic weapon, against": found.elf,
    }
    rows = [(case, ", ".join(f"{who} {figure}" for who, figure in each.items())) for case, each in cases.items()]
    return Table(("Case", "Figures"), rows)


def _troop_movement() -> Table:
    rows = [(name, gait.move, gait.road or "-", gait.charge or "-") for name, gait in gaits().items()]
    return Table(("Troops", "Move", "Road", "Charge"), rows, _caption("In inches.", "some details of this list"))


def _capability(level: Level) -> str:
    men, hd = ("{}+{}".format(*pair).removesuffix("+0") for pair in (level.men, level.hd))
    row = ", {} {:+}".format(*level.row).removesuffix(" +0") if level.row else ""
    return f"FC {men}, {hd} HD{row}"


def _fighting_capability() -> Table:
    levels = classes().levels
    rows = [
        (at + 1, *(_capability(each[at]) if at < len(each) else "-" for each in levels.values()))
        for at in range(max(map(len, levels.values())))
    ]
    about = "By level, with the row on the Fantasy Combat Table."
    return Table(("Level", *levels), rows, _caption(about, "the hit dice, and all of the magic-user and the cleric"))


def _ratings() -> Table:
    found = ratings()
    rows = [(troop, ", ".join(map(str, found.defense[troop])), ", ".join(arms)) for troop, arms in found.attack.items()]
    return Table(("Type", "Defends with AC", "Attacks with"), rows)


TABLES = {
    "mass melee": _mass_melee,
    "mass missiles": _mass_missiles,
    "mass missiles, full armor": _mass_missiles_at_full_armor,
    "man-to-man": _man_to_man,
    "book borrowed weapons": _borrowed_weapons,
    "book armor": _armor,
    "hooves": _hooves,
    "individual missiles": _individual_missiles,
    "thrown weapons": _thrown_weapons,
    "parry bands": _parry_bands,
    "fantasy combat": _fantasy_combat,
    "fantasy exceptions": _fantasy_exceptions,
    "troop movement": _troop_movement,
    "fighting capability": _fighting_capability,
    "ratings": _ratings,
}
