"""The rulebook is one value, and two of them can be used side by side."""

import asyncio
import re
from fractions import Fraction
from pathlib import Path

import pytest
from pydantic import BaseModel, ValidationError

import data
from bot.display.reference import rule
from bot.game.combat.attack import Attack
from bot.game.core.scene import Context
from bot.game.core.server import Server
from bot.game.odds.any_attack import AnyAttack
from bot.game.odds.simulation import Setup, Simulation, setup_for
from bot.rules.book.fantasy_table import standing_of_kind
from bot.rules.core.dice import Dice
from bot.rules.core.refusal import Refusal
from bot.rules.core.tables import FrozenDict, rulebook
from bot.rules.creatures.bestiary import Bestiary
from bot.rules.d6.ruleset import D6
from bot.rules.reference import find_topic, tables_of, topics
from bot.rules.rulebook import Rulebook
from bot.rules.ruleset import rulesets
from tests.support.game import REF, Fight
from tests.support.recorded_games import RecordedGame

USUAL = rulebook()
# Light troops hit light troops on a 2, and everyone else on a 6.
HOUSE = USUAL.amended({"d6_tables": {"mass": [[2, 6, 6], [6, 6, 6], [6, 6, 6]]}})
SOURCE = "\n".join(
    path.read_text(encoding="utf-8") for path in (Path(data.__file__).parent.parent / "bot").rglob("*.py")
)


def under(book, work):
    with book.applied():
        return work()


def by_turns(work):
    """What the usual rulebook and the house's make of it, each asked twice so that neither can linger."""
    usual, house, *again = (under(book, work) for book in (USUAL, HOUSE) * 2)
    assert again == [usual, house]
    return usual, house


def brawl():
    return Fight(Mob="6x 1 HD", vs={"Guards": "6x 1 HD, plate"})


def test_two_rulebooks_play_side_by_side():
    def losses():
        fight = Fight(Mob="3x 1 HD", vs={"Rabble": "6x 1 HD"})
        fight.do(Attack("Rabble", "Mob"), "2 3 6")
        return fight["Rabble"].health.lost

    assert by_turns(losses) == (1, 3)


def test_two_rulebooks_print_their_own_tables():
    topic = next(each for each in topics("d6") if "d6 mass" in each.tables)
    usual, house = by_turns(lambda: rule(find_topic(topic.name, "d6"), "d6").panels[0].text)
    assert [bool(re.search(r"Light\W+2\+", text)) for text in (usual, house)] == [False, True]


def test_two_rulebooks_give_their_own_odds():
    def chance():
        (odds,) = AnyAttack(Attack("1 HD", "1 HD")).answer(None, Context(REF, Dice(), Server())).odds
        return odds.hits.at_least(1)

    assert by_turns(chance) == (Fraction(7 - USUAL.d6_tables.mass[0][0], 6), Fraction(5, 6))


def test_a_simulation_keeps_the_rulebook_that_it_was_set_up_under():
    deadly = USUAL.amended({"d6_tables": {"mass": [[2, 2, 2], [6, 6, 6], [6, 6, 6]]}})
    # As JSON, which is how another process gets it.
    setups = [under(book, lambda: setup_for(REF, brawl().encounter, Server()).as_json()) for book in (USUAL, deadly)]
    simulations = [Simulation(Setup.model_validate_json(setup), seed=1) for setup in setups]
    for _ in range(40):
        for simulation in simulations:
            simulation.fight()
    usual, house = (simulation.tally.wins.get("Party", 0) for simulation in simulations)
    assert usual < 10 < 30 < house


@pytest.mark.parametrize("rules", rulesets())
async def test_games_that_take_turns_under_two_rulebooks_go_as_they_would_alone(rules):
    other = HOUSE.amended({"mass_melee": {"light foot": [[3, 1, 2]] * 6}, "siege": {"creature_needs": 2}})

    async def played(book):
        with book.applied():
            game = RecordedGame(rules, seed=1)
            for _ in range(120):
                await game.step()
                await asyncio.sleep(0)
            return game.shown

    alone = [await played(USUAL), await played(other)]
    assert alone[0] != alone[1]
    assert await asyncio.gather(played(USUAL), played(other)) == alone


def test_what_is_worked_out_from_a_table_follows_the_rulebook():
    book = USUAL.amended(
        {
            "bestiary": {"Grue": {"name": "Grue", "stats": "4 HD"}},
            "fantasy_combat": {"also": {"grue": "wraith"}},
            "specs": {"d6": {"attacks_per_turn": 3}},
        }
    )

    def facts():
        return bool(Bestiary().exact("grues")), standing_of_kind("Grue"), rulesets()["d6"].spec.attacks_per_turn

    assert [under(each, facts) for each in (USUAL, book, USUAL)] == [
        (False, None, 2),
        (True, ("wraith", 0), 3),
        (False, None, 2),
    ]


def test_amendments_add_up_and_leave_the_first_rulebook_alone():
    both = HOUSE.amended({"d6": {"shield": -1}})
    assert (both.d6.shield, both.d6_tables.mass[0][0], HOUSE.d6.shield) == (-1, 2, -2)
    assert Rulebook.load() == Rulebook.load()


def _parts(value):
    yield value
    if isinstance(value, BaseModel):
        value = vars(value)
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ():
        yield from _parts(part)


def test_nothing_in_a_rulebook_can_be_changed():
    containers = {type(part) for part in _parts(Rulebook.load()) if isinstance(part, dict | list | set)}
    assert containers == {FrozenDict}
    with pytest.raises(TypeError, match="amended"):
        USUAL.terrain["lava"] = USUAL.terrain["open"]
    with pytest.raises(ValidationError):
        USUAL.d6.shield = 0


@pytest.mark.parametrize(
    ("amendments", "cause"),
    [
        ({"d6": {"sheild": -1}}, "d6.sheild"),
        ({"d6": {"members_for_a_bonus": 0}}, "d6.members_for_a_bonus.*greater than 0"),
        ({"d6_tables": {"mass": [[2, 2, 7]] * 3}}, "d6_tables.mass.0.2"),
        ({"d6_tables": {"mass": [[2, 2, 2]]}}, "d6_tables.mass: 1"),
        ({"man_to_man": {"borrowed": {"club": "cudgel"}}}, "man_to_man.borrowed: 'cudgel'"),
        ({"man_to_man": {"weapons": {"mace": {"needs": [8]}}}}, "man_to_man.weapons: 1"),
        ({"siege_tables": {"engines": {"ballista": {"column": "laser"}}}}, "siege_tables.engines: 'laser'"),
        ({"specs": {"d6": {"defaults": {"turns": "bogus"}}}}, "specs.*bogus"),
        ({"bestiary": {"Orc": {"stats": "1 HD, swrod"}}}, "bestiary.Orc.*swrod"),
    ],
)
def test_a_rulebook_that_contradicts_itself_is_refused_by_place(amendments, cause):
    with pytest.raises(Refusal, match=cause):
        USUAL.amended(amendments)


def test_every_figure_is_read_by_a_rule():
    names = [name for section in data.read("figures").values() for name in section]
    assert not [name for name in names if not re.search(rf"\.{name}\b", SOURCE)]


def test_every_topic_prints_under_every_ruleset():
    assert all(table.rows for rules in rulesets() for topic in topics(rules) for table in tables_of(topic))


def test_another_program_can_put_its_own_ruleset_into_play():
    class Gentle(D6):
        def plan(self, *circumstances):
            return super().plan(*circumstances).but(dice=0)

    with Rulebook.load().applied():
        rulesets()["d6"] = Gentle("d6")
        assert "0 hits" in Fight(Giant="30 HD", vs={"Orc": "1 HD"}).do(Attack("Orc", "Giant"))
    assert type(rulesets()["d6"]) is D6
