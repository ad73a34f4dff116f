"""Predictions as separated values."""

from typing import Annotated

from wekalike.plugin import Header, Option
from wekalike.plugin.evaluation import Prediction, PredictionFormat
from wekalike.plugin.files import csv_field, is_formula, output_separator
from wekalike.plugin.java import unescape


class CSV(PredictionFormat):
    """Lists predictions separated by commas or tabs, with ARFF's quoting.

    A field that holds the separator is in double quotes, and a formula in single ones.

    For plain labels, use `wekalike predict`.
    """

    endings = (".csv", ".tsv")

    use_tab: Annotated[bool, Option("-use-tab", "Separate by tabs.")] = False

    def head(self, header: Header) -> str:
        fields = ["inst#", "actual", "predicted", "error"]
        if header.class_attribute.is_nominal and self.distribution:
            fields += ["distribution", *[""] * (header.outputs - 1)]
        elif header.class_attribute.is_nominal:
            fields.append("prediction")
        names = [self._guarded(header.names[index]) for index in self.shown_columns(header)]
        return self._line(fields, names)

    def entry(self, prediction: Prediction) -> str:
        if prediction.data.header.class_attribute.is_nominal:
            number, _, label = prediction.actual_label.partition(":")
            if self._separator in label:
                label = prediction.data.header.classes[int(prediction.actual)]
            fields = [
                self._guarded(f"{number}:{label}"),
                self._guarded(prediction.predicted_label),
                "+" if prediction.is_wrong else "",
                *self.scores(prediction),
            ]
        else:
            fields = self.number_texts(prediction)
        shown = [self._shown(text) for text in prediction.shown.values()]
        return self._line([str(prediction.number), *fields], shown)

    @property
    def _separator(self) -> str:
        return "\t" if self.use_tab else output_separator(self.file)

    def _shown(self, text: str) -> str:
        is_quoted = text.startswith("'") and self._separator in text
        return self._guarded(unescape(text[1:-1]) if is_quoted else text)

    def _guarded(self, text: str) -> str:
        """WEKA prints text raw, even if it breaks the row or a spreadsheet would run it."""
        breaks_row = any(mark in text for mark in (self._separator, "\n", "\r"))
        return csv_field(text, self._separator) if breaks_row or is_formula(text) else text

    def _line(self, fields: list[str], shown: list[str]) -> str:
        if self.has_range and not shown:
            shown = [""]
        return self._separator.join([*fields, *shown]) + "\n"
