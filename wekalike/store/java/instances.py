"""WEKA's `Instances` as a header or a data set."""

import gzip
import io
from collections.abc import Sequence

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Attribute, Dataset, Header, Kind
from wekalike.limits import MAX_JAVA_MODEL_BYTES, require_memory
from wekalike.store.java.stream import JavaObject, read_objects

_KINDS = (Kind.NUMERIC, Kind.NOMINAL, Kind.STRING, Kind.DATE)


def header_of(instances: JavaObject) -> Header:
    """Convert the relation, attributes and class of a saved `weka.core.Instances`."""
    class_index = instances["m_ClassIndex"]
    attributes = instances.shared("m_Attributes", _attributes_of)
    return Header(
        instances["m_RelationName"], attributes, class_index if class_index >= 0 else None
    )


def attribute_of(saved: JavaObject) -> Attribute:
    """Convert a saved `weka.core.Attribute`."""
    if saved["m_Type"] not in range(len(_KINDS)):
        raise saved.not_covered("of relational values")
    kind = _KINDS[saved["m_Type"]]
    return Attribute(
        saved["m_Name"],
        kind,
        labels=_texts(saved) if kind is Kind.NOMINAL else (),
        date_format=_details(saved)["m_DateFormat"]["pattern"] if kind is Kind.DATE else "",
        weight=saved.get("m_Weight", 1.0),
    )


def dataset_of(instances: JavaObject, rows: Sequence[JavaObject] | None = None) -> Dataset:
    """Convert a saved `weka.core.Instances`, with its own rows or with `rows`."""
    header = header_of(instances)
    rows = instances["m_Instances"] if rows is None else rows
    width = len(header.attributes)
    require_memory(8 * width * len(rows), "The model's training rows")
    cells = np.array([row_of(row, width) for row in rows]).reshape(-1, width)
    columns = enumerate(zip(header.attributes, instances["m_Attributes"], strict=True))
    pools = {at: _texts(saved) for at, (attribute, saved) in columns if attribute.is_pooled}
    return Dataset(header, cells, np.array([row["m_Weight"] for row in rows]), pools=pools)


def row_of(instance: JavaObject, width: int) -> Floats:
    """The cells of a dense or a sparse `Instance`."""
    cells, values = np.zeros(width), instance["m_AttValues"]
    cells[instance.get("m_Indices", slice(None))] = 1 if values is None else values
    return cells


def _attributes_of(saved: list[JavaObject]) -> tuple[Attribute, ...]:
    return tuple(map(attribute_of, saved))


def _details(attribute: JavaObject) -> JavaObject:
    """From 3.7 on, labels and date formats lie in an object of their own."""
    details: JavaObject = attribute.get("m_AttributeInfo", attribute)
    return details


def _texts(attribute: JavaObject) -> tuple[str, ...]:
    values = _details(attribute)["m_Values"]
    return tuple(each if isinstance(each, str) else _packed_text(each) for each in values)


def _packed_text(saved: JavaObject) -> str:
    """WEKA keeps a long text as a stream of its own."""
    content = saved["m_storedObjectArray"].astype(np.int8).tobytes()
    if saved["m_isCompressed"]:
        with gzip.open(io.BytesIO(content)) as stream:
            content = stream.read(MAX_JAVA_MODEL_BYTES + 1)
    return str(read_objects(content)[0])
