"""Seeded random sequences: wounds and purses are never lost, and a player's own commands gain them nothing."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.files.roster.wounds import with_wounds_text, wounds_text
from bot.game.campaign import ledger, wounds
from bot.game.campaign.roster import EntryEdit, NewEntry, Nursing
from bot.game.campaign.state import PARTY_PURSE, RosterEntry
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.encounter.combatants import Add, Join, Remove
from bot.game.encounter.start_and_end import End
from bot.rules.core import Refusal
from bot.rules.core.company import Company
from bot.store.campaigns import balances
from tests.support.campaign import Marches
from tests.support.game import ANN, REF
from tests.support.transfers import whole_ledger

RULES = ("d6", "2d6", "odnd")


def bodies(group):
    """Each standing member's size, wounds and conditions."""
    return Counter((*one.body, *sorted(held.name for held in one.conditions)) for one in Company.of(group).individuals)


async def remove(marches, name, by=REF):
    purses = await balances(marches.database, (await marches.books()).before.id)
    return await marches.change(lambda books: ledger.take_off_the_roster(books, name, purses), by)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(6))
async def test_a_roster_that_goes_through_any_fight_keeps_every_wound(database, rules, seed):
    marches, chance = await Marches(database).found(rules), random.Random(seed)
    await marches.enrol("Band", "9x, 6 HD, sword")
    for _ in range(4):
        if not (entry := await marches.entry("Band")).fit:
            break
        count = chance.choice([None, str(chance.randint(1, entry.health.standing))])
        await marches.start(Add("Band", count=count, separate=chance.random() < 0.7))
        expected = bodies(entry) - sum(map(bodies, (await marches.present()).values()), Counter())
        for name in await marches.present():
            if chance.random() < 0.3:
                await marches.do(SetCondition(name, "poisoned", members=1))
            if chance.random() < 0.7:
                await marches.do(Hit(name, chance.randint(1, 4)))
            expected += bodies((await marches.present())[name])
            if chance.random() < 0.3:
                await marches.do(Remove(name))
        await marches.do(End())
        entry = await marches.entry("Band")
        assert bodies(entry) == expected
        stats = wounds.stats_of(entry, (await marches.books()).server.bestiary, rules)
        unhurt = entry.but(health=entry.health.whole())
        assert with_wounds_text(unhurt, wounds_text(entry, stats), stats).health == entry.health


async def test_only_lasting_conditions_come_home_and_a_repair_ends_them(marches):
    given = (SetCondition("Aldric", "cursed"), SetCondition("Aldric", "prone"), SetCondition("Aldric", "dazed", 3))
    await marches.fight(Add("Aldric"), *given)
    assert [held.name for held in (await marches.entry("Aldric")).conditions] == ["cursed"]
    await marches.fight(Add("Aldric"))
    assert (await marches.present())["Aldric"].has("cursed")
    assert not (await marches.apply(EntryEdit("Aldric", nursing=Nursing(repair=True)))).conditions


LINES = ("1 HD", "1/2 HD", "8 HD", "20 HD", "HP 1", "HP 40", "fighter 1", "mounted", "dismounted", "2x", "1x", "5x")
LINES += ("defense 2", "bireme", "orc")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(5))
async def test_no_sequence_of_a_players_own_commands_heals_revives_or_enriches(database, rules, seed):
    marches, chance = await Marches(database).found(rules), random.Random(seed)
    own = {"Hurt": "8 HD, HP 8", "Fallen": "2 HD, HP 2", "Dead": "2 HD", "Unit": "5x, 3 HD, HP 3", "Debtor": "2 HD"}
    for name, stats in own.items():
        await marches.enrol(name, stats, ANN.user)
    for name, nursing in (("Hurt", Nursing(hurt=7)), ("Fallen", Nursing(hurt=2)), ("Unit", Nursing(hurt=4))):
        await marches.apply(EntryEdit(name, nursing=nursing))
    await marches.apply(EntryEdit("Dead", nursing=Nursing(dead=True)))
    await marches.change(lambda books: ledger.award(books, -50, "gold", "Debtor", None))

    async def state():
        entries = [await marches.entry(name) for name in own]
        harm = [(e.id, e.dead, e.health.lost, sum(m.damage + m.buried for m in e.health.members)) for e in entries]
        return harm, await balances(database, (await marches.books()).before.id)

    async def join(name, line):
        await marches.start()
        with suppress(Refusal):
            await marches.do(Join(name, line), by=ANN)
        await marches.do(End())

    before = await state()
    for _ in range(40):
        name, line = chance.choice(list(own)), chance.choice(LINES)
        deeds = (
            lambda name, line: marches.apply(EntryEdit(name, stats=line), ANN),
            lambda name, _: marches.apply(EntryEdit(name, count=chance.randint(1, 6), level=2), ANN),
            lambda name, _: marches.apply(EntryEdit(name, nursing=Nursing(heal=1)), ANN),
            lambda name, _: remove(marches, name, ANN),
            lambda name, line: marches.apply(NewEntry(name, line), ANN),
            lambda name, _: marches.change(lambda books: ledger.award(books, 5, "gold", name, None), ANN),
            join,
        )
        with suppress(Refusal):
            await chance.choice(deeds)(name, line)
        assert await state() == before


async def test_wounds_that_a_smaller_body_hides_mend_no_faster(marches):
    await marches.enrol("Bryn", "8 HD", ANN.user)
    await marches.apply(EntryEdit("Bryn", nursing=Nursing(hurt=7)))
    await marches.apply(EntryEdit("Bryn", stats="2 HD"), ANN)
    await marches.advance(2)
    await marches.apply(EntryEdit("Bryn", stats="8 HD"), ANN)
    assert await marches.health("Bryn") == "HD 3/8"


@pytest.mark.parametrize("seed", range(6))
async def test_the_purses_always_add_up_to_the_ledger(marches, seed):
    chance, campaign = random.Random(seed), (await marches.books()).before.id
    for _ in range(60):
        name, kind, amount = chance.choice(["A", "B", "C"]), chance.choice(["gold", "xp"]), chance.randint(-99, 300)
        purses, postings = await balances(marches.database, campaign), await whole_ledger(marches.database, campaign)
        number = chance.randint(1, len(postings) + 1)
        related = [each for each in postings if number in (each.entry, each.reverses)]
        change, *arguments = chance.choice(
            [
                (NewEntry(name, "2 HD", ANN.user).apply, marches.dice),
                (ledger.award, amount, kind, chance.choice([name, None]), None),
                (lambda *given: ledger.split(*given, new=True), purses, amount, kind, None, None),
                (ledger.reverse, number, related, None),
                (ledger.take_off_the_roster, name, purses),
            ]
        )
        with suppress(Refusal):
            await marches.change(lambda books, change=change, arguments=arguments: change(books, *arguments))
        holders = {PARTY_PURSE, *(entry.id for entry in (await marches.books()).all(RosterEntry))}
        held = {key: amount for key, amount in (await balances(marches.database, campaign)).items() if amount}
        assert {holder for holder, _ in held} <= holders
        assert sum(held.values()) == sum(each.amount for each in await whole_ledger(marches.database, campaign))


async def test_a_player_removes_someone_who_is_whole_and_has_no_purse(marches):
    assert (await remove(marches, "Aldric", ANN)).name == "Aldric"
