"""What the bot knows when it plays a combatant: that one's own record, and otherwise only what the table does."""

from fractions import Fraction

from bot.game.combat.specials import NONE, OwnSpecials
from bot.game.core import NOBODY, Combatant, Scene, View
from bot.game.creatures.nature import Creature
from bot.rules.core import QUARTERS, Health, HitDice
from bot.rules.core.company import Company

GUESSED_MEMBERS, GUESSED_HD = 6, 3


class Knowledge:
    """It serves a whole round of orders, and works out again only the records that have changed."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._seen: frozenset[int] = frozenset()
        self._public: dict[int, tuple[Combatant, Combatant]] = {}

    def of(self, doer: Combatant) -> View:
        scene = self._scene
        if (
            seen := frozenset(c.id for c in scene.combatants.values() if not c.hidden or c.id == doer.id)
        ) != self._seen:
            self._seen, self._public = seen, {}
        known = {c.id: self._as_known(c, doer) for c in scene.combatants.values() if c.id in seen}
        view = View(scene.header.public(seen), known, NOBODY)
        view.steered = (doer.id,)
        return view

    def _as_known(self, c: Combatant, doer: Combatant) -> Combatant:
        if c.id not in self._public or self._public[c.id][0] is not c:
            self._public[c.id] = c, c.public(self._seen, own=False).with_part(OwnSpecials(lines=NONE))
        public = self._public[c.id][1]
        if c.id == doer.id:
            own = (part for part in c.parts if part.public(self._seen) is None and not isinstance(part, Creature))
            return public.but(parts=(*public.without(OwnSpecials).parts, *own))
        return _in_words(self._scene, public) if c.side != doer.side and self._scene.is_veiled(c) else public


def _in_words(view: View, foe: Combatant) -> Combatant:
    """A stand-in of middling strength, with wounds that fit the word for its health."""
    count, share = GUESSED_MEMBERS if foe.is_group else 1, foe.health.share_left
    thirds_lost = 3 if not share else sum(share < Fraction(third, 3) for third in (1, 2))
    traits = (*foe.stats.traits, *["fantasy"] * view.rules.is_fantastic(foe))
    hd = HitDice(quarters=QUARTERS * (1 if foe.is_group else GUESSED_HD))
    numbers = {name: value for name, value in foe.stats.numbers.items() if name != "HP"}
    stats = foe.stats.but(count=count, hd=hd, level=min(foe.stats.level, 1), numbers=numbers, each_hp=(), traits=traits)
    health = Health(count=count, sizes=(hd.quarters,)).hurt(count * int(hd.dice) * thirds_lost // 3)
    whole = tuple(held.but(members=None, at=()) for held in foe.conditions if foe.has(held.name))
    return foe.but(stats=stats).made_up_as(Company(health=health, conditions=whole))
