"""A classifier over the features that are made from columns with roles."""

from wekalike.plugin import (
    Base,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Job,
    default_scheme,
)
from wekalike.plugin.ensembles import Preparing, WrappedModel
from wekalike.plugin.roles import Encoding, learn_encoding, roles_text


class EncodedModel(WrappedModel):
    encoding: Encoding
    base: Fitted

    @property
    def wrapped(self) -> Fitted:
        return self.base

    def base_rows(self, data: Dataset) -> Dataset:
        return self.encoding.transform(data)

    def predict(self, data: Dataset) -> Floats:
        return self.base.predict(self.encoding.transform(data))

    def describe(self, header: Header) -> str:
        roles = roles_text(header)
        return f"{roles}\n\n{self.base.describe()}" if roles else self.base.describe()

    def measures(self, header: Header) -> dict[str, float]:
        return self.base.measures()

    def summary(self, header: Header) -> str | None:
        return self.base.model.summary(self.base.header)

    def inputs(self, header: Header) -> Inputs:
        inputs, output = self.base.inputs, self.encoding.output
        used = {inputs.header.names[column] for column in inputs.used}
        outputs = [column for column, name in enumerate(output.names) if name in used]
        return self.encoding.inputs(header, None if inputs.is_lenient else outputs)

    def validate(self, header: Header) -> None:
        self.encoding.validate(header)
        if self.base.header.class_attribute != header.class_attribute:
            raise ValueError("the base predicts another class")


class EncodedClassifier(Preparing):
    """Turns IDs, dates, text and many-valued labels into features, then trains a classifier.

    It is put around any classifier whose data has such roles, so it seldom has to be named. The
    features are learnt from the training rows alone.

    Learnt figures
    --------------
    `fitted.model.encoding.output` is the header of the features, and `fitted.model.base` the
    classifier that was trained on them. `fitted.measures()` are that classifier's.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import J48
    >>> data = wekalike.load_dataset("iris")
    >>> J48().fit(data, roles=wekalike.Roles(ignore="1-3")).model.base.header.feature_indices
    (0,)
    """

    takes_roles = True

    base: Base = default_scheme("weka.classifiers.trees.J48")

    def capabilities(self) -> Handles:
        return self.base.capabilities()

    def accepted(self) -> Handles:
        """A column with a role may be of any kind. The base checks what is left after encoding."""
        return self.base.accepted() | Handles.ANY_ATTRIBUTES | Handles.ATTRIBUTE_WEIGHTS

    def check_header(self, header: Header) -> None:
        kept = [
            column
            for column, attribute in enumerate(header.attributes)
            if column == header.class_index or not (attribute.needs_encoding or attribute.is_pooled)
        ]
        self.base.check_header(Dataset.empty(header).select(kept).header)

    def display_name(self) -> str:
        return self.base.display_name()

    def prepare(self, data: Dataset) -> tuple[Encoding, Job]:
        nominal = Handles.NOMINAL_ATTRIBUTES in self.base.capabilities()
        encoding, encoded = learn_encoding(data, nominal=nominal, keep_text=self.base.reads_text)
        return encoding, Job(self.base, encoded)

    def assemble(self, preparation: Encoding, base: Fitted) -> EncodedModel:
        return EncodedModel(encoding=preparation, base=base)
