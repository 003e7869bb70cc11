"""Plain data over a socket. What arrives is untrusted: it is capped, validated and never unpickled."""

import math
import numbers
import socket
import struct
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial
from itertools import islice
from types import MethodType
from typing import Any, TypeVar

import msgpack
import msgspec
import numpy as np

from marginkit.sandbox import exact, frames, remote
from marginkit.sandbox.protocol import BadMessage, Crossing
from marginkit.sandbox.quotas import EXACT_REPLY_SIZE, MB, REPLY_ITEMS, REPLY_SIZE

_ARRAY, _ARRAY_BY_COLUMNS, _TEXT_ARRAY, _FUNCTION, _GENERATOR, _OPAQUE, _OBJECT, _RETURNED = range(8)
_TUPLE, _PANDAS, _EXACT = "\0tuple", "\0pandas", "\0exact"
_DTYPES = [np.dtype(code) for code in "<f8 <i8 ? <f4 <f2 <i4 <i2 i1 <u8 <u4 <u2 u1 <c16".split()]
_DTYPE_CODES = {dtype: code for code, dtype in enumerate(_DTYPES)}
_LENGTH = struct.Struct("<I")
_CHUNK = 2**16  # bytes, so that one read takes many of a batch's replies
T = TypeVar("T")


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
        operate: Callable[..., Any] = lambda handle, *args, **kwargs: None,
    ) -> None:
        """`operate` takes the handle of an object at the other end, an operation and its arguments."""
        self.connection = connection
        self.crossing = Crossing()
        self.is_trusted = False  # then only some of its objects are offered, and only guardedly
        self.functions: list[Callable[..., Any]] = []
        self.watch: Callable[[bool], None] = lambda silent: None  # told whether the socket timed out
        self._proxy = proxy
        self._size_limit, self._operate = size_limit, operate
        self._handles: dict[int, int] = {}  # of this end's objects, by their ids
        self._remotes: dict[int, remote.Remote] = {}
        self._unread = bytearray()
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
        except Exception as error:  # such as whatever pandas makes of nonsense
            raise BadMessage(f"it is malformed or has too many parts ({type(error).__name__})") from None

    def send(self, message: Any) -> None:
        self.send_encoded(self.encode(message))

    def send_encoded(self, data: bytes) -> None:
        rest = memoryview(_LENGTH.pack(len(data)) + data)
        while rest:
            rest = rest[self._patiently(self.connection.send, rest) :]

    def receive(self) -> Any:
        (size,) = _LENGTH.unpack(self._read(_LENGTH.size))
        if size > (limit := max(self._size_limit, EXACT_REPLY_SIZE * self.crossing.exact)):
            raise BadMessage(f"it is over the limit of {limit // MB} MB")
        message = self.decode(self._read(size))
        self.last_share = max(size / REPLY_SIZE, self._items / REPLY_ITEMS)
        return message

    def _read(self, size: int) -> bytearray:
        while len(self._unread) < size:
            if not (chunk := self._patiently(self.connection.recv, _CHUNK)):
                raise ConnectionResetError
            self._unread += chunk
        data = self._unread[:size]
        del self._unread[:size]
        return data

    def _patiently(self, transfer: Callable[[Any], T], argument: object) -> T:
        while True:
            try:
                result = transfer(argument)
            except TimeoutError:
                self.watch(True)
            else:
                self.watch(False)
                return result

    def forget(self) -> None:
        """The other end can no longer use this one's functions and objects."""
        self.functions.clear()
        self._handles.clear()

    def _simplify(self, value: Any) -> Any:
        if type(value) is np.ndarray and value.dtype in _DTYPE_CODES:  # by far the most common
            return _pack_array(value)
        if isinstance(value, msgspec.Struct):
            return msgspec.structs.asdict(value)
        if isinstance(value, remote.Remote):
            return self._by_handle(value)
        if self.crossing.labels and (parts := frames.take_apart(value)):
            return {_PANDAS: parts}
        if self._keeps_its_type(value) and (parts := exact.take_apart(value)):
            return {_EXACT: parts}
        return self._by_handle(value) if self._stays(value) else self._as_data(value)

    def _keeps_its_type(self, value: Any) -> bool:
        may_be_named = self.crossing.objects and isinstance(value, tuple)
        is_of_objects = self.is_trusted and isinstance(value, np.ndarray) and value.dtype == object
        return self.crossing.exact or may_be_named or is_of_objects

    def _may_arrive_typed(self, kind: object) -> bool:
        """The grader builds only such types as this homework needs. The student's process builds any."""
        return not self.is_trusted or self.crossing.exact or (self.crossing.objects and kind == "named")

    def _stays(self, value: Any) -> bool:
        """Whether it is an object that stays in this process, so that only a handle crosses."""
        if not self.crossing.objects or isinstance(value, np.ndarray) or type(value) is tuple:
            return False
        if self.crossing.exact and not self.is_trusted:
            return True
        is_data = isinstance(value, str | numbers.Number) and not isinstance(value, Enum)
        return (remote.is_notebooks(value) and not is_data) or (
            isinstance(value, MethodType) and not self.is_trusted
        )

    def _by_handle(self, value: Any) -> msgpack.ExtType:
        if isinstance(value, remote.Remote) and self._remotes.get(handle := remote.handle_of(value)) is value:
            return msgpack.ExtType(_RETURNED, _LENGTH.pack(handle))
        if id(value) not in self._handles:
            self._handles[id(value)] = len(self.functions)
            self.functions.append(remote.Served(value))
        name = "function" if isinstance(value, MethodType) else type(value).__name__
        about = " ".join([name.replace(" ", "_"), *remote.special_methods(value)])
        return msgpack.ExtType(_OBJECT, _LENGTH.pack(self._handles[id(value)]) + about.encode())

    def _remote(self, data: bytes) -> remote.Remote:
        (handle,), (name, *special) = _LENGTH.unpack_from(data), data[_LENGTH.size :].decode().split(" ")
        made = remote.remote_class(remote.allowed(special, self.crossing.operators))
        fresh = made(name[:60], handle, partial(self._operate, handle))
        # The trusted end numbers its objects afresh for each check, except in a walk through imported tests.
        if not self.is_trusted and not self.crossing.exact:
            self._remotes[handle] = fresh
        return self._remotes.setdefault(handle, fresh)

    def _as_data(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return _pack_array(np.asarray(value))
        if isinstance(value, float):  # ahead of the abstract classes, which are slow to test
            return float(value)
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
        if is_solver_matrix(value):  # it iterates without its shape
            return _pack_array(np.array(value + 0))  # adding a number makes a sparse one dense
        if hasattr(value, "toarray") or hasattr(value, "__array__"):
            return _pack_array(np.asarray(value.toarray() if hasattr(value, "toarray") else value))
        if isinstance(value, Iterable):
            return list(islice(value, REPLY_ITEMS))
        if self.crossing.exact or (self.crossing.objects and not self.is_trusted):
            return self._by_handle(value)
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
        if code == _OBJECT and self.crossing.objects:
            self._count(20)
            return self._remote(data)
        if code == _RETURNED and isinstance(served := self.functions[_LENGTH.unpack(data)[0]], remote.Served):
            return served.target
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
        if self.crossing.labels and isinstance(parts := mapping.get(_PANDAS), list):
            self._count(20)  # costly to make
            return frames.put_together(parts[0], parts[1:])
        if isinstance(parts := mapping.get(_EXACT), list) and self._may_arrive_typed(parts[0]):
            return exact.put_together(parts[0], parts[1:])
        return tuple(mapping[_TUPLE]) if isinstance(mapping.get(_TUPLE), list) else mapping


def is_solver_matrix(value: Any) -> bool:
    return isinstance(getattr(value, "size", None), tuple)


def _pack_array(array: np.ndarray) -> Any:
    if array.dtype.kind == "U" and array.itemsize:
        code_points = np.frombuffer(array.tobytes(), np.uint32).reshape(*array.shape, array.itemsize // 4)
        return msgpack.ExtType(_TEXT_ARRAY, _pack_array(code_points).data)
    if array.dtype.kind not in "biufc":
        return array.tolist() if array.ndim else [array.item()]
    if array.flags.fnc:  # stored by columns: code that writes through `ravel` can tell
        return msgpack.ExtType(_ARRAY_BY_COLUMNS, _pack_array(array.T).data)
    if array.dtype not in _DTYPE_CODES:
        array = array.astype(complex if array.dtype.kind == "c" else float)
    header = struct.pack(f"<BB{array.ndim}I", _DTYPE_CODES[array.dtype], array.ndim, *array.shape)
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
