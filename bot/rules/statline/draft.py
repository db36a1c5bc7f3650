"""What has been made of a stat block so far."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.rules.core import Refusal
from bot.rules.statline.terms import Term, UnknownTerm

_MOST_CAUSES = 8


@dataclass
class Draft:
    entries: Mapping[str, str]
    """The bestiary entry that each spelling means."""
    printed: bool = False
    """It has another game's labels or marks."""
    lenient: bool = False
    """It is plainly more than a stat line, so a strange word is a note rather than a mistake."""
    basic_fantasy: bool = False
    second_edition: bool = False
    label: str | None = None
    terms: list[Term] = field(default_factory=list)
    named: list[Term] = field(default_factory=list)
    """What its name means. The figures overrule these."""
    holds_on: int | None = None
    """Morale that holds on this or less."""
    remarks: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    causes: list[Refusal] = field(default_factory=list)

    def has(self, *kinds: str) -> bool:
        return any(term.kind in kinds and not term.negated for term in self.terms)

    def note(self, text: str) -> None:
        if text := " ".join(text.split()).strip(" ,;:"):
            self.unused.append(text)

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A refusal waits, so that every cause is given at once."""
        try:
            yield
        except Refusal as cause:
            self.causes.append(cause)

    def require_sound(self) -> None:
        if self.causes:
            kind = UnknownTerm if all(isinstance(cause, UnknownTerm) for cause in self.causes) else Refusal
            causes = list(dict.fromkeys(map(str, self.causes)))
            more = [f"There are {len(causes)} faults in all."] * (len(causes) > _MOST_CAUSES)
            raise kind("\n".join([*causes[:_MOST_CAUSES], *more]))
