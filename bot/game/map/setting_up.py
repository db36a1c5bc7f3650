"""/map start, place, terrain and end, and the map that a scenario brings."""

from dataclasses import dataclass

from bot.game.combat.conditions import require_in_fight
from bot.game.core import Action, Combatant, Event, Ref, Scene, Stale, View, Who
from bot.game.core.scenarios import Post, Scenario, ScenarioMap, built_in_scenarios
from bot.game.map import upkeep
from bot.game.map.table import (
    Mapped,
    Placed,
    has_map,
    in_view,
    on_the_table,
    piece_of,
    placed,
    require_field,
    set_down,
    shaped,
)
from bot.rules.core import Refusal, names, rulebook, within
from bot.rules.map import deployment
from bot.rules.map.field import USUAL_SIZE, Field, Square, in_words, read_kind, read_size, square_name, walls_of
from bot.rules.map.piece import COMPASS, Piece, read_facing
from bot.rules.map.room import overlaps

RANDOM = "random"


class MapEvent(Event):
    """Its result carries the picture."""


class MapLaid(MapEvent):
    columns: int
    rows: int
    square: int


class MapOffered(Event):
    scenario: str


class MapTakenUp(Event):
    pass


class PiecePlaced(MapEvent):
    who: Who
    square: str
    facing: int
    files: int | None = None


class GroundLaid(MapEvent):
    kind: str
    squares: str


class TerrainDealt(MapEvent):
    features: tuple[str, ...]
    blanks: int


def _lay(scene: Scene, mapped: Mapped) -> None:
    for each in list(scene.combatants.values()):
        scene.put(each.without(Placed).without(upkeep.Trail))
    scene.remember(mapped)
    scene.emit(MapLaid(columns=mapped.field.columns, rows=mapped.field.rows, square=mapped.field.square))


@dataclass(frozen=True)
class StartMap(Action):
    """It takes the place of any map that there was."""

    label = "new map"
    sets_up = True

    size: str | None = None
    picture: str | None = None

    def apply(self, scene: Scene) -> None:
        columns, rows = read_size(self.size or USUAL_SIZE)
        field = Field(columns=columns, rows=rows, square=3 if scene.rules.spec.has_units else 1)
        _lay(scene, Mapped(field=field, picture=self.picture))


@dataclass(frozen=True)
class EndMap(Action):
    label = "end of the map"
    sets_up = True

    def apply(self, scene: Scene) -> None:
        require_field(scene)
        scene.header = scene.header.without(Mapped)
        for each in list(scene.combatants.values()):
            scene.put(each.without(Placed).without(upkeep.Trail))
        scene.emit(MapTakenUp())


def bring_the_map(scene: Scene, scenario: Scenario, wanted: bool | None) -> None:
    """A saved set-up brings its map unasked, and a built-in scenario offers its own."""
    key = next((key for key, each in built_in_scenarios().items() if each is scenario), None)
    if scenario.map and (wanted or (wanted is None and key is None)):
        _set_out(scene, scenario.map)
    elif wanted:
        StartMap().apply(scene)
    elif scenario.map and key and wanted is None:
        scene.emit(MapOffered(scenario=key))


def _set_out(scene: Scene, plan: ScenarioMap) -> None:
    _lay(scene, Mapped(field=plan.field, picture=plan.picture))
    by_post = {"turns": "simultaneous"} if plan.options and scene.header.is_unrefereed else {}
    scene.set(options=scene.header.options | plan.options | by_post)
    posts = {names.fold(post.name): post for post in plan.posts}
    for each in list(scene.combatants.values()):
        if post := posts.get(names.fold(each.name)):
            piece = shaped(scene, plan.field, each)
            piece = piece.with_figures(piece.figures, post.files).to(post.at).turned(COMPASS.index(post.facing))
            scene.put(each.with_part(Placed(piece=piece, edge=COMPASS.index(post.edge), drawn_up=post.drawn_up)))


def plan_of(view: View) -> ScenarioMap | None:
    """The map as it stands, for a set-up that is being saved."""
    if (mapped := view.header.part(Mapped)) is None:
        return None
    posts = tuple(
        Post(
            name=c.name,
            at=piece.at,
            facing=COMPASS[piece.facing],
            files=piece.files,
            edge=COMPASS[placed(c).edge],
            drawn_up=placed(c).drawn_up,
        )
        for c, piece in ((c, piece_of(c)) for c in on_the_table(view))
    )
    return ScenarioMap(field=mapped.field, picture=mapped.picture, posts=posts)


@dataclass(frozen=True)
class UseScenarioMap(Action):
    label = "new map"
    sets_up = True

    scenario: str

    def apply(self, scene: Scene) -> None:
        plan = built_in_scenarios()[self.scenario].map if self.scenario in built_in_scenarios() else None
        if plan is None or has_map(scene) or scene.header.turn:
            raise Stale("That button is out of date: the battle has a map already, or has begun without one.")
        _set_out(scene, plan)


@dataclass(frozen=True)
class PlacePiece(Action):
    label = "placing"
    open_to_players = True
    sets_up = True

    name: Ref
    at: str | None = None
    facing: str | None = None
    files: int | None = None

    def apply(self, scene: Scene) -> None:
        field, who = require_field(scene), require_in_fight(scene.own(self.name))
        if (self.at, self.facing, self.files) == (None, None, None):
            raise Refusal(f"Say where {who.name} goes: give at, facing or files.")
        piece = self._wanted(field, who)
        if not (scene.is_referee or scene.hosting):
            _require_own_zone(scene, field, who, piece)
        # The referee knows of the hidden. For anyone else they are moved aside, like those whom the bot drew up.
        known = on_the_table(scene) if scene.is_referee else in_view(scene)
        mine = (c for c in known if not placed(c).drawn_up or (who.hidden and not c.hidden))
        firm = [c for c in mine if c.id != who.id]
        piece = _require_room(scene, field, who, piece, firm)
        set_down(scene, who.id, piece, drawn_up=False, path=(), changing_until=0)
        files = piece.files if who.is_group else None
        scene.emit(PiecePlaced(who=scene.who(who), square=field.name_at(piece.at), facing=piece.facing, files=files))

    def _wanted(self, field: Field, who: Combatant) -> Piece:
        now = piece_of(who)
        files = now.files if self.files is None else within(self.files, 1, now.figures, f"The files of {who.name}")
        piece = now._replace(files=files).turned(now.facing if self.facing is None else read_facing(self.facing))
        return piece if self.at is None else piece.to(field.middle_of(field.read_square(self.at)))


def _require_own_zone(scene: Scene, field: Field, who: Combatant, piece: Piece) -> None:
    if scene.header.turn:
        raise Refusal("The fight has begun, so only the referee can place a piece. Use /move, or press Orders.")
    zone = deployment.zone_of(field, placed(who).edge)
    if field.square_at(piece.at) not in zone:
        raise Refusal(f"{field.name_at(piece.at)} is outside the deployment zone of {who.side}: {in_words(zone)}.")


def _require_room(scene: Scene, field: Field, who: Combatant, piece: Piece, firm: list[Combatant]) -> Piece:
    square, there = field.name_at(piece.at), [c for c in firm if overlaps(piece, piece_of(c))]
    in_a_wall = any(overlaps(piece._replace(files=1, figures=1), wall) for wall in walls_of(field))
    found = None if there or in_a_wall else upkeep.fitted(scene, field, who, piece, firm)
    if there:
        raise Refusal(f"{there[0].that('is')} in the way at {square}. Pick another square, or other files.")
    if found is None:
        raise Refusal(f"{who.that('has')} no room at {square}, because of a wall or a pond. Pick another square.")
    return found


@dataclass(frozen=True)
class LayTerrain(Action):
    label = "terrain"
    sets_up = True

    kind: str
    at: str | None = None

    def apply(self, scene: Scene) -> None:
        field = require_field(scene)
        if names.fold(self.kind) == RANDOM:
            return self._deal(scene, field)
        kind = read_kind(self.kind)
        if self.at is None:
            raise Refusal(f"Say where the {kind} goes, in the at option, such as C3:E5, G2.")
        squares = field.read_squares(self.at)
        if (feature := rulebook().map.features.get(kind)) and feature.blocks:
            _require_nobody_on(scene, field, squares)
        _resurface(scene, field.with_ground(kind, squares))
        return scene.emit(GroundLaid(kind=kind, squares=in_words(squares)))

    def _deal(self, scene: Scene, field: Field) -> None:
        dealt, cards = deployment.deal_terrain(field, scene.dice, [piece_of(c) for c in in_view(scene)])
        _resurface(scene, dealt)
        scene.emit(TerrainDealt(features=tuple(filter(None, cards)), blanks=cards.count(None)))


def _require_nobody_on(scene: Scene, field: Field, squares: list[Square]) -> None:
    """Those whom the bot drew up are moved aside."""
    firm = {field.square_at(piece_of(c).at): c for c in in_view(scene) if not placed(c).drawn_up}
    if taken := next((square for square in squares if square in firm), None):
        raise Refusal(f"{firm[taken].that('is')} on {square_name(taken)}. Move them first, or leave that square out.")


def _resurface(scene: Scene, field: Field) -> None:
    mapped = scene.header.part(Mapped)
    assert mapped
    scene.remember(mapped.but(field=field))
    upkeep.make_room(scene, field, [c.id for c in on_the_table(scene)])
