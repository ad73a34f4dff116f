"""The listing of `-p`."""

from wekalike.plugin import Header
from wekalike.plugin.evaluation import Prediction, PredictionFormat
from wekalike.plugin.java import align_right


class PlainText(PredictionFormat):
    """Lists predictions in aligned columns."""

    def head(self, header: Header) -> str:
        text = "    inst#     actual  predicted "
        if not header.class_attribute.is_nominal:
            text += "     error"
        else:
            text += "error distribution" if self.distribution else "error prediction"
        if self.has_range:
            text += f" ({','.join(header.names[index] for index in self.shown_columns(header))})"
        return text + "\n"

    def entry(self, prediction: Prediction) -> str:
        width = 7 + self.places
        if prediction.data.header.class_attribute.is_nominal:
            fields = [
                align_right(prediction.actual_label, width),
                align_right(prediction.predicted_label, width),
                "  +  " if prediction.is_wrong else "     ",
                ",".join(self.scores(prediction)),
            ]
        else:
            fields = self.number_texts(prediction, width=width)
        shown = f"({','.join(prediction.shown.values())})" if prediction.shown else ""
        return " ".join([f"{prediction.number:>9}", *fields, shown]) + "\n"
