from bot.game.campaign import lore, prepared
from bot.game.campaign.state import Sighting
from bot.game.core.sight import Sight
from bot.game.creatures.deck import BuildDeck, Draw, Resolve
from bot.game.creatures.nature import nature_of, weaknesses_in_play
from bot.game.creatures.weaknesses import AddWeakness, Reveal
from bot.game.encounter.combatants import Add
from bot.rules.combat.attack import Strike
from bot.rules.creatures.deck import Weakness
from tests.support.game import REF

BELLY, EYE = Weakness(name="Soft belly", bonus=2), Weakness(name="Blind eye", bonus=1, rumor="It turns its head")
WYRM = [Add("Wyrm", "9 HD, fantasy"), AddWeakness(BELLY), AddWeakness(EYE), BuildDeck("Wyrm", "AS")]


async def test_what_the_table_learned_is_remembered_and_no_more(marches):
    await marches.fight(*WYRM, Reveal(weakness="Soft"), Reveal(weakness="Blind", rumor_only=True), Draw(), Resolve())
    (seen,) = (await marches.books()).all(Sighting)
    assert (seen.name, [weakness.name for weakness in seen.weaknesses]) == ("Wyrm", ["Soft belly"])
    assert (seen.rumors, [each.card for each in seen.cards]) == (("It turns its head",), ["A♠"])
    await marches.undo()
    assert not (await marches.books()).all(Sighting)


async def test_a_known_weakness_counts_in_the_next_fight(marches):
    await marches.fight(*WYRM, Reveal(weakness="Soft"))
    await marches.fight(Add("Aldric"), Add("Wyrm 2", "9 HD, fantasy"))
    aldric, wyrm = (await marches.present()).values()
    assert [weakness.bonus for weakness in weaknesses_in_play(aldric, wyrm, Strike(mode="fantasy"))] == [2]
    await marches.change(lambda books: lore.forget(books, "wyrm"))
    await marches.fight(Add("Wyrm", "9 HD, fantasy"))
    assert not nature_of((await marches.present())["Wyrm"]).weaknesses


async def test_lore_goes_by_kind_and_not_by_name(marches):
    await marches.fight(Add("Smaug", "red dragon"), Reveal())
    await marches.start(Add("red dragon"))
    (dragon,) = (await marches.present()).values()
    assert sum(weakness.revealed for weakness in nature_of(dragon).weaknesses) == 1


async def test_a_prepared_encounter_comes_back_with_its_secrets_and_the_rosters_wounds(marches):
    await marches.fight(*WYRM, Add("Aldric"), Add("Lurker", "ogre", hidden=True, side="Third"), rules="2d6")
    encounter = await marches.encounters.latest(1)
    sight = Sight(encounter.header, encounter.combatants, REF)
    saved = await marches.change(lambda books: prepared.prepare(books, sight, "Lair", None))
    await marches.change(lambda books: books.put((a := books.find_entry("Ald")).but(health=a.health.hurt(1))))
    await marches.start(scenario=saved.scenario)
    wyrm, aldric, lurker = (await marches.present()).values()
    assert (await marches.encounters.latest(1)).header.rules == "2d6"
    assert (nature_of(wyrm).deck, nature_of(wyrm).weaknesses) == (("A♠",), (BELLY, EYE))
    assert (lurker.hidden, lurker.side, lurker.stats.kind.lower()) == (True, "Third", "ogre")
    assert (aldric.health.member_left, len((await marches.books()).fights)) == (2, 1)
