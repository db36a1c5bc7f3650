"""The policy, as a table of roles against commands, buttons and autocompletes."""

import itertools
from unittest.mock import patch

import pytest

from bot.display import reference
from bot.game.core import Actor, Credentials, Right, policy
from tests.support.table import Person

ROLES = ("player", "guest", "former", "referee", "manager", "stranger")
ANYONE_HERE = "player guest former referee manager"
FIGHT, CAMPAIGN, KEEPERS = "guest former referee", "referee", "referee manager"

COMMANDS = {
    "/roster list": ANYONE_HERE,
    "/encounter log": ANYONE_HERE,
    "/move name:Aldric": f"player {FIGHT}",
    "/hit name:Orc amount:1": FIGHT,
    "/encounter set option:cards value:off": FIGHT,
    "/roster edit name:Aldric notes:Tall": f"player {CAMPAIGN}",
    "/roster edit name:Bryn hurt:1": CAMPAIGN,
    "/ledger add amount:5": CAMPAIGN,
    "/tracker add name:Doom amount:1": CAMPAIGN,
    "/campaign advance days:1": CAMPAIGN,
    "/campaign export": CAMPAIGN,
    "/encounter save name:Ford": CAMPAIGN,
    "/house show": f"{ANYONE_HERE} stranger",
    "/house export": f"{ANYONE_HERE} stranger",
    "/house reset": KEEPERS,
    "/deck action": KEEPERS,
    "/deck action rank:8 hits:2": KEEPERS,
    "/bestiary save name:Hag about:Old": KEEPERS,
    "/bestiary edit name:Hag": KEEPERS,
    "/bestiary export": KEEPERS,
    "/settings option:cards value:on": "manager",
}
SECRETS = {
    "/bestiary show name:Hag": ("Xyzzy", KEEPERS),
    "/add name:Hag": ("Xyzzy", CAMPAIGN),
    "/tracker show": ("Doom", CAMPAIGN),
    "/campaign status": ("Ambush", CAMPAIGN),
    "/campaign chronicle": ("Traitor", CAMPAIGN),
    "/show name:Lurker": ("HD 2/2", FIGHT),
}
AUTOCOMPLETES = {
    '/deck action rank:""': ("Plugh", KEEPERS),
    '/creature weakness during:""': ("Plugh", KEEPERS),
    '/tracker show name:""': ("Doom", CAMPAIGN),
    '/encounter start scenario:""': ("Ambush", CAMPAIGN),
    '/hit name:""': ("Lurker", FIGHT),
    '/roster show name:""': ("Bryn", ANYONE_HERE),
}
BUTTONS = {
    "cmb:options:{fight}": FIGHT,
    "cmb:secrets:{fight}": FIGHT,
    "cmb:hiding:{fight}:0": FIGHT,
    "cmb:export:{fight}": ANYONE_HERE,
    "cmb:roster:0:{campaign}:0:0": ANYONE_HERE,
    "cmb:ledger:0:{campaign}:-1:0": ANYONE_HERE,
    "cmb:delete-campaign:0:{campaign}": CAMPAIGN,
}


@pytest.fixture
async def people(table):
    """The stranger manages another server, and asks from there."""
    table.player, table.guest, table.manager = table.ann, table.bob, table.ref
    table.former, table.referee = (Person(table, table.env.create_user(name)) for name in ("former", "referee"))
    table.stranger = Person(table, table.env.create_user("stranger"), manager=True)
    await table.play("""
        former /campaign create name:Marches
        former /campaign referee user:@referee
        former /roster add name:Aldric stats:"3 HD" player:@player
        former /roster add name:Bryn stats:"9 HD"
        former /bestiary save name:Hag stats:"7 HD, fantasy" cards:"AH 9C"
        former /creature weakness creature:Hag name:Xyzzy
        former /deck action rank:9 name:Plugh
        former /tracker set name:Doom value:1 secret:true
        former /campaign note text:Traitor secret:true
        former /house set figure:"d6 shield" value:-1
        former /encounter start
        former /add name:Aldric
        former /add name:Orc stats:"50 HD"
        former /add name:Lurker stats:"2 HD" hidden:true
        former /encounter save name:Ambush
        former /encounter referee user:@guest
        former /encounter referee user:@referee
        referee /campaign referee user:@former remove:true
    """)
    return table


def each_role(table):
    for role in sorted(ROLES, key=lambda role: role == "referee"):  # last, since they may delete the campaign
        table.go("far" if role == "stranger" else "table")
        yield role, getattr(table, role)
    table.go("table")


async def allowed(table, attempt):
    found = set()
    for role, person in each_role(table):
        with patch.object(reference, "refusal", wraps=reference.refusal) as refused:
            await attempt(person)
        found |= set() if refused.called else {role}
    return found


async def test_commands(people):
    for line, roles in COMMANDS.items():
        found = await allowed(people, lambda person, line=line: person(line))
        # What the stranger does on their own server touches nothing here, as the tests of secrets show.
        at_home = {"stranger"} if "manager" in roles and ANYONE_HERE not in roles else set()
        assert found - at_home == set(roles.split()), line


async def test_secrets_in_replies(people):
    for line, (secret, roles) in SECRETS.items():
        found = set()
        for role, person in each_role(people):
            found |= {role} if secret in (await person(line)).text else set()
        assert found == set(roles.split()), line


async def test_secrets_in_autocompletes(people):
    for line, (secret, roles) in AUTOCOMPLETES.items():
        found = set()
        for role, person in each_role(people):
            found |= {role} if secret in str(await person.complete(line)) else set()
        assert found == set(roles.split()), line


async def test_buttons(people):
    """Each is pressed as if a client still showed it."""
    campaign = (await people.bot.app.encounters.campaigns.directory(people.channel.guild.id)).campaigns[0].id
    fight = (await people.encounter()).id
    for identity, roles in BUTTONS.items():
        button = {"type": 2, "style": 2, "label": "Old", "custom_id": identity.format(fight=fight, campaign=campaign)}

        async def press(person, button=button):
            await person("/help")
            await person.use(person.messages()[-1], button, [{"type": 1, "components": [button]}])

        assert await allowed(people, press) == set(roles.split()), identity


def test_the_quick_checks_agree_with_the_table():
    for player, appointed in itertools.product((None, 1, 2), ((), (1,), (2,))):
        asking = Credentials(Actor(1, manager=True), player, appointed, appointed)
        assert policy.acts_for(1, player, appointed) == asking.may(Right.ACT_FOR_COMBATANT)
        assert policy.referees(1, appointed) == asking.may(Right.RUN_ENCOUNTER) == asking.may(Right.RUN_CAMPAIGN)
