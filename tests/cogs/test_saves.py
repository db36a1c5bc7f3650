"""/save, and what stone does to a roster."""


async def test_a_save_tells_nothing_of_a_foe_that_is_known_only_in_words(table):
    seen = await table.play("""
        ref /encounter start rules:odnd
        ref /encounter set option:enemy_health value:words
        ann /join name:Vet stats:"fighter 4"
        ref /add name:Gnolls stats:"2 HD" count:6
        ref /save names:"Gnolls, Vet" against:spells rolled:"3 15"
    """)
    assert "needing 14" in seen.public
    assert not any(figure in seen.public for figure in ("16", "6", "[3]"))


async def test_without_a_fight_a_name_gives_the_level(table):
    assert "saves" in (await table.ann('/save names:"cleric 9" against:poison rolled:6')).public
    assert "fails" in (await table.ann('/save names:"cleric 8" against:poison rolled:6')).public


async def test_stone_outlasts_the_fight_and_sleep_does_not(table):
    await table.play("""
        ref /campaign create name:Marches
        ref /roster add name:Vet stats:"fighter 4" player:@ann
        ref /encounter start
        ref /add name:Vet
        ref /add name:Orc
        ref /next
        ref /condition name:Vet condition:asleep
        ref /condition name:Vet condition:petrified
        ref /encounter end
    """)
    shown = (await table.ann("/roster show name:Vet")).private
    assert ("petrified" in shown, "asleep" in shown) == (True, False)
    await table.play("ref /encounter start\nref /add name:Vet\nref /add name:Orc")
    assert (await table.ann("/attack target:Orc")).refusal
    await table.play("ref /condition name:Vet condition:petrified off:true\nref /next\nref /encounter end")
    assert "petrified" not in (await table.ann("/roster show name:Vet")).private
