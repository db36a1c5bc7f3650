"""The base of everything that is stored or read from a data file."""

from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ModelWrapValidatorHandler, computed_field, model_validator


class Model(BaseModel):
    """Immutable. Defaults are left out when stored, so changing one changes what old saves mean."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A copy with these fields changed. Every change in the game goes through here."""
        fields = self.__dict__ | changes
        if len(fields) != len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no field {sorted(changes.keys() - self.__dict__.keys())}")
        if self.__pydantic_private__:  # another program's part may have some
            return self.model_copy(update=changes)
        # What `model_copy` does, less its work on extra and private fields.
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", fields)
        object.__setattr__(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        object.__setattr__(copy, "__pydantic_extra__", None)
        object.__setattr__(copy, "__pydantic_private__", None)
        return copy

    def __eq__(self, other: object) -> bool:
        """Quicker than pydantic's own, which storing calls for every field that may be at its default."""
        return self is other or (type(self) is type(other) and self.__dict__ == other.__dict__)

    def as_json(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class Tagged(Model):
    """Stored with its class's name and read back as that class, so a subclass must never be renamed.

    Annotate a field that holds one with `SerializeAsAny`.
    """

    classes: ClassVar[dict[str, type["Tagged"]]] = {}

    @classmethod
    def __pydantic_init_subclass__(cls, **_: object) -> None:
        if Tagged.classes.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"two stored classes are named {cls.__name__}")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def tag(self) -> str:
        return type(self).__name__

    @model_validator(mode="wrap")
    @classmethod
    def _as_tagged_class(cls, value: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:  # noqa: ANN401
        if not isinstance(value, dict) or "tag" not in value:
            return handler(value)
        tagged = Tagged.classes.get(str(value["tag"]))
        if tagged is None or not issubclass(tagged, cls):
            raise ValueError(f"{value['tag']!r} is not a kind of {cls.__name__}")
        return tagged.model_validate({key: field for key, field in value.items() if key != "tag"})
