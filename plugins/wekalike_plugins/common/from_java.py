"""What the converters of WEKA's saved filters, and of the models that hold them, share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from wekalike.plugin import Filter, FilterModel, FittedFilter, Header, Scheme
from wekalike.plugin.from_java import JavaObject, converted, header_of
from wekalike_plugins.common.preparation import Preparation

SchemeT = TypeVar("SchemeT", bound=Scheme)


def input_header(saved: JavaObject) -> Header:
    """What a filter takes."""
    return _with_class(saved, header_of(saved["m_InputFormat"]))


def output_header(saved: JavaObject) -> Header:
    """What a filter gives."""
    return _with_class(saved, header_of(saved["m_OutputFormat"]))


def fitted_filter(saved: JavaObject, scheme: Filter, model: FilterModel) -> FittedFilter:
    header, output = input_header(saved), output_header(saved)
    return FittedFilter(scheme=scheme, header=header, output=output, model=model)


def selected_columns(saved: JavaObject) -> list[int]:
    """Those that a filter keeps."""
    columns: list[int] = saved["m_SelectedAttributes"].tolist()
    if len(columns) != len(output_header(saved).attributes):
        raise ValueError("the chosen columns do not fit the filter's output")
    return columns


def preparation_of(saved: JavaObject, *fields: str) -> Preparation:
    """The filters in these fields of a classifier, which leaves out those that it does not need."""
    steps = tuple(converted(saved[field], None) for field in fields if saved[field] is not None)
    if not steps:
        raise saved.not_covered("that is untrained, or was trained with its checks turned off")
    return Preparation(steps=steps)


def range_of(saved: JavaObject) -> str:
    """The text of a `weka.core.Range`."""
    return ",".join(saved["m_RangeStrings"])


def range_options(saved: JavaObject) -> dict[str, Any]:
    """A `weka.core.Range` as a filter's keywords."""
    return {"columns": range_of(saved), "invert": saved["m_Invert"]}


def part_of(
    saved: JavaObject, covered: Mapping[type[SchemeT], Mapping[str, str]], **more: Any
) -> SchemeT:
    """A part that has options alone. `covered` has each class's keywords and their fields."""
    for scheme, fields in covered.items():
        if scheme.full_name() == saved.name:
            values = {keyword: saved[field] for keyword, field in fields.items()}
            return scheme(**values, **more)
    raise saved.not_covered("as part of a model")


def _with_class(saved: JavaObject, header: Header) -> Header:
    """With -unset-class-temporarily, a filter keeps the class's position apart."""
    if saved.get("m_IgnoreClass") and header.class_index is None and saved["m_ClassIndex"] >= 0:
        return replace(header, class_index=saved["m_ClassIndex"])
    return header
