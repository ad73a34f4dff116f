# Arrays of unknown length grow in bytearrays: realloc moves large ones without copying them, and
# np.frombuffer takes them over as they are, so peak memory stays near the size of the result.

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_GET_SIZE


cdef extern from "Python.h":
    int PyByteArray_Resize(object buffer, Py_ssize_t size) except -1


cdef inline char* extend(bytearray buffer, Py_ssize_t size) except NULL:
    """Add `size` bytes for the caller to fill. Earlier pointers into the buffer become invalid."""
    cdef Py_ssize_t used = PyByteArray_GET_SIZE(buffer)
    PyByteArray_Resize(buffer, used + size)
    return PyByteArray_AS_STRING(buffer) + used


cdef inline double* extend_doubles(bytearray buffer, Py_ssize_t count) except NULL:
    return <double*>extend(buffer, count * sizeof(double))
