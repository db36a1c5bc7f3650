"""Seeded random games under every ruleset, through the real service and database."""

import itertools
import random

import pytest

from bot.display.core.compose import compose
from bot.display.core.wording import Reader
from bot.game.combat.attack import Attack
from bot.game.combat.duel import BeginRound
from bot.game.combat.grapple import Grapple
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Heal, Hit, SetCondition
from bot.game.combat.parry import AnswerAttack
from bot.game.combat.saves import Save
from bot.game.creatures.deck import BuildDeck, Draw, Resolve, Shuffle
from bot.game.creatures.weaknesses import Reveal
from bot.game.encounter.combatants import Add, Edit, Remove
from bot.game.encounter.start_and_end import SetOption, Start
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.game.turns.declarations import Declare
from bot.game.turns.initiative import Initiative
from bot.game.turns.phases import Next
from bot.rules.core.fighter import KNOWN_CONDITIONS
from bot.rules.core.refusal import Refusal
from bot.rules.movement import POSITIONS
from bot.rules.ruleset import rulesets
from bot.service.caller import Caller
from bot.service.encounters import Encounters
from bot.service.servers import Servers
from bot.store.encounters import events_before
from tests.support.game import ANN, REF

CAST = {
    "Aldric": "fighter 6, sword +1, short bow, plate, shield",
    "Rider": "4+1 HD, lance, chain, mounted",
    "Chief": "5 HD, mace, spear, leather",
    "Mob": "12x 1/2 HD, sling",
    "Guards": "8x heavy foot, spear, chain",
    "Dragon": "red dragon",
}


def random_action(chance):
    one, other = chance.sample(sorted(CAST), 2)
    arrival = Add(one, CAST[one], player=chance.choice([None, ANN.user]), hidden=chance.random() < 0.1)
    attack = Attack(other, one, mode=chance.choice([None, "man-to-man"]), charge=chance.random() < 0.2)
    return chance.choice(
        [
            *[arrival, attack] * 4,
            *[Next(), AnswerAttack()] * 2,
            Attack(other, one, missile=True),
            Attack("Dragon", one, intent=chance.choice(["subdue", "climb", "disengage"])),
            Grapple(other, one),
            BeginRound(other, one),
            CheckMorale(one),
            Move(one, chance.choice([None, *POSITIONS])),
            Cast("Sleep", one, other),
            Declare("Wait", one),
            Hit(one, 2),
            Heal(one, 4),
            Save(one, damage="1d3"),
            SetCondition(one, chance.choice(KNOWN_CONDITIONS), turns=1),
            Edit(one, chance.choice(["mounted", "dismounted", "7 HD"]), parry="always"),
            Remove(one),
            BuildDeck(one, "AS 6c 10c 3h"),
            Draw("Dragon"),
            Resolve("Dragon"),
            Shuffle("Dragon"),
            Reveal("Dragon"),
            Initiative(surprise=True),
            SetOption("turns", chance.choice(["quick", "phases"])),
        ]
    )


class Game:
    interactions = itertools.count(1)

    def __init__(self, database, channel, seed):
        self.database, self.channel, self.dice = database, channel, random.Random(seed)
        self.reload()

    def reload(self):
        self.service = Encounters(self.database, Servers(self.database), self.dice)

    @property
    def caller(self):
        return Caller(REF, 1, self.channel, interaction_id=next(self.interactions))

    async def state(self):
        encounter = await self.service.latest(self.channel)
        return encounter.header, list(encounter.combatants.values())

    async def act(self, action):
        """Its events, or None if it was refused or changed nothing."""
        try:
            outcome = await self.service.act(self.caller, action)
        except Refusal:
            return None
        assert compose(outcome.events, Reader(referee=True, encounter=outcome.encounter))
        return outcome.events if outcome.recorded else None


@pytest.fixture
async def database(open_database):
    database = await open_database()
    yield database
    await database.close()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", rulesets())
async def test_a_game_reloaded_after_every_action_matches_one_that_was_not(database, rules, seed):
    chance, kept, reloaded = random.Random(seed), Game(database, 1, seed), Game(database, 2, seed)
    for game in (kept, reloaded):
        await game.service.start(game.caller, Start(rules))
    played = []
    for _ in range(150):
        action = random_action(chance)
        reloaded.reload()
        events = await kept.act(action)
        assert await reloaded.act(action) == events
        assert await reloaded.state() == await kept.state()
        played += [events] if events else []
    assert len(played) > 30
    logged = await events_before(database, (await kept.service.latest(1)).id, 10_000, len(played))
    assert [tuple(events) for _, events in reversed(logged)] == played


@pytest.mark.parametrize("rules", rulesets())
async def test_undo_restores_every_earlier_state_and_redo_every_later_one(database, rules):
    chance, game = random.Random(7), Game(database, 1, 7)
    await game.service.start(game.caller, Start(rules))
    states = [await game.state()]
    while len(states) <= 80:
        if await game.act(random_action(chance)):
            states.append(await game.state())
        assert await game.state() == states[-1]
    for redo, expected in ((False, states[-2::-1]), (True, states[1:])):
        for state in expected:
            game.reload()
            await game.service.reverse(game.caller, redo=redo)
            assert await game.state() == state
        with pytest.raises(Refusal, match="nothing to"):
            await game.service.reverse(game.caller, redo=redo)
