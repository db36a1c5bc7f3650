"""/deck: the referee builds, draws, resolves and shuffles a creature's cards."""

from dataclasses import dataclass

from bot.game.combat.conditions import require_in_fight
from bot.game.combat.ending import is_over
from bot.game.core import Action, Event, Ref, RefereeEvent, Scene, Stale, Who
from bot.game.creatures import cards
from bot.game.creatures.nature import change_nature, find_creature, is_creature, nature_of
from bot.game.turns.phases import Next
from bot.rules.core import Refusal
from bot.rules.creatures import Card, read_deck


class DeckBuilt(RefereeEvent):
    creature: Who
    cards: tuple[Card, ...]


class DeckShuffled(Event):
    creature: Who


@dataclass(frozen=True)
class BuildDeck(Action):
    label = "new deck"

    creature: str
    cards: str

    def apply(self, scene: Scene) -> None:
        creature, deck = scene.find(self.creature), read_deck(self.cards)
        seen = len(nature_of(creature).seen)
        change_nature(
            scene, creature.id, deck=scene.dice.shuffled(deck), at=0, face_down=None, seen_before_shuffle=seen
        )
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
            undone = drawn is not None and drawn.token < self.token
            why = "the referee undid its draw" if undone else "it has already been resolved, or its draw was undone"
            raise Stale(f"That card is no longer face down: {why}. /deck draw sends the present one.")
        if drawn is None:
            raise Refusal(creature.that("has no card face down. Use /deck draw first."))
        if self.then_draw and drawn.with_turn and scene.options.on("cards"):
            Next(whole_turn=True).apply(scene)
            return
        cards.resolve(scene, creature.id)
        if self.then_draw and scene[creature.id].in_fight and not is_over(scene):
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
        change_nature(scene, creature.id, deck=deck, at=len(held) % len(deck), seen_before_shuffle=len(nature.seen))
        scene.emit(DeckShuffled(creature=scene.who(creature)))
