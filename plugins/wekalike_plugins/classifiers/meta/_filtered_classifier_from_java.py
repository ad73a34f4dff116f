"""A FilteredClassifier that WEKA saved."""

from wekalike.plugin import Fitted, FittedFilter, Header, Scheme
from wekalike.plugin.from_java import JavaObject, converted, options_of
from wekalike_plugins.classifiers.meta.filtered_classifier import FilteredClassifier, FilteredModel
from wekalike_plugins.filters.unsupervised.attribute.center import Center
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize
from wekalike_plugins.filters.unsupervised.attribute.standardize import Standardize


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    if saved.get("m_ReorderOriginal") or saved.get("m_ReorderFiltered"):
        raise saved.not_covered("with attributes that were drawn by their weights")
    fitted: FittedFilter = converted(saved["m_Filter"], None)
    base: Fitted = converted(saved["m_Classifier"], fitted.output)
    options = options_of(
        saved, allow_changed_class="m_DoNotCheckForModifiedClassAttribute", seed="m_Seed"
    )
    scheme = FilteredClassifier(**options, filter=fitted.scheme, base=base.scheme)
    is_numeric = fitted.header.class_attribute.is_numeric
    if is_numeric and _scales_class(fitted.scheme) and not scheme.allow_changed_class:
        raise saved.not_covered("with a filter that rescales the class")
    return Fitted(
        scheme=scheme, header=fitted.header, model=FilteredModel(filter=fitted, base=base)
    )


def _scales_class(scheme: Scheme) -> bool:
    if isinstance(scheme, Center | Normalize | Standardize):
        return scheme.include_class
    return any(map(_scales_class, scheme.parts()))
