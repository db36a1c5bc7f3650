"""The parry in which the defender's dice cancel attack dice of the same face."""

from collections import Counter

from bot.rules.attack import Parry
from bot.rules.dice import Faces
from bot.rules.pool import PoolRoll


def parry_by_matching(attack: PoolRoll, faces: Faces, why: str, *, bigger_shield: bool) -> Parry:
    unpaired = Counter(faces)
    parried = set()
    for at in sorted(range(len(attack.faces)), key=lambda at: not attack.would_hit(at)):
        if unpaired[attack.faces[at]]:
            unpaired[attack.faces[at]] -= 1
            parried.add(at)
    return Parry(
        roll=attack.but(parried=frozenset(parried)),
        why=why,
        faces=faces,
        counter_dice=len(faces) if bigger_shield else len(faces) - len(parried),
    )
