"""The base of everything that is stored or read from a data file."""

from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ModelWrapValidatorHandler, computed_field, model_validator

_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


class Model(BaseModel):
    """Immutable. Defaults are left out when stored, so changing one changes what old saves mean."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """What `model_copy` does, several times as fast: every change in the game goes through here."""
        old = self.__dict__
        fields = old | changes
        if len(fields) != len(old):
            raise TypeError(f"{type(self).__name__} has no field {sorted(changes.keys() - old.keys())}")
        copy = object.__new__(type(self))
        _set_fields(copy, fields)
        _set_given(copy, self.__pydantic_fields_set__.union(changes))
        _set_extra(copy, None)
        _set_private(copy, None)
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
