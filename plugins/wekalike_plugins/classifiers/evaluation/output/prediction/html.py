"""Predictions as a web page."""

from wekalike.plugin import Header
from wekalike.plugin.evaluation import Prediction, PredictionFormat
from wekalike_plugins.classifiers.evaluation.output.prediction._markup import as_text

_OPENING = """\
<html>
<head>
<title>Predictions for dataset {relation}</title>
</head>
<body>
<div align="center">
<h3>Predictions for dataset {relation}</h3>
<table border="1">
<tr>
"""


class HTML(PredictionFormat):
    """Lists predictions as an HTML table."""

    endings = (".html",)

    def head(self, header: Header) -> str:
        cells = [_cell(name) for name in ("inst#", "actual", "predicted", "error")]
        if header.class_attribute.is_nominal and self.distribution:
            cells.append(f'<td colspan="{header.outputs}">distribution</td>')
        elif header.class_attribute.is_nominal:
            cells.append(_cell("prediction"))
        if self.has_range:
            names = [header.names[index] for index in self.shown_columns(header)]
            cells += map(_cell, names or [""])
        return _OPENING.format(relation=as_text(header.relation)) + "".join(cells) + "</tr>\n"

    def entry(self, prediction: Prediction) -> str:
        header = prediction.data.header
        cells = [_cell(str(prediction.number))]
        if header.class_attribute.is_nominal:
            cells += [_cell(prediction.actual_label), _cell(prediction.predicted_label)]
            cells.append("<td>+</td>" if prediction.is_wrong else "<td>&nbsp;</td>")
            is_number = prediction.is_classified or not self.distribution
            cells += (_cell(score, is_number) for score in self.scores(prediction))
        else:
            cells += (_cell(text, True) for text in self.number_texts(prediction))
        for index, text in prediction.shown.items():
            cells.append(_cell(text, header.attributes[index].is_numeric))
        return f"<tr>{''.join(cells)}</tr>\n"

    def foot(self) -> str:
        return "</table>\n</div>\n</body>\n</html>\n"


def _cell(text: str, is_number: bool = False) -> str:
    opening = '<td align="right">' if is_number else "<td>"
    return f"{opening}{as_text(text)}</td>"
