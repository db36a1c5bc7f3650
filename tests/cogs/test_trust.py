"""What a fight leaves in a campaign, and what a channel remembers, as its people meet them."""

import re

import pytest

from bot.game.joust import Jousts
from bot.store import encounters as store


@pytest.fixture
async def marches(table):
    await table.play("""
        ref /campaign create name:Marches
        ref /roster add name:Aldric stats:"6 HD, sword, chain"
    """)
    return table


async def sheet(table, name):
    return (await table.bob(f"/roster show name:{name}")).private


async def test_the_summary_names_who_was_not_kept_and_a_button_keeps_them(marches):
    table = marches
    ended = await table.play("""
        ref /roster edit name:Aldric hurt:1
        ref /encounter start
        ann /join name:Aldric stats:"6 HD"
        bob /join name:Bryn stats:"4 HD, elf"
        ref /add name:Cole stats:"3 HD"
        ref /add name:Orc
        ref /roster add name:Cole stats:"3 HD"
        ref /hit name:"Aldric, Bryn, Cole" amount:2
        ref /encounter end
    """)
    assert "Not kept on the roster of Marches: Aldric, Bryn and Cole" in ended.public
    assert "up to date" not in ended.public
    assert "referee" in (await table.ann.press("Keep them")).refusal
    assert "Bryn is now on the roster" in (await table.ref.pick("Keep only", "Bryn")).public
    kept = await table.ref.press("Keep them")
    assert kept.labels == ["Undo"]
    assert "kept already" in (await table.ref.press("Keep them")).refusal
    assert "HD 3/6" in await sheet(table, "Aldric")
    assert "HD 2/4 · bob\nElf" in await sheet(table, "Bryn")
    assert "HD 1/3" in await sheet(table, "Cole")
    await table.play("ref /undo\nref /undo")
    assert "HD 5/6" in await sheet(table, "Aldric")
    assert "Nobody on the roster" in await sheet(table, "Bryn")


async def test_the_referee_is_told_when_a_removal_loses_wounds(marches):
    seen = await marches.play("""
        ref /encounter start
        bob /join name:Bryn stats:"4 HD"
        ref /hit name:Bryn amount:2
        ref /remove name:Bryn
    """)
    assert "Bryn did not come from the roster" in seen.private


async def test_a_referee_makes_a_players_fight_count_from_the_panel(marches):
    await marches.play("""
        ann /encounter start
        ann /add name:Aldric
        ann /hit name:Aldric amount:2
        ann /encounter referee user:@ref
    """)
    assert "Count in the campaign" not in (await marches.ann.press("^Act$")).labels
    await marches.ref.press("^Act$")
    assert "now counts in Marches" in (await marches.ref.press("Count in the campaign")).public
    await marches.play("ann /encounter end")
    assert "HD 4/6" in await sheet(marches, "Aldric")


async def test_a_fight_counts_in_a_campaign_that_its_starter_then_begins(table):
    await table.play("""
        ann /encounter start
        ann /campaign create name:Marches
        ann /roster add name:Aldric stats:"6 HD"
        ann /add name:Aldric
        ann /hit name:Aldric amount:2
        ann /encounter end
    """)
    assert "HD 4/6" in await sheet(table, "Aldric")


@pytest.mark.parametrize("side", ["Foes", "Cult"])
async def test_joining_the_foes_does_not_give_their_numbers(table, side):
    await table.play(f"""
        ref /encounter start
        ref /encounter set option:enemy_health value:words
        ann /join name:Spy stats:"2 HD" side:{side}
        ref /add name:Priest stats:"7 HD" side:{side}
    """)
    assert "7/7" not in table.board + (await table.ann("/show name:Priest")).text
    await table.play(f"ref /edit name:Spy side:{side}")
    assert "7/7" in table.board


async def test_whatever_ends_unplayed_is_secret(marches):
    await marches.play("ref /encounter start\nref /add name:troll\nref /encounter end")
    await marches.play("ref /encounter start\nref /add name:ogre\nref /next\nref /encounter end")
    told = (await marches.ann("/campaign chronicle")).private
    assert ("Troll" in told, "Ogre" in told) == (False, True)
    assert "Troll" in (await marches.ref("/campaign chronicle")).private


async def test_a_players_own_fight_has_the_built_in_rank_table(marches):
    await marches.play('ref /deck action rank:9 name:Xyzzy cues:"it says plugh"')
    for person, knows in ((marches.ann, False), (marches.ref, True)):
        told = [str(await person.complete('/deck action rank:""'))]
        for line in (
            "/encounter start",
            '/add name:Pet stats:"7 HD, fantasy"',
            '/deck build creature:Pet cards:"AS 9S"',
            *["/deck peek", "/next", "/next", "/next", "/deck seen", "/lore", "/encounter log", "/encounter end"],
        ):
            told.append((await person(line)).text)
        assert ["Xyzzy" in told[0], "Xyzzy" in told[4], "Xyzzy" in told[8], "plugh" in str(told)] == [knows] * 4
        assert ("Xyzzy" in str(told)) == knows


async def test_earlier_fights_can_be_read_and_an_empty_one_leaves_no_trace(table):
    await table.play("""
        ref /encounter start name:Finale
        ref /add name:Orc
        ref /add name:Lurker stats:"2 HD" hidden:true
        ref /encounter end
        bob /encounter start
        bob /encounter end
    """)
    await table.restart()
    assert b"Lurker" in (await table.ref("/encounter export")).files["encounter.json"]
    await table.play("ref /undo\nref /redo\nbob /encounter start name:Sequel\nbob /add name:Troll")
    for person, secrets in ((table.ref, True), (table.bob, False)):
        assert "Troll" in (await person("/encounter log")).private
        assert len(person.find("An earlier fight")[1]["options"]) == 1
        assert "Orc joins" in (await person.pick("An earlier fight", "Finale")).private
        assert (b"Lurker" in (await person.press("Export")).files["encounter.txt"]) == secrets


async def test_a_fight_whose_combatants_were_all_removed_is_not_empty(table):
    await table.play("ref /encounter start\nref /add name:Orc\nref /encounter end\nref /encounter start")
    await table.play("ref /add name:Troll\nref /remove name:Troll\nref /encounter end")
    assert "Troll" in (await table.ref("/encounter log")).private


async def test_a_page_of_the_log_reads_only_what_it_shows(table, monkeypatch):
    await table.play('ref /encounter start\nref /add name:Orc stats:"99 HD" count:60 separate:true')
    everyone = ", ".join(f"Orc {n}" for n in range(1, 61))
    for _ in range(20):
        await table.ref(f'/hit name:"{everyone}" amount:1')
    read, events = [], store.LoggedEvents.__iter__
    monkeypatch.setattr(store.LoggedEvents, "__iter__", lambda self: (read.append(e) or e for e in events(self)))
    await table.ref("/encounter log")
    assert 15 <= len(read) < 15 * 10


async def test_only_a_change_to_what_the_fight_wrote_prevents_an_undo(marches):
    await marches.play("""
        ref /encounter start
        ref /add name:Aldric
        ref /hit name:Aldric amount:2
        ref /encounter end
        ref /roster edit name:Aldric notes:Limps stats:mace
        ref /undo
    """)
    assert "HD 6/6\n6 HD, mace, chain\n*Limps*" in await sheet(marches, "Aldric")
    await marches.play("ref /redo\nref /roster edit name:Aldric heal:1")
    assert "too late" in (await marches.ref("/undo")).refusal


async def test_the_fallen_a_sunk_ship_and_a_jousts_winner_are_each_said_rightly(marches):
    await marches.play("""
        ref /encounter start
        ref /add name:Aldric side:Party
        ref /add name:Guy stats:"4 HD"
        ref /add name:Gull stats:bireme
        ref /joust start first:Aldric second:Guy
        ref /joust pick knight:Aldric aim:"Fess pale" position:"Shield high"
        ref /joust pick knight:Guy aim:Helm position:"Shield low"
    """)
    while (await marches.encounter()).header.part(Jousts):
        await marches.play('ref /joust pick knight:Aldric aim:"Fess pale" position:"Steady seat"')
        await marches.play('ref /joust pick knight:Guy aim:Helm position:"Steady seat"')
    await marches.play('ref /hit name:"Gull, Aldric" amount:99\nref /encounter end')
    told = (await marches.bob("/campaign chronicle")).private
    assert re.search(r"Aldric jousted with Guy: \w+ wins", told)
    assert re.search(r"Gull [^;]* \(sunk\)", told)
    assert "won by Foes" in told
    assert "Fallen, and no better for rest: Aldric" in (await marches.ref("/campaign advance days:3")).public
