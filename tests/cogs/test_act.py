"""The panels behind Act and Join."""

import re

import pytest

PARTY = """
    ann /join name:Aldric stats:"fighter 4, sword, longbow, HP 30"
    bob /join name:Merlin stats:"magic-user 5, dagger, HP 30"
    ref /add name:Brute stats:"9 HD, mace, HP 90"
"""
DEEDS = ("Attack", "Shoot", "Move", "Cast", "Grapple")


@pytest.fixture
async def fight(table):
    await table.play(f"ref /encounter start{PARTY}ref /next")
    return table


async def deeds_of(person):
    return {label.split()[0] for label in (await person.press("^Act$")).labels} & set(DEEDS)


async def test_each_phase_offers_its_own_deeds_to_those_who_can_do_them(table):
    await table.play(f"ref /encounter start rules:odnd\nref /encounter set option:turns value:phases{PARTY}")
    table.dice.load(6, 1)
    offered = {}
    while "Melee" not in offered:
        await table.ref("/next")
        title = (await table.encounter()).header.current_phase.title
        offered[title] = await deeds_of(table.ann), await deeds_of(table.bob)
    assert offered["First missile fire"] == ({"Shoot"}, {"Cast"})
    assert offered["Action"] == ({"Move", "Shoot"}, {"Move", "Cast"})
    assert offered["Melee"] == ({"Attack", "Grapple"}, {"Attack", "Grapple"})


async def test_a_caster_casts_by_a_form_and_is_not_asked_to_in_melee(fight):
    await fight.bob.press("^Act$")
    await fight.bob.press("^Cast")
    assert "Merlin begins Sleep at Brute" in (await fight.bob.submit(spell="Sleep", ids="Brute")).public
    await fight.play("ref /next\nref /attack attacker:Brute target:Merlin parry:false bonus:-9")
    assert "Cast" not in await deeds_of(fight.bob)


async def test_the_pinned_are_offered_only_the_struggle_even_against_someone_unseen(fight):
    await fight.ref('/add name:Shade stats:"9 HD" hidden:true')
    fight.dice.load(*[6] * 18, *[1] * 4)
    assert "Aldric is pinned" in (await fight.ref("/grapple attackers:Shade target:Aldric")).public
    await fight.ref("/next")
    assert (await fight.ann.press("^Attack$")).labels == ["Struggle", "Sheet", "Standing order"]
    seen = await fight.ann.press("Struggle")
    assert "grip of Someone unseen" in seen.public
    assert "Shade" not in seen.text


async def test_a_player_with_several_characters_is_asked_which(fight):
    await fight.ann('/join name:Bryn stats:"fighter 2, axe"')
    assert (await fight.ann.press("^Act$")).labels == ["As Aldric", "As Bryn"]
    await fight.ann.press("As Bryn")
    assert "Bryn attacks Brute" in (await fight.ann.press("Attack Brute")).public


async def test_the_sheet_and_the_odds_lead_back_to_the_panel(fight):
    panel = await fight.ann.press("^Act$")
    for button, words in (("Sheet", "longbow"), ("Odds", "1+ hits")):
        assert words in (await fight.ann.press(button)).private
        assert await fight.ann.press("Back") == panel


async def test_the_board_lists_only_those_who_have_yet_to_declare(table):
    await table.play(f"ref /encounter start\nref /encounter set option:turns value:phases{PARTY}ref /next")
    await table.ann.press("^Act$")
    await table.ann.press("Declare")
    assert not (await table.ann.submit(text="Hold the door")).public
    assert re.search("waiting for (.*)", table.board)[1] == "Merlin and Brute"


async def test_the_referee_adds_hurts_heals_and_gives_conditions_by_forms(fight):
    async def by_form(button, **answers):
        await fight.ref.press("^Act$")
        await fight.ref.press(f"^{button}$")
        return (await fight.ref.submit(**answers)).public

    assert "Orcs (6) join Foes" in await by_form("Add", name="orc", count="6")
    assert "4/6 left" in await by_form("Hurt", ids=["Orcs", "Brute"], amount="2")
    assert "HD 8/9" in await by_form("Heal", ids="Brute", amount="1")
    assert "Brute: prone" in await by_form("Condition", ids="Brute", condition="prone", turns="2")
    assert "no longer prone" in await by_form("Condition", ids="Brute", condition="prone", change="off")
    assert not await by_form("Add", name="troll", manner="Hidden")
    assert (await fight.combatant("Troll")).hidden


async def test_a_refused_form_opens_again_with_what_was_typed_and_outlasts_a_restart(fight):
    await fight.ref.press("^Act$")
    await fight.ref.press("^Add$")
    assert "swrod" in (await fight.ref.submit(name="Captain", stats="3 HD, swrod")).refusal
    assert (await fight.ref.press("Open the form again")).form["name"]["value"] == "Captain"
    await fight.restart()
    assert "Captain joins" in (await fight.ref.submit(stats="3 HD, sword")).public


async def test_the_referee_hides_sets_options_and_undoes_from_the_panel(fight):
    await fight.ref.press("^Act$")
    await fight.ref.press("Show or hide")
    await fight.ref.pick("^Hide", "Merlin")
    assert "Merlin" not in fight.board
    await fight.ref.press("Back")
    await fight.ref.press("Options")
    assert "cards is now off" in (await fight.ref.pick("Change an option", "cards: off")).public
    await fight.ref.press("^Act$")
    undo = fight.ref.find("^Undo")
    assert "Undone" in (await fight.ref.press(undo)).public
    assert "out of date" in (await fight.ref.press(undo)).refusal
    assert (await fight.combatant("Merlin")).hidden


async def test_a_weakness_is_revealed_in_a_later_turn_from_the_card_or_the_panel(fight):
    card = await fight.play('ref /add name:"red dragon"\nref /next\nref /next')
    assert "Reveal: Mockery makes it careless" in card.labels
    assert "Mockery" in (await fight.ref.press("^Reveal: Mockery")).public
    await fight.ref.press("^Act$")
    assert "Reveal: Mockery makes it careless" not in (await fight.ref.press("Reveal or rumor")).labels
    assert "They say of Red Dragon" in (await fight.ref.press("Tell a rumor")).public


async def test_the_referee_is_asked_who_changes_position(fight):
    await fight.ref('/add name:"red dragon"')
    assert "Who moves?" in (await fight.ref.pick("Change position", "Behind")).private
    assert "Aldric moves behind Red Dragon" in (await fight.ref.press("As Aldric")).public


async def test_join_takes_one_tap_for_a_roster_character(table):
    await table.play("""
        ref /campaign create name:Marches
        ref /roster add name:Aldric stats:"fighter 4, sword" player:@ann
        ref /encounter start
    """)
    assert "Aldric joins Party" in (await table.ann.press("^Join")).public


async def test_join_offers_ready_made_characters_and_a_form(table):
    await table.ref("/encounter start")
    await table.ann.press("^Join")
    archer = table.ann.find("^Archer")
    assert "longbow" in (await table.ann.press(archer)).public
    assert "already here" in (await table.ann.press(archer)).refusal
    await table.bob.press("^Join")
    await table.bob.press("Make your own")
    assert "Bryn joins Party" in (await table.bob.submit(name="Bryn", stats="2 HD, axe")).public


async def test_a_player_whose_character_has_fallen_can_take_another(table):
    await table.play('ref /encounter start\nann /join stats:"1 HD"\nref /hit name:ann amount:1')
    assert "ann is out of the fight" in (await table.ann.press("^Act$")).private
    assert "ann 2 joins" in (await table.ann.press("^Cleric")).public


async def test_a_gatehouse_offers_its_own_engines_and_calls_things_by_their_names(table):
    await table.play("""
        ref /encounter start
        ref /add name:Gate stats:gatehouse
        ref /add name:Thumper stats:"light catapult" player:@ann
        ref /next
    """)
    await table.ref.press("^Act$")
    await table.ref.press("As Gate")
    orders = [option["label"] for option in table.ref.find("Siege or ship")[1]["options"]]
    assert "Ballista at Thumper" in orders
    assert not any("ram" in order for order in orders)
    assert "palisade" not in (await table.ref.pick("Siege or ship", "Catapult at Thumper")).public


async def test_placing_a_commander_redraws_the_panel(table):
    await table.play("""
        ref /encounter start rules:wargame
        ref /add name:Pikes stats:"20x heavy foot" player:@ann
        ref /add name:Duke stats:"commander, heavy horse" player:@ann
    """)
    await table.ann.press("^Act$")
    await table.ann.press("As Pikes")
    assert "with commander" in (await table.ann.pick("commander", "is with it")).private
    assert "Duke is with it" not in [option["label"] for option in table.ann.find("commander")[1]["options"]]
