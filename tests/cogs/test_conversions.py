"""Wherever a printed block or table is taken, the reply says what was converted."""

import pytest

BLOCK = '"AC 6 [13]; HD 2; ML 10; Treasure: a pearl"'
TABLE = ("list.md", b"| Monster | HD | ML | Treasure |\n|-|-|-|-|\n| Eel | 2 | 10 | a pearl |")


@pytest.mark.parametrize(
    "command",
    [
        f"/roster add name:Eel stats:{BLOCK}",
        f"/roster edit name:Old stats:{BLOCK}",
        f"/bestiary save name:Eel stats:{BLOCK}",
        f"/odds morale name:{BLOCK}",
        f"/odds attack target:{BLOCK} attacker:ogre",
        "/roster import",
        "/bestiary import",
    ],
)
async def test_morale_is_never_reversed_in_silence(table, command):
    await table.play('ref /campaign create name:Fens\nref /roster add name:Old stats:"2 HD"')
    seen = await table.ref(command, **({"file": TABLE} if "import" in command else {}))
    assert "became morale 4" in seen.text


@pytest.mark.parametrize("command", [f"/bestiary save name:Eel stats:{BLOCK}", "/bestiary import"])
async def test_only_keepers_read_a_monsters_note(table, command):
    await table.play("ref /campaign create name:Fens")
    await table.ref(command, **({"file": TABLE} if "import" in command else {}))
    assert "pearl" in (await table.ref("/bestiary show name:Eel")).private
    shown = (await table.ann("/bestiary show name:Eel")).private
    assert ("2 HD" in shown, "pearl" in shown) == (True, False)
