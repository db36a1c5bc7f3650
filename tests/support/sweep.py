"""Tries every command, autocomplete, button and menu that the bot has, so that new ones are never missed."""

from tests.support.table import BOOLEAN, INTEGER, NUMBER, ROLE, USER

STRING, ATTACHMENT = 3, 11
# These take the table away, so a sweep tries them after the rest.
LAST = ("remove", "delete", "end", "undo", "redo", "privacy")


class Sweep:
    def __init__(self, table, person, usual=None, after_each=lambda: None):
        self.table, self.person, self.usual, self.after_each = table, person, usual or {}, after_each
        self.offered = []

    def _usual(self, option):
        if option.get("choices"):
            return option["choices"][0]["value"]
        return (
            self.usual.get(option["name"])
            or {
                STRING: "Aldric",
                INTEGER: 1,
                NUMBER: 1.0,
                BOOLEAN: True,
                USER: self.person.member,
                ROLE: self.table.channel.guild.roles["Managers"],
                ATTACHMENT: ("file.csv", b"name,stats\nPorter,1 HD\n"),
            }[option["type"]]
        )

    def _base(self, options):
        return {
            name: self._usual(option)
            for name, option in options.items()
            if option.get("required") or name == "attacker"
        }

    def _variations(self, options, texts, numbers):
        yield {}
        for name, option in options.items():
            if not option.get("choices"):
                bounds = option.get("min_value", -(2**53)), option.get("max_value", 2**53)
                fitting = {
                    STRING: [text for text in texts if len(text) <= option.get("max_length", 6000)],
                    INTEGER: [min(max(number, bounds[0]), bounds[1]) for number in numbers],
                    BOOLEAN: [True] * bool(numbers),
                }
                yield from ({name: value} for value in fitting.get(option["type"], []))

    async def commands(self, texts=(), numbers=()):
        """Each command as it is usually typed, and again with each of these in each option. Returns how many ran."""
        tried = 0
        for name, options in sorted(
            self.table.commands().items(), key=lambda leaf: any(w in LAST for w in leaf[0].split())
        ):
            for variation in self._variations(options, texts, numbers):
                await self.person(f"/{name}", **self._base(options) | variation)
                self.after_each()
                tried += 1
        return tried

    async def choices(self, texts):
        """The first and last choice of every autocomplete, each after its command, usual options and option."""
        for name, options in self.table.commands().items():
            for option in (key for key, described in options.items() if described.get("autocomplete")):
                for text in texts:
                    offered = await self.person.complete(f'/{name} {option}:"{text}"')
                    for choice in offered[:1] + offered[1:][-1:]:
                        yield name, self._base(options), option, choice

    async def autocompletes(self, texts):
        tried = 0
        for name, options in self.table.commands().items():
            for option in (key for key, described in options.items() if described.get("autocomplete")):
                for text in texts:
                    self.offered += await self.person.complete(f'/{name} {option}:"{text}"')
                    tried += 1
        return tried

    async def controls(self, most=150):
        """Also those that a press brings up."""
        tried = set()
        while len(tried) < most:
            untried = [
                (message, control, option.get("value"))
                for message, control in self.person.controls()
                for option in control.get("options", [{}])[:3]
                if (control["custom_id"], option.get("value")) not in tried
            ]
            if not untried:
                break
            # The oldest first, so that no one button that renews itself takes up the whole sweep.
            message, control, value = untried[-1]
            tried.add((control["custom_id"], value))
            await self.person.use(message, control, message.components, value)
            self.after_each()
        return len(tried)
