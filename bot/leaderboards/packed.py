"""Forms in which values take little memory, stored and once read."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import DecodeError, msgpack

Value = TypeVar("Value")


def pack(value: object) -> bytes:
    return zlib.compress(msgpack.encode(value), level=1)


def unpack(content: bytes, kind: type[Value]) -> Value:
    try:
        return msgpack.decode(zlib.decompress(content), type=kind)
    except zlib.error as error:
        raise DecodeError(str(error)) from error


class PackedValues(Mapping[str, Value], Generic[Value]):
    """Each value stays packed until it is first asked for."""

    def __init__(self, packed: dict[str, bytes], kind: type[Value]) -> None:
        self._packed, self._kind = packed, kind
        self._unpacked: dict[str, Value] = {}

    def __getitem__(self, key: str) -> Value:
        if key not in self._unpacked:
            self._unpacked[key] = unpack(self._packed[key], self._kind)
        return self._unpacked[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


class Column(NamedTuple):
    """One field of many records. Read back, those with the same value share one object."""

    distinct: bytes
    places: bytes

    @classmethod
    def of(cls, records: Sequence[object], name: str) -> "Column":
        distinct: dict[object, int] = {}
        places = [distinct.setdefault(getattr(each, name), len(distinct)) for each in records]
        return cls(pack(list(distinct)), pack(places))

    def values(self, kind: Any) -> list[Any]:
        distinct = unpack(self.distinct, list[kind])
        return [distinct[place] for place in unpack(self.places, list[int])]
