"""Small things that several modules share."""

import difflib
import inspect
import operator
import re
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Function = TypeVar("Function", bound=Callable[..., object])

Id = tuple[int, int]
"""An entity's handle and birth serial."""
NO_ID: Id = (0, 0)

_LOW_64_BITS = 2**64 - 1


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def hint(word: str, known: Iterable[str]) -> str:
    """The end of a message that offers the nearest name, if one is near."""
    nearest = difflib.get_close_matches(
        word, [name for name in known if not name.startswith("_")], n=1, cutoff=0.75
    )
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def names(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def topic_name(topic: str | Enum) -> str:
    return f"{type(topic).__name__}.{topic.name}" if isinstance(topic, Enum) else topic


def unsigned(number: int) -> int:
    """The low 64 bits of a handle, a hash or a seed. The engine's values hold them signed."""
    return operator.index(number) & _LOW_64_BITS


def signed(number: int) -> int:
    """Undoes `unsigned`."""
    return unsigned(operator.index(number) + 2**63) - 2**63


def require_callable(function: object, *arguments: str) -> None:
    """Finds now, rather than when it is first called, that a callback takes other arguments."""
    if not callable(function):
        raise TypeError(f"expected a function, not {function!r}")
    if not accepts(function, len(arguments)):
        name = getattr(function, "__name__", "the callback")
        raise TypeError(f"{name} must take ({', '.join(arguments)})")


def accepts(function: Callable[..., object], count: int) -> bool:
    """Whether it can be called with this many arguments. A built-in that does not say is taken to."""
    if inspect.isfunction(function) and function.__code__.co_argcount == count:
        return True
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        return True
    return True


def rows(
    values: ArrayLike, dtype: DTypeLike, row: tuple[int, ...], name: str, count: int | None = None
) -> NDArray[Any]:
    """A C array with rows of the shape `row`. Given a `count`, a single row is repeated that often."""
    array = np.asarray(values)
    if array.dtype != dtype:
        array = _converted(array, np.dtype(dtype), name)
    if array.shape == (0,):
        array = array.reshape(0, *row)
    if count is not None and array.shape == row:
        array = np.broadcast_to(array, (count, *row))
    if array.ndim != len(row) + 1 or array.shape[1:] != row or count not in (None, len(array)):
        wanted = ", ".join(map(str, ("N" if count is None else count, *row)))
        raise ValueError(f"{name} must have the shape ({wanted}{'' if row else ','}), not {array.shape}")
    return np.require(array, requirements=["C", "A"])


def _converted(array: NDArray[Any], dtype: np.dtype[Any], name: str) -> NDArray[Any]:
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be numbers, not {array.dtype}")
    with np.errstate(invalid="ignore", over="ignore"):
        converted = array.astype(dtype)
    if dtype.kind != "f" and not np.array_equal(converted, array):
        raise ValueError(f"{name} must be whole numbers that fit {dtype}")
    return converted
