"""Predictions as an XML document."""

import math
from collections.abc import Iterator

from wekalike.plugin import Header
from wekalike.plugin.data import cell_text
from wekalike.plugin.evaluation import Prediction, PredictionFormat
from wekalike.plugin.java import num
from wekalike_plugins.classifiers.evaluation.output.prediction._markup import as_text

# The document type is part of the format that WEKA's users parse.
_PROLOGUE = """\
<?xml version="1.0" encoding="utf-8"?>

<!DOCTYPE predictions
[
  <!ELEMENT predictions (prediction*)>
  <!ATTLIST predictions version CDATA "3.9.7">
  <!ATTLIST predictions name CDATA #REQUIRED>

  <!ELEMENT prediction ((actual_label,predicted_label,error,(prediction|distribution),\
attributes?)|(actual_value,predicted_value,error,attributes?))>
  <!ATTLIST prediction index CDATA #REQUIRED>

  <!ELEMENT actual_label ANY>
  <!ATTLIST actual_label index CDATA #REQUIRED>
  <!ELEMENT predicted_label ANY>
  <!ATTLIST predicted_label index CDATA #REQUIRED>
  <!ELEMENT error ANY>
  <!ELEMENT prediction ANY>
  <!ELEMENT distribution (class_label+)>
  <!ELEMENT class_label ANY>
  <!ATTLIST class_label index CDATA #REQUIRED>
  <!ATTLIST class_label predicted (yes|no) "no">
  <!ELEMENT actual_value ANY>
  <!ELEMENT predicted_value ANY>
  <!ELEMENT attributes (attribute+)>
  <!ELEMENT attribute ANY>
  <!ATTLIST attribute index CDATA #REQUIRED>
  <!ATTLIST attribute name CDATA #REQUIRED>
  <!ATTLIST attribute type (numeric|date|nominal|string|relational) #REQUIRED>
]
>

"""


class XML(PredictionFormat):
    """Lists predictions as XML."""

    endings = (".xml",)

    def head(self, header: Header) -> str:
        return f'{_PROLOGUE}<predictions version="3.9.7" name="{as_text(header.relation)}">\n'

    def entry(self, prediction: Prediction) -> str:
        header = prediction.data.header
        if header.class_attribute.is_nominal:
            lines = list(self._label_lines(prediction))
        else:
            tags = ("actual_value", "predicted_value", "error")
            lines = list(map(_element, tags, self.number_texts(prediction)))
        if self.has_range:
            lines.append("<attributes>")
            for index, text in prediction.shown.items():
                name, kind = header.names[index], header.attributes[index].kind.value
                lines.append(
                    "  " + _element("attribute", text, index=index + 1, name=name, type=kind)
                )
            lines.append("</attributes>")
        body = "".join(f"    {line}\n" for line in lines)
        return f'  <prediction index="{prediction.number}">\n{body}  </prediction>\n'

    def foot(self) -> str:
        return "</predictions>\n"

    def _label_lines(self, prediction: Prediction) -> Iterator[str]:
        header = prediction.data.header
        actual = cell_text(prediction.data, header.class_position, prediction.actual)
        predicted = (
            prediction.predicted_label.partition(":")[2] if prediction.is_classified else "?"
        )
        yield _element("actual_label", actual, index=_number(prediction.actual))
        yield _element("predicted_label", predicted, index=_number(prediction.predicted))
        yield _element("error", "yes" if prediction.is_wrong else "no")
        if not self.distribution:
            yield _element("prediction", self.scores(prediction)[0])
            return
        yield "<distribution>"
        for index, chance in enumerate(prediction.chances):
            mark = {"predicted": "yes"} if index == prediction.predicted else {}
            yield "  " + _element("class_label", num(chance, self.places), index=index + 1, **mark)
        yield "</distribution>"


def _number(class_cell: float) -> int:
    return 1 if math.isnan(class_cell) else int(class_cell) + 1


def _element(tag: str, text: str, /, **attributes: object) -> str:
    pairs = "".join(f' {name}="{as_text(str(value))}"' for name, value in attributes.items())
    return f"<{tag}{pairs}>{as_text(text)}</{tag}>"
