"""People who know no command: each presses only what is on the newest message that they can see."""

import re
from unittest.mock import patch

from bot.display import reference
from tests.support.discord_limits import controls_of
from tests.support.table import label_of, words_of

ANSWERS = {
    "spell": "Light",
    "text": "Hold the line",
    "stats": "3 HD, sword, chain",
    "amount": "1",
    "label": "dazzled",
    "count": "5",
}
WEIGHTS = (
    (r"^End$|^Reopen|Take (a unit|command)|^Join", 0),
    (r"^(Attack|Shoot|Strike|Struggle|Parry|Take it|Check|Fight|Another|Pick|Siege)|: (Attack|Shoot)", 30),
    (r"^(Act|As |Choose who)", 12),
    (r"^Next$", 4),
    (r"^Make your own", 0.01),
    (r"^(Add|Hurt|Heal|Condition|Options|Show or hide|Undo|Redo)", 0.2),
    ("", 1),
)
"""The first pattern that matches a label says how likely it is to be pressed."""
COMING_IN = r"^(Join|Fighter|Archer|Cleric|Magic-user)$"


class Thumbs:
    def __init__(self, table, chance, weights=WEIGHTS):
        self.table, self.chance, self.weights = table, chance, weights
        self.story, self.pressed = [], set()

    def _weight(self, control):
        return next(weight for pattern, weight in self.weights if re.search(pattern, label_of(control)))

    async def _own_controls(self, person, message):
        """On a public message, a player leaves alone what is the referee's or names someone else."""
        controls = controls_of(message.components)
        if person is self.table.ref or not message.visible_to(None):
            return controls
        own = [c.name for c in (await self.table.encounter()).combatants.values() if c.player == person.id]
        asked = set(message.allowed_mentions.users or ()) == {person.id}
        return [
            control
            for control in controls
            if (label := label_of(control)) in ("Act", "Join", "Details")
            or re.split(": | again as ", label)[-1] in own
            or (asked and label in ("Parry", "Take it"))
        ]

    async def tap(self, person, wanted=None):
        """One control, which must not be refused. `wanted` is a pattern for its label."""
        message = person.messages()[-1]
        controls = await self._own_controls(person, message)
        assert controls, self._so_far(f"{person.user.name} has nothing to press under: {words_of(message)}")
        weights = [bool(re.search(wanted, label_of(c))) if wanted else self._weight(c) for c in controls]
        assert any(weights), self._so_far(f"{person.user.name} has only {[*map(label_of, controls)]}")
        (control,) = self.chance.choices(controls, weights)
        option = self.chance.choice(control.get("options", [{}]))
        self.story.append(f"> {person.user.name}: {label_of(control)} {option.get('label', '')}")
        self.pressed.add(control["custom_id"].split(":")[1])
        with patch.object(reference, "refusal", wraps=reference.refusal) as refused:
            seen = await person.use(message, control, message.components, option.get("value"))
            if seen.form:
                seen = await person.submit(**self._answers(seen.form))
        self.story.append(f"{seen.text}\n{seen.labels}")
        assert not refused.called, self._so_far("That was refused")
        assert "may undo it" not in seen.text, self._so_far("That bent a rule")
        return seen

    def _answers(self, form):
        typed = {key: ANSWERS.get(key) for key in form} | {"name": f"Extra {len(self.story)}"} | {"level": None}
        picked = {"ids": re.escape(self.chance.choice(form["ids"]["options"])["label"])} if "ids" in form else {}
        return {key: answer for key, answer in (typed | picked).items() if answer and key in form}

    def _so_far(self, fault):
        return "\n".join([*self.story[-12:], fault])

    async def join(self, person):
        for _ in range(2):
            await self.tap(person, COMING_IN)

    async def fight(self, players, most_taps):
        """Plays until the referee is offered End on a result. Returns the summary, or None if the taps run out."""
        ref = self.table.ref
        for _ in range(most_taps):
            person = self.chance.choice([ref, *players])
            newest = ref.messages()[-1]
            if newest.visible_to(None) and "End" in map(label_of, controls_of(newest.components)):
                return (await self.tap(ref, "^End$")).public
            # Whoever has opened a panel goes on with it.
            for _ in range(3):
                if (await self.tap(person)).public:
                    break
        return None
