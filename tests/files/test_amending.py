"""A roster file's rows for those who are already on the roster."""

import asyncio
import threading
from unittest.mock import patch

import pytest

from bot.display.campaign.imports import roster_imported
from bot.files.roster import importing
from bot.files.roster.rows import write_roster
from bot.game.campaign import ledger
from bot.game.campaign.roster import EntryEdit
from bot.game.campaign.state import RosterEntry
from bot.rules.core import Refusal
from bot.rules.creatures import Bestiary
from tests.support.campaign import Marches, caller
from tests.support.transfers import transfers_of

KNIGHT = "fighter 6, sword, chain"


async def bring(marches, content):
    content = content.encode() if isinstance(content, str) else content
    return await transfers_of(marches.encounters).import_roster(caller(), content)


@pytest.mark.parametrize(
    ("was", "headings", "cells", "now"),
    [
        (KNIGHT, "Weapon", "mace", "fighter 6, mace, chain"),
        (KNIGHT, "Weapon,Armor,Shield", ",-,yes", f"{KNIGHT}, shield"),
        (KNIGHT, "Notes", "Owes 5 gold", KNIGHT),
        (KNIGHT, "Class", "Fighter", KNIGHT),
        (KNIGHT, "Class", "Cleric", "cleric 6, sword, chain"),
        (KNIGHT, "Level", "7", "fighter 7, sword, chain"),
        (KNIGHT, "HP", "30", f"{KNIGHT}, HP 30"),
        (KNIGHT, "Armor,Weapon", "none,none", "fighter 6"),
        (KNIGHT, "Missile", "none", KNIGHT),
        (KNIGHT, "Stats", '"fighter 6, sword"', "fighter 6, sword"),
        (f"{KNIGHT}, shield, mounted", "Shield,Mounted", "no,FALSE", KNIGHT),
        ("fighter 6, 9 HD", "Class,Level", "fighter,6", "fighter 6, 9 HD"),
        ("3 HD, sword, long bow", "Weapon,Level", "sword,5", "3 HD, sword, long bow"),
        ("12x, 2 HD, spear", "Count", "20", "20x, 2 HD, spear"),
        ("ogre, sword", "Armor", "plate", "ogre, sword, plate"),
        ("dwarf, mace", "Class,Level,HP", "Dwarf,3,14", "dwarf, fighter 3, mace, HP 14"),
    ],
)
async def test_a_row_changes_only_what_its_cells_give(marches, was, headings, cells, now):
    await marches.enrol("Bryn", was)
    await bring(marches, content := f"Name,{headings}\nBryn,{cells}\n")
    assert Bestiary().read((await marches.entry("Bryn")).stats, "d6") == Bestiary().read(now, "d6")
    assert (await bring(marches, content))[1].unchanged == 1


async def test_a_second_import_of_new_entries_changes_nothing(marches):
    content = (
        "Name,Class,Level,HP,Weapon,Armor,Shield,STR\n"
        "Gimli,Dwarf,3,14,sword/long bow,chain,yes,17\nOgre,,,20,axe,,no,\nHero,,5,,,none,no,9\n"
    )
    assert [((await bring(marches, content))[1].unchanged) for _ in range(2)] == [0, 3]


async def test_a_column_that_is_kept_as_a_note_leaves_the_other_notes(marches):
    await marches.apply(EntryEdit("Aldric", notes="Owes 5 gold"))
    for content in ("Name,STR,DEX\nAldric,16,9", "Name,STR\nAldric,17"):
        await bring(marches, content)
    assert (await marches.entry("Aldric")).notes == "Owes 5 gold; DEX: 9; STR: 17"


async def test_a_new_name_still_needs_stats(marches):
    with pytest.raises(Refusal, match=r"Row 3: .*Aldrik.* has no stats"):
        await bring(marches, "Name,Notes\nAldric,Tall\nAldrik,Short")


async def test_the_reply_says_what_changed(marches):
    books, result = await bring(marches, "Name,Weapon,Notes\nAldric,mace,Tall\nWatch,spear,\nOdo,sling,")
    assert roster_imported(books, result).panels[0].text.splitlines() == [
        "The roster of **Marches** is imported: 1 added, 1 changed, 1 already so.",
        "Added **Odo**.",
        "The file gives no class or hit dice for **Odo**, so each has 1 HD.",
        "- **Aldric**: 3 HD, mace, chain (was 3 HD, sword, chain); new notes",
    ]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
async def test_an_export_is_not_second_guessed(database, kind):
    marches = await Marches(database).found("odnd")
    for name, stats in (("Gimli", "dwarf"), ("Odo", "sword, HP 30"), ("Ogre", "fighter"), ("Host", "2000x, 2 HD")):
        await marches.enrol(name, stats, None, None, 3, "Zoë’s 🐉")
    books = await marches.books()
    _, result = await bring(marches, write_roster(importing.rows_of(books), kind))
    assert (result.unchanged, books.find_entry("Host").notes) == (6, "Zoë’s 🐉")


@pytest.mark.parametrize("step", ["read_file", "import_file"])
async def test_the_campaign_goes_on_while_a_file_is_read_and_no_change_is_lost(marches, step):
    real, entered, released = getattr(importing, step), threading.Event(), threading.Event()

    def held(*arguments):
        entered.set()
        assert released.wait(60)
        return real(*arguments)

    with patch.object(importing, step, held):
        bringing = asyncio.create_task(bring(marches, "Name,Weapon\nAldric,mace\nOdo,sling"))
        await asyncio.to_thread(entered.wait)
        await marches.change(lambda books: ledger.award(books, 1, "gold", None, None))
        await marches.apply(EntryEdit("Aldric", "plate"))
        await marches.enrol("Bryn", "2 HD")
        released.set()
        await bringing
    lines = [entry.stats for entry in (await marches.books()).all(RosterEntry)]
    assert lines == ["3 HD, mace, plate", "12x, 2 HD, spear", "2 HD", "sling"]
