"""The built-in bestiary, as data."""

import re
from collections import Counter
from pathlib import Path

import pytest

import data
from bot.game.creatures.cards import CardShown
from bot.game.creatures.deck import Draw, Resolve
from bot.game.creatures.server_bestiary import CUE_LENGTH
from bot.game.encounter.combatants import Add
from bot.rules.core import limits
from bot.rules.core.vocabulary import phrase
from bot.rules.creatures.bestiary import Bestiary, built_in
from bot.rules.creatures.cards import rank_of, read_deck, suit_of
from bot.rules.creatures.deck import WEAKNESS_LENGTH, deck_tables
from bot.rules.ruleset import rulesets
from tests.support.game import Fight

BESTIARY = Bestiary()
GREAT = [entry for entry in built_in().values() if entry.deck]
each_great = pytest.mark.parametrize("entry", GREAT, ids=lambda entry: entry.name)

# Name, HD, AC, ground/flying move and number appearing.
FIGURES = """
Bandit 1 6 12 3d10x10; Brigand 1 6 12 3d10x10; Berserker 1+1 7 12 3d10x10; Caveman 2 9 12 3d10x10
Kobold ½ 7 6 4d10x10; Goblin 1-1 6 6 4d10x10; Orc 1 6 9 3d10x10; Hobgoblin 1+1 5 9 2d10x10; Gnoll 2 5 9 2d10x10
Ogre 4+1 5 9 3d6; Troll 6+3 4 12 2d6; Hill Giant 8 4 12 1d8; Stone Giant 9 4 12 1d8; Frost Giant 10+1 4 12 1d8
Fire Giant 11+3 4 12 1d8; Cloud Giant 12+2 4 12 1d8; Skeleton ½ 7 6 3d10; Zombie 1 8 6 3d10; Ghoul 2 6 9 2d12
Wight 3 5 9 2d12; Wraith 4 3 12/24 2d8; Mummy 5+1 3 6 1d12; Spectre 6 2 15/30 1d8; Vampire 8 2 12/18 1d6
Cockatrice 5 6 9/18 1d8; Basilisk 6+1 4 6 1d6; Medusa 4 8 9 1d4; Gorgon 8 2 12 1d4; Manticore 6+1 4 12/18 1d4
Six-Headed Hydra 6 5 12 1; Chimera 9 4 12/18 1d4; Wyvern 7 3 9/24 1d6; White Dragon 6 2 9/24 1d4
Black Dragon 7 2 9/24 1d4; Green Dragon 8 2 9/24 1d4; Blue Dragon 9 2 9/24 1d4; Red Dragon 10 2 9/24 1d4
Gold Dragon 11 2 9/24 1d4; Gargoyle 4 5 9/15 2d10; Werewolf 4 5 15 2d10; Wereboar 4+1 4 12 2d10
Weretiger 5 3 12 2d10; Werebear 6 2 9 2d10; Purple Worm 15 6 6 1d4; Minotaur 6 6 12 1d8; Centaur 4 5 18 2d10
Unicorn 4 2 24 1d4; Pixie 1 6 9/18 1d10x10; Gnome 1 5 6 4d10x10; Dwarf 1 4 6 4d10x10; Elf 1+1 5 12 3d10x10
Treant 8 2 6 2d10; Pegasus 2+2 6 24/48 1d12; Hippogriff 3+1 5 18/36 2d8; Small Roc 6 4 6/48 1d20
Griffon 7 3 12/30 2d8; Ochre Jelly 5 8 3 1; Black Pudding 10 6 6 1; Balrog 10 2 6/15 1d6
"""
CARD_WORDS = r"\d|[♦♥♠♣]|\b(ace|one|two|three|four|five|six|seven|eight|nine|ten|jack|queen)s?\b"
SUIT_WORDS = r"\b(diamond|heart|spade|club|square)s?\b"
OUTCOME_WORDS = (
    r"\b(hits?|killed|prone|pushed|grabbed|flying|stunned|pinned|subdued|routed|holds|breaks|wavers|sinks|retreats)\b"
)
SMALL_WORDS = {"a", "all", "and", "at", "for", "from", "in", "into", "its", "like", "of", "on", "the", "you"}


def stats(name, rules):
    return BESTIARY.read(name, rules)


def words(text):
    return {
        word.removesuffix("'s").removesuffix("s") for word in set(re.findall(r"[a-z']+", text.lower())) - SMALL_WORDS
    }


def cues_of(entry):
    groups = [*(wording.cues for wording in entry.wording.values()), *entry.area_cues.values()]
    return [cue for cues in groups for cue in cues]


@pytest.mark.parametrize("rules", rulesets())
def test_every_entry_reads_and_writes_back(rules):
    for entry in built_in().values():
        read = BESTIARY.stats_of(entry, rules)
        assert BESTIARY.read(read.line(), rules).but(kind=entry.name) == read


def test_every_spelling_means_one_entry():
    rows = [row for file in data.read_folder("bestiary").values() for row in file["entry"]]
    claims = Counter(spelling for row in rows for spelling in {*map(phrase, (row["name"], *row.get("also", ())))})
    assert [spelling for spelling, count in claims.items() if count > 1] == []


def test_the_monsters_have_their_published_figures():
    for row in FIGURES.replace("\n", ";").strip(";").split(";"):
        name, hd, ac, move, appearing = row.strip().rsplit(" ", 4)
        entry, read = built_in()[name], stats(name, "odnd")
        moves = "/".join(str(read.numbers[way]) for way in ("move", "fly") if way in read.numbers)
        assert (str(read.hit_dice), read.ac, moves, entry.appearing) == (f"{hd} HD", int(ac), move, appearing), name
        assert entry.about


@pytest.mark.parametrize(
    ("name", "rules", "hd"),
    [
        ("goblin", "d6", "½ HD"),
        ("goblin", "2d6", "½ HD"),
        ("kobold", "d6", "½ HD"),
        ("kobold", "2d6", "½ HD"),
        ("hireling", "d6", "½ HD"),
        ("peasants", "d6", "¼ HD"),
    ],
)
def test_the_weak_have_part_of_a_die(name, rules, hd):
    assert str(stats(name, rules).hit_dice) == hd


@pytest.mark.parametrize(
    ("name", "described"),
    [
        ("skeleton", "Medium type, Heavy armor"),
        ("zombie", "Medium type"),
        ("ghoul", "Heavy type"),
        ("ogre", "Heavy type"),
        ("orc", "Light type"),
    ],
)
def test_d6_types_stay_in_d6(name, described):
    fight = Fight(vs={"It": name})
    assert fight.encounter.header.ruleset.describe(fight["It"]).lower().startswith(described.lower())
    assert stats(name, "odnd").troop is None


def test_monsters_of_six_dice_are_fantastic_in_d6():
    fight = Fight(vs={name: name for name in ("Troll", "Hydra", "Treant", "Mummy", "Ogre", "Knight")})
    fantastic = [c.name for c in fight.encounter.combatants.values() if fight.encounter.header.ruleset.is_fantastic(c)]
    assert fantastic == ["Troll", "Hydra", "Treant"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("hydra", "Six-Headed Hydra"), ("roc", "Small Roc"), ("specter", "Spectre"), ("ents", "Treant"), ("elves", "Elf")],
)
def test_usual_names_are_understood(typed, name):
    assert BESTIARY.exact(typed).name == name


def test_the_great_have_decks_and_the_rank_and_file_have_none():
    great = {entry.name for entry in GREAT}
    assert len(great) >= 20
    assert {name for name in built_in() if name.endswith("Dragon")} <= great
    assert not great & {"Goblin", "Orc", "Ogre", "Ghoul", "Skeleton"}


def test_no_two_creatures_share_a_deck_or_a_phrase():
    assert len({frozenset(entry.deck) for entry in GREAT}) == len(GREAT)
    phrases = Counter(cue for entry in GREAT for cue in cues_of(entry))
    phrases.update(wording.name for entry in GREAT for wording in entry.wording.values())
    phrases.update(text for entry in GREAT for weakness in entry.weaknesses for text in (weakness.name, weakness.rumor))
    assert [text for text, count in phrases.items() if count > 1] == []


@each_great
def test_a_deck_is_legal_and_leaves_nowhere_safe(entry):
    tables = deck_tables()
    assert read_deck(" ".join(entry.deck)) == entry.deck
    assert 5 <= len(entry.deck) <= 9
    assert any(tables.ranks[rank_of(card)].flies for card in entry.deck) == ("fly" in stats(entry.name, "d6").numbers)
    striking = {suit_of(card) for card in entry.deck if tables.ranks[rank_of(card)].strikes}
    assert {at for suit in striking for at in tables.areas[suit].positions} >= {"front", "side", "back", "far"}
    # A suit that only the Ace had would give the rest away.
    assert striking == set(map(suit_of, entry.deck))


@each_great
def test_every_card_has_the_creatures_own_words(entry):
    assert set(entry.wording) == set(map(rank_of, entry.deck))
    assert set(entry.area_cues) == set(map(suit_of, entry.deck))
    assert all(0 < len(wording.name) <= limits.NAME and len(wording.cues) >= 2 for wording in entry.wording.values())
    assert all(len(cues) >= 2 for cues in entry.area_cues.values())


def check_cue(cue, *action_names):
    assert not re.search(f"{CARD_WORDS}|{SUIT_WORDS}|{OUTCOME_WORDS}", cue), cue
    assert re.fullmatch(r"[a-z][^,.]+", cue), cue
    assert len(cue) <= CUE_LENGTH
    for name in action_names:
        assert not words(name) & words(cue), (name, cue)


@each_great
def test_a_cue_gives_away_neither_card_nor_action(entry):
    for rank, wording in entry.wording.items():
        for cue in wording.cues:
            check_cue(cue, wording.name)
            assert deck_tables().ranks[rank].name.lower() not in cue
    for card in entry.deck:
        for cue in entry.area_cues[suit_of(card)]:
            check_cue(cue, entry.wording[rank_of(card)].name)


def test_the_common_cues_give_nothing_away_either():
    tables = deck_tables()
    for action in (*tables.ranks.values(), *(row.action for row in tables.d6)):
        for cue in (*action.cues, *(cue for area in tables.areas.values() for cue in area.cues)):
            check_cue(cue.replace(",", ""), action.name)


@each_great
def test_weaknesses_give_three_or_four_together(entry):
    assert 2 <= len(entry.weaknesses) <= 3
    bonuses = [weakness for weakness in entry.weaknesses if weakness.bonus]
    assert sum(weakness.bonus for weakness in bonuses) in (3, 4)
    assert sum(weakness.bonus for weakness in bonuses if not weakness.during and not weakness.part) >= 3
    # One position must serve for them all, and be one that takes no roll to reach.
    positions = {weakness.position for weakness in bonuses} - {None}
    assert len(positions) <= 1
    assert not positions & {"on", "under"}


@each_great
def test_a_weakness_is_secret_hinted_at_and_usable(entry):
    for weakness in entry.weaknesses:
        assert not weakness.counts
        assert len(weakness.name) <= WEAKNESS_LENGTH
        assert not re.search(OUTCOME_WORDS, weakness.name)
        assert 0 < len(weakness.rumor) <= limits.NOTE
        assert weakness.bonus or weakness.loses or weakness.grounds
        assert {weakness.during, weakness.loses} - {None} <= set(entry.wording) - {"A"}
        assert not weakness.grounds or "10" in entry.wording


@each_great
def test_a_creature_plays_through_its_deck_in_its_own_words(entry):
    fight = Fight(Aldric="40 HD, sword")
    fight.do(Add(entry.name))
    played = []
    for _ in entry.deck:
        told = fight.do(Draw(None))
        fight.do(Resolve(None))
        drawn = fight.event(CardShown).drawn
        action_cue, area_cue = drawn.cue.split(", and ")
        assert action_cue in entry.wording[rank_of(drawn.card)].cues
        assert area_cue in entry.area_cues[drawn.suit]
        assert drawn.cue in told
        assert drawn.action.name.lower() not in told.lower()
        played.append(drawn.card)
    assert sorted(played) == sorted(entry.deck)


def test_the_manual_spoils_no_weakness():
    manual = (Path(__file__).parents[2] / "docs" / "monsters.md").read_text(encoding="utf-8").lower()
    secrets = [text for entry in GREAT for weakness in entry.weaknesses for text in (weakness.name, weakness.rumor)]
    assert [text for text in secrets if text.lower() in manual] == []
