"""Printed stat blocks and a room's key, by command and by taps."""

import pytest

EELS = "3 Weir Eels (AC 6; MV 9; HD 2; hp 5, 11, 8; ML 10; Treasure: a hidden pearl)"
KEY = f"{EELS}\n\n@everyone's <Crab>\nAC 4 [15], HD 3 (13hp),\nMV 60' (20'), Special: \\pinches [hard]\n\n2 ogres"


@pytest.fixture
async def fight(table):
    await table.play("ref /encounter start rules:odnd")
    return table


async def names_in(table):
    return [c.name for c in (await table.encounter()).combatants.values()]


async def test_add_says_what_was_converted_and_only_the_referee_reads_the_note(fight):
    seen = await fight.ref("/add", stats=EELS)
    assert "became morale 4" in seen.public
    assert "pearl" in seen.private
    assert "pearl" not in seen.public
    assert (await fight.combatant("Weir Eels")).health.sizes == (5, 11, 8)
    assert "Note: Treasure: a hidden pearl" in (await fight.ref("/show name:Weir")).private
    assert "pearl" not in (await fight.ann("/show name:Weir")).private


@pytest.mark.parametrize("hidden", [False, True])
async def test_players_learn_nothing_of_the_hidden_or_the_veiled(fight, hidden):
    await fight.play(f"ref /encounter set option:enemy_health value:{'numbers' if hidden else 'words'}")
    for seen in (
        await fight.ref("/add name:Eels", stats=EELS, hidden=hidden),
        await fight.ref("/edit name:Eels", stats="ML 10, XP 5"),
    ):
        assert "morale 4" in seen.private
        assert "morale" not in seen.public
    assert "morale" not in (await fight.ann("/encounter log")).text


async def test_listed_hit_points_stay_with_their_members(fight):
    await fight.ref("/add name:Eel", stats=EELS, separate=True)
    assert [(await fight.combatant(f"Eel {n}")).health.sizes for n in (1, 2, 3)] == [(5,), (11,), (8,)]
    assert "3 figures" in (await fight.ref("/add name:More count:4", stats=EELS)).refusal
    await fight.ref("/add name:School", stats=EELS)
    await fight.ref("/edit name:School stats:4x")
    assert (await fight.combatant("School")).health.sizes[:3] == (5, 11, 8)
    await fight.ref("/edit name:School", stats="hp 1, 2, 3, 4")
    assert (await fight.combatant("School")).health.sizes == (1, 2, 3, 4)


async def test_a_player_joins_by_the_form_with_a_long_block(fight):
    await fight.ann.press("^Join$")
    await fight.ann.press("Make your own")
    seen = await fight.ann.submit(stats="Wren (F2; hp 9; MV 90' (30'); mace; Notes: " + "sings, " * 60 + "hums)")
    assert "read as move 9" in seen.public
    assert "hums" in (await fight.ann("/show name:Wren")).private


async def test_a_side_roll_says_what_was_converted(table):
    seen = await table.ann("/attack", attacker="Otter (AC 7, HD 2, ML 9)", target="ogre")
    assert "became morale 5" in seen.public


async def test_a_key_is_added_once_after_a_restart_and_undone_in_one_step(fight):
    assert (await fight.ref("/add side:Deep")).form["key"]["max_length"] == 4000
    seen = await fight.ref.submit(key=KEY)
    assert seen.labels == ["Add", "Add hidden", "Save"]
    assert "became morale 4" in seen.refusal
    await fight.restart()
    add, add_hidden = fight.ref.find("^Add$"), fight.ref.find("Add hidden")
    assert "Weir Eels (3) join Deep" in (await fight.ref.press(add)).public
    assert await names_in(fight) == ["Weir Eels", "@everyone's <Crab>", "Ogres"]
    assert (await fight.combatant("Ogres")).stats.kind == "Ogre"
    assert "Special: \\pinches [hard]" in (await fight.ref("/show name:@every")).private
    assert "added already" in (await fight.ref.press(add_hidden)).private
    await fight.play("ref /undo")
    assert await names_in(fight) == []


async def test_a_key_from_the_panel_is_added_hidden_and_saved(fight):
    await fight.ref.press("^Act$")
    await fight.ref.press("Paste a key")
    assert "range of hit dice" in (await fight.ref.submit(key="Eel: HD 2-5, AC 6")).refusal
    assert (await fight.ref.press("Open the form again")).form["key"]["value"].startswith("Eel")
    await fight.ref.submit(key=EELS)
    seen = await fight.ref.press("Add hidden")
    assert not seen.public
    assert "Add hidden" not in seen.labels
    save = fight.ref.find("^Save$")
    assert "has its own Weir Eels" in (await fight.ref.press(save)).private
    assert "already" in (await fight.ref.press(save)).private
    assert "2 HD, AC 6, move 9, morale 4" in (await fight.ref('/bestiary show name:"Weir Eels"')).private


async def test_a_message_is_read_for_the_referee_and_only_a_keeper_may_save(table):
    await table.play("ann /encounter start")
    message = await table.bob.member.send(table.channel, KEY)
    assert "referee" in (await table.bob.on_message("Add to the fight", message)).refusal
    assert "referee" in (await table.bob("/add")).refusal
    assert (await table.ann.on_message("Add to the fight", message)).labels == ["Add", "Add hidden"]
    await table.ann.press("^Add$")
    assert len(await names_in(table)) == 3


async def test_the_longest_key_fits(fight):
    await fight.ref("/add")
    seen = await fight.ref.submit(key="\n".join([EELS.replace("MV 9", "MV 90' (30')")] * 20))
    assert "How the key was read" in seen.private
    await fight.ref.press("^Add$")
    assert len(await names_in(fight)) == 20


async def test_roll_gives_sets_and_never_a_bare_number(table):
    assert "scores: 2, 2, 2" in (await table.ann("/roll", expression="3#2d1 scores")).public
    assert "1d6" in (await table.ann("/roll expression:1-6")).refusal
