"""Every figure of a rulebook, found by walking its schema. A figure's name is stored, so it must never change."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pydantic import BaseModel

from bot.rules.core import Refusal, listed, names, quote
from bot.rules.core.house import FIXED, NONE, Axis, Creatures, Faces, Figures, Kind, Labels, Span, Switch, Words
from bot.rules.rulebook import Rulebook

Path = tuple[Any, ...]
_ROW_LENGTH = 100
_NO_MARK = Figures()
_SWITCH_WORDS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True)
class Figure:
    name: str
    path: Path
    """Of fields, keys and places, from the rulebook down."""
    value: object
    kind: Kind
    series: Path | None = None
    """The same for thresholds that must keep their order."""
    fixed: bool = False
    """It is only the end of its series."""

    @property
    def text(self) -> str:
        return text_of(self.value)

    @property
    def allowed(self) -> str:
        match kind := self.kind:
            case Span():
                number = "a number" if isinstance(self.value, Fraction) else "a whole number"
                other = f", or {kind.or_else}{' for never' * (kind.or_else == '0')}" if kind.or_else else ""
                return f"{number} from {kind.least} to {kind.most}{f' ({kind.about})' * bool(kind.about)}{other}"
            case Words():
                assert not callable(kind.among)
                return listed(kind.among, "or", most=30)
            case Switch():
                return "on or off"
            case Creatures():
                return "a bestiary entry or a stat line, with dice in front for a group, as in d6 Goblin; or none"
            case Faces() if kind.including:
                return f"numbers from 1 to 6 that include {kind.including}, such as 2 4 5 6"
            case Faces():
                return "a face of a d6, or several in a row such as 3-6"

    def read(self, typed: str) -> object:
        text = names.fold(typed)
        if isinstance(self.kind, Creatures):
            return NONE if text == NONE else names.clean(typed, self.name.capitalize(), _ROW_LENGTH)
        found = _READERS[type(self.kind)](self, text)
        if not found:
            raise Refusal(f"{self.name} cannot be {quote(typed)}. It takes {self.allowed}.")
        return found[0]


def text_of(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return NONE if value is None else ("off", "on")[value] if isinstance(value, bool) else str(value)


def _number(figure: Figure, text: str) -> list[object]:
    span = figure.kind
    assert isinstance(span, Span)
    if text == span.or_else or (span.or_else == NONE and text == "nil"):
        return [0 if text == "0" else None]
    # A score is often written with a plus after it.
    if not (found := re.fullmatch(r"([+-]?(?:\d{1,6}(?:/[1-9]\d?|\.\d\d?)?|\.\d\d?))\+?", text, re.ASCII)):
        return []
    number, in_parts = Fraction(found[1]), isinstance(figure.value, Fraction)
    fits = span.least <= number <= span.most and (in_parts or number.denominator == 1)
    return [number if in_parts else int(number)] * fits


def _word(figure: Figure, text: str) -> list[object]:
    assert isinstance(figure.kind, Words)
    assert not callable(figure.kind.among)
    return [word for word in figure.kind.among if names.fold(word) == text]


def _switch(figure: Figure, text: str) -> list[object]:
    return [_SWITCH_WORDS[text]] if text in _SWITCH_WORDS else []


def _faces(figure: Figure, text: str) -> list[object]:
    assert isinstance(figure.kind, Faces)
    spans = [
        re.fullmatch(r"([1-6])(?:-([1-6]))?", part)
        for part in re.sub(r" ?(-|to) ?", "-", text).replace(",", " ").split()
    ]
    faces = sorted({face for span in spans if span for face in range(int(span[1]), int(span[2] or span[1]) + 1)})
    fits = figure.kind.including in faces if figure.kind.including else faces and len(faces) > faces[-1] - faces[0]
    return [tuple(faces)] * bool(all(spans) and fits)


_READERS = {Span: _number, Words: _word, Switch: _switch, Faces: _faces}


def figures_of(book: Rulebook) -> dict[str, Figure]:
    """By name, in the rulebook's order."""
    return {name: figure for name, figure in every_figure_of(book).items() if not figure.fixed}


def every_figure_of(book: Rulebook) -> dict[str, Figure]:
    walk = _Walk(book)
    found = list(walk.model(book, (), ()))
    last = {figure.series: figure.name for figure in found}
    closed = {last[series] for series in walk.catch_alls}
    return {each.name: _fixed(each) if each.name in closed else each for each in found}


def _fixed(figure: Figure) -> Figure:
    return Figure(figure.name, figure.path, figure.value, figure.kind, figure.series, fixed=True)


class _Walk:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.catch_alls: set[Path] = set()

    def _labels(self, labels: Labels) -> Sequence[str]:
        return labels(self._book) if callable(labels) else labels

    def model(self, model: BaseModel, path: Path, words: tuple[str, ...]) -> Iterator[Figure]:
        for field, described in type(model).model_fields.items():
            mark = next((each for each in described.metadata if isinstance(each, Figures)), _NO_MARK)
            if mark is not FIXED:
                called = field.replace("_", " ") if mark.called is None else mark.called
                yield from self._value(
                    getattr(model, field), (*path, field), (*words, called), mark, mark.kind, mark.axes
                )

    def _value(
        self, value: object, path: Path, words: tuple[str, ...], mark: Figures, kind: Kind | None, axes: Sequence[Axis]
    ) -> Iterator[Figure]:
        if isinstance(value, BaseModel):
            yield from self.model(value, path, words)
        elif isinstance(value, Mapping):
            for key in self._labels(mark.keys) if mark.keys else value:
                yield from self._value(value.get(key), (*path, key), (*words, str(key)), mark, kind, axes)
        elif isinstance(value, tuple) and not (isinstance(kind, Faces) and isinstance(value[0], int)):
            axis = axes[0] if axes else ()
            labels = list(axis) if isinstance(axis, Mapping) else self._labels(axis)
            for at, part in enumerate(value):
                label = labels[at] if labels else getattr(part, "name", str(at + 1))
                own = axis[label] if isinstance(axis, Mapping) else kind
                yield from self._value(part, (*path, at), (*words, label), mark, own, axes[1:])
        elif kind and (value is not None or (isinstance(kind, Span) and kind.or_else == NONE)):
            yield self._figure(value, path, words, mark, kind)

    def _figure(self, value: object, path: Path, words: tuple[str, ...], mark: Figures, kind: Kind) -> Figure:
        series = None
        if mark.ordered:
            row = next(at for at, step in enumerate(path) if isinstance(step, int))
            series = (*path[:row], *path[row + 1 :])
            self.catch_alls |= {series} if mark.catch_all else set()
        kind = Words(tuple(self._labels(kind.among))) if isinstance(kind, Words) else kind
        return Figure(" ".join(filter(None, words)).lower(), path, value, kind, series)
