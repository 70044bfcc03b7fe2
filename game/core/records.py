"""Plain, copyable structures that kernels and Python both read by field name.

A `Record` subclass only declares a layout. Its values are numpy records, made by `blank()`.
Fields are `int`, `float`, `bool`, another record, or `Annotated[Array, element, shape]`.
"""

from itertools import accumulate
from operator import itemgetter
from typing import Any, ClassVar, Self, TypeAlias, TypeVar, cast, get_args

import numpy as np
import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]

WORD = 8  # bytes
_SCALARS: dict[Any, Any] = {int: np.int64, float: np.float64, bool: np.bool_}


class _Value(np.void):  # type: ignore[misc]
    """A record with a property for each field. `np.record` does the same, several times slower."""

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __reduce__(self) -> Any:
        """Pickle it for other processes. numpy's own would arrive unable to take writes."""
        return _from_bytes, (self.tobytes(), self.dtype)


def _from_bytes(data: bytes, dtype: np.dtype[Any]) -> Any:
    return np.frombuffer(bytearray(data), dtype)[0]


def _element(kind: Any) -> Any:
    return kind.dtype if issubclass(kind, Record) else _SCALARS.get(kind, kind)


def _format(hint: Any) -> np.dtype[Any]:
    kind, shape = (hint, ()) if isinstance(hint, type) else get_args(hint)[1:]
    return np.dtype((_element(kind), shape))


class Record:
    """Declares the fields of a numpy record."""

    dtype: ClassVar[np.dtype[Any]]
    _formats: ClassVar[dict[str, np.dtype[Any]]] = {}

    def __init_subclass__(cls) -> None:
        cls._formats = cls._formats | {n: _format(hint) for n, hint in cls.__annotations__.items()}
        if taken := [name for name in cls._formats if hasattr(np.void, name)]:
            raise TypeError(f"numpy records already have attributes named {taken}")
        for name in cls._formats:
            setattr(_Value, name, property(itemgetter(name)))
        # Every field starts on a whole word: numpy's own alignment is lost when records nest.
        sizes = [-(-field.itemsize // WORD) * WORD for field in cls._formats.values()]
        layout: Any = {
            "names": list(cls._formats),
            "formats": list(cls._formats.values()),
            "offsets": [0, *accumulate(sizes[:-1])],
            "itemsize": sum(sizes),
        }
        cls.dtype = np.dtype((_Value, np.dtype(layout)))

    @classmethod
    def blank(cls) -> Self:
        return cast(Self, np.zeros(1, cls.dtype)[0])


AnyRecord = TypeVar("AnyRecord", bound=Record)


def bytes_of(record: Record) -> bytes:
    return cast(np.void, record).tobytes()


def boxed(record: Record) -> Array:
    """The record in an array of one, which numba passes to a kernel ten times as fast.

    It is the record itself, unless that is a part of something larger. It is then a copy.
    """
    holder = cast(np.void, record).base
    if isinstance(holder, np.ndarray) and holder.shape == (1,) and holder.dtype is record.dtype:
        return holder
    return copy_of_records(cast(Array, record))


def copy_of_records(records: Array) -> Array:
    """numpy's own copy goes field by field, which is slow and leaves the padding undefined."""
    return np.frombuffer(bytearray(records.tobytes()), records.dtype)


def copy_of(record: AnyRecord) -> AnyRecord:
    return cast(AnyRecord, _from_bytes(bytes_of(record), record.dtype))


def read_only(record: AnyRecord) -> AnyRecord:
    """Give a finished record in a form that Python cannot change."""
    holder = boxed(record)
    holder.flags.writeable = False
    return cast(AnyRecord, holder[0])
