"""Cards in the turn: drawn face down at its start, and shown at its end."""

from bot.game.combat.conditions import impose, lift
from bot.game.combat.effects import Cause, take_effect
from bot.game.combat.ending import is_over
from bot.game.combat.knocks import Pushed as Pushed
from bot.game.core import Blow, Combatant, Event, RefereeEvent, Scene, Who
from bot.game.core.events import HouseRuled
from bot.game.creatures.nature import Drawn, Place, around, change_nature, nature_of, places_around, weaknesses_in_play
from bot.game.creatures.own_actions import OwnActions, action_for, has_own_table, repertoire_of
from bot.rules.combat import Roll
from bot.rules.core import CANNOT_GRAPPLE, Condition, rulebook
from bot.rules.creatures import Repertoire, cue_for, deck_tables, rank_of, suit_of
from bot.rules.house import house_rules

MOST_SEEN = 96
_WORDLESS = Repertoire()


class CardDrawn(RefereeEvent):
    by_dm = True

    creature: Who
    drawn: Drawn


class CueGiven(Event):
    creature: Who
    cue: str
    places: tuple[Place, ...]


class CardShown(Event):
    creature: Who
    drawn: Drawn
    places: tuple[Place, ...]
    thwarted: bool = False


class Maimed(Event):
    creature: Who
    weakness: str
    loses: str


def draw(scene: Scene, creature: Combatant, *, from_table: bool = False, with_turn: bool = False) -> None:
    nature = nature_of(creature)
    card, face = None, None
    # A simulation has no use for mere words, which take time to look up.
    own = repertoire_of(scene.server, creature) if scene.narrated or creature.part(OwnActions) else _WORDLESS
    if from_table or not nature.to_come:
        (face,) = scene.dice.roll(1)
        action, suit = own.row(face).action, own.row(face).suit
    else:
        card = nature.to_come[0]
        rank, suit = rank_of(card), suit_of(card)
        action = own.action(rank, scene.server.ranks)
        change_nature(scene, creature.id, at=(nature.deck.index(card) + 1) % len(nature.deck))
    cue = cue_for(action, own.cues_of(suit), scene.dice) if scene.narrated else ""
    drawn = Drawn(
        token=scene.new_id(), card=card, face=face, action=action.but(cues=()), suit=suit, cue=cue, with_turn=with_turn
    )
    if scene.narrated and (house := rulebook().house_rules).figures:
        with house_rules(house.but(figures=())):
            usual = own.action(rank_of(card), scene.server.ranks) if card else own.row(face or 0).action
        drawn = drawn.but(by_house_rule=usual != action)
    change_nature(scene, creature.id, face_down=drawn, has_acted=True)
    if scene.narrated:
        scene.emit(CardDrawn(creature=scene.who(creature), drawn=drawn))
        scene.emit(CueGiven(creature=scene.who(creature), cue=cue, places=places_around(scene, creature)))
    if action.at_once:
        with scene.dice.untyped():
            resolve(scene, creature.id)


def resolve(scene: Scene, creature_id: int) -> None:
    creature, nature = scene[creature_id], nature_of(scene[creature_id])
    drawn = nature.face_down
    assert drawn
    seen = (*nature.seen, drawn.card) if drawn.card else nature.seen
    forgotten = max(len(seen) - MOST_SEEN, 0)
    change_nature(
        scene,
        creature_id,
        face_down=None,
        seen=seen[forgotten:],
        seen_before_shuffle=max(nature.seen_before_shuffle - forgotten, 0),
    )
    thwarted = creature.has("pinned", *CANNOT_GRAPPLE) or bool(drawn.card and rank_of(drawn.card) in nature.lost_ranks)
    if scene.narrated:
        places = places_around(scene, creature)
        scene.emit(CardShown(creature=scene.who(creature), drawn=drawn, places=places, thwarted=thwarted))
    if thwarted:
        scene.dice.forget_typed()
        return
    if drawn.action.strikes:
        _strike_area(scene, creature, drawn)
    if drawn.action.flies and nature.grounded:
        scene.guide(creature, "cannot leave the ground.")
    elif drawn.action.flies:
        impose(
            scene,
            creature_id,
            Condition(name="flying", until=scene.header.turn + scene.dice.roll(1, rulebook().creatures.flight_die)[0]),
        )
    if drawn.by_house_rule and scene.narrated and HouseRuled() not in scene.events:
        scene.emit(HouseRuled())


def _strike_area(scene: Scene, creature: Combatant, drawn: Drawn) -> None:
    action, area = drawn.action, deck_tables().areas[drawn.suit]
    caught = [c for c in around(scene, creature) if c.position_to(creature.id) in area.positions]
    if not any(not c.hidden for c in caught):
        scene.guide(creature, "catches nobody.")
    elif creature.hidden:
        scene.guide(None, "Something unseen strikes.")
    take_effect(scene, action.as_effect, caught, Cause.by(creature, scene.dice))


def _acts_by_itself(scene: Scene, creature: Combatant) -> bool:
    by_table = (scene.rules.spec.creatures_always_act and scene.rules.is_fantastic(creature)) or has_own_table(creature)
    return (bool(nature_of(creature).deck) or by_table) and nature_of(creature).face_down is None


def draw_cards(scene: Scene) -> None:
    for creature in scene.in_the_open() if scene.options.on("cards") and not is_over(scene) else ():
        if scene[creature.id].in_fight and _acts_by_itself(scene, creature):
            draw(scene, scene[creature.id], with_turn=True)


def resolve_cards(scene: Scene) -> None:
    """Shows each face-down card, and plays it on whoever is in its area."""
    for creature in list(scene.combatants):
        if nature_of(scene[creature]).face_down:
            resolve(scene, creature)


def discard_face_down_card(scene: Scene, gone: int) -> None:
    if nature_of(scene[gone]).face_down:
        change_nature(scene, gone, face_down=None)


def maim_by_weakness(scene: Scene, blow: Blow, roll: Roll) -> None:
    creature = scene[blow.target]
    if not (creature.parts and roll.hits and creature.in_fight):
        return
    for weakness in weaknesses_in_play(scene[blow.attacker], creature, blow.strike):
        nature, who = nature_of(scene[creature.id]), scene.who(creature)
        if weakness.revealed and weakness.loses and weakness.loses not in nature.lost_ranks:
            change_nature(scene, creature.id, lost_ranks=(*nature.lost_ranks, weakness.loses))
            scene.emit(
                Maimed(
                    creature=who, weakness=weakness.name, loses=action_for(scene.server, creature, weakness.loses).name
                )
            )
        if weakness.revealed and weakness.grounds and not nature.grounded:
            change_nature(scene, creature.id, grounded=True)
            scene.emit(Maimed(creature=who, weakness=weakness.name, loses="flight"))
            lift(scene, creature.id, "flying")
