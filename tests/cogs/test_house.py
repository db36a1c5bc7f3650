"""/house, as referees and players meet it."""

CELL = 'figure:"d6 sword heavy"'
DUEL = """
    ref /encounter start
    ref /add name:Ash stats:"1 HD, sword" side:West
    ref /add name:Birch stats:"9 HD, mace, plate" side:East
"""
STRIKE = "/attack attacker:Ash target:Birch rolled:5"
SIDE_ROLL = '/attack attacker:"1 HD, sword" target:"9 HD, mace, plate" rolled:5'
FALCHION = ("house.toml", b'[figures]\n"d6 falchion heavy" = 2\n[[weapon]]\nname = "Falchion"\nlike = "sword"\n')


async def test_a_fight_keeps_the_rules_that_it_began_with_through_a_restart(table):
    await table.play(DUEL)
    assert (await table.ref.complete(f"/house set {CELL}"))[0]["name"].endswith("heavy armor ∙ now 5")
    assert "from the next one" in (await table.ref.choose(f"/house set value:6 {CELL}")).public
    assert "1 hit" in (seen := await table.ref(STRIKE)).public
    assert "house rule" not in seen.public
    await table.play(f"ref /encounter end\n{DUEL}\nref /house reset {CELL}")
    await table.restart()
    told = (await table.ref(STRIKE)).public
    assert ("0 hits" in told, "house rule" in told, "house rules" in table.board) == (True, True, True)
    odds = (await table.ann("/odds attack attacker:Ash target:Birch")).private
    assert ("16.7%" in odds, "house rule" in odds) == (True, True)
    assert "house rule" not in (await table.ann("/odds attack attacker:Birch target:Ash")).private
    assert "where the rulebook has 5" in (await table.ann("/rule topic:weapons")).private
    assert "keeps those that it began with" in (await table.ann("/house show")).private


async def test_they_belong_to_the_campaign_and_only_its_keepers_change_them(table):
    assert "managers" in (await table.ann(f"/house set {CELL} value:6")).refusal
    await table.play(f"ref /house set {CELL} value:6\nann /campaign create name:Marches")
    assert "0 hits" in (await table.bob(SIDE_ROLL)).public
    await table.play("ann /campaign referee user:@bob")
    table.go("other")
    await table.play(f"bob /campaign create name:Isles\nbob /house reset {CELL}")
    assert "1 hit" in (await table.bob(SIDE_ROLL)).public
    for line in (f"/house set {CELL} value:2", "/house reset"):
        assert "referee of Isles" in (await table.ann(line)).refusal
    assert "referee of Isles" in (await table.ann("/house import", file=FALCHION)).refusal
    table.go("table")
    assert "house rule" in (await table.bob(SIDE_ROLL)).public
    table.go("far")
    assert "1 hit" in (await table.bob(SIDE_ROLL)).public


async def test_they_travel_with_a_campaign(table):
    await table.play("ref /campaign create name:Marches")
    await table.ref("/house import", file=FALCHION)
    await table.play('ref /roster add name:Ash stats:"1 HD, falchion"')
    file = ("campaign.json", (await table.ref("/campaign export")).files["campaign.json"])
    table.go("far")
    assert "is imported" in (await table.ref("/campaign import", file=file)).public
    await table.play('ref /encounter start\nref /add name:Ash side:West\nref /add name:Birch stats:"9 HD, plate"')
    assert "1 hit" in (await table.ref("/attack attacker:Ash target:Birch rolled:2")).public


async def test_a_roster_outlives_the_gear_that_it_names(table):
    await table.play('ref /campaign create name:Marches\nref /roster add name:Ash stats:"3 HD"')
    await table.play("ref /encounter start\nref /add name:Ash\nref /hit name:Ash amount:1")
    await table.ref("/house import", file=FALCHION)
    assert "falchion" in (await table.ref("/roster edit name:Ash stats:falchion")).public
    assert "don't know" in (await table.ref('/bestiary save name:Guard stats:"1 HD, falchion"')).refusal
    await table.play("ref /encounter end")
    saved = (await table.ref("/house reset")).files["house-rules.toml"]
    assert "dropped" in (await table.ref.press("Drop them all")).public
    assert "HD 2/3\n3 HD, sword" in (await table.ann("/roster show name:Ash")).private
    await table.ref("/house import", file=("house-rules.toml", saved))
    assert "falchion" in (await table.ann("/roster show name:Ash")).private


async def test_an_import_hands_back_what_it_replaces_and_a_bad_one_changes_nothing(table):
    await table.play('ref /house set figure:"d6 shield" value:-1')
    assert "Line 2" in (await table.ref("/house import", file=("h.toml", b'[figures]\n"d6 shield" = 99'))).refusal
    assert b'"d6 shield" = -1' in (await table.ann("/house export")).files["house-rules.toml"]
    assert b'"d6 shield" = -1' in (await table.ref("/house import", file=FALCHION)).files["earlier-house-rules.toml"]


async def test_the_list_favors_the_channels_ruleset_and_outlasts_a_slip(table):
    async def first(typed):
        return (await table.ref.complete(f'/house set figure:"{typed}"'))[0]["value"]

    assert await first("hero threshold") == "combat hero above hd"
    assert await first("swrod heavy") == "d6 melee sword against heavy armor"
    assert await first("orc morale") == "morale score light"
    assert "no figure" in (await table.ref('/house set figure:"swrod heavy" value:3')).refusal
    await table.play("ref /campaign create name:Marches rules:2d6")
    assert await first("sword weapon class") == "man-to-man sword class"


async def test_whole_words_do_without_a_pick_and_a_penalty_that_lost_its_sign_is_pointed_out(table):
    assert "movement heavy foot move is 12" in (await table.ref('/house set figure:"heavy foot move" value:12')).public
    assert "set it to -1" in (await table.ref('/house set figure:"d6 shield" value:1')).public
    assert "penalty" not in (await table.ref('/house set figure:"d6 shield" value:-1')).public


async def test_a_reset_speaks_only_of_what_has_been_changed(table):
    await table.ref("/house import", file=FALCHION)
    await table.play('ref /house set figure:"d6 falchion class" value:2')
    assert "man-to-man" not in (await table.ref("/house reset figure:falchion")).refusal
    await table.play('ref /house reset figure:"falchion class"\nref /house reset figure:falchion')
    assert "To drop the weapon itself" in (await table.ref("/house reset figure:falchion")).refusal


async def test_a_file_may_give_faces_as_a_list(table):
    file = ("h.toml", b'[figures]\n"joust base own positions" = [4, 5, 6]')
    assert "positions: 4 5 6" in (await table.ref("/house import", file=file)).public


async def test_a_topic_lists_its_own_house_rules_first(table):
    await table.play('ref /house set figure:"d6 shield" value:-1\nref /house set figure:"hero above" value:2')
    told = (await table.ann("/rule topic:hero")).private
    assert told.index("combat hero above hd") < told.index("d6 shield")


async def test_the_bestiary_takes_no_new_weapon_from_a_file_and_says_why(table):
    await table.play("ref /campaign create name:Marches")
    await table.ref("/house import", file=FALCHION)
    entry = b'[[entry]]\nname = "Thug"\nstats = "1 HD, falchion"'
    assert "sword for falchion" in (await table.ref("/bestiary import", file=("b.toml", entry))).refusal
    assert "whole server" in (await table.ref('/bestiary save name:Thug stats:"1 HD, falchion"')).refusal
    assert "Line 4" in (await table.ref("/bestiary import", file=("b.toml", entry + b"\ndek = 1"))).refusal
    file = ("campaign.json", (await table.ref("/campaign export")).files["campaign.json"])
    table.go("far")
    assert "is imported" in (await table.ref("/campaign import", file=file)).public


async def test_a_card_that_a_house_rule_has_changed_says_so_when_it_is_shown(table):
    await table.play("""
        ref /house set figure:"deck rank 2 hits" value:5
        ref /encounter start
        ann /join name:Ash stats:"90 HD"
        ref /add name:Wyrm stats:"9 HD, fantasy"
        ref /deck build creature:Wyrm cards:"AD 2C"
    """)
    assert "house rule" not in (await table.ref("/next")).public
    await table.restart()
    turns = [(await table.ref("/next")).public for _ in range(2)]
    assert {("plays 2♣" in told, told.count("house rule")) for told in turns} == {(True, 1), (False, 0)}
