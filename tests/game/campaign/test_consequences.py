import asyncio
from unittest.mock import patch

import pytest

from bot.display.core.combatants import in_numbers
from bot.game.campaign import charter
from bot.game.campaign.books import CampaignAction
from bot.game.campaign.roster import EntryEdit, InAFight, Nursing, remove_entry
from bot.game.campaign.standing import Count
from bot.game.combat.attack import Attack
from bot.game.combat.overrides import Hit
from bot.game.encounter.combatants import Add, Edit, Join, Remove
from bot.game.encounter.start_and_end import End, SetReferee
from bot.game.siege.vessels import Vessel
from bot.game.wargame.regrouping import Combine, Split
from bot.rules.core.refusal import Refusal
from bot.store import campaigns as store
from bot.store.database import Conflict, Statement
from bot.store.privacy import Rewrite
from tests.support.campaign import Marches
from tests.support.game import ANN, BOB, REF


async def chronicle(marches):
    return await store.whole_chronicle(marches.database, (await marches.books()).before.id, secrets=True)


async def test_the_end_writes_back_and_undo_and_redo_follow_it(marches):
    await marches.start(Add("Aldric"), Add("Watch"), Hit("Aldric", 2), Hit("Watch", 7))
    assert await marches.health("Aldric") == "HD 3/3"
    await marches.do(End())
    for _ in range(2):
        assert await marches.health("Aldric") == "HD 1/3"
        assert await marches.health("Watch") == "9/12 left, one at HD 1/2"
        assert [[each.name for each in entry.fought] for entry in await chronicle(marches)] == [["Aldric", "Watch"]]
        assert not (await marches.books()).fights
        await marches.undo()
        assert (await marches.health("Aldric"), await marches.health("Watch")) == ("HD 3/3", "12/12 left")
        assert (await chronicle(marches), len((await marches.books()).fights)) == ([], 2)
        await marches.redo()
    await marches.start(Add("Watch"))
    assert in_numbers((await marches.present())["Watch"].health) == "9/12 left, one at HD 1/2"


async def test_the_end_and_its_consequences_are_one_transaction(marches):
    await marches.start(Add("Aldric"), Hit("Aldric", 2))
    commit, failing = marches.database.commit, Rewrite([Statement("DELETE FROM meta WHERE name = ''", guarded=True)])
    with (
        patch.object(marches.database, "commit", lambda change, _: commit([*change, failing])),
        pytest.raises(Conflict),
    ):
        await marches.do(End())
    assert (await marches.encounters.latest(1)).header.open
    assert (await marches.health("Aldric"), await chronicle(marches)) == ("HD 3/3", [])
    await marches.do(End())
    assert await marches.health("Aldric") == "HD 1/3"


@pytest.mark.parametrize("wound", [[Hit("Aldric", 2)], []])
async def test_undo_is_refused_once_an_entry_has_changed(marches, wound):
    await marches.fight(Add("Aldric"), *wound)
    await marches.apply(EntryEdit("Aldric", nursing=Nursing(hurt=1)))
    with pytest.raises(Refusal, match="roster has changed since, for Aldric"):
        await marches.undo()


async def test_undo_is_not_held_up_by_other_entries(marches):
    await marches.fight(Add("Aldric"), Hit("Aldric", 2))
    await marches.apply(EntryEdit("Watch", notes="Paid"))
    await marches.undo()
    assert (await marches.health("Aldric"), (await marches.entry("Watch")).notes) == ("HD 3/3", "Paid")


async def test_one_fight_a_character_through_undo_and_redo(marches):
    await marches.start()
    await marches.start(channel=2)
    await marches.do(Join(), by=ANN)
    with pytest.raises(InAFight) as refused:
        await marches.do(Join(), by=ANN, channel=2)
    assert refused.value.channel_id == 1
    await marches.undo()
    await marches.do(Join(), by=ANN, channel=2)
    with pytest.raises(InAFight) as refused:
        await marches.redo()
    assert refused.value.channel_id == 2
    await marches.do(Remove("Aldric"), channel=2)
    await marches.redo()
    with pytest.raises(InAFight):
        await marches.undo(channel=2)
    await marches.do(End())
    await marches.undo(channel=2)
    with pytest.raises(InAFight):
        await marches.undo()


async def test_of_many_channels_at_once_only_one_gets_the_character(marches):
    channels = range(1, 31)
    for channel in channels:
        await marches.enrol(f"Page {channel}", "1 HD")
        await marches.start(channel=channel)
    await asyncio.gather(*(marches.do(Add(f"Page {at}"), channel=at) for at in channels))
    results = await asyncio.gather(*(marches.do(Join(), by=ANN, channel=at) for at in channels), return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["InAFight"] * 29 + ["NoneType"]


async def test_the_database_itself_refuses_a_second_fight(marches):
    await marches.start(Add("Aldric"))
    books = await marches.books()
    values = (books.before.id, books.find_entry("Aldric").id)
    with pytest.raises(Conflict):
        await marches.database.commit([Rewrite([Statement("INSERT INTO campaign_fights VALUES (?, ?, 9, 9)", values)])])


async def test_someone_removed_takes_their_wounds_along(marches):
    await marches.start(Add("Aldric"), Hit("Aldric", 1), Remove("Aldric"))
    assert await marches.health("Aldric") == "HD 2/3"
    await marches.undo()
    assert await marches.health("Aldric") == "HD 3/3"
    with pytest.raises(InAFight):
        await marches.change(lambda books: remove_entry(books, "Aldric"))


async def test_the_fallen_stay_until_the_referee_decides(marches):
    await marches.fight(Add("Aldric"), Hit("Aldric", 3))
    await marches.advance(30)
    assert await marches.health("Aldric") == "HD 0/3"
    await marches.start()
    with pytest.raises(Refusal, match="has fallen"):
        await marches.do(Join(), by=ANN)
    await marches.apply(EntryEdit("Aldric", nursing=Nursing(heal=1)))
    await marches.do(Join(), by=ANN)
    assert in_numbers((await marches.present())["Aldric"].health) == "HD 1/3"


@pytest.mark.parametrize(
    ("actions", "left"),
    [
        ([Add("Watch", count="5"), Hit("Watch", 4)], "10/12 left"),
        ([Add("Watch", count="3", separate=True), Hit("Watch 1", 2), Remove("Watch 2")], "11/12 left"),
        ([Add("Watch"), Edit("Watch", "8x"), Hit("Watch", 2)], "11/12 left"),
        ([Add("Watch"), Edit("Watch", rename="Guards"), Hit("Guards", 24)], "0/12 left"),
        ([Add("Watch", "1 HD"), Hit("Watch", 1)], "12/12 left"),
    ],
)
async def test_only_real_losses_count_against_a_unit(marches, actions, left):
    await marches.fight(*actions)
    assert await marches.health("Watch") == left


async def test_a_unit_that_splits_and_combines_comes_home_as_one(marches):
    for name in ("Pikes", "Levy"):
        await marches.enrol(name, "20x, heavy foot")
    await marches.start(Add("Pikes"), Add("Levy"), Split("Pikes", 8), Split("Levy", 8), rules="wargame")
    with pytest.raises(Refusal, match="one roster entry"):
        await marches.do(Combine("Pikes", "Levy"))
    await marches.do(Combine("Levy 2", "Levy"), Hit("Pikes, Pikes 2, Levy 2", 2), End())
    assert (await marches.health("Pikes"), await marches.health("Levy")) == ("16/20 left", "18/20 left")


async def test_a_players_own_encounter_changes_nothing_even_with_the_referee_named(marches):
    await marches.start(Add("Aldric"), Hit("Aldric", 3), SetReferee(REF.user), by=BOB, channel=2)
    await marches.start(Add("Aldric"), Remove("Aldric"))
    await marches.do(End(), by=BOB, channel=2)
    assert (await marches.health("Aldric"), await chronicle(marches)) == ("HD 3/3", [])


async def test_an_encounter_counts_once_the_campaigns_referee_says_so(marches):
    await marches.start(Add("Watch", count="4"), Hit("Watch", 2), SetReferee(REF.user), by=BOB)
    await marches.do(Join("Guest", "2 HD"), Add("Orc"), Remove("Orc"), End())
    assert await marches.health("Watch") == "12/12 left"
    await marches.undo()
    with pytest.raises(Refusal, match="Only the referee of Marches"):
        await marches.do(Count(), by=BOB)
    await marches.do(Count(), End())
    assert await marches.health("Watch") == "11/12 left"
    await marches.undo()
    assert await marches.health("Watch") == "12/12 left"


async def test_a_helper_may_end_the_referees_encounter(marches):
    await marches.start(Add("Aldric"), Hit("Aldric", 1), SetReferee(BOB.user))
    await marches.do(End(), by=BOB)
    assert await marches.health("Aldric") == "HD 2/3"


async def test_a_released_character_takes_no_wound_from_that_fight(marches):
    await marches.start(Add("Aldric"), Hit("Aldric", 2))
    await marches.apply(EntryEdit("Aldric", release=True))
    await marches.start(Add("Aldric"), channel=2)
    await marches.do(End())
    assert await marches.health("Aldric") == "HD 3/3"
    assert [fight.channel_id for fight in (await marches.books()).fights.values()] == [2]


async def test_the_whole_party_comes_at_once(marches):
    await marches.enrol("Bryn", "2 HD", BOB.user)
    await marches.enrol("Mule", "1 HD, hireling", BOB.user)
    await marches.enrol("Cadoc", "1 HD", ANN.user)
    await marches.apply(EntryEdit("Cadoc", nursing=Nursing(dead=True)))
    await marches.start()
    await marches.do(Join(), by=BOB)
    await marches.do(Add("party"))
    assert {name: c.side for name, c in (await marches.present()).items()} == dict.fromkeys(
        ["Bryn", "Aldric", "Mule"], "Party"
    )


async def test_join_asks_a_player_with_two_characters_and_keeps_others_theirs(marches):
    await marches.enrol("Cadoc", "1 HD", ANN.user)
    await marches.start()
    with pytest.raises(Refusal, match="Aldric or Cadoc"):
        await marches.do(Join(), by=ANN)
    with pytest.raises(Refusal, match="not yours"):
        await marches.do(Join("Aldric"), by=BOB)
    await marches.do(Join("cad"), by=ANN)
    assert list(await marches.present()) == ["Cadoc"]


async def test_rolled_hit_points_last_and_rest_gives_one_a_day(database):
    marches = Marches(database)
    await marches.found("odnd")
    marches.dice.load(6, 5)
    await marches.enrol("Bryn", "2 HD, sword")
    await marches.fight(Add("Bryn"), Hit("Bryn", 4))
    await marches.advance(1)
    assert await marches.health("Bryn") == "HP 8/11"
    await marches.fight(Add("Bryn"), rules="d6")
    await marches.start(Add("Bryn"))
    assert in_numbers((await marches.present())["Bryn"].health) == "HP 8/11"


async def test_hit_points_first_rolled_in_a_fight_are_kept(marches):
    await marches.fight(Add("Aldric"), rules="odnd")
    first = (await marches.present())["Aldric"].health
    for _ in range(3):
        await marches.fight(Add("Aldric"), rules="odnd")
        assert (await marches.present())["Aldric"].health == first


class Dismast(CampaignAction):
    label = "dismasting"

    def apply(self, scene):
        scene.put(scene.find("Gull").with_part(Vessel(lost_move=1)))


async def test_a_ship_keeps_its_damage_until_it_is_repaired(marches):
    whole = await marches.enrol("Gull", "bireme")
    await marches.fight(Add("Gull"), Hit("Gull", 1), Dismast())
    await marches.advance(100)
    await marches.fight(Add("Gull"))
    gull = (await marches.present())["Gull"]
    assert (gull.health, gull.part(Vessel).lost_move) == (whole.health.hurt(1), 1)
    assert await marches.apply(EntryEdit("Gull", nursing=Nursing(repair=True))) == whole


async def test_an_attack_asks_the_database_nothing_more(marches):
    await marches.start(Add("Watch"), Add("Ogre", "30 HD"))
    with patch.object(marches.database, "fetch", wraps=marches.database.fetch) as fetch:
        await marches.do(Attack("Ogre", "Watch"))
    assert not [call for call in fetch.call_args_list if "campaign" in call.args[0]]
    assert (await marches.present())["Watch"].acts.spent


async def test_one_who_has_given_up_the_campaign_cannot_rewrite_it_by_undoing_an_old_fight(marches):
    await marches.fight(Add("Aldric"), Hit("Aldric", 2))
    await marches.change(lambda books: charter.set_referee(books, BOB.user, remove=False))
    await marches.change(lambda books: charter.set_referee(books, REF.user, remove=True), by=BOB)
    with pytest.raises(Refusal, match="no referee of this encounter is a referee of that campaign"):
        await marches.undo()
    assert await marches.health("Aldric") == "HD 1/3"
    assert len(await chronicle(marches)) == 1
