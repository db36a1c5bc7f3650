"""Whether an encounter is a battle."""

from bot.game.sight import Sight
from bot.rules.refusal import Refusal


def require_battle(sight: Sight, otherwise: str = "") -> None:
    if not sight.rules.spec.has_units:
        advice = f"{otherwise}, or start" if otherwise else "Start"
        raise Refusal(
            f"That belongs to the wargame rules, and these are the {sight.header.rules} rules. "
            f"{advice} a battle with /encounter start rules:wargame."
        )
