"""/deck and /creature, inside an encounter."""

from dataclasses import dataclass

from bot.game import cards
from bot.game.actions.turn import Next
from bot.game.briefing import name_actions
from bot.game.campaign.lore import RumorsHeard, hear_rumor
from bot.game.conditions import require_in_fight
from bot.game.creatures import alter, find_creature, is_creature, nature_of
from bot.game.events import Event, RefereeEvent, Who
from bot.game.scene import Action, Scene
from bot.game.sight import Ref, Stale
from bot.game.state import Combatant
from bot.rules import limits, names
from bot.rules.cards import Card, Rank, read_deck
from bot.rules.deck import Weakness
from bot.rules.refusal import Refusal, quote


class DeckBuilt(RefereeEvent):
    creature: Who
    cards: tuple[Card, ...]


class DeckShuffled(Event):
    creature: Who


class WeaknessAdded(RefereeEvent):
    creature: Who
    weakness: Weakness
    action_names: dict[Rank, str] = {}


class WeaknessRevealed(Event):
    creature: Who
    weakness: Weakness
    action: str | None = None
    """The name of the action that it is tied to, if any."""
    lost_action: str | None = None


class RumorTold(Event):
    creature: Who
    rumor: str


@dataclass(frozen=True)
class BuildDeck(Action):
    label = "new deck"

    creature: str
    cards: str

    def apply(self, scene: Scene) -> None:
        creature, deck = scene.find(self.creature), read_deck(self.cards)
        seen = len(nature_of(creature).seen)
        alter(scene, creature.id, deck=scene.dice.shuffled(deck), at=0, face_down=None, seen_before_shuffle=seen)
        scene.emit(DeckBuilt(creature=scene.who(creature), cards=deck))


@dataclass(frozen=True)
class Draw(Action):
    label = "draw"

    creature: Ref | None = None
    from_table: bool = False

    def apply(self, scene: Scene) -> None:
        creature = require_in_fight(find_creature(scene, self.creature))
        if creature.player is not None and not is_creature(scene, creature):
            raise Refusal(creature.that("is a player's, and has no deck. Name a creature, or use /deck build first."))
        if drawn := nature_of(creature).face_down:
            scene.emit(cards.CardDrawn(creature=scene.who(creature), drawn=drawn))
            scene.recorded = False
        else:
            cards.draw(scene, creature, from_table=self.from_table)


@dataclass(frozen=True)
class Resolve(Action):
    label = "creature's action"

    creature: Ref | None = None
    token: int | None = None
    then_draw: bool = False

    def apply(self, scene: Scene) -> None:
        waiting = [c for c in scene.combatants.values() if nature_of(c).face_down]
        creature = waiting[0] if self.creature is None and len(waiting) == 1 else find_creature(scene, self.creature)
        drawn = nature_of(creature).face_down
        if self.token is not None and (drawn is None or drawn.token != self.token):
            raise Stale(
                "That card is no longer face down: it has already been resolved. /deck draw sends the present one."
            )
        if drawn is None:
            raise Refusal(creature.that("has no card face down. Use /deck draw first."))
        if self.then_draw and drawn.with_turn and scene.options.on("cards"):
            Next(whole_turn=True).apply(scene)
            return
        cards.resolve(scene, creature.id)
        if self.then_draw and scene[creature.id].in_fight:
            cards.draw(scene, scene[creature.id])


@dataclass(frozen=True)
class Shuffle(Action):
    label = "shuffle"

    creature: str | None = None

    def apply(self, scene: Scene) -> None:
        creature = find_creature(scene, self.creature)
        nature = nature_of(creature)
        if not nature.deck:
            raise Refusal(creature.that("has no deck to shuffle. Give it one with /deck build."))
        # A card that is already face down stays so, as the first of the new order.
        held = [card for card in nature.deck if nature.face_down and card == nature.face_down.card]
        deck = (*held, *scene.dice.shuffled([card for card in nature.deck if card not in held]))
        alter(scene, creature.id, deck=deck, at=len(held) % len(deck), seen_before_shuffle=len(nature.seen))
        scene.emit(DeckShuffled(creature=scene.who(creature)))


def with_weakness(weaknesses: tuple[Weakness, ...], new: Weakness) -> tuple[Weakness, ...]:
    """One of the same name is replaced where it stands, since Reveal buttons go by place."""
    if not (new.bonus or new.loses or new.grounds):
        raise Refusal("A weakness needs a bonus or an effect. Give it bonus, loses or grounds.")
    amended = tuple({names.fold(each.name): each for each in (*weaknesses, new)}.values())
    if len(amended) > limits.WEAKNESSES:
        raise Refusal(f"A creature can have at most {limits.WEAKNESSES} weaknesses.")
    return amended


@dataclass(frozen=True)
class AddWeakness(Action):
    label = "new weakness"

    weakness: Weakness
    creature: str | None = None

    def apply(self, scene: Scene) -> None:
        creature = find_creature(scene, self.creature)
        alter(scene, creature.id, weaknesses=with_weakness(nature_of(creature).weaknesses, self.weakness))
        action_names = name_actions(scene, creature.id)
        scene.emit(WeaknessAdded(creature=scene.who(creature), weakness=self.weakness, action_names=action_names))


@dataclass(frozen=True)
class Reveal(Action):
    label = "revelation"

    creature: Ref | None = None
    weakness: str | int | None = None
    """Its name, its place in the list, or None for the next that is still secret."""
    rumor_only: bool = False

    def apply(self, scene: Scene) -> None:
        creature = find_creature(scene, self.creature)
        weakness = self._chosen(creature)
        if self.rumor_only:
            if not weakness.rumor:
                raise Refusal(f"{quote(weakness.name)} has no rumor to tell.")
            hear_rumor(scene, creature.id, weakness.rumor)
            return scene.emit(RumorTold(creature=scene.who(creature), rumor=weakness.rumor))
        known = weakness.but(revealed=True)
        # Others of its kind share the weakness.
        for kin in [
            c
            for c in scene.combatants.values()
            if c is creature or (c.stats.kind and c.stats.kind == creature.stats.kind)
        ]:
            if weakness in nature_of(kin).weaknesses:
                alter(scene, kin.id, weaknesses=tuple(known if w == weakness else w for w in nature_of(kin).weaknesses))
        during, loses = (
            rank and cards.action_for(scene.server, creature, rank).name for rank in (known.during, known.loses)
        )
        return scene.emit(
            WeaknessRevealed(creature=scene.who(creature), weakness=known, action=during, lost_action=loses)
        )

    def _chosen(self, creature: Combatant) -> Weakness:
        name, weaknesses = creature.name, nature_of(creature).weaknesses
        secret = [weakness for weakness in weaknesses if not weakness.revealed]
        if isinstance(self.weakness, int):
            if self.weakness >= len(weaknesses) or weaknesses[self.weakness].revealed:
                raise Stale("That weakness has already been revealed.")
            return weaknesses[self.weakness]
        if not secret:
            raise Refusal(f"{name} has no secret weakness left. Add one with /creature weakness.")
        if self.weakness is None:
            return _with_untold_rumor(creature, secret) if self.rumor_only else secret[0]
        return names.match(
            self.weakness, secret, lambda weakness: weakness.name, f"{name} has no secret weakness called"
        )


def _with_untold_rumor(creature: Combatant, secret: list[Weakness]) -> Weakness:
    told = (creature.part(RumorsHeard) or RumorsHeard()).told
    if fresh := next((weakness for weakness in secret if weakness.rumor and weakness.rumor not in told), None):
        return fresh
    raise Refusal(creature.that("has no new rumor to tell. To repeat one, name it in the weakness option."))
