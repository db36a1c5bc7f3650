"""A duel of wizards in a battle, by taps."""

FIELD = """
    ref /encounter start rules:wargame
    ref /add name:Merlin stats:wizard side:Red player:@ann
    ref /add name:Morgan stats:warlock side:Blue player:@bob
    ref /add name:Pikes stats:"heavy foot" count:20 side:Blue
"""


async def next_until(table, phase):
    while True:
        seen = await table.ref.press("^Next$")
        if (await table.encounter()).header.phase == phase:
            return seen


async def test_a_missile_is_picked_declared_countered_in_vain_and_lands(table):
    await table.play(FIELD)
    await table.ann.press("^Act$")
    assert "takes fire ball" in (await table.ann.pick("Pick a missile", "Fire ball")).public
    await table.ref.press("^Next$")
    await table.ann.press("^Act$")
    spells = [option["label"] for option in (await table.ann.press("^Cast")).form["known"]["options"]]
    assert ("Fire ball" in spells, "Haste" in spells, "Lightning bolt" in spells) == (True, True, False)
    assert not (await table.ann.submit(known="Fire ball", ids="Pikes")).public
    assert "Counter-spell" in (await table.ref.press("^Next$")).labels
    button = table.bob.find("^Counter-spell")
    assert "Morgan" in (await table.ann.press(button)).refusal
    table.dice.load(4, 4)
    assert "[4] [4] = 8, needing 9" in (await table.bob.press(button)).public
    assert "out of date" in (await table.bob.press(button)).refusal
    assert "morale check due" in (await next_until(table, "artillery")).public
    assert (await table.combatant("Pikes")).health.standing == 8
    await table.ref("/undo")
    assert (await table.combatant("Pikes")).health.standing == 20


async def test_the_panel_offers_a_counter_spell(table):
    await table.play(FIELD + "ann /cast spell:slowness target:Pikes")
    await table.bob.press("^Act$")
    table.dice.load(5, 4)
    assert "countered" in (await table.bob.press("Counter the spell of Merlin")).public
    sheet = (await table.ann("/show name:Merlin")).text
    assert ("Grade: wizard, with 7 spells" in sheet, "so far: slowness" in sheet, "casting" in sheet) == (
        True,
        True,
        False,
    )


async def test_the_rules_and_the_autocomplete_know_the_battles_spells(table):
    await table.play(FIELD)
    assert "counter-spell" in str(await table.ann.complete("/cast spell:co"))
    assert "Sorcerer" in (await table.ann("/rule topic:wizards")).text
    assert "Cloudkill" in (await table.ann('/rule topic:"battle spells"')).text
