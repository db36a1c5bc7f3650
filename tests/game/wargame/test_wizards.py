"""Chainmail's wizard in a battle."""

from dataclasses import replace

import pytest

from bot.display.core.wording import Reader
from bot.game.act import deeds
from bot.game.combat.attack import Attack
from bot.game.combat.harm import MoraleDue
from bot.game.combat.overrides import SetCondition
from bot.game.core import Sight
from bot.game.encounter.combatants import Edit
from bot.game.magic import Cast, Casting
from bot.game.magic.spells import SpellToRule
from bot.game.movement import Move, Moved
from bot.game.turns.phases import Next
from bot.game.wargame.melee import Melee
from bot.game.wargame.wizards.counters import CounterOffered, CounterSpell, CounterThrown
from bot.game.wargame.wizards.landing import ComplexityThrown
from bot.game.wargame.wizards.missiles import MissileMet
from bot.game.wargame.wizards.repertoire import PickMissile, WizardsMagic, spells_of
from bot.rules.core import Refusal
from bot.rules.wargame.wizardry import battle_spell_name, rank_of, wizardry
from tests.support.game import ANN, BOB, REF, Fight

GRADES = ("wizard", "sorcerer", "warlock", "magician", "seer")
NEEDS = {
    "wizard": (4, 5, 6, 7, 8, 9),
    "sorcerer": (5, 6, 7, 8, 9, 10),
    "warlock": (6, 7, 8, 9, 10, 11),
    "magician": (7, 8, 9, 10, 11, 12),
    "seer": (8, 9, 10, 11, 12, 13),
}
BY_COMPLEXITY = (
    ("darkness", "wizard light"),
    ("phantasmal forces", "detection", "levitate"),
    ("concealment", "protection from evil", "slowness", "haste"),
    ("polymorph", "confusion", "hallucinatory terrain"),
    ("conjure elemental", "cloudkill"),
    ("anti-magic shell", "moving terrain"),
)
FOOT = "20x heavy foot"


def battle(wizard="wizard", friends=None, turns="quick", options=None, **foes):
    party, options = {"Merlin": wizard, **(friends or {})}, {"turns": turns, **(options or {})}
    fight = Fight("wargame", vs=foes or {"Foot": FOOT}, options=options, **party)
    fight.do(Next())
    return fight


def cast(fight, spell, target=None, rolled=None, caster="Merlin", figures=None):
    """What the table hears as it lands."""
    fight.do(Cast(spell, caster, target, figures=figures), rolled)
    return fight.do(Next(whole_turn=True))


def two_dice(total):
    return f"{total // 2} {total - total // 2}"


def bends(fight):
    return any(event.bends_a_rule for event in fight.events)


def has(fight, kind):
    return any(isinstance(event, kind) for event in fight.events)


def sight(fight, actor=REF):
    return Sight(fight.encounter.header, fight.encounter.combatants, actor)


def offered(fight, name, deed, actor=REF):
    view = sight(fight, actor)
    return [key for key, way in deeds.DEEDS[deed](view, view.find(name)) if deeds.objection_to(view, way) is None]


def inches(fight, name):
    fight.do(Move(name))
    return fight.event(Moved).allowance.distance


# Grades and complexity


@pytest.mark.parametrize(
    ("line", "grade"),
    [
        *((grade, grade) for grade in GRADES),
        *((f"magic-user {level}", "seer") for level in (1, 5)),
        *((f"magic-user {level}", "magician") for level in (6, 7)),
        ("magic-user 8", "warlock"),
        ("magic-user 9", "sorcerer"),
        ("magic-user 10", "wizard"),
        ("cleric 10", None),
    ],
)
def test_a_grade_goes_by_name_or_level(line, grade):
    rank = rank_of(battle(line)["Merlin"].stats)
    assert (rank and rank.name) == grade


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("complexity", range(1, 7))
def test_every_cell_of_the_grade_table(grade, complexity):
    needs, fight = NEEDS[grade][complexity - 1], battle(grade)
    start = fight.encounter
    for total in range(2, 13):
        fight.encounter = start
        told = cast(fight, BY_COMPLEXITY[complexity - 1][0], rolled=two_dice(total))
        timing = "at once" if total >= needs else "late" if needs - total < 3 or needs == 5 else "fails"
        assert fight.event(ComplexityThrown).timing == timing
        assert f"[{total // 2}] [{total - total // 2}] = {total}, needing {needs}" in told
        assert ("it takes effect" in told) == (timing == "at once")
        assert bool(fight["Merlin"].part(Casting)) == (timing == "late")


def test_each_spell_has_its_complexity():
    listed = {name: at for at, names in enumerate(BY_COMPLEXITY, 1) for name in names}
    assert {name: each.complexity for name, each in wizardry().spells.items() if each.complexity} == listed


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Fireball", "fire ball"),
        ("LIGHTNING", "lightning bolt"),
        ("slow", "slowness"),
        ("Antimagic Shell", "anti-magic shell"),
    ],
)
def test_usual_spellings(typed, name):
    assert battle_spell_name(typed) == name


@pytest.mark.parametrize(
    ("grade", "most", "reach"), [*zip(GRADES, (7, 5, 4, 3, 1), (None, 60, 48, 36, 24), strict=True)]
)
def test_a_grade_has_so_many_spells_and_a_range(grade, most, reach):
    fight = battle(grade)
    names = [name for names in BY_COMPLEXITY for name in names if name != "levitate"]
    for name in [*names[:most], names[0]]:
        told = fight.do(Cast(name, "Merlin", "Foot"), "6 6")
        assert not bends(fight)
        assert (f"range of {reach} inches" in told) if reach else "range" not in told
        fight.do(Next())
    assert set(spells_of(sight(fight), fight["Merlin"])) == {*names[:most], "fire ball", "lightning bolt"}
    assert f"has only {most} spell" in fight.do(Cast(names[most], "Merlin"))
    assert fight["Merlin"].part(Casting)


def test_a_late_spell_lands_in_the_next_turn_with_no_second_throw():
    fight = battle()
    assert "a turn late" in cast(fight, "slowness", "Foot", "2 2")
    assert not fight["Foot"].conditions
    fight.do(Next())
    assert fight["Foot"].has("slowed")
    assert not has(fight, ComplexityThrown)


def test_only_the_first_grade_moves_terrain():
    wizard, sorcerer = battle(), battle("sorcerer")
    assert "moving terrain" in spells_of(sight(wizard), wizard["Merlin"])
    assert "moving terrain" not in spells_of(sight(sorcerer), sorcerer["Merlin"])
    assert "only a wizard can cast" in sorcerer.do(Cast("moving terrain", "Merlin"))


def test_a_wizard_casts_only_while_still_and_left_alone():
    fight = battle(Archers="5x light foot, short bow")
    start = fight.encounter
    fight.do(Move("Merlin"))
    assert not deeds.may_begin_a_spell(sight(fight), fight["Merlin"])
    assert "must stand still" in fight.do(Cast("haste", "Merlin"))
    for action, rolled in ((Move("Merlin"), None), (Attack("Merlin", "Archers", missile=True), "1")):
        fight.encounter = start
        fight.do(Cast("fire ball", "Merlin", "Archers"))
        assert "postponed" in fight.do(action, rolled)
        fight.do(Next())
        assert fight["Archers"].health.standing == 5


def test_one_spell_in_a_turn():
    fight = battle(turns="phases")
    fight.do(Cast("lightning", "Merlin", "Foot"))
    while fight.encounter.header.phase != "artillery":
        fight.do(Next())
    assert fight["Foot"].health.standing == 14
    assert not deeds.may_begin_a_spell(sight(fight), fight["Merlin"])
    assert "already worked magic" in fight.do(Cast("lightning", "Merlin", "Foot"))


def test_a_face_that_no_d6_has_is_refused():
    with pytest.raises(Refusal, match="not a face of a d6"):
        battle().do(Cast("haste", "Merlin"), "7 1")


# The missile


@pytest.mark.parametrize(
    ("spell", "figures", "left"), [("fireball", None, 8), ("lightning", None, 14), ("fireball", 3, 17)]
)
def test_a_missile_kills_all_that_it_covers(spell, figures, left):
    fight = battle("seer")
    assert "range of 24 inches" in fight.do(Cast(spell, "Merlin", "Foot", figures=figures))
    fight.do(Next())
    assert fight["Foot"].health.standing == left
    assert has(fight, MoraleDue) == (left == 8)
    assert not has(fight, ComplexityThrown)


@pytest.mark.parametrize("kind", ["ogre", "ent", "roc", "wight", "troll", "werebear"])
def test_other_creatures_have_no_save(kind):
    fight = battle(Beast=kind, Foot=FOOT)
    cast(fight, "fire ball", "Beast")
    assert fight["Beast"].fallen


@pytest.mark.parametrize("below", range(5))
@pytest.mark.parametrize(
    ("kind", "needs"),
    [("hero", 9), ("super hero", 6), ("wraith", 7), ("balrog", 6), ("wizard", 7), ("magic-user 3", 7)],
)
def test_every_save(kind, needs, below):
    fight = battle(GRADES[below], Foe=kind, Foot=FOOT)
    start = fight.encounter
    for total in (each for each in (needs - below - 1, needs - below) if each >= 2):
        fight.encounter = start
        told = cast(fight, "lightning", "Foe", two_dice(total))
        assert fight["Foe"].fallen == (total + below < needs)
        assert f"= {total + below}, needing {needs}" in told


@pytest.mark.parametrize(
    ("caster", "total", "fate"),
    [
        *(
            ("wizard", *each)
            for each in ((2, "routs"), (4, "routs"), (5, "falls back"), (8, "falls back"), (9, "no effect"))
        ),
        ("sorcerer", 4, "falls back"),
    ],
)
def test_a_giant_routs_or_falls_back(caster, total, fate):
    fight = battle(caster, Giant="hill giant")
    cast(fight, "fire ball", "Giant", two_dice(total))
    assert fight.event(MissileMet).fates == (fate,)
    assert fight["Giant"].has("routing") == (fate == "routs")
    assert fight["Giant"].health.share_left == 1


@pytest.mark.parametrize(
    ("kind", "from_fire", "from_lightning"),
    [
        ("red dragon", True, True),
        ("air elemental", True, False),
        ("water elemental", True, False),
        ("earth elemental", False, True),
        ("fire elemental", False, True),
        ("true troll", False, False),
    ],
)
def test_who_falls_back_and_who_is_immune(kind, from_fire, from_lightning):
    for spell, driven in (("fire ball", from_fire), ("lightning", from_lightning)):
        fight = battle(Beast=kind)
        assert ("fall back" if driven else "no effect") in cast(fight, spell, "Beast")
        assert fight["Beast"].health.share_left == 1


def test_targets_share_the_area_and_save_in_the_boards_order():
    fight = battle(First="hero", Foot=FOOT, Pair="2x hero")
    told = cast(fight, "fire ball", "Pair, Foot, First", "6 6 1 1")
    assert [fight[name].health.standing for name in ("First", "Foot", "Pair")] == [1, 10, 1]
    assert told.index("[6] [6]") < told.index("[1] [1]")


def test_each_of_a_unit_of_heroes_saves_alone():
    fight = battle(Band="3x hero")
    assert "1 saves and 2 fail" in cast(fight, "fire ball", "Band", "4 4 5 4 1 2")
    assert fight["Band"].health.standing == 1


def test_the_missile_is_picked_before_play_and_kept():
    fight = Fight("wargame", Merlin="wizard", vs={"Foot": FOOT})
    assert (offered(fight, "Merlin", "missile"), offered(fight, "Foot", "missile")) == (
        ["fire ball", "lightning bolt"],
        [],
    )
    for action, why in (
        (PickMissile("Merlin", "haste"), "not a wizard's missile"),
        (PickMissile("Foot", "fireball"), "takes a wizard"),
    ):
        with pytest.raises(Refusal, match=why):
            fight.do(action)
    fight.do(PickMissile("Merlin", "lightning"))
    assert not offered(fight, "Merlin", "missile")
    assert "has lightning bolt as their missile" in fight.do(Cast("fire ball", "Merlin", "Foot"))


def test_the_first_missile_cast_is_the_pick():
    fight = battle()
    cast(fight, "Fireball", "Foot", figures=1)
    assert fight["Merlin"].part(WizardsMagic).missile == "fire ball"
    assert "lightning bolt" not in spells_of(sight(fight), fight["Merlin"])


# Counter-spells


@pytest.mark.parametrize("own", range(5))
@pytest.mark.parametrize("theirs", range(5))
def test_a_counter_spell_needs_more_from_the_weaker(own, theirs):
    fight, needs = battle(GRADES[theirs], Rival=GRADES[own], Foot=FOOT), 7 + max(own - theirs, 0)
    fight.do(Cast("fire ball", "Merlin", "Foot"))
    start = fight.encounter
    for total, left in ((needs - 1, 8), (needs, 20)):
        fight.encounter = start
        assert f"= {total}, needing {needs}" in fight.do(Cast("Counterspell", "Rival"), two_dice(total))
        assert not bends(fight)
        fight.do(Next())
        assert fight["Foot"].health.standing == left


def test_a_counter_spell_takes_the_turn():
    fight = battle(Rival="wizard")
    assert not offered(fight, "Rival", "counter")
    fight.do(Cast("haste", "Rival"))
    fight.do(Cast("haste", "Merlin"))
    assert offered(fight, "Rival", "counter") == [str(fight["Merlin"].id)]
    assert "haste is postponed" in fight.do(CounterSpell("Rival", "Merlin"), "1 1")
    assert not offered(fight, "Rival", "counter")
    for action in (Move("Rival"), Cast("darkness", "Rival"), Cast("counter-spell", "Rival")):
        fight.do(action)
        assert bends(fight)


def test_only_a_foes_wizard_counters():
    fight = battle(friends={"Pupil": "seer"})
    fight.do(Cast("haste", "Merlin"))
    assert not has(fight, CounterOffered)
    for name in ("Pupil", "Foot"):
        with pytest.raises(Refusal, match="no spell under way that"):
            fight.do(CounterSpell(name, "Merlin"))


def test_a_counter_spell_among_the_orders_waits_for_a_spell():
    fight = battle(turns="phases", Rival="wizard", Foot=FOOT)
    fight.do(Cast("fire ball", "Merlin", "Foot"))
    assert not fight.do(Cast("counter-spell", "Rival"), "3 4")
    assert "countered" in fight.do(Next(whole_turn=True))
    assert fight["Foot"].health.standing == 20
    assert "finds no spell to counter" in cast(fight, "counter-spell", caster="Rival")
    assert not fight["Rival"].part(Casting)


# Spells


@pytest.mark.parametrize(("spell", "moves"), [("slowness", [4.5, 4.5, 9]), ("haste", [13.5, 13.5, 13.5, 9])])
def test_slowness_and_haste(spell, moves):
    fight = battle(options={"fatigue": "off"})
    cast(fight, spell, "Foot", "6 6")
    for move in moves:
        assert inches(fight, "Foot") == move
        fight.do(Next())


@pytest.mark.parametrize(("spell", "move"), [("slowness", 4.5), ("haste", 9)])
def test_a_large_unit_keeps_to_its_slowest(spell, move):
    fight = battle(Foot="30x heavy foot")
    assert "Foot: 20 " in cast(fight, spell, "Foot", "6 6")
    assert inches(fight, "Foot") == move


def test_confusion_reverses_orders_for_a_turn():
    fight = battle(Foot="30x heavy foot")
    told = cast(fight, "confusion", "Foot", "6 6")
    assert ("20 in confusion" in told, "label" in told) == (True, False)
    assert "opposite of their orders" in fight.do(Move("Foot"))
    fight.do(Next())
    assert "opposite" not in fight.do(Move("Foot"))


def test_concealment_hides_one_whole_unit_until_it_attacks():
    fight = battle(friends={"Guard": "30x heavy foot", "Others": FOOT})
    assert "only on one unit" in cast(fight, "concealment", "Guard, Others", "6 6")
    assert not fight["Others"].conditions
    with pytest.raises(Refusal, match="invisible"):
        fight.do(Melee("Foot", "Guard"))
    fight.do(Melee("Guard", "Foot"))
    assert not fight["Guard"].has_any("invisible")


def test_detection_shows_the_concealed_and_leaves_the_hidden_to_the_referee():
    fight = battle()
    fight.do(SetCondition("Foot", "invisible"))
    assert "no longer invisible" in cast(fight, "detection", "Foot", "6 6")
    assert "hidden units" in fight.event(SpellToRule).note


def test_protection_bars_only_the_evil():
    fight = battle(friends={"Guard": FOOT}, Orcs="20x orc", Foot=FOOT)
    cast(fight, "protection from evil", "Guard", "6 6")
    for name in ("Merlin", "Guard"):
        with pytest.raises(Refusal, match="protected from evil"):
            fight.do(Melee("Orcs", name))
    fight.do(Melee("Foot", "Guard"))
    assert fight["Guard"].melee_turn == fight.encounter.header.turn


def test_levitation_is_slow_and_out_of_reach_for_six_turns():
    fight = battle(options={"fatigue": "off"})
    cast(fight, "levitate", rolled="6 6")
    for _ in range(6):
        assert inches(fight, "Merlin") == 6
        with pytest.raises(Refusal, match="levitating"):
            fight.do(Melee("Foot", "Merlin"))
        fight.do(Next())
    assert inches(fight, "Merlin") == 12


def test_cloudkill_kills_only_ordinary_troops():
    fight = battle(Champion="hero", Ogre="ogre", Foot=FOOT)
    cast(fight, "cloudkill", "Champion, Ogre, Foot", "6 6")
    assert [fight[name].health.standing for name in ("Champion", "Ogre", "Foot")] == [1, 1, 8]
    assert "drifts" in fight.event(SpellToRule).note


@pytest.mark.parametrize(
    ("typed", "name"), [("conjure elemental", "Earth Elemental"), ("Conjure Fire Elemental", "Fire Elemental")]
)
@pytest.mark.parametrize("by_missile", [False, True])
def test_an_elemental_turns_on_a_disturbed_caster(typed, name, by_missile):
    fight = battle(Archers="5x light foot, short bow", Rival="seer")
    fight.do(Edit("Merlin", player=ANN.user))
    cast(fight, typed, rolled="6 6")
    fight.do(Move("Merlin"))
    assert (fight[name].side, fight[name].player) == ("Party", ANN.user)
    if by_missile:
        told = cast(fight, "fire ball", "Merlin", "6 6", caster="Rival")
    else:
        told = fight.do(Attack("Merlin", "Archers", missile=True), "1")
    assert "breaks free" in told
    assert (fight[name].side, fight[name].player) == ("Foes", None)


def test_no_magic_passes_a_shell_for_six_turns():
    fight = battle(friends={"Guard": FOOT, "Others": FOOT}, Rival="wizard", Foot=FOOT)
    cast(fight, "anti-magic shell", "Guard", "6 6")
    assert "stops the spell" in cast(fight, "fire ball", "Guard, Others", caster="Rival")
    assert (fight["Guard"].health.standing, fight["Others"].health.standing) == (20, 8)
    fight.do(Cast("darkness", "Rival"))
    assert not offered(fight, "Merlin", "counter")
    for _ in range(5):
        assert "stops the spell" in cast(fight, "fire ball", "Foot")
    assert fight["Foot"].health.standing == 20
    cast(fight, "fire ball", "Foot")
    assert fight["Foot"].health.standing == 8


@pytest.mark.parametrize(
    "spell", ["darkness", "wizard light", "phantasmal forces", "polymorph", "hallucinatory terrain", "moving terrain"]
)
def test_the_referee_rules_on_the_rest(spell):
    fight = battle()
    assert "You rule" not in cast(fight, spell, rolled="6 6")
    assert wizardry().spells[spell].note in fight.told(Reader(referee=True))


# What stays as it was


@pytest.mark.parametrize("how", ["option", "stored earlier"])
def test_without_spell_effects_a_spell_is_as_it_was(how):
    fight = battle(options={"spell_effects": "off"} if how == "option" else None, Champion="hero", Foot=FOOT)
    if how == "stored earlier":
        fight.encounter = replace(fight.encounter, header=fight.encounter.header.but(knows_spells=False))
    fight.do(Cast("fire ball", "Merlin", "Foot"))
    assert "postponed" not in fight.do(Move("Merlin"))
    fight.do(Next())
    assert (fight["Foot"].health.standing, has(fight, SpellToRule)) == (20, True)
    assert "Wizard against hero" in cast(fight, "fire ball", "Champion", "1 1")
    assert not fight["Merlin"].part(WizardsMagic)


@pytest.mark.parametrize(
    ("caster", "spell"), [("wizard", "sleep"), ("cleric 8", "turn undead"), ("cleric 8", "fire ball")]
)
def test_other_spells_and_casters_are_left_to_the_referee(caster, spell):
    fight = battle(caster, Bones="10x skeleton")
    cast(fight, spell, "Bones")
    assert (fight["Bones"].health.standing, fight["Bones"].conditions, has(fight, SpellToRule)) == (10, (), True)


# Secrets


def test_a_declared_spell_tells_nothing_until_it_is_revealed():
    def after(spell):
        fight = battle("seer", turns="phases", Rival="wizard")
        fight.do(Edit("Rival", player=BOB.user))
        assert not fight.do(Cast(spell, "Merlin", "Rival"))
        return fight

    one, other = after("fire ball"), after("moving terrain")
    assert sight(one, BOB).combatants == sight(other, BOB).combatants
    assert not offered(one, "Rival", "counter")
    one.do(Cast("counter-spell", "Rival"), by=BOB)
    assert not has(one, CounterThrown)
    other.do(Next())
    assert has(other, CounterOffered)
    assert offered(other, "Rival", "counter", BOB)


def test_the_hidden_are_not_named():
    fight = battle(Lurker="hero", Champion="hero", Rival="wizard")
    for name in ("Merlin", "Lurker"):
        fight.do(Edit(name, hidden=True))
    assert not fight.do(Cast("fire ball", "Merlin", "Lurker, Champion"), "1 2 6 6")
    assert not offered(fight, "Rival", "counter")
    told = fight.do(Next())
    assert "Champion saves" in told
    assert not any(secret in told for secret in ("Merlin", "Lurker", "[1] [2]"))
