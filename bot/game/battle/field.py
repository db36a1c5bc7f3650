"""Whether an encounter is a battle."""

from bot.game.sight import Sight
from bot.rules.refusal import Refusal


def is_battle(sight: Sight) -> bool:
    """Any ruleset that reckons morale after a melee has units, commanders and retreats."""
    return "post_melee" in sight.header.ruleset.offered


def require_battle(sight: Sight, otherwise: str = "") -> None:
    if not is_battle(sight):
        advice = f"{otherwise}, or start" if otherwise else "Start"
        raise Refusal(
            f"That belongs to the wargame rules, and these are the {sight.header.rules} rules. "
            f"{advice} a battle with /encounter start rules:wargame."
        )
