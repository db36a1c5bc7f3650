"""The order of play: for each moment, the steps that are taken, from first to last.

A feature reaches a moment as `scene.sequence.turn_ends(scene)`, so it need not know which other features take part.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, ParamSpec, TypeVar

from bot.game import joust, magic
from bot.game.campaign import consequences, lore, prepared
from bot.game.combat import (
    abilities,
    attack,
    blows,
    brace,
    conditions,
    conduct,
    duel,
    ending,
    fatigue,
    harm,
    lasting,
    morale,
    mounts,
    situation,
    waiting,
)
from bot.game.combat.attack import Attack
from bot.game.combat.situation import Means
from bot.game.core import Action, Blow, Combatant, Question, Scene, View, Waiting
from bot.game.core.scenarios import Scenario
from bot.game.creatures import briefing, cards, fantasy_combat, nature
from bot.game.dungeon import fights as dungeon_fights
from bot.game.dungeon.victory import offer_the_spoils
from bot.game.encounter import consent, stand_ins, start_and_end
from bot.game.magic import Cast, Casting, minds, wards
from bot.game.map import areas, giving_ground, measuring, melees, setting_up, table, upkeep
from bot.game.odds import parrying
from bot.game.orders import awaited, pace, sealed, simultaneous, study
from bot.game.siege import engines, objects, vessels, walls
from bot.game.siege.aiming import require_engine_reach
from bot.game.siege.attack import offer_spell_as_engine, rock_for_a_shot
from bot.game.specials import giving, regrowth, striking
from bot.game.turns import declarations, initiative, phases
from bot.game.wargame import (
    charges,
    commanders,
    contact,
    engaging,
    fatigue_points,
    flight,
    melee_round,
    report,
    take_command,
    units,
    victory,
)
from bot.game.wargame.wizards import counters, landing, repertoire, spellbound
from bot.rules.book.fantasy_table import TableCombatRoll
from bot.rules.book.throws import ThrowsRoll
from bot.rules.combat import Check, MoraleRoll, Roll, Strike
from bot.rules.core import Health
from bot.rules.d6.fantasy import FantasyRoll
from bot.rules.ruleset import Phase

P = ParamSpec("P")
R = TypeVar("R")


class Moment(Generic[P, R]):
    def __init__(self, *steps: Callable[P, R]) -> None:
        self.steps = list(steps)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [step(*args, **kwargs) for step in self.steps]


class Sequence:
    # A turn

    next_pressed: Moment[[Scene], None] = Moment(magic.reveal_declared_spells, declarations.reveal_declarations)
    """The referee moves play on, by a phase or by a whole turn."""

    moving_on: Moment[[Scene, bool], None] = Moment(simultaneous.move_on)
    """A phase or a quick turn is about to end, and whether the rest of the turn's phases are skipped."""

    turn_ends: Moment[[Scene], None] = Moment(
        waiting.land_waiting_attacks,
        conduct.remind_idle_chargers,
        magic.land_remaining_spells,
        fatigue_points.add_up_points,
        cards.resolve_cards,
        walls.climb_dig_and_burn,
        fantasy_combat.close_openings,
        flight.rally_those_left_alone,
        fatigue.tire_or_refresh,
        striking.digest_the_swallowed,
        conditions.expire_conditions,
        upkeep.keep_the_table,
        victory.judge,
    )

    turn_begins: Moment[[Scene], None] = Moment(
        upkeep.note_the_moment,
        vessels.renew_moves_and_fires,
        regrowth.regenerate_all,
        minds.roll_moods,
        cards.draw_cards,
        study.tell_a_rumor,
        flight.call_for_rallies,
    )
    """In quick turns the initiative has been rolled by now. The first phase follows."""

    phase_begins: Moment[[Scene, Phase], None] = Moment(magic.land_spells_in_their_phase, charges.list_charges)
    """Also for a phase that is skipped."""

    needs: Mapping[str, Callable[[View, Combatant], bool]] = {
        "anyone": phases.is_not_a_structure,
        "rival": phases.has_rival,
        "foe": phases.has_foe,
        "missile": phases.can_shoot,
        "single combat": phases.in_single_combat,
        "shot": conduct.has_a_shot,
        "caster": conduct.may_cast,
        "spell": magic.has_spell_due,
        "engine": engines.has_engine_ready,
        "locked in melee": contact.has_a_round_to_fight,
    }
    """By the words of a phase's `needs`: whether a combatant has something to do in it."""

    action_ends: Moment[[Scene], None] = Moment(
        spellbound.loose_the_conjured,
        consent.forget_consent,
        upkeep.keep_the_table,
        pace.play_on,
        upkeep.keep_the_table,
        ending.note_finish,
        pace.call_the_awaited,
    )
    """After every action, of whatever kind."""

    time_passes: Moment[[Scene], None] = Moment(pace.meet_the_deadline)
    """A timer has rung, though nothing need be due."""

    restored: Moment[[Scene], None] = Moment(pace.restart_the_clock)
    """An action has been undone or redone."""

    is_paused = awaited.is_paused

    asking: Moment[[View, list[Combatant]], Iterator[Question]] = Moment(
        blows.awaited_parries,
        fantasy_combat.open_choices,
        initiative.choice_of_move,
        morale.owed_checks,
        charges.charges_under_way,
        melee_round.rounds_to_fight,
        flight.rallies_due,
        joust.awaited_picks,
    )
    """What play is waiting for, the most pressing first. The list has those in the fight with a part or a check due."""

    is_casting = magic.is_casting

    # What a combatant does

    acting: Moment[[Scene, Combatant, str], None] = Moment(
        consent.refuse_before_the_start,
        sealed.refuse_to_act_early,
        phases.remind_of_phase,
        attack.remind_of_army_scale,
        morale.remind_the_shaken,
        flight.remind_of_flight,
        repertoire.remind_of_magic,
        spellbound.tell_of_confusion,
        minds.refuse_the_idle,
        wards.end_spells_by_acting,
    )
    """A combatant sets about one of the deeds that phases allow."""

    moved: Moment[[Scene, int, bool], None] = Moment(
        brace.stop_bracing,
        magic.disturb_moving_caster,
        contact.break_contact,
        fatigue_points.count_points_for_move,
        fatigue.count_move,
    )
    """A combatant has moved, and whether it charged."""

    rested: Moment[[Scene, int], None] = Moment()
    """A combatant has said that it rests in this turn."""

    round_begins: Moment[[Scene, tuple[int, int]], None] = Moment(
        duel.refresh_attacks,
        fatigue_points.tire_between_rounds,
        fatigue.end_last_round,
        regrowth.regenerate_duellists,
    )
    """Two duellists begin a round after their first."""

    # An attack, from the command to its hits

    substitutes: Moment[[Scene, Attack], Action | None] = Moment(
        engaging.melee_for_units, rock_for_a_shot, regrowth.burning_for_an_attack
    )
    """The first action that a step returns is played in place of the attack."""

    reaching: Moment[[View, Combatant | None, Combatant, Means], None] = Moment(
        engines.refuse_walls_and_ships,
        vessels.require_same_deck,
        require_engine_reach,
        situation.spare_heroes_in_melee,
        situation.refuse_fliers,
        nature.refuse_from_afar,
        wards.refuse_the_warded,
        spellbound.refuse_the_spellbound,
        minds.refuse_the_wrong_side,
    )
    """Every attack asks `situation`, whether it is a blow, a shot, a melee or a grapple. Each step may refuse it."""

    aiming: Moment[[Scene, Combatant, Combatant, Strike], Strike] = Moment(
        nature.add_weaknesses,
        units.count_only_archers,
        striking.add_its_nature,
        wards.add_blessings,
        abilities.add_dexterity,
    )
    """Before any die. Each step passes the strike on, or amends it."""

    as_it_strikes = striking.as_it_strikes

    closing: Moment[[Scene, Blow], None] = Moment(
        wards.cross_the_wall, brace.meet_the_charge, contact.remind_of_melee, measuring.remind_of_contact
    )
    """An attack is about to be rolled, and its target may get a blow in first."""

    attack_begins: Moment[[Scene, Combatant, Strike], None] = Moment(
        conduct.remind_and_count_attack, striking.count_volley
    )
    """Once, however many targets share the attack."""

    attacked: Moment[[Scene, Blow], None] = Moment(
        fatigue_points.count_points_for_melee,
        nature.close_with_creature,
        fatigue.count_blow,
        charges.end_charge,
        upkeep.note_who_fought,
    )
    """An attack has been made, whatever comes of it."""

    parry_asked: Moment[[Scene, Waiting], None] = Moment(parrying.show_parry_odds)

    effects: Mapping[type[Roll], Callable[[Any, Scene, Blow], None]] = {
        FantasyRoll: fantasy_combat.follow_fantasy_roll,
        TableCombatRoll: blows.kill_or_drive_back,
        ThrowsRoll: mounts.hit_or_unhorse,
    }
    """What a roll does as it lands. Any other kind deals its hits."""

    wounded: Moment[[Scene, Blow, Roll, Health], None] = Moment(striking.follow_hits)
    """An attack has hurt its target. Last comes the target's health as it was before."""

    landed: Moment[[Scene, Blow, Roll], None] = Moment(
        magic.disturb_casters,
        wards.end_spells_by_a_hit,
        cards.maim_by_weakness,
        flight.drive_on_the_disordered,
        morale.check_against_cavalry,
        mounts.terrify_mounts,
        fatigue_points.tire_after_the_blow,
        fatigue.warn_of_fatigue,
    )
    """An attack's hits have been dealt."""

    # Other results

    spell_substitutes: Moment[[Scene, Combatant, Cast], Action | None] = Moment(counters.counter_for_a_cast)
    """The first action that a step returns is played in place of the spell."""

    spell_begun: Moment[[Scene, int, Casting], None] = Moment(repertoire.note_spell, counters.offer_counters)
    """The table has heard of a spell: as it is begun, or as a secret one is revealed."""

    spells_fall_due: Moment[[Scene], None] = Moment(counters.throw_held_counters)
    """Before the first of them lands."""

    spell_tried: Moment[[Scene, Combatant, Casting], Casting | None] = Moment(
        areas.stop_at_its_range, landing.throw_for_complexity, landing.stop_at_shells
    )
    """A spell is about to land. Each step passes it on, amends it, or stops it with None."""

    spell_lands: Moment[[Scene, Combatant, Casting], None] = Moment(
        offer_spell_as_engine, magic.apply_or_announce, landing.work_spell
    )

    morale_rolled: Moment[[Scene, list[Combatant], Check, MoraleRoll], None] = Moment(
        commanders.get_over_lost_commander, flight.flee_or_face_charge
    )
    """Also after a secret check."""

    afflicted: Moment[[Scene, int, str, Combatant | None], None] = Moment(
        wards.end_spells_of_the_helpless, minds.take_hold
    )
    """An effect or the referee has given a combatant this condition. Last comes whoever caused the effect."""

    condition_lifted: Moment[[Scene, int, str], None] = Moment(
        fatigue_points.forget_points, fatigue.forget_exertion, minds.let_go, lasting.undo_old_harm
    )

    # Coming and going

    entered: Moment[[Scene, list[int]], None] = Moment(
        engines.vet_objects_and_fliers,
        briefing.take_nature_from_bestiary,
        giving.take_specials_from_bestiary,
        lasting.bring_old_harm,
        dungeon_fights.bring_lingering_effects,
        harm.note_earlier_losses,
        giving.keep_the_long_dead_down,
        prepared.take_planned_nature,
        prepared.take_planned_specials,
        lore.reveal_known_weaknesses,
        briefing.brief_the_referee,
        giving.list_specials,
        ending.note_newcomers,
    )
    """These combatants have been added by one command."""

    hiding: Moment[[Scene, Combatant], None] = Moment(joust.refuse_hidden_rider, commanders.renew_command_bonuses)
    """A combatant in the open is being hidden. A step may refuse."""

    revealing: Moment[[Scene, Combatant], None] = Moment(commanders.renew_command_bonuses, upkeep.forget_the_past)
    """A hidden combatant has come into the open."""

    left: Moment[[Scene, int], None] = Moment(
        magic.drop_spell,
        wards.stop_concentrating,
        regrowth.tell_of_its_fall,
        joust.call_off_joust,
        contact.disengage,
        flight.end_flight,
        cards.discard_face_down_card,
        conditions.end_duels_and_holds,
        fantasy_combat.drop_openings,
        harm.forgive_morale_check,
        walls.stop_siege_work,
        vessels.cast_off_those_aboard,
        waiting.withdraw_attacks_on,
        commanders.lose_commanders,
    )
    """A combatant has fallen or left the fight, or is about to be removed."""

    scenario_begins: Moment[[Scene, Scenario], None] = Moment(take_command.offer_commands)

    encounter_ends: Moment[[Scene], None] = Moment(
        waiting.land_waiting_attacks,
        start_and_end.sum_up,
        report.report_battle,
        minds.hand_back_the_charmed,
        stand_ins.hand_back_the_lent,
        consequences.write_back_to_campaign,
        offer_the_spoils,
        dungeon_fights.spend_a_dungeon_turn,
    )

    # Where a wall, an engine or a ship takes the place of troops

    object_moves = objects.move_object
    is_abandoned = vessels.is_abandoned
    crew_checks = objects.check_ships_crew
    health_remarks = objects.words_for_damage
    fate_remarks = objects.words_for_fate

    # Where a map takes the place of the players' tape. Without one, each of these changes nothing.

    has_map = table.has_map
    is_simultaneous = table.is_simultaneous
    may_measure = table.may_measure
    spends_wild_shots = table.spends_wild_shots
    bring_the_map = setting_up.bring_the_map
    map_to_save = setting_up.plan_of
    on_the_map = sealed.instead_of
    """The action to play in place of a move, a charge or an attack, if there is one."""
    measured = measuring.measured
    keeps_its_shot = measuring.keeps_its_shot
    heartens = measuring.heartens
    melee_as_it_stands = melees.as_it_stands
    meets_anew = melees.meets_anew
    figures_striking_back = melees.figures_striking_back
    gives_ground = giving_ground.give_ground
    rides_on = giving_ground.ride_on
    spell_aimed = areas.require_in_range
    covered = areas.covered
    engine_strikes = areas.strike_the_rest
    refuse_by_hand = upkeep.refuse_by_hand
