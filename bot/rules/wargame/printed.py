"""The battle's tables as /rule prints them, from the figures that play uses."""

from bot.rules.book.man_to_man import armor_column, weapon_table
from bot.rules.core import HORSE, Item, Stats, Table, capitalized, mixed, rulebook
from bot.rules.wargame.figures import Fantastic, figures


def _initials(troop: str | None) -> str:
    return "".join(word[0] for word in troop.split()).upper() if troop else "men"


def _ratings() -> Table:
    return Table(("Troops", "Rating"), [(capitalized(name), row.rating) for name, row in figures().quality.items()])


def _results() -> Table:
    bands = figures().bands[::-1]
    tops = [f"-{band.least - 1}" for band in bands[1:]] + ["+"]
    rows = [
        (f"{band.least}{top}", band.outcome, mixed(band.moves) if band.moves else "-")
        for band, top in zip(bands, tops, strict=True)
    ]
    return Table(("Gap", "The loser", "Moves"), rows)


def _excess_casualties() -> Table:
    rows = {**figures().quality, "mounted knights": figures().mounted_knights}
    return Table(
        ("Troops", "Lost", "Score"), [(capitalized(name), row.losses, row.score) for name, row in rows.items()]
    )


def _cavalry_charge() -> Table:
    rows = [(capitalized(name), *row.charge) for name, row in figures().quality.items()]
    return Table(("Defender", *map(_initials, HORSE)), rows, "Against light, medium and heavy horse")


def _rallying() -> Table:
    needs = [f"{faces[0]}-{faces[-1]}" if len(faces) > 1 else str(faces[0]) for faces in figures().rally]
    needs[0] = f"no roll; {needs[0]} if attacked"
    return Table(("Turn", "Rallies on"), list(enumerate([*needs, "removed"], start=1)))


def _points() -> Table:
    found = figures()
    rows = [(capitalized(name), mixed(cost)) for name, cost in found.points.items()]
    rows += [(capitalized(name), f"+{mixed(cost)}") for name, cost in found.weapon_points.items()]
    rows += [(capitalized(name), str(cost)) for name, cost in found.engine_points.items()]
    return Table(("Figure", "Points"), rows)


def _defense(row: Fantastic) -> str:
    hits = f", {row.hits} hits{' at once' * row.at_once}" if row.hits > 1 else ""
    return row.immune or f"{_initials(row.defends)}{hits}"


def _fantastic_troops() -> Table:
    rows = [
        (
            row.name,
            f"{row.move}{f' ({row.mounted.move} mounted)' if row.mounted else ''}" if row.move else "-",
            row.charge or "-",
            row.fly or "-",
            row.missile or "-",
            f"{row.men} {_initials(row.attacks)}{f', +{row.extra_dice} die' * bool(row.extra_dice)}",
            _defense(row),
            "never checks" if row.fearless else row.rating or "-",
            mixed(row.points) if row.points else "-",
        )
        for row in figures().fantastic
    ]
    return Table(("Type", "Move", "Charge", "Fly", "Range", "Attacks", "Defends", "Rating", "Points"), rows)


def _thirty() -> Table:
    mail, plate = Stats(armor=Item(name="heavy chain")), Stats(armor=Item(name="plate"))
    columns = [armor_column(stats) for stats in (mail, plate, plate.but(shield=Item(name="shield")))]
    rows = [
        (capitalized(name), *(weapon_table().weapons[name].needs[column] for column in columns))
        for name in rulebook().thirty.weapons
    ]
    return Table(("Weapon", "Mail", "Plate", "+Shield"), rows, "Shortest weapon first. The mail is reinforced")


TABLES = {
    "post-melee ratings": _ratings,
    "post-melee results": _results,
    "excess casualties": _excess_casualties,
    "cavalry charge": _cavalry_charge,
    "rallying": _rallying,
    "points": _points,
    "fantastic troops": _fantastic_troops,
    "thirty": _thirty,
}
