"""Rolls between stat lines, which need no encounter and change nothing."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.game.combat import arrivals
from bot.game.core import STAGED, Action, Context, Encounter, Event, Header, Outcome, Scene, View
from bot.game.encounter.as_printed import Converted
from bot.game.encounter.start_and_end import blank
from bot.game.play import play
from bot.rules.core import Refusal, Stats, limits, names, quote
from bot.rules.creatures import Bestiary, Reading
from bot.rules.statline.reading import read_terms
from bot.rules.statline.terms import UnknownTerm

_HIT_DICE = re.compile(r"[0-9½¼] ?hd\b|\bhd ?[0-9½¼]", re.IGNORECASE)


class SideRoll(Event):
    """Marks a roll that was made beside an encounter."""


def are_stat_lines(parties: Sequence[str | None], encounter: Encounter, context: Context) -> bool:
    """Inside an encounter: whether every party is a stat line, and none is a name.

    What is plainly meant for a stat line is refused as one, rather than as an unknown name.
    """
    view = View(encounter.header, encounter.combatants, context.actor)
    typed = [party for party in parties if party is not None]
    described = [party for party in typed if _HIT_DICE.search(party) and not _is_here(view, party)]
    if len(typed) < len(parties) or any(_is_here(view, party) for party in typed):
        if described:
            raise Refusal(
                f"Nobody here is called {quote(described[0])}. A side roll takes a stat line for every party, "
                "and the referee brings in someone new with /add."
            )
        return False
    for party in typed:
        try:
            context.server.bestiary.read(party, encounter.header.rules)
        except Refusal:
            if described:
                raise
            return False
    return True


def _is_here(view: View, party: str) -> bool:
    return bool(names.people_meant(party.split(",")[0], view.visible(), lambda c: c.name) or view.find_side(party))


def split_parties(typed: str | None, bestiary: Bestiary) -> Sequence[str | None]:
    """Commas part a stat line's terms, unless each piece is someone: `orc, goblin`, or `2 HD chain, 1 HD`."""
    pieces = names.split_list(typed, ()) if typed else []
    several = len(pieces) > 1 and (all(map(_HIT_DICE.search, pieces)) or all(_is_entry(p, bestiary) for p in pieces))
    return pieces if several else [typed]


def _is_entry(piece: str, bestiary: Bestiary) -> bool:
    """A word such as `knight` is also a trait, and within a line it is read as one."""
    return bool(bestiary.exact(piece)) and all(term.kind == "entry" for term in read_terms(piece, bestiary.spellings))


def _read_party(party: str, bestiary: Bestiary, rules: str, *, beside_a_fight: bool) -> tuple[str, Reading]:
    """Its name and stats. With no fight's names to be confused with, the start of an entry's name will do."""
    try:
        entry, reading = bestiary.exact(party), bestiary.reading(party, rules)
    except UnknownTerm as unknown:
        if beside_a_fight:
            raise
        if not names.candidates(party, bestiary.entries, lambda each: each.name):
            raise Refusal(f"{unknown} There is no encounter here, so a name is read as a stat line.") from None
        entry = bestiary.find(party)
        reading = Reading(bestiary.stats_of(entry, rules))
    return entry.name if entry else reading.label or party, reading


def stage(parties: Sequence[str], header: Header | None, context: Context, *, as_names: bool = False) -> Outcome:
    """A throwaway encounter of the parties, each on its own side. Its events say what was converted."""
    empty = blank(STAGED, 0, 0, context.actor)
    rules, options = (header.rules, header.options) if header else (context.server.rules, context.server.options)
    options = options | {"enemy_health": "numbers", "turns": "quick"}
    scene = Scene(replace(empty, header=empty.header.but(rules=rules, options=options)), context)
    for party in parties:
        name, reading = (
            (party, Reading(Stats()))
            if as_names
            else _read_party(party, context.server.bestiary, rules, beside_a_fight=header is not None)
        )
        name = names.clean(name, "A stat line", limits.STAT_BLOCK)
        name = name if len(name) <= limits.NAME else name[: limits.NAME - 1] + "…"
        side = name if as_names else f"Side {len(scene.combatants) + 1}"
        recruit = scene.put(arrivals.recruit(scene, name, reading.stats, side))
        if remarks := (*reading.remarks, *[f"Not used: {reading.unused}"] * bool(reading.unused)):
            scene.emit(Converted(who=scene.who(recruit), remarks=remarks))
    return scene.outcome()


def side_roll(
    parties: Sequence[str],
    build: Callable[..., Action],
    beside: Encounter | None,
    context: Context,
    *,
    as_names: bool = False,
) -> Outcome:
    """`build` makes the action from the parties' ids."""
    if beside and context.dice.has_typed and not beside.header.settings.on("player_dice"):
        View(beside.header, beside.combatants, context.actor).require_referee("type dice, unless player_dice is on")
    staged = stage(parties, beside.header if beside else None, context, as_names=as_names)
    outcome = play(staged.encounter, build(*staged.encounter.combatants), context)
    events = (*outcome.events, *staged.events, *[SideRoll()] * bool(beside))
    return Outcome(outcome.encounter, events, recorded=False)
