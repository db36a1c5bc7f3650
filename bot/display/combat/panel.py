"""The private panel that leads from a board button to an attack."""

from collections.abc import Sequence

from bot.display.combat.buttons import attack_button
from bot.display.core import MENU_CHOICES, Button, Choice, Control, Menu, Message, Panel, bold, in_rows
from bot.display.core.combatants import target_choice
from bot.game.combat.attack import Attack
from bot.game.core import Combatant, Encounter, Sight
from bot.rules.core import Refusal

MOST_BUTTONS = 10
CHOOSE_ATTACKER = -1
_INTENTS = {
    "subdue": "Subdue",
    "climb": "Climb on",
    "disengage": "Break away from",
    "unhorse": "Unhorse",
    "other": "Try a trick on",
}


def able_attackers(sight: Sight, *, missile: bool) -> list[Combatant]:
    mine = [c for c in sight.visible() if sight.controls(c) and c.in_fight and not c.stats.is_object]
    return sorted((c for c in mine if not missile or sight.rules.can_shoot(c)), key=lambda c: c.player is not None)


def obvious_attacker(sight: Sight, *, missile: bool) -> Combatant | None:
    """The one who need not be asked for: the only one, or a player's only character among their hirelings."""
    able = able_attackers(sight, missile=missile)
    leading = [c for c in able if c.player == sight.actor.user and (c.is_player_character or c.is_group)]
    if len(able) == 1:
        return able[0]
    return leading[0] if len(leading) == 1 and not sight.is_referee else None


def _page(items: Sequence[Combatant], page: int, *args: int) -> tuple[Sequence[Combatant], list[Control]]:
    page = page if page * MENU_CHOICES < len(items) else 0
    more: list[Control] = [Button("More names", "arm", (*args, page + 1))] if len(items) > MENU_CHOICES else []
    return items[page * MENU_CHOICES : (page + 1) * MENU_CHOICES], more


def attacker_picker(encounter: Encounter, sight: Sight, page: int, *, missile: bool) -> Message:
    able = able_attackers(sight, missile=missile)
    if not able:
        lack = " and has a missile weapon" if missile else ""
        raise Refusal(f"You have nobody here who is still in the fight{lack}. Players come in with /join.")
    shown, controls = _page(able, page, int(missile), CHOOSE_ATTACKER)
    if len(able) <= MOST_BUTTONS:
        controls = [Button(f"As {c.name}", "arm", (int(missile), c.id, 0)) for c in shown]
    else:
        controls.insert(0, Menu("Who?", "arm", (int(missile),), tuple(target_choice(sight, c) for c in shown)))
    return Message([Panel("Who shoots?" if missile else "Who attacks?")], in_rows(controls), encounter_id=encounter.id)


def usual_attack(sight: Sight, attacker: Combatant, target: Combatant, seen: int) -> Attack:
    """For the board's menu: whoever cannot reach the target, or has nothing to swing, shoots."""
    out_of_reach = attacker.position_to(target.id) == "far" or target.has("flying")
    missile = sight.rules.can_shoot(attacker) and (out_of_reach or not attacker.stats.melee_weapons)
    return Attack((target.id,), attacker.id, missile=missile, seen=seen)


def attacker_picker_for(encounter: Encounter, sight: Sight, target: Combatant) -> Message:
    """The target has been chosen, so the next tap attacks."""
    able = [c for c in able_attackers(sight, missile=False) if c.side != target.side]
    if not 0 < len(able) <= MOST_BUTTONS:
        return attacker_picker(encounter, sight, 0, missile=False)
    attacks = ((c.name, usual_attack(sight, c, target, c.attacked_at)) for c in able)
    buttons = [button for name, attack in attacks for button in attack_button(f"As {name}", attack, "primary")]
    return Message([Panel(f"Who attacks {bold(target.name)}?")], in_rows(buttons), encounter_id=encounter.id)


def target_picker(encounter: Encounter, sight: Sight, attacker: Combatant, page: int, *, missile: bool) -> Message:
    foes = [c for c in sight.visible() if c.in_fight and c.side != attacker.side and not c.stats.is_object]
    if not foes:
        raise Refusal(f"{attacker.name} has no foe left to attack.")
    seen = attacker.attacked_at
    shown, controls = _page(foes, page, int(missile), attacker.id)
    if len(foes) <= MOST_BUTTONS:
        attacks = ((c.name, Attack((c.id,), attacker.id, missile=missile, seen=seen)) for c in shown)
        controls = [button for name, attack in attacks for button in attack_button(f"→ {name}", attack, "primary")]
    else:
        choices = tuple(target_choice(sight, c) for c in shown)
        controls.insert(0, Menu("Whom?", "strike", (seen, attacker.id, int(missile)), choices))
    if len(able_attackers(sight, missile=missile)) > 1:
        controls.append(Button("Someone else", "arm", (int(missile), CHOOSE_ATTACKER, 0)))
    if not missile and (ruses := _ruses(sight, attacker, foes)):
        controls.append(Menu("Or try something else", "ruse", (seen, attacker.id, 0), ruses))
    ending = "" if attacker.is_group else "s"
    strength = f" ({attacker.health.standing})" if attacker.is_group else ""
    text = f"{bold(attacker.name)}{strength} {f'shoot{ending} at' if missile else f'attack{ending}'} whom?"
    return Message([Panel(text)], in_rows(controls), encounter_id=encounter.id)


def _ruses(sight: Sight, attacker: Combatant, foes: Sequence[Combatant]) -> tuple[Choice, ...]:
    rules = sight.rules
    return tuple(
        Choice(f"{_INTENTS[intent]} {foe.name}", f"{foe.id}.{intent}")
        for foe in foes
        for intent in rules.intents(rules.choose_mode(attacker, foe, single_combat=False, missile=False))
        if intent != "unhorse" or (foe.stats.mounted and not foe.is_group)
    )[:MENU_CHOICES]
