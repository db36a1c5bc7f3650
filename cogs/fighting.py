"""/attack, /shoot, /parry, /duel, /grapple and /morale."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.combat.attack import Attack
from bot.game.combat.duel import BeginRound
from bot.game.combat.grapple import Grapple, Struggle
from bot.game.combat.morale import CheckMorale
from bot.game.combat.mounts import CheckMount
from bot.game.combat.parry import AnswerAttack
from bot.game.encounter.side_rolls import split_parties
from bot.rules.combat import Angle, Check, Intent, Mode
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

TARGET = "Whom; a group may name several, with commas"
ATTACKER = "Who attacks; your character by default"
ROLLED = "Dice from your own table, such as 5 4 3"
SHARED = {
    "target": TARGET,
    "attacker": ATTACKER,
    "figures": "How many of a group take part",
    "weapon": "Another than the one in hand",
    "mode": "The kind of combat, if not the usual one",
    "angle": "From where the attack comes",
    "bonus": "A bonus or penalty from the referee",
    "extra_dice": "More dice, or fewer",
    "aim": "A part of a creature's body, or a rider's horse",
    "rolled": ROLLED,
}


async def _attack(
    interaction: Interaction, attack: Attack, attacker: str | None, target: str, rolled: str | None
) -> None:
    await Call.of(interaction).act_or_side_roll(
        attack, [attacker, target], lambda one, other: replace(attack, attacker=one, target=other), rolled
    )


async def complete_checker(interaction: Interaction, typed: str) -> complete.Choices:
    sight = await complete.sight_of(interaction)
    sides = complete.among(typed, sight.sides()) if sight and sight.is_referee else []
    checkers = complete.combatants(
        lambda seen, c: c.in_fight and seen.controls(c) and not c.is_player_character, or_stats=True
    )
    return complete.joined(await checkers(interaction, typed), sides)


class Fighting(commands.Cog):
    @app_commands.command(description="Attack in melee")
    @app_commands.describe(
        **SHARED,
        charge="The attacker is charging",
        intent="What you are trying to do to a great creature, or to a rider",
        parry="Whether the target parries, without being asked",
    )
    @app_commands.autocomplete(target=complete.targets, attacker=complete.attacker, weapon=complete.weapon)
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        attacker: str | None = None,
        figures: int | None = None,
        weapon: str | None = None,
        mode: Mode | None = None,
        angle: Angle | None = None,
        charge: bool = False,
        intent: Intent = "kill",
        bonus: int = 0,
        extra_dice: int = 0,
        parry: bool | None = None,
        aim: str | None = None,
        rolled: str | None = None,
    ) -> None:
        attack = Attack(target, attacker, figures=figures, weapon=weapon, mode=mode, charge=charge)
        attack = replace(attack, angle=angle or "front", angle_typed=angle is not None)
        attack = replace(attack, intent=intent, bonus=bonus, extra_dice=extra_dice, parry=parry, aim=aim)
        await _attack(interaction, attack, attacker, target, rolled)

    @app_commands.command(description="Shoot or throw")
    @app_commands.describe(
        **SHARED,
        range="Feet under d6, else inches; short by default",
        indirect="Over the heads of others",
        cover="The target has soft cover, such as brush",
        woods="The target is in woods, which give cover and stop indirect fire",
        pass_through="At an enemy who is halfway through a move",
    )
    @app_commands.autocomplete(target=complete.targets, attacker=complete.attacker, weapon=complete.weapon)
    async def shoot(
        self,
        interaction: Interaction,
        target: str,
        attacker: str | None = None,
        weapon: str | None = None,
        mode: Mode | None = None,
        range: int | None = None,
        indirect: bool = False,
        bonus: int = 0,
        figures: int | None = None,
        angle: Angle = "front",
        extra_dice: int = 0,
        cover: bool = False,
        pass_through: bool = False,
        aim: str | None = None,
        rolled: str | None = None,
        woods: bool = False,
    ) -> None:
        attack = Attack(target, attacker, missile=True, figures=figures, weapon=weapon, mode=mode, angle=angle)
        attack = replace(attack, distance=range, indirect=indirect, bonus=bonus, extra_dice=extra_dice, aim=aim)
        attack = replace(attack, cover=cover, woods=woods, pass_through=pass_through)
        await _attack(interaction, attack, attacker, target, rolled)

    @app_commands.command(description="Parry the attack that is waiting, or be ready for the next")
    @app_commands.describe(
        defender="Who parries; your character by default", rolled=ROLLED, take_it="Let the blow land instead"
    )
    @app_commands.autocomplete(defender=complete.own)
    async def parry(
        self, interaction: Interaction, defender: str | None = None, rolled: str | None = None, take_it: bool = False
    ) -> None:
        await Call.of(interaction).act(AnswerAttack(defender, parries=not take_it), rolled)

    @app_commands.command(description="Begin a round of single combat, and learn who strikes first")
    @app_commands.describe(
        target="With whom", attacker=ATTACKER, angle=SHARED["angle"], charge="The attacker is charging"
    )
    @app_commands.autocomplete(target=complete.standing, attacker=complete.own)
    async def duel(
        self,
        interaction: Interaction,
        target: str,
        attacker: str | None = None,
        angle: Angle = "front",
        charge: bool = False,
    ) -> None:
        await Call.of(interaction).act_or_side_roll(
            BeginRound(target, attacker, angle, charge),
            [attacker, target],
            lambda one, other: BeginRound(other, one, angle, charge),
            None,
        )

    @app_commands.command(description="Wrestle someone down, or struggle out of a pin")
    @app_commands.describe(
        target="Whom; leave it out to struggle", attackers="Who; separate several with commas", rolled=ROLLED
    )
    @app_commands.autocomplete(target=complete.target, attackers=complete.own_several)
    async def grapple(
        self,
        interaction: Interaction,
        target: str | None = None,
        attackers: str | None = None,
        rolled: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        if target is None:
            return await call.act(Struggle(attackers), rolled)
        each = split_parties(attackers, (await call.server()).bestiary)
        return await call.act_or_side_roll(
            Grapple(target, attackers), [*each, target], lambda *ids: Grapple(ids[-1], ids[:-1]), rolled
        )

    @app_commands.command(description="Check the morale of a group, an individual or a side")
    @app_commands.describe(
        name="Who, or which side",
        check="Why; casualties by default",
        against="The foe that they face",
        bonus="In their favor; below zero, against them",
        secret="Tell only the referee",
        angle="From where the charge comes",
        cornered="They have no way of escape",
        rolled=ROLLED,
    )
    @app_commands.autocomplete(name=complete_checker, against=complete.target)
    async def morale(
        self,
        interaction: Interaction,
        name: str,
        check: Check = "casualties",
        against: str | None = None,
        bonus: int = 0,
        secret: bool = False,
        angle: Angle = "front",
        cornered: bool = False,
        rolled: str | None = None,
    ) -> None:
        action = CheckMorale(name, check, against, bonus, secret, angle=angle, cornered=cornered)
        await Call.of(interaction).act_or_side_roll(action, [name], lambda who: replace(action, name=who), rolled)


@pressed("answer", once=True)
async def _answer(call: Call, token: str, parries: str) -> None:
    await call.act(AnswerAttack(token=int(token), parries=parries == "1"))


@pressed("mount", once=True)
async def _check_mount(call: Call, token: str, rider: str) -> None:
    await call.act(CheckMount(int(rider), token=int(token)))


@pressed("morale", once=True)
async def _check_morale(call: Call, token: str, combatant: str) -> None:
    await call.act(CheckMorale(int(combatant) or None, token=int(token)))
