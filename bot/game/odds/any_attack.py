"""/odds attack, which answers for /attack, /shoot, /grapple and /siege attack."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.game.combat.attack import Attack
from bot.game.combat.grapple import Grapple
from bot.game.core import Context, Encounter, Ref
from bot.game.creatures.nature import is_creature
from bot.game.odds.grappling import grapple_odds
from bot.game.odds.questions import Asking, Odds, asking, attack_odds, doer_of
from bot.game.odds.sieges import siege_odds
from bot.game.siege.attack import SiegeAttack
from bot.rules.combat.attack import weapon_for
from bot.rules.core import vocabulary

Way = Literal["mass", "man-to-man", "fantasy", "missile", "grapple", "siege"]


class Answer(NamedTuple):
    odds: list[Odds]
    secrets_left_out: bool
    """The reader is a player and the target a creature, which may have secrets whether it does or not."""


@dataclass(frozen=True)
class AnyAttack:
    attack: Attack
    """With its parties as they were typed."""
    way: Way | None = None
    engine: str | None = None
    scatter: bool = False

    def answer(self, encounter: Encounter | None, context: Context) -> Answer:
        target, attacker = self.attack.target, self.attack.attacker
        assert isinstance(target, str)
        assert not isinstance(attacker, int)
        unmanned = attacker is None and self.engine is not None
        asked, (whom, *who) = asking([target] if unmanned else [target, attacker], encounter, context)
        assert whom is not None
        odds = self._odds(asked, whom, who[0] if who else None)
        creature = any(is_creature(asked.scene, c) for c in asked.scene.find_all(whom))
        return Answer(odds, creature and not asked.known.whole)

    def _odds(self, asked: Asking, target: Ref, attacker: Ref | None) -> list[Odds]:
        attack = replace(self.attack, target=target, attacker=attacker)
        if self.way == "grapple":
            return grapple_odds(asked, Grapple(target, attacker))
        if self.way == "siege" or self.engine or self._by_or_at_an_object(asked, attack):
            shot = SiegeAttack(target, self.engine or "", attacker, attack.bonus, scatter=self.scatter)
            return siege_odds(asked, replace(shot, distance=attack.distance, figures=attack.figures))
        mode = None if self.way == "missile" else self.way
        return attack_odds(asked, replace(attack, mode=mode, missile=self._is_shot(asked, attack)))

    def _by_or_at_an_object(self, asked: Asking, attack: Attack) -> bool:
        parties = (*asked.scene.find_all(attack.target), doer_of(asked, attack.attacker))
        return any(party.stats.is_object for party in parties)

    def _is_shot(self, asked: Asking, attack: Attack) -> bool:
        """By what was asked, or else by the weapon: someone with only a bow means to shoot it."""
        if self.way == "missile" or attack.distance is not None or attack.indirect or attack.cover:
            return True
        weapon = weapon_for(doer_of(asked, attack.attacker), attack.weapon, missile=False)
        return weapon is not None and not vocabulary.word(weapon.name).melee and not (attack.charge or attack.parry)
