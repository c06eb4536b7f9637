"""Tierline draws 2D strategy games through one layered task queue. docs/python.md is the guide to this package."""

import sys
from typing import TYPE_CHECKING, Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _api, _runtime
from ._api import *  # noqa: F401, F403
from ._runtime import Error as Error  # noqa: F401

if TYPE_CHECKING:
    import pygame

__version__ = _api.version()


class CpuRenderer(_api.CpuRenderer):
    """Draws lists straight into the memory of a pygame surface or a NumPy array."""

    def render(self, draw_list: _api.DrawList, target: Union["pygame.surface.Surface", NDArray[np.uint8]], *,
               clear: Union[int, _runtime.Indexed[int], None] = None) -> None:
        """`target` is a surface of 32 bits a pixel, or RGBA bytes of the shape (height, width, 4).

        Its pixels are premultiplied. `clear` fills it first, which is faster than drawing over what it holds.
        """
        if isinstance(target, np.ndarray):
            if target.dtype != np.uint8 or target.shape[2:] != (4,) or target.strides[1:] != (4, 1):
                raise ValueError("the array must be rows of RGBA bytes, of the shape (height, width, 4)")
            if not target.flags.writeable:
                raise ValueError("the array is read-only")
            self._render(draw_list, target.ctypes.data, target.shape[1::-1], target.strides[0], "rgba", clear=clear)
            return
        order = _pixel_order(target)
        # The view locks the surface while it lives.
        view: Any = target.get_view("2")
        self._render(draw_list, view.__array_interface__["data"][0], target.get_size(), target.get_pitch(), order,
                     clear=clear)


def _pixel_order(surface: "pygame.surface.Surface") -> _api.PixelOrder:
    places = [shift // 8 if sys.byteorder == "little" else 3 - shift // 8 for shift in surface.get_shifts()[:3]]
    if surface.get_bytesize() != 4 or places not in ([0, 1, 2], [2, 1, 0]):
        raise ValueError("the surface must have 32 bits a pixel: make it with pygame.Surface(size, depth=32)")
    return "rgba" if places[0] == 0 else "bgra"


class GlRenderer(_api.GlRenderer):
    """Draws lists with OpenGL. Call `destroy` while its context is current, to free its textures."""

    def _before_collection(self) -> None:
        # The context may be gone, so the collector must make no OpenGL call.
        _runtime.library.tl_gl_renderer_device_reset(self._id)
