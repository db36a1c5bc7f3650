from importlib.resources import files

from bot.store import schema
from tests.support.store import add_migration


def test_migrations_are_numbered_without_a_gap_or_a_repeat():
    numbers = sorted(int(script.name[:4]) for script in files("bot.store").joinpath("migrations").iterdir())
    assert numbers == list(range(1, schema.latest() + 1))


def test_a_table_is_listed_after_those_that_it_refers_to(monkeypatch):
    add_migration(
        monkeypatch,
        "CREATE TABLE realms (id BIGINT PRIMARY KEY); ALTER TABLE meta ADD COLUMN realm BIGINT REFERENCES realms (id);",
    )
    tables = schema.tables_at(schema.latest())
    assert list(tables).index("realms") < list(tables).index("meta")
    assert tables["meta"] == ["name", "value", "realm"]
