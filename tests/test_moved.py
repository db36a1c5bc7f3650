"""Released import paths. `test_releases.py` holds every promised name to its path and its arguments."""

import ast
import importlib
from pathlib import Path

import pytest

from bot import moved
from tests.support.tools import in_a_new_process

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("old", moved.MODULES)
def test_an_old_path_gives_the_very_things_that_their_new_home_has(old):
    module = importlib.import_module(old)
    for home in map(importlib.import_module, moved.MODULES[old][:1]):
        own = [name for name, thing in vars(home).items() if getattr(thing, "__module__", None) == home.__name__]
        assert all(getattr(module, name) is getattr(home, name) for name in own if name[0] != "_")
    with pytest.raises(AttributeError, match=old):
        _ = module.never_there


def test_a_program_written_for_the_first_release_still_plays():
    printed = in_a_new_process("""
        from cogs.support.presses import pressed
        import bot.rules.dice
        from bot.display.render import Block, Reader, render
        from bot.game import hooks, state
        from bot.game.actions.combatants import *
        from bot.game.actions.encounter import Start, blank
        from bot.game.actions.turn import Next
        from bot.game.events import Event
        from bot.game.scene import Context, play
        from bot.game.server import Actor, Server
        from bot.game.sight import Sight

        class Torch(state.Part):
            burned: int = 0

        class Flickered(Event):
            turn: int

        @hooks.turn_ends.listen(order=95)
        def burn(scene):
            scene.header = scene.header.with_part(Torch(burned=(scene.header.part(Torch) or Torch()).burned + 1))
            scene.emit(Flickered(turn=scene.header.turn))

        @render.register
        def _(event: Flickered, reader: Reader) -> Block:
            return Block(f"The torch flickers after turn {event.turn}.")

        encounter, referee = blank(1, 1, 1, Actor(1)), Actor(1)
        for action in (Start("d6"), Add("orc"), Next(), Next()):
            outcome = play(encounter, action, Context(referee, bot.rules.dice.Dice(), Server()))
            encounter = outcome.encounter
        print(*(render(event, Reader()).head for event in outcome.events[:2]))
        print(Sight(encounter.header, encounter.combatants, Actor(2)).header.part(Torch).burned)
    """)
    assert printed.splitlines() == ["The torch flickers after turn 1. ### Turn 2", "2"]


def test_the_project_itself_imports_from_no_old_path():
    sources = [path for folder in ("bot", "cogs", "tests", "benchmarks") for path in (ROOT / folder).rglob("*.py")]
    imports = {
        (node.module, alias.name)
        for path in sources
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }

    def is_gone(module):
        path = ROOT / module.replace(".", "/")
        return module in moved.MODULES and not (path / "__init__.py").exists() and not path.with_suffix(".py").exists()

    assert len(imports) > 500
    assert not [(module, name) for module, name in imports if is_gone(module) or is_gone(f"{module}.{name}")]
