"""Predicting data whose header is not that of the training data."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from wekalike.plugin import (
    FILE,
    Base,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Option,
    default_scheme,
)
from wekalike.plugin.ensembles import WrappedModel, Wrapper
from wekalike_plugins.classifiers.misc._mapping import MappingReport
from wekalike_plugins.common.text import java_trim


class InputMappedModel(WrappedModel):
    base: Fitted
    training_header: Header  # unlike the base's if that came from a file
    source_file: str | None
    ignores_case: bool
    trims: bool
    reports: bool

    @property
    def wrapped(self) -> Fitted:
        return self.base

    def inputs(self, header: Header) -> Inputs:
        return replace(self.base.inputs, is_lenient=True, name_key=self._key)

    def base_rows(self, data: Dataset) -> Dataset:
        return self._mapped(data)

    def predict(self, data: Dataset) -> Floats:
        return self.base.predict(self._mapped(data))

    def describe(self, header: Header) -> str:
        source = f"Model sourced from: {self.source_file}\n\n" if self.source_file else ""
        return f"InputMappedClassifier:\n\n{source}{self.base.describe()}"

    def training_report(self) -> str:
        return f"\n{self._mapping(self.training_header).report()}" if self.reports else ""

    def mapping_reports(self, scored: Sequence[Header], *, after_training_report: bool) -> str:
        """WEKA speaks up whenever it works a mapping out, which it does for each new header."""
        text, known = "", None
        if after_training_report and self.reports:
            known = self.training_header.with_class(None)
            text += self._mapping(known).warnings()
        for header in (each.with_class(None) for each in scored):
            if known is None or known.difference_from(header):
                mapping, known = self._mapping(header), header
                text += mapping.warnings() + (f"{mapping.report()}\n" if self.reports else "")
        return text

    def measures(self, header: Header) -> dict[str, float]:
        return self.base.model.measures(self.base.header)

    def _mapped(self, data: Dataset) -> Dataset:
        """A meta scheme hands over its own header, which is not that of a base from a file."""
        return self.inputs(data.header).without_class().conform(data)

    def _mapping(self, incoming: Header) -> MappingReport:
        return MappingReport(self.inputs(incoming), incoming)

    def _key(self, name: str) -> str:
        name = java_trim(name) if self.trims else name
        return name.lower() if self.ignores_case else name


class InputMappedClassifier(Wrapper):
    """Lets a classifier predict data with any header, by matching attributes and labels by name.

    An attribute that the data lacks or gives another type is missing, and so is a class value
    that the model does not know. Reports are in terms of the model's header.

    Learnt figures
    --------------
    `fitted.model.base` is the fitted base, and `fitted.measures()` has its measures.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import InputMappedClassifier, J48
    >>> iris = wekalike.load_dataset("iris")
    >>> fitted = InputMappedClassifier(base=J48()).fit(iris)
    >>> str(fitted.predict_labels(iris.select([3, 2, 1, 0, 4]))[0])
    'Iris-setosa'
    """

    min_rows = 0

    ignore_case: Annotated[bool, Option("-I", "Match attribute names in any letter case.")] = False
    no_report: Annotated[bool, Option("-M", "Do not print how attributes were matched.")] = False
    trim: Annotated[bool, Option("-trim", "Ignore blanks around attribute names.")] = False
    model_file: Annotated[
        str | None, Option("-L", "A model saved by -d, to use in place of training.", codec=FILE)
    ] = None
    base: Base = default_scheme("weka.classifiers.rules.ZeroR")

    def capabilities(self) -> Handles:
        return (
            ~Handles(0) if self.model_file else self.base.capabilities() | Handles.UNLABELLED_ROWS
        )

    def fit_as_given(self, data: Dataset) -> Fitted:
        model = self.train(self.admit(data))
        return Fitted(scheme=self, header=model.base.header, model=model)

    def train(self, data: Dataset) -> InputMappedModel:
        return InputMappedModel(
            base=_load(self.model_file) if self.model_file else self.base.fit(data),
            training_header=data.header,
            source_file=self.model_file,
            ignores_case=self.ignore_case,
            trims=self.trim,
            reports=not self.no_report,
        )


def _load(path: str) -> Fitted:
    from wekalike.plugin.files import load_model

    return load_model(path, Fitted)
