"""The figures come from the rulebook's schema, and each takes only what it can bear."""

import hashlib
import random
from fractions import Fraction

import pytest
from pydantic import BaseModel

from bot.rules.core import Refusal, house, rulebook
from bot.rules.core.house import NO_HOUSE_RULES, HouseRules
from bot.rules.creatures import Bestiary
from bot.rules.house import best_matches, book_for, figures_of, house_rules, usual_figures, vetted, with_figure
from bot.rules.house.books import succeeded_by
from bot.rules.house.figures import _Walk, every_figure_of
from bot.rules.house.gear import read_gear
from bot.rules.reference import TABLES
from tests.support.house import GEAR, house_of, other_values

FIGURES = figures_of(rulebook())


def numbers_in(value, path=()):
    """The path of each, apart from those under a field that is marked as fixed."""
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if house.FIXED not in field.metadata:
                yield from numbers_in(getattr(value, name), (*path, name))
    elif isinstance(value, dict | tuple):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers_in(part, (*path, key))
    elif isinstance(value, int | Fraction) and not isinstance(value, bool):
        yield path


def test_every_number_in_the_rulebook_is_a_figure_or_is_marked_as_fixed():
    known = {figure.path for figure in every_figure_of(rulebook()).values()}
    others = [path for path in numbers_in(rulebook()) if path not in known and path[:-1] not in known]
    group_sizes = [path for path in others if path[0] == "mass_missiles" and path[-1] == 0]
    assert set(others) - set(group_sizes) == {
        ("siege", "rock_saves", 0),
        ("deck", "ranks", "A", "hits"),
        ("deck", "ranks", "A", "save"),
    }


def test_each_figure_has_a_name_of_its_own_that_fits_a_choice_and_a_value_that_it_allows():
    walked = list(_Walk(rulebook()).model(rulebook(), (), ()))
    assert len({figure.name for figure in walked}) == len(walked) > 1_500
    for name, figure in FIGURES.items():
        assert len(name) <= 80
        assert figure.read(figure.text) == figure.value


def test_the_names_that_house_rules_are_stored_under_stay():
    """A figure that is added changes this too. Check that no name has changed or gone, and then record it."""
    assert hashlib.sha256("\n".join(sorted(FIGURES)).encode()).hexdigest()[:12] == "dd0f7968afef"


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("d6 sword heavy", "d6 melee sword against heavy armor"),
        ("heavy sword D6", "d6 melee sword against heavy armor"),
        ("shield", "d6 shield"),
        ("hero above", "combat hero above hd"),
        ("morale vet", "morale score veteran"),
        ("heavy foot move", "movement heavy foot move"),
        ("mace v plate", "man-to-man mace against plate"),
        ("the shield's penalty", "d6 shield"),
        ("d6 hero threshold", "combat hero above hd"),
        ("2d6 hero hit dice", "book hero hd"),
        ("2d6 sword vs chain mail", "man-to-man sword against chain"),
        ("OD&D weapon class of a spear", "man-to-man spear class"),
        ("d6 swords plate", "d6 melee sword against heavy armor"),
        ("2d6 morale heavy foot", "morale score medium"),
        ("odnd morale score", "book retreats from"),
        ("wargame morale knights score", "wargame mounted knights score"),
        ("longbow range", "shot longbow inches"),
    ],
)
def test_the_best_match_comes_first(typed, best):
    assert best_matches(typed, FIGURES)[0].name == best


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("d6 sword heavy", "7", "from 2 to 6 .a face of a d6"),
        ("morale score veteran", "13", "a total of 2d6"),
        ("morale score veteran", "6.5", "whole number"),
        ("d6 shield", "banana", "cannot be “banana”"),
        ("mass melee light foot against light foot for men", "0", "from 1 to 20"),
        ("book indirect range", "1/0", "a share"),
        ("d6 melee row of staff", "laser", "dagger, club"),
        ("combat reactions friendly from", "5", "must be less than combat reactions friendly from"),
        ("siege catapult reach least", "40", "must be less than siege catapult reach most"),
        ("wargame post-melee melee continues least gap", "5", "no figure"),
        ("sword", "3", "could be"),
        ("d6 sheild", "3", "Did you mean “d6 shield”"),
    ],
)
def test_a_bad_value_is_refused_by_its_cause(name, value, cause):
    with pytest.raises(Refusal, match=cause):
        with_figure(NO_HOUSE_RULES, name, value)


def test_a_change_touches_its_own_figure_alone_and_can_be_put_back():
    for figure in random.Random(1).sample([each for each in FIGURES.values() if not each.series], 60):
        value = other_values(figure)[0]
        changed = figures_of(book_for(HouseRules(figures=((figure.name, value),))))
        assert [name for name in FIGURES if changed[name].value != FIGURES[name].value] == [figure.name]
    assert with_figure(house_of({"d6 shield": -1}), "d6 shield", None)[0] == NO_HOUSE_RULES
    assert rulebook().d6.shield == -2


WITHOUT_FIGURES = {"suits", "ratings", "defense points", "effect words", "special words"}
WITHOUT_FIGURES |= {"specials A to F", "specials G to Z"}
"""They hold no number, or are made of the bestiary's entries."""


@pytest.mark.parametrize("table", sorted(TABLES.keys() - WITHOUT_FIGURES))
def test_every_printed_table_follows_a_change_to_one_of_its_cells(table):
    usual = TABLES[table]()
    suspects = [each for each in FIGURES.values() if not each.series or each.path[0] in ("parry_bands", "characters")]
    while len(suspects) > 1:
        half = suspects[: len(suspects) // 2]
        with house_rules(HouseRules(figures=tuple((each.name, other_values(each)[0]) for each in half))):
            suspects = half if TABLES[table]() != usual else suspects[len(half) :]
    (figure,) = suspects
    with house_rules(HouseRules(figures=((figure.name, other_values(figure)[0]),))):
        assert TABLES[table]() != usual


@pytest.mark.parametrize(
    ("name", "like", "cause"),
    [
        ("scimitar", "sword", "already means"),
        ("orc", "sword", "already means"),
        ("no name", "sword", "cannot be a name"),
        ("**x**", "sword", "cannot be a name"),
        ("kris", "plate", "no weapon that the rules have"),
    ],
)
def test_new_gear_needs_a_free_name_and_a_model(name, like, cause):
    with pytest.raises(Refusal, match=cause):
        read_gear("weapon", name, like, rulebook())


def test_new_gear_has_figures_of_its_own_and_still_reads_once_it_is_retired():
    armed = house_of({"d6 melee falchion class": 9}, vetted(HouseRules(gear=GEAR)))
    figures = usual_figures(armed)
    assert figures["man-to-man falchion against plate"].value == figures["man-to-man sword against plate"].value
    assert (book_for(armed).d6_tables.melee["falchion"].rank, book_for(armed).d6_tables.melee["sword"].rank) == (9, 4)
    for rules, line in ((armed, "falchion +1, brigandine"), (succeeded_by(armed, NO_HOUSE_RULES), "sword +1, chain")):
        with book_for(rules).applied():
            assert Bestiary().read("Falchion +1, brigandine", "d6").line() == f"1 HD, {line}"
