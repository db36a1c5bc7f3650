import pytest

from bot.game.campaign import calendar, charter, trackers
from bot.game.campaign.roster import EntryEdit, Nursing
from bot.game.combat.overrides import Hit
from bot.game.encounter.combatants import Add
from bot.rules.core.refusal import Refusal
from tests.support.game import ANN


async def test_rest_heals_the_standing_and_raises_no_dead(marches):
    await marches.fight(Add("Aldric"), Add("Watch"), Hit("Aldric", 2), Hit("Watch", 7))
    await marches.change(lambda books: calendar.advance(books, 5, rest=False))
    await marches.advance(1)
    assert (await marches.health("Aldric"), await marches.health("Watch")) == ("HD 2/3", "9/12 left")
    await marches.advance(50)
    assert (await marches.health("Aldric"), await marches.health("Watch")) == ("HD 3/3", "9/12 left")
    assert (await marches.books()).charter.day == 57


async def test_healing_is_a_setting_and_a_fight_is_no_rest(marches):
    await marches.enrol("Giant", "8 HD")
    for name, hurt in (("Giant", 7), ("Aldric", 1)):
        await marches.apply(EntryEdit(name, nursing=Nursing(hurt=hurt)))
    await marches.change(lambda books: charter.set_healing(books, 3))
    await marches.start(Add("Aldric"))
    assert [entry.name for entry in (await marches.advance(2)).fighting] == ["Aldric"]
    assert (await marches.health("Giant"), await marches.health("Aldric")) == ("HD 7/8", "HD 2/3")


async def test_trackers_move_by_the_day_and_stop_at_their_ends(marches):
    await marches.change(lambda books: trackers.set_tracker(books, "Rations", 10, None, -3, secret=None))
    await marches.change(lambda books: trackers.set_tracker(books, "Doom", 1, 6, 1, secret=True))
    assert [each.tracker.value for each in (await marches.advance(2)).moved] == [4, 3]
    assert [(each.tracker.value, each.moved) for each in (await marches.advance(4)).moved] == [(0, -4), (6, 3)]


async def test_a_tracker_stays_secret_when_it_is_set_again(marches):
    await marches.change(lambda books: trackers.set_tracker(books, "Doom", 1, 6, None, secret=True))
    doom = await marches.change(lambda books: trackers.set_tracker(books, "doom", 4, None, None, secret=None))
    assert (doom.name, doom.value, doom.most, doom.secret) == ("Doom", 4, 6, True)
    assert trackers.visible(await marches.books(ANN)) == []
    with pytest.raises(Refusal, match="from 0 to 6"):
        await marches.change(lambda books: trackers.set_tracker(books, "Doom", 7, None, None, secret=None))
