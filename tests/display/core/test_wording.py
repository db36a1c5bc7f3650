from tests.support.tools import in_a_new_process


def test_importing_render_is_enough_to_word_every_event_and_roll():
    unworded = in_a_new_process("""
        from bot.display.core.dice import explain
        from bot.display.core.wording import render
        from bot.game.core.events import Event
        from bot.rules.combat.attack import Roll
        from bot.rules.core.model import Tagged

        for base, word in ((Event, render), (Roll, explain)):
            kinds = [kind for kind in Tagged.classes.values() if issubclass(kind, base) and not kind.__subclasses__()]
            print(sorted(kind.__name__ for kind in kinds if word.dispatch(kind) is word.dispatch(base)))
    """)
    assert unworded.splitlines() == ["[]", "[]"]
