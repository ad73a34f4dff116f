"""Names for the array types that cross the plugin API."""

from typing import Any, TypeAlias, TypeVar

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Ints: TypeAlias = np.ndarray[Any, np.dtype[np.intp]]  # Py_ssize_t in kernels
Int32s: TypeAlias = np.ndarray[Any, np.dtype[np.int32]]
Bools: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]

ArrayT = TypeVar("ArrayT", bound=Array)


def read_only(array: ArrayT) -> ArrayT:
    """Return a view that cannot be written through; the caller's array keeps its flags."""
    if not array.flags.writeable:
        return array
    view = array.view()
    view.setflags(write=False)
    return view
