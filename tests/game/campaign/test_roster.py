import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.roster import importing
from bot.files.roster.reading import read_roster
from bot.files.roster.rows import RosterRow, write_roster
from bot.files.roster.wounds import with_wounds_text, wounds_text
from bot.game.campaign import wounds
from bot.game.campaign.roster import EntryEdit, NewEntry, Nursing
from bot.game.campaign.state import RosterEntry
from bot.game.combat.lasting import Drained, Recovering
from bot.game.combat.overrides import Hit
from bot.game.core.state import LastingPart
from bot.game.creatures import server_bestiary
from bot.game.encounter.combatants import Add
from bot.game.magic.daily import SpellsSpent
from bot.game.siege.vessels import Vessel
from bot.game.siege.walls import Works
from bot.rules.core.health import Health
from bot.rules.core.refusal import Refusal
from bot.rules.core.stats import Stats
from tests.support.campaign import Marches, caller
from tests.support.game import ANN, BOB


async def bring(marches, rows):
    return await marches.change(lambda books: importing.import_rows(books, rows, marches.dice))


async def test_players_keep_their_own_and_nobody_elses(marches):
    assert (await marches.apply(NewEntry("Bryn", "fighter 2, sword"), BOB)).player == BOB.user
    edited = await marches.apply(EntryEdit("Bryn", level=3, notes="Owes 5 gold"), BOB)
    assert (edited.stats, edited.level, edited.notes) == ("fighter 3, sword", 3, "Owes 5 gold")
    for command in (
        NewEntry("Spy", "1 HD", ANN.user),
        EntryEdit("Aldric", notes="x"),
        EntryEdit("Bryn", nursing=Nursing(heal=1)),
        EntryEdit("Bryn", player=ANN.user),
        EntryEdit("Bryn", release=True),
    ):
        with pytest.raises(Refusal, match="referee"):
            await marches.apply(command, BOB)
    with pytest.raises(Refusal, match="already on the roster"):
        await marches.apply(NewEntry("ÁLDRIC", "1 HD"), BOB)


async def test_new_stats_keep_old_wounds(marches):
    await marches.fight(Add("Aldric"), Hit("Aldric", 2), Add("Watch"), Hit("Watch", 6))
    assert (await marches.apply(EntryEdit("Aldric", "4 HD, plate"), ANN)).stats == "4 HD, sword, plate"
    assert await marches.health("Aldric") == "HD 2/4"
    await marches.apply(EntryEdit("Watch", count=15))
    assert await marches.health("Watch") == "15/15 left"


async def test_an_entry_outlives_the_monster_that_it_names(marches):
    servers = marches.encounters.servers
    await servers.change(1, lambda server: server_bestiary.save_entry(server, "Gloomhound", "5 HD"))
    await marches.enrol("Fang", "gloomhound, leather", None, 2)
    await servers.change(1, lambda server: server_bestiary.delete_entry(server, "Gloomhound"))
    await marches.start(Add("Fang"))
    assert (await marches.present())["Fang"].stats.line() == "2x, 5 HD, leather"


async def test_a_second_import_makes_no_duplicate_and_cures_nobody(marches):
    rows = [RosterRow(name="aldric", stats="3 HD, sword, chain"), RosterRow(name="Bryn", stats="2 HD")]
    await marches.fight(Add("Aldric"), Hit("Aldric", 1))
    assert await bring(marches, rows) == importing.Imported(added=1, updated=1, unchanged=0, unread=())
    assert await bring(marches, rows) == importing.Imported(added=0, updated=0, unchanged=2, unread=())
    assert (await marches.health("Aldric"), (await marches.entry("Aldric")).player) == ("HD 2/3", ANN.user)


async def test_an_import_is_all_or_nothing(marches):
    rows = [RosterRow(row=n, name=f"N{n}", stats="1 HD", wounds=text) for n, text in enumerate(["", "lost 2", "?"], 2)]
    with pytest.raises(Refusal, match=r"(?s)Row 3: .*Row 4: "):
        await bring(marches, rows)
    with pytest.raises(Refusal, match="at most 2,000 entries, and this would make 2,001"):
        await bring(marches, [RosterRow(name=f"N{n}", stats="1 HD") for n in range(1999)])
    assert len((await marches.books()).all(RosterEntry)) == 2


async def test_an_import_rolls_only_so_many_hit_points(database):
    marches = await Marches(database).found("odnd")
    with pytest.raises(Refusal, match="Row 102: That rolls more than 200,000"):
        await bring(marches, [RosterRow(row=n, name=f"N{n}", stats="2000x, 5 HD") for n in range(1, 110)])


@pytest.mark.parametrize(("kind", "rules"), [("csv", "d6"), ("tsv", "odnd"), ("xlsx", "d6")])
async def test_an_export_imports_back_unchanged(database, kind, rules):
    marches = await Marches(database).found(rules)
    await marches.enrol("=SUM(A1)", "1/2 HD, club", BOB.user, 6, 2, "-2 to hit; @everyone")
    gull = await marches.enrol("Gull", "bireme")
    await marches.change(lambda books: books.put(gull.but(damage=(Vessel(lost_move=1),))))
    await marches.fight(Add("Watch"), Add("Gull"), Hit("Watch, Gull", 1))
    await marches.fight(Add("Aldric"), Hit("Aldric", 2), rules="odnd")
    await marches.apply(EntryEdit("=SUM", nursing=Nursing(hurt=1, dead=True)))
    books = await marches.books()
    rows = read_roster(write_roster(importing.rows_of(books), kind), books.server.bestiary, rules)
    assert await bring(marches, rows) == importing.Imported(added=0, updated=0, unchanged=4, unread=())
    await marches.campaigns.found(caller(guild=2, channel=2), "Far", rules)
    far = caller(guild=2, channel=2)
    copy, _ = await marches.campaigns.change(far, lambda new: importing.import_rows(new, rows, marches.dice))
    assert copy.all(RosterEntry) == books.all(RosterEntry)


_TERMS = st.from_regex(r"(lost|HD|HP|points|rolled|dead|fallen|Move) ?[0-9./ \[\]]{0,6}", fullmatch=True) | st.text(
    max_size=8
)


@settings(max_examples=60)
@given(st.lists(_TERMS, max_size=3), st.sampled_from([Health(sizes=(12,)), Health(scale="HP", count=2, sizes=(3, 5))]))
def test_any_wounds_cell_reads_soundly_or_is_refused(terms, health):
    entry = wounds.with_health(RosterEntry(id=1, name="A", stats="1 HD", health=health), health)
    try:
        read = with_wounds_text(entry, "; ".join(terms), Stats())
    except Refusal:
        return
    assert wounds.is_sound(read.health)
    again = with_wounds_text(entry, wounds_text(read, Stats()), Stats())
    assert again.health.share_left == read.health.share_left


async def test_hit_points_in_a_file_need_no_dice(database):
    marches, rolled = await Marches(database).found("odnd"), "rolled" + " 17" * 2000
    rows = [RosterRow(row=n, name=f"N{n}", stats="2000x, 5 HD", wounds=f"unhurt; {rolled}") for n in range(1, 110)]
    assert (await bring(marches, rows)).added == 109


DAMAGE = [
    ("bireme", "Move 1/2", Vessel(lost_move=1)),
    ("bireme", "Move 0/2; crew over the side", Vessel(lost_move=2, abandoned="over the side")),
    ("stone wall", "moat filled; gap blocked", Works(moat_filled=True, blocked=True)),
    ("fighter 4", "drained 2", Drained(levels=2)),
    ("fighter 4", "recovering 14", Recovering(days=14)),
    ("magic-user 5", "spells cast 2/0/1", SpellsSpent(by_level=(2, 0, 1))),
]


@pytest.mark.parametrize(("stats", "cell", "part"), DAMAGE)
async def test_lasting_damage_is_written_and_read_in_words(marches, stats, cell, part):
    await bring(marches, [RosterRow(name="It", stats=stats, wounds=cell.upper())])
    assert (await marches.entry("It")).damage == (part,)
    assert importing.rows_of(await marches.books())[-1].wounds == cell
    with pytest.raises(Refusal, match="do not fit"):
        await bring(marches, [RosterRow(name="Men", stats="2x, 1 HD", wounds=cell)])


def test_every_kind_of_lasting_damage_has_words():
    assert set(LastingPart.__subclasses__()) == {type(part) for *_, part in DAMAGE}


async def test_a_new_size_in_a_file_is_of_those_who_stand(marches):
    await marches.fight(Add("Watch"), Hit("Watch", 6))
    await bring(marches, [RosterRow(name="Watch", stats="12x, 2 HD, spear")])
    assert await marches.health("Watch") == "9/12 left"
    await bring(marches, [RosterRow(name="Watch", stats="9x, 2 HD, spear")])
    assert await marches.health("Watch") == "9/9 left"


@pytest.mark.parametrize("edit", [EntryEdit("Aldric", count=2), EntryEdit("Aldric", stats="2x")])
async def test_a_player_cannot_raise_the_fallen_by_recruiting(marches, edit):
    await marches.fight(Add("Aldric"), Hit("Aldric", 3))
    with pytest.raises(Refusal, match="Only the referee"):
        await marches.apply(edit, ANN)


async def test_rolled_hit_points_outlast_recruits_and_a_new_level(database):
    marches = await Marches(database).found("odnd")
    rows = [
        RosterRow(name="Levy", stats="3x, 1 HD", wounds="lost 1; rolled 7 8 9"),
        RosterRow(name="Bryn", stats="fighter 2", wounds="rolled 19"),
    ]
    await bring(marches, rows)
    sizes = (await marches.apply(EntryEdit("Levy", count=4))).hit_points
    assert (sizes[:2], len(sizes), max(sizes[2:]) <= 6) == ((8, 9), 4, True)
    assert (await marches.apply(EntryEdit("Bryn", level=3))).hit_points == (19,)  # more than three dice can give
    assert (await marches.apply(EntryEdit("Bryn", level=2))).hit_points[0] <= 12


async def test_a_printed_block_is_stored_in_the_bots_own_terms(database):
    marches = await Marches(database).found("odnd")
    new = NewEntry("Eels", "Eels (2): AC 6; HD 2; hp 5, 11; ML 10; XP 20", notes="Tame")
    entry = await marches.apply(new)
    assert (entry.stats, entry.hit_points) == ("2x, 2 HD, AC 6, morale 4, HP 5/11", (5, 11))
    assert entry.notes == "Tame; XP 20"
    assert "became morale 4" in new.remarks[0]
    edit = EntryEdit("Eels", stats="MV 60' (20'), hp 7, 8, Save F1")
    entry = await marches.apply(edit)
    assert (entry.hit_points, entry.notes) == ((7, 8), "Tame; XP 20; Save F1")
    assert "move 6" in edit.remarks[0]
