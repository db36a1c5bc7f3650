"""Attacking and moving by buttons and menus."""

from pydantic import TypeAdapter

from bot.display.combat import panel
from bot.display.combat.buttons import read_attack
from bot.game.combat.attack import Attack
from bot.game.creatures.fantasy_combat import TakeOpening
from bot.game.movement import Move
from bot.rules.combat import Intent
from bot.rules.movement import Position
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

_INTENT: TypeAdapter[Intent] = TypeAdapter(Intent)
_POSITION: TypeAdapter[Position] = TypeAdapter(Position)


@pressed("attack")
async def _attack(call: Call, *args: str) -> None:
    await call.act(read_attack(*args))


@pressed("arm")
async def _arm(call: Call, shooting: str, attacker_id: str, page: str = "0") -> None:
    """Shows the targets, after asking who attacks if that is not plain."""
    encounter, sight = await call.look()
    missile, wanted = shooting == "1", int(attacker_id)
    attacker = sight.own(wanted) if wanted > 0 else None
    if wanted == 0:
        attacker = panel.obvious_attacker(sight, missile=missile)
    if attacker:
        await call.responder.replace(panel.target_picker(encounter, sight, attacker, int(page), missile=missile))
    else:
        await call.responder.replace(panel.attacker_picker(encounter, sight, int(page), missile=missile))


@pressed("strike")
@pressed("ruse")  # two menus of one message cannot share an id
async def _strike(call: Call, seen: str, attacker_id: str, shooting: str, chosen: str) -> None:
    encounter, sight = await call.look()
    target, _, intent = chosen.partition(".")
    if attacker_id != "0":
        purpose = _INTENT.validate_python(intent or "kill")
        attacker = sight.own(int(attacker_id))
        await call.act(Attack((int(target),), attacker.id, missile=shooting == "1", intent=purpose, seen=int(seen)))
    elif obvious := panel.obvious_attacker(sight, missile=False):
        await call.act(panel.usual_attack(sight, obvious, sight.find(int(target)), int(seen)))
    else:
        await call.responder.replace(panel.attacker_picker_for(encounter, sight, sight.find(int(target))))


@pressed("position")
async def _position(call: Call, chosen: str) -> None:
    creature, _, position = chosen.partition(".")
    await call.act(Move(position=_POSITION.validate_python(position), creature=int(creature), by_menu=True))


@pressed("opening", once=True)
async def _opening(call: Call, token: str, combatant: str, position: str) -> None:
    await call.act(TakeOpening(int(combatant), int(token), _POSITION.validate_python(position) if position else None))
