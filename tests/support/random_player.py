"""Three people who use every command, button, menu and form at random, in games that have secrets planted in them.

`Table` checks each step for an answer, for errors and for Discord's limits. This adds that no player is sent a secret.
The referee does anything too, except to point at a secret or to hand one over.
"""

import io
import json
import random
import re
import zipfile
from collections import Counter
from dataclasses import dataclass, field

from tests.support.discord_limits import controls_of
from tests.support.secrets import Leak
from tests.support.sweep import ATTACHMENT
from tests.support.table import BOOLEAN, INTEGER, NUMBER, ROLE, USER, label_of, words_of

SECRET = re.compile(r"zq[a-z]{3}|wanderers come\. |the room holds monsters|Behind the screen\*", re.IGNORECASE)
CAMPAIGN = """
    ref /campaign create name:Marches rules:{rules}
    ann /roster add name:Aldric stats:"fighter 4, sword, short bow, plate, HP 20, DEX 14"
    bob /roster add name:Odo stats:"magic-user 6, dagger, HP 15, race elf"
    ref /ledger add amount:90000 kind:xp name:Odo
    ref /ledger add amount:500 name:Aldric
    ref /tracker set name:zqdoom value:3 secret:true per_day:1
    ref /tracker set name:Torches value:9
    ref /campaign note text:zqnote secret:true
    ref /bestiary save name:Grue stats:"5 HD, fantasy, monster" cards:"AH 2S 5D"
"""
PARTY = 'ref /add name:party\nref /add name:zqlurker stats:"3 HD, sword" hidden:true\n'
GAMES = {
    "dragon": ("d6", f'ref /encounter start\n{PARTY}ref /add name:"Red Dragon"\nref /add name:Orc count:6\nref /next'),
    "dungeon": ("odnd", 'ref /explore do:enter\nref /explore do:move rolled:"6 1 4"'),
    "spells on a map, by post, under a house rule": (
        "2d6",
        'ref /house set figure:"man-to-man sword against plate" value:5\n'
        f"ref /encounter start map:true\n{PARTY}ref /add name:Troll\nref /add name:Ghoul count:3\n"
        "ref /encounter set option:deadline value:1d\nref /encounter set option:advance value:when_done\nref /next",
    ),
    "ice": (
        "wargame",
        "ref /encounter start scenario:ice map:true\nann /unit take name:Germans\nbob /unit take name:Russians\n"
        'ref /add name:zqambush stats:"10x light foot" side:Russians hidden:true\nref /next',
    ),
    "thirty": ("wargame", "ref /encounter start scenario:thirty\nref /next"),
    "siege and sea": (
        "d6",
        f'ref /encounter start\n{PARTY}ref /add name:Wall stats:"stone wall"\nref /add name:Guard count:8\n'
        "ref /add name:Wolf stats:bireme player:@ann\nref /add name:Gull stats:bireme\n"
        "ref /add name:Onager stats:catapult player:@bob\nref /next",
    ),
    "no referee": ("d6", "ann /encounter start no_referee:true\nann /join\nbob /join\nann /add name:Basilisk"),
    "battle": (
        "wargame",
        """ref /encounter start
        ref /encounter set option:turns value:quick
        ref /add name:Knights stats:"12x heavy horse, lance" player:@ann side:North
        ref /add name:Seer stats:wizard player:@ann side:North
        ref /add name:Pikes stats:"30x heavy foot, pike" player:@bob side:South
        ref /add name:Levy stats:"8x light foot" player:@bob side:South
        ref /add name:Mage stats:wizard player:@bob side:South
        ref /next
        ann /unit charge name:Knights target:Pikes""",
    ),
    "horrors": (
        "odnd",
        f"ref /encounter start\n{PARTY}ref /add name:Troll\nref /add name:Medusa\nref /add name:Chimera\n"
        "ref /add name:Treant\nref /next\nref /hit name:Troll amount:99",
    ),
    "joust": ("2d6", f"ref /encounter start\n{PARTY}ref /joust start first:Aldric second:Odo"),
}
WORDS = ("Aldric", "Odo", "Orc", "2", "6", "1d6", "C4", "3 HD, sword, chain", "sleep", "**@everyone", "٣", "-1", " ")
BY_KEY = {
    "stats": ("3 HD, sword, chain", "cleric 3, mace", "12x light foot, spear", "wight", "plate"),
    "rolled": ("6", "1", "5 4", "6 6 6"),
    "expression": ("2d6", "4d6kh3"),
    "cards": ("AH 2S 5D", "6"),
    **dict.fromkeys(("at", "to", "from"), ("C4", "B2", "F6", "Aldric")),
    **dict.fromkeys(("amount", "count", "gold", "level", "turns", "figures", "bonus"), ("1", "2", "5")),
}
NUMBERS = (1, 1, 2, 3, 6, 12, 0, -5, 2_000)
HANDS_OVER = re.compile(r"(encounter|campaign) referee")
ENDS_IT_ALL = re.compile(r"erase|delete-campaign|campaign-delete")


@dataclass
class Tally:
    steps: int = 0
    public: int = 0
    """The steps that showed the table something."""
    commands: Counter = field(default_factory=Counter)
    controls: Counter = field(default_factory=Counter)
    forms: Counter = field(default_factory=Counter)


class RandomPlayers:
    def __init__(self, table, seed, tally):
        self.table, self.chance, self.tally = table, random.Random(seed), tally
        self.story, self.files, self._looked_at = [], [("roster.csv", b"name,stats\nPorter,1 HD\n")], {}
        self._revealed = set()
        self._in_a_panel = None
        """Whoever has opened a private panel usually goes on with it."""
        table.dice.seed(seed)

    async def play(self, game, steps):
        rules, set_up = GAMES[game]
        await self.table.play(CAMPAIGN.format(rules=rules) + set_up)
        try:
            for _ in range(steps):
                await self._step()
                await self._note_what_is_revealed()
                self.look()
        except AssertionError as error:
            error.add_note("\n".join(self.story[-8:]))
            raise

    async def _step(self):
        table, luck = self.table, self.chance.random()
        person = self.chance.choice([table.ref, table.ref, table.ann, table.bob])
        if self._in_a_panel and self.chance.random() < 0.85:
            person, luck = self._in_a_panel, 1
        if luck < 0.005:
            self.story.append("restart")
            return await table.restart()
        seen = await (self._command(person) if luck < 0.45 else self._control(person))
        if seen and seen.form:
            seen = await self._form(person, seen.form)
        self._in_a_panel = person if seen and seen.labels and not seen.public else None
        self.tally.steps += seen is not None
        if seen:
            self.tally.public += bool(seen.public)
            self.story.append(seen.text[:300])
            self.files += [file for file in seen.files.items() if not SECRET.search(_text_in(*file))]
        return None

    async def _note_what_is_revealed(self):
        """A hidden combatant whom the rules or the referee have brought into the open is no secret."""
        encounter = await self.table.encounter()
        self._revealed |= {c.name for c in encounter.combatants.values() if not c.hidden} if encounter else set()

    def _require_clean(self, sent):
        text = json.dumps(sent, ensure_ascii=False).replace("\\", "")
        for found in SECRET.finditer(text):
            if not any(name.lower().startswith(found[0].lower()) for name in self._revealed):
                raise Leak(text[max(found.start() - 300, 0) : found.end() + 200])

    def look(self):
        """At every message that is new or changed, and that a player can see."""
        players = (self.table.ann, self.table.bob)
        for message in {message.id: message for person in players for message in person.messages()[-60:]}.values():
            if self._looked_at.get(message.id) is not message.components:
                self._looked_at[message.id] = message.components
                files = self.table.files_of(message).items()
                texts = [_text_in(name, content) for name, content in files]
                self._require_clean([message.content, message.components, message.attachments, texts])

    def _text(self, key):
        return self.chance.choice(BY_KEY[key] if key in BY_KEY and self.chance.random() < 0.9 else WORDS)

    async def _value(self, person, command, option):
        pick = self.chance.choice
        if option.get("choices"):
            return pick(option["choices"])["value"]
        if option.get("autocomplete") and self.chance.random() < 0.9:
            offered = await person.complete(f'/{command} {option["name"]}:""')
            if person is not self.table.ref:
                self._require_clean(offered)
            if open_ones := [choice["value"] for choice in offered if not SECRET.search(str(choice))]:
                return pick(open_ones)
        people = [self.table.ref] if HANDS_OVER.match(command) else [self.table.ref, self.table.ann, self.table.bob]
        number = min(max(pick(NUMBERS), option.get("min_value", -(2**53))), option.get("max_value", 2**53))
        return {
            INTEGER: number,
            NUMBER: float(number),
            BOOLEAN: pick([True, False]),
            USER: pick(people).member,
            ROLE: self.table.channel.guild.roles["Managers"],
            ATTACHMENT: pick(self.files),
        }.get(option["type"], self._text(option["name"]))

    async def _command(self, person):
        command, options = self.chance.choice(list(self.table.commands().items()))
        wanted = [each for each in options.values() if each.get("required") or self.chance.random() < 1 / len(options)]
        values = {each["name"]: await self._value(person, command, each) for each in wanted}
        self.story.append(f"> {person.user.name} /{command} {str(values)[:300]}")
        self.tally.commands[command] += 1
        return await person(f"/{command}", **values)

    async def _control(self, person):
        """Mostly on the newest messages, and the less often pressed the likelier."""
        recent = [message for message in person.messages()[-40:] if controls_of(message.components)]
        if not recent:
            return None
        message = recent[-1 - min(int(self.chance.paretovariate(4 if self._in_a_panel else 0.9)) - 1, len(recent) - 1)]
        if self.chance.random() < 0.3:  # go back for whatever has been pressed the least
            message = min(recent[::-1], key=lambda each: min(self.tally.controls[verb] for verb in _verbs_on(each)))
        about_a_secret = "zq" in words_of(message).lower()
        controls = [
            control
            for control in controls_of(message.components)
            if not (SECRET.search(label_of(control)) or ENDS_IT_ALL.search(control["custom_id"]))
            and not (about_a_secret and label_of(control).startswith(("Show", "Reveal")))
        ]
        if not controls:
            return None
        verbs = list(map(_verb_of, controls))
        (control,) = self.chance.choices(controls, [(1 + self.tally.controls[verb]) ** -1 for verb in verbs])
        options = [option for option in control.get("options", [{}]) if not SECRET.search(str(option))]
        if not options:
            return None
        option = self.chance.choice(options)
        self.story.append(f"> {person.user.name} presses {label_of(control)} {control['custom_id']} {option}")
        self.tally.controls[_verb_of(control)] += 1
        return await person.use(message, control, message.components, option.get("value"))

    async def _form(self, person, form):
        if person is not self.table.ref:
            self._require_clean(form)
        answers = {}
        for key, box in form.items():
            if labels := [option["label"] for option in box.get("options", ()) if not SECRET.search(str(option))]:
                answers[key] = f"^{re.escape(self.chance.choice(labels))}$"
            elif "options" in box or SECRET.search(box.get("value") or ""):
                return None
            elif (box.get("required") and not box.get("value")) or self.chance.random() < 0.3:
                answers[key] = (self._text(key).strip() or "x")[: box.get("max_length")]
        self.story.append(f"> {person.user.name} submits {answers}")
        self.tally.forms[self.table.last.modal["custom_id"].split(":")[1]] += 1
        return await person.submit(**answers)


def _text_in(name, content):
    """Packed bytes would hide a secret, and might spell one by chance."""
    if name.endswith(".xlsx"):
        with zipfile.ZipFile(io.BytesIO(content)) as workbook:
            content = b"".join(map(workbook.read, workbook.namelist()))
    return "" if name.endswith((".png", ".gif")) else content.decode(errors="ignore")


def _verb_of(control):
    return control["custom_id"].split(":")[1]


def _verbs_on(message):
    return [verb for verb in map(_verb_of, controls_of(message.components)) if not ENDS_IT_ALL.search(verb)] or ["act"]
