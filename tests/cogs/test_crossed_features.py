import pytest

SET_UP = """
    ref /campaign create name:Marches rules:odnd
    ref /house set figure:"magic fire ball damage plus" value:3
    ann /roster add name:Ysolde stats:"magic-user 6, dagger, HP 20"
    ref /encounter start map:true
    ref /encounter set option:advance value:when_done
    ref /encounter set option:deadline value:1d
    ann /join
    ref /add name:Ogre stats:"9 HD, HP 60"
    ref /add name:Zqlurker stats:"9 HD, HP 60" hidden:true
    ref /map place name:Ysolde at:C10
    ref /map place name:Ogre at:C3
    ref /map place name:Zqlurker at:D3
    ref /next
"""


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_spell_on_a_map_by_post_under_a_house_rule_catches_the_hidden_and_is_undone(table, restarts):
    async def wounds():
        return [(await table.combatant(name)).health.damage for name in ("Ogre", "Zqlurker")]

    await table.play(SET_UP)
    table.dice.load(*[1] * 8)  # six dice of damage, and two saves that fail
    landed = await table.ann('/cast spell:"fire ball" target:Ogre')
    assert "house rule" in landed.public
    assert (await table.encounter()).header.turn == 2
    assert await wounds() == [24, 24]
    if restarts:
        await table.restart()
    await table.ref("/undo")
    assert ((await table.encounter()).header.turn, await wounds()) == (1, [0, 0])
    await table.play("ref /redo\nann /encounter status\nref /encounter end")
    assert await wounds() == [24, 24]
    assert "1 spell cast today" in (await table.ann("/roster show name:Ysolde")).private
    assert not any("Zqlurker" in str(message.components) for message in table.ann.messages())
