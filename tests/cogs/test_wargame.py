"""Battles as people fight them: both scenarios to their end, and the buttons."""

import re

from tests.support.secrets import sweep_as_player
from tests.support.sweep import Sweep


async def fighting(table, side):
    return [c for c in (await table.encounter()).combatants.values() if c.side == side and c.in_fight]


async def test_the_battle_on_the_ice(table):
    assert "sample" in (await table.ref("/encounter start scenario:ice")).public
    assert table.board.count("228/228 points") == 2
    await table.ann.pick("Take command of a side", "Germans")
    await table.bob.pick("Take command of a side", "Russians")
    await table.play("""
        ann /unit split name:Estonian figures:12
        ann /unit combine name:"Estonian Levy" others:"Estonian Levy 2"
        ann /unit command unit:Teutonic near:"Danish, Order Sergeants"
        bob /unit command name:"Alexander Nevsky" unit:Novgorod
        ref /next
    """)
    assert not (await table.ann('/declare text:"Ride straight at them"')).public
    assert "Ride straight at them" in (await table.ref("/next")).public
    assert "Move: " in (await table.ref.press("Move first")).public
    assert "Counter-move: " in (await table.ref("/next")).public
    assert "Missiles: " in (await table.ref("/next")).public
    assert "firing at" in (await table.bob('/shoot attacker:"Horse Archers" target:Estonian range:12')).public
    assert "Melee: " in (await table.ref("/next")).public

    told = ""
    for turn in range(60):
        armies = [[c for c in await fighting(table, side) if c.is_group] for side in ("Germans", "Russians")]
        if not all(armies):
            break
        person, ours, theirs = (table.ann, *armies) if turn % 2 == 0 else (table.bob, *armies[::-1])
        charge = "true" if ours[0].stats.mounted else "false"
        told += (await person(f'/melee attacker:"{ours[0].name}" target:"{theirs[0].name}" charge:{charge}')).public
        if turn == 2:
            await table.restart()
        await table.ref("/next to:turn")
        while owing := [c for c in (await table.encounter()).combatants.values() if c.morale_due and c.in_fight]:
            await table.ref("/encounter status")
            assert "Morale of" in (await table.ref.pick("check that is owed", re.escape(owing[0].name))).public
    assert not all(armies)
    assert "Post-melee morale" in told
    assert "fatigued" not in told
    assert "stands up to the charge" not in told

    everyone = (await table.encounter()).combatants.values()
    report = (await table.ref("/encounter end")).public.split("After-action report")[1]
    assert all(c.name in report for c in everyone)
    assert sum(map(int, re.findall(r"(\d+) slain", report))) == sum(c.health.lost for c in everyone) > 20


async def test_the_combat_of_the_thirty(table):
    await table.ref("/encounter start scenario:thirty")
    await table.ann.press("Take a unit or figure")
    assert "Beaumanoir" in (await table.ann.pick("^Beaumanoir", "Beaumanoir")).public
    assert "have a player" in (await table.bob("/unit take name:Beaumanoir")).refusal
    await table.bob.pick("Take command of a side", "English")
    await table.ann("/unit take name:Bretons")
    assert [len(await fighting(table, side)) for side in ("Bretons", "English")] == [30, 30]

    await table.ann.press("^Attack$")
    await table.ann.pick("Choose who acts", "Beaumanoir")
    opening = (await table.ann.pick("^Attack…", "Bemborough")).public
    assert "strikes first" in opening
    assert opening.count(" attacks ") == 2

    for _ in range(60):
        bretons, english = await fighting(table, "Bretons"), await fighting(table, "English")
        if not (bretons and english):
            break
        await table.ref("/next to:turn")
        for one, other in zip(bretons, english, strict=False):
            # The bonuses bring the end sooner.
            melee = f'/melee attacker:"{one.name}" target:"{other.name}" bonus:8 target_bonus:2'
            assert "strikes first" in (await table.ann(melee)).public
    assert not (bretons and english)
    assert re.search(r"of 30 figures, 30 slain.* 75 of 75 points lost", (await table.ref("/encounter end")).public)


async def test_a_battle_by_buttons(table):
    await table.play("""
        ref /encounter start rules:wargame
        ref /encounter set option:melee_rounds value:two
        ref /add name:Lancers stats:"5x heavy horse" side:Red player:@ann
        ref /add name:Duke stats:"commander, heavy horse" side:Red player:@ann
        ref /add name:Mob stats:"15x light foot" side:Blue player:@bob
        ref /add name:Spears stats:"9x armored foot" side:Blue player:@bob
    """)
    await table.ann.press("Orders")
    await table.ann.press("As Lancers")
    assert "with Lancers" in (await table.ann.pick("commander", "is with it")).public
    declared = await table.ann.pick("^Charge", "Mob, flank")
    assert declared.pings == {table.bob.id}
    assert "not yours" in (await table.ann.press("Check morale")).refusal
    table.dice.load(5, 5)
    assert "retreats" in (await table.bob.press("Check morale")).public
    assert "disordered" in (await table.bob.pick("run into friends", "Spears")).public

    for button in ("^Act$", "As Lancers", "Attack Spears"):
        await table.ann.press(button)
    table.dice.load(6, 6)
    await table.bob.press("Check morale")
    table.dice.load(*[1] * 18)
    assert "Lancers back 1 move" in (await table.ann.press("Fight the melee")).public

    await table.ref("/next to:turn")
    table.dice.load(*[1] * 10)
    await table.ref('/edit name:Spears stats:"rating 4"')
    await table.ref("/condition name:Spears condition:disordered off:true")
    assert "melee continues" in (await table.bob("/melee attacker:Spears target:Lancers figures:3")).public
    assert "Spears against Lancers" in table.board
    assert "6 figures in contact" in (await table.bob.pick("Lap round", "Spears: 3")).public
    again = table.ann.find("Another round")
    assert "round 2" in (await table.ann.press(again)).public
    assert "moved on" in (await table.bob.press(again)).refusal


async def test_a_battle_keeps_its_secrets(table):
    await table.play("""
        ref /encounter start rules:wargame
        ref /encounter set option:open_command value:on
        ref /encounter set option:melee_rounds value:until_decided
        ref /add name:Aldric stats:"30x heavy foot" side:Red player:@ann
        ref /add name:Host stats:"30x heavy foot" side:Blue
        ref /add name:Zzyzx stats:"17x heavy horse" side:Quokkas hidden:true
        ref /add name:Wombat stats:"commander" side:Red hidden:true
        ref /unit command name:Wombat near:Aldric
        ref /unit charge name:Zzyzx target:Aldric
        ref /melee attacker:Zzyzx target:Aldric figures:1 target_figures:4 rolled:"1 1 1 1 1"
        ref /hit name:Wombat amount:1
        ref /encounter status
    """)
    assert await sweep_as_player(table, table.ann, "zzyzx|quokka|wombat", usual={"target": "Host"}) > 100


async def test_the_biggest_battle_fits_and_its_log_reads_back(table):
    long = "*_" * 21 + "😀"
    await table.play("ref /encounter start rules:wargame\nref /encounter set option:open_command value:on")
    for side in "AB":
        await table.ref("/add", name=f"{side}{long}", stats="commander, sword", count="96", separate=True, side=side)
    units = [f"{number}{long}" for number in range(7)]
    for name in units:
        await table.ref("/add", name=name, stats="300x heavy foot", side="B" if name == units[6] else "A")
    melee = await table.ref("/melee", attacker=", ".join(units[:6]), target=units[6], figures=30)
    assert "surrenders" in melee.public
    await table.ref("/encounter status")
    assert await Sweep(table, table.ref).controls(most=25) == 25
    ended = await table.ref("/encounter end")
    assert ended.files["result.txt"].decode().split("After-action report")[1].count(long) == 199
    assert "After-action report" in (await table.ref("/encounter log")).text
