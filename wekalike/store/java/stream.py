"""A Java stream as plain data. No class that it names is ever looked up or run."""

import dataclasses
import io
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from javaobj.v2 import beans
from javaobj.v2.api import ObjectTransformer
from javaobj.v2.core import JavaStreamParser

from wekalike.errors import LimitError, ModelFileError
from wekalike.limits import MAX_JAVA_MODEL_BYTES, MAX_JAVA_NESTING, require_memory

T = TypeVar("T")

_ARRAY_TYPES: dict[int, tuple[np.dtype[Any], type]] = {
    ord(code): (np.dtype(stored), wide)
    for code, stored, wide in [
        ("B", "i1", np.intp),
        ("S", ">i2", np.intp),
        ("I", ">i4", np.intp),
        ("J", ">i8", np.intp),
        ("F", ">f4", np.float64),
        ("D", ">f8", np.float64),
        ("Z", "u1", bool),
    ]
}
_PRIMITIVES = {bool, int, float, type(None)}
_FRAMES_PER_LEVEL = 4
_MEMORY_PER_BYTE = 60
_READS_PER_BYTE = 20
_BOXES = {f"java.lang.{name}" for name in ("Boolean", "Double", "Float", "Integer", "Long")}
_MAPS = {f"java.util.{name}" for name in ("HashMap", "Hashtable", "LinkedHashMap", "TreeMap")}
_LISTS = {f"java.util.{name}" for name in ("ArrayList", "LinkedList", "HashSet")}
_VECTORS = {"java.util.Vector", "weka.core.FastVector"}
_UNWRAPPED = _BOXES | _MAPS | _LISTS | _VECTORS


class _Arrays(ObjectTransformer):
    def __init__(self, stream: io.BytesIO) -> None:
        self._stream = stream

    def load_array(self, reader: Any, type_code: Any, size: int) -> Any:
        if type_code not in _ARRAY_TYPES:
            return None
        dtype, wide = _ARRAY_TYPES[type_code]
        values = np.frombuffer(self._stream.read(size * dtype.itemsize), dtype, size)
        return [values.astype(wide)]  # javaobj makes a list of whatever it is given.


@dataclasses.dataclass
class _Budget:
    """Shared references could make a small file describe an endless or enormous tree."""

    reads: int
    shared: dict[Any, Any] = dataclasses.field(default_factory=dict)

    def spend(self, count: int) -> None:
        self.reads -= count
        if self.reads < 0:
            raise ModelFileError("The model's parts refer to each other far too often.")


class JavaObject:
    """One object of a saved Java model. `name` is its class, and `saved["m_root"]` a field.

    A field gives a number, a string, None, a NumPy array, a list, a dict or another `JavaObject`.
    """

    __slots__ = ("_budget", "_fields", "_instance", "name")

    def __init__(self, instance: Any, budget: _Budget) -> None:
        self._instance, self._budget = instance, budget
        self.name: str = instance.classdesc.name
        self._fields: dict[str, Any] = {  # A subclass's field hides its parent's.
            field.name: value
            for fields in instance.field_data.values()
            for field, value in fields.items()
        }

    def __repr__(self) -> str:
        return f"<{self.name}: {', '.join(self._fields)}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JavaObject) and other._instance is self._instance

    def __hash__(self) -> int:
        return id(self._instance)

    def __contains__(self, field: str) -> bool:
        return field in self._fields

    def __getitem__(self, field: str) -> Any:
        if field not in self._fields:
            raise self.not_covered(f"in a version that has no field {field}")
        return _plain(self._fields[field], self._budget)

    def get(self, field: str, default: Any = None) -> Any:
        """For a field that only some versions of WEKA have."""
        return self[field] if field in self._fields else default

    def shared(self, field: str, convert: Callable[[Any], T]) -> T:
        """`convert(self[field])`, done once however many objects hold that same value."""
        key, results = (id(self._fields.get(field)), convert), self._budget.shared
        if key not in results:
            results[key] = convert(self[field])
        result: T = results[key]
        return result

    def not_covered(self, setting: str) -> ModelFileError:
        """The error to raise, given a phrase such as "with kernel estimators"."""
        return ModelFileError(
            f"wekalike cannot open WEKA's {self.name} {setting}. Train it again with wekalike."
        )


def read_objects(content: bytes) -> list[Any]:
    """What was written to the stream, in order."""
    if len(content) > MAX_JAVA_MODEL_BYTES:
        raise LimitError(
            f"A model that WEKA saved may have at most {MAX_JAVA_MODEL_BYTES >> 20} MB."
        )
    require_memory(len(content) * _MEMORY_PER_BYTE, "Reading this model")
    stream, usual_limit = io.BytesIO(content), sys.getrecursionlimit()
    sys.setrecursionlimit(usual_limit + MAX_JAVA_NESTING * _FRAMES_PER_LEVEL)
    try:
        objects = JavaStreamParser(stream, [_Arrays(stream)]).run()
    except RecursionError:
        raise LimitError(f"The model's parts are nested over {MAX_JAVA_NESTING:,} deep.") from None
    finally:
        sys.setrecursionlimit(usual_limit)
    budget = _Budget(len(content) * _READS_PER_BYTE)
    return [_plain(each, budget) for each in objects]


def _plain(value: Any, budget: _Budget) -> Any:
    budget.spend(1)
    if type(value) in _PRIMITIVES:
        return value
    if isinstance(value, beans.JavaString):
        budget.spend(len(value.value) // 8)
        # Java writes a character beyond U+FFFF as two halves.
        return value.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, beans.JavaEnum):
        return _plain(value.value, budget)
    if isinstance(value, beans.JavaArray):
        if value.field_type not in _ARRAY_TYPES:
            return [_plain(item, budget) for item in value]
        budget.spend(len(value[0]) // 8)
        return value[0]
    return _from_instance(value, budget) if isinstance(value, beans.JavaInstance) else value


def _from_instance(instance: Any, budget: _Budget) -> Any:
    saved = JavaObject(instance, budget)
    if saved.name not in _UNWRAPPED:
        return saved
    if saved.name in _BOXES:
        return saved["value"]
    if saved.name == "java.util.Vector":
        return saved["elementData"][: saved["elementCount"]]
    if saved.name == "weka.core.FastVector" and "m_Objects" in saved:
        return saved["m_Objects"][: saved["m_Size"]]
    written = (each for part in instance.annotations.values() for each in part)
    items = [_plain(each, budget) for each in written if not isinstance(each, beans.BlockData)]
    return dict(zip(items[::2], items[1::2], strict=True)) if saved.name in _MAPS else items
