"""Setting up, overriding and ending a fight, through the real commands."""

import json

import pytest

from tests.support.discord_limits import texts_of


@pytest.fixture
async def fight(table):
    await table.play("""
        ref /encounter start name:"The mill"
        ann /join name:Aldric stats:"3 HD, sword, chain"
        ref /add name:Brute stats:"4 HD, mace"
    """)
    return table


async def test_the_pinned_board_follows_the_fight(fight):
    await fight.play("ref /next\nref /condition name:Brute condition:prone turns:2\nann /attack target:Brute bonus:-9")
    for shown in ("The mill · turn 1", "Party", "✓ Aldric", "prone (2 turns)"):
        assert shown in fight.board
    await fight.ref("/attack attacker:Brute target:Aldric")
    assert "Does Aldric parry" in fight.board
    assert "The mill" in (await fight.ann("/encounter status")).public
    assert "The mill" in fight.board


async def test_one_encounter_a_channel_and_a_thread_is_its_own(fight):
    assert "already has an encounter" in (await fight.ann("/encounter start")).refusal
    fight.go("thread")
    assert "/encounter start" in (await fight.ann("/show name:Aldric")).refusal
    await fight.play('ann /encounter start\nann /add name:Aldric stats:"9 HD"')
    fight.go("table")
    assert "HD 3/3" in (await fight.ann("/show name:Aldric")).private


@pytest.mark.parametrize(
    "command",
    [
        "/add name:Orc",
        "/remove name:Aldric",
        "/edit name:Aldric stats:plate",
        "/hit name:Brute amount:1",
        "/heal name:Aldric amount:1",
        "/condition name:Brute condition:prone",
        "/save names:Aldric damage:1",
        "/undo",
        "/redo",
        "/next",
        "/initiative",
        "/encounter set option:player_dice value:on",
        "/encounter referee user:@ann",
        "/encounter end",
        "/deck build creature:Brute cards:AS",
        "/deck build creature:ogre cards:AS",
        "/deck draw",
        "/deck resolve",
        "/deck peek",
        "/deck shuffle",
        "/deck action rank:2 hits:9",
        "/creature act",
        "/creature weakness name:Soft",
        "/creature reveal",
        "/bestiary save name:Imp stats:dagger",
        "/bestiary delete name:ogre",
        '/attack target:Brute rolled:"6 6 6"',
    ],
)
async def test_only_a_referee_may(fight, command):
    before = await fight.encounter()
    assert "referee" in (await fight.ann(command)).refusal
    assert await fight.encounter() == before


async def test_a_second_referee_and_player_dice(fight):
    await fight.play("ref /encounter referee user:@bob\nbob /encounter set option:player_dice value:on")
    seen = await fight.ann('/attack target:Brute rolled:"6,6,1"')
    assert "2 hits" in seen.public
    assert "Typed dice" in seen.public
    assert "fair or bad" in (await fight.bob("/encounter set option:weather value:wet")).refusal


async def test_adding_groups_individuals_and_bestiary_entries(fight):
    fight.dice.load(2, 3)
    assert "5/5 left" in (await fight.ref("/add name:goblins count:2d6")).public
    await fight.play(
        "ref /add name:Rat stats:dagger count:2 separate:true side:foes\nref /add name:ogre\nref /add name:ogre"
    )
    present = (await fight.encounter()).combatants.values()
    assert [c.name for c in present if c.side == "Foes"] == ["Brute", "Goblins", "Rat 1", "Rat 2", "Ogre", "Ogre 2"]
    assert "already here" in (await fight.ref("/add name:BRUTE stats:dagger")).refusal
    assert "Did you mean Ogre" in (await fight.ref("/add name:ogree")).refusal


async def test_editing_keeps_wounds_and_removing_can_be_undone(fight):
    await fight.play(
        'ref /hit name:"Brute, Aldric" amount:1\nref /edit name:Brute stats:"6 HD, plate" side:Party rename:Ally'
    )
    assert "HD 5/6\n6 HD, mace, plate" in (await fight.ann("/show name:Ally")).private
    await fight.play("ann /edit name:Aldric parry:never\nref /remove name:Ally")
    assert "Ally" not in fight.board
    assert "Back again: Ally" in (await fight.ref("/undo")).public
    assert "HD 6/6" in (await fight.ref("/heal name:Ally amount:9")).public


async def test_redo_brings_back_the_same_dice_and_both_are_logged(fight):
    original = (await fight.ann("/attack target:Brute")).public
    await fight.ref("/undo")
    assert original in (await fight.ref("/redo")).public
    log = (await fight.bob("/encounter log")).private
    assert log.index("Aldric attacks") < log.index("Undone") < log.index("Redone")


async def test_a_long_log_has_pages(fight):
    await fight.play("ref /reaction\n" * 16)
    assert "joins" not in (await fight.bob("/encounter log")).private
    assert "Aldric joins" in (await fight.bob.press("Earlier")).private


async def test_only_the_referees_export_has_the_state(fight):
    assert list((await fight.ann("/encounter export")).files) == ["encounter.txt"]
    files = (await fight.ref("/encounter export")).files
    assert "Aldric joins Party" in files["encounter.txt"].decode()
    assert [c["name"] for c in json.loads(files["encounter.json"])["combatants"]] == ["Aldric", "Brute"]


async def test_ending_and_reopening(fight):
    next_button = fight.ref.find("Next")
    assert "has ended" in (await fight.ref("/encounter end")).public
    assert not fight.channel.pinned_messages()
    assert "ended" in (await fight.ref.press(next_button)).refusal
    await fight.ref("/undo")
    assert "Brute" in fight.board
    await fight.play("ref /encounter end\nref /encounter start")
    assert "nothing to undo" in (await fight.ref("/undo")).refusal


async def test_enemy_health_in_words(fight):
    await fight.play("ref /encounter set option:enemy_health value:words")
    seen = [
        await fight.ref("/hit name:Brute amount:2"),
        await fight.ann("/show name:Brute"),
        await fight.ann("/encounter log"),
    ]
    offered = str(await fight.ann.complete("/show name:"))
    for text in (*(each.text for each in seen), fight.board, offered):
        assert "hurt" in text
        assert "2/4" not in text
    assert "HD 3/3" in fight.board
    assert "HD 2/4" in (await fight.ref("/show name:Brute")).private


async def test_users_text_stays_text(fight):
    await fight.ref("/add", name="<@1> **@here** [a](http://b) `", stats="1 HD")
    sent = "".join(texts_of(fight.messages()[-1].components))
    assert "\\<@\u200b1> \\*\\*@\u200bhere\\*\\* \\[a\\](http:\u200b//b) \\`" in sent


async def test_saves_with_damage(fight):
    seen = await fight.ref('/save names:"Aldric, Brute" needs:5 bonus:1 damage:2 rolled:"4 3"')
    assert "Aldric saves" in seen.public
    assert "HD 2/4" in seen.public


async def test_autocomplete(fight):
    assert [c["value"] for c in await fight.ann.complete("/attack target:")] == ["Brute"]
    assert [c["value"] for c in await fight.ann.complete("/attack attacker:")] == ["Aldric"]
    assert [c["value"] for c in await fight.ref.complete('/hit name:"Brute, "')] == ["Brute, Aldric"]
    assert [c["name"] for c in await fight.ann.complete('/join stats:"chainmail 2hd"')] == [
        "chainmail 2hd",
        "chain, 2 HD",
    ]
    assert (await fight.ann.complete('/join stats:"2 HD, battle a"'))[0]["value"] == "2 HD, battle axe"
