"""A referee's own specials, cards and spells: by file, by form and from a pasted block."""

import json
import re

import pytest

from bot.game.combat.specials import OwnSpecials
from bot.rules.core import limits
from bot.rules.creatures import built_in
from bot.rules.magic import OwnSpell

FILE = b"""
[[entry]]
name = "Fen Leech"
stats = "1 HD, AC 9, HP 30"
specials = ["touch: paralyzed for 3 turns, save against poison"]

[[spell]]
name = "Hailstorm"
levels.magic-user = 2
effect = "an area, 2d6 cold damage, save against spells for half"
"""
SPIDER = "Loom Spider (AC 7; HD 1; hp 30; MV 120' (40'); Att 2 x claw (1d4), 1 x bite (2d6 + poison))"
SPIDER_LINES = ("damage 2d6", "touch: poison")


async def fill(person, button, **answers):
    await person.press(button)
    return await person.submit(**answers)


async def server_of(table):
    return await table.bot.app.servers.get(table.channel.guild.id)


async def specials_in_bestiary(table, name):
    return (await server_of(table)).bestiary.exact(name).specials


async def specials_in_fight(table, name):
    own = (await table.combatant(name)).part(OwnSpecials)
    return own and own.lines


async def upload(table, content=FILE, name="mine.toml"):
    return await table.ref("/bestiary import", file=(name, content))


@pytest.fixture
async def fight(table):
    await table.play("""
        ref /encounter start rules:odnd
        ann /join name:Mira stats:"magic-user 5, HP 30"
    """)
    return table


async def test_a_spell_and_a_touch_from_a_file_alone_are_played(fight):
    assert re.search("(?s)Added: Fen Leech.*Spells added: Hailstorm", (await upload(fight)).private)
    await fight.play("""
        ref /add name:"Fen Leech"
        ref /add name:Brute stats:"2 HD, HP 30"
        ref /cast caster:Mira spell:hailstorm target:"Fen Leech, Brute" rolled:"6 4 1 20"
        ref /next
    """)
    assert [(await fight.combatant(name)).health.member_left for name in ("Fen Leech", "Brute")] == [20, 25]
    seen = await fight.play('ref /attack attacker:"Fen Leech" target:Mira rolled:"6 3 1"')
    assert "The touch of Fen Leech reaches Mira" in seen.public
    assert (await fight.combatant("Mira")).has("paralyzed")


async def test_an_export_moves_them_and_a_replaced_spell_comes_back_as_a_file(table):
    await upload(table)
    home, seen = await server_of(table), await table.ref("/bestiary export")
    assert "1 entry and 1 spell" in seen.private
    table.go("far")
    await upload(table, seen.files["bestiary.toml"])
    assert await server_of(table) == home
    seen = await upload(
        table,
        b'[[spell]]\nname = "hailstorm"\nlevels.cleric = 1\n[[spell]]\nname = "Sleep"\nlevels.cleric = 1',
        "x.txt",
    )
    assert "Sleep stands in front of the built-in" in seen.private
    await upload(table, seen.files["replaced.toml"])
    assert (await server_of(table)).spells[0] == home.spells[0]


async def test_specials_are_written_by_form_and_a_refusal_keeps_what_was_typed(table):
    await table.ref("/bestiary edit name:ghoul")
    assert (await table.ref.press("^Specials")).form["lines"]["value"].splitlines() == [*built_in()["Ghoul"].specials]
    await table.ref.submit()
    assert not (await server_of(table)).entries
    typed = "bite: poison\nhowl: summons 2 snarks"
    assert "no “snarks” to summon" in (await fill(table.ref, "^Specials", lines=typed)).refusal
    assert (await table.ref.press("Open the form again")).form["lines"]["value"] == typed
    seen = await table.ref.submit(lines=typed.replace("snarks", "ghouls"))
    assert "Specials: bite: poison; howl: summons 2 ghouls" in seen.private
    assert "poison" not in (await table.ann("/bestiary show name:ghoul")).text
    await fill(table.ref, "^Specials", lines="")
    assert await specials_in_bestiary(table, "ghoul") == ("none",)


async def test_a_copy_keeps_the_specials_that_an_entry_has_only_by_its_name(table):
    await upload(table, b'[[entry]]\nname = "Ghoul"\nstats = "3 HD"')
    await table.play("""
        ref /bestiary edit name:Ghast like:ghoul
        ref /bestiary save name:Lacedon stats:"ghoul, 4 HD"
    """)
    for name in ("Ghast", "Lacedon"):
        assert await specials_in_bestiary(table, name) == built_in()["Ghoul"].specials


async def test_a_card_takes_a_further_effect_as_long_as_any(fight):
    further = "slowed for 2 turns" + ", living only" * 14
    assert len(further) == limits.SPECIAL
    await fight.ref('/bestiary save name:Slug stats:"8 HD"')
    await fight.ref.press("^Edit")
    await fight.ref.press("^Cards")
    seen = await fill(fight.ref, "Add a card", area="All round", name="Slime", effect="1 hit, then tickled")
    assert "not part of an effect" in seen.refusal
    seen = await fill(fight.ref, "Open the form again", effect=f"1 hit, no save, then {further}")
    assert "Slime: 1 hit, no save, then slowed for 2 turns" in seen.private
    assert "Unchanged: Slug" in (await upload(fight, (await fight.ref("/bestiary export")).files["slug.toml"])).private
    await fight.ref("/add name:Slug")
    assert "slowed" in "".join([(await fight.ref(f"/deck {step}")).public for step in ("draw", "resolve") * 2])


async def test_a_spell_is_written_changed_and_deleted_by_taps(fight):
    ref = fight.ref
    assert "Own spells" not in (await fight.ann("/bestiary list")).labels
    await ref("/bestiary list")
    assert "none yet" in (await ref.press("Own spells")).private
    seen = await fill(ref, "Write a spell", name="*Mend*: @everyone", levels="thief 1", effect="heals 1d6+1")
    assert "not a class that casts spells" in seen.refusal
    await fight.ref.press("Open the form again")
    assert "*Mend*: @everyone (cleric 1): heals 1d6+1" in (await ref.submit(levels="Cleric 1")).private
    await fight.restart()
    seen = await fill(ref, "Change it", name="Sleep", levels="magic-user 1", effect="held for 2 turns")
    assert "in front of the built-in" in seen.private
    await fight.play("ref /add name:ogre\nann /cast spell:sleep target:Ogre\nref /next")
    assert (await fight.combatant("Ogre")).has("held")
    await ref.press("^Back")
    assert "already has a spell" in (await fill(ref, "Write a spell", name="sleep", levels="cleric 2")).refusal
    await ref.press("^Sleep")
    deleting = ref.find("Delete it")
    assert "deleted: Sleep (magic-user 1): held for 2 turns" in (await ref.press(deleting)).private
    assert not (await server_of(fight)).spells
    assert "out of date" in (await ref.press(deleting)).refusal


async def test_one_who_keeps_the_bestiary_no_longer_can_use_no_button_of_a_spell(table):
    await upload(table)
    await table.play("ref /campaign create name:Marches\nref /campaign referee user:@ann\nann /bestiary list")
    await table.ann.press("Own spells")
    await table.ann.press("Hailstorm")
    await table.play("ref /campaign referee user:@ann remove:true")
    before = await server_of(table)
    for label in ("Change it", "Delete it", "Back"):
        seen = await table.ann.press(label)
        assert (seen.form, "Hailstorm" in seen.refusal) == (None, False)
    assert await server_of(table) == before


async def test_the_most_spells_fit_every_page(table):
    spells = tuple(
        OwnSpell(name=f"{at:03}{'*' * 47}", levels={"magic-user": 1, "cleric": 1}, effect=f"summons 1 x{'*' * 60}")
        for at in range(limits.SERVER_SPELLS)
    )
    await table.bot.app.servers.change(table.channel.guild.id, lambda server: server.but(spells=spells))
    await table.ref("/bestiary list")
    assert "Write a spell" not in (await table.ref.press("Own spells")).labels
    assert "Page 2 of 10" in (await table.ref.press("Later page")).private
    await table.ref.press("^019")
    assert "Page 2 of 10" in (await table.ref.press("Back")).private


async def test_a_pasted_block_deals_its_own_dice_and_its_poison_is_offered(fight):
    seen = await fight.ref("/add", stats=SPIDER)
    assert "2d6 damage, the heaviest of its attacks" in seen.private
    assert not re.search("2d6|poison", seen.public + (await fight.ann("/show name:Loom")).text)
    await fight.play('ref /attack attacker:Loom target:Mira rolled:"6 3 4"')
    assert (await fight.combatant("Mira")).health.member_left == 23
    await fight.restart()
    offer = fight.ref.find("Add touch: poison")
    assert "poison" not in (await fight.ref.press(offer)).public
    assert await specials_in_fight(fight, "Loom Spider") == SPIDER_LINES
    assert "out of date" in (await fight.ref.press(offer)).refusal
    assert "poison" not in (await fight.ann("/encounter log")).text


async def test_an_offer_is_for_all_who_came_together_and_for_nobody_after_an_undo(fight):
    await fight.ref("/add name:Spider count:3 separate:true", stats=SPIDER)
    offer = fight.ref.find("Add touch: poison")
    await fight.ref.press(offer)
    assert [await specials_in_fight(fight, f"Spider {n}") for n in (1, 2, 3)] == [SPIDER_LINES] * 3
    await fight.play("ref /undo\nref /undo\nref /add name:orc")
    assert "out of date" in (await fight.ref.press(offer)).refusal
    assert not await specials_in_fight(fight, "Orc")


async def test_a_block_amends_the_specials_of_its_kind(fight):
    await upload(fight)
    await fight.ref("/add", stats="Fen Leech: AC 7, HD 2, D 1-10")
    assert (await specials_in_fight(fight, "Fen Leech"))[1:] == ("damage 1d10",)
    seen = await fight.ref("/edit name:Fen", stats="HD 3, D 2-8, SA paralysis, energy drain")
    assert [label for label in seen.labels if label.startswith("Add touch")] == ["Add touch: energy drain"]
    assert (await specials_in_fight(fight, "Fen Leech"))[1:] == ("damage 2d4",)


async def test_the_wargame_takes_no_specials_from_a_block(table):
    await table.play("ref /encounter start rules:wargame")
    seen = await table.ref("/add", stats=SPIDER.replace("HD 1;", "HD 1; light foot;"))
    assert "Add touch: poison" not in seen.labels
    assert not await specials_in_fight(table, "Loom Spider")


async def test_a_full_key_offers_them_for_the_fight_and_for_the_bestiary(fight):
    others = (f"{letter}ug: AC 7, HD 1, D 1-4, SA poison, paralysis" for letter in "BCDFGHJKLMNPQRSTVWX")
    await fight.ref("/add")
    await fight.ref.submit(key="\n".join([SPIDER, *others]))
    seen = await fight.ref.press("^Save")
    assert "Loom Spider: Under odnd rules" in seen.private
    assert "The rest are offered" in seen.private
    await fight.ref.press("^Add hidden")
    await fight.ref.press("Loom Spider: add touch")
    assert await specials_in_bestiary(fight, "Loom Spider") == SPIDER_LINES
    await fight.ref.press("Add touch: poison: Xug")
    assert await specials_in_fight(fight, "Xug") == ("damage 1d4", "touch: poison")
    assert await specials_in_fight(fight, "Wug") == ("damage 1d4",)


async def test_the_bestiary_takes_a_block_by_command_by_form_and_in_a_table(table):
    assert "2d6 damage" in (await table.ref("/bestiary save name:Loom", stats=SPIDER)).private
    assert "Add touch: poison" not in (await table.ann("/bestiary show name:Loom")).labels
    assert "Add touch: poison" not in (await table.ref.press("Add touch: poison")).labels
    assert await specials_in_bestiary(table, "Loom") == SPIDER_LINES
    assert "1d10 damage" in (await fill(table.ref, "^Stats", stats="AC 5, HD 4, D 1-10")).private
    assert await specials_in_bestiary(table, "Loom") == ("touch: poison", "damage 1d10")
    seen = await upload(
        table, b"Name,HD,AC,Damage,Special\nGrub,2,7,1d8,paralysis\nMite,1,7,,immune to poison", "x.csv"
    )
    assert "Grub: Under odnd rules" in seen.private
    assert [label for label in seen.labels if "add" in label] == ["Grub: add touch: paralysis"]
    await table.ref.press("Grub: add")
    assert await specials_in_bestiary(table, "Grub") == ("damage 1d8", "touch: paralysis")


@pytest.fixture
async def exported(table):
    await table.play("ref /campaign create name:Marches rules:odnd\nref /encounter start")
    await upload(table)
    await table.ref("/add", stats=SPIDER)
    await table.ref.press("Add touch: poison")
    await table.play("ref /encounter save name:Web")
    stinging = (await server_of(table)).action_of("5").but(also="poison")
    await table.bot.app.servers.change(table.channel.guild.id, lambda server: server.but(ranks={"5": stinging}))
    return (await table.ref("/campaign export")).files["campaign.json"]


async def test_all_of_it_travels_with_a_campaign_and_its_set_ups(table, exported):
    home = await server_of(table)
    table.go("far")
    await table.ref("/campaign import", file=("campaign.json", exported))
    assert await server_of(table) == home
    seen = await table.play("ref /encounter start scenario:Web")
    assert "poison" not in seen.public
    assert await specials_in_fight(table, "Loom Spider") == SPIDER_LINES


async def test_a_campaign_replaces_no_spell_and_says_what_gave_way(table, exported):
    fields = json.loads(exported)
    fields["spells"] += [{"name": "Sleep", "levels": {"cleric": 1}}]
    fields["spells"] += [{"name": "Call", "levels": {"cleric": 1}, "effect": "summons 1 fen leech"}]
    table.go("far")
    await upload(table, FILE.replace(b"2d6", b"9d6").replace(b"1 HD", b"2 HD"))
    await table.play("ref /campaign create name:Earlier")
    seen = await table.ref("/campaign import", file=("campaign.json", json.dumps(fields).encode()))
    assert re.search("(?s)summon Imported Fen Leech.*left out.*Hailstorm .*2d6 cold.*Sleep", seen.private)
    assert [(each.name, "9d6" in each.effect) for each in (await server_of(table)).spells] == [
        ("Hailstorm", True),
        ("Call", False),
    ]


async def test_a_campaign_with_a_line_that_cannot_be_read_is_refused(table, exported):
    table.go("far")
    for old, new in (
        (b"2d6 cold damage", b"tickled"),
        (b"paralyzed for", b"tickled for"),
        (b'"touch: poison"', b'"touch: tickled"'),
        (b'"also":"poison"', b'"also":"tickled"'),
        (b'"magic-user":2', b'"tickled":2'),
    ):
        assert old in exported
        seen = await table.ref("/campaign import", file=("campaign.json", exported.replace(old, new)))
        assert re.search("damaged.*tickled", seen.refusal)
    assert not (await server_of(table)).spells


async def test_erasing_a_server_takes_its_spells(table):
    await upload(table)
    await table.ref("/privacy")
    await table.ref.press("Erase this server")
    await table.ref.press("Erase for good")
    assert not (await server_of(table)).spells
