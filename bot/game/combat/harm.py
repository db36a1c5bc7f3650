"""Changes of health, and the morale checks that losses make due."""

from collections.abc import Sequence
from fractions import Fraction

from bot.game.combat.specials import specials_of
from bot.game.core import Combatant, Event, Part, Scene, View, Who
from bot.rules.core import Faces, Health
from bot.rules.core.company import Company, Individual
from bot.rules.core.fighter import ASLEEP, HELPLESS

NO_LONGER_DUE = "That morale check is no longer due: it has already been made."


class HealthChanged(Event):
    who: Who
    health: Health
    damage_dice: Faces = ()
    is_object: bool = False
    remarks: tuple[str, ...] = ()


class NoEffect(Event):
    who: Who
    splits: bool = False
    """It is cut in pieces, which fight on as one."""


class Woken(Event):
    who: Who
    members: int | None = None


class MoraleDue(Event):
    who: Who | None = None
    side: str | None = None
    token: int


def health_event(view: View, combatant: Combatant, damage_dice: Faces = ()) -> HealthChanged:
    health, is_object = combatant.health.summary(), combatant.stats.is_object
    remarks = tuple(view.sequence.health_remarks(view, combatant)) if is_object else ()
    return HealthChanged(
        who=view.who(combatant), health=health, damage_dice=damage_dice, is_object=is_object, remarks=remarks
    )


def deal_hits(scene: Scene, target: int, hits: int) -> None:
    if hits:
        set_health(scene, target, *scene[target].health.struck(hits, scene.dice))


def deal_damage(scene: Scene, target: int, amount: int) -> None:
    """In the target's own measure: hits, hit points or points."""
    health = scene[target].health
    set_health(scene, target, health.hurt(amount, spill=health.scale != "HP"))


def hurt_members(scene: Scene, target: int, amounts: Sequence[int]) -> None:
    """Each of the foremost takes their own amount, and what is more than fells one is wasted."""
    company = Company.of(scene[target])
    ranks, unit = company.individuals, company.health.unit
    for at, (each, amount) in enumerate(zip(ranks, amounts, strict=False)):
        ranks[at] = each.wounded(amount * unit)
    change_members(scene, target, ranks)


def change_members(scene: Scene, target: int, ranks: Sequence[Individual]) -> None:
    """`ranks` are all who stood, in their order, as they now are."""
    company = Company.of(scene[target])
    pairs = list(zip(company.individuals, ranks, strict=True))
    woken = sum(old.is_asleep and not (new.is_asleep or new.has_fallen) for old, new in pairs)
    after = company.manned_by([each for each in ranks if not each.has_fallen])
    if any(old.body != new.body for old, new in pairs):
        _set_company(scene, target, after, woken=woken)
    elif not scene.put(scene[target].made_up_as(after)).in_fight:
        scene.sequence.left(scene, target)


def set_health(scene: Scene, target: int, health: Health, damage_dice: Faces = ()) -> None:
    before, woken = scene[target], 0
    if not before.conditions:
        company = Company(health=health)
    elif any(held.name == ASLEEP for held in before.conditions) and 0 < health.standing <= before.health.standing:
        was = Company.of(before).individuals[-health.standing :]
        now = [each.with_body(body) for each, body in zip(was, health.members, strict=True)]
        company = Company(health=health, conditions=before.conditions).manned_by(now)
        woken = sum(old.is_asleep and not new.is_asleep for old, new in zip(was, now, strict=True))
    else:
        company = Company.of(before).with_health(health)
    _set_company(scene, target, company, damage_dice, woken)


def _set_company(scene: Scene, target: int, company: Company, damage_dice: Faces = (), woken: int = 0) -> None:
    before, health = scene[target], company.health
    after = scene.put(before.made_up_as(company))
    scene.emit(health_event(scene, after, damage_dice))
    if woken:
        scene.emit(Woken(who=scene.who(after), members=woken if after.is_group else None))
    if before.in_fight and not after.in_fight:
        scene.sequence.left(scene, target)
    if health.lost > before.health.lost and not after.stats.is_object:
        if after.is_group:
            _group_losses(scene, before, after)
        elif not (after.is_player_character or after.hidden or specials_of(scene, after).fearless):
            _side_losses(scene, after)


def followers(scene: View, side: str) -> list[Combatant]:
    """A side's individuals, who check morale together."""
    return [
        c
        for c in scene.combatants.values()
        if c.side == side
        and not (c.is_group or c.hidden or c.is_player_character or c.stats.is_object)
        and not specials_of(scene, c).fearless
    ]


def _falls_due(scene: Scene, subject: Combatant, before: Fraction, after: Fraction) -> bool:
    return any(before < share <= after for share in scene.rules.morale_thresholds(subject))


def _group_losses(scene: Scene, before: Combatant, after: Combatant) -> None:
    if not after.in_fight or after.has(*HELPLESS) or specials_of(scene, after).fearless:
        return
    shares = shares_lost(scene, before, after)
    if after.morale_due or _falls_due(scene, after, *shares):
        call_for_morale(scene, after.id)


def call_for_morale(scene: Scene, combatant: int) -> None:
    token = scene[combatant].morale_due or scene.version
    _announce(scene, MoraleDue(who=scene.who(scene.change(combatant, morale_due=token)), token=token))


def _side_losses(scene: Scene, fallen: Combatant) -> None:
    company = followers(scene, fallen.side)
    lost = sum(not c.in_fight for c in company)
    due = scene.header.sides_due
    if all(not c.in_fight or c.has(*HELPLESS) for c in company):
        scene.set(sides_due={side: token for side, token in due.items() if side != fallen.side})
        scene.events[:] = [e for e in scene.events if not (isinstance(e, MoraleDue) and e.side == fallen.side)]
        return
    shares = Fraction(lost - 1, len(company)), Fraction(lost, len(company))
    if token := due.get(fallen.side) or (_falls_due(scene, fallen, *shares) and scene.new_id()):
        scene.set(sides_due=due | {fallen.side: token})
        _announce(scene, MoraleDue(side=fallen.side, token=token))


def _announce(scene: Scene, due: MoraleDue) -> None:
    """Once in a result, after the last loss."""
    scene.events[:] = [*(event for event in scene.events if event != due), due]


def forgive_morale_check(scene: Scene, gone: int) -> None:
    if scene[gone].morale_due:
        scene.change(gone, morale_due=None)


class EarlierLosses(Part):
    lost: int


def lost_earlier(group: Combatant) -> int:
    earlier = group.part(EarlierLosses)
    return min(earlier.lost, group.health.lost) if earlier else 0


def with_earlier(group: Combatant, lost: int) -> Combatant:
    return group.with_part(EarlierLosses(lost=lost)) if lost else group.without(EarlierLosses)


def began_with(group: Combatant) -> int:
    return group.health.count - lost_earlier(group)


def shares_lost(scene: Scene, before: Combatant, after: Combatant) -> tuple[Fraction, Fraction]:
    """Of the strength that it began this fight with, before a loss and after it."""
    if earlier := after.part(EarlierLosses):
        # Any whom the referee has raised since are part of that strength.
        scene.put(with_earlier(scene[after.id], min(earlier.lost, before.health.lost)))
    began = began_with(before)
    return Fraction(began - before.health.standing, began), Fraction(began - after.health.standing, began)


def note_earlier_losses(scene: Scene, newcomers: list[int]) -> None:
    for newcomer in map(scene.__getitem__, newcomers):
        if newcomer.is_group and newcomer.health.lost:
            scene.put(with_earlier(newcomer, newcomer.health.lost))
