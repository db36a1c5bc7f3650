"""The deck: the referee's card, the table's cue, and weaknesses."""

from collections.abc import Iterator, Mapping, Sequence

from bot.display.core import Block, Button, Detail, Message, Reader, Tone, bold, document, plain, render, small
from bot.display.creatures.bestiary import WHERE, card_text, weakness_lines, weakness_text
from bot.display.creatures.pictures.creature import card_picture, cue_picture, strike_picture
from bot.display.creatures.pictures.diagram import ROOM
from bot.game.combat.knocks import Pushed
from bot.game.core import Combatant, Server, Sight
from bot.game.creatures.briefing import Briefed
from bot.game.creatures.cards import CardDrawn, CardShown, CueGiven, Maimed
from bot.game.creatures.deck import DeckBuilt, DeckShuffled
from bot.game.creatures.nature import Drawn, Place, RumorsHeard, nature_of
from bot.game.creatures.weaknesses import RumorTold, WeaknessAdded, WeaknessRevealed
from bot.rules.core import capitalized, counted, listed
from bot.rules.creatures import CreatureAction, Rank, deck_tables, effect_of, rank_of, suit_of
from bot.rules.movement import POSITIONS


def _face(drawn: Drawn) -> str:
    return f"{card_text([drawn.card]) if drawn.card else f'[{drawn.face}]'} {plain(drawn.action.name)}"


def _consequence(drawn: Drawn) -> list[str]:
    action, area = drawn.action, deck_tables().areas[drawn.suit]
    if not action.strikes:
        rests = rank_of(drawn.card) == "A" if drawn.card else not action.flies
        return ["It rests." if rests else "It takes to the air." if action.flies else "It strikes nobody."]
    return [f"{capitalized(area.name)}: {listed(area.positions)}", capitalized(effect_of(action))]


def _places(places: Sequence[Place], reader: Reader) -> str:
    groups = {position: [place.who for place in places if place.position == position] for position in POSITIONS}
    # In full, it names everyone whom the diagram has room for.
    most = max(ROOM.values()) if reader.detail is Detail.EACH_DIE else 2
    return " · ".join(f"{capitalized(WHERE[at])}: {reader.names(some, most)}" for at, some in groups.items() if some)


def reveal_buttons(creature: Combatant) -> list[Button]:
    """For the referee: one for each secret weakness, and one for the next rumor that is untold."""
    secret = [(at, weakness) for at, weakness in enumerate(nature_of(creature).weaknesses) if not weakness.counts]
    told = creature.part_or_blank(RumorsHeard).told
    rumors = [at for at, weakness in secret if weakness.rumor and weakness.rumor not in told]
    return [
        *(Button(f"Reveal: {weakness.name}", "reveal", (at, creature.id)) for at, weakness in secret),
        *(Button("Tell a rumor", "rumor", (at, creature.id)) for at in rumors[:1]),
    ]


@render.register
def _drawn(event: CardDrawn, reader: Reader) -> Block:
    drawn, name = event.drawn, reader.name(event.creature)
    where = f" in <#{reader.encounter.channel_id}>" if reader.encounter else ""
    lines = [
        *_consequence(drawn),
        f"*{plain(capitalized(drawn.cue))}.*",
        small(
            f"Played at once by {name}{where}."
            if drawn.action.at_once
            else f"Face down for {name}{where}. Next resolves it."
        ),
    ]
    label = "Resolve and start the next turn" if drawn.with_turn else "Resolve and draw the next"
    buttons = [Button(label, "resolve", (drawn.token, event.creature.id))]
    creature = reader.encounter.combatants.get(event.creature.id) if reader.encounter else None
    return Block(
        f"### {_face(drawn)}",
        lines,
        [*(reveal_buttons(creature) if creature else ()), *buttons * (not drawn.action.at_once)],
        event.creature.name,
        tone=Tone.OMEN,
        picture=card_picture(drawn),
    )


@render.register
def _cue(event: CueGiven, reader: Reader) -> Block:
    lines = [small(_places(event.places, reader))] if event.places else []
    picture = cue_picture(reader.called(event.creature), event.places) if event.places else None
    return Block(f"{reader.name(event.creature)}: *{plain(event.cue)}.*", lines, tone=Tone.OMEN, picture=picture)


@render.register
def _shown(event: CardShown, reader: Reader) -> Block:
    head = f"{reader.that(event.creature, 'plays')} **{_face(event.drawn)}**"
    if event.thwarted:
        harmless = event.drawn.but(action=event.drawn.action.but(hits=0, effects=()))
        picture = strike_picture(reader.called(event.creature), harmless, event.places)
        return Block(head, ["It is in no state to do it, and nothing comes of it."], tone=Tone.PLAIN, picture=picture)
    # What it costs is told beside each victim, and only if it happens.
    save = event.drawn.action.save if event.drawn.action.strikes else None
    lines = [_consequence(event.drawn)[0] + (f". Save on {save}+" if save else "")]
    picture = strike_picture(reader.called(event.creature), event.drawn, event.places)
    return Block(head, lines, tone=Tone.HIT if event.drawn.action.strikes else Tone.PLAIN, picture=picture)


@render.register
def _pushed(event: Pushed, reader: Reader) -> Block:
    return Block(f"{reader.name(event.who)}: pushed far off")


@render.register
def _maimed(event: Maimed, reader: Reader) -> Block:
    return Block(
        f"{reader.that(event.creature, 'loses')} {bold(event.loses)} for the rest of the fight",
        [f"*{plain(event.weakness)}*"],
    )


@render.register
def _built(event: DeckBuilt, reader: Reader) -> Block:
    head = f"{reader.that(event.creature, 'has')} a new deck of {counted(len(event.cards), 'card')}, shuffled"
    return Block(head, [card_text(event.cards), small("The players know neither the cards nor their order.")])


@render.register
def _shuffled(event: DeckShuffled, reader: Reader) -> Block:
    return Block(f"The referee shuffles the deck of {reader.name(event.creature)}. Its old order is gone.")


@render.register
def _briefed(event: Briefed, reader: Reader) -> Block:
    deck = f"a deck of {counted(event.cards, 'card')}" if event.cards else "no deck"
    if not event.drawn_by_next:
        drawing = "The option cards is off, so draw for it yourself, from its Act panel."
    elif event.creature.hidden:
        drawing = "It gets no card while it is hidden, unless you draw one from its Act panel."
    else:
        drawing = "Next draws a card for it in each turn."
    lines = [*[drawing] * bool(event.cards), *weakness_lines(event.weaknesses, event.action_names)]
    secret = [(at, weakness) for at, weakness in enumerate(event.weaknesses) if not weakness.counts]
    if event.helpless:
        lines.append(f"**Cannot hurt it{' without a weakness' * bool(secret)}:** {reader.names(event.helpless)}")
    lines += [small("A weakness counts once you reveal it. A rumor only hints at one.")] * bool(secret)
    creature = reader.encounter.combatants.get(event.creature.id) if reader.encounter else None
    buttons = reveal_buttons(creature) if creature else []
    return Block(f"For your eyes: {reader.that(event.creature, 'has')} {deck}", lines, buttons, tone=Tone.OMEN)


@render.register
def _weakness_added(event: WeaknessAdded, reader: Reader) -> Block:
    kind = "strength" if event.weakness.bonus < 0 else "weakness"
    return Block(
        f"{reader.that(event.creature, 'has')} a new secret {kind}",
        weakness_lines([event.weakness], event.action_names),
    )


@render.register
def _revealed(event: WeaknessRevealed, reader: Reader) -> Block:
    text = weakness_text(event.weakness, event.action, event.lost_action)
    kind = "strength" if event.weakness.bonus < 0 else "weakness"
    return Block(
        f"A {kind} of {reader.name(event.creature)} is found. {text}", [small("It applies by itself.")], tone=Tone.GOOD
    )


@render.register
def _rumor(event: RumorTold, reader: Reader) -> Block:
    return Block(f"They say of {reader.name(event.creature)}: *{plain(event.rumor)}*", tone=Tone.OMEN)


def face_down_cues(sight: Sight) -> Iterator[str]:
    for creature in sight.in_the_open():
        if drawn := nature_of(creature).face_down:
            yield f"🎴 {bold(creature.name)}: *{plain(drawn.cue)}.*"


def known_nature(sight: Sight, combatant: Combatant) -> Iterator[str]:
    nature = nature_of(combatant)
    if nature.face_down:
        yield f"*{plain(capitalized(nature.face_down.cue))}.*"
    if nature.seen:
        yield f"Cards seen: {card_text(nature.seen[-12:])}"
    if not sight.is_referee:
        yield from weakness_lines(nature.weaknesses, nature.action_names)


def face_down_card(combatant: Combatant) -> Iterator[str]:
    if drawn := nature_of(combatant).face_down:
        yield f"Face down: **{_face(drawn)}** · {' · '.join(_consequence(drawn))}"


def secret_nature(sight: Sight, combatant: Combatant) -> Iterator[str]:
    nature = nature_of(combatant)
    if nature.face_down:
        yield f"Face down: **{_face(nature.face_down)}**"
    if nature.deck:
        yield f"To come: {card_text(nature.to_come)}"
    yield from weakness_lines(nature.weaknesses, nature.action_names)


def _card_line(card: str, actions: Mapping[Rank, CreatureAction]) -> str:
    return f"{card_text([card])} {plain(actions[rank_of(card)].name)} · {deck_tables().areas[suit_of(card)].name}"


def deck_order(creature: Combatant, actions: Mapping[Rank, CreatureAction]) -> Message:
    nature = nature_of(creature)
    lines = [f"Face down: **{_face(nature.face_down)}**"] if nature.face_down else []
    lines += [
        f"{at}. {_card_line(card, actions)} · {effect_of(actions[rank_of(card)])}"
        for at, card in enumerate(nature.to_come, 1)
    ]
    return document([f"The deck of {bold(creature.name)}, from the top", *lines, small("Then it repeats.")], Tone.OMEN)


def cards_seen(creature: Combatant, actions: Mapping[Rank, CreatureAction]) -> Message:
    nature = nature_of(creature)
    lines = [_card_line(card, actions) for card in nature.seen]
    if nature.seen_before_shuffle:
        lines.insert(nature.seen_before_shuffle, "*shuffled*")
    return document([f"The cards that {bold(creature.name)} has shown, the latest last", *(lines or ["None yet."])])


def rank_table(server: Server) -> Message:
    actions = {rank: server.action_of(rank) for rank in deck_tables().ranks}
    lines = [
        f"**{rank}** {plain(action.name)}: {effect_of(action)}{' · changed' * (rank in server.ranks)}"
        for rank, action in actions.items()
    ]
    return document(["### This server's rank table", *lines])
