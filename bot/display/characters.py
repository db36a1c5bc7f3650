"""A character's abilities and levels, and the buttons that go with them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from bot.display.campaign.ledger import purse_text
from bot.display.campaign.roster import entry_page
from bot.display.core import (
    Button,
    Choice,
    ChoiceField,
    Form,
    Message,
    Panel,
    TextField,
    Tone,
    bold,
    document,
    in_rows,
    plain,
    small,
)
from bot.display.core.combatants import health_text, in_numbers
from bot.game.campaign.books import Books
from bot.game.campaign.ledger import Balances
from bot.game.campaign.state import RosterEntry
from bot.game.characters.creation import trade_for
from bot.game.characters.levels import Career, career_of
from bot.game.core import Right
from bot.rules.characters import levels
from bot.rules.characters.rolling import Calling
from bot.rules.combat.saves import HAZARDS, save_needed
from bot.rules.core import Stats, counted, limits, listed, rulebook
from bot.rules.core.abilities import worth_of
from bot.rules.core.classes import level_of
from bot.rules.magic import spells_a_day

NEW_CHARACTER = Button("New character", "roll-character")
MOST_CALLED = 10


def character_form() -> Form:
    callings = tuple(Choice(each.capitalize(), each) for each in get_args(Calling))
    name = TextField("name", "Name", "Your own, if you leave this empty", required=False, most=limits.NAME)
    return Form("Roll a character", [name, ChoiceField("class", "Class", callings, usual="fighter")])


def spending_form(entry: RosterEntry) -> Form:
    reason = TextField("reason", "What for", "A mule", most=limits.NOTE)
    return Form(f"{entry.name} spends", [TextField("gold", "How much gold", "20", most=9), reason])


def _level_up(books: Books, career: Career, *, named: bool = False) -> Button:
    label = f"Level up: {career.entry.name}" if named else "Level up"
    return Button(label, "level-up", (books.before.id, career.entry.id, career.level + 1), "success")


def _standing(career: Career) -> str:
    if career.next_at is None:
        return f"is at level {career.level}, which is as high as their race can go in this class."
    if career.is_due:
        return f"has earned **level {career.level + 1}**."
    if career.has_the_xp:
        return f"has the XP for level {career.level + 1}, which must wait for another adventure."
    return f"needs {career.next_at - career.xp:,} more XP for the next level."


def with_levels_due(message: Message, books: Books, careers: Sequence[Career]) -> Message:
    """It tells those who have earned a level, and gives each a button. Only those whom it is news to are pinged."""
    gained = {each.holder: each.amount for each in books.postings if each.kind == "xp"}
    ready = [career for career in careers if career.has_the_xp][:MOST_CALLED]
    if not ready:
        return message
    due = [career for career in ready if career.is_due]
    news = [c for c in due if c.xp - gained.get(c.entry.id, 0) < (c.next_at or 0)]
    buttons = [_level_up(books, career, named=len(due) > 1) for career in due]
    return replace(
        message,
        panels=[*message.panels, Panel("\n".join(f"{bold(c.entry.name)} {_standing(c)}" for c in ready), Tone.ASK)],
        rows=[*in_rows(buttons), *message.rows],
        pings=list(dict.fromkeys(career.entry.player for career in news if career.entry.player)),
        wanted="a new level",
    )


def _effects(stats: Stats) -> str:
    table, score = rulebook().characters.abilities, stats.numbers.get
    bonuses = {
        "% XP": levels.xp_percent(stats),
        " to shoot": worth_of(score("DEX"), table.missiles),
        " on each hit die": levels.hit_point_bonus(stats),
        " loyalty": worth_of(score("CHA"), table.loyalty),
    }
    facts = [f"{bonus:+}{what}" for what, bonus in bonuses.items() if bonus]
    facts += [f"up to {counted(worth_of(score('CHA'), table.hirelings), 'hireling')}"] * bool(score("CHA"))
    if tongues := worth_of(score("INT"), table.languages):
        facts.append(counted(tongues, "more language"))
    return f"Abilities give {listed(facts)}." if facts else ""


def _career_remarks(books: Books, career: Career) -> list[str]:
    entry, other = career.entry, career.entry.other_class
    remarks = [_effects(career.stats), f"{entry.name} {_standing(career).replace('*', '')}"]
    if other and career.other_class:
        remarks.append(f"Also a {career.other_class} of level {other.level}, with {other.xp:,} of that XP.")
    return [*filter(None, remarks)]


def _career_buttons(books: Books, career: Career) -> list[Button]:
    whose, buttons = (books.before.id, career.entry.id), [_level_up(books, career)] * career.is_due
    if scores := trade_for(career):
        buttons.append(Button(f"Trade: {', '.join(f'{k} {v}' for k, v in scores.items())}", "trade-points", whose))
    if other := career.other_class:
        buttons.append(Button(f"Be a {other}", "change-class", (*whose, other)))
    return buttons


def character_page(books: Books, entry: RosterEntry, balances: Balances, lead: str = "") -> Message:
    """A roster entry with its purse and its career. Its buttons are for its player and the referee."""
    career = career_of(books, entry, balances)
    has_a_past = bool(career and (career.stats.profession or career.xp))
    remarks = _career_remarks(books, career) if career and has_a_past else []
    page = entry_page(books, entry, lead, purse_text(balances, entry.id), remarks)
    buttons = _career_buttons(books, career) if career else []
    buttons += [Button("Spend", "spend", (books.before.id, entry.id))] * (balances.get((entry.id, "gold"), 0) > 0)
    return replace(page, rows=in_rows(buttons)) if books.credentials(entry).may(Right.EDIT_ENTRY) else page


def _gains(was: Stats, now: Stats) -> list[str]:
    gains = []
    if now.profession and (row := level_of(now.profession, now.level)):
        men, bonus = row.men
        fantasy = f", or as a {row.row[0]}{f' {row.row[1]:+}' * bool(row.row[1])}" if row.row else ""
        gains.append(f"Fights as {counted(men, 'man', 'men')}{f' {bonus:+}' * bool(bonus)}{fantasy}.")
    if better := [
        f"{each} {save_needed(now, each)}" for each in HAZARDS if save_needed(now, each) != save_needed(was, each)
    ]:
        gains.append(f"Saves improve: {', '.join(better)}.")
    if spells := [f"{count} of level {level}" for level, count in enumerate(spells_a_day(now), 1) if count]:
        gains.append(f"Spells a day: {listed(spells)}.")
    return gains


def risen(books: Books, was: Career, now: Career, party: Sequence[Career]) -> Message:
    """With the buttons of those in the party who have yet to rise."""
    entry, called = now.entry, f"{now.stats.profession} {now.level}" if now.stats.profession else now.stats.hit_dice
    lines = [f"{bold(entry.name)} rises to **level {now.level}**, and is now {plain(str(called))}."]
    lines.append(f"{health_text(entry.health)}, from {in_numbers(was.entry.health)}")
    lines += [*_gains(was.stats, now.stats), small(f"{plain(entry.name)} {_standing(now)}")]
    others = [_level_up(books, career, named=True) for career in party if career.is_due][:MOST_CALLED]
    return replace(document(lines, Tone.GOOD), rows=in_rows(others))
