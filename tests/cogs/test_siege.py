"""Sieges and sea fights, played through commands and buttons."""

import pytest

from tests.support.secrets import sweep_as_player


async def test_a_siege_from_the_first_stone_to_the_last_defender(table):
    await table.play("""
        ref /encounter start name:Greyhold
        ref /add name:Gate stats:gatehouse
        ref /add name:Garrison stats:"1 HD, spear, chain" count:6
        ref /add name:Bertha stats:bombard player:@ann
        bob /join name:Raiders stats:"30x, 1 HD, sword, chain"
        ref /next
    """)
    await table.bob.press("^Siege")
    assert "1 ladder against Gate" in (await table.bob.pick("Give an order", "Raise a ladder")).public
    assert "not yours" in (await table.bob.press("Drop stones")).refusal
    assert "Stones from Gate on Raiders" in (await table.ref.press("Drop stones")).public
    assert "out of date" in (await table.ref.press("Drop stones")).refusal
    await table.ref.press("Pour oil")
    await table.ann.press("^Siege")
    told = [(await table.ann.pick("Give an order", "Bombard at Gate")).public]
    await table.restart()
    while "breached" not in told[-1]:
        assert (await table.encounter()).header.turn < 120
        await table.ref("/next")
        if "Siege or ship orders…" in (await table.ann.press("^Act$")).labels:
            told.append((await table.ann.pick("Siege or ship", "Bombard at Gate")).public)
    assert sum("1 hit" in text for text in told) == 9
    assert not any("undo" in text for text in told)
    assert "HD 0/9 · breached" in table.board
    assert "HD 1/9 · collapsing" in (await table.ref("/undo")).public
    assert "collapsing" in (await table.ann("/show name:Gate")).text
    await table.play("ref /redo\nbob /siege assault method:breach")
    assert "inside Gate" in table.board
    for _ in range(5):
        if (await table.combatant("Garrison")).in_fight:
            await table.play("bob /attack target:Garrison")
    assert "0/6 left" in (await table.ref("/encounter end")).public


async def test_a_sea_fight_to_the_sinking(table):
    await table.play("""
        ref /encounter start
        ref /add name:Wolf stats:khelandion player:@ann
        ref /add name:Marines stats:"1 HD, sword" count:20 player:@ann
        ref /add name:Gull stats:bireme
        ref /add name:Rowers stats:"1/2 HD" count:4
        ann /ship embark
        ref /ship embark troops:Rowers
        ref /next
    """)
    await table.ann.press("^Ships")
    await table.ann.pick("Who acts", "Wolf")
    assert "makes 1 move" in (await table.ann.pick("Give an order", "Sail")).public
    assert "Wolf fires at Gull" in (await table.ann.pick("Give an order", "Ballista at Gull")).public
    assert "out of date" in (await table.ann.pick("Give an order", "Ballista at Gull")).refusal
    assert "same deck" in (await table.ann("/attack attacker:Marines target:Rowers")).refusal
    await table.play("""
        ref /siege attack attacker:Gull target:Wolf engine:catapult
        ann /ship board
        ann /attack attacker:Marines target:Rowers
        ann /ship embark
        ref /ship anchor name:Gull
        ref /ship ignite name:Gull
    """)
    told = ""
    for _ in range(20):
        told += (await table.ref("/next")).public
        if (await table.combatant("Gull")).fallen:
            break
        told += (await table.play("ann /siege attack target:Gull engine:ram")).public
    assert told.count("sinks") == 1
    assert "HD 0/4 · sunk" in table.board
    assert "aboard Wolf" in table.board
    assert "has sunk" in (await table.ann("/siege attack target:Gull engine:bombard")).refusal
    assert "has ended" in (await table.ref("/encounter end")).public


async def test_with_no_encounter_and_beside_one(table):
    seen = await table.ann('/siege attack attacker:"commerce ship" target:bireme engine:ballista rolled:"4 4 1 1 1"')
    assert "HD 3/4 · Move 1/2" in seen.public
    await table.play("ref /encounter start rules:2d6")
    seen = await table.ann('/siege attack target:"curtain wall" engine:bombard')
    assert "points 26/32" in seen.public
    assert "Side roll" in seen.public


async def test_the_referee_fires_a_loose_engine_by_menus(table):
    await table.play("ref /encounter start\nref /add name:palisade\nref /next")
    assert "nobody here" in (await table.ann.press("^Siege")).refusal
    await table.ref.press("^Siege")
    await table.ref.press("not on the board")
    await table.ref.pick("At what", "Palisade")
    table.dice.load(3, 3)
    assert "HD 3/4" in (await table.ref.pick("Give an order", "^Catapult")).public
    assert "Give an order" in (await table.ref("/siege defend")).labels


async def test_autocomplete_says_what_each_engine_needs(table):
    await table.play('ref /encounter start\nref /add name:Wall stats:"stone wall"\nref /add name:Wolf stats:triere')
    choices = await table.ref.complete('/siege attack target:Wall attacker:Wolf engine:""')
    assert [choice["name"] for choice in choices] == [
        "mangonel ∙ needs 11+",
        "ballista ∙ cannot harm it",
        "battering ram ∙ cannot harm it",
    ]


async def test_a_siege_keeps_its_secrets(table):
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"30 HD, sword +1" player:@ann
        ref /add name:Wall stats:"wooden tower, 90 HD" player:@ann
        ref /add name:Gull stats:"dromon, 90 HD"
        ref /add name:Zzyzx stats:"9x, 2 HD" hidden:true
        ref /add name:Quokka stats:triere hidden:true
        ref /add name:Narwhal stats:gatehouse hidden:true
        ref /ship embark name:Gull troops:Zzyzx
        ref /siege attack attacker:Quokka target:Wall engine:ram
        ref /siege assault attacker:Zzyzx target:Wall
        ref /siege assault attacker:Zzyzx target:Wall method:mine
        ref /ship ignite name:Quokka rolled:"6 6"
        ref /next
    """)
    usual = {"target": "Gull", "name": "Wall", "engine": "catapult"}
    assert await sweep_as_player(table, table.ann, "zzyzx|quokka|narwhal", [], usual) > 50


@pytest.mark.parametrize(
    ("rules", "hurt", "whole"), [("d6", "HD 6/7", "HD 7/7"), ("2d6", "points 26/32", "points 32/32")]
)
async def test_a_campaign_remembers_damage_until_it_is_repaired(table, rules, hurt, whole):
    await table.play(f"""
        ref /campaign create name:Coast rules:{rules}
        ref /roster add name:Wolf stats:dromon
        ref /roster add name:Wall stats:"stone wall, moat"
        ref /encounter start
        ref /add name:Wolf
        ref /add name:Wall
        ref /siege attack target:Wall engine:bombard rolled:"6 6"
        ref /siege attack target:Wolf engine:bombard rolled:"6 6 1 1 1"
        ref /ship ignite name:Wolf rolled:"6 6"
        ref /ship anchor name:Wolf
        ref /encounter end
        ref /campaign advance days:30
    """)
    assert "1 Move lost" in (await table.ref("/roster show name:Wolf")).text
    again = "ref /encounter start\nref /add name:Wolf\nref /add name:Wall"
    await table.play(again)
    assert "HD 4/6 · Move 1/2\n" in (await table.ref("/show name:Wolf")).text
    assert f"{hurt} · moat" in (await table.ref("/show name:Wall")).text
    await table.play(f"""
        ref /encounter end
        ref /roster edit name:Wolf repair:true
        ref /roster edit name:Wall repair:true
        {again}
    """)
    assert "HD 6/6 · Move 2/2" in (await table.ref("/show name:Wolf")).text
    assert whole in (await table.ref("/show name:Wall")).text
