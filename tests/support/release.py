"""Writes what this version stores and offers to tests/fixtures/NAME, for later versions to be held to.

python -m tests.support.release NAME
"""

import argparse
import asyncio
import gzip
import json
import sqlite3
import tempfile
import warnings
from contextlib import closing
from pathlib import Path

from bot.store.sqlite import Sqlite
from cogs.runtime import polling
from tests.support.interface import interface, required_options
from tests.support.library import library
from tests.support.stored_models import stored_models
from tests.support.table import Table

FIXTURES = Path(__file__).parent.parent / "fixtures"
DATABASE, EXPORT, NAMES = "database.sqlite.gz", "campaign.json", "interface.json"
MODELS, LIBRARY = "stored_models.json", "library.json"
SKIRMISH_RULES = ("d6", "2d6", "odnd")

CAMPAIGN = """
    ref /settings option:enemy_health value:words referee_role:@Managers
    ref /bestiary save name:Basher stats:"9 HD, hide, fantasy" cards:"AD JC 7H" about:"All fists"
    ref /creature weakness creature:Basher name:"Glass jaw" rumor:"It guards its chin"
    ref /deck action rank:7 name:Stamp
    ref /campaign create name:Marches rules:d6
    ref /roster add name:Aldric stats:"fighter 4, sword, chain, shield" player:@ann level:4 notes:"Owes the duke"
    ref /roster add name:Watch stats:"2 HD, spear" count:12
    ref /roster add name:Gull stats:bireme
    ref /roster add name:Pet stats:basher
    ref /ledger add amount:1251 reason:"Ogre hoard"
    ref /ledger add amount:300 kind:xp name:Aldric
    ref /ledger reverse
    ref /ledger split amount:1000
    ref /tracker set name:Rations value:10 per_day:-1
    ref /tracker set name:Doom value:2 max:6 secret:true
    ref /campaign note text:"The duke lies" secret:true
    ref /campaign advance days:2
    ref /encounter start name:Lair
    ann /join
    ref /add name:Watch side:Party
    ref /add name:Basher
    ref /encounter save name:Lair intro:"It smells of smoke"
    ref /hit name:Aldric amount:2
    ref /hit name:Watch amount:5
    ref /creature rumor
    ref /creature reveal
    ref /deck draw
    ref /encounter end
"""
SKIRMISH = """
    ref /encounter start rules:{rules}
    ann /join name:Bryn stats:"fighter 8, sword, short bow, chain, shield"
    ref /add name:Rival stats:"fighter 8, mace, chain"
    ref /add name:orc count:30
    ref /add name:Lurker stats:"2 HD, dagger" hidden:true
    ann /declare text:"Hold the door"
    ref /next
    ann /shoot target:Orc
    ref /morale name:Orc rolled:"6 6"
    ref /condition name:Orc condition:stunned turns:2
    ref /hit name:Orc amount:1
    ref /undo
    ref /redo
    ref /next
    ref /duel attacker:Rival target:Bryn
    ref /attack attacker:Rival target:Bryn mode:man-to-man
"""
BATTLE = """
    ref /encounter start rules:wargame
    ref /add name:Pikes stats:"20x, heavy foot" player:@ann
    ref /add name:Levy stats:"20x, light foot"
    ref /next
    ref /melee attacker:Pikes target:Levy
    ref /hit name:Levy amount:1
    ref /undo
"""
OTHERS = {
    "deck": """
        ref /encounter start
        ann /join
        ref /add name:Wyrm stats:"red dragon"
        ref /deck draw
    """,
    "sea": """
        ref /encounter start
        ref /add name:Gull side:Party
        ref /add name:Wolf stats:khelandion
        ref /add name:Gate stats:gatehouse
        ref /add name:Bertha stats:bombard player:@ann
        ref /next
        ref /siege attack attacker:Gull target:Wolf engine:catapult
        ann /siege attack target:Gate engine:bombard
        ref /ship ignite name:Wolf
    """,
    "joust": """
        ref /encounter start
        ref /add name:Isolde stats:"4 HD, lance, plate, mounted" player:@ann
        ref /add name:Bors stats:"4 HD, lance, plate, mounted" player:@bob side:Rivals
        ref /joust start first:Isolde second:Bors
        ann /joust pick aim:helm position:"shield high"
    """,
}


SINCE_1_1 = {
    "expedition": """
        ref /campaign create name:Deeps rules:odnd
        ref /campaign set wages:true
        ref /house set figure:"wanderers list 1 9" value:"d4 Gnoll"
        ann /roster roll name:Odo class:elf
        ref /ledger add amount:2000 kind:xp name:Odo
        ref /explore do:enter
        ann /explore do:torch
        ref /explore do:move rolled:"6 1 9"
    """,
    "map": """
        ref /encounter start scenario:ice map:true
        ann /unit take name:Germans
        ref /encounter set option:deadline value:1d
        ref /next
        ann /order do:advance name:Germans
        ref /order do:auto name:Russians
        ref /next
    """,
}


async def _play(table):
    """Returns the campaign's export."""
    await table.play(CAMPAIGN)
    await table.ref("/roster import", file=("r.csv", b"name,stats,wounds\nGull,bireme,HD 3/4; Move 1/2\n"))
    fights = {rules: SKIRMISH.format(rules=rules) for rules in SKIRMISH_RULES} | {"wargame": BATTLE}
    ended = {f"ended-{rules}": f"{script}\nref /encounter end" for rules, script in fights.items()}
    for channel, script in (fights | ended | OTHERS).items():
        table.go(channel)
        await table.play(script)
    export = (await table.ref("/campaign export")).files[EXPORT]
    for channel, script in SINCE_1_1.items():
        table.go(channel)
        await table.play(script)
    return export


async def _write(folder, scratch):
    # simcord waits for every timer that is due soon, so it would never finish waiting for one that repeats.
    polling.EVERY_SECONDS = 10**9
    table = Table(lambda: Sqlite.open(scratch / "played"))
    try:
        await table.open()
        export, names = await _play(table), {"names": interface(table), "required": required_options(table)}
    finally:
        await table.close()
    with closing(sqlite3.connect(scratch / "played")) as connection:
        connection.execute("VACUUM INTO ?", [str(scratch / "whole")])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / DATABASE).write_bytes(gzip.compress((scratch / "whole").read_bytes(), mtime=0))
    (folder / EXPORT).write_bytes(export)
    (folder / NAMES).write_text(json.dumps(names, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    write_rows(folder / MODELS, stored_models())
    write_rows(folder / LIBRARY, library())


def write_rows(path, rows):
    lines = (f" {json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}" for name, value in rows.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="the release, such as 1.1.0")
    folder = FIXTURES / parser.parse_args().name
    # At exit, logging tries to close the table again, as one of its handlers.
    warnings.filterwarnings("ignore", "coroutine 'Table.close'")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(_write(folder, Path(scratch)))


if __name__ == "__main__":
    main()
