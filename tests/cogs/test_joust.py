import pytest

from bot.files.encounter import exported
from bot.game.joust import PickForRide, StartJoust
from bot.rules.joust import Pick, joust_table, points, positions_for, result_of
from tests.support.game import Fight
from tests.support.secrets import sweep_as_player


@pytest.fixture
async def lists(table):
    await table.play("""
        ref /encounter start
        ref /add name:Isolde stats:"4 HD, lance, plate, mounted" player:@ann
        ref /add name:Bors stats:"4 HD, lance, plate, mounted" player:@bob side:Rivals
        ref /add name:Stranger stats:"4 HD, lance, plate, mounted"
    """)
    return table


@pytest.mark.parametrize(
    ("aim", "position", "result"),
    [
        ("helm", "steady seat", "H"),
        ("dexter chief", "lower helm", "U"),
        ("chief pale", "lower helm", "BUI"),
        ("chief pale", "shield low", "UI"),
        ("sinister chief", "lean right", "M"),
        ("dexter fess", "lean right", "BU"),
        ("fess pale", "shield high", "BUI"),
        ("sinister fess", "lean left", "BU"),
        ("base", "lean right", "G"),
    ],
)
def test_an_aim_against_a_position(aim, position, result):
    assert result_of(Pick(aim=aim, position="steady seat"), Pick(aim="base", position=position)) == result


def test_every_aim_allows_the_forced_position():
    assert len(joust_table().aims) == 8
    assert all("steady seat" in positions_for(aim, forced=False) for aim in joust_table().aims)


def test_every_letter_of_a_cell_scores():
    assert (points("BUI", "G"), points("G", "BUI"), points("H", "M")) == (19, -10, 3)


async def test_three_rides_with_forced_positions(lists):
    await lists.play('ref /joust start first:Isolde second:Bors\nann /joust pick aim:helm position:"shield low"')
    first = await lists.bob('/joust pick aim:base position:"steady seat"')
    assert "Bors has the helm knocked off" in first.public
    assert "Isolde 3, Bors -1" in first.public
    assert "Take steady seat" in (await lists.bob('/joust pick aim:base position:"shield low"')).refusal
    assert [c["value"] for c in await lists.bob.complete("/joust pick aim:base position:")] == ["steady seat"]
    for _ in range(2):
        await lists.ann('/joust pick aim:"sinister fess" position:"shield low"')
        last = await lists.bob('/joust pick aim:"sinister fess" position:steady')
    assert "Isolde wins the joust: Isolde 3, Bors -1" in last.public
    assert "in a joust" in (await lists.ann("/joust pick aim:helm position:steady")).refusal


async def test_both_can_be_unhorsed_at_once(lists):
    seen = await lists.play("""
        ref /joust start first:Isolde second:Bors
        ann /joust pick aim:helm position:"shield high"
        bob /joust pick aim:helm position:"shield high"
    """)
    assert "drawn: Isolde 20, Bors 20" in seen.public


async def test_by_menus_against_the_bot(lists):
    await lists.ref("/joust start first:Isolde second:Stranger")
    assert "not yours" in (await lists.bob.press("Pick for Isolde")).refusal
    assert "referee" in (await lists.ann.press("The bot rides")).refusal
    await lists.ref.press("The bot rides Stranger")
    await lists.ann.press("Pick for Isolde")
    await lists.ann.pick("Aim", "Helm")
    menu = lists.ann.find("Position")
    assert [option["label"] for option in menu[1]["options"]] == ["Steady seat", "Shield high", "Shield low"]
    assert "Isolde, from shield low, aims at the helm" in (await lists.ann.pick(menu, "low")).public
    assert "over" in (await lists.ann.pick(menu, "low")).refusal


async def test_a_pick_is_kept_from_everyone_else(lists):
    await lists.play(
        'ref /joust start first:Isolde second:Bors\nbob /joust pick aim:"dexter fess" position:"shield low"'
    )
    assert "dexter" not in (await lists.ref("/encounter log")).text
    await lists.play("ref /undo\nref /redo\nref /edit name:Isolde no_player:true")
    assert await sweep_as_player(lists, lists.ann, "at the ..dexter fess|from ..shield low") > 100


async def test_a_knight_who_leaves_ends_the_joust(lists):
    await lists.ref("/joust start first:Isolde second:Bors")
    assert "already in a joust" in (await lists.ref("/joust start first:Stranger second:Bors")).refusal
    assert "joust is off" in (await lists.ref("/remove name:Bors")).public
    assert "Joust" not in lists.board


def test_an_export_has_the_joust_and_no_pick():
    fight = Fight(Isolde="lance", vs={"Bors": "lance"})
    fight.do(StartJoust("Isolde", "Bors"))
    called = fight.encounter.header
    fight.do(PickForRide("dexter fess", "shield low", "Bors"))
    assert "dexter" in fight.encounter.header.as_json()
    assert exported(fight.encounter).header == called
