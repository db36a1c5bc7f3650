"""The referee's panel, and the smaller panels that its buttons open."""

from itertools import islice

from bot.display.act.combatant import asked_blocks, own_combatants, questions_to, who_acts
from bot.display.act.labels import label_of
from bot.display.core import (
    MENU_CHOICES,
    MOST_COMPONENTS,
    ROW_BUTTONS,
    Button,
    Choice,
    Control,
    Menu,
    Message,
    Panel,
    Tone,
    bold,
    components_in,
    document,
    in_rows,
    plain,
    small,
)
from bot.display.core.combatants import target_choice
from bot.display.creatures.bestiary import weakness_lines
from bot.display.creatures.cards import face_down_card, reveal_buttons
from bot.display.encounter.next_step import END, next_button
from bot.display.encounter.sheet import secret_view
from bot.display.specials import power_buttons
from bot.game.act import deeds
from bot.game.combat.ending import Finished, hidden_foes
from bot.game.core import Combatant, Encounter, Sight
from bot.game.creatures.nature import nature_of
from bot.game.encounter.questions import open_questions
from bot.game.orders.carrying_out import idle_foes
from bot.rules.core import listed

MOST_CARDS = 10
BACK = Button("Back", "act", (0, 0))


def _is_run_by_referee(sight: Sight, c: Combatant) -> bool:
    return c.player in (None, sight.actor.user)


def _attacks(sight: Sight) -> list[Control]:
    """Every attack that the referee's own could make, if they are few. A creature with a card attacks by that."""
    doers = (c for c in own_combatants(sight) if _is_run_by_referee(sight, c) and not nature_of(c).face_down)
    waiting_on = {waiting.blow.target for waiting in sight.header.waiting}
    possible = (
        (doer, deed, key, action)
        for doer in doers
        if doer.id not in waiting_on
        for deed in ("struggle", "attack", "shoot")
        for key, action in deeds.DEEDS[deed](sight, doer)
    )
    few = list(islice(possible, MENU_CHOICES + 1))
    legal = {
        (doer.id, doer.attacked_at, deed, key): f"{doer.name}: {label_of(sight, action)}"
        for doer, deed, key, action in (few if len(few) <= MENU_CHOICES else ())
        if deeds.objection_to(sight, action) is None
    }
    if len(legal) < ROW_BUTTONS:
        return [Button(label, "deed", args, "primary") for args, label in legal.items()]
    choices = tuple(Choice(label, ":".join(map(str, args))) for args, label in legal.items())
    return [Menu("Attack…", "any-deed", (), choices)]


def _with_secret_weaknesses(sight: Sight) -> list[Combatant]:
    """One of each kind, since they share what is revealed."""
    holders = (c for c in sight.visible() if c.in_fight and c.parts and reveal_buttons(c))
    return list({(c.stats.kind or c.id, nature_of(c).weaknesses): c for c in reversed(list(holders))}.values())[::-1]


def referee_panel(
    encounter: Encounter, sight: Sight, page: int, *, can_undo: bool, can_redo: bool, could_count: bool
) -> Message:
    header, present = sight.header, sight.visible()
    mine = questions_to(encounter, (c.id for c in present if _is_run_by_referee(sight, c)))
    questions = [question for question in open_questions(encounter) if question in mine or not question.asked]
    asked, finish = asked_blocks(encounter, sight, questions[:1]), header.part(Finished)
    idle = {c.side for c in idle_foes(sight)}
    is_everyone = len(idle) > 1 and all(c.player is None for c in present)
    tools = {
        Button("All act" if is_everyone else "Foes act", "foes-act", (header.step,), "primary"): idle and not finish,
        Button("Add", "add"): True,
        Button("Paste a key", "key"): True,
        Button("Hurt", "hurt"): any(not c.fallen for c in present),
        Button("Heal", "heal"): any(c.health.share_left < 1 for c in present),
        Button("Condition", "condition"): present,
        Button("Save", "save"): any(c.in_fight and not c.stats.is_object for c in present),
        Button("Reveal or rumor", "weaknesses", (0,)): _with_secret_weaknesses(sight),
        Button("Show or hide", "hiding", (0,)): present,
        Button("Secrets", "secrets"): secret_view(sight),
        Button("Options", "options"): True,
        Button("Count in the campaign", "count"): could_count,
        Button("Undo", "undo", (encounter.version,)): can_undo,
        Button("Redo", "redo", (encounter.version,)): can_redo,
        END: True,
        next_button(header): True,
    }
    own = [*(row for block in asked for row in in_rows(block.controls)), *in_rows(_attacks(sight))]
    own += in_rows(
        [each for c in present if _is_run_by_referee(sight, c) for each in power_buttons(sight, c, named=True)][
            :ROW_BUTTONS
        ]
    )
    rows = [*who_acts(sight, page, "Act for…"), *in_rows([button for button, fits in tools.items() if fits])]
    while components_in([*own, *rows]) > MOST_COMPONENTS - 2:
        own.pop()  # each combatant's own panel has these too
    lines = ["**The referee's panel**", *(block.head for block in asked if block.head)]
    if header.is_by_post:  # a timer or a player may have drawn the cards, which no private reply could then show
        lines += [f"{bold(c.name)} · {card}" for c in present for card in face_down_card(c)][:MOST_CARDS]
    if finish and (lurking := hidden_foes(sight, finish.winner)):
        lines.append(f"Still hidden, and able to fight: {listed(bold(c.name) for c in lurking)}.")
    return Message([Panel("\n".join(lines), Tone.OMEN)], [*own, *rows], encounter_id=encounter.id)


def _tool(encounter: Encounter, lines: list[str], controls: list[Control]) -> Message:
    page = document(lines, Tone.OMEN)
    return Message(page.panels, in_rows([*controls, BACK]), files=page.files, encounter_id=encounter.id)


def weakness_panel(encounter: Encounter, sight: Sight, at: int) -> Message:
    """One creature at a time."""
    if not (holders := _with_secret_weaknesses(sight)):
        return _tool(encounter, ["Nobody here has a secret weakness left."], [])
    creature = holders[at % len(holders)]
    nature = nature_of(creature)
    lines = [f"The weaknesses of {bold(creature.name)}", *weakness_lines(nature.weaknesses, nature.action_names)]
    others = [Button("Another creature", "weaknesses", (at + 1,))] * (len(holders) > 1)
    return _tool(encounter, lines, [*reveal_buttons(creature), *others])


def hiding_panel(encounter: Encounter, sight: Sight, page: int) -> Message:
    hidden = [c for c in sight.visible() if c.hidden]
    shown = [c for c in sight.in_the_open() if deeds.may_be_hidden(sight, c)]
    pages = -(-max(len(hidden), len(shown), 1) // MENU_CHOICES)
    start = page % pages * MENU_CHOICES
    controls: list[Control] = [
        Menu(label, "hide", (hide, page), tuple(target_choice(sight, c) for c in some[start : start + MENU_CHOICES]))
        for label, hide, some in (("Show to the players…", 0, hidden), ("Hide from the players…", 1, shown))
        if some[start:]
    ]
    controls += [Button("More names", "hiding", (page + 1,))] * (pages > 1)
    text = f"Hidden from the players: {listed(bold(c.name) for c in hidden)}." if hidden else "Nobody is hidden."
    return _tool(encounter, [text], controls)


def options_panel(encounter: Encounter, sight: Sight) -> Message:
    offered, settings = sight.rules.offered, sight.options
    lines = [
        f"{bold(name)} is {bold(settings[name])}\n{small(plain(option.about))}" for name, option in offered.items()
    ]
    changes = [(name, value) for name, option in offered.items() for value in option.values if value != settings[name]]
    choices = tuple(Choice(f"{name}: {value}", f"{name}:{value}") for name, value in changes[:MENU_CHOICES])
    return _tool(encounter, lines, [Menu("Change an option", "set-option", (), choices)])
