"""The buttons for a monster's breath, gaze and other specials."""

from bot.display.act import forms
from bot.display.core import Form
from bot.game.combat.specials import specials_of
from bot.game.core import Combatant, Sight, Stale
from bot.game.specials.giving import SetSpecials
from bot.game.specials.powers import UsePower
from bot.game.specials.regrowth import PutAnEndTo
from bot.rules.combat.specials import Power
from cogs.runtime.call import Call
from cogs.runtime.forms import Answers
from cogs.runtime.presses import pressed, submitted


async def _power_meant(call: Call, doer: str, place: str) -> tuple[Sight, Combatant, Power]:
    _, sight = await call.look()
    creature = sight.own(int(doer))
    if not (found := specials_of(sight, creature).powers[int(place) : int(place) + 1]):
        raise Stale(f"That button is out of date: {creature.that('has that special attack no longer')}.")
    return sight, creature, found[0]


async def _power_form(call: Call, doer: str, place: str) -> Form:
    return forms.power_form(*await _power_meant(call, doer, place))


@submitted("power", _power_form)
async def _use_power(call: Call, answers: Answers, doer: str, place: str) -> None:
    _, creature, power = await _power_meant(call, doer, place)
    await call.act(UsePower(creature.id, power.name, answers.who))


@pressed("summon")
async def _summon(call: Call, doer: str, place: str) -> None:
    _, creature, power = await _power_meant(call, doer, place)
    await call.act(UsePower(creature.id, power.name))


@pressed("put-to-rest")
async def _put_to_rest(call: Call, creature: str, _place: str) -> None:
    await call.act(PutAnEndTo(int(creature)))


async def _specials_form(call: Call, creature: str) -> Form:
    _, sight = await call.look()
    sight.require_referee("change a monster's specials")
    return forms.specials_form(sight, sight.find(int(creature)))


@submitted("specials", _specials_form)
async def _set_specials(call: Call, answers: Answers, creature: str) -> None:
    await call.act(SetSpecials(int(creature), tuple((answers.text("lines") or "").splitlines())))
