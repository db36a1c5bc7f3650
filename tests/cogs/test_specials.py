"""Spells and specials, by taps."""

import pytest


@pytest.fixture
async def barrow(table):
    await table.ref("/encounter start rules:odnd")
    await table.ann('/join name:Vet stats:"fighter 4, sword, HP 60"')
    await table.ref("/next")
    return table


async def test_a_gaze_is_a_button_on_the_briefing_and_one_undo_takes_it_back(barrow):
    added = await barrow.ref("/add name:medusa")
    assert "Bite: poison" in added.private
    assert "poison" not in added.public
    await barrow.ref.press("Gaze")
    barrow.dice.load(1)
    assert "petrified" in (await barrow.ref.submit(ids="Vet")).public
    await barrow.ref("/undo")
    assert (await barrow.combatant("Vet")).in_fight


async def test_the_referee_burns_a_fallen_troll(barrow):
    await barrow.ref("/add name:troll")
    assert "will rise again" in (await barrow.ref("/hit name:Troll amount:99")).private
    assert "destroyed" in (await barrow.ref.press("Burn the fallen")).public
    for _ in range(5):
        await barrow.ref("/next")
    assert (await barrow.combatant("Troll")).fallen


async def test_the_referee_gives_a_monster_specials_by_form(barrow):
    await barrow.ref('/add name:Toad stats:"2 HD"')
    for label in ("Act", "As Toad", "Specials"):
        await barrow.ref.press(label)
    assert "Did you mean poison" in (await barrow.ref.submit(lines="bite: poisn")).refusal
    await barrow.ref.press("Specials")
    assert not (await barrow.ref.submit(lines="bite: poison\nneeds magic")).public
    assert "magic" not in (await barrow.ann("/show name:Toad")).text
    assert "needs magic" in (await barrow.ref("/show name:Toad")).private
    assert "fails the save" in (await barrow.ref('/attack attacker:Toad target:Vet rolled:"6 1 1 9"')).public
    assert (await barrow.combatant("Vet")).fallen


async def test_odds_say_what_they_leave_out_and_name_a_defense_only_to_the_referee(barrow):
    await barrow.ref("/add name:wight")
    assert "would have no effect" in (await barrow.ref("/odds attack attacker:Vet target:Wight")).private
    assert "do not count its touch" in (await barrow.ref("/odds attack attacker:Wight target:Vet")).private
    told = (await barrow.ann("/odds attack target:Wight")).text
    assert "count no monster's special" in told
    assert "no effect" not in told
