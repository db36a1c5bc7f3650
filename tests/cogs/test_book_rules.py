"""The commands, options and buttons that the 2d6 and odnd rules bring."""


async def test_a_terrified_mount_is_checked_once_by_its_button(table):
    await table.play("""
        ref /encounter start rules:2d6
        ann /join name:Roland stats:"fighter 4, lance, plate, mounted"
        ref /add name:Horror stats:"troll, terrifying"
        ref /attack attacker:Roland target:Horror rolled:"1 1"
    """)
    button = table.ann.find("Check morale")
    table.dice.load(3, 3)
    assert "mount of Roland: holds" in (await table.ann.press(button)).public
    assert "no longer due" in (await table.ann.press(button)).refusal


async def test_odnd_options_reach_the_rules(table):
    await table.play("""
        ref /encounter start rules:odnd
        ann /join name:Lia stats:"fighter 6, longbow, spear, chain, HP 30"
        ref /add name:Wolves stats:"9x, HP 50"
    """)
    assert "1 hit" in (await table.ref("/shoot attacker:Lia target:Wolves cover:true rolled:3")).public
    table.dice.load(3)
    assert "cover halves" in (await table.ann.press("Shoot again")).public
    assert "braced" in (await table.ann("/brace")).public
    assert "4½ inches" in (await table.ann("/move withdraw:true")).public
    assert "Lia rests" in (await table.ann("/rest")).public
    assert "not yours" in (await table.bob("/rest name:Lia")).refusal
    assert "negotiates" in (await table.ref('/morale name:Wolves cornered:true rolled:"6 6"')).public
