"""Ships: rigging, crews, fire and those aboard."""

from collections.abc import Iterator

from bot.display.core import Block, Reader, Tone, bold, dice, plain, render, small
from bot.game.core import Combatant, Sight
from bot.game.siege import vessels
from bot.game.siege.sailing import Crossed, Sailed
from bot.game.siege.vessels import CrewChecked, CrewDeserted, RiggingRolled, ShipNews, vessel
from bot.rules.core import capitalized, counted, listed, rulebook
from bot.rules.siege import hull_of, is_ship, ships

_NEWS = {
    "ignited": "is **on fire**",
    "burns": "is still **on fire**",
    "burns unfought": "is **on fire**, with no crew to fight it",
    "anchored": "is **at anchor**",
    "under way": "is **under way**",
    "repaired": "is put to rights by the referee",
}
_DESERTIONS = {
    "mutiny": "it is **mutiny**",
    "over the side": "they go **over the side**",
    "strike the colours": "they **strike the colours**",
}


@render.register
def _rigging(event: RiggingRolled, reader: Reader) -> Block:
    spared = "it had none left to lose" if event.face <= rulebook().ships.rigging_hit_on else "untouched"
    return Block(f"Sails and oars {dice.die(event.face)}: {'**one move is lost**' if event.lost else spared}")


@render.register
def _crew(event: CrewChecked, reader: Reader) -> Block:
    check = event.check
    outcome = "**passes** its check" if check.passed else "**fails** its check"
    if event.fire:
        outcome += ", and the fire is **put out**" if check.passed else ", and the flames spread"
    needs = f", needing {check.score} or under" * reader.counts(event.ship)
    thrown = f"{dice.faces(check.faces, Reader())} = {sum(check.faces)}{needs}"
    return Block(f"The crew of {reader.name(event.ship)} {outcome}", [small(f"Crew morale {thrown}")])


@render.register
def _deserted(event: CrewDeserted, reader: Reader) -> Block:
    head = f"The crew **abandons** {reader.name(event.ship)}: {_DESERTIONS[ships.desertion(event.faces)]}"
    thrown = f"A second failure in a row. Reaction {dice.faces(event.faces, Reader())} = {sum(event.faces)}"
    return Block(head, [small(thrown)], tone=Tone.HIT)


@render.register
def _news(event: ShipNews, reader: Reader) -> Block:
    calm = event.news in ("anchored", "under way", "repaired")
    return Block(f"{reader.name(event.ship)} {_NEWS[event.news]}", tone=Tone.PLAIN if calm else Tone.HIT)


@render.register
def _sailed(event: Sailed, reader: Reader) -> Block:
    left = f", with {event.left} left in this turn" * reader.counts(event.ship)
    return Block(f"{reader.name(event.ship)} makes {counted(event.moves, 'move')}{left}")


@render.register
def _crossed(event: Crossed, reader: Reader) -> Block:
    who, ship = reader.name(event.who), reader.name(event.ship)
    if event.how == "board":
        return Block(f"{who}: **boarding** {ship}", [small("They can now attack those on its deck.")], tone=Tone.HIT)
    return Block(f"{who}: {'**aboard**' if event.how == 'embark' else 'ashore from'} {ship}")


def ship_tags(sight: Sight, c: Combatant) -> Iterator[str]:
    if is_ship(c.stats) and not c.fallen:
        state = vessel(c)
        facts = {
            "flying": c.stats.has("flying") and not c.has("flying"),
            "on fire": state.burning,
            "at anchor": state.anchored,
            "crew shaken": state.failures,
            f"abandoned ({state.abandoned})": state.abandoned,
        }
        yield from (fact for fact, holds in facts.items() if holds)
    elif c.parts and not c.fallen and (deck := vessels.carrier_of(sight, c)) and not deck.hidden:
        yield f"aboard {plain(deck.name)}"


def ship_facts(sight: Sight, c: Combatant) -> Iterator[str]:
    if not is_ship(c.stats):
        return
    facts = [f"{capitalized(hull_of(c.stats))} hull"]
    if sight.counts(c):
        facts.append(f"crew morale {ships.crew_morale(c)} or under")
        facts.append(f"carrying {vessels.berths_taken(sight, c)} of {ships.capacity(c.stats)}")
        facts += ["-1 to hit, being under half its HD"] * (ships.is_battered(c) and not c.fallen)
    yield " · ".join(facts)
    if company := vessels.aboard(sight, c):
        yield f"Aboard: {listed(bold(each.name) for each in company)}"
