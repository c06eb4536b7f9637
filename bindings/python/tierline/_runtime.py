"""What the generated `_api` module calls: the library, errors, conversions, and the life of objects and callbacks."""

import ctypes as ct
import itertools
import numbers
import os
import sys
import threading
import weakref
from pathlib import Path
from typing import Any, Callable, Iterable, NoReturn, Optional, Protocol, Sequence, TypeVar

import numpy as np
from numpy.typing import NDArray

# A PyDLL keeps the interpreter's lock during a call, so two threads are never inside one scene at once.
library = ct.PyDLL(str(Path(__file__).with_name("tierline.dll" if sys.platform == "win32" else "libtierline.so")))
library.tl_error_message.restype = ct.c_char_p


# Errors

class Error(Exception):
    """A call was refused. `code` is its kind, such as "not_found" or "invalid"."""

    def __init__(self, message: str, code: str = "invalid") -> None:
        super().__init__(message)
        self.code = code


codes: Sequence[str] = ()
# For each thread, the first exception of a callback. The call that ran the callback raises it.
pending: dict[int, BaseException] = {}


def fail(code: int) -> None:
    if (raised := pending.pop(threading.get_ident(), None)) is not None:
        raise raised
    if code != 0:
        raise Error(string(library.tl_error_message()), codes[code])


def is_stale(code: int) -> bool:
    stale = codes[code] == "stale"
    fail(0 if stale else code)
    return stale


# Objects and callbacks

class Held:
    """A callback. Only its object refers to it, so a closure over that object does not keep either alive."""

    def __init__(self, function: Callable[..., Any], among: dict[int, "Held"]) -> None:
        self.function, self.among = function, weakref.ref(among)


class Callbacks(dict[int, Held]):
    """Unlike a plain dict, it can have weak references."""


_held: "weakref.WeakValueDictionary[int, Held]" = weakref.WeakValueDictionary()
_keys = itertools.count(1)
Self = TypeVar("Self", bound="Object")


class Object:
    """It is destroyed when it is collected, or earlier by `destroy` or a `with` block."""

    _id = 0
    _is_destroyed = False
    _maker: Optional["Object"] = None  # A sheet reloads through the `read` callback of its store.
    _callbacks: Optional[Callbacks] = None
    _destroy: Callable[[int], int] = staticmethod(lambda handle: 0)

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is not made directly, but by a method of another object")

    @classmethod
    def _adopt(cls: type[Self], handle: int, maker: Optional["Object"] = None) -> Self:
        made = cls.__new__(cls)
        made._id, made._maker = handle, maker
        return made

    def _hold(self, function: Callable[..., Any]) -> int:
        if not callable(function):
            refuse_type(function, "a function")
        if self._callbacks is None:
            self._callbacks = Callbacks()
        key = next(_keys)
        self._callbacks[key] = _held[key] = Held(function, self._callbacks)
        return key

    def destroy(self) -> None:
        """Frees it now. What was made from it goes on working. A second call does nothing."""
        self._is_destroyed = True
        type(self)._destroy(self._id)
        fail(0)

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.destroy()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        # The collector may run at any time, so it must neither run the game's callbacks nor replace an error message.
        if self._id and not self._is_destroyed and not is_exiting():
            self._callbacks = None
            self._before_collection()
            type(self)._destroy(self._id)

    def _before_collection(self) -> None:
        pass


def call_back(key: int, convert: Optional[Callable[[Any], Any]], *arguments: object) -> Any:
    thread = threading.get_ident()
    earlier = pending.pop(thread, None)
    try:
        held = _held.get(key)
        answer = held.function(*arguments) if held else None
        return convert(answer or 0) if convert else None
    except BaseException as error:
        earlier = earlier or error
        return 0
    finally:
        if earlier is not None:
            pending[thread] = earlier


def _release(key: int) -> None:
    held = _held.get(key)
    if held and (among := held.among()):
        del among[key]


Release = ct.CFUNCTYPE(None, ct.c_size_t)
release = Release(_release)


# Conversions

Item = TypeVar("Item", covariant=True)


class Indexed(Protocol[Item]):
    """A tuple, a list or an array; or a pygame Rect, Vector2 or Color."""

    def __getitem__(self, index: int, /) -> Item: ...


def refuse_type(value: object, wanted: str) -> NoReturn:
    raise TypeError(f"expected {wanted}, not {type(value).__name__}")


def handle(value: object, kind: type[Object]) -> int:
    return value._id if isinstance(value, kind) else refuse_type(value, "a " + kind.__name__)


def name(value: Any) -> int:
    if type(value) is not int and not isinstance(value, np.integer):
        refuse_type(value, "a task, a script or a layer, as a scene gave it")
    return int(value)


def whole(value: Any, kind: Any) -> int:
    """ctypes would drop the high bits in silence."""
    number: int = kind(value).value
    if number != value:
        raise ValueError(f"{value} is out of range")
    return number


def choice(value: str, choices: Sequence[str]) -> int:
    if value not in choices:
        raise ValueError(f"{value!r} is not one of {', '.join(map(repr, choices))}")
    return choices.index(value)


def text(value: "str | os.PathLike[str]") -> bytes:
    encoded = os.fspath(value).encode("utf-8", "surrogateescape")
    if b"\0" in encoded:
        raise ValueError("a text has a null character")
    return encoded


def string(value: bytes) -> str:
    return value.decode("utf-8", "replace")


def vec3(value: Iterable[float]) -> tuple[float, ...]:
    parts = tuple(value)
    return (*parts, 0) if len(parts) == 2 else parts


def color(value: Any) -> tuple[int, ...]:
    if isinstance(value, numbers.Integral):
        if not 0 <= int(value) <= 0xFFFFFF:
            raise ValueError(f"the colour {int(value):#x} is not 0xRRGGBB; give one with alpha as (r, g, b, a)")
        return int(value) >> 16, int(value) >> 8 & 255, int(value) & 255, 255
    parts = tuple(value)
    return (*parts, 255) if len(parts) == 3 else parts


def spread(value: Any) -> Any:
    return (value, value) if isinstance(value, numbers.Real) else value


def target(value: Any) -> Any:
    if isinstance(value, numbers.Integral):
        return value, (0, 0)
    return value if hasattr(value, "task") else (0, value)


def array(value: Any, kind: Any, width: int, keep: list[object]) -> tuple[int, int]:
    """Gives the address and the count of items that have `width` numbers each. It copies only if it must."""
    is_colors = kind is ct.c_uint8 and width == 4
    if isinstance(value, (bytes, bytearray, memoryview)) and kind is ct.c_uint8:
        given = np.frombuffer(value, np.uint8).reshape(-1, width)
    elif is_colors and not isinstance(value, np.ndarray):
        given = np.array([color(each) for each in value])
    else:
        given = np.asarray(value, np.uint64 if kind is ct.c_uint64 and not isinstance(value, np.ndarray) else None)
    items = np.ascontiguousarray(given, kind)
    if items.dtype.kind != "f" and items.dtype != given.dtype and not np.array_equal(items, given):
        raise ValueError(f"an array has a number that does not fit {items.dtype}")
    if width > 1 and items.size != 0 and items.shape[-1] != width:
        if width < 3 or items.ndim < 2 or items.shape[-1] != width - 1:
            raise ValueError(f"an array has the shape {items.shape}, but its last axis must have {width} numbers")
        last = np.full((*items.shape[:-1], 1), 255 if is_colors else 0, kind)
        items = np.concatenate((items, last), -1)
    keep.append(items)
    return items.ctypes.data, items.size // width


def check_rows(value: Any, area: Iterable[int], axes: int) -> None:
    """A transposed array, as pygame's `surfarray` gives, has the right count."""
    width, height = tuple(area)[-2:]
    shape = np.shape(value) if not isinstance(value, (list, tuple)) or axes == 2 else ()
    if len(shape) == axes and shape[:2] != (height, width):
        raise ValueError(f"an array has the shape {shape}, but must have {height} rows of {width}")


def items(address: ct.c_void_p, count: ct.c_size_t, kind: Any) -> Any:
    return (kind * count.value).from_buffer_copy(ct.string_at(address, count.value * ct.sizeof(kind)))


def copied(address: ct.c_void_p, count: ct.c_size_t, kind: Any) -> NDArray[Any]:
    return np.frombuffer(items(address, count, kind), kind)
