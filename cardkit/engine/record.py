"""Values that never change. To change one, make a copy with a difference."""

from dataclasses import dataclass, fields
from inspect import get_annotations, isroutine
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

from cardkit.errors import CardkitError

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """Every subclass is a frozen dataclass: it compares by value and pickles."""

    _field_names: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        docstring, cls.__annotations__ = cls.__doc__, _as_meant(cls)
        made: Any = dataclass(frozen=True, kw_only=True, repr=cls.__repr__ is object.__repr__)(cls)
        cls._field_names = tuple(field.name for field in fields(made))
        cls.__doc__ = docstring  # where there is none, dataclass puts a signature

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed: dataclasses.replace, at a fraction of the cost."""
        values = self.__dict__ | changes
        if len(values) != len(self._field_names):  # a wrong name, or a cached_property's value
            if strays := changes.keys() - self._field_names:
                raise TypeError(f"{type(self).__name__} has no field {min(strays)!r}.")
            values = field_values(self) | changes
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", values)
        return copy


def _as_meant(cls: type[Record]) -> dict[str, Any]:
    """A class's annotations, mended so that a new value for an inherited name just works."""
    annotations = get_annotations(cls)
    for name, value in vars(cls).items():
        if name in cls._field_names and not isroutine(value):
            annotations.setdefault(name, Any)  # or dataclass would keep the old default
        elif name in getattr(cls, "__dataclass_fields__", ()):
            annotations.pop(name, None)  # or it would make a field of a ClassVar
    for name in annotations:
        if isinstance(getattr(cls, name, None), property):
            raise CardkitError(f"{cls.__name__} has {name} already. Give your field another name.")
    return annotations


def field_values(record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record._field_names}


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one item changed, such as one seat's hand.

    >>> replaced((5, 6, 7), 1, 0)
    (5, 0, 7)
    """
    return (*items[:index], item, *items[index + 1 :])
