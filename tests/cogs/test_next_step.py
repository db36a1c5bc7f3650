"""The row that ends every result, and the end of a fight."""

import pytest

SKIRMISH = """
    ref /encounter start
    ann /join name:Aldric stats:"9 HD, sword"
    ref /add name:Brute stats:"9 HD, mace"
    ref /next
"""
DRAGON = """
    ref /encounter start
    ann /join name:Aldric stats:"30 HD, sword"
    ref /add name:"red dragon"
    ref /next
"""
MISS = '/attack target:Brute rolled:"1 1 1 1 1 1 1 1 1"'


async def test_an_attack_is_offered_again_only_while_one_is_left(table):
    await table.play(SKIRMISH + "ref /encounter set option:player_dice value:on")
    assert (await table.ann(MISS)).labels == ["Attack again as Aldric", "Act", "Next"]
    table.dice.load(*[1] * 9)
    assert (await table.ann.press("Attack again")).labels == ["Act", "Next"]
    assert not any("Attack" in label for label in (await table.ann.press("^Act$")).labels)


async def test_under_a_counter_attack_the_button_says_whose_it_is(table):
    await table.play(SKIRMISH + 'ref /attack attacker:Brute target:Aldric rolled:"1 1 1 1 1 1 1 1 1"')
    table.dice.load(*[2] * 9, *[1] * 9)
    seen = await table.ann.press("^Parry")
    assert "Counter-attack by Aldric" in seen.public
    assert seen.labels[0] == "Attack again as Brute"


async def test_a_question_that_is_still_open_follows_the_newest_result(table):
    await table.play(SKIRMISH + "ref /attack attacker:Brute target:Aldric")
    assert (await table.ref("/add name:bandit")).labels == ["Parry: Aldric", "Take it: Aldric", "Act", "Next"]
    assert "Brute attacks Aldric" in (await table.ann.press("^Take it")).public


async def test_a_players_private_result_offers_nothing_of_the_referees(table):
    await table.play(SKIRMISH)
    assert (await table.ann("/declare text:Hold")).labels == ["Act"]


async def test_a_won_fight_says_so_deals_no_more_cards_and_names_its_winner(table):
    await table.play(DRAGON + 'ref /add name:Squire stats:"1 HD" side:Foes')
    assert "wins" not in (await table.ref("/hit name:Squire amount:1")).public
    seen = await table.ref("/hit name:Aldric amount:30")
    assert "Foes wins" in seen.public
    assert seen.labels[-2:] == ["Act", "End"]
    assert not (await table.ref("/next")).dm
    assert "referee" in (await table.ann.press("^End$")).refusal
    assert "Foes wins" in (await table.ref.press("^End$")).public
    assert "End" in (await table.ref.press("Reopen")).labels


async def test_cards_are_dealt_again_when_someone_new_comes(table):
    await table.play(DRAGON + 'ref /hit name:Aldric amount:30\nref /next\nbob /join name:Bryn stats:"30 HD"')
    seen = await table.ref("/next")
    assert "Face down" in seen.dm
    assert "End" not in seen.labels


async def test_a_fight_that_never_had_two_sides_is_not_finished(table):
    seen = await table.play('ref /encounter start\nref /add name:"red dragon"\nref /next')
    assert "Face down" in seen.dm
    assert "wins" not in seen.public + (await table.ref("/encounter end")).public


async def test_hidden_foes_change_nothing_that_players_are_told_and_the_referee_is_warned(table):
    told = []
    for channel, lurker in (("table", ""), ("other", "ref /add name:Lurker stats:dagger hidden:true")):
        table.go(channel)
        await table.play(f"{SKIRMISH}{lurker}\nref /hit name:Brute amount:8")
        table.dice.load(*[6] * 9)
        told.append(await table.ann("/attack target:Brute"))
    assert "Party wins" in told[0].public
    assert told[0].public == told[1].public
    assert ("Lurker" in told[0].dm, "Lurker" in told[1].dm) == (False, True)
    assert "Lurker" in (await table.ref.press("^Act$")).text


async def test_the_notice_of_an_undone_next_has_controls_that_work(table):
    await table.play(DRAGON + "ref /next")
    undone_next, undone_card = table.ref.find("^Next$"), table.ref.find("^Resolve")
    seen = await table.ref("/undo")
    assert "Face down" in seen.dm
    card = table.ref.find("^Resolve")
    assert "undid" in (await table.ref.press(undone_next)).text
    assert "undid" in (await table.ref.press(undone_card)).text
    assert "Turn 2" in (await table.ref.press(card)).public


@pytest.mark.parametrize(
    ("script", "dice", "button"),
    [
        ("ref /add name:Guards stats:spear count:6\nref /hit name:Guards amount:2", (), "Check morale"),
        ('ref /add name:Wyrm stats:"9 HD, fantasy"', (3, 3), "Go behind"),
    ],
)
async def test_undo_asks_again_what_had_been_answered(table, script, dice, button):
    await table.play(SKIRMISH + script)
    if dice:
        table.dice.load(*dice)
        await table.ann("/attack target:Wyrm")
    await table.ref.press(button)
    assert any(button in label for label in (await table.ref("/undo")).labels)
    assert (await table.ref.press(button)).public


async def test_a_unit_melee_is_short_and_its_working_is_behind_details(table):
    seen = await table.play("""
        ref /encounter start rules:wargame
        ref /add name:Pikes stats:"60x heavy foot" player:@ann
        ref /add name:Levy stats:"50x light foot"
        ref /melee attacker:Pikes target:Levy angle:flank
    """)
    assert len(seen.public.splitlines()) <= 8
    assert "Pikes (60) attack from the flank" in seen.public
    assert max(map(seen.public.count, ("Pikes", "Levy"))) == 2
    assert "rating" not in seen.public
    await table.restart()
    details = await table.bob.press("Details")
    assert ("rating" in details.private, "dice were rolled" in details.private, details.public) == (True, True, "")


async def test_the_ping_of_a_parry_question_says_what_is_wanted(table):
    seen = await table.play(SKIRMISH + "ref /attack attacker:Brute target:Aldric")
    ping, _, advice, *_ = seen.public.splitlines()
    assert ping == f"<@{table.ann.id}> Does Aldric parry, or take the blow?"
    assert advice.startswith("A parry ")
    assert advice.count(". ") == 0


async def test_a_won_fight_offers_only_its_end(table):
    await table.play("""
        ref /encounter start
        ann /join name:Aldric stats:"9 HD, sword"
        ref /add name:Men stats:spear count:6 side:party
        ref /add name:Brute stats:"1 HD"
        ref /next
        ref /hit name:Men amount:2
    """)
    assert any("Check morale" in label for label in (await table.ref("/hit name:Aldric amount:1")).labels)
    assert (await table.ref("/hit name:Brute amount:1")).labels == ["Act", "End"]
