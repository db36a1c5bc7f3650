"""Spells and turning, by taps."""

CRYPT = """
    ref /encounter start rules:odnd
    ann /join name:Mira stats:"magic-user 5, dagger"
    bob /join name:Odo stats:"cleric 2, mace"
    ref /add name:Orcs stats:"1 HD, HP 4" count:2
    ref /add name:skeleton count:2
    ref /next
"""


async def test_a_spell_from_the_panel_lands_at_next_and_one_undo_takes_it_back(table):
    await table.play(CRYPT)
    await table.ann.press("^Act$")
    await table.ann.press("^Cast")
    await table.ann.submit(known="Sleep", ids="Orcs")
    assert "2 asleep" in (await table.ref.press("^Next$")).public
    await table.ref("/undo")
    assert "asleep" not in (await table.ref("/show name:Orcs")).text


async def test_a_cleric_is_offered_turning_once(table):
    await table.play(CRYPT)
    assert "Turn undead" not in (await table.ann.press("^Act$")).labels
    await table.bob.press("^Act$")
    assert "2 turned" in (await table.bob.press("Turn undead")).public
    assert "Turn undead" not in (await table.bob.press("^Act$")).labels


async def test_the_referee_gets_buttons_for_any_other_spell(table):
    seen = await table.play(CRYPT + "ann /cast spell:Hailstorm target:Orcs\nref /next")
    assert ("Hailstorm" in seen.public, "You rule" in seen.public, "You rule" in seen.private) == (True, False, True)
    await table.ref.press("^Save$")
    table.dice.load(1, 1)
    assert "2 fail" in (await table.ref.submit(ids="Orcs", damage="9", against="4 or more")).public


async def test_a_spell_tells_nothing_of_a_hidden_target_or_a_veiled_one(table):
    seen = await table.play(
        CRYPT
        + """
        ref /encounter set option:enemy_health value:words
        ref /add name:Lurker stats:"1 HD" hidden:true
        ref /cast spell:sleep caster:Mira target:"Orcs, Lurker" rolled:"7 8"
        ref /next
        """
    )
    assert "Orcs: asleep" in seen.public
    assert not any(secret in seen.public for secret in ("Lurker", "15", "2 asleep"))
