"""What a character's abilities do in a fight."""

from bot.game.core import Combatant, Scene, View
from bot.rules.combat import Strike, modifiers
from bot.rules.core import rulebook
from bot.rules.core.abilities import worth_of


def add_dexterity(scene: Scene, attacker: Combatant, target: Combatant, strike: Strike) -> Strike:
    score = attacker.stats.numbers.get("DEX")
    if score is None or not strike.missile or strike.spell_level is not None:
        return strike
    bonus = worth_of(score, rulebook().characters.abilities.missiles)
    return strike.but(extras=(*strike.extras, *modifiers(("dexterity", bonus))))


def loyalty_of(view: View, follower: Combatant) -> int:
    """By the charisma of their player's character, or for a hireling with no player, the best on their side."""
    if follower.player is None and not follower.stats.has("hireling"):
        return 0
    leaders = (c for c in view.in_the_open() if c.side == follower.side and c.is_player_character)
    scores = [c.stats.numbers.get("CHA", 0) for c in leaders if follower.player in (None, c.player)]
    return worth_of(max(scores, default=0) or None, rulebook().characters.abilities.loyalty)
