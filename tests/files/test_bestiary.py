import random
import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.bestiary import schema
from bot.files.bestiary.checks import vet_entries
from bot.files.bestiary.importing import contents_in, imported
from bot.files.bestiary.reading import read_contents
from bot.files.bestiary.writing import EXAMPLE, write_entries
from bot.files.toml_text import BadFile
from bot.game.core import Server
from bot.game.encounter.combatants import Add
from bot.game.turns.phases import Next
from bot.rules.core import Refusal, limits, names
from bot.rules.creatures import RANKS, SUITS, Bestiary, CreatureAction, Entry, TableRow, Weakness, Wording, built_in
from bot.rules.magic import OwnSpell
from bot.rules.movement import POSITIONS
from tests.support.game import Fight

START = '[[entry]]\nname = "Imp"\nstats = "1 HD"\n'


def read(text):
    return read_contents(text, Bestiary()).entries


def entries_in(content, server):
    return contents_in(content, server).entries


def faults(text):
    with pytest.raises(BadFile) as refused:
        read(text)
    return refused.value.faults


def test_every_built_in_entry_exports_and_imports_back_unchanged():
    entries = list(built_in().values())
    assert entries_in(write_entries(entries), Server()) == entries
    assert imported(Server(), entries).server == Server()
    vet_entries(entries)


def test_the_data_files_import_as_they_are():
    for file in (Path(__file__).parents[2] / "data" / "bestiary").glob("*.toml"):
        assert all(entry == built_in()[entry.name] for entry in entries_in(file.read_bytes(), Server()))


def test_the_guide_and_the_checks_know_every_key():
    (example,) = tomllib.loads(EXAMPLE)["entry"]
    assert set(example) == set(Entry.model_fields) == set(schema.EntryTable.model_fields)
    assert (
        set(example["wording"]["8"]) == set(Wording.model_fields) - {"original"} == set(schema.CardTable.model_fields)
    )
    (spell,) = tomllib.loads(EXAMPLE)["spell"]
    assert set(spell) == set(OwnSpell.model_fields) == set(schema.SpellTable.model_fields)
    assert set(example["weaknesses"][0]) == set(Weakness.model_fields) == set(schema.WeaknessTable.model_fields)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    assert entries_in(EXAMPLE.replace("\n", "\r\n").encode(encoding), Server()) == read(EXAMPLE)


def test_what_is_easier_to_type_is_read():
    (entry,) = read(
        START + 'deck = "as, 10h"\nappearing = 3\nwording.ten.cues = " it  leaps. "\narea_cues.Hearts = "x"'
    )
    assert (entry.deck, entry.appearing) == (("A♠", "10♥"), "3")
    assert (entry.wording["10"].cues, entry.area_cues) == (("it leaps",), {"♥": ("x",)})


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('deck = ["AS", "KH"]', "“KH” is not a card"),
        ('deck = ["2S"]', "needs an Ace"),
        ('deck = ["AS", "A♠"]', "repeated"),
        ('under.d20 = "plate"', "not “d20”"),
        ('instead.d6 = "swrod"', "sword"),
        ('instead.d6 = "ogre, plate"', "Export Ogre"),
        ("wording.A.hits = 1", "always a rest"),
        ('wording.K.name = "x"', "not a rank"),
        ("wording.2.hits = true", "whole number"),
        ("wording.2.save = 7", "from 0 to 6"),
        ('wording.2.effects = ["dead"]', "prone, pushed or grabbed"),
        ('wording.2.flies = "yes"', "true or false"),
        ('wording.2.cue = "x"', "Did you mean cues"),
        ('wording.2.cues = ["..."]', "cannot be empty"),
        ('wording = { Q.name = "x", queen.name = "y" }', "mean the same"),
        ("wording = 3", "must be a table"),
        ("area_cues.H = []", "from 1 to 8"),
        ('weaknesses = [{ name = "x" }]', "needs a bonus"),
        ("weaknesses = [{ bonus = 1 }]", "weaknesses.name”: It is missing"),
        ('weaknesses = [{ name = "x", bonus = 1, deck = "AS" }]', "move it up"),
        ('d6 = [{ faces = [1, 1], suit = "H", action = { name = "x", cues = "y" } }]', "repeats the face"),
        ('also = ["ogres"]', "already means Ogre"),
        ('also = ["sword"]', "stat line"),
        (f'about = "{"x" * 301}"', "at most 300"),
        ('specials = ["touch: poisson"]', "Did you mean poison"),
        ('specials = ["damage 2d6", "damage 3d6"]', "clashes with an earlier line"),
        ('specials = "rises at 6"', "Only what regenerates"),
        ('specials = ["howl: summons 2 jabberwocks"]', "no “jabberwocks” to summon"),
        ('wording.2.also = "tickled"', "not part of an effect"),
        ('wording.2.also = "summons 1 snark"', "no “snark” to summon"),
        ('wording.A.also = "poison"', "always a rest"),
        ('d6 = [{ faces = 1, suit = "H", action = { name = "x", cues = "y", also = 3 } }]', "not part of an effect"),
        ("[monster]", "outside any entry"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_told_by_line_and_cause(lines, cause):
    (fault,) = faults(START + lines)
    assert fault.line == 4
    assert cause in fault.cause


def test_every_fault_is_told_at_once():
    text = '[[entry]]\nname = "Orcs"\nstats = "swrod"\ndeck = [\n"AS",\n"ZZ"]\n[[entry]]\nabout = 1.5\n' + START * 2
    assert [fault.line for fault in faults(text)] == [2, 3, 6, 7, 7, 8, 13]


@pytest.mark.parametrize(("text", "cause"), [("", "no entries"), ('[entry]\nname = "x"', "two pairs of brackets")])
def test_a_file_without_entries_says_how_one_begins(text, cause):
    assert cause in faults(text)[0].cause


def test_an_entry_replaces_the_one_of_its_name_and_the_original_brings_a_built_in_one_back():
    result = imported(Server(), read('[[entry]]\nname = "ogre"\nstats = "9 HD"'))
    assert (result.replaced, result.server.entries) == ((built_in()["Ogre"],), (Entry(name="Ogre", stats="9 HD"),))
    assert imported(result.server, [built_in()["Ogre"]]).server == Server()


def test_a_full_server_takes_none_of_a_file():
    full = Server(entries=tuple(Entry(name=f"Imp {at}", stats="1 HD") for at in range(limits.SERVER_ENTRIES)))
    with pytest.raises(Refusal, match="at most 200"):
        imported(full, read(START))


@pytest.mark.parametrize(
    "change", [{"about": "a\nb"}, {"name": "sword"}, {"deck": ("2♥",)}, {"wording": {"2": Wording(hits=-1)}}]
)
def test_entries_from_another_file_are_held_to_the_same_checks(change):
    with pytest.raises(Refusal, match="Something is wrong"):
        vet_entries([Entry(**{"name": "Imp", "stats": "1 HD"} | change)])


def test_an_accent_that_cleaning_left_beside_its_letter_is_no_fault():
    vet_entries([Entry(name=names.clean("Ge\u200b\u0301ant"), stats="1 HD")])


SPELL = '[[spell]]\nname = "Zap"\n'


def test_spells_come_back_unchanged_and_may_summon_an_entry_of_the_same_file():
    text = SPELL + 'levels = "Magic User 2, cleric 3"\neffect = "summons 2 imps"\n' + START
    text += '[[spell]]\nname = "Hum"\nlevels.Cleric = "1"'
    contents = read_contents(text, Bestiary())
    assert contents.spells == [
        OwnSpell(name="Zap", levels={"magic-user": 2, "cleric": 3}, effect="summons 2 imps"),
        OwnSpell(name="Hum", levels={"cleric": 1}),
    ]
    assert contents_in(write_entries(contents.entries, contents.spells), Server()) == contents


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("", 1, "levels”: It is missing"),
        ("levels = 3", 3, "levels.magic-user = 3"),
        ("levels = {}", 3, "a level for a class"),
        ("levels.fighter = 3", 3, "not a class that casts spells"),
        ("levels.cleric = 10", 3, "from 1 to 9"),
        ("levels.cleric = 1\nlevel = 1", 4, "the class and the level together"),
        ('levels.cleric = 1\nefect = "kills"', 4, "Did you mean effect"),
        ('levels.cleric = 1\neffect = "an area"', 4, "does nothing"),
        ('levels.cleric = 1\neffect = "summons 2 snarks"', 4, "no “snarks” to summon"),
        ('levels.cleric = 1\n[[spell]]\nname = "z-ap"\nlevels.cleric = 2', 5, "also called “Zap”"),
        ('levels.cleric = 1\n[[spell]]\nname = "Turn Undead"\nlevels.cleric = 2', 5, "no spell"),
    ],
)
def test_a_fault_of_a_spell_is_told_by_line_and_cause(lines, line, cause):
    (fault,) = faults(SPELL + lines)
    assert fault.line == line
    assert cause in fault.cause


def test_a_spell_replaces_the_one_of_its_name_and_a_full_server_takes_no_more():
    spells = tuple(OwnSpell(name=f"Zap {at}", levels={"cleric": 1}) for at in range(limits.SERVER_SPELLS))
    full, new = Server(spells=spells), OwnSpell(name="zap 7", levels={"cleric": 2})
    result = imported(full, [], [new, spells[0]])
    assert (result.spells_replaced, result.spells_unchanged, result.server.spells[7]) == ((spells[7],), spells[:1], new)
    with pytest.raises(Refusal, match="at most 100 spells"):
        imported(full, [], [new.but(name="Other")])


def tuples(items, least=0, **options):
    return st.lists(items, min_size=least, max_size=3, **options).map(tuple)


TEXTS = st.text(st.sampled_from("\"'\\#[]=.,@*") | st.characters(), max_size=12).map(lambda t: names.clean(f"x{t}x"))
EFFECTS = tuples(st.sampled_from(["prone", "pushed", "grabbed"]), unique=True)
ACTIONS = st.builds(
    CreatureAction, name=TEXTS, cues=tuples(TEXTS, 1), save=st.none() | st.integers(1, 6), effects=EFFECTS
)
CARDS = st.builds(
    Wording,
    name=TEXTS,
    cues=tuples(TEXTS),
    hits=st.none() | st.integers(0, 100),
    save=st.none() | st.integers(0, 6),
    effects=st.none() | EFFECTS,
    flies=st.none() | st.booleans(),
    at_once=st.none() | st.booleans(),
    also=st.sampled_from([None, "", "poison"]),
    original=st.just(True),
)
WEAKNESSES = st.builds(
    Weakness, name=TEXTS, rumor=TEXTS, bonus=st.integers(1, 100), position=st.none() | st.sampled_from(POSITIONS)
)
ROWS = st.builds(TableRow, faces=tuples(st.integers(1, 6), 1, unique=True), action=ACTIONS)
ENTRIES = st.builds(
    Entry,
    name=TEXTS,
    stats=st.sampled_from(["9 HD, fantasy", "fighter 4, sword +1"]),
    about=TEXTS,
    specials=tuples(st.sampled_from(["touch: poison", "damage 2d6", "needs magic"]), unique=True),
    deck=st.just(()) | tuples(st.sampled_from(["2♥", "10♦", "Q♣"]), unique=True).map(lambda cards: ("A♠", *cards)),
    wording=st.dictionaries(st.sampled_from(RANKS[1:]), CARDS, max_size=4),
    area_cues=st.dictionaries(st.sampled_from(SUITS), tuples(TEXTS, 1)),
    weaknesses=tuples(WEAKNESSES, unique_by=lambda weakness: names.fold(weakness.name)),
    d6=st.lists(ROWS, max_size=1).map(tuple),
)


def play_with(entry):
    fight = Fight(Aldric="20 HD")
    fight.server = Server.model_validate_json(Server(entries=(entry,)).as_json())
    fight.do(Add("It", entry.name))
    for _ in range(4):
        fight.do(Next(whole_turn=True))


@settings(max_examples=100)
@given(ENTRIES)
def test_any_entry_comes_back_unchanged_and_can_be_played(entry):
    assert entries_in(write_entries([entry]), Server()) == [entry]
    vet_entries([entry])
    play_with(entry)


VALUES = (
    "[]",
    "{}",
    '""',
    "0",
    "-1",
    "7",
    "1e9",
    "nan",
    "true",
    "1979-05-27",
    "[[1]]",
    "[{}]",
    '"A"',
    '"\\u0000"',
    "0x" + "f" * 90,
)
SCRAPS = (*"[]{}=\"'.,#\n\\\x00“", '"""', "[[entry]]\n", "[entry.d6]\n", "[[entry.wording]]\n", "\ud7ff")


def mangled(chance):
    lines = [line.split("  #")[0] for line in EXAMPLE.splitlines()]
    for _ in range(chance.randint(1, 3)):
        at, luck = chance.randrange(len(lines)), chance.random()
        if luck < 0.5:
            lines[at] = re.sub("= .*", lambda _: f"= {chance.choice(VALUES)}", lines[at])
        elif luck < 0.65:
            del lines[at]
        elif luck < 0.8:
            lines.insert(at, chance.choice(lines))
        else:
            cut = chance.randint(0, len(lines[at]))
            lines[at] = lines[at][:cut] + chance.choice(SCRAPS) + lines[at][cut + chance.randint(0, 3) :]
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_file_is_refused_by_line_or_else_is_sound(seed):
    chance, accepted = random.Random(seed), 0
    for _ in range(250):
        text = mangled(chance)
        try:
            entries = read(text)
        except BadFile as bad:
            assert all(1 <= fault.line <= text.count("\n") + 1 for fault in bad.faults), text  # noqa: PT017
            continue
        accepted += 1
        assert read(write_entries(entries).decode()) == entries, text
        play_with(entries[0])
    assert accepted


@given(st.binary(max_size=200))
def test_any_bytes_are_read_or_refused(content):
    with suppress(Refusal):
        entries_in(content, Server())
