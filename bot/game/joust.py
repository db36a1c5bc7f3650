"""/joust: secret picks, shown together."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from bot.game.combat.conditions import require_in_fight
from bot.game.core import Action, Combatant, Event, OwnerEvent, Part, Question, Ref, Scene, Stale, View, Who
from bot.rules import joust as rules
from bot.rules.core import Model, Refusal, limits


class Rider(Model):
    id: int
    score: int = 0
    forced: bool = False
    by_bot: bool = False
    pick: rules.Pick | None = None


class Joust(Model):
    token: int
    """A new one for each ride."""
    ride: int = 1
    riders: tuple[Rider, Rider]

    def rider(self, knight: int) -> Rider | None:
        return next((rider for rider in self.riders if rider.id == knight), None)


class Jousts(Part):
    secret_from_referees = True
    running: tuple[Joust, ...] = ()

    def with_picks(self, sealed: rules.Pick | None) -> "Jousts":
        """With this in place of each pick that has been made."""
        hidden = (each.but(riders=tuple(r.but(pick=r.pick and sealed) for r in each.riders)) for each in self.running)
        return Jousts(running=tuple(hidden))

    def public(self, seen: Container[int]) -> "Jousts":
        """Who has picked, but not what."""
        return self.with_picks(rules.Pick(aim="", position=""))


class JoustResult(Model):
    knights: tuple[str, str]
    winner: str | None = None


class JoustsRidden(Part):
    results: tuple[JoustResult, ...] = ()


class RideCalled(Event):
    ride: int
    token: int
    knights: tuple[Who, Who]
    forced: tuple[bool, bool]
    by_bot: tuple[bool, bool]
    picked: tuple[bool, bool] = (False, False)


class KnightPicked(OwnerEvent):
    knight: Who
    pick: rules.Pick
    by: int

    def is_for(self, user: int, *, referee: bool) -> bool:
        """Not even for a referee, who may be riding against it."""
        return user == self.by


class KnightReady(Event):
    knight: Who
    by_bot: bool = False


class RideRun(Event):
    ride: int
    knights: tuple[Who, Who]
    picks: tuple[rules.Pick, rules.Pick]
    results: tuple[str, str]
    scores: tuple[int, int]
    last: bool


def jousts(view: View) -> tuple[Joust, ...]:
    return view.header.part_or_blank(Jousts).running


def seat_of(view: View, knight: Ref | None, token: int | None = None) -> tuple[Joust, Rider]:
    """The joust and the rider that this person means."""
    if token is not None and all(joust.token != token for joust in jousts(view)):
        raise Stale("That ride is over. Use the newest buttons, or /joust pick.")
    wanted = None if knight is None else view.own(knight, "knight")
    seats = [(joust, rider) for joust in jousts(view) for rider in joust.riders]
    seats = [seat for seat in seats if (seat[1].id == wanted.id if wanted else view.controls(view[seat[1].id]))]
    if not seats:
        subject = f"{wanted.name} is not" if wanted else "No knight of yours is"
        raise Refusal(f"{subject} in a joust. The referee begins one with /joust start.")
    # A referee means their own knight rather than a player's, and one who has yet to pick.
    seats = [seat for seat in seats if view[seat[1].id].player in (None, view.actor.user)] or seats
    seats = [seat for seat in seats if not (seat[1].pick or seat[1].by_bot)] or seats
    if len(seats) > 1:
        raise Refusal("You ride for more than one knight. Say which, in the knight option.")
    return seats[0]


def _store(scene: Scene, knight: int, joust: Joust | None) -> None:
    running = (*(other for other in jousts(scene) if not other.rider(knight)), *filter(None, [joust]))
    scene.header = scene.header.with_part(Jousts(running=running)) if running else scene.header.without(Jousts)


def _call_ride(scene: Scene, joust: Joust) -> None:
    one, other = joust.riders
    _store(scene, one.id, joust)
    if one.by_bot and other.by_bot:
        return _run_ride(scene, joust)
    return scene.emit(_call(scene, joust))


def _call(view: View, joust: Joust) -> RideCalled:
    one, other = joust.riders
    return RideCalled(
        ride=joust.ride,
        token=joust.token,
        knights=(view.who(view[one.id]), view.who(view[other.id])),
        forced=(one.forced, other.forced),
        by_bot=(one.by_bot, other.by_bot),
        picked=(one.pick is not None, other.pick is not None),
    )


def awaited_picks(view: View, noted: list[Combatant]) -> Iterator[Question]:
    for joust in jousts(view) if view.header.parts else ():
        yield Question(_call(view, joust), tuple(r.id for r in joust.riders if not (r.pick or r.by_bot)))


def _seat(scene: Scene, joust: Joust, rider: Rider) -> None:
    joust = joust.but(riders=tuple(rider if other.id == rider.id else other for other in joust.riders))
    _store(scene, rider.id, joust)
    if all(each.pick or each.by_bot for each in joust.riders):
        _run_ride(scene, joust)
    else:
        scene.emit(KnightReady(knight=scene.who(scene[rider.id]), by_bot=rider.by_bot))


def _run_ride(scene: Scene, joust: Joust) -> None:
    first, second = (rider.pick or rules.random_pick(scene.dice, forced=rider.forced) for rider in joust.riders)
    results = rules.result_of(first, second), rules.result_of(second, first)
    one, other = (
        rider.but(score=rider.score + rules.points(*lances), forced=rules.is_shaken(*lances), pick=None)
        for rider, lances in zip(joust.riders, (results, results[::-1]), strict=True)
    )
    last = "U" in "".join(results) or joust.ride == rules.joust_table().rides
    scene.emit(
        RideRun(
            ride=joust.ride,
            knights=(scene.who(scene[one.id]), scene.who(scene[other.id])),
            picks=(first, second),
            results=results,
            scores=(one.score, other.score),
            last=last,
        )
    )
    if last:
        _store(scene, one.id, None)
        knights = scene[one.id].name, scene[other.id].name
        result = JoustResult(
            knights=knights, winner=None if one.score == other.score else knights[other.score > one.score]
        )
        earlier = scene.header.part_or_blank(JoustsRidden).results
        scene.remember(JoustsRidden(results=(*earlier, result)[-limits.COMBATANTS :]))
    else:
        _call_ride(scene, Joust(token=scene.new_id(), ride=joust.ride + 1, riders=(one, other)))


@dataclass(frozen=True)
class StartJoust(Action):
    label = "start of the joust"

    first: str
    second: str
    bot_rides: bool = False

    def apply(self, scene: Scene) -> None:
        knights = [require_in_fight(scene.find(name)) for name in (self.first, self.second)]
        if knights[0] is knights[1]:
            raise Refusal(f"{knights[0].name} cannot joust alone. Name two knights.")
        for knight in knights:
            if knight.is_group or knight.stats.is_object:
                raise Refusal(f"A joust is between two individuals, and {knight.name} is not one.")
            if knight.hidden:
                raise Refusal(f"A joust is fought in the open. Reveal {knight.name} with /edit first.")
            if any(joust.rider(knight.id) for joust in jousts(scene)):
                raise Refusal(f"{knight.name} is already in a joust. Finish it, or use /joust stop.")
        one, other = (Rider(id=knight.id, by_bot=self.bot_rides and knight.player is None) for knight in knights)
        _call_ride(scene, Joust(token=scene.new_id(), riders=(one, other)))


@dataclass(frozen=True)
class PickForRide(Action):
    label = "pick in the joust"
    open_to_players = True

    aim: str
    position: str
    knight: Ref | None = None
    token: int | None = None

    def apply(self, scene: Scene) -> None:
        joust, rider = seat_of(scene, self.knight, self.token)
        pick = rules.read_pick(self.aim, self.position, forced=rider.forced)
        if self.token is not None and pick == rider.pick:
            raise Stale("That pick has already been made.")
        scene.emit(KnightPicked(knight=scene.who(scene[rider.id]), pick=pick, by=scene.actor.user))
        _seat(scene, joust, rider.but(pick=pick, by_bot=False))


@dataclass(frozen=True)
class LetBotRide(Action):
    label = "pick in the joust"

    knight: int
    token: int

    def apply(self, scene: Scene) -> None:
        joust, rider = seat_of(scene, self.knight, self.token)
        if rider.by_bot:
            raise Stale("The bot is already riding for them.")
        _seat(scene, joust, rider.but(pick=None, by_bot=True))


@dataclass(frozen=True)
class StopJoust(Action):
    label = "end of the joust"

    knight: str

    def apply(self, scene: Scene) -> None:
        call_off_joust(scene, seat_of(scene, self.knight)[1].id)


def refuse_hidden_rider(scene: Scene, knight: Combatant) -> None:
    if any(joust.rider(knight.id) for joust in jousts(scene)):
        raise Refusal(f"{knight.name} is in a joust, which is fought in the open. Finish it, or use /joust stop.")


def call_off_joust(scene: Scene, knight: int) -> None:
    if any(joust.rider(knight) for joust in jousts(scene)):
        _store(scene, knight, None)
        scene.guide(scene[knight], "leaves the lists, and the joust is off.")
