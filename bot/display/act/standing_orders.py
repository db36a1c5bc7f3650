"""The panel on which a standing order is given."""

from bot.display.core import MENU_CHOICES, Button, Choice, Control, Menu, Message, Panel, bold, in_rows, small
from bot.display.orders import own_order
from bot.game.core import Combatant, Encounter, Sight
from bot.game.orders.standing import may_shoot

WHOLE_SIDE = "side"


def order_panel(encounter: Encounter, sight: Sight, doer: Combatant) -> Message:
    deeds = {"attack": "Attack", **({"shoot": "Shoot at"} if may_shoot(sight, doer) else {})}
    foes = [c for c in sight.visible() if c.in_fight and c.side != doer.side]
    choices = [Choice(f"{label} whoever is best", f"{do}.") for do, label in deeds.items()]
    choices += [Choice(f"{label} {foe.name}", f"{do}.{foe.id}") for foe in foes for do, label in deeds.items()]
    controls: list[Control] = [Menu("Attack or shoot…", "give-order", (doer.id,), tuple(choices[:MENU_CHOICES]))]
    controls += [Button(do.capitalize(), "give-order", (doer.id, f"{do}.")) for do in ("auto", "hold", "withdraw")]
    mine = (None, sight.actor.user) if sight.is_referee else (sight.actor.user,)
    if sum(c.side == doer.side and c.player in mine and c.in_fight for c in sight.visible()) > 1:
        controls.append(Button("Auto for all of mine on this side", "give-order", (doer.id, f"auto.{WHOLE_SIDE}")))
    lines = [
        bold(doer.name),
        next(own_order(sight, doer), "No standing order, so they hold."),
        small("It is carried out in any turn in which they have not acted. On Auto, the bot plays them."),
    ]
    rows = in_rows([*controls, Button("Back", "act", (doer.id, 0), "primary")])
    return Message([Panel("\n".join(lines))], rows, encounter_id=encounter.id)
