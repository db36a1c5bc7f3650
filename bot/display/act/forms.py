"""The forms that the panels open, for whatever has to be typed."""

from collections.abc import Mapping, Sequence

from bot.display.core import MENU_CHOICES, Choice, ChoiceField, Form, TextField
from bot.display.core.combatants import choices_of
from bot.display.wargame.wizards import spell_choices
from bot.game.combat.overrides import CONDITION_LENGTH
from bot.game.combat.specials import specials_of
from bot.game.core import Combatant, Sight
from bot.game.magic import HIGHEST_LEVEL
from bot.game.magic.daily import counts_spells, spells_left, spells_on_offer
from bot.rules.combat.saves import HAZARDS
from bot.rules.combat.specials import GAZE, SPECIALS_EXAMPLE, Power
from bot.rules.core import KNOWN_CONDITIONS, capitalized, limits
from bot.rules.magic import OwnSpell, Spell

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


def _foes_first(sight: Sight, doer: Combatant, *, fallen_too: bool = False) -> list[Combatant]:
    present = (c for c in sight.visible() if c.in_fight or fallen_too)
    return sorted(present, key=lambda c: (not c.in_fight, c.side == doer.side))


def spell_form(sight: Sight, caster: Combatant, own: Sequence[OwnSpell] = ()) -> Form:
    """Where a menu cannot hold them all, it has the highest."""
    on_offer = spells_on_offer(caster, own) if counts_spells(sight, caster) else {}
    applied = {name: spell for name, spell in on_offer.items() if spell.effect and sight.options.on("spell_effects")}
    left = spells_left(caster)

    def menu(key: str, label: str, spells: Mapping[str, Spell]) -> list[TextField | ChoiceField]:
        levels = {name: spell.level_for(caster.stats) for name, spell in spells.items()}
        choices = [Choice(capitalized(name), name, f"Level {at}, {left[at - 1]} left") for name, at in levels.items()]
        return [ChoiceField(key, label, tuple(choices[-MENU_CHOICES:]), required=False)] * bool(choices)

    others = {name: spell for name, spell in on_offer.items() if name not in applied}
    menus = menu("known", "Which spell?", applied)
    if in_battle := spell_choices(sight, caster):
        menus = [ChoiceField("known", "Which spell?", in_battle[:MENU_CHOICES], required=False)]
    menus += menu("listed", "Or one that the referee rules on" if menus else "Which spell?", others)
    raises = any(spell.effect and spell.effect.raises for spell in applied.values())
    levels = tuple(Choice(f"Level {level}", level) for level in range(1, HIGHEST_LEVEL + 1))
    fields = [
        *menus[:1],
        _who(sight, _foes_first(sight, caster, fallen_too=raises), "At whom, if anyone?", required=False),
        *menus[1:],
        TextField("spell", "Or type another" if menus else "Which spell?", "Light", not menus, most=limits.NAME),
        ChoiceField("level", "Its level, if the bot does not know it", levels, required=False),
    ]
    return Form(f"A spell of {caster.name}", fields if menus else [fields[1], fields[0], fields[2]])


def power_form(sight: Sight, creature: Combatant, power: Power) -> Form:
    others = [c for c in _foes_first(sight, creature) if c.id != creature.id] or [creature]
    question = "Who meets its gaze?" if power.kind == GAZE else "Who is caught?"
    return Form(f"The {power.name} of {creature.name}", [_who(sight, others, question)])


def specials_form(sight: Sight, creature: Combatant) -> Form:
    usual = "\n".join(specials_of(sight, creature).lines)
    most = limits.SPECIALS * (limits.SPECIAL + 1)
    lines = TextField(
        "lines", "One on each line; /rule specials has more", SPECIALS_EXAMPLE, False, most, usual or None, True
    )
    return Form(f"The specials of {creature.name}", [lines])


def declaration_form(doer: Combatant) -> Form:
    text = TextField("text", "What do you mean to do?", "It stays secret until play moves on", most=limits.NOTE)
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
