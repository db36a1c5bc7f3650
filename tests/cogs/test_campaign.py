import re
from unittest.mock import patch

import discord
import pytest

from tests.support.secrets import sweep_as_player


@pytest.fixture
async def marches(table):
    await table.play("""
        ref /campaign create name:Marches
        ref /roster add name:Aldric stats:"3 HD, sword, chain" player:@ann
    """)
    return table


async def test_channels_threads_and_servers_each_find_their_own(marches):
    table = marches
    table.go("other")
    assert "Aldric" in (await table.bob("/roster list")).private
    assert "referees of other campaigns" in (await table.bob("/campaign create name:Isles")).refusal
    await table.play("""
        ref /campaign create name:Isles
        ref /campaign referee user:@bob
        ref /campaign referee user:@ref remove:true
    """)
    assert "Aldric" not in (await table.bob("/roster list")).private
    table.go("thread")
    assert "Marches" in (await table.bob("/campaign status")).private
    assert "referee" in (await table.bob("/campaign use name:Isles")).refusal
    table.go("third")
    assert "Aldric" in (await table.ann("/roster list")).private
    table.go("table")
    assert "stays with its campaign" in (await table.bob("/campaign create name:Mine")).public
    assert "Marches" in (await table.bob("/campaign status")).private
    table.go("third")
    await table.play("bob /campaign use name:isl")
    table.go("far")
    assert "no campaign" in (await table.ref("/campaign use name:Marches")).refusal
    assert not await table.ref.complete("/roster show name:A")


async def test_only_the_referee_changes_it_even_after_starting_an_encounter(marches):
    await marches.play('ref /tracker set name:Rations value:3\nann /encounter start\nann /add name:Orc stats:"1 HD"')
    for line in (
        "/campaign advance days:1",
        "/campaign note text:Hello",
        "/campaign set healing:9",
        "/campaign referee user:@ann",
        "/campaign forget creature:orc",
        "/campaign export",
        "/campaign delete",
        "/ledger add amount:5",
        "/ledger split",
        "/ledger reverse",
        "/tracker set name:Rations value:9",
        "/tracker add name:Rations amount:1",
        "/tracker remove name:Rations",
        "/encounter save name:Mine",
        "/encounter discard name:Mine",
        '/bestiary save name:Pet stats:"9 HD"',
    ):
        assert "referee" in (await marches.ann(line)).refusal, line
    marches.go("other")
    for line in ("/roster import", "/campaign import"):
        assert "referee" in (await marches.ann(line, file=("a.csv", b"name,hd\nA,1\n"))).refusal


async def test_a_campaigns_referee_keeps_the_bestiary_and_an_encounters_does_not(table):
    await table.play('ann /campaign create name:Isles\nann /bestiary save name:Basher stats:"9 HD" cards:"AD JC"')
    table.go("other")
    await table.play("bob /encounter start\nbob /add name:Basher")
    assert "has no deck" in (await table.bob("/deck peek creature:Basher")).refusal
    table.go("table")
    await table.play("ann /encounter start\nann /encounter referee user:@bob\nbob /add name:Basher")
    assert "has no deck" in (await table.bob("/deck peek creature:Basher")).refusal
    await table.play("ann /add name:Basher")
    assert "J♣" in (await table.ann('/deck peek creature:"Basher 2"')).private


async def test_a_manager_sees_no_secret_until_taking_over_in_public(table):
    await table.play("ann /campaign create name:Isles\nann /tracker set name:Doom value:2 max:6 secret:true")
    assert "Doom" not in (await table.ref("/tracker show")).text
    assert "taken over" in (await table.ref("/campaign referee user:@ref")).public
    assert "Doom 2/6 ▰▰▱▱▱▱" in (await table.ref("/tracker show")).private


async def test_a_second_fight_is_refused_with_the_other_channel(marches):
    await marches.play("ref /encounter start\nann /join")
    first = marches.channel.id
    marches.go("other")
    await marches.play("ref /encounter start")
    assert f"Aldric is already in a fight, in <#{first}> (table)" in (await marches.ann("/join")).refusal


async def test_the_ledger_is_corrected_by_reversal(marches):
    seen = await marches.play("""
        bob /roster add name:Bryn stats:"2 HD"
        ref /ledger add amount:1251 reason:"Ogre hoard"
        ref /ledger add amount:300 kind:xp name:Aldric
        ref /ledger split
    """)
    assert "Bryn +625 gold, now 625" in seen.public
    assert "The party -1,250 gold, now 1" in seen.public
    assert "625 gold · 300 XP" in (await marches.ann("/roster show name:Aldric")).private
    assert "The party +1,250 gold, now 1,251" in (await marches.ref("/ledger reverse")).public
    assert "already been reversed, by entry 4" in (await marches.ref("/ledger reverse entry:3")).refusal
    shown = (await marches.ann("/ledger show name:Bryn")).private
    assert "Bryn -625 gold · reverses #3" in shown
    assert "Aldric" not in shown
    assert "gold, debts or experience" in (await marches.ann("/roster remove name:Aldric")).refusal
    assert "300 XP, which goes to the party" in (await marches.ref("/roster remove name:Aldric")).public
    assert "The party +300 XP" in (await marches.ann("/ledger show")).private


async def test_the_chronicle_is_dated_paged_and_exported(marches):
    for day in range(1, 8):
        await marches.play(f'ref /campaign note text:"Note *{day}*"\nref /campaign advance days:1')
    page = (await marches.ann("/campaign chronicle")).private
    assert ("Note *7*" in page, "Note *2*" in page) == (True, False)
    assert "Day 2" in (await marches.ann.press("Older")).private
    markdown = (await marches.ann("/campaign chronicle file:true")).files["chronicle.md"].decode()
    assert markdown.startswith("# The chronicle of Marches\n\n**Day 1**")
    assert markdown.endswith("Note \\*7\\*\n")


async def test_a_roster_of_two_thousand_fits_discord(marches):
    rows = "".join(f"{'*_' * 22}😀{n:04},2000x 100 HD,<@{marches.bob.id}>,100\n" for n in range(1999))
    seen = await marches.ref("/roster import", file=("big.csv", f"name,stats,player,level\n{rows}".encode()))
    assert "1,999 added" in seen.public
    assert "2000 entries" in (await marches.ann("/roster list")).private
    assert "Page 2 of" in (await marches.ann.press("Later page")).private
    for line in ("/roster show name:*", "/join name:", "/add name:", "/ledger split names:Aldric,"):
        assert len(await marches.bob.complete(line)) == 25
    assert "at most 2,000" in (await marches.ref('/roster add name:More stats:"1 HD"')).refusal
    await marches.play("ref /campaign status\nref /campaign advance days:1\nref /encounter start")
    assert "at most 200" in (await marches.ref("/add name:party")).refusal


async def test_a_big_upload_is_refused_unread(marches):
    with patch.object(discord.Attachment, "read") as read:
        assert "at most 8 MB" in (await marches.ref("/roster import", file=("a.csv", bytes(8_000_001)))).refusal
    assert not read.called


async def test_export_import_and_delete(marches):
    exported = await marches.ref("/campaign export")
    assert not exported.public
    file = ("campaign.json", exported.files["campaign.json"])
    assert "already has a campaign called Marches" in (await marches.ref("/campaign import", file=file)).refusal
    await marches.play("ref /encounter start\nann /join\nref /campaign delete")
    button = marches.ref.find("Delete for good")
    assert "deleted" in (await marches.ref.press(button)).public
    assert "out of date" in (await marches.ref.press(button)).refusal
    assert "1 entry" in (await marches.ref("/campaign import", file=file)).public
    await marches.play("ref /encounter end\nref /undo\nref /undo")


async def test_a_saved_encounter_starts_by_name(marches):
    await marches.play("""
        ref /encounter start rules:2d6 name:Ambush
        ref /add name:orc count:6
        ref /encounter save name:Ford intro:"Horns sound"
        ref /encounter end
    """)
    await marches.restart()
    assert "Orc" not in (await marches.ann("/campaign chronicle")).private
    assert "no scenario" in (await marches.ann("/encounter start scenario:Ford")).refusal
    seen = await marches.ref("/encounter start scenario:ford")
    assert all(word in seen.public for word in ("Ambush", "2d6", "6/6 left", "Horns sound"))
    await marches.play("ref /hit name:Orc amount:1\nref /encounter end")
    assert "Orcs 5/6 left" in (await marches.ann("/campaign chronicle")).private


async def test_lore_is_found_by_the_name_that_the_table_knew(marches):
    await marches.play("""
        ref /encounter start
        ref /add name:Cinder stats:"red dragon"
        ref /creature reveal
        ref /encounter end
    """)
    for typed in ("cin", "red"):
        assert "bare patch" in (await marches.ann(f"/lore creature:{typed}")).private


async def test_no_campaign_secret_reaches_a_player(marches):
    await marches.play("""
        ref /roster add name:"Old ally" stats:"2 HD"
        ref /tracker set name:Rations value:5
        ref /tracker set name:Zzyzx value:1 max:6 per_day:1 secret:true
        ref /tracker add name:Zzyzx amount:1
        ref /campaign note text:"The quokka lies" secret:true
        ref /campaign advance days:1
        ref /encounter start
        ann /join
        ref /add name:Wyrm stats:"30 HD, fantasy"
        ref /deck build creature:Wyrm cards:"AD JC"
        ref /creature weakness name:"Xylem sap" rumor:"Xylem drips"
        ref /creature weakness name:"Soft belly"
        ref /creature reveal weakness:Soft
        ref /deck draw
        ref /add name:Narwhal stats:"7 HD, fantasy" hidden:true
        ref /creature weakness creature:Narwhal name:"Vorpal horn"
        ref /creature reveal creature:Narwhal
        ref /encounter save name:"Wombat lair" intro:"Wombats!"
        ref /encounter end
        ref /campaign export
        ref /campaign chronicle file:true
        ref /encounter start
    """)
    assert "Soft belly: Any attack on it has +2" in (await marches.ann("/lore creature:wyrm")).private
    markers = "zzyzx|quokka|xylem|narwhal|vorpal|wombat|J♣|A♦"
    assert "Narwhal" not in (await marches.ann("/lore creature:Narwal")).refusal
    assert "Wombat" not in (await marches.ann("/encounter start scenario:Womb")).refusal
    assert b"quokka" not in (await marches.ann("/campaign chronicle file:true")).files["chronicle.md"]
    assert await sweep_as_player(marches, marches.ann, markers, ["Zzy"], {"creature": "Wyrm"}) > 300


async def test_a_referee_role_limits_who_begins_a_campaign(table):
    await table.play('ref /bestiary save name:Basher stats:"9 HD"\nann /campaign create name:Isles')
    await table.play("ref /settings referee_role:@Managers")
    table.go("other")
    assert "referee role" in (await table.bob("/campaign create name:Peek")).refusal
    await table.play("ann /campaign create name:Second")


async def test_nobody_begins_a_campaign_to_read_the_servers_secrets(table):
    await table.play('ref /bestiary save name:Basher stats:"9 HD" cards:"AD JC"')
    assert "secrets" in (await table.bob("/campaign create name:Peek")).refusal
    assert "J♣" not in (await table.bob("/bestiary show name:Basher")).text
    await table.play("ref /campaign create name:Isles\nref /campaign referee user:@bob")
    assert "J♣" in (await table.bob("/bestiary show name:Basher")).text


async def test_a_manager_finds_and_deletes_a_campaign_that_has_no_channel(table):
    await table.play("ann /campaign create name:Isles")
    await table.play("ann /campaign referee user:@bob\nbob /campaign create name:Mine\nbob /campaign use name:Isles")
    assert "Mine: bob" in (await table.ref("/settings")).private
    assert "referee" in (await table.ref("/campaign delete name:Mine")).refusal
    await table.play("ref /campaign referee user:@ref campaign:Mine\nref /campaign delete name:Mine")
    assert "Mine is deleted" in (await table.ref.press("Delete for good")).public


async def test_on_a_new_server_only_a_referee_of_the_file_imports_it(table):
    await table.play("ann /campaign create name:Isles")
    file = ("campaign.json", (await table.ann("/campaign export")).files["campaign.json"])
    table.go("far")
    assert "referee" in (await table.bob("/campaign import", file=file)).refusal
    assert "is imported" in (await table.ann("/campaign import", file=file)).public


@pytest.fixture
async def with_monsters(marches):
    await marches.play("""
        ref /bestiary save name:Basher stats:"9 HD, fantasy" cards:"AD JC" about:"All fists"
        ref /bestiary save name:Lurker stats:"5 HD, fantasy" cards:"AH 3H"
        ref /bestiary save name:Unused stats:"2 HD"
        ref /roster add name:Pet stats:basher
        ref /encounter start
        ref /add name:Lurker
        ref /encounter save name:Cellar
        ref /creature weakness name:"Soft belly"
        ref /creature reveal
        ref /encounter end
        ref /deck action rank:3 name:Stomp hits:4
        ref /deck action rank:J name:Gore hits:5
    """)
    file = ("campaign.json", (await marches.ref("/campaign export")).files["campaign.json"])
    marches.go("far")
    return file


async def test_the_servers_monsters_and_rank_table_move_with_a_campaign(marches, with_monsters):
    assert not (await marches.ref("/campaign import", file=with_monsters)).private
    await marches.restart()
    assert "All fists" in (await marches.ref("/bestiary show name:Basher")).text
    assert "2 HD" in (await marches.ref("/bestiary show name:Unused")).text
    assert "Stomp" in (await marches.ref("/deck action")).private
    await marches.play("ref /encounter start scenario:Cellar\nref /add name:Pet")
    assert "J♣" in (await marches.ref("/deck peek creature:Pet")).private
    assert "3♥" in (await marches.ref("/deck peek creature:Lurker")).private


async def test_an_import_leaves_the_new_servers_own_monsters_alone(marches, with_monsters):
    await marches.play("""
        ref /bestiary save name:Basher stats:"4x, 2 HD"
        ref /bestiary save name:Lurker stats:"6 HD, fantasy" cards:"AS 2S"
        ref /deck action rank:J name:Hug
    """)
    told = (await marches.ref("/campaign import", file=with_monsters)).private
    assert ("Imported Basher" in told, "J Gore" in told, "Stomp" in told) == (True, True, False)
    assert re.search("(?s)3 Stomp.*J Hug", (await marches.ref("/deck action")).private)
    assert "2 HD" in (await marches.ref("/bestiary show name:Basher")).text
    assert "HD 9/9" in (await marches.play("ref /encounter start scenario:Cellar\nref /add name:Pet")).public
    assert "J♣" in (await marches.ref("/deck peek creature:Pet")).private
    assert "Soft belly (known): Any attack on it has +2" in (await marches.ref("/encounter status")).private
    assert "Soft belly" not in (await marches.ref("/add name:Other stats:Lurker")).text


async def test_an_import_changes_no_rank_under_another_campaign(marches, with_monsters):
    await marches.play("ref /campaign create name:Isles")
    assert "3 Stomp" in (await marches.ref("/campaign import", file=with_monsters)).private
    assert "Stomp" not in (await marches.ref("/deck action")).private


async def test_every_bad_row_is_accounted_for(marches):
    rows = "".join(f"N{n},{'1 HD' if n % 2 else 'x' * 60},\n" for n in range(3, 1900))
    file = ("a.csv", f"name,stats,wounds\nLame,1 HD,lost 7\n{rows}".encode())
    refusal = (await marches.ref("/roster import", file=file)).refusal
    *named, last = map(int, re.findall(r"[Rr]ow ([0-9]+)", refusal))
    assert "949 bad rows" in refusal
    assert [*named, last] == list(range(2, last + 1, 2))
    assert refusal.endswith(f"and {949 - len(named)} more from row {last} on.")


async def test_a_roster_too_big_for_csv_comes_as_a_workbook(marches):
    rows = "".join(f"N{n},1 HD,{'x' * 1000}\n" for n in range(30))
    await marches.ref("/roster import", file=("a.csv", f"name,stats,notes\n{rows}".encode()))
    with patch("cogs.roster.UPLOAD_BYTES", 20_000):
        (file,) = (await marches.ref("/roster export")).files.items()
    assert file[0] == "roster.xlsx"
    assert "31 already so" in (await marches.ref("/roster import", file=file)).public


async def test_experience_is_split_without_being_pooled_first(marches):
    assert "Aldric +900 XP" in (await marches.ref("/ledger split amount:900 kind:xp")).public
    assert "has only 0 gold" in (await marches.ref("/ledger split amount:900")).refusal


async def test_an_edit_says_what_the_new_stats_lack(table):
    await table.play('ref /encounter start rules:odnd\nref /add name:Bryn stats:"fighter 2, sword"')
    told = (await table.ref('/edit name:Bryn stats:"dual wield"')).text
    assert "gains nothing from dual wield" in told
    assert "rolled" not in told


async def test_between_fights_the_rules_in_play_are_the_campaigns(table):
    await table.play("ref /campaign create name:Marches rules:odnd")
    assert "odnd rules" in (await table.ann("/rule topic:morale")).private


async def test_a_group_is_counted_as_it_joins_and_the_fallen_are_marked_at_the_end(table):
    assert "Orcs (6) join Foes" in (await table.play("ref /encounter start\nref /add name:orc count:6")).public
    assert "0/6 left · down" in (await table.play("ref /hit name:Orc amount:6\nref /encounter end")).public


async def test_longer_headings_are_read_as_stats_and_unknown_ones_are_named(marches):
    file = ("a.csv", b"Unit;Main Weapon;Unit size;Hit Dise\nRetinue;spear / sling;20;2\n")
    assert "Kept only as notes: Hit Dise." in (await marches.ref("/roster import", file=file)).public
    assert (
        'Retinue,"spear, sling, 20x",,,Hit Dise: 2,'
        in (await marches.ref("/roster export")).files["roster.csv"].decode()
    )


async def test_an_import_is_read_in_the_code_page_of_its_senders_language(marches):
    with patch.object(discord.Interaction, "locale", property(lambda _: discord.Locale.turkish, lambda *_: None)):
        await marches.ref("/roster import", file=("a.csv", "name;hd\nIşık;2\n".encode("cp1254")))
    assert "Işık" in (await marches.ann("/roster list")).private


@pytest.mark.parametrize("hd", ["2", "lots"])
@pytest.mark.parametrize(
    ("name", "encoding", "named"),
    [("Zoë", "cp1252", True), ("Zoë", "utf-8", False), ("Zoë", "utf-16", False), ("Zoe", "ascii", False)],
)
async def test_the_reply_to_an_import_names_an_encoding_that_is_not_unicode(marches, name, encoding, named, hd):
    reply = await marches.ref("/roster import", file=("r.csv", f"name,hd\n{name},1\nOdo,{hd}\n".encode(encoding)))
    assert ("is imported" if hd == "2" else "Row 3") in reply.text
    assert ("read as Windows-1252, as in Zoë" in reply.text, "Unicode" in reply.text) == (named, named)
