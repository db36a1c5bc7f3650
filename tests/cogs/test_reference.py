import re

import pytest

from bot.display import reference
from bot.game.sequence import Sequence
from bot.rules.reference import find_topic, topics
from bot.rules.ruleset import rulesets
from tests.support import manual


@pytest.mark.parametrize("rules", rulesets())
def test_every_topic_fits_a_message_and_is_found_by_each_of_its_names(rules):
    names = [name.lower() for topic in topics(rules) for name in (topic.name, *topic.also)]
    assert {name for name in names if names.count(name) > 1} == set()
    for topic in topics(rules):
        assert all(find_topic(name, rules) is topic for name in (topic.name, *topic.also))
        assert not reference.rule(topic, rules).files, topic.name


@pytest.mark.parametrize("rules", rulesets().values(), ids=rulesets())
def test_phases_need_only_what_the_game_defines(rules, table):
    assert {word for phase in rules.spec.phases for word in phase.needs} <= Sequence.needs.keys()


async def test_rule_prints_the_table_in_use(table):
    assert re.search(r"sword +4 +2\+ +4\+ +5\+", (await table.ann("/rule topic:weapons")).private)
    assert "Did you mean parry" in (await table.ann("/rule topic:parri")).refusal


async def test_help_starts_with_a_first_fight_and_names_only_real_commands(table):
    assert "/encounter start" in (await table.ann("/help")).private
    assert "large shield" in (await table.ann.pick("More help", "Stat lines")).private
    real = {word for name in table.commands() for word in (name, name.split()[0])}
    for page in reference.help_pages().values():
        assert set(re.findall(r"`/([a-z]+(?: [a-z]+(?![a-z_]*:))?)", page.text)) <= real


async def test_a_secret_roll_is_private(table):
    assert "2 hits" in (await table.ann("/roll expression:2d1>=1 secret:true")).refusal


async def test_the_manual_is_what_make_docs_writes(table):
    for name, text in manual.pages(table.bot.tree).items():
        assert (manual.DOCS / name).read_text(encoding="utf-8") == text, f"run make docs: {name} is out of date"
