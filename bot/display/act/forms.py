"""The forms that the panels open, for whatever has to be typed."""

from collections.abc import Sequence

from bot.display.core import MENU_CHOICES, Choice, ChoiceField, Form, TextField
from bot.display.core.combatants import choices_of
from bot.game.combat.overrides import CONDITION_LENGTH
from bot.game.core import Combatant, Sight
from bot.game.magic import HIGHEST_LEVEL
from bot.rules.combat.saves import HAZARDS
from bot.rules.core import KNOWN_CONDITIONS, limits, rulebook

_STATS = "fighter 4, sword, chain, shield"


def _who(sight: Sight, people: Sequence[Combatant], label: str, *, required: bool = True) -> TextField | ChoiceField:
    """A list to pick from, unless there are too many for one. The keys differ, since one gives ids."""
    if len(people) > MENU_CHOICES:
        return TextField("names", label, "Names, with commas between them", required, most=1_000)
    return ChoiceField("ids", label, choices_of(sight, people), required=required, several=True)


def character_form() -> Form:
    name = TextField("name", "Name", "Your own, if you leave this empty", required=False, most=limits.NAME)
    return Form(
        "Your character",
        [name, TextField("stats", "Class or hit dice, weapons and armor", _STATS, most=limits.STAT_BLOCK)],
    )


def spell_form(sight: Sight, caster: Combatant) -> Form:
    targets = sorted((c for c in sight.visible() if c.in_fight), key=lambda c: c.side == caster.side)
    levels = tuple(Choice(f"Level {level}", level) for level in range(1, HIGHEST_LEVEL + 1))
    spells = rulebook().magic.spells.items() if sight.options.on("spell_effects") else ()
    own = ((name, spell.levels.get(caster.stats.profession or "")) for name, spell in spells)
    known = tuple(Choice(name.capitalize(), name, f"Level {level}") for name, level in own if level)[:MENU_CHOICES]
    fields: list[TextField | ChoiceField] = [
        *[ChoiceField("known", "Which spell?", known, required=False)] * bool(known),
        TextField("spell", "Or another" if known else "Which spell?", "Light", not known, most=limits.NAME),
        _who(sight, targets, "At whom, if anyone?", required=False),
        ChoiceField("level", "The spell's level", levels, required=False),
    ]
    return Form(f"A spell of {caster.name}", fields)


def declaration_form(doer: Combatant) -> Form:
    text = TextField("text", "What do you mean to do?", "It stays secret until the next Next", most=limits.NOTE)
    return Form(f"A declaration for {doer.name}", [text])


def arrival_form() -> Form:
    manners = (Choice("Hidden from the players", "hidden"), Choice("As individuals, and not one group", "separate"))
    fields: list[TextField | ChoiceField] = [
        TextField("name", "Name", "orc, red dragon, party, or a name of your own", most=limits.NAME),
        TextField("count", "How many?", "1, or dice such as 2d6", required=False),
        TextField(
            "stats", "Stats, unless the bestiary or roster has them", _STATS, required=False, most=limits.STAT_BLOCK
        ),
        TextField("side", "Side", "Foes", required=False, most=limits.NAME),
        ChoiceField("manner", "How do they come?", manners, required=False, several=True),
    ]
    return Form("Add to the fight", fields)


def health_form(sight: Sight, *, healing: bool) -> Form:
    people = [c for c in sight.visible() if (c.health.share_left < 1 if healing else not c.fallen)] or sight.visible()
    measure = "hit points" if any(c.health.scale == "HP" for c in people) else "hits"
    amount = TextField("amount", f"By how many {measure}?", "A number such as 2, or dice such as 2d6", most=20)
    return Form("Heal" if healing else "Hurt", [_who(sight, people, "Whom?"), amount])


def save_form(sight: Sight) -> Form:
    savers = [c for c in sight.visible() if c.in_fight and not c.stats.is_object] or sight.visible()
    throws = (Choice("4 or more on a d6", "d6"), *(Choice(f"A d20 against {each}", each) for each in HAZARDS))
    outcomes = (Choice("Nothing", "none"), Choice("Half of it", "half"))
    fields = [
        _who(sight, savers, "Who saves?"),
        ChoiceField("against", "Which throw?", throws, usual="spells" if sight.options["saves"] == "d20" else "d6"),
        TextField("damage", "What damage does a failure take?", "None, a number, or dice", required=False, most=20),
        ChoiceField("saved", "And a save?", outcomes, usual="none"),
    ]
    return Form("Saving throws", fields)


def condition_form(sight: Sight) -> Form:
    held = [condition.name for c in sight.visible() for condition in c.conditions]
    known = tuple(Choice(name, name) for name in dict.fromkeys([*held, *KNOWN_CONDITIONS]))[:MENU_CHOICES]
    fields = [
        _who(sight, sight.visible(), "Whom?"),
        ChoiceField("condition", "Condition", known, required=False),
        TextField("label", "Or a word of your own", "blinded", required=False, most=CONDITION_LENGTH),
        TextField("turns", "For how many turns?", "Until you take it off", required=False, most=4),
        ChoiceField(
            "change", "Give it, or take it off?", (Choice("Give it", "on"), Choice("Take it off", "off")), usual="on"
        ),
    ]
    return Form("A condition", fields)
