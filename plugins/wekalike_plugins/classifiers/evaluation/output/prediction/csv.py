"""Predictions as separated values."""

from typing import Annotated

from wekalike.plugin import Header, Option, Prediction, PredictionFormat, quote


class CSV(PredictionFormat):
    """Lists predictions separated by commas or tabs, with ARFF's quoting.

    For a file that spreadsheets and pandas read, use `wekalike predict`.
    """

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
            number, colon, label = prediction.predicted_label.partition(":")
            fields = [
                prediction.actual_label,
                number + colon + self._guarded(label),
                "+" if prediction.is_wrong else "",
                *self.scores(prediction),
            ]
        else:
            fields = [self.number_text(value) for value in prediction.numbers]
        return self._line([str(prediction.number), *fields], list(prediction.shown.values()))

    @property
    def _separator(self) -> str:
        return "\t" if self.use_tab else ","

    def _guarded(self, text: str) -> str:
        """WEKA prints these raw, even when that breaks the row."""
        return quote(text) if any(mark in text for mark in (self._separator, "\n", "\r")) else text

    def _line(self, fields: list[str], shown: list[str]) -> str:
        if self.has_range and not shown:
            shown = [""]
        return self._separator.join([*fields, *shown]) + "\n"
