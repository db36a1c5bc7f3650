"""The buttons and forms behind /bestiary edit. Each asks afresh whether its user keeps the bestiary."""

import re
from collections.abc import Callable

from bot.display.core import Form, bold, plain
from bot.display.creatures.bestiary import action_names, card_text, row_line, specials_lines, weakness_lines
from bot.display.creatures.editor import forms, pages
from bot.game.core import Server
from bot.game.creatures import editing
from bot.game.creatures.handles import entry_at, item_at, ranks_in
from bot.game.creatures.server_bestiary import remarks_on, save_entry
from bot.game.creatures.summons import require_new_calls_answered
from bot.rules.core import Refusal, names, quote
from bot.rules.creatures import Entry, Rank, Suit, TableRow, Weakness, deck_tables, read_rank, read_weakness
from bot.rules.movement import POSITIONS
from cogs.runtime.call import Call
from cogs.runtime.forms import Answers
from cogs.runtime.presses import pressed, submitted

SAVED = "Saved."


async def _open(call: Call, handle: str) -> tuple[Server, Entry]:
    await call.require_keeper()
    server = await call.server()
    return server, entry_at(server, handle)


async def _change(call: Call, handle: str, change: Callable[[Server, Entry], Entry]) -> tuple[Server, Entry]:
    def changed(server: Server) -> Server:
        old = entry_at(server, handle)
        new = change(server, old)
        require_new_calls_answered(server.bestiary, old, new)
        # A form that is sent back as it came must not make a built-in entry the server's own.
        return server if new == old else save_entry(server, old.name, None, lambda _: new)

    server = await call.keep(changed)
    return server, entry_at(server, handle)


async def _show(call: Call, server: Server, entry: Entry, note: str = "") -> None:
    await call.responder.replace(pages.overview(server, entry, await call.rules(), note))


@pressed("entry")
async def _overview(call: Call, handle: str) -> None:
    await _show(call, *await _open(call, handle))


async def _new_form(call: Call, *name: str) -> Form:
    await call.require_keeper()
    return forms.new_entry(":".join(name))


@submitted("entry-new", _new_form)
async def _create(call: Call, answers: Answers, *parts: str) -> None:
    name = ":".join(parts)  # a name may hold the colon that divides a button's arguments
    like, line, about = map(answers.text, ("like", "stats", "about"))
    server = await call.keep(lambda old: editing.created(old, name, like, line, about))
    await _show(
        call, server, server.bestiary.find(name), " ".join([SAVED, *map(plain, remarks_on(server, name, line))])
    )


async def _copy_form(call: Call, handle: str) -> Form:
    return forms.copy((await _open(call, handle))[1])


@submitted("entry-copy", _copy_form)
async def _copy(call: Call, answers: Answers, handle: str) -> None:
    name = names.clean(answers.text("name") or "")
    server = await call.keep(lambda old: editing.copied(old, entry_at(old, handle).name, name))
    await _show(call, server, server.bestiary.find(name), "Copied. You are now editing the copy.")


async def _stats_form(call: Call, handle: str) -> Form:
    return forms.stats(*await _open(call, handle), await call.rules())


@submitted("entry-stats", _stats_form)
async def _stats(call: Call, answers: Answers, handle: str) -> None:
    rules, line = await call.rules(), answers.text("stats") or ""

    def change(server: Server, entry: Entry) -> Entry:
        entry = editing.described(entry, *map(answers.text, ("about", "appearing", "note")))
        return editing.restatted(server, entry, rules, line)

    server, entry = await _change(call, handle, change)
    await _show(call, server, entry, " ".join([SAVED, *map(plain, remarks_on(server, entry.name, line))]))


async def _areas_form(call: Call, handle: str) -> Form:
    return forms.area_cues((await _open(call, handle))[1])


@submitted("entry-areas", _areas_form)
async def _areas(call: Call, answers: Answers, handle: str) -> None:
    typed = {suit: answers.text(area.suit_name) for suit, area in deck_tables().areas.items()}
    changed = await _change(call, handle, lambda _, entry: editing.with_area_cues(entry, typed))
    await _show(call, *changed, "Its cues for the areas are saved.")


# Specials


async def _specials_form(call: Call, handle: str) -> Form:
    return forms.specials((await _open(call, handle))[1])


@submitted("entry-specials", _specials_form)
async def _specials(call: Call, answers: Answers, handle: str) -> None:
    typed = (answers.text("lines") or "").splitlines()
    await _show(call, *await _change(call, handle, lambda _, entry: editing.with_specials(entry, typed)), SAVED)


@pressed("entry-offer")
async def _take_offer(call: Call, handle: str, key: str) -> None:
    await _show(call, *await _change(call, handle, lambda _, entry: editing.with_offer_taken(entry, key)), SAVED)


@pressed("entries-offer")
async def _take_one_of_many(call: Call, handle: str, key: str) -> None:
    _, entry = await _change(call, handle, lambda _, entry: editing.with_offer_taken(entry, key))
    await call.tell("\n".join([f"{bold(entry.name)} is saved.", *specials_lines(entry)]))


# Cards


def _action(answers: Answers) -> editing.TypedAction:
    return editing.TypedAction(*map(answers.text, ("name", "cues", "effect")))


def _area(answers: Answers) -> Suit:
    if suit := forms.suit_called(answers.text("area")):
        return suit
    raise Refusal("Choose the area that it strikes.")


@pressed("entry-deck")
async def _deck(call: Call, handle: str) -> None:
    await call.responder.replace(pages.deck_page(*await _open(call, handle)))


async def _new_card_form(call: Call, handle: str) -> Form:
    return forms.new_card(*await _open(call, handle))


@submitted("entry-card-new", _new_card_form)
async def _add_card(call: Call, answers: Answers, handle: str) -> None:
    had_cards = bool((await _open(call, handle))[1].deck)
    rank, suit, typed = read_rank(answers.text("rank") or ""), _area(answers), _action(answers)
    changed = await _change(call, handle, lambda server, entry: editing.with_card(server, entry, rank, suit, typed))
    ace = " So is an Ace, since every deck needs a rest." * (not had_cards and rank != "A")
    await call.responder.replace(pages.deck_page(*changed, f"{card_text([rank + suit])} is added.{ace}"))


async def _card_form(call: Call, handle: str, spot: str) -> Form:
    server, entry = await _open(call, handle)
    return forms.card(server, entry, item_at(ranks_in(entry), spot))


@submitted("entry-card", _card_form)
async def _card(call: Call, answers: Answers, handle: str, spot: str) -> None:
    def change(server: Server, entry: Entry) -> Entry:
        rank = item_at(ranks_in(entry), spot)
        entry = editing.with_action(server, entry, rank, _action(answers))
        return editing.with_area(entry, rank, _area(answers)) if answers.text("area") else entry

    await call.responder.replace(pages.deck_page(*await _change(call, handle, change), SAVED))


@pressed("entry-card-out")
async def _remove_card(call: Call, handle: str, _menu: str, spot: str) -> None:
    card = item_at((await _open(call, handle))[1].deck, spot)
    changed = await _change(call, handle, lambda _, entry: editing.without_card(entry, card))
    note = f"{card_text([card])} is removed. If you add its rank again, it has the same name, cues and effect."
    await call.responder.replace(pages.deck_page(*changed, note))


# The d6 table


def _row_of(entry: Entry, face: str) -> TableRow:
    return next(row for row in entry.repertoire.rows if int(face) in row.faces)


@pressed("entry-table")
async def _table(call: Call, handle: str) -> None:
    await call.responder.replace(pages.table_page((await _open(call, handle))[1]))


async def _row_form(call: Call, handle: str, face: str) -> Form:
    _, entry = await _open(call, handle)
    return forms.row(entry, _row_of(entry, face))


@submitted("entry-row", _row_form)
async def _row(call: Call, answers: Answers, handle: str, face: str) -> None:
    def change(_: Server, entry: Entry) -> Entry:
        faces = answers.text("faces") or ""
        return editing.with_row(entry, _row_of(entry, face), faces, _area(answers), _action(answers))

    await call.responder.replace(pages.table_page((await _change(call, handle, change))[1], SAVED))


@pressed("entry-row-out")
async def _remove_row(call: Call, handle: str, face: str) -> None:
    row = _row_of((await _open(call, handle))[1], face)
    _, entry = await _change(call, handle, lambda _, entry: editing.without_row(entry, row))
    await call.responder.replace(pages.table_page(entry, f"This row is removed: {row_line(row)}"))


# Weaknesses


@pressed("entry-weaknesses")
async def _weaknesses(call: Call, handle: str) -> None:
    await call.responder.replace(pages.weaknesses_page(*await _open(call, handle)))


async def _open_weakness(call: Call, handle: str, spot: str) -> tuple[Server, Entry, Weakness]:
    server, entry = await _open(call, handle)
    return server, entry, item_at(entry.weaknesses, spot)


@pressed("entry-weakness")
async def _weakness(call: Call, handle: str, spot: str) -> None:
    await call.responder.replace(pages.weakness_page(*await _open_weakness(call, handle, spot)))


def _chosen_rank(answers: Answers, key: str) -> Rank | None:
    chosen = answers.text(key) or forms.NEITHER
    return None if chosen == forms.NEITHER else read_rank(chosen)


def _bonus(typed: str | None) -> int:
    number = names.fold(typed or "0").replace(" ", "")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", number):
        raise Refusal(f"The bonus must be a whole number, such as +2 or -1, and not {quote(typed or '')}.")
    return int(number)


async def _save_weakness(call: Call, handle: str, spot: str | None, new: Weakness) -> None:
    def change(_: Server, entry: Entry) -> Entry:
        return editing.with_changed_weakness(entry, item_at(entry.weaknesses, spot) if spot else None, new)

    await call.responder.replace(pages.weakness_page(*await _change(call, handle, change), new, SAVED))


async def _weakness_form(call: Call, handle: str, spot: str | None = None) -> Form:
    server, entry = await _open(call, handle)
    return forms.weakness(server, entry, item_at(entry.weaknesses, spot) if spot else None)


@submitted("entry-weakness-edit", _weakness_form)
async def _edit_weakness(call: Call, answers: Answers, handle: str, spot: str | None = None) -> None:
    _, entry = await _open(call, handle)
    old = item_at(entry.weaknesses, spot) if spot else Weakness(name="")
    name, bonus, loses = answers.text("name") or "", _bonus(answers.text("bonus")), _chosen_rank(answers, "loses")
    rumor, grounds = answers.text("rumor"), answers.text("grounds") == "yes"
    new = read_weakness(name, bonus, old.position, old.part, old.during, loses, rumor, grounds=grounds)
    await _save_weakness(call, handle, spot, new.but(revealed=old.revealed))


async def _when_form(call: Call, handle: str, spot: str) -> Form:
    return forms.when_it_holds(*await _open_weakness(call, handle, spot))


@submitted("entry-weakness-when", _when_form)
async def _limit_weakness(call: Call, answers: Answers, handle: str, spot: str) -> None:
    *_, old = await _open_weakness(call, handle, spot)
    position = next((each for each in POSITIONS if each == answers.text("position")), None)
    part = answers.text("part")
    new = old.but(position=position, part=part and names.clean(part, "A part"), during=_chosen_rank(answers, "during"))
    await _save_weakness(call, handle, spot, new)


@pressed("entry-weakness-out")
async def _remove_weakness(call: Call, handle: str, spot: str) -> None:
    *_, gone = await _open_weakness(call, handle, spot)
    server, entry = await _change(
        call, handle, lambda _, old: old.but(weaknesses=tuple(each for each in old.weaknesses if each != gone))
    )
    note = "\n".join(["This one is removed:", *weakness_lines([gone], action_names(server, entry))])
    await call.responder.replace(pages.weaknesses_page(server, entry, note))
