"""The dice of one action: typed faces first, then the generator."""

import random
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, ClassVar, TypeVar

from bot.rules.core import limits
from bot.rules.core.refusal import Refusal, quote
from bot.rules.core.words import counted

T = TypeVar("T")
Faces = tuple[int, ...]


def read_typed(text: str, sides: int = 6) -> Faces:
    """`sides` is that of the largest die that they may be for."""
    faces = [face for face in re.split(r"[\s,;]+", text) if face]
    for face in faces or [text]:
        if not re.fullmatch("[1-9][0-9]?", face) or int(face) > sides:
            if sides == 6:
                raise _no_face(face, sides)
            raise Refusal(f"{quote(face)} is not a face of a d6 or a d{sides}. Type each die, such as 5 4 3.")
    return tuple(map(int, faces))


def _no_face(face: str, sides: int) -> Refusal:
    return Refusal(f"{quote(face)} is not a face of a d{sides}. Type each die from 1 to {sides}, such as 5 4 3.")


class OutOfStep(Exception):
    """An echo was asked for a roll that the first dice never made."""


class _Tape(random.Random):
    """Records what its source gives. Without a source it gives the same again."""

    def __init__(self, draws: deque[tuple[object, Any]], source: random.Random | None) -> None:
        self._draws, self._source = draws, source

    def _draw(self, method: str, options: Sequence[object], **how: int) -> Any:  # noqa: ANN401
        asked = method, len(options), how
        if self._source:
            self._draws.append((asked, getattr(self._source, method)(options, **how)))
            return self._draws[-1][1]
        if not self._draws or self._draws[0][0] != asked:
            raise OutOfStep
        return self._draws.popleft()[1]

    def choices(self, population: Any, *_: Any, k: int = 1, **__: Any) -> Any:  # noqa: ANN401
        return self._draw("choices", population, k=k)

    def choice(self, seq: Any) -> Any:  # noqa: ANN401
        return self._draw("choice", seq)

    def sample(self, population: Any, k: int, **_: Any) -> Any:  # noqa: ANN401
        return self._draw("sample", population, k=k)


class Dice:
    most: ClassVar[float] = limits.ACTION_DICE

    def __init__(self, generator: random.Random | None = None, typed: Sequence[int] = ()) -> None:
        self._generator = generator or random.SystemRandom()
        self._typed = tuple(typed)
        self._used = 0
        self._first_pool = 0
        self._thrown = 0
        self._typed_sides: int | None = 6
        """The kind of die that takes the typed faces just now."""
        self._largest_asked = 0
        """The most sides of any die that has taken typed faces."""
        self._counts_secret = False
        self.generated: Counter[int] = Counter()
        """The d6 faces that came from the generator."""
        self.secret = False
        """Whether some of them are not shown to everyone, so that no public tally may hold them."""

    @property
    def has_typed(self) -> bool:
        return bool(self._typed)

    @property
    def typed_left(self) -> int:
        return len(self._typed) - self._used

    def echo(self) -> "Dice":
        """Dice that will fall as these do from now on, once these have."""
        draws: deque[tuple[object, Any]] = deque()
        self._generator = _Tape(draws, self._generator)
        return Dice(_Tape(draws, None), self._typed)

    def trial(self) -> "Dice":
        """With the typed faces that are left, to try whether they fit a roll that is yet to come."""
        return Dice(random.Random(0), self._typed[self._used :])

    def roll(self, count: int, sides: int = 6) -> Faces:
        self._thrown += count
        if self._thrown > self.most:
            raise Refusal(
                f"That needs {self._thrown:,} dice, and one action can roll at most {limits.ACTION_DICE:,}. "
                "Use fewer figures at a time."
            )
        typed = self._take_typed(count, sides) if self._typed and sides == self._typed_sides else ()
        fresh = self._generator.choices(range(1, sides + 1), k=count - len(typed))
        if sides == 6:
            for face in fresh:
                self.generated[face] += 1
        return (*typed, *fresh)

    def _take_typed(self, count: int, sides: int) -> Faces:
        if (highest := max(self._typed[self._used : self._used + count], default=0)) > sides:
            raise _no_face(str(highest), sides)
        if not (self._first_pool or self._counts_secret):
            if count > len(self._typed):
                raise Refusal(f"This roll takes {counted(count, 'die', 'dice')}, and you typed {len(self._typed)}.")
            self._first_pool = count
        self._largest_asked = max(self._largest_asked, sides)
        taken = self._typed[self._used : self._used + count]
        self._used += len(taken)
        return taken

    def pick(self, options: Sequence[T]) -> T:
        return self._generator.choice(options)

    def shuffled(self, items: Sequence[T]) -> tuple[T, ...]:
        return tuple(self._generator.sample(list(items), len(items)))

    def untyped(self) -> AbstractContextManager[None]:
        """For rolls on the side, which the person who typed dice did not expect."""
        return self.typed_for(None)

    @contextmanager
    def typed_for(self, sides: int | None) -> Iterator[None]:
        """Within this block the typed faces are those of such dice, unless it lies within `untyped`."""
        before, self._typed_sides = self._typed_sides, self._typed_sides and sides
        try:
            yield
        finally:
            self._typed_sides = before

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """For a further action within this one, which has no typed dice and its own limit."""
        before, self._thrown = self._thrown, 0
        try:
            with self.untyped():
                yield
        finally:
            self._thrown = before

    def keep_counts_secret(self) -> None:
        """From here on, how many dice are rolled depends on a secret, so no refusal may say."""
        self._counts_secret = True

    def forget_typed(self) -> None:
        """The roll that they were typed for never came."""
        self._typed, self._used = (), 0

    def take_the_rest(self) -> Faces:
        """The typed faces that are still unused, for a roll that is yet to come."""
        rest, self._used = self._typed[self._used :], len(self._typed)
        return rest

    def finish(self) -> None:
        if self._used == len(self._typed):
            return
        if (highest := max(self._typed[self._used :])) > 6 and self._largest_asked <= 6:
            raise _no_face(str(highest), 6)
        if self._counts_secret and not self._first_pool:
            raise Refusal(
                "Some of the typed dice are left over. Type fewer, or none: the bot rolls any that are missing."
            )
        if not self._first_pool:
            raise Refusal("No dice are rolled here, so the typed ones are left over. Leave out rolled.")
        # How many were used could give away the dice that a parry was matched against.
        raise Refusal(
            f"You typed {len(self._typed)} dice, and some are left over. The first roll takes "
            f"{self._first_pool}, and the bot rolls any later dice that you leave out."
        )
