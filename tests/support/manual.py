"""Writes the manual's pages that come from the bot's own data. `make docs` runs it, and a test checks them."""

import asyncio
from pathlib import Path

from bot.client import ChainmailBot
from bot.rules.core import rulebook
from bot.rules.core.words import capitalized
from bot.rules.reference import tables_of, topics
from bot.rules.ruleset import rulesets
from bot.settings import Settings
from bot.store.sqlite import Sqlite

DOCS = Path(__file__).parents[2] / "docs"
MAGIC = "[Spells, saves and special attacks](magic.md) have a page of their own."
NOTICE = "<!-- Written by `make docs` from the bot's own data. Change the data, not this page. -->"


def grid(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |" for cells in lines)


def section(topic):
    parts = [f"## {capitalized(topic.name)}"]
    for table in tables_of(topic):
        parts += [f"*{table.caption}*"] * bool(table.caption) + [grid(table.heads, table.rows)]
    bullets = [f"- {text}" for text in topic.text] + [f"- **This bot's ruling:** {text}" for text in topic.own]
    return "\n\n".join([*parts, "\n".join(bullets)]).strip()


def rules_pages():
    """A topic that every ruleset shares stands once, on a page of its own."""
    shared = [topic for topic in topics("d6") if all(topic in topics(key) for key in rulesets())]
    intro = f"These hold under every ruleset. `/rule` shows each topic in Discord. {MAGIC}"
    yield "rules/common.md", ["# Rules for every game", intro, *(section(each) for each in shared if not each.page)]
    intro = (
        "These hold under `d6`, `2d6` and `odnd`, but for the last two topics, which are the wargame's. `/rule` shows "
        "each topic in Discord. The figures are from public transcriptions. Those that rest on a single one say so."
    )
    magic = (section(topic) for topic in rulebook().topics if topic.page == "magic")
    yield "rules/magic.md", ["# Spells, saves and special attacks", intro, *magic]
    intro = "These hold wherever there is [a map](../map.md). `/rule` shows each topic in Discord."
    yield "rules/map.md", ["# Rules on a map", intro, *(section(t) for t in rulebook().topics if t.page == "map")]
    intro = (
        "These hold [between fights](../dungeon.md), under every ruleset. `/rule` shows each topic in Discord. "
        "The figures are from public transcriptions. Those that rest on a single one say so."
    )
    dungeon = (section(topic) for topic in rulebook().topics if topic.page == "dungeon")
    yield "rules/dungeon.md", ["# The dungeon, treasure and levels", intro, *dungeon]
    for key, rules in rulesets().items():
        options = [(f"`{name}`", ", ".join(o.values), o.default, o.about) for name, o in rules.offered.items()]
        phases = [(phase.title, phase.hint) for phase in rules.spec.phases]
        yield (
            f"rules/{key}.md",
            [
                f"# `{key}`: {rules.spec.title}",
                f"{rules.spec.about} See also the [rules for every game](common.md). {MAGIC}",
                *(section(topic) for topic in topics(key) if topic not in shared and not topic.page),
                "## Options\n\nSet them with `/encounter set`.",
                grid(("Option", "Values", "Default", "Meaning"), options),
                "## Phases\n\nNext walks through these when `turns` is `phases`.",
                grid(("Phase", "What happens"), phases),
            ],
        )


def command_rows(command, path=""):
    name, options = f"{path} {command['name']}".strip(), command.get("options", [])
    if any(option["type"] in (1, 2) for option in options):
        return [row for option in options for row in command_rows(option, name)]
    spelled = [f"**{option['name']}**" if option.get("required") else option["name"] for option in options]
    return [(f"`/{name}`", command["description"], ", ".join(spelled))]


def commands_page(tree):
    commands = sorted((command.to_dict(tree) for command in tree.get_commands()), key=lambda command: command["name"])
    intro = "Required options are in bold. Discord explains each option as you type it."
    rows = [row for command in commands if command["type"] == 1 for row in command_rows(command)]
    others = ", ".join(f"**{command['name']}**" for command in commands if command["type"] != 1)
    on_messages = f"Under Apps in a message's menu: {others}."
    return "commands.md", ["# Commands", intro, grid(("Command", "What it does", "Options"), rows), on_messages]


def pages(tree):
    return {name: "\n\n".join([NOTICE, *parts]) + "\n" for name, parts in (*rules_pages(), commands_page(tree))}


async def main(folder):
    bot = ChainmailBot(Settings.model_construct(), await Sqlite.open(Path(folder) / "empty.db"))
    try:
        await bot.load_cogs()
        return pages(bot.tree)
    finally:
        await bot.app.close()


if __name__ == "__main__":
    import tempfile

    with tempfile.TemporaryDirectory() as scratch:
        (DOCS / "rules").mkdir(exist_ok=True)
        for page, text in asyncio.run(main(scratch)).items():
            (DOCS / page).write_text(text, encoding="utf-8")
