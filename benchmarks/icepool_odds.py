"""The d6 attack and its parry as icepool evaluators, written from the rules and not from the bot's own odds."""

import icepool


class Attack(icepool.MultisetEvaluator):
    """Hits, with a bonus on the highest die. A natural 6 always hits, and a natural 1 never does."""

    def __init__(self, needs: int, bonus: int) -> None:
        self.needs, self.bonus = needs, bonus

    def hitting(self, face: int, count: int, has_highest: bool) -> int:
        def hits(bonus: int) -> bool:
            return face == 6 or (face != 1 and face + bonus >= self.needs)

        return hits(self.bonus * has_highest) + (count - 1) * hits(0) if count else 0

    def initial_state(self, order: icepool.Order, *_: object) -> tuple[int, ...]:
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return False, 0, 0

    def next_state(self, state: tuple[int, ...], order: icepool.Order, face: int, *counts: int) -> tuple[int, ...]:
        begun, hits, pairs = state
        struck, met = (*counts, 0)[:2]
        landed = max(self.hitting(face, struck, not begun) - met, 0)
        return begun or struck > 0, hits + landed, pairs + min(struck, met)

    def final_outcome(self, state: tuple[int, ...], *_: object) -> object:
        return state[1]


class ParriedAttack(Attack):
    """The hits that land, and the dice that pair."""

    def final_outcome(self, state: tuple[int, ...], *_: object) -> object:
        return state[1:]


def attack(dice: int, needs: int, bonus: int) -> icepool.Die:
    return Attack(needs, bonus).evaluate(icepool.d6.pool(dice))


def parried(dice: int, needs: int, bonus: int, parry_dice: int) -> icepool.Die:
    return ParriedAttack(needs, bonus).evaluate(icepool.d6.pool(dice), icepool.d6.pool(parry_dice))
