"""Autocomplete, from what the person typing may see.

Picking a choice puts its label in the box, and Discord often sends that in place of the value. So a label is its value,
and at most a note that `drop_notes` takes off again. A list or a stat line has no note, since people type on after it.
"""

import re
from collections.abc import Callable, Coroutine, Iterable, Mapping
from itertools import chain
from typing import Any

import discord
from discord.app_commands import Choice, Command

from bot.display.core import MENU_CHOICES, clipped
from bot.display.core.combatants import in_numbers, standing_of
from bot.game.campaign.books import Books
from bot.game.campaign.enrolment import WHOLE_PARTY
from bot.game.campaign.state import RosterEntry
from bot.game.core import Combatant, Encounter, Server, Sight
from bot.game.creatures.nature import is_known_creature
from bot.rules.core import Option, Refusal, Stats, names, vocabulary
from bot.rules.statline.reading import read_terms
from cogs.runtime.app import app_of
from cogs.runtime.call import caller_of

Choices = list[Choice[str]]
Completer = Callable[[discord.Interaction, str], Coroutine[object, object, Choices]]
CHOICE_LENGTH = 100
BEFORE_NOTE = " ∙ "
"""This is the bullet operator, which no keyboard offers, and not the middle dot that a name might hold."""


def offer(notes: Iterable[tuple[str, str]]) -> Choices:
    """From values and their notes, which may be empty. A value that Discord would cut is left out."""
    fitting = {value: note for value, note in notes if value.strip() and len(value) <= CHOICE_LENGTH}
    return [Choice(name=_label(value, note), value=value) for value, note in list(fitting.items())[:MENU_CHOICES]]


def _label(value: str, note: str) -> str:
    has_room = len(value + BEFORE_NOTE) < CHOICE_LENGTH
    return clipped(value + BEFORE_NOTE + note, CHOICE_LENGTH) if note and has_room else value


def joined(*lists: Choices) -> Choices:
    """The first choice for each value, of as many as Discord takes."""
    first: dict[str, Choice[str]] = {}
    for choice in chain(*lists):
        first.setdefault(choice.value, choice)
    return list(first.values())[:MENU_CHOICES]


def drop_notes(interaction: discord.Interaction) -> None:
    """Turns each label that was sent for an option back into its value, before the command reads it."""
    data: Any = interaction.data
    given = data.get("options", [])
    while given and "value" not in given[0]:  # a subcommand
        given = given[0].get("options", [])
    for option in given:
        value, noted, _ = str(option["value"]).partition(BEFORE_NOTE)
        declared = interaction.command.parameters if noted and isinstance(interaction.command, Command) else ()
        if any(each.display_name == option["name"] and each.autocomplete for each in declared):
            option["value"] = value


def among(typed: str, words: Iterable[str]) -> Choices:
    return offer((word, "") for word in names.containing(typed, words))


def options(typed: str, offered: Mapping[str, Option]) -> Choices:
    return offer((name, offered[name].about) for name in names.containing(typed, offered))


async def encounter_of(interaction: discord.Interaction) -> Encounter | None:
    return await app_of(interaction.client).encounters.current(interaction.channel_id or 0)


async def sight_of(interaction: discord.Interaction) -> Sight | None:
    encounter = await encounter_of(interaction)
    return Sight(encounter.header, encounter.combatants, caller_of(interaction).actor) if encounter else None


async def server_of(interaction: discord.Interaction) -> Server:
    return await app_of(interaction.client).servers.get(interaction.guild_id or 0)


async def rules_of(interaction: discord.Interaction) -> str:
    if encounter := await encounter_of(interaction):
        return encounter.header.rules
    return await app_of(interaction.client).encounters.campaigns.usual_rules(caller_of(interaction))


def combatants(
    wanted: Callable[[Sight, Combatant], bool] = lambda _, __: True, *, several: bool = False, or_stats: bool = False
) -> Completer:
    """Those who are not `wanted` are left out. With `several`, it completes the last name of a list."""

    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        sight = await sight_of(interaction)
        if sight is None:
            return await stat_line(interaction, typed) if or_stats else []
        earlier, _, last = typed.rpartition(",") if several else ("", "", typed)
        chosen = {names.fold(name) for name in earlier.split(",")}
        mine = sight.character()
        fitting = [c for c in sight.visible() if wanted(sight, c) and names.fold(c.name) not in chosen]
        by_name = {c.name: c for c in sorted(fitting, key=lambda c: mine is not None and c.side == mine.side)}
        stem = f"{earlier}, " if earlier else ""
        found = names.containing(last, by_name)[:MENU_CHOICES]
        choices = offer((stem + name, "" if several else standing_of(sight, by_name[name])) for name in found)
        return choices or (await stat_line(interaction, typed) if or_stats and typed else [])

    return complete


anyone = combatants()
several = combatants(several=True)
standing = combatants(lambda _, c: c.in_fight)
own = combatants(lambda sight, c: c.in_fight and sight.controls(c))
own_several = combatants(lambda sight, c: c.in_fight and sight.controls(c), several=True, or_stats=True)
attacker = combatants(lambda sight, c: c.in_fight and sight.controls(c), or_stats=True)
target = combatants(lambda _, c: c.in_fight, or_stats=True)
targets = combatants(
    lambda sight, c: c.in_fight and (sight.is_referee or c is not sight.character()), several=True, or_stats=True
)
creature = combatants(is_known_creature)


async def entry(interaction: discord.Interaction, typed: str) -> Choices:
    return among(typed, (found.name for found in (await server_of(interaction)).bestiary.entries))


async def books_of(interaction: discord.Interaction) -> Books | None:
    return await app_of(interaction.client).encounters.campaigns.books(caller_of(interaction))


def roster(wanted: Callable[[Books, RosterEntry], bool] = lambda _, __: True, *, several: bool = False) -> Completer:
    """A player's own come first."""

    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        books = await books_of(interaction)
        fitting = [each for each in books.all(RosterEntry) if wanted(books, each)] if books else []
        by_name = {each.name: each for each in sorted(fitting, key=lambda each: each.player != interaction.user.id)}
        earlier, _, last = typed.rpartition(",") if several else ("", "", typed)
        stem = f"{earlier}, " if earlier else ""
        found = names.containing(last, by_name)[:MENU_CHOICES]
        return offer((stem + name, "" if several else in_numbers(by_name[name].health)) for name in found)

    return complete


on_roster = roster()
several_on_roster = roster(several=True)
own_on_roster = roster(lambda books, each: books.is_referee or each.player == books.actor.user)
own_to_join = roster(lambda books, each: each.fit and each.player == books.actor.user)
_living = roster(lambda _, each: not each.dead, several=True)


async def newcomer(interaction: discord.Interaction, typed: str) -> Choices:
    """The roster, and then the bestiary, which a long roster never crowds out altogether."""
    members, beasts = await _living(interaction, typed), await entry(interaction, typed)
    whole = names.containing(typed, [WHOLE_PARTY]) and (members or await _living(interaction, ""))
    party = offer([(WHOLE_PARTY, "everyone on the roster")] * bool(whole))
    return joined(party, members[: max(MENU_CHOICES - len(beasts), MENU_CHOICES // 2)], beasts)


async def stat_line(interaction: discord.Interaction, typed: str) -> Choices:
    """The line as it is typed and as it is read, if it can be, and then ways to finish its last term."""
    if not typed.strip():
        return among("", ["3 HD, sword, chain, shield", "fighter 4, battle axe, plate", "1/2 HD, short bow, leather"])
    bestiary, rules = (await server_of(interaction)).bestiary, await rules_of(interaction)

    def reading(line: str) -> Stats | None:
        try:
            return bestiary.read(line, rules)
        except Refusal:
            return None

    last = re.search(r"[^\W\d][\w' -]*$", typed[:CHOICE_LENGTH])
    terms = [*(word.name for word in vocabulary.words()), *(found.name.lower() for found in bestiary.entries)]
    starts = [last.start() + word.start() for word in re.finditer(r"\S+", last[0])] if last else []
    longer = [
        typed[:at] + term for at in starts[-3:] for term in terms if names.fold(term).startswith(names.fold(typed[at:]))
    ]
    lines = [line for line in longer[:10] if names.fold(line) != names.fold(typed) and reading(line)]
    if stats := reading(typed):
        try:
            spelled_out = ", ".join(map(str, read_terms(typed, bestiary.spellings)))
        except Refusal:  # a printed block, whose own line would lose its note
            spelled_out = typed
        lines = [typed, *[spelled_out] * (reading(spelled_out) == stats), *lines]
    return offer((line.strip(), "") for line in lines)


async def weapon(interaction: discord.Interaction, typed: str) -> Choices:
    sight = await sight_of(interaction)
    try:
        wielder = sight and sight.own(interaction.namespace.attacker)
    except Refusal:
        return []
    return among(typed, map(str, wielder.stats.weapons) if wielder else ())


async def side(interaction: discord.Interaction, typed: str) -> Choices:
    sight = await sight_of(interaction)
    known = dict.fromkeys([*(c.side for c in (sight.visible() if sight else ())), "Party", "Foes"])
    return among(typed, known) or among(typed, [typed])
