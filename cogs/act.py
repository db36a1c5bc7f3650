"""The Act panel, and the buttons and menus that attack and move."""

import asyncio
from dataclasses import replace

from pydantic import TypeAdapter

from bot.display.act import combatant, forms
from bot.display.act.combatant import CHOOSE, combatant_panel, offers_to, own_combatants
from bot.display.combat.buttons import read_attack
from bot.display.core import MENU_CHOICES, Button, Form, Message, Reader, bold, notice, plain
from bot.display.core.compose import compose
from bot.display.encounter.next_step import with_next_step
from bot.display.encounter.sheet import sheet
from bot.display.house import marked_if_changed
from bot.display.odds.rolls import odds_message
from bot.game.act import deeds
from bot.game.combat.attack import Attack
from bot.game.core import Action, Combatant, Encounter, Sight, Stale
from bot.game.creatures.fantasy_combat import TakeOpening
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.game.odds import questions
from bot.game.turns.declarations import Declare
from bot.rules.combat import Intent
from bot.rules.core import Refusal
from bot.rules.house import house_rules
from bot.rules.movement import Position
from bot.store import encounters as store
from cogs.joining import show_join_panel
from cogs.referee import show_referee_panel
from cogs.runtime.call import Call
from cogs.runtime.forms import Answers
from cogs.runtime.presses import pressed, submitted

MOST_ODDS = 6
_INTENT: TypeAdapter[Intent] = TypeAdapter(Intent)
_POSITION: TypeAdapter[Position] = TypeAdapter(Position)


@pressed("act")
async def open_panel(call: Call, wanted: str = "0", page: str = "0") -> None:
    """`wanted` is a combatant's id, `CHOOSE`, or 0 for whoever is plainly meant."""
    encounter, sight = await call.look()
    if int(wanted) > 0:
        await call.responder.replace(combatant_panel(encounter, sight, sight.own(int(wanted)), int(page)))
    elif sight.is_referee:
        await show_referee_panel(call, int(page))
    elif not own_combatants(sight):
        await show_join_panel(call)
    elif int(wanted) != CHOOSE and (meant := combatant.plainly_meant(encounter, sight)):
        await call.responder.replace(combatant_panel(encounter, sight, meant))
    else:
        await call.responder.replace(combatant.picker(encounter, sight, int(page)))


@pressed("act-as")
async def _act_as(call: Call, doer: str) -> None:
    await open_panel(call, doer)


@pressed("arm")
async def _arm(call: Call, _shooting: str, attacker: str, page: str = "0") -> None:
    await open_panel(call, attacker, page)


async def act_from_panel(call: Call, doer: int, action: Action) -> None:
    """A pick from a menu has to edit its panel anyway, so the panel is drawn afresh."""
    await call.act(action, redraw=lambda encounter, sight: combatant_panel(encounter, sight, sight[doer]))


@pressed("deed")
async def _deed(call: Call, doer: str, seen: str, deed: str, way: str) -> None:
    _, sight = await call.look()
    await act_from_panel(call, int(doer), deeds.Offered.found(sight, int(doer), deed, way, int(seen)))


@pressed("any-deed")
async def _any_deed(call: Call, chosen: str) -> None:
    await _deed(call, *chosen.split(":"))


@pressed("attack")
async def _attack(call: Call, *args: str) -> None:
    await call.act(read_attack(*args))


@pressed("strike")
@pressed("ruse")  # two menus of one message cannot share an id
async def _strike(call: Call, seen: str, attacker: str, shooting: str, chosen: str) -> None:
    target, _, intent = chosen.partition(".")
    if attacker == "0":
        return await _attack_from_board(call, int(seen), int(target))
    purpose = _INTENT.validate_python(intent or "kill")
    return await call.act(Attack((int(target),), int(attacker), shooting == "1", intent=purpose, seen=int(seen)))


def _way_to_strike(sight: Sight, doer: Combatant, target: Combatant) -> str | None:
    """Whoever cannot reach the target, or has nothing to swing, shoots."""
    for deed in ("attack", "shoot") if doer.stats.melee_weapons else ("shoot", "attack"):
        action = dict(deeds.DEEDS[deed](sight, doer)).get(str(target.id))
        if action and deeds.objection_to(sight, action) is None:
            return deed
    return None


async def _attack_from_board(call: Call, seen: int, target_id: int) -> None:
    encounter, sight = await call.look()
    target = sight.find(target_id)
    meant = None if sight.is_referee else combatant.plainly_meant(encounter, sight)
    foes = [c for c in own_combatants(sight) if c.side != target.side]
    able = [c for c in foes[:MENU_CHOICES] if _way_to_strike(sight, c, target)]
    if not able:
        await open_panel(call)  # which says why not, and offers what can be done instead
    elif meant and able == [meant]:
        await _strike_as(call, str(target.id), str(seen), str(meant.id))
    else:
        args = target.id, max(c.attacked_at for c in able)
        await call.responder.replace(
            combatant.asking_who(encounter, f"Who attacks {bold(target.name)}?", able, "strike-as", *args)
        )


@pressed("strike-as")
async def _strike_as(call: Call, target: str, seen: str, attacker: str) -> None:
    _, sight = await call.look()
    deed = _way_to_strike(sight, sight.own(int(attacker)), sight.find(int(target)))
    await _deed(call, attacker, seen, deed or "attack", target)


@pressed("position")
async def _position(call: Call, chosen: str, mover: str | None = None) -> None:
    encounter, sight = await call.look()
    creature, _, position = chosen.partition(".")
    own = [c for c in own_combatants(sight) if c.id != int(creature) and not c.stats.is_object]
    if mover is None and own and (sight.is_referee or not combatant.plainly_meant(encounter, sight)):
        movers = sorted(own, key=lambda c: c.side == sight.find(int(creature)).side)
        return await call.responder.replace(combatant.asking_who(encounter, "Who moves?", movers, "position", chosen))
    name = int(mover) if mover else None
    return await call.act(Move(name, _POSITION.validate_python(position), int(creature), by_menu=True))


@pressed("opening", once=True)
async def _opening(call: Call, token: str, chooser: str, position: str) -> None:
    await call.act(TakeOpening(int(chooser), int(token), _POSITION.validate_python(position) if position else None))


async def _spell_form(call: Call, caster: str) -> Form:
    _, sight = await call.look()
    return forms.spell_form(sight, sight.own(int(caster)), (await call.server()).spells)


@submitted("cast", _spell_form)
async def _cast(call: Call, answers: Answers, caster: str) -> None:
    level = answers.number("level", "A spell's level")
    spells = {spell for key in ("known", "listed", "spell") if (spell := answers.text(key))}
    if len(spells) != 1:
        raise Refusal("Pick or type one spell, and leave the other boxes for spells empty.")
    await call.act(Cast(spells.pop(), int(caster), answers.who, level))


async def _declaration_form(call: Call, doer: str) -> Form:
    return forms.declaration_form((await call.look())[1].own(int(doer)))


@submitted("declare", _declaration_form)
async def _declare(call: Call, answers: Answers, doer: str) -> None:
    await call.act(Declare(answers.text("text") or "", int(doer)))


def _with_way_back(message: Message, encounter: Encounter, doer: str) -> Message:
    return replace(message, rows=[[Button("Back", "act", (doer, 0), "primary")]], encounter_id=encounter.id)


@pressed("sheet")
async def _sheet(call: Call, doer: str) -> None:
    encounter, sight = await call.look()
    await call.responder.replace(_with_way_back(sheet(sight, sight.find(int(doer))), encounter, doer))


@pressed("odds")
async def _odds(call: Call, doer: str, page: str) -> None:
    """Of the first few attacks and shots on the panel."""
    encounter, sight = await call.look()
    offers = offers_to(sight, sight.own(int(doer)), int(page), ("attack", "shoot"))
    attacks = [way for ways in offers.ways.values() for way in list(ways.values())[: MOST_ODDS // len(offers.ways)]]
    asked, _ = questions.asking([None], encounter, await call.app.encounters.context(call.caller))

    def weighed() -> Message:
        ways = (replace(each, seen=None) for each in attacks if isinstance(each, Attack))
        if answers := [odds for each in ways for odds in questions.attack_odds(asked, each)]:
            return odds_message(answers, brief=len(answers) > 1)
        return notice("There is no attack to weigh just now.")

    try:
        message = marked_if_changed(weighed)
    except Refusal as refusal:
        message = notice(plain(str(refusal)))
    await call.responder.replace(_with_way_back(message, encounter, doer))


@pressed("details")
async def _details(call: Call, version: str) -> None:
    """Only a public result has this button, and it tells what everyone may know."""
    encounter = await call.app.encounters.to_read(call.caller)
    logged = await store.events_before(call.app.database, encounter.id, int(version) + 1, 1)
    with house_rules(encounter.header.house_rules):
        message = await asyncio.to_thread(lambda: compose([*logged[0][1]], Reader())) if logged else None
    if message is None:
        raise Stale("That button is out of date: its encounter is gone.")
    current = await call.current()
    await call.tell(with_next_step(message, current, call.actor.user) if current else message)
