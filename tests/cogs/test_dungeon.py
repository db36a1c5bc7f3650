import re

import pytest

PARTY = """
    ref /campaign create name:Deeps rules:odnd
    ann /roster add name:Aldric stats:"fighter 1, sword, plate, HP 6"
    bob /roster add name:Odo stats:"cleric 3, mace, chain, HP 9"
"""
KOBOLDS = (6, 1, 1, 3, 5, 5, 2, 2)
"""The check, the list, the monster, their number, surprise for each side, and the distance."""


@pytest.fixture
async def inside(table):
    await table.play(f"{PARTY}\nref /explore do:enter depth:1")
    return table


async def quietly(table, person, label):
    table.dice.load(1)
    return await person.press(label)


async def test_the_panel_is_one_message_that_its_buttons_change(inside):
    panel = inside.ann.find("^Move")[0].id
    await inside.ann.press("Torch")
    await inside.bob.press("Lantern")
    seen = await quietly(inside, inside.ann, "^Move")
    assert "Turn 1 · depth 1 · torch 5 · lantern 23" in seen.public
    assert inside.ann.find("^Move")[0].id == panel
    assert not seen.private + seen.dm


@pytest.mark.parametrize(("deed", "turn"), [("move", 1), ("search", 1), ("rest", 1), ("listen", 0), ("door", 0)])
async def test_what_takes_a_turn(inside, deed, turn):
    assert f"Turn {turn} ·" in (await inside.ann(f"/explore do:{deed}")).public


async def test_two_presses_of_one_panel_take_one_turn(inside):
    move = inside.bob.find("^Move")
    await quietly(inside, inside.ann, move)
    seen = await inside.bob.press(move)
    assert "out of date" in seen.private
    assert "Turn 1 ·" in (await inside.bob("/explore")).public


async def test_rest_is_due_after_five_turns_until_it_is_taken(inside):
    due = ["rest is due" in (await inside.ref("/explore do:move rolled:1")).public for _ in range(6)]
    assert due == [False] * 4 + [True] * 2
    assert "rest is due" not in (await inside.ref("/explore do:rest rolled:1")).public


async def test_light_comes_from_the_trackers_and_an_undo_gives_it_back(inside):
    await inside.play("ref /tracker set name:torches value:1\nref /tracker set name:Oil value:2 secret:true")
    assert "run out" in (await inside.ann.press("Torch")).public
    assert "just been lit" in (await inside.ann.press("Torch")).refusal
    assert "Oil" not in (await inside.ann.press("Lantern")).public
    await quietly(inside, inside.ann, "^Move")
    assert "run out of torches" in (await inside.ann.press("Torch")).refusal
    assert "Only the referee" in (await inside.ann.press("Undo")).refusal
    await inside.restart()
    await inside.ref.press("Undo")
    await inside.ref("/undo")
    assert "Turn 0 · depth 1\n" in (await inside.ref.press("Undo")).public
    listed = (await inside.ref("/tracker show")).text
    assert "torches 1" in listed
    assert "Oil 2" in listed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ann /explore do:leave", "Only the referee"),
        ("ann /explore depth:2", "Only the referee"),
        ("ann /explore do:move rolled:1", "Only the referee"),
        ("ref /explore do:enter", "already in the dungeon"),
        ("ref /explore depth:0", "depth"),
        ("ref /explore rolled:6", "what those dice are for"),
        ('ref /explore do:move rolled:"6 1 9"', "not a face of a d8"),
        ('ref /explore do:move rolled:"7"', "not a face of a d6"),
        ("ref /explore do:torch rolled:3", "left over"),
    ],
)
async def test_a_bad_step_is_refused_and_costs_nothing(inside, line, cause):
    who, command = line.split(" ", 1)
    assert cause in (await getattr(inside, who)(command)).refusal
    assert "Turn 0 · depth 1\n" in (await inside.ann("/explore")).public


async def test_a_stranger_cannot_lead_the_party(inside):
    await inside.ref("/roster remove name:Odo")
    assert "nobody in the party" in (await inside.bob.press("^Move")).refusal


async def test_each_channel_has_its_own_expedition(inside):
    inside.go("thread")
    assert "not in a dungeon" in (await inside.ann("/explore do:move")).refusal
    await inside.ann("/explore")
    assert "Only the referee" in (await inside.ann.press("Enter")).refusal
    assert "Turn 0" in (await inside.ref.press("Enter")).public


async def test_wanderers_show_the_players_nothing(inside):
    calm = await quietly(inside, inside.ann, "^Move")
    await inside.ref.press("Undo")
    inside.dice.load(*KOBOLDS)
    seen = await inside.ann.press("^Move")
    assert (seen.public, seen.private) == (calm.public, "")
    assert "3 × Kobold, 40 feet off. Neither side has surprise." in seen.dm
    assert "Only the referee" in (await inside.ann.press("Referee")).refusal
    assert not any("Kobold" in str(message.components) for message in inside.ann.messages())


@pytest.mark.parametrize("channel", ["table", "thread"])
async def test_start_fight_in_a_dm_brings_the_party_and_the_monsters_to_the_channel(table, channel):
    await table.play(PARTY)
    table.go(channel)
    await table.ref("/explore do:enter")
    table.dice.load(6, 1, 1, 3, 1, 5, 2)
    await table.ann.press("^Move")
    await table.restart()
    start = table.ref.find("Start fight")
    seen = await table.ref.press(start)
    assert "20 feet apart, and the party is surprised" in seen.public
    assert (await table.combatant("Kobolds")).health.count == 3
    assert (await table.combatant("Odo")).has("surprised")
    assert "in a fight" in (await table.ann("/explore do:move")).refusal
    await table.ref("/encounter end")
    assert "out of date" in (await table.ref.press(start)).text


async def test_where_dms_are_closed_wanderers_wait_behind_the_referee_button(inside):
    inside.ref.close_dms()
    inside.dice.load(*KOBOLDS)
    await inside.ann.press("^Move")
    await inside.restart()
    assert "Kobold" in (await inside.ref.press("Referee")).private
    assert "No monsters are waiting" in (await inside.ref.press("Ignore")).private


async def test_an_undo_takes_the_wanderers_back_with_the_step(inside):
    await inside.ref('/explore do:move rolled:"6 1 1"')
    await inside.ref.press("Undo")
    assert "out of date" in (await inside.ref.press("Start fight")).refusal


async def test_only_the_referee_learns_what_a_listener_could_hear(inside):
    inside.dice.load(1)
    seen = await inside.ann.press("Listen")
    assert "hears any sound" in seen.dm
    assert "hears" not in seen.public + seen.private
    assert "it opens" in (await inside.ref("/explore do:door rolled:2")).public
    assert "stays shut" in (await inside.ref("/explore do:door rolled:3")).public


async def test_the_screen_stocks_rooms_springs_traps_and_leads_the_party_down_and_out(inside):
    ref = inside.ref
    await ref.press("Torch")
    await ref.press("Referee")
    for faces, button, told in [
        ((3, 2), "Room", "is empty"),
        ((2, 3, 1, 4, 2, 5, 1, 1), "Room", "2 × Orc, 10 feet off. They are surprised. They guard a treasure."),
        ((2,), "Trap", "springs"),
        ((3,), "Spike", "holds"),
        ((3, 1, 100, 4, 51, 99, 99, 99), "Room", "400 silver, worth 40 gold"),
    ]:
        inside.dice.load(*faces)
        assert told in (await ref.press(button)).refusal
    assert "Odo +20 gold" in (await ref.press("Share it out")).public
    assert "Aldric +20 XP" in (await ref.press("Award XP")).public
    assert "depth 2" in (await ref.press("Go down")).public
    assert "leaves the dungeon" in (await ref.press("Leave")).public
    assert "depth 2 · torch 6" in (await ref.press("Undo")).public


async def test_a_fight_costs_one_turn_however_often_it_is_reopened(inside):
    await inside.play('ann /explore do:torch\nref /explore do:move rolled:"6 1 1"')
    await inside.ref.press("Start fight")
    inside.dice.load(*KOBOLDS)
    ended = await inside.ref("/encounter end")
    assert "Turn 2 · depth 1 · torch 4" in ended.public
    assert "3 × Kobold" in ended.private
    await inside.ref("/undo")
    assert "Turn 1 ·" in (await inside.ann("/explore")).public
    await inside.ref("/encounter end")
    await quietly(inside, inside.ann, "^Move")
    await inside.ref.press("Reopen")
    await inside.ref("/encounter end")
    assert "Turn 3 ·" in (await inside.ann.press("Explore")).public


async def test_undo_reopens_a_fight_that_ended_after_the_last_step(inside):
    await inside.play("ref /explore do:leave\nref /encounter start\nref /add name:Orc\nref /encounter end\nref /undo")
    assert (await inside.encounter()).header.open


async def test_a_spell_outlasts_its_fight_goes_into_the_next_and_runs_out(inside):
    await inside.play("""
        ref /encounter start
        ref /add name:party
        ref /add name:Orc
        ref /next
        ref /condition name:Aldric condition:blessed turns:40
        ref /condition name:Odo condition:prone turns:5
        ref /encounter end
    """)
    panel = (await inside.ann("/explore")).public
    assert "Aldric: blessed, for 3 turns" in panel
    assert "prone" not in panel
    await inside.play("ref /encounter start\nref /add name:party")
    assert (await inside.combatant("Aldric")).has("blessed")
    await inside.play("ref /encounter end\nref /explore do:move rolled:1")
    assert "runs out: blessed on Aldric" in (await inside.ref("/explore do:move rolled:1")).public
    assert "blessed, for 1 turn" in (await inside.ref.press("Undo")).public
    await inside.ref("/campaign advance days:1")
    assert "blessed" not in (await inside.ann("/explore")).public


async def test_a_campaign_has_its_own_lists_as_house_rules(inside):
    set_row = '/house set figure:"dungeon wanderers list 1 9" value:"{}"'
    assert "neither in the bestiary nor a stat line" in (await inside.ref(set_row.format("d4 Mire Toad"))).refusal
    await inside.play('ref /bestiary save name:"Mire Toad" stats:"2 HD, AC 7"')
    await inside.ref(set_row.format("d4 Mire Toad"))
    assert "× Mire Toad" in (await inside.ref('/explore do:move rolled:"6 1 9"')).private
    assert "Mire Toad" in (await inside.ref.press("Start fight")).public


async def test_an_expedition_moves_with_its_campaign(inside):
    await inside.play('ann /explore do:torch\nref /explore do:move rolled:"6 1 1"')
    (file,) = (await inside.ref("/campaign export")).files.items()
    inside.go("far")
    await inside.ref("/campaign import", file=file)
    assert "Turn 2 · depth 1 · torch 4" in (await inside.ref("/explore do:move rolled:1")).public
    assert "Kobold" in (await inside.ref.press("Referee")).private


async def test_an_evening_from_an_empty_server_to_a_new_level_takes_one_typed_command(table):
    """Everything after the first line is a tap."""
    ref = table.ref
    await ref("/campaign create name:Deeps rules:odnd")
    players = [table.ann, table.bob, table.newcomer("cat")]
    await table.env.settle()
    for player, calling in zip(players, ("Fighter", "Cleric", "Elf"), strict=True):
        await player.press("New character")
        await player.submit(**{"class": calling})
    await ref.press("Explore")
    await ref.press("Enter")
    for _ in range(2):
        table.dice.load(6, 1, 1, 1, 5, 5)
        await table.ann.press("^Move")
        await ref.press("Start fight")
        while "wins" not in (await ref.press("^Next")).public:
            table.dice.load(6, 6, 6, 6)
            await table.ann.pick("Attack whom", "Kobold")
        await ref.press("^End")
        await ref.press("Treasure")
        table.dice.load(1, 6, 1, 6, 99, 99, 99)
        await ref.pick("Roll it again", "Depth 6")
        await ref.press("Share it out")
        awarded = await ref.press("Award XP")
        await table.ann.press("Explore")
    assert len(re.findall("has earned level 2", awarded.public)) == 3
    risen = await table.bob.press("Level up: bob")
    assert "rises to level 2" in risen.public
    assert risen.labels == ["Level up: ann", "Level up: cat", "Explore"]
