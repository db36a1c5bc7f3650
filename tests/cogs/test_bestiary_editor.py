"""/bestiary edit, export and import, through the real commands, buttons and forms."""

import re

import pytest

from bot.files.bestiary.reading import read_contents
from bot.files.bestiary.writing import write_entries
from bot.rules.creatures import RANKS, SUITS, Bestiary, Entry, Weakness, Wording, built_in
from tests.support.secrets import Leak, sweep_as_player
from tests.support.table import label_of

MARKERS = "zzyzx|quokka|xylem|vorpal|wombat|narwhal|ocelot"
SECRET_FILE = b"""
[[entry]]
name = "Basher"
stats = "9 HD, fantasy"
deck = "AD JC"
wording.A = { name = "Zzyzx nap", cues = ["zzyzx snores"] }
wording.J = { name = "Quokka kick", cues = ["a quokka grins"], hits = 77, save = 0 }
area_cues = { D = "xylem drips", C = "xylem pools" }
weaknesses = [{ name = "Narwhal horn", bonus = 2, during = "J", rumor = "Ocelots know" }]

[[entry]]
name = "Roller"
stats = "9 HD, fantasy"
area_cues.C = "xylem pools"
[[entry.d6]]
faces = [1, 2, 3, 4, 5, 6]
suit = "C"
action = { name = "Vorpal spin", cues = "a wombat stirs", hits = 77, save = 0 }
"""


async def fill(person, button, **answers):
    await person.press(button)
    return await person.submit(**answers)


async def entry_of(table, name):
    return (await table.bot.app.servers.get(table.channel.guild.id)).bestiary.exact(name)


async def upload(person, content):
    return await person("/bestiary import", file=("mine.toml", content))


@pytest.fixture
async def crab(table):
    await table.ref('/bestiary edit name:"Tide Crab"')
    await fill(table.ref, "Create it", stats="8 HD, shell, fantasy", about="As wide as a mill wheel.")
    return table


@pytest.fixture
async def stocked(table):
    await table.play("ref /settings referee_role:@Managers")
    assert "Added: Basher, Roller" in (await upload(table.ref, SECRET_FILE)).private
    return table


async def test_a_creature_is_made_by_taps_and_fights_as_it_was_made(crab):
    ref = crab.ref
    await ref.press("^Cards")
    seen = await fill(
        ref, "Add a card", area="Sweep in front", name="Snip", cues="a claw gapes.", effect="3 hits no save"
    )
    assert re.search("(?s)So is an Ace.*2♥ Snip: 3 hits, no save", seen.private)
    await crab.restart()
    await fill(ref, "^A Rest", name="Blow bubbles", cues="it froths\nit settles")
    await ref.press("Back")
    await fill(ref, "Area cues", hearts="it sidles")
    await ref.press("^Weaknesses")
    await fill(ref, "Add a weakness", name="A soft joint", rumor="Gulls go for the elbow.", loses="Snip")
    seen = await fill(ref, "When it holds", position="side", during="Snip")
    assert "from its side has +2 while it readies Snip" in seen.private

    await crab.play('ref /encounter start\nann /join name:Aldric stats:"20 HD"\nref /add name:"Tide Crab"')
    assert "Snip · sweep in front · 3 hits, no save" in (await ref("/deck peek")).private
    told = "\n".join([(await ref("/next")).text for _ in range(3)])
    assert "a claw gapes, and it sidles" in told
    assert "3 hits, no save" in told
    assert (await crab.combatant("Aldric")).health.member_left == 17
    for line in ("/deck seen", "/lore"):
        assert "Snip" in (await crab.ann(line)).private


async def test_a_copy_changes_no_other_creature(table):
    before = (await table.ref('/bestiary show name:"red dragon"')).private
    await table.ref('/bestiary edit name:"Ash: the Elder" like:"red dragon"')
    await table.ref.press("^Cards")
    await fill(table.ref, "Dragonfire", name="Cinders", effect="4 hits, prone", area="All round")
    assert "Q♣ Cinders: 4 hits, prone, save 4+" in (await table.ref("/bestiary show name:ash")).private
    assert (await table.ref('/bestiary show name:"red dragon"')).private == before
    assert "Cinders" not in (await table.ref("/deck action")).private
    assert "already has" in (await table.ref('/bestiary edit name:ogre like:"red dragon"')).refusal


async def test_a_new_name_with_a_colon_starts_from_an_entry_by_its_form(table):
    name = "Kin: " + "x" * 45
    await table.ref("/bestiary edit", name=name)
    assert "Give its stats" in (await fill(table.ref, "Create it")).refusal
    await fill(table.ref, "Open the form again", like="troll", stats="12 HD")
    assert (await entry_of(table, name)).deck == built_in()["Troll"].deck
    assert "12 HD" in (await fill(table.ref, "Copy under", name="Twin")).private


async def test_forms_sent_back_as_they_came_leave_a_built_in_entry_alone(table):
    await table.ref('/bestiary show name:"red dragon"')
    for step in (
        "^Edit",
        "Stats",
        "Area cues",
        "^Cards",
        "Dragonfire",
        "Back",
        "^Weaknesses",
        "throat",
        "Change",
        "When",
    ):
        if (await table.ref.press(step)).form:
            assert "saved" in (await table.ref.submit()).private.lower()
    assert not (await table.bot.app.servers.get(table.channel.guild.id)).entries


async def test_the_stats_form_takes_terms_away_and_keeps_what_other_rulesets_add(table):
    await table.ref('/bestiary edit name:Drake like:"red dragon"')
    was = (await table.ref.press("Stats")).form["stats"]["value"]
    await table.ref.submit(stats=was.replace("10 HD", "14 HD").replace(", terrifying", ""))
    drake, bestiary = await entry_of(table, "Drake"), Bestiary()
    for rules in ("d6", "2d6", "odnd", "wargame"):
        usual = bestiary.read("red dragon, 14 HD, no terrifying", rules).line()
        assert bestiary.stats_of(drake, rules).line() == usual


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"effect": "2 hits, poisoned"}, "“poisoned” is not an effect"),
        ({"effect": "2d6"}, "not an effect"),
        ({"effect": "save 7"}, "from 1 to 6"),
        ({"rank": "^A", "effect": "1 hit"}, "always a rest"),
        ({"cues": "a\n" * 9}, "from 1 to 8"),
    ],
)
async def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(crab, answers, cause):
    await crab.ref.press("^Cards")
    assert cause in (await fill(crab.ref, "Add a card", area="All", name="Kept", **answers)).refusal
    assert (await crab.ref.press("Open the form again")).form["name"]["value"] == "Kept"
    assert not (await entry_of(crab, "Tide Crab")).deck


async def test_cards_are_removed_and_an_old_button_never_means_another(crab):
    ref = crab.ref
    await ref.press("^Cards")
    await fill(ref, "Add a card", area="All", name="Snip")
    await fill(ref, "Add a card", area="All", name="Crush")
    assert "share their name" in (await fill(ref, "Add a card", rank="Snip", area="Cone", name="Other")).refusal
    old = ref.find("^2 Snip")
    await ref.pick("Remove a card", "Snip")
    assert "out of date" in (await ref.press(old)).refusal
    await ref('/bestiary edit name:"Tide Crab"')
    await ref.press("^Cards")
    assert "needs an Ace" in (await ref.pick("Remove a card", "^A")).private
    assert "2♦ Snip" in (await fill(ref, "Add a card", rank="Snip", area="Cone", name="Snip")).private
    await ref('/bestiary delete name:"Tide Crab"')
    assert "deleted" in (await ref.press("Add a card")).refusal


async def test_its_own_d6_table_is_rolled_in_every_ruleset(crab):
    ref = crab.ref
    await ref.press("d6 table")
    seen = await fill(ref, "^4, 5", faces="3-6", name="Scuttle", effect="1 hit, prone")
    assert re.search("(?s)2 Defensive action.*3, 4, 5, 6 Scuttle: 1 hit, prone", seen.private)
    await crab.play('ref /encounter start rules:odnd\nann /join name:Aldric stats:"9 HD"\nref /add name:"Tide Crab"')
    assert "Scuttle" in (await ref("/creature act rolled:3")).dm
    assert "Tide Crab:" in (await ref("/next")).public
    assert "no face" in (await fill(ref, "^1: Rest", faces="1 to 6")).refusal
    assert "4, 5 Offensive action" in (await ref.pick("usual row", "Scuttle")).private


async def test_its_own_card_comes_before_the_shared_table_and_borrowed_words_do_not(stocked):
    await stocked.play("""
        ref /deck action rank:J name:Shared hits:1
        ref /deck action rank:Q name:Common
        ref /bestiary save name:Drake stats:"red dragon, 14 HD"
    """)
    assert "Quokka kick: 77 hits" in (await stocked.ref("/bestiary show name:Basher")).private
    exported = (await stocked.ref("/bestiary export name:Drake")).files["drake.toml"]
    await upload(stocked.ref, exported.replace(b'"Drake"', b'"Twin"'))
    for name in ("Drake", "Twin", "Red Dragon"):
        assert "Q♦ Common" in (await stocked.ref("/bestiary show", name=name)).private


async def test_the_largest_entry_fits_every_page_and_form(table):
    cues = tuple(f"{at}{'*' * 149}" for at in range(8))
    entry = Entry(
        name="_" * 50,
        stats="9 HD",
        about="*" * 300,
        deck=tuple(rank + suit for rank in RANKS for suit in SUITS),
        wording={rank: Wording(name="@everyone " + "*" * 40, cues=cues) for rank in RANKS},
        area_cues=dict.fromkeys(SUITS, cues),
        weaknesses=tuple(Weakness(name=f"{at}{'*' * 79}", bonus=-100, rumor="*" * 300) for at in range(8)),
    )
    await upload(table.ref, write_entries([entry]))
    steps = ("Open it", "Stats", "Area", "^Cards", "^Q ", "Back", "^Weaknesses", "^7", "Change", "When", "Remove it")
    for step in steps:
        if (await table.ref.press(step)).form:
            await table.ref.submit()
    exported = write_entries([await entry_of(table, entry.name)]).decode()
    assert read_contents(exported, Bestiary()).entries[0].deck == entry.deck


async def test_every_press_and_form_asks_again_for_the_right(table):
    await table.play("ref /campaign create name:Marches\nref /campaign referee user:@ann")
    ann, kept = table.ann, {}
    await upload(ann, SECRET_FILE)
    walks = {"Basher": ("^Cards", "Back", "^Weaknesses", "Narwhal"), "Roller": ("d6 table",), "New": ()}
    for name, steps in walks.items():
        await ann("/bestiary edit", name=name)
        for step in (*steps, None):
            kept |= {control["custom_id"]: (m, control, m.components) for m, control in ann.controls()}
            if step:
                await ann.press(step)
    await ann.press("Create it")
    before = await table.bot.app.servers.get(table.channel.guild.id)
    await table.play("ref /campaign referee user:@ann remove:true")
    assert "belong to its managers" in (await ann.submit(stats="1 HD")).refusal
    mine = [each for identity, each in kept.items() if ":entry" in identity]
    assert len(mine) > 20
    for message, control, shown in mine:
        assert not re.search(f"(?i){MARKERS}|[♦♥♠♣]", control["custom_id"])
        seen = await ann.use(message, control, shown, control.get("options", [{}])[0].get("value"))
        assert not seen.form
        assert "belong to its managers" in seen.private, label_of(control)
    for seen in (await ann("/bestiary export"), await ann("/bestiary edit name:Orc"), await upload(ann, SECRET_FILE)):
        assert "belong to its managers" in seen.refusal
    assert await table.bot.app.servers.get(table.channel.guild.id) == before
    assert "Edit" not in (await ann("/bestiary show name:Basher")).labels


async def test_a_player_who_runs_the_creatures_learns_none_of_their_secrets(stocked):
    await stocked.play("""
        ann /encounter start
        ann /add name:Aldric stats:"90 HD" side:Party
        ann /add name:Basher
        ann /add name:Roller
        ann /add name:Pet stats:"9 HD, fantasy"
        ann /edit name:Pet stats:Basher
        ann /deck build creature:Basher cards:"AD JC"
        ann /deck build creature:Pet cards:"AD JC"
        ann /next
        ann /next
        ann /next
    """)
    assert (await stocked.combatant("Aldric")).health.member_left > 70
    usual = {"target": "Basher", "creature": "Basher"}
    assert await sweep_as_player(stocked, stocked.ann, MARKERS + "|77 hits", [], usual) > 200


async def test_a_player_in_a_keepers_fight_learns_nothing_before_a_card_is_drawn(stocked):
    await stocked.play("""
        ref /encounter start
        ann /join name:Aldric stats:"90 HD"
        ref /add name:Basher
        ref /add name:Roller
    """)
    await sweep_as_player(stocked, stocked.ann, MARKERS, ["Basher"], {"target": "Basher", "creature": "Basher"})
    with pytest.raises(Leak):
        await sweep_as_player(stocked, stocked.ref, MARKERS)


async def test_a_keepers_fight_plays_by_them_whoever_presses_next(stocked):
    await stocked.play("""
        ref /encounter start
        ann /join name:Aldric stats:"90 HD"
        ref /add name:Roller
        ref /encounter referee user:@bob
        ref /bestiary delete name:Roller
    """)
    await stocked.restart()
    assert "a wombat stirs, and xylem pools" in (await stocked.bob("/next")).public
    assert "Vorpal spin" in (await stocked.bob("/next")).public
    assert (await stocked.combatant("Aldric")).health.member_left == 13


async def test_an_import_says_what_it_did_and_hands_back_what_it_replaced(stocked):
    exported = (await stocked.ref("/bestiary export")).files["bestiary.toml"]
    before = await entry_of(stocked, "Basher")
    seen = await upload(stocked.ref, exported.replace(b"Quokka", b"Mule") + b'[[entry]]\nname = "Imp"\nstats = "1 HD"')
    assert "Added: Imp\nReplaced: Basher\nUnchanged: Roller" in seen.refusal
    await upload(stocked.ref, seen.files["replaced.toml"])
    assert await entry_of(stocked, "Basher") == before


async def test_a_bad_file_changes_nothing_and_a_long_list_of_faults_is_attached(table):
    bad = b"".join(b'[[entry]]\nname = "Imp %d"\nstats = "1 HD"\ndek = 1\n' % at for at in range(150))
    seen = await upload(table.ref, SECRET_FILE + bad)
    assert "Did you mean deck?" in seen.refusal
    assert seen.files["faults.txt"].count(b"Line ") == 150
    assert await entry_of(table, "Basher") is None
    assert "not text" in (await upload(table.ref, bytes(range(256)) * 9)).refusal


async def test_a_server_with_no_entries_gets_an_example_that_imports(table):
    assert "Added" in (await upload(table.ref, (await table.ref("/bestiary export")).files["bestiary.toml"])).private
