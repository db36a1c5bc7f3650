import re

import pytest


async def found(table, stats="fighter 1, sword, HP 6", rules="odnd"):
    await table.play(f'ref /campaign create name:Deeps rules:{rules}\nann /roster add name:Aldric stats:"{stats}"')


async def award(table, xp):
    return await table.ref(f"/ledger add amount:{xp} kind:xp name:Aldric")


async def sheet(table):
    return (await table.ann("/roster show name:Aldric")).private


async def test_a_level_brings_hit_points_and_keeps_wounds(table):
    await found(table)
    await table.ref("/roster edit name:Aldric hurt:2")
    assert "Level up" not in (await award(table, 1999)).labels
    told = await award(table, 1)
    assert "level 2" in told.public
    assert told.pings == {table.ann.id}
    assert not (await award(table, 1)).pings
    table.dice.load(5)
    assert "HP 8/10" in (await table.ann.press("Level up")).public
    assert "out of date" in (await table.ann.press("Level up")).refusal
    assert "Aldric reached level 2" in (await table.bob("/campaign chronicle")).text


@pytest.mark.parametrize(
    ("stats", "rules", "xp", "gains"),
    [
        ("fighter 3, sword", "d6", 8000, ["HD 4/4", "Fights as 4 men, or as a hero", "poison 10", "spells 14"]),
        ("cleric 1, mace", "odnd", 1500, ["Spells a day: 1 of level 1."]),
        ("magic-user 2", "2d6", 5000, ["3 of level 1 and 1 of level 2"]),
        ("3 HD, sword", "d6", 8000, ["is now 4 HD"]),
        ("fighter 1, 3 HD, sword", "d6", 2000, ["fighter 2", "HD 3/3, from HD 3/3"]),
    ],
)
async def test_capability_saves_and_spells_follow_a_level(table, stats, rules, xp, gains):
    await found(table, stats, rules)
    await award(table, xp)
    told = (await table.ref.press("Level up")).public
    assert [gain for gain in gains if gain not in told] == []


async def test_rolled_hit_points_only_rise(table):
    table.dice.load(6, 6, 6)
    await found(table, "fighter 3, sword")
    await award(table, 8000)
    table.dice.load(1)
    assert "HP 19/19" in (await table.ann.press("Level up")).public


async def test_there_is_one_level_to_an_adventure(table):
    await found(table)
    await award(table, 20_000)
    assert "must wait" in (await table.ann.press("Level up")).public
    await table.ref("/explore do:enter")
    await award(table, 1)
    await table.ann.press("Level up")
    assert "Level up" not in (await award(table, 1)).labels
    assert "level 4" in (await table.ref("/explore do:leave")).public
    assert "fighter 4" in (await table.ann.press("Level up")).public


async def test_an_expedition_that_nobody_leaves_holds_no_level_back_past_the_day(table):
    await found(table)
    await table.ref("/explore do:enter")
    await award(table, 2000)
    await table.ann.press("Level up")
    assert "must wait" in (await award(table, 2000)).public
    await table.ref("/campaign advance days:1")
    assert "has earned level 3" in await sheet(table)


async def test_a_level_needs_its_experience_still_and_no_fight(table):
    await found(table)
    await award(table, 2000)
    await table.play("ref /encounter start\nann /join")
    assert "in a fight" in (await table.ann.press("Level up")).refusal
    await table.play("ref /encounter end\nref /ledger reverse")
    assert "with 0 XP" in (await table.ann.press("Level up")).refusal


async def test_a_hobbit_stops_at_the_fourth_level(table):
    await found(table, "fighter 4, hobbit")
    assert "Level up" not in (await award(table, 99_000)).labels
    assert "as high as their race can go" in await sheet(table)


async def test_an_elf_follows_two_classes_each_with_its_own_level_and_experience(table):
    await found(table, "fighter 1, race elf, sword, HP 5")
    await award(table, 2100)
    table.dice.load(4)
    await table.ann.press("Level up")
    await sheet(table)
    changed = (await table.ann.press("Be a magic-user")).public
    assert "magic-user 1, 2 HD, sword, HP 8" in changed
    assert "needs 2,500 more" in changed
    assert "not yours" in (await table.bob.press("Be a fighter")).refusal
    await award(table, 2500)
    assert "HP 8/8, from HP 8/8" in (await table.ann.press("Level up")).public
    back = (await table.ann.press("Be a fighter")).public
    assert "fighter 2, sword, HP 8" in back
    assert "needs 1,900 more" in back
    assert "Also a magic-user of level 2" in back


async def test_a_rolled_character_has_gold_and_may_trade_points(table):
    await table.ref("/campaign create name:Deeps rules:odnd")
    table.dice.load(*[4] * 18, 3, 2, 3, 4)
    seen = await table.ann("/roster roll name:Aldric class:fighter")
    assert "HP 4/4" in seen.public
    assert "90 gold" in seen.public
    assert "not yours" in (await table.bob.press("Trade")).refusal
    trade = table.ann.find("Trade: STR 13, INT 10")
    assert "+5% XP" in (await table.ann.press(trade)).public
    assert "no trade left" in (await table.ann.press(trade)).refusal
    assert "already on the roster" in (await table.bob("/roster roll name:aldric class:elf")).refusal
    assert "Only the referee" in (await table.bob("/roster roll name:Odo class:elf player:@ann")).refusal
    assert "Only the referee" in (await table.ann("/roster remove name:Aldric")).refusal


@pytest.mark.parametrize("in_a_campaign", [True, False])
async def test_join_rolls_a_character_too(table, in_a_campaign):
    await table.play("ref /campaign create name:Deeps\n" * in_a_campaign + "ref /encounter start")
    await table.ann.press("Join")
    await table.ann.press("Roll a character")
    seen = await table.ann.submit(name="Ysolde", **{"class": "Magic"})
    joined = await table.combatant("Ysolde")
    assert (joined.player, joined.stats.profession) == (table.ann.id, "magic-user")
    assert bool(re.search(r"\d+0 gold", seen.public)) == in_a_campaign


async def test_a_player_spends_only_their_own_gold_and_says_why(table):
    await found(table)
    await table.ref("/ledger add amount:50 name:Aldric")
    for person, options, cause in [
        (table.ann, "amount:-5", "what the gold is for"),
        (table.ann, "amount:-51 reason:Mule", "only 50 gold"),
        (table.ann, "amount:5 name:Aldric reason:Luck", "Only the referee"),
        (table.ann, "amount:-5 kind:xp name:Aldric reason:Why", "Only the referee"),
        (table.ann, "amount:-5 name:party reason:Ale", "Only the referee"),
        (table.bob, "amount:-5 name:Aldric reason:Ale", "not yours"),
        (table.bob, "amount:-5 reason:Ale", "Only the referee"),
    ]:
        assert cause in (await person(f"/ledger add {options}")).refusal
    assert "Aldric -20 gold, now 30" in (await table.ann("/ledger add amount:-20 reason:Mule")).public
    await sheet(table)
    await table.ann.press("Spend")
    assert "now 0" in (await table.ann.submit(gold="30", reason="Plate")).public


async def test_wages_are_paid_each_month_once_the_campaign_asks_for_it(table):
    await found(table, "3 HD, sword")
    await table.play("""
        ref /roster add name:Spears stats:"10x heavy foot"
        ann /roster add name:Bows stats:"3x longbow"
        ref /roster edit name:Bows hurt:999
    """)
    assert "Wages" not in (await table.ref("/campaign advance days:30")).public
    await table.ref("/campaign set wages:true")
    assert "Wages" not in (await table.ref("/campaign advance days:29")).public
    assert "The party -30 gold" in (await table.ref("/campaign advance days:1")).public
    assert "Wages for 2 months\nThe party -60 gold" in (await table.ref("/campaign advance days:61")).public


@pytest.mark.parametrize("rules", ["d6", "2d6", "odnd"])
async def test_dexterity_counts_in_a_shot_and_charisma_in_a_hirelings_morale(table, rules):
    await table.play(f"""
        ref /encounter start rules:{rules}
        ann /join name:Bryn stats:"fighter 2, sword, longbow, DEX 13, CHA 18"
        ref /add name:Hireling side:Party
        ref /add name:Foe stats:"9 HD, sword, HP 50"
    """)
    assert "dexterity" in (await table.ann("/shoot target:Foe")).public
    assert "dexterity" not in (await table.ann("/attack target:Foe")).text
    assert "loyalty" in (await table.ref("/morale name:Hireling")).public
