"""/morale."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.game.combat import harm
from bot.game.combat.abilities import loyalty_of
from bot.game.combat.conditions import SHAKEN, impose, lift, require_in_fight
from bot.game.combat.harm import NO_LONGER_DUE, followers
from bot.game.combat.mounts import CheckMount, MountFear, MountTerrified
from bot.game.combat.specials import specials_of
from bot.game.core import Action, Audience, Blow, Combatant, Event, Question, Ref, Scene, Stale, View, Who
from bot.rules.combat import Angle, Band, Check, Modifier, MoralePlan, MoraleRoll, Nerve, Roll, modifiers
from bot.rules.core import Condition, Fighter, Refusal, checked_bonus, names, rulebook
from bot.rules.core.fighter import BLESSED, BLIGHTED, HELPLESS

_FEARLESS = MoralePlan(why="they never check morale", bands=(Band(least=None, outcome="holds"),))


class MoraleChecked(Event):
    who: tuple[Who, ...]
    side: str | None = None
    roll: MoraleRoll
    secret: bool = False

    @property
    def audience(self) -> Audience:
        return "referee" if self.secret else super().audience


@dataclass(frozen=True)
class CheckMorale(Action):
    label = "morale check"
    open_to_players = True
    rulings = ("bonus",)

    name: Ref | None = None
    """A combatant, a list of them, or a side. None for a side's button, which its token finds."""
    check: Check = "casualties"
    against: str | None = None
    bonus: int = 0
    secret: bool = False
    token: int | None = None
    angle: Angle = "front"
    cornered: bool = False

    def apply(self, scene: Scene) -> None:
        if self.secret:
            scene.require_referee("roll morale in secret")
        if ship := self._ship(scene):
            scene.sequence.crew_checks(scene, scene.require_control(ship), checked_bonus(self.bonus))
            return
        if rider := self._rider(scene):
            CheckMount(rider.id, self.bonus).apply(scene)
            return
        subjects, side = self.subjects(scene)
        for subject in subjects:
            scene.require_control(subject)
        roll = self.plan(scene, subjects).roll(scene.dice)
        scene.emit(MoraleChecked(who=tuple(map(scene.who, subjects)), side=side, roll=roll, secret=self.secret))
        if self.check == "casualties" or scene.rules.spec.morale_when_charged:
            _settle_debts(scene, subjects)
        # The board would give a secret result away, so the referee applies that one.
        if not self.secret:
            for subject in subjects:
                _take_to_heart(scene, subject, roll.band)
        scene.sequence.morale_rolled(scene, subjects, self.check, roll)

    def _rider(self, scene: Scene) -> Combatant | None:
        """The one whose mount is meant: by the check asked for, or because nothing else of theirs is due."""
        if self.name is None or self.token is not None or (self.check != "mount" and self._side(scene)):
            return None
        named = [scene.find(self.name)] if self.check == "mount" else scene.find_all(self.name)
        fear = named[0].part(MountFear) if len(named) == 1 else None
        if self.check != "mount" and not (fear and fear.token and named[0].stats.mounted and not named[0].morale_due):
            return None
        if self.secret:
            raise Refusal("A mount's check is there for all to see. Leave out secret.")
        return named[0]

    def _ship(self, scene: Scene) -> Combatant | None:
        if self.name is None or self.secret or self._side(scene):
            return None
        named = scene.find_all(self.name)
        return named[0] if len(named) == 1 and named[0].stats.has("ship") else None

    def subjects(self, scene: Scene) -> tuple[list[Combatant], str | None]:
        if side := self._side(scene):
            if standing := [c for c in followers(scene, side) if c.in_fight]:
                return [c for c in standing if not c.has(*HELPLESS)] or standing, side
            raise Refusal(f"{side} has no individuals who check morale. Name one of its groups.")
        assert self.name is not None
        subjects = scene.find_all(self.name)
        for subject in subjects:
            if self.token is not None and subject.morale_due != self.token:
                raise Stale(NO_LONGER_DUE)
            if require_in_fight(subject).is_player_character:
                raise Refusal(f"{subject.name} is a player character, and does not check morale: the player decides.")
            if subject.stats.is_object:
                raise Refusal(f"{subject.name} does not check morale as troops do.")
        return subjects, None

    def _side(self, scene: Scene) -> str | None:
        if self.name is None:
            if side := next((side for side, token in scene.header.sides_due.items() if token == self.token), None):
                return side
            raise Stale(NO_LONGER_DUE)
        if isinstance(self.name, int) or any(names.fold(c.name) == names.fold(self.name) for c in scene.visible()):
            return None
        return scene.find_side(self.name)

    def plan(self, scene: Scene, subjects: list[Combatant]) -> MoralePlan:
        if all(specials_of(scene, subject).fearless for subject in subjects):
            scene.dice.forget_typed()
            return _FEARLESS
        checking = {subject.id for subject in subjects}
        others = [c for c in scene.in_the_open() if c.id not in checking and not c.stats.is_object]
        against = None if self.against is None else _opponent(scene, self.against)
        opponents: list[Fighter] = [c for c in others if c.side != subjects[0].side]
        nerve = Nerve(
            subjects=subjects,
            allies=[c for c in others if c.side == subjects[0].side and scene.sequence.heartens(scene, c, subjects)],
            opponents=[against] if against else opponents,
            check=self.check,
            against=against,
            bonus=checked_bonus(self.bonus),
            angle=self.angle,
            countercharge=subjects[0].acts.charged,
            cornered=self.cornered or all(subject.has("surrounded", "cornered") for subject in subjects),
            extras=_temper(scene, subjects),
        )
        return scene.rules.morale(nerve, scene.options)


def _temper(view: View, subjects: list[Combatant]) -> tuple[Modifier, ...]:
    """One roll serves them all, so the least of them counts."""
    specials, bless = [specials_of(view, subject) for subject in subjects], rulebook().magic.blessing
    in_daylight = "daylight" in view.rules.offered and view.options.on("daylight")
    return modifiers(
        ("their temper", min(each.morale for each in specials)),
        ("loyalty", min(loyalty_of(view, subject) for subject in subjects)),
        ("daylight", min(each.in_daylight for each in specials) * in_daylight),
        (BLESSED, bless * all(subject.has_any(BLESSED) for subject in subjects)),
        (BLIGHTED, -bless * any(subject.has_any(BLIGHTED) for subject in subjects)),
    )


def _take_to_heart(scene: Scene, subject: Combatant, band: Band) -> None:
    for mark in () if scene.rules.spec.has_units else SHAKEN:
        lift(scene, subject.id, mark, announce=False)
    if band.condition:
        impose(scene, subject.id, Condition(name=band.condition), announce=False)
    elif band.mark:
        impose(scene, subject.id, Condition(name=band.mark, counted_from=scene.header.turn + 1), announce=False)


def shaken_by(view: View, combatant: Combatant) -> Condition | None:
    marks = (held for held in combatant.conditions if held.name in SHAKEN and combatant.has(held.name))
    return None if view.rules.spec.has_units else next(marks, None)


def remind_the_shaken(scene: Scene, doer: Combatant, deed: str) -> None:
    if deed in ("melee", "shoot", "pass-through") and doer.conditions and (mark := shaken_by(scene, doer)):
        scene.remind(doer, f"is {mark.name}, and should not attack until a morale check is passed.")


def owed_checks(view: View, noted: list[Combatant]) -> Iterator[Question]:
    for c in noted:
        if c.morale_due:
            yield Question(harm.MoraleDue(who=view.who(c), token=c.morale_due), (c.id,))
        if (fear := c.part(MountFear)) and fear.token and c.stats.mounted:
            yield Question(MountTerrified(rider=view.who(c), token=fear.token), (c.id,))
    for side, token in view.header.sides_due.items():
        if standing := [c for c in followers(view, side) if c.in_fight]:
            # One roll serves them all, so it is a player's only if they all are.
            players = {c.player for c in standing}
            yield Question(harm.MoraleDue(side=side, token=token), (standing[0].id,) * (len(players) == 1))


def _opponent(scene: Scene, typed: str) -> Fighter:
    """Someone present, or a stat line such as `heavy horse`."""
    if not names.people_meant(typed, scene.visible(), lambda c: c.name):
        try:
            stats = scene.server.bestiary.read(typed, scene.rules.key)
        except Refusal:
            return scene.find(typed)
        with scene.dice.untyped():
            return Fighter(
                name=stats.kind or stats.line(),
                stats=stats,
                health=scene.rules.health(stats, scene.options, scene.dice),
            )
    return scene.find(typed)


def _settle_debts(scene: Scene, subjects: list[Combatant]) -> None:
    for subject in subjects:
        if subject.morale_due:
            scene.change(subject.id, morale_due=None)
    sides = {subject.side for subject in subjects if not (subject.is_group or subject.hidden)}
    if sides & scene.header.sides_due.keys():
        scene.set(sides_due={side: token for side, token in scene.header.sides_due.items() if side not in sides})


def check_against_cavalry(scene: Scene, blow: Blow, roll: Roll) -> None:
    target, strike = scene[blow.target], blow.strike
    if not (scene.rules.spec.morale_when_charged and strike.charge and scene[blow.attacker].stats.mounted):
        return
    if (
        target.in_fight
        and not (strike.missile or target.is_player_character or target.stats.is_object)
        and not specials_of(scene, target).fearless
    ):
        scene.guide(target, "must stand up to a cavalry charge.")
        harm.call_for_morale(scene, target.id)
