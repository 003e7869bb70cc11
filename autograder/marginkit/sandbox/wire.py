"""Plain data over a socket. What arrives is untrusted: it is capped, validated and never unpickled."""

import math
import numbers
import socket
import struct
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import msgpack
import msgspec
import numpy as np

from marginkit.sandbox.protocol import BadMessage
from marginkit.sandbox.quotas import MB, REPLY_ITEMS, REPLY_SIZE

_ARRAY, _ARRAY_BY_COLUMNS, _TEXT_ARRAY, _FUNCTION, _GENERATOR, _OPAQUE = range(6)
_TUPLE = "\0tuple"
_DTYPES = [np.dtype(code) for code in "<f8 <i8 ? <f4 <f2 <i4 <i2 i1 <u8 <u4 <u2 u1 <c16".split()]
_LENGTH = struct.Struct("<I")


@dataclass(frozen=True, eq=False)
class Opaque:
    """An object that is not plain data. Only its type's name crosses."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"


class Channel:
    """One end of a connection. A function crosses as a handle, which `proxy` turns into a callable."""

    def __init__(
        self,
        connection: socket.socket,
        proxy: Callable[[int], Any] = lambda handle: Opaque("function"),
        size_limit: int = REPLY_SIZE,
    ) -> None:
        self.connection = connection
        self.functions: list[Callable[..., Any]] = []
        self.watch: Callable[[bool], None] = lambda silent: None  # told whether the socket timed out
        self._proxy = proxy
        self._size_limit = size_limit
        self._items = 0
        self.last_share = 0.0  # how much of the limits the last message used

    def encode(self, message: Any) -> bytes:
        return msgpack.packb(message, default=self._simplify, strict_types=True, unicode_errors="replace")

    def decode(self, data: bytes | bytearray) -> Any:
        self._items = 0
        try:
            return msgpack.unpackb(
                data,
                ext_hook=self._extension,
                list_hook=self._counted,
                object_hook=self._mapping,
                strict_map_key=False,
                max_array_len=REPLY_ITEMS // 4,
                max_map_len=10_000,
            )
        except (ValueError, TypeError, IndexError, OverflowError, RecursionError, struct.error) as error:
            raise BadMessage(f"it is malformed or has too many parts ({type(error).__name__})") from None

    def send(self, message: Any) -> None:
        self.send_encoded(self.encode(message))

    def send_encoded(self, data: bytes) -> None:
        rest = memoryview(_LENGTH.pack(len(data)) + data)
        while rest:
            rest = rest[self._patiently(self.connection.send, rest) :]

    def receive(self) -> Any:
        (size,) = _LENGTH.unpack(self._read(_LENGTH.size))
        if size > self._size_limit:
            raise BadMessage(f"it is over the limit of {self._size_limit // MB} MB")
        message = self.decode(self._read(size))
        self.last_share = max(size / REPLY_SIZE, self._items / REPLY_ITEMS)
        return message

    def _read(self, size: int) -> bytearray:
        data = bytearray(size)
        rest = memoryview(data)
        while rest:
            if not (count := self._patiently(self.connection.recv_into, rest)):
                raise ConnectionResetError
            rest = rest[count:]
        return data

    def _patiently(self, transfer: Callable[[memoryview], int], data: memoryview) -> int:
        while True:
            try:
                count = transfer(data)
            except TimeoutError:
                self.watch(True)
            else:
                self.watch(False)
                return count

    def _simplify(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return _pack_array(np.asarray(value))
        if isinstance(value, msgspec.Struct):
            return msgspec.structs.asdict(value)
        if isinstance(value, tuple):
            return {_TUPLE: list(value)}
        if isinstance(value, np.bool_):
            return bool(value)
        if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
            return int(value)
        if isinstance(value, complex | np.complexfloating):
            return _pack_array(np.asarray(value))
        if isinstance(value, numbers.Number):
            return float(value)  # type: ignore[arg-type]
        if isinstance(value, str):
            return "".join(value)
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, np.random.Generator):
            return msgpack.ExtType(_GENERATOR, value.bytes(16))
        if callable(value):
            self.functions.append(value)
            return msgpack.ExtType(_FUNCTION, _LENGTH.pack(len(self.functions) - 1))
        if isinstance(getattr(value, "size", None), tuple):  # a solver's matrix, which iterates without shape
            return _pack_array(np.array(value + 0))  # adding a number makes a sparse one dense
        if hasattr(value, "toarray") or hasattr(value, "__array__"):
            return _pack_array(np.asarray(value.toarray() if hasattr(value, "toarray") else value))
        if isinstance(value, Iterable):
            return list(islice(value, REPLY_ITEMS))
        return msgpack.ExtType(_OPAQUE, type(value).__name__.encode())

    def _extension(self, code: int, data: bytes) -> Any:
        self._count(4)
        if code == _ARRAY:
            return _unpack_array(data)
        if code == _ARRAY_BY_COLUMNS:
            return _unpack_array(data).T
        if code == _TEXT_ARRAY:
            return _as_text(_unpack_array(data))
        if code == _FUNCTION:
            return self._proxy(*_LENGTH.unpack(data))
        if code == _GENERATOR:
            self._count(1000)  # costly to make
            return np.random.default_rng(int.from_bytes(data[:16], "little"))
        return Opaque(data[:60].decode(errors="replace"))

    def _count(self, items: int) -> None:
        self._items += items
        if self._items > REPLY_ITEMS:
            raise ValueError

    def _counted(self, items: list[Any]) -> list[Any]:
        self._count(len(items) + 1)
        return items

    def _mapping(self, mapping: dict[Any, Any]) -> Any:
        self._count(len(mapping) + 1)
        return tuple(mapping[_TUPLE]) if isinstance(mapping.get(_TUPLE), list) else mapping


def _pack_array(array: np.ndarray) -> Any:
    if array.dtype.kind == "U" and array.itemsize:
        code_points = np.frombuffer(array.tobytes(), np.uint32).reshape(*array.shape, array.itemsize // 4)
        return msgpack.ExtType(_TEXT_ARRAY, _pack_array(code_points).data)
    if array.dtype.kind not in "biufc":
        return array.tolist() if array.ndim else [array.item()]
    if np.isfortran(array):  # code that writes through `ravel` can tell
        return msgpack.ExtType(_ARRAY_BY_COLUMNS, _pack_array(array.T).data)
    if array.dtype not in _DTYPES:
        array = array.astype(complex if array.dtype.kind == "c" else float)
    header = struct.pack(f"<BB{array.ndim}I", _DTYPES.index(array.dtype), array.ndim, *array.shape)
    return msgpack.ExtType(_ARRAY, header + array.tobytes())


def _unpack_array(data: bytes) -> np.ndarray:
    shape = struct.unpack_from(f"<{data[1]}I", data, 2)
    # An empty array can claim any other lengths for free.
    if 0 in shape and math.prod(filter(None, shape)) > 10_000:
        raise ValueError
    return np.frombuffer(data, _DTYPES[data[0]], offset=2 + 4 * len(shape)).reshape(shape).copy()


def _as_text(code_points: np.ndarray) -> np.ndarray:
    if code_points.dtype != np.uint32 or not code_points.shape[-1]:
        raise ValueError
    code_points.tobytes().decode("utf-32-le")  # raises on anything that is not a character
    return code_points.view(f"<U{code_points.shape[-1]}")[..., 0]
