"""Printed stat blocks. The samples are invented, and their readings are model-labelled."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bot.rules.core import HitDice, Refusal, Stats, vocabulary
from bot.rules.creatures import Bestiary
from bot.rules.statline.keys import blocks_in
from bot.rules.statline.labels import key_of, lexicon


def reading(block, base=None):
    return Bestiary().reading(block, "odnd", base and reading(base).stats)


def terms(stats):
    return set(stats.line().split(", "))


BLOCKS = [
    ("Peat Cutters (AC 8, MV 6)", "Peat Cutters", "1 HD, AC 8, move 6"),
    ("Light Horse (AC 7, MV 24)", "Light Horse", "1 HD, light horse, AC 7, move 24"),
    ("Giant Pike (AC 5, HD 4)", "Giant Pike", "4 HD, AC 5"),
    ("Attack Dog: AC 7, HD 1+1, MV 18, ML 9", "Attack Dog", "1+1 HD, AC 7, move 18, morale 5"),
    ("Beetle, Lamp: AC 4, HD 1+2, MV 120'(40')", "Beetle, Lamp", "1+2 HD, AC 4, move 12"),
    ("Sump Thing AC 4 HD 4 ML 9", "Sump Thing", "4 HD, AC 4, morale 5"),
    ("Lamplighters (3): HD 1; hp 5, 4 and 2; D club", "Lamplighters", "3x, 1 HD, club, HP 5/4/2"),
    ("Here lurk 3 pale rats (AC 7, HD 1-4 hp, hp 2 each, MV (40'))", "pale rats", "3x, ½ HD, AC 7, HP 2, move 12"),
    ("Two eels (AC 5, HD 3*). They will move 3 paces, and one has hp 20.", "eels", "2x, 3 HD, AC 5"),
    ("**Hag** **AC** 5 [14], **HD** 4** (18hp), **Att** 1 x staff (1d6)", "Hag", "4 HD, staff, AC 5, HP 18"),
    (
        "Odo (C3; hp 14; S 15 I 9 W 10 D 12 C 14 Ch 8; mace)",
        "Odo",
        "cleric 3, mace, HP 14, STR 15, INT 9, WIS 10, DEX 12, CON 14, CHA 8",
    ),
    ("Class: Fighter Level: 3 AC: 4 Hit Points: 8/15", None, "fighter 3, AC 4, HP 15"),
    ("Sky Eel: AC 16, HD 4, #At 1 bite, Mv 20' Fly 80' (10'), Ml 8", "Sky Eel", "4 HD, AC 4, move 6, fly 24, morale 6"),
    ("Armor Class: 13 Hit Dice: 1 Movement: 30' Save As: Fighter: 4", None, "1 HD, AC 7, move 9"),
    ("AC 3; MV 9, Fl 24 (C); HD 6; THAC0 15; SZ L; ML 12", None, "6 HD, AC 3, move 9, fly 24"),
    ("AC 3; HD 6; ML Steady (11-12)", None, "6 HD, AC 3"),
    ("AC 5; HD 4; SA slows victims to move 3, drains 1 HD; MV 12", None, "4 HD, AC 5, move 12"),
    ("AC 7 (5 with shield), HD 1, ML 6 (ML 9 with chief)", None, "1 HD, AC 7, morale 8"),
    ("HD 3d8+3, AC 15 [4]", None, "3+3 HD, AC 4"),
    ("A.C. 5, H.D. 3, H.P. 12", None, "3 HD, AC 5, HP 12"),
    ("3 HD 12 hp AC5 ML8", None, "3 HD, AC 5, HP 12, morale 6"),
    ("HD 1, hp 6, 2, 4", None, "3x, 1 HD, HP 6/2/4"),
    ("HD 2, hp 9, 3 daggers, 12 bolts", None, "2 HD, dagger, HP 9"),
    ("HD 3, Atk +3 sword (1d8)", None, "3 HD, sword"),
    ("HD 3, Atk +2 mace (1d6+2) or sling x2", None, "3 HD, mace +2, sling"),
    ("HD 3; Attacks: 2 claws, 1 tail club", None, "3 HD"),
    ("HD 3, Move 12 (24 flying)", None, "3 HD, move 12, fly 24"),
    ('HD 3, MV 3"//18"', None, "3 HD, move 3"),
    ("HD 3, MV 90' (30') / 180' (60') swimming", None, "3 HD, move 9"),
    ("Hit Dice 2, Morale 10", None, "2 HD, morale 4"),
    ("HD 2, morale 10", None, "2 HD, morale 10"),
    ("4 HD, morale 8, MV 12", None, "4 HD, morale 8, move 12"),
    ("3x dagger, thief 2", None, "thief 2, dagger"),
    ("HD 5, regenerates 3 hp per round, ML 9", None, "5 HD, morale 5"),
    ("Wardens, Ftr2 (4): HP 9; sling, 20 sling stones", "Wardens", "4x, fighter 2, sling, HP 9"),
    ("3 DAGGERS, T2, leather", None, "thief 2, dagger, leather"),
    ("12 bolts\nfighter 1\ncrossbow", None, "fighter 1, light crossbow"),
    ("2 Poachers (rusty spears; HD 1; ML 6)", "Poachers", "2x, 1 HD, spear, morale 8"),
    ("3x halberd", None, "3x, 1 HD, halberd"),
    ("HD 2, AC as plate and shield", None, "2 HD, plate, shield, AC 2"),
    ("12x spear, leather", None, "12x, 1 HD, spear, leather"),
    ("2nd level cleric, lantern, silver mace", None, "cleric 2, silver mace"),
    ("hero, mace", None, "fighter 4, mace, chain, shield, hero"),
    ("3 super heroes", None, "3x, fighter 8, sword, plate, shield, hero"),
    ("5 gnome slingers", "gnome slingers", "5x, 1 HD, war hammer, sling, AC 5, move 6, lawful"),
    ("A dozen imps (AC 7, HD 1)", "imps", "12x, 1 HD, AC 7"),
    ("Twenty four Reavers (AC 6; HD 1)", "Reavers", "24x, 1 HD, AC 6"),
    ("Thirty-one Reavers (AC 6; HD 1)", "Reavers", "31x, 1 HD, AC 6"),
    ("Reavers (4) [AC 6; HD 1; hp 4]", "Reavers", "4x, 1 HD, AC 6, HP 4"),
    ("Reavers (4 total): AC 6; HD 1", "Reavers", "4x, 1 HD, AC 6"),
    ("Reavers 4x: AC 6; HD 1", "Reavers", "4x, 1 HD, AC 6"),
    ("Reavers, 4 (AC 6; HD 1)", "Reavers", "4x, 1 HD, AC 6"),
    ("Reavers: No. 4; AC 6; HD 1", "Reavers", "4x, 1 HD, AC 6"),
    ("6 Reavers in 2 boats (AC 6; HD 1)", "Reavers in 2 boats", "6x, 1 HD, AC 6"),
    ("4 2nd level fighters (AC 6; hp 5)", "2nd level fighters", "4x, fighter 2, AC 6, HP 5"),
    ("Imps (6): HD 1; HP 5x2, 4x3, 2", "Imps", "6x, 1 HD, HP 5/5/4/4/4/2"),
    ("4 Imps: HD 2; hp 3x9, 12", "Imps", "4x, 2 HD, HP 9/9/9/12"),
    ("4 Imps: HD 2; hp 9 (x3), 12", "Imps", "4x, 2 HD, HP 9/9/9/12"),
    ("4 Imps: HD 1; hp 2 @ 5, 2 @ 3", "Imps", "4x, 1 HD, HP 5/5/3/3"),
    ("3 Imps: HD 2; hp 9; 8; 7; ML 8", "Imps", "3x, 2 HD, HP 9/8/7, morale 6"),
    ("2 Imps: AC 13‡, HD 2, #At 1\nHP 7 ☐☐☐☐☐ ☐☐\n3 ☐☐☐", "Imps", "2x, 2 HD, AC 7, HP 7/3"),
    ("Imps: Armor\nClass 6; Hit\nDice 4+\n1; hp 14, 15,\n16; Save\nF4", "Imps", "3x, 4+1 HD, AC 6, HP 14/15/16"),
    ("Imp: HD 4\n+1; MV 30'\n(10')/\n180' (60'); Saves as a F4", "Imp", "4+1 HD, move 3, fly 18"),
    ("Imp: Ar-\nmor Class 3, HD 4, Move-\nment 9", "Imp", "4 HD, AC 3, move 9"),
    ("Imp: AC 3, HD 4 +4 to hit", "Imp", "4 HD, AC 3"),
    ("Bireme: HD 4, ML 9", "Bireme", "4 HD, move 2, crew morale 9, capacity 40, as bireme, ship"),
]


@pytest.mark.parametrize(("block", "label", "line"), BLOCKS)
def test_a_block_is_read_by_its_labels(block, label, line):
    read = reading(block)
    assert (read.label, terms(read.stats)) == (label, set(line.split(", ")))


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("HD 2-5, AC 4", "range of hit dice"),
        ("4-7 HD", "range of hit dice"),
        ("HD 5 or 6, ML 7", "range of hit dice"),
        ("HD 2, AC 16", "AC 3 .*AC 4 for Basic Fantasy"),
        ("HD 2, AC 5 [11]", "add up to 19"),
        ("2 HD, move 60", "move 6 "),
        ("HD 2, MV 30'", "move 3 or move 9"),
        ("4 Eels (HD 2, hp 3, 4)", "2 figures of hit points for 4 members"),
        ("Wren: Ranger 2, AC 5, hp 12", "“Ranger 2” gives no hit dice"),
        ("Lir (AC 5, E2, ML 9)", "“E2” gives no hit dice"),
        ("HD varies, AC 5, ML 7", "HD needs a number"),
        ("HD 2, Mvoe 12, ML 7", "Did you mean move"),
        ("AC 5, HD 2, ML 7; AC 4", "two values of AC"),
        ("HD 2-9, Att 1 x spaer (1d6), Move 120", "(?s)range.*spear.*move 12"),
        ("3 HD, mcae, chian", "(?s)mace.*chain"),
        ("3 HD, elate, flair, lute", "“lute” in a stat line. One reads"),
        ("Imp (AC 5; HD 5, 6 or 7)", "range of hit dice.* 5 HD"),
        ("Imp (AC 5; HD 1 1/2; ML 7)", "not an amount of hit dice"),
        ("Imp (AC 5; HD 2; MV 36m (12m))", "metres.*move 12 "),
        ("5 Imps (HD 1; hp 2x3, 3x2, 1)", "shared among 5 members"),
        ("6 Imps (HD 1; hp 4x1, 2x5)", "shared among 6 members"),
        ("rope", "no stats"),
        ("ML 7, Special " + "very " * 400, "2,000"),
    ],
)
def test_a_refusal_gives_every_cause(block, cause):
    with pytest.raises(Refusal, match=cause):
        reading(block)


def test_it_says_what_was_converted_and_keeps_the_rest():
    read = reading("HD 2, AC 4 [15], MV 60' (20'), ML 10, XP 1,100, Special: sings, badly")
    assert [remark.split()[0] for remark in read.remarks] == ["AC", "MV", "ML"]
    assert read.unused == "XP 1,100; Special: sings, badly"
    assert "this bot's scale" in reading("HD 2, morale 10").remarks[0]
    assert reading("2 HD, sword, morale 10").said == ()


def test_it_says_when_a_number_or_a_move_was_not_taken():
    assert "was read as a count" in reading("Reavers (6 old, 4 young): AC 6; HD 1").remarks[0]
    assert "no move on land" in reading("Mould (AC 9; MV 0; HD 2)").remarks[0]


def test_a_list_of_hit_points_follows_its_group():
    def line(change):
        return reading(change, "3x, 1 HD, HP 5/2/4").stats.line()

    assert line("HP 1/2/3") == "3x, 1 HD, HP 1/2/3"
    assert line("HP 6") == "3x, 1 HD, HP 6"
    assert [line(f"{n}x") for n in (1, 2, 4)] == ["1 HD, HP 5", "2x, 1 HD, HP 5/2", "4x, 1 HD"]
    with pytest.raises(Refusal, match="2 figures"):
        line("HP 1/2")


def test_a_stored_line_keeps_its_meaning():
    assert Bestiary().stored("1-2 HD, move 60", "d6") == Stats(hd=HitDice(plus=-2), numbers={"move": 60})


def test_pairs_are_read_like_a_block():
    row = {"Monster": "Silt Crab", "Number": "2d4", "A.C.": "4 [15]", "Hit Dice": "2*", "Morale": "9", "Wage": "3 HD"}
    read = Bestiary().reading_of_pairs(row.items(), "odnd")
    assert (read.label, read.stats.line()) == ("Silt Crab", "2 HD, AC 4, morale 5")
    assert read.unused == "number 2d4; Wage: 3 HD"
    assert [key_of(heading) is not None for heading in row] == [True] * 5 + [False]


FIELDS = [
    ("AC 4", "Armour Class: 4 [15]", "ac 4", "AC: 4[15]"),
    ("HD 3+1", "Hit Dice: 3 + 1", "HD 3+1**", "H.D. 3+1"),
    ("hp 14", "Hit Points: 14", "HP 14 each"),
    ("MV 9", "Move: 90' (30')", 'MV 9"', "Movement 90 feet/turn", "MV (30')"),
    ("ML 9", "Ml: 9"),
    ("#AT 1", "Attacks: 2", "No. of Attacks 3"),
    ("D 1-6 (spear)", "Damage: spear", "Dmg 1d6 or by spear"),
    ("Save F2", "SV D12 W13 P14 B15 S16 (2)", "Save As: Cleric 4", "Save 14"),
    ("AL C", "Alignment: Chaotic"),
    ("XP 1,250", "CL/XP 3/60", "XP 20"),
    ("Treasure Type C", "TT D", "No. Appearing 2d4 (3d6)", "THAC0 17 [+2]", "Special: leaps"),
]


@pytest.mark.parametrize("separator", [", ", "; ", " ", "\n", ". ", " | "])
def test_labels_in_any_order_and_spelling_give_one_reading(separator):
    generator = random.Random(separator)
    for _ in range(150):
        chosen = [generator.choice(spellings) for spellings in FIELDS]
        generator.shuffle(chosen)
        block = generator.choice(["{}", "Silt Crab: {}", "Silt Crab ({})", "Silt Crab\n{}"]).format(
            separator.join(chosen)
        )
        read = reading(block)
        assert terms(read.stats) == {"3+1 HD", "spear", "AC 4", "HP 14", "move 9", "morale 5", "chaotic"}, block
        assert read.label == ("Silt Crab" if "Silt" in block else None), block


@seed(1)
@given(
    st.integers(1, 100),
    st.integers(-20, 20),
    st.integers(1, 100),
    st.lists(st.integers(1, 1000), min_size=2, max_size=40),
)
def test_a_line_reads_back_as_the_same_stats(dice, plus, move, each):
    stats = Stats(
        count=len(each), hd=HitDice(quarters=4 * dice, plus=plus), numbers={"move": move}, each_hp=tuple(each)
    )
    assert reading(stats.line()).stats == stats


WORDS = [spelling for group in (lexicon().labels, lexicon().classes) for each in group.values() for spelling in each]
PIECES = st.one_of(
    st.sampled_from([*WORDS, *(spelling for each in FIELDS for spelling in each), *(block for block, _, _ in BLOCKS)]),
    st.sampled_from([*vocabulary.by_phrase(), "ogre", "the", "or"]),
    st.sampled_from([*"()[]/-+'\"×x*½:.,\n", "1d6", "0", "1/0"]),
    st.integers(0, 130).map(str),
    st.text(max_size=3),
)


@seed(2)
@settings(max_examples=600, deadline=None)
@given(st.lists(PIECES, max_size=9), st.sampled_from([" ", "", ", ", "\n"]))
def test_any_text_gives_a_reading_or_a_refusal(pieces, separator):
    text = separator.join(pieces)
    blocks_in(text, Bestiary().spellings)
    with suppress(Refusal):
        Bestiary().reading_of_pairs(zip(pieces[::2], pieces[1::2], strict=False), "odnd")
    try:
        stats = reading(text).stats
    except Refusal:
        return
    assert reading(stats.line()).stats.line() == stats.line()


def test_a_key_is_cut_where_a_name_or_a_figure_comes_again():
    key = """
        7. THE SLUICE
        Water drips from the roof, and the floor is slick.

        Here are 2 eels (AC 7, HD 1, hp 3, 4) and a lock keeper (AC 5, F2, ML 8).
        6 orcs

        Silt Crab
        It hides in the mud until someone steps on it.
        AC 4 [15], HD 2 (9hp),
        MV 60' (20'), ML 7
        Weir Ghost
        No. Enc.: 1
        Movement: 90' (30')
        Armor Class: 3
        Hit Dice: 4
        Otter: HD 1; AC 7
    """
    blocks, others = blocks_in(key, Bestiary().spellings)
    read = [reading(block) for block in blocks]
    assert [each.label for each in read] == ["eels", "lock keeper", None, "Silt Crab", "Weir Ghost", "Otter"]
    assert terms(read[3].stats) == {"2 HD", "AC 4", "HP 9", "move 6", "morale 7"}
    assert terms(read[4].stats) == {"4 HD", "AC 3", "move 9"}
    assert len(others) == 3


@pytest.mark.parametrize(
    ("rest", "line", "noted"),
    [
        ("sword, hit only by silver weapons", "sword", "silver weapons"),
        ("sword, hit only by magic, silver, or fire", "sword", "silver"),
        ("short bow, harmed by fire, silver arrows", "short bow", "silver arrows"),
        ("sword, harmed by fire or silver daggers", "sword", "silver daggers"),
        ("sword, 30 silver", "sword", "30 silver"),
        ("sword, Treasure: gold, silver", "sword", "silver"),
        ("gold, silver, sword", "sword", "silver"),
        ("sword, silver arrows", "sword", "silver arrows"),
        ("sword, rides a silver dragon", "sword", "silver dragon"),
        ("mace, turns undead", "mace", "turns undead"),
        ("sword +1 (+3 vs. undead)", "sword +1", "undead"),
        ("sword, hates orcs and undead", "sword", "undead"),
        ("sword, hates elves, undead", "sword", "undead"),
        ("sword, 3 undead", "sword", "3 undead"),
        ("sword, speaks orc, elvish", "sword", "elvish"),
        ("sword, elven chain", "sword, chain", ""),
        ("dagger, silver", "silver dagger", ""),
        ("20 silver arrows, short bow", "silver short bow", "20 silver arrows"),
        ("bite 1d4, undead", "undead", "bite"),
        ("Race: elf", "race elf", ""),
    ],
)
def test_silver_the_undead_and_races_count_only_where_they_are_its_own(rest, line, noted):
    read = Bestiary().reading(f"Thing: AC 5 [14], HD 3, {rest}", "odnd")
    assert set(read.stats.line().split(", ")) == {"3 HD", "AC 5", *line.split(", ")}
    assert noted in read.unused if noted else not read.unused
