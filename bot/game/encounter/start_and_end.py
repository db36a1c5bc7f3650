"""Starting, setting up and ending an encounter."""

from dataclasses import dataclass

from bot.game.campaign import prepared, standing
from bot.game.campaign.books import CampaignAction, books_of
from bot.game.combat.arrivals import Entered
from bot.game.combat.ending import Finished, finish_of, is_won_on_points, warn_of_hidden_foes
from bot.game.core import Action, Actor, Encounter, Event, Header, Right, Scene, Who, with_referee
from bot.game.core.scenarios import Scenario
from bot.game.encounter import consent
from bot.rules.core import Health, Model, Refusal, find_option, names
from bot.rules.ruleset import DEFAULT_RULES, find_ruleset


class Started(Event):
    name: str
    rules: str


class OptionSet(Event):
    option: str
    value: str
    about: str


class RefereesChanged(Event):
    user: int
    removed: bool = False
    takeover: bool = False


class Fate(Model):
    who: Who
    side: str
    health: Health
    conditions: tuple[str, ...] = ()


class Ended(Event):
    name: str
    turns: int
    fates: tuple[Fate, ...]
    """Of those who are not hidden."""
    finished: bool = False
    winner: str | None = None
    on_points: bool = False


def blank(encounter_id: int, guild_id: int, channel_id: int, referee: Actor) -> Encounter:
    """What `Start` is played on."""
    header = Header(rules=DEFAULT_RULES, referees=(referee.user,), knows_spells=True)
    return Encounter(encounter_id, guild_id, channel_id, 0, header, {})


@dataclass(frozen=True)
class Start(CampaignAction):
    label = "start"

    rules: str | None = None
    name: str | None = None
    scenario: Scenario | None = None
    then: tuple[Action, ...] = ()
    """Played as part of the start."""
    no_referee: bool = False
    map: bool | None = None

    def apply(self, scene: Scene) -> None:
        books = books_of(scene)
        usual = books.charter.rules if books else scene.server.rules
        scenario = self.scenario or Scenario(title="", rules=self.rules or usual)
        if self.rules not in (None, scenario.rules):
            raise Refusal(f"{scenario.title or 'That'} is played under the {scenario.rules} rules. Leave out rules.")
        rules = find_ruleset(scenario.rules)
        options = scene.server.options_under(rules) | scenario.options
        scene.set(
            rules=rules.key,
            name=names.clean(self.name, "An encounter's name") if self.name else scenario.title,
            options={name: value for name, value in options.items() if name in rules.offered},
        )
        if self.no_referee:
            scene.set(referees=(), host=scene.actor.user, options=scene.header.options | {"advance": "when_done"})
            if scene.header.options.get("cards") == "off" and rules.offered["cards"].default == "on":
                scene.set(options=scene.header.options | {"cards": "on"})
            scene.hosting = True
        scene.emit(Started(name=scene.header.name, rules=rules.key))
        standing.note_opening(scene)
        announced = len(scene.events)
        for each in scenario.combatants:
            prepared.set_out(scene, each.but(hidden=False) if self.no_referee else each)
        # The board shows who is there.
        scene.events[announced:] = [event for event in scene.events[announced:] if not isinstance(event, Entered)]
        for note in scenario.notes:
            scene.guide(None, note)
        scene.sequence.bring_the_map(scene, scenario, self.map)
        if self.scenario:
            scene.sequence.scenario_begins(scene, scenario)
        for action in self.then:
            action.apply(scene)


@dataclass(frozen=True)
class SetOption(Action):
    label = "change of option"
    sets_up = True

    option: str
    value: str

    def apply(self, scene: Scene) -> None:
        name = find_option(scene.rules.offered, self.option)
        option = scene.rules.offered[name]
        value = option.read(name, self.value)
        if scene.header.is_unrefereed and (name, value) in (("advance", "referee"), ("cards", "off")):
            raise Refusal(f"With no referee, {name} cannot be {value}, since that leaves a task to the referee.")
        scene.set(options=scene.header.options | {name: value})
        if scene.options["turns"] != "phases":
            scene.set(phase=None)
        if name == "parry_timeout":
            wait = scene.options.seconds(name)
            scene.set(waiting=tuple(w.but(deadline=wait and scene.context.now + wait) for w in scene.header.waiting))
        scene.emit(OptionSet(option=name, value=value, about=option.about))


@dataclass(frozen=True)
class SetReferee(Action):
    label = "change of referee"
    open_to_players = True

    user: int
    remove: bool = False

    def apply(self, scene: Scene) -> None:
        takeover = not scene.is_referee and scene.credentials().may(Right.TAKE_OVER) and not self.remove
        if not takeover:
            scene.require_referee("change its referees")
        if scene.header.is_unrefereed and self.user != scene.actor.user:
            raise Refusal("This fight has no referee, and only a manager can become one. Name yourself.")
        scene.set(
            referees=with_referee(scene.header.referees, self.user, remove=self.remove, of="encounter"), host=None
        )
        scene.emit(RefereesChanged(user=self.user, removed=self.remove, takeover=takeover))


@dataclass(frozen=True)
class End(CampaignAction):
    label = "ending"
    open_to_players = True

    def apply(self, scene: Scene) -> None:
        if not scene.header.is_unrefereed:
            scene.require_referee()
        elif scene.may_set_up or scene.header.part(Finished) or scene.sequence.is_paused(scene):
            consent.require_a_part(scene, "end it")
        elif not consent.all_agree(scene, "end"):
            return
        scene.sequence.encounter_ends(scene)
        scene.set(open=False)


def sum_up(scene: Scene) -> None:
    fates = tuple(
        Fate(
            who=scene.who(c),
            side=c.side,
            health=c.health.summary(),
            conditions=(
                *["down"] * (c.fallen and not c.stats.is_object),
                *scene.sequence.fate_remarks(scene, c),
                *(held.name for held in c.conditions if not c.in_fight),
            ),
        )
        for c in scene.combatants.values()
        if not c.hidden
    )
    finish = finish_of(scene)
    # A simultaneous turn is played as it ends, so the one that has begun does not count.
    turns = max(scene.header.turn - scene.sequence.is_simultaneous(scene), 0)
    ended = Ended(name=scene.header.name, turns=turns, fates=fates)
    scene.emit(ended.but(finished=True, winner=finish.winner, on_points=is_won_on_points(scene)) if finish else ended)
    if finish:
        warn_of_hidden_foes(scene, finish.winner)
