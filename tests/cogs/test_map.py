"""The map in Discord: orders by thumb, pictures, and everything that is kept."""

import io
import re
import struct
import zlib

import pytest
from PIL import Image

from bot.game.combat.ending import Finished
from bot.game.map.table import piece_of
from tests.support.pictures import picture, share_of

CYAN = (0, 200, 200)


async def begin_the_ice(table, **sides):
    await table.ann("/encounter start scenario:ice no_referee:true")
    await table.ann.press("Play on the map")
    for side, player in sides.items():
        await player.pick("Take command of a side", side)
    for player in sides.values():
        await player.press("Done")


async def charge_with_everyone(player):
    """The number of taps that it took."""
    seen, taps = await player.press("^Orders$"), 1
    while "Your orders for turn" not in seen.private:
        charges = [re.escape(label) for label in seen.labels if re.match(r"Charge [A-Z]", label)]
        seen = await player.press([*charges, "^Hold$"][0])
        taps += 1
    await player.press("^Done")
    return taps + 1


async def test_two_people_play_the_ice_to_its_end_by_taps(table):
    await begin_the_ice(table, Germans=table.ann, Russians=table.bob)
    taps = []
    while not (await table.encounter()).header.part(Finished):
        taps += [await charge_with_everyone(player) for player in (table.ann, table.bob)]
    assert max(taps) <= 10
    seen = await table.ann.press("^End$")
    (animation,) = (content for name, content in seen.files.items() if name.endswith(".gif"))
    assert Image.open(io.BytesIO(animation)).n_frames > 3


async def test_a_turn_against_the_bot_is_one_report_with_one_picture(table):
    await begin_the_ice(table, Russians=table.ann)
    await table.ann.press("^Orders$")
    assert (await table.ann.press("All advance")).public == ""
    seen = await table.ann.press("^Done")
    assert "Pskov Militia moves 9 inches" in seen.public
    assert "Teutonic Knights" in seen.public
    assert len(seen.files) == 1
    await table.ann.press("^Orders$")
    assert "Pskov Militia: advance" in (await table.ann.press("Same as last turn")).private


async def test_with_premeasure_off_a_player_is_told_no_distance(table):
    await begin_the_ice(table, Germans=table.ann)
    assert "premeasure is off" in (await table.ann("/map measure from:A1 to:C4")).refusal
    assert "line is the move" not in (await table.ann.press("^Orders$")).private


async def test_places_survive_undo_a_restart_and_a_saved_set_up(table):
    await table.play("""
        ref /campaign create name:Marches
        ref /encounter start rules:wargame
        ref /add name:Pikes stats:"heavy foot" count:20 side:Red
        ref /map start size:10x8
        ref /map terrain kind:woods at:A1:B2
        ref /map place name:Pikes at:E4 facing:SE files:5
    """)
    placed = piece_of(await table.combatant("Pikes"))
    await table.play("ref /map place name:Pikes at:H6\nref /undo")
    await table.restart()
    assert piece_of(await table.combatant("Pikes")) == placed
    await table.play("ref /encounter save name:Ford\nref /encounter end")
    table.go("other")
    await table.play("ref /encounter start scenario:Ford")
    assert piece_of(await table.combatant("Pikes")) == placed
    assert "A1:B2" in (await table.ref("/map show")).private


async def test_a_player_deploys_only_in_their_zone_and_before_the_first_turn(table):
    await table.play("""
        ref /encounter start rules:wargame
        ref /add name:Pikes stats:"heavy foot" count:20 side:West player:@ann
        ref /add name:Bows stats:"light foot" count:20 side:East
        ref /map start
        ann /map place name:Pikes at:B4
    """)
    assert "deployment zone" in (await table.ann("/map place name:Pikes at:H6")).refusal
    await table.ref("/next")
    assert "only the referee" in (await table.ann("/map place name:Pikes at:B5")).refusal


async def test_an_attack_out_of_reach_offers_the_move(table):
    await table.play("""
        ref /encounter start
        ann /join name:Bryn stats:"fighter 4, sword"
        ref /add name:Orc stats:"1 HD"
        ref /map start size:6x6
        ref /next
    """)
    assert "not in contact" in (await table.ann("/attack target:Orc")).refusal
    assert "contact" in (await table.ann.press("Move up to Orc")).public
    assert "Orc" in (await table.ann("/attack target:Orc")).public


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
async def test_an_uploaded_picture_is_kept_and_lies_under_the_grid(table, kind):
    await table.ref("/encounter start")
    await table.ref("/map start", image=("cave.png", picture(kind=kind)))
    await table.restart()
    (drawn,) = (await table.ann("/map show")).files.values()
    assert share_of(CYAN, drawn) > 0.5


def header_alone(width, height):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name,stats", "not a PNG"),
        (picture(kind="BMP"), "not a PNG"),
        (picture()[:-60], "damaged or cut short"),
        (picture((8, 8)), "only 8 by 8"),
        (header_alone(6_000, 6_000), "6,000 by 6,000"),
        (header_alone(60_000, 60_000), "far more"),
    ],
    ids=["text", "bitmap", "cut short", "tiny", "large", "huge"],
)
async def test_a_bad_picture_is_refused_by_cause(table, content, cause):
    await table.ref("/encounter start")
    assert cause in (await table.ref("/map start", image=("cave.png", content))).refusal
    assert "no map" in (await table.ref("/map show")).refusal


async def test_a_side_that_is_named_for_a_color_wears_it(table):
    seen = await table.play("""
        ref /encounter start
        ref /add name:Orc side:Blue
        ref /add name:Ogre side:Raiders
        ref /add name:Troll side:red
        ref /map start
    """)
    assert all(key in seen.public.lower() for key in ("blue (blue", "raiders (white", "red (red"))
