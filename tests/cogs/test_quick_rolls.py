"""Rolls between stat lines have no board, so no positions and no turns."""

import pytest

MISS = '/shoot attacker:"4 HD, long bow" target:"red dragon" rolled:"1 1"'


@pytest.mark.parametrize("beside_a_fight", [False, True])
async def test_a_range_stands_for_far(table, beside_a_fight):
    if beside_a_fight:
        await table.ref("/encounter start")
    far = (await table.ref(f"{MISS} range:120")).public
    assert "0 hits" in far
    assert "wounded" not in far
    near = (await table.ref(MISS)).public
    assert "is wounded in the attempt" in near
    assert "HD 3/4" in near
    assert "give a range" in near


async def test_in_a_fight_the_position_decides_and_not_the_range(table):
    seen = await table.play(
        """ref /encounter start
        ref /add name:Bryn stats:"4 HD, long bow" side:Party
        ref /add name:"red dragon"
        ref /shoot attacker:Bryn target:red range:120 rolled:"1 1" """
    )
    assert "HD 3/4" in seen.public
    assert "change position to far" in seen.public


async def test_a_slow_engine_gives_its_rate_and_no_turn(table):
    await table.play("ref /settings rules:odnd")
    seen = (await table.ref("/siege attack target:gatehouse engine:bombard")).public
    assert "The bombard fires once in 3 turns." in seen
    assert "in turn" not in seen
