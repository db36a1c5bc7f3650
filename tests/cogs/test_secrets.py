import pytest

from tests.support.secrets import Leak, sweep_as_player

MARKERS = "zzyzx|quokka|xylem|vorpal|wombat|narwhal|J♣|A♦"
GUESSES = ["Zzy", "Zzyzy"]


@pytest.fixture
async def secrets(table):
    # Without a referee role, a player could begin a campaign and so come to keep the bestiary.
    await table.play("""
        ref /settings referee_role:@Managers
        ref /encounter start
        ref /add name:Aldric stats:"30 HD, sword, short bow" player:@ann
        ref /add name:Bryn stats:"30 HD, sword" player:@bob
        ref /add name:Zzyzx stats:"7 HD, dagger, fantasy" hidden:true side:Quokkas
        ref /add name:"Zzyzx pack" stats:"1 HD" count:6 hidden:true
        ref /add name:Wyrm stats:"30 HD, fantasy"
        ref /bestiary save name:Basher stats:"9 HD, fantasy" cards:"AD JC"
        ref /creature weakness creature:Basher name:"Narwhal horn"
        ref /deck build creature:Wyrm cards:"AD JC"
        ref /creature weakness creature:Wyrm name:"Xylem sap" rumor:"Xylem drips"
        ref /creature weakness creature:Wyrm name:"Vorpal hide" bonus:-1
        ref /next
        ref /deck draw creature:Zzyzx
        ref /attack attacker:Zzyzx target:Bryn mode:man-to-man rolled:"1 1 1 1 1 1 1"
        ref /attack attacker:Wyrm target:"Zzyzx pack"
        ref /condition name:"Zzyzx, Aldric" condition:prone
        ref /hit name:"Zzyzx, Aldric" amount:1
        ref /undo
        ref /redo
        bob /declare text:"Release the wombat"
        ref /undo
        ref /redo
        ref /encounter status
    """)
    return table


async def test_no_command_button_or_autocomplete_tells_a_player_a_secret(secrets):
    usual = {"target": "Wyrm", "creature": "Wyrm"}
    assert await sweep_as_player(secrets, secrets.ann, MARKERS, [*GUESSES, "Wyrm", "Basher"], usual) > 300


async def test_the_sweep_finds_what_a_referee_is_told(secrets):
    with pytest.raises(Leak):
        await sweep_as_player(secrets, secrets.ref, MARKERS)


async def test_a_manager_sees_no_secret_until_taking_over_in_public(table):
    await table.play('ann /encounter start\nann /add name:Zzyzx stats:"2 HD" hidden:true')
    assert "Zzyzx" not in (await table.ref("/encounter status")).text
    assert "taken over" in (await table.ref("/encounter referee user:@ref")).public
    assert "Zzyzx" in (await table.ref("/encounter status")).private


async def test_joining_under_a_hidden_name_does_not_give_it_away(table):
    await table.play('ref /encounter start\nref /add name:Shade stats:"2 HD" hidden:true')
    seen = await table.ann('/join name:Shade stats:"3 HD"')
    assert "Shade joins Party" in seen.public
    assert not seen.private
    assert (await table.combatant("Shade 2")).hidden


async def test_a_hidden_group_does_not_change_the_kind_of_combat(table):
    seen = await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"1 HD, sword" side:Party
        ref /add name:Orc stats:"1 HD"
        ref /add name:Lurkers stats:"1 HD" count:9 hidden:true
        ref /attack attacker:Aldric target:Orc
    """)
    assert "Sword against no armor" in seen.public


async def test_a_secret_weakness_changes_nothing_that_a_player_sees(table):
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"3 HD, sword" player:@ann
        ref /add name:Orc stats:"9 HD"
        ref /move name:Aldric position:side
    """)

    async def look():
        status = await table.ann("/encounter status")
        return status.text, status.labels, await table.ann.complete("/deck seen creature:")

    before = await look()
    await table.play("ref /creature weakness creature:Orc name:Salt bonus:2")
    assert await look() == before
    await table.play("ref /creature reveal")
    assert await look() != before


async def test_a_secret_strength_counts_on_an_ordinary_foe(table):
    seen = await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"1 HD, sword" side:Party
        ref /add name:Orc stats:"2 HD"
        ref /creature weakness creature:Orc name:Warded bonus:-1
        ref /attack attacker:Aldric target:Orc rolled:4
    """)
    assert "something resists -1" in seen.public


async def test_secret_actions_take_no_room_in_a_players_log(table):
    await table.play("ref /encounter start" + "\nref /reaction" * 16)
    before = await table.ann("/encounter log")
    await table.play("ref /reaction secret:true\n" * 16)
    after = await table.ann("/encounter log")
    assert after.private == before.private
    assert after.private.count("\n") == 15
    assert (await table.ann.press("Earlier")).private.count("\n") == 2
