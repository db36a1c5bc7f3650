import pytest

from bot.game.dungeon import spoils

PARTY = """
    ref /campaign create name:Deeps rules:odnd
    ann /roster add name:Aldric stats:"fighter 1, sword, plate, HP 6, STR 15"
    bob /roster add name:Odo stats:"cleric 4, mace, chain, HP 9"
    ann /roster add name:Boy stats:Torchbearer
"""
TYPE_D = (99, 99, 1, 2, 99, 99, 99)
"""Two thousand gold, and nothing else."""


async def win(table, foes="name:Orc count:4", fate="/condition name:Orcs condition:surrendered"):
    return await table.play(
        f"ref /encounter start\nref /add name:party\nref /add {foes}\nref {fate}\nref /encounter end"
    )


@pytest.fixture
async def won(table):
    await table.play(PARTY)
    await win(table)
    return table


async def test_experience_is_shared_by_level_and_prime_requisite_and_only_once(won):
    assert "Only the referee" in (await won.ann.press("Award XP")).refusal
    seen = await won.ref.press("Award XP")
    assert "Aldric +220 XP" in seen.public
    assert "Odo +50 XP" in seen.public
    assert "Boy" not in seen.public
    await won.play("ref /undo\nref /encounter end")
    assert "was awarded in entry 1" in (await won.ref.press("Award XP")).refusal
    assert "Only the referee" in (await won.ann.press("Reverse")).refusal
    assert "Aldric -220 XP, now 0" in (await won.ref.press("Reverse")).public
    assert "Aldric +220 XP, now 220" in (await won.ref.press("Award XP")).public


async def test_treasure_is_seen_privately_first_and_earns_experience_once_it_is_given(won):
    assert "Treasure" in (await won.ref.press("Award XP")).labels
    assert "Only the referee" in (await won.ann.press("Treasure")).refusal
    won.dice.load(*TYPE_D)
    shown = (await won.ref.press("Treasure")).refusal
    assert "2,000 gold" in shown
    assert "type D" in shown
    await won.restart()
    assert (await won.ref.press("Treasure")).refusal == shown
    give = won.ref.find("To the party's purse")
    assert "The party +2,000 gold" in (await won.ref.press(give)).public
    assert "was given in entry 2" in (await won.ref.press(give)).refusal
    assert "Aldric +1,100 XP" in (await won.ref.press("Award XP")).public
    await won.ref("/ledger reverse entry:2")
    assert "Odo +1,000 gold" in (await won.ref.press("Share it out")).public


async def test_a_button_gives_only_the_hoard_that_it_stood_under(won):
    won.dice.load(*TYPE_D)
    await won.ref.press("Treasure")
    give = won.ref.find("Share it out")
    await won.ref.pick("Roll it again", "Depth 13")
    assert "rolled again" in (await won.ref.press(give)).refusal


@pytest.mark.parametrize(
    ("foes", "faces", "told"),
    [
        ("Orc", (50, *TYPE_D), "type D"),
        ("Orc", (51,), "depth 3. They were not in their lair"),
        ("Ogre", (30, 99, 99, 99, 99, 99), "1,000 gold"),
        ("Skeleton", (), "depth 3"),
        ("Goblin", (4,), "worth 4 gold"),
    ],
)
async def test_in_a_dungeon_treasure_goes_by_the_lair_the_purse_or_the_depth(table, foes, faces, told):
    await table.play(f"{PARTY}\nref /explore do:enter depth:3")
    await win(table, f"name:{foes}", f"/hit name:{foes} amount:999")
    table.dice.load(*faces)
    assert told in (await table.ref.press("Treasure")).refusal


@pytest.mark.parametrize(
    ("fate", "told"),
    [
        ("/condition name:Orcs condition:routed", "400 for monsters"),
        ("/condition name:Orcs condition:asleep", "400 for monsters"),
        ("/hit name:Orcs amount:999", "100 for monsters"),
        ("/condition name:Orcs condition:prone", "No monster was overcome"),
    ],
)
async def test_foes_count_when_they_have_fled_or_are_helpless(table, fate, told):
    await table.play(PARTY)
    await win(table, fate=fate)
    assert told in (await table.ref.press("Award XP")).text


async def test_the_hidden_and_the_fallen_have_no_part_in_it(table):
    await table.play(f"""{PARTY}
        ref /encounter start
        ref /add name:party
        ref /add name:Orc
        ref /add name:Troll hidden:true
        ref /hit name:Troll amount:999
        ref /hit name:Orc amount:999
        ref /hit name:Odo amount:999
        ref /encounter end
    """)
    seen = await table.ref.press("Award XP")
    assert "100 for monsters, in 1 share" in seen.public


async def test_the_spoils_can_wait_for_later_fights_but_are_never_paid_twice(won, monkeypatch):
    monkeypatch.setattr(spoils, "MOST_KEPT", 1)
    first = won.ref.find("Award XP")
    await win(won)
    second = won.ref.find("Award XP")
    assert "now 220" in (await won.ref.press(first)).public
    assert "now 440" in (await won.ref.press(second)).public
    assert "too long ago" in (await won.ref.press(first)).refusal


async def test_a_reopened_fight_has_no_spoils_yet(won):
    await won.ref("/undo")
    assert "reopened" in (await won.ref.press("Treasure")).refusal
