"""A seeded game of random actions and presses, from every mechanic at once, that checks each step as it goes."""

import random
import re
from types import SimpleNamespace

from bot.discovery import modules_of
from bot.display.core.compose import compose
from bot.display.core.message import Menu
from bot.display.core.wording import Reader
from bot.display.encounter import sheet
from bot.display.encounter.board import board
from bot.display.encounter.next_step import result
from bot.game.combat.attack import Attack
from bot.game.combat.brace import Brace
from bot.game.combat.duel import BeginRound
from bot.game.combat.grapple import Grapple
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Heal, Hit, SetCondition
from bot.game.combat.parry import AnswerAttack
from bot.game.combat.saves import Save
from bot.game.core.scene import Context
from bot.game.core.server import Server
from bot.game.core.sight import Sight
from bot.game.creatures.deck import Draw, Resolve
from bot.game.creatures.weaknesses import Reveal
from bot.game.encounter import history
from bot.game.encounter.combatants import Add, Edit, Remove
from bot.game.encounter.start_and_end import End, SetOption, Start, blank
from bot.game.joust import PickForRide, StartJoust
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.game.orders.awaited import Progress
from bot.game.orders.carrying_out import FoesAct
from bot.game.orders.pace import Done
from bot.game.orders.standing import Do, GiveOrder
from bot.game.play import play
from bot.game.siege.assault import Approach, Assault
from bot.game.siege.attack import SiegeAttack
from bot.game.siege.defense import Defend, Tactic
from bot.game.siege.sailing import Anchor, Cross, Ignite, Repair, Sail
from bot.game.specials.regrowth import PutAnEndTo
from bot.game.turns.declarations import Declare
from bot.game.turns.initiative import Initiative
from bot.game.turns.phases import Next
from bot.game.wargame.commanders import PlaceCommander
from bot.game.wargame.engaging import Charge
from bot.game.wargame.flight import Disorder, Rally
from bot.game.wargame.melee import Melee
from bot.game.wargame.regrouping import Combine, Split
from bot.rules.core import rulebook
from bot.rules.core.dice import Dice
from bot.rules.core.fighter import KNOWN_CONDITIONS
from bot.rules.core.refusal import Refusal
from bot.rules.movement import POSITIONS
from cogs.runtime import presses
from tests.support.game import ANN, BOB, REF

FIGURES = {
    "Aldric": "fighter 6, sword +1, short bow, plate, shield",
    "Percival": "4+1 HD, lance, chain, mounted",
    "Marshal": "5 HD, spear, leather, commander",
    "Scorch": "red dragon",
}
UNITS = {
    "Rabble": "14x light foot, sling",
    "Wardens": "16x heavy foot, spear, chain",
    "Lancers": "12x heavy horse, lance",
}
WALLS = {"Bastion": "stone wall", "Stockade": "wooden wall"}
SHIPS = {"Petrel": "bireme", "Osprey": "bireme"}
CAST = FIGURES | UNITS | WALLS | SHIPS | {"Thumper": "light catapult"}
RESHAPINGS = [*CAST.values(), "dismounted", "mounted", "1x", "9x", "commander", "fantasy"]
SIDES = ("Party", "Foes")
UNPRESSED = ("end", "undo", "join-ready")
"""They would end the game, need its log, or give Bob a part in it."""


def arrival(chance, name):
    player = chance.choice([None, None, ANN.user])
    return Add(name, CAST[name], side=chance.choice(SIDES), player=player, hidden=chance.random() < 0.2)


def random_action(chance):
    pick = chance.choice
    one, other = chance.sample(sorted(CAST), 2)
    troops, foes = chance.sample([*FIGURES, *UNITS], 2)
    (knight, rival), (unit, enemy) = chance.sample(sorted(FIGURES), 2), chance.sample(sorted(UNITS), 2)
    wall, ship = pick(sorted(WALLS)), pick(sorted(SHIPS))
    return pick(
        [
            *[arrival(chance, one), Next(), Next(whole_turn=True)] * 2,
            Attack(other, one, mode=pick([None, "man-to-man"]), charge=chance.random() < 0.3),
            Attack(rival, knight, intent=pick(["kill", "kill", "subdue", "climb", "disengage"])),
            Attack(other, troops, missile=True),
            AnswerAttack(),
            Grapple(foes, troops),
            BeginRound(rival, knight),
            Brace(troops),
            CheckMorale(one),
            Move(one, pick([None, *POSITIONS]), charge=chance.random() < 0.3),
            Cast(pick([*rulebook().magic.spells, "Light", "turn undead"]), knight, other),
            Declare("Wait", one),
            Hit(one, pick([1, 3, 40])),
            Heal(one, 40),
            Save(f"{one}, {other}", damage="1d3"),
            Save(f"{one}, {other}", damage="2d6", against="breath", half=True),
            SetCondition(one, pick(["asleep", "webbed", "turned", "petrified"]), members=1),
            SetCondition(one, pick(KNOWN_CONDITIONS), turns=1),
            Edit(one, pick(RESHAPINGS)),
            Edit(one, hidden=chance.random() < 0.5),
            Edit(one, side=pick(SIDES), parry=pick(["ask", "always"])),
            Remove(one),
            pick([Draw("Scorch"), Resolve("Scorch"), Reveal("Scorch")]),
            Initiative(surprise=True),
            SetOption(*pick([("turns", "quick"), ("turns", "phases"), ("fatigue", "on"), ("enemy_health", "words")])),
            Melee(unit, enemy, figures=pick([None, 3]), target_figures=pick([None, 3]), flank=pick([None, troops])),
            Melee(troops, foes),
            Charge(unit, enemy),
            PlaceCommander("Marshal", unit, enemy if chance.random() < 0.3 else None),
            pick([Rally(unit), Disorder(unit, enemy), Split(unit), Combine(unit, f"{unit} 2")]),
            SiegeAttack(pick([wall, ship, other]), pick(["light catapult", "ram"]), pick([None, troops, one])),
            *[Assault(pick(Approach.__args__), wall, troops), Defend(pick(Tactic.__args__), wall)] * 2,
            *[Cross(pick(["embark", "embark", "board", "disembark"]), ship, troops)] * 2,
            pick([Ignite(ship), Anchor(ship), Sail(ship), Repair(ship)]),
            StartJoust(knight, rival),
            PickForRide("helm", "steady seat", knight),
        ]
    )


def random_magic(chance):
    """Mostly spells and monsters with specials."""
    pick = chance.choice
    one, other, third = chance.sample([*FIGURES, *UNITS, "Charmed Rabble", "Confused Wardens"], 3)
    monster = pick([name for name, entry in rulebook().bestiary.items() if entry.specials])
    spell = pick([name for name, spell in rulebook().magic.spells.items() if spell.effect])
    return pick(
        [
            *[random_action(chance), Next(whole_turn=True), Attack(other, one)] * 2,
            *[Cast(spell, one, pick([other, f"{other}, {third}", None]))] * 4,
            Cast(pick(["breath", "gaze", "animate trees", "turn undead"]), one, other),
            Attack(other, one, missile=True),
            Edit(one, pick([monster, monster, "magic-user 9", "cleric 7, dwarf"])),
            SetCondition(one, pick(KNOWN_CONDITIONS), members=pick([None, 1])),
            SetCondition(one, pick(["charmed", "confused", "drained", "recovering", "petrified"]), off=True),
            pick([Heal(one, 400), Hit(one, 30), PutAnEndTo(one), SetOption("cards", "off")]),
        ]
    )


def random_post(chance):
    """Mostly orders, being done and deadlines."""
    pick = chance.choice
    one, other = chance.sample(sorted(CAST), 2)
    settings = [("advance", "when_done"), ("advance", "referee"), ("deadline", "1h"), ("deadline", "off")]
    return pick(
        [
            *[random_action(chance), Done(), GiveOrder(pick(Do.__args__), one, pick([None, other]))] * 3,
            random_magic(chance),
            GiveOrder("auto", pick(SIDES)),
            FoesAct(),
            SetOption(*pick(settings)),
        ]
    )


def _giving(value):
    async def give(_caller):
        return value

    return give


class RandomGame:
    """Ann plays some of the cast, and Bob nobody."""

    def __init__(self, rules, seed, actions=random_action):
        self.actions = actions
        modules_of("cogs")
        self.chance, self.encounter = random.Random(seed), blank(1, 1, 1, REF)
        self.controls, self.undoable, self.story = [], [], []
        self.act(Start(rules), REF)
        for name in CAST:
            self.attempt(arrival(self.chance, name), REF)

    def context(self, actor):
        return Context(actor, Dice(self.chance), Server())

    async def step(self):
        actor, luck = self.chance.choice([REF, REF, REF, REF, ANN, ANN, BOB]), self.chance.random()
        if luck < 0.04 and self.undoable:
            self.undo()
        elif luck < 0.4 and self.controls:
            control = self.chance.choice(self.controls[-self.chance.choice([3, 10, 100]) :])
            await self.press_twice(control, actor)
        elif luck < 0.45:
            self.look()
        else:
            self.attempt(self.actions(self.chance), actor)

    def attempt(self, action, actor):
        try:
            self.act(action, actor)
        except Refusal as refusal:
            self.require_no_secret(re.sub(r"[“\"].*?[”\"]", "", str(refusal)), actor)

    def act(self, action, actor):
        before = self.encounter
        self.story.append((actor.name, action))
        outcome = play(before, action, self.context(actor))
        if outcome.recorded:
            assert actor is not BOB, "someone with no part in the game changed it"
            previous = history.previous_values(before, outcome.encounter)
            self.undoable.append((before, previous, outcome.events))
        self.tell(outcome)
        if not isinstance(action, Edit | Declare | Cast) and not compose(outcome.events, Reader()):
            self.require_same_board(before)

    def require_same_board(self, before):
        was, now = (set("\n".join(p.text for p in board(e).panels).split("\n")) for e in (before, self.encounter))
        assert was == now, f"the board gives away a secret action: {was - now} became {now - was}"

    def undo(self):
        before, previous, events = self.undoable.pop()
        self.story.append("undo")
        stored = history.Previous.model_validate_json(previous.as_json())
        outcome = history.restore(self.encounter, stored, "action", events, self.context(REF), redo=False)
        assert compose(events, Reader()) or not outcome.events[0].label, f"the notice names a secret action: {events}"
        self.tell(outcome)
        assert self.encounter.combatants == before.combatants
        assert self.encounter.header.without(Progress) == before.header.without(Progress)  # the clock starts afresh

    def tell(self, outcome):
        self.encounter = outcome.encounter
        self.show(result(outcome.events, Reader(encounter=self.encounter)), BOB)
        for actor in (ANN, REF):
            self.show(result(outcome.events, Reader(actor.user, actor is REF, encounter=self.encounter)), actor)
        self.show(board(self.encounter), BOB, keep=self.chance.random() < 0.1)

    def sight(self, actor):
        return Sight(self.encounter.header, self.encounter.combatants, actor)

    def look(self):
        sheet.secret_view(self.sight(REF))
        for actor in (ANN, REF):
            for combatant in self.sight(actor).visible():
                self.show(sheet.sheet(self.sight(actor), combatant), actor)

    def show(self, message, actor, *, keep=True):
        if message:
            controls = [control for row in message.rows for control in row]
            usable = (c for c in controls if c.verb not in UNPRESSED and not presses._HANDLERS[c.verb].opens_form)
            self.controls += [control for control in usable if keep and control not in self.controls[-10:]]
            self.require_no_secret(repr([message.panels, controls]), actor)

    def require_no_secret(self, text, actor):
        known = {c.name.split()[0] for c in self.sight(actor).visible()}
        for c in self.encounter.combatants.values():
            if c.name.split()[0] not in known:
                assert c.name not in text, f"{actor.name} is told of {c.name}: {text}"
                assert not re.search(rf"\b{c.id}\b", text), f"{actor.name} is given the id of {c.name}: {text}"

    async def press_twice(self, control, actor):
        args = [*control.args, *([self.chance.choice(control.choices).value] if isinstance(control, Menu) else [])]
        await self.press(control.verb, args, actor)
        once = self.encounter
        await self.press(control.verb, args, actor)
        assert self.encounter is once, f"{control.verb} acted at the second press: {self.story[-1]}"

    async def press(self, verb, args, actor):
        async def act(action, redraw=None):
            self.act(action, actor)
            if redraw:
                self.show(redraw(self.encounter, self.sight(actor)), actor)

        async def look():
            return self.encounter, self.sight(actor)

        async def reply(message):
            self.show(message, actor)

        encounters = SimpleNamespace(can_reverse=_giving((False, False)), context=_giving(self.context(actor)))
        call = SimpleNamespace(act=act, look=look, tell=reply, responder=SimpleNamespace(replace=reply), caller=None)
        call.actor = actor
        call.app, call.campaigns = SimpleNamespace(encounters=encounters), SimpleNamespace(books=_giving(None))
        try:
            await presses._HANDLERS[verb].handler(call, *map(str, args))
        except Refusal as refusal:
            self.require_no_secret(str(refusal), actor)

    def end(self):
        self.act(End(), REF)
