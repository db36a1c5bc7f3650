import re
from unittest.mock import patch

import pytest

from bot.game.core.server import Actor, Server
from bot.game.odds.simulation import Simulation, Tally, setup_for
from bot.service.simulations import Simulations
from bot.tools.simulate import read_setup
from tests.support.secrets import Leak, sweep_as_player


async def test_odds_need_no_encounter(table):
    told = (await table.ann('/odds attack attacker:"2+1 HD, sword" target:"2 HD, leather"')).private
    # The highest die hits on a 3, and the other on a 4.
    assert re.search(r"1\+ hits +88\.9% +63\.9%", told)
    assert re.search(r"2\+ hits +25\.0%", told)
    assert "Average 1.14 hits" in told
    assert "Fells the target 25.0%" in told
    assert "Exact odds" in told
    assert "shooting at" in (await table.ann('/odds attack attacker:"2 HD, sling" target:orc')).private
    assert "wavers 16.7%" in (await table.ann('/odds morale name:"heavy foot"')).private
    assert "passes 72.2%" in (await table.ann('/odds morale name:"bireme, morale 8"')).private
    assert "attacker" in (await table.ann("/odds attack target:orc")).refusal
    assert "no encounter" in (await table.ann("/odds fight")).refusal


async def test_a_huge_pool_fits_and_is_marked_as_an_estimate(table):
    told = (await table.ann('/odds attack attacker:"2000x, 5 HD" target:2000x')).private
    assert "An estimate" in told
    assert 10 < told.count("+ hits") <= 26


async def test_a_fight_changes_nothing_and_is_told_privately(table):
    table.bot.app.settings.fight_seconds = 0.5
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"30 HD, sword, plate" player:@ann
        ref /add name:Goblin
    """)
    before = await table.encounter()
    seen = await table.ann("/odds fight")
    assert re.search(r"Party wins 100% ± [\d.]+\nFoes wins 0%", seen.private)
    assert "Aldric 0%" in seen.private
    assert "about 1 turn" in seen.private
    assert not seen.public
    assert await table.encounter() == before


async def test_progress_gives_way_to_the_result(table):
    await table.play('ref /encounter start\nref /add name:Aldric stats:"1 HD" player:@ann\nref /add name:Orc')

    async def run(self, guild_id, job, on_progress):
        await on_progress(Tally())
        await on_progress(Tally(fights=500, wins={"Party": 400, "Foes": 100}, lengths={2: 500}))
        return Tally(fights=2_000, wins={"Party": 1_620, "Foes": 380}, lengths={2: 2_000})

    requests = len(table.env.http_requests)
    with patch.object(Simulations, "run", run):
        seen = await table.ann("/odds fight")
    assert any("500 of 2,000" in str(request.json) for request in table.env.http_requests[requests:])
    assert seen.private.startswith("Party wins 81% ± 1.8")
    assert "Simulating" not in seen.private


async def test_the_tally_has_the_servers_open_dice_and_survives_a_restart(table):
    assert "no dice" in (await table.ann("/odds dice")).public
    table.dice.load(*[6] * 40)
    await table.play("ann /roll expression:40d6\nann /roll expression:5d20")
    await table.restart()
    told = (await table.bob("/odds dice")).public
    assert re.search(r"6 +40 +100\.0%", told)
    assert "Very uneven" in told
    table.go("far")
    assert "no dice" in (await table.ann("/odds dice")).public


async def test_secret_typed_and_waiting_dice_leave_the_tally_as_it_was(table):
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"9 HD, sword" player:@ann
        ref /add name:Orc stats:"3 HD, sword"
        ref /add name:Wyrm stats:"8 HD, fantasy"
        ref /reaction
    """)
    before = (await table.ann("/odds dice")).public
    assert "rolled 2 dice" in before
    await table.play("""
        ref /attack attacker:Orc target:Aldric
        ref /morale name:Orc secret:true
        ref /reaction secret:true
        ref /roll expression:3d6 secret:true
        ref /deck draw creature:Wyrm
        ref /attack attacker:Wyrm target:Orc mode:fantasy rolled:"1 1"
        ann /odds attack target:Orc
    """)
    assert (await table.encounter()).header.waiting
    assert (await table.ann("/odds dice")).public == before


async def test_a_players_odds_name_no_secret_and_the_referees_do(table):
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"9 HD, sword" player:@ann
        ref /add name:Wyrm stats:"8 HD, fantasy"
        ref /add name:Zzyzx stats:"3 HD" hidden:true side:Quokkas
        ref /creature weakness creature:Wyrm name:"Vorpal hide" bonus:-1
    """)
    table.bot.app.settings.fight_seconds = 0.3
    table._commands = {name: options for name, options in table.commands().items() if name.startswith("odds")}
    markers, usual = "zzyzx|quokka|vorpal", {"target": "Wyrm", "name": "Wyrm"}
    assert await sweep_as_player(table, table.ann, markers, ["Zzy", "Quo"], usual) > 30
    with pytest.raises(Leak):
        await sweep_as_player(table, table.ref, markers, usual=usual)


async def test_the_referees_export_simulates_as_the_encounter_itself_does(table, tmp_path):
    await table.play("""
        ref /encounter start rules:wargame
        ref /add name:Knights stats:"10x heavy horse" player:@ann
        ref /add name:Pikes stats:"24x heavy foot, pike"
        ref /add name:Hero stats:"hero, sword" hidden:true
        ref /next
    """)
    path = tmp_path / "encounter.json"
    path.write_bytes((await table.ref("/encounter export")).files[path.name])
    live = setup_for(Actor(table.ref.id), await table.encounter(), Server())
    simulations = [Simulation(setup, seed=1) for setup in (live, read_setup(path, informed=False))]
    here, there = ([simulation.fight() for _ in range(20)] for simulation in simulations)
    assert here == there
    assert len(set(here)) > 1


async def test_an_answer_has_the_lines_that_its_kind_of_attack_needs(table):
    async def odds(attacker, target, more=""):
        return (await table.ann(f'/odds attack attacker:"{attacker}" target:"{target}" {more}')).private

    assert "succeeds 0.0%" in await odds("4 HD, sword", "red dragon")
    await table.play("ref /encounter start rules:2d6")
    on_the_table = await odds("4 HD, sword", "ogre")
    assert "killed 16.7%" in on_the_table
    assert "hits" not in on_the_table
    assert "Fells" not in await odds("1 HD, sword", "1 HD, mounted", "intent:unhorse")
    # Two dice that need a 6.
    assert re.search(r"at least one 30\.6%\nFells them all 2\.8%", await odds("2 HD", "2x, 1 HD"))
    assert (await odds("16 HD", "9x, 1 HD")).count("<0.1%") <= 2
