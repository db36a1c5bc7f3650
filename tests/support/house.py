"""House rules for tests: named ones, and random ones from the edges of what is allowed."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from bot.rules.core import Refusal
from bot.rules.core.house import NO_HOUSE_RULES, Creatures, Faces, Gear, HouseRules, Span, Switch
from bot.rules.house import usual_figures, vetted, with_figure
from bot.rules.house.books import disorder
from bot.rules.house.figures import text_of

GEAR = (
    Gear(kind="weapon", name="falchion", like="sword"),
    Gear(kind="weapon", name="yumi", like="longbow"),
    Gear(kind="weapon", name="francisca", like="hand axe"),
    Gear(kind="armor", name="brigandine", like="chain"),
)


def house_of(figures, house=NO_HOUSE_RULES):
    for name, value in figures.items():
        house, _ = with_figure(house, name, str(value))
    return house


def under(house, encounter):
    return replace(encounter, header=encounter.header.but(house_rules=house))


def other_values(figure):
    kind = figure.kind
    if isinstance(kind, Span):
        values = [kind.least, kind.most, (kind.least + kind.most) // 2 or Fraction(1, 2), kind.or_else]
    elif isinstance(kind, Creatures):
        values = ["none", "99d99 Orc", "Troll or cleric 9"]
    else:
        values = (
            ["on", "off"] if isinstance(kind, Switch) else ["1", "4", "1-6"] if isinstance(kind, Faces) else kind.among
        )
    found = []
    for value in dict.fromkeys(str(value) for value in values if value is not None):
        with suppress(Refusal):
            found += [text_of(figure.read(value))] * (figure.read(value) != figure.value)
    return found


def random_house(chance):
    """The single figures are few beside the tables' cells, so each is as likely to be changed as a whole row."""
    rows = {}
    for figure in usual_figures(HouseRules(gear=GEAR)).values():
        rows.setdefault(figure.path[:3], []).append(figure)
    chosen = [chance.choice(row) for row in chance.sample(list(rows.values()), chance.choice([30, 150, 300]))]
    house = HouseRules(figures=tuple((each.name, chance.choice(other_values(each))) for each in chosen), gear=GEAR)
    while faults := disorder(house):
        house = house.but(figures=tuple(pair for pair in house.figures if pair[0] not in faults))
    return vetted(house)
