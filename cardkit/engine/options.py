"""A game's options: their defaults, what they mean, and checking what was asked for."""

from collections.abc import Callable, Mapping
from dataclasses import field
from functools import cache
from typing import Any, NamedTuple, Self

from cardkit.engine.record import Record, field_values
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.inputs import whole

MAX_NUMBER = 100_000


class About(NamedTuple):
    help: str  # for the table's options panel
    read: Callable[[Any], Any] | None  # checks a value that is not a switch or a count
    secret: bool  # left out of every view


def option(
    default: Any, help: str, *, read: Callable[[Any], Any] | None = None, secret: bool = False
) -> Any:
    """Declare an option. Without `read` it is a switch if its default is one, else a count."""
    return field(default=default, metadata={"about": About(help, read, secret)})


class Options(Record):
    """A game lists its options as the fields of a subclass, each made with `option`."""

    @classmethod
    @cache
    def about(cls) -> Mapping[str, About]:
        """Each option's description. One that is only given a new default keeps its old one."""
        found = {name: About(name, None, False) for name in cls._field_names}
        for base in reversed(cls.__mro__):
            for name, each in getattr(base, "__dataclass_fields__", {}).items():
                if "about" in each.metadata:
                    found[name] = each.metadata["about"]
        return found

    @classmethod
    def of(cls, asked: Mapping[str, Any]) -> Self:
        """The options that were asked for, checked, and the defaults for the rest."""
        about, values = cls.about(), {}
        for name, value in asked.items():
            if name not in about:
                raise unknown("option", name, about)
            default, read = getattr(cls, name), about[name].read
            if value is None and default is None:
                continue
            if read:
                values[name] = read(value)
            elif type(value) in (type(default), str) and value in (default, str(default)):
                continue  # a default is always allowed, even one such as 0
            elif not isinstance(default, bool):
                values[name] = whole(value, name, 1, MAX_NUMBER)
            elif str(value).strip().lower() in ("true", "false", "1", "0"):
                values[name] = str(value).strip().lower() in ("true", "1")
            else:
                raise CardkitError(f"{name} must be True or False, not {quoted(value)}.")
        return cls(**values)

    def __repr__(self) -> str:
        shown = (
            f"{name}={'<secret>' if self.about()[name].secret else repr(value)}"
            for name, value in field_values(self).items()
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def public(self) -> Self:
        """These options with the secret ones blanked."""
        blanks = {name: None for name, about in self.about().items() if about.secret}
        return self.but(**blanks) if blanks else self

    def saved(self) -> dict[str, Any]:
        """These options as JSON values that `of` reads back."""
        return field_values(self)


class Deals(Options):
    deals: int | None = option(None, "Hands in the match (blank: one for each player)")
