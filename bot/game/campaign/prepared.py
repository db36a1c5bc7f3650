"""Set-ups that a referee saves, and setting out the combatants of any scenario."""

from bot.game.campaign import enrolment
from bot.game.campaign.books import Books, books_of
from bot.game.campaign.enrolment import Enrolled, OfCampaign, pieces_of
from bot.game.campaign.state import MOST_PREPARED, PreparedEncounter, RosterEntry
from bot.game.combat import arrivals
from bot.game.combat.specials import OwnSpecials
from bot.game.core import Combatant, RefereeNote, Scene, SecretPart, View
from bot.game.core.scenarios import Placement, Scenario, built_in_scenarios
from bot.game.creatures.nature import change_nature, nature_of
from bot.rules.core import Refusal, limits, names
from bot.rules.creatures import Card, Weakness


def prepared_for(books: Books | None) -> list[PreparedEncounter]:
    """Even their names are secret."""
    return books.all(PreparedEncounter) if books and books.is_referee else []


def find_scenario(books: Books | None, typed: str) -> Scenario:
    known = built_in_scenarios() | {each.name: each.scenario for each in prepared_for(books)}
    return known[names.match(typed, known, str, "There is no scenario")]


def prepare(books: Books, view: View, typed: str, notes: str | None) -> PreparedEncounter:
    """One of the same name is replaced."""
    books.require_referee("prepare its encounters")
    view.require_referee("save it")
    name = names.clean(typed)
    if names.fold(name) in map(names.fold, built_in_scenarios()):
        raise Refusal(f"{name} is a built-in scenario. Pick another name.")
    if not view.combatants:
        raise Refusal("Nobody is here yet. Set the encounter up with /add, and then save it.")
    old = books.named(PreparedEncounter, name)
    if old is None and len(books.all(PreparedEncounter)) >= MOST_PREPARED:
        raise Refusal(f"A campaign keeps at most {MOST_PREPARED} prepared encounters. Use /encounter discard first.")
    divided = _divided(books, view)
    scenario = Scenario(
        title=view.header.name,
        rules=view.header.rules,
        options=view.header.options,
        notes=() if notes is None else (names.clean(notes, "An introduction", limits.NOTE),),
        combatants=tuple(_placement(books, c, divided) for c in view.combatants.values()),
        map=view.sequence.map_to_save(view),
    )
    return books.put(PreparedEncounter(id=old.id if old else books.new_id(), name=name, scenario=scenario))


def _divided(books: Books, view: View) -> set[int]:
    """The roster entries that are here only in part, or in several pieces."""
    link, pieces = view.header.part(OfCampaign), pieces_of(view.combatants.values(), books.before.id)
    return {entry for entry in pieces if len(pieces[entry]) > 1 or (link and link.aside.get(entry, 0) > 0)}


def _placement(books: Books, c: Combatant, divided: set[int]) -> Placement:
    nature, enrolled, specials = nature_of(c), c.part(Enrolled), c.part(OwnSpecials)
    entry = enrolled.entry if enrolled and enrolled.campaign == books.before.id else None
    if len(c.stats.line()) > limits.STAT_LINE:
        raise Refusal(f"The stats of {c.name} have grown past {limits.STAT_LINE} characters. Shorten them with /edit.")
    return Placement(
        name=c.name,
        stats=c.stats.line(),
        side=c.side,
        player=c.player,
        hidden=c.hidden,
        kind=c.stats.kind,
        entry=entry,
        members=max(c.health.standing, 1) if entry in divided else None,
        deck=tuple(sorted(nature.deck)),
        weaknesses=nature.weaknesses,
        specials=specials.lines if specials else (),
        position=c.position,
        parry=c.parry,
    )


def discard(books: Books, typed: str) -> PreparedEncounter:
    books.require_referee("discard its prepared encounters")
    found = names.match(typed, books.all(PreparedEncounter), lambda each: each.name, "No prepared encounter is called")
    books.discard(found)
    return found


class PlannedNature(SecretPart):
    """It lasts only until the combatant has entered, and overrules the bestiary."""

    deck: tuple[Card, ...]
    weaknesses: tuple[Weakness, ...]


class PlannedSpecials(SecretPart):
    """It too lasts only until the combatant has entered, and overrules the bestiary."""

    lines: tuple[str, ...]


def set_out(scene: Scene, placement: Placement) -> None:
    combatant = _combatant(scene, placement, arrivals.side_named(scene, placement.side, placement.player))
    if combatant is None:
        return
    if placement.deck or placement.weaknesses:
        combatant = combatant.with_part(PlannedNature(deck=placement.deck, weaknesses=placement.weaknesses))
    if placement.specials:
        combatant = combatant.with_part(PlannedSpecials(lines=placement.specials))
    placed = combatant.but(position=placement.position, parry=placement.parry)
    arrivals.enter(scene, [placed], from_roster=placed.part(Enrolled) is not None)


def _combatant(scene: Scene, placement: Placement, side: str) -> Combatant | None:
    books = books_of(scene)
    entry = books.records.get(placement.entry) if books and placement.entry else None
    if books and isinstance(entry, RosterEntry):
        try:
            if placement.members is None:
                return enrolment.muster(scene, books, entry, side, hidden=placement.hidden)
            part = enrolment.muster_part(scene, books, entry, side, placement.members, hidden=placement.hidden)
        except Refusal:
            scene.emit(RefereeNote(text=f"{placement.name} is left out, as dead or in another fight."))
            return None
        return part.but(name=placement.name)
    stats = scene.server.bestiary.stored(placement.stats, scene.rules.key)
    stats = stats.but(kind=placement.kind or stats.kind)
    name = names.clean(placement.name)
    return arrivals.recruit(scene, name, stats, side, player=placement.player, hidden=placement.hidden)


def take_planned_nature(scene: Scene, newcomers: list[int]) -> None:
    for newcomer in newcomers:
        if planned := scene[newcomer].part(PlannedNature):
            scene.put(scene[newcomer].without(PlannedNature))
            change_nature(scene, newcomer, deck=scene.dice.shuffled(planned.deck), weaknesses=planned.weaknesses)


def take_planned_specials(scene: Scene, newcomers: list[int]) -> None:
    for newcomer in newcomers:
        if planned := scene[newcomer].part(PlannedSpecials):
            scene.put(scene[newcomer].without(PlannedSpecials).with_part(OwnSpecials(lines=planned.lines)))
