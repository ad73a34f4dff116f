"""Principal components as an evaluator, which ranks attributes of its own making."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, FilterModel, FittedFilter, Floats, Header, Option
from wekalike.plugin.java import num
from wekalike.plugin.selection import Assessment, Evaluator
from wekalike_plugins.common.recoding import features_header, with_features
from wekalike_plugins.filters.unsupervised.attribute import principal_components as pca

_BACK_NOTE = (
    "\nPC space transformed back to original space.\n"
    "(Note: can't evaluate attributes in the original space)\n"
)


class Reconstruction(FilterModel):
    """The rows as the kept components give them, in the units of the attributes."""

    components: pca.Components
    output: Header

    def transform(self, data: Dataset) -> Dataset:
        model = self.components
        return with_features(data, self.output, model.restored(model.scores(data)))


class PrincipalComponents(Evaluator):
    """Makes principal components, and ranks those: by the variance that is left after each.

    Its search is Ranker. The class, which is the last attribute unless -c names another, is kept
    out of the components. Give -c 0 for data without a class.

    References
    ----------
    Jolliffe (2002), Principal Component Analysis, second edition.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import PrincipalComponents
    >>> iris = wekalike.load_dataset("iris")
    >>> wekalike.searches.Ranker().select(PrincipalComponents(name_terms=1), iris).names
    ['-0.581petallength...', '0.926sepalwidth...']
    """

    handles = pca.PrincipalComponents.handles
    supervised = False

    center_only: pca.CenterOnly = False
    variance: pca.VarianceCovered = 0.95
    name_terms: pca.NameTerms = 5
    back: Annotated[
        bool, Option("-O", "Turn the kept components back into the attributes, less their noise.")
    ] = False

    def assess(self, data: Dataset) -> Assessment:
        scheme = pca.PrincipalComponents(
            center_only=self.center_only,
            variance=self.variance,
            name_terms=self.name_terms,
            skip_checks=self.skip_checks,
        )
        components, matrix, centred = scheme.analyse(data)
        covered = np.cumsum(components.eigenvalues)[: components.vectors.shape[1]]
        text = self._text(components, matrix, covered)
        model: FilterModel
        if self.back:
            relation, names = f"{data.header.relation}->PC->original space", components.columns
            output, merits = features_header(relation, names, data.header), np.ones(len(names))
            model = Reconstruction(components=components, output=output)
        else:
            relation = centred.header.relation + pca.RELATION_SUFFIX
            output = replace(components.output, relation=relation)
            model, merits = components, 1 - covered / components.total_variance
        fitted = FittedFilter(scheme=scheme, header=data.header, output=output, model=model)
        return Assessment(output, merits, text, fitted)

    def _text(self, model: pca.Components, matrix: Floats, covered: Floats) -> str:
        whole, count = model.total_variance, len(covered)
        values = model.eigenvalues[:count]
        variances = np.column_stack([values, values / whole, covered / whole])
        return (
            "\tPrincipal Components Attribute Transformer\n\n"
            f"{'Covariance' if self.center_only else 'Correlation'} matrix\n"
            f"{_lines(matrix, 2, 6, ' ', ('',) * len(matrix))}"
            "\n\neigenvalue\tproportion\tcumulative\n"
            + _lines(variances, 5, 9, "\t", model.output.names[:count])
            + "\nEigenvectors\n"
            + "".join(f" V{number + 1}\t" for number in range(count))
            + "\n"
            + _lines(model.vectors, 4, 7, "\t", model.columns)
            + _BACK_NOTE * self.back
        )


def _lines(table: Floats, decimals: int, width: int, gap: str, names: tuple[str, ...]) -> str:
    return "".join(
        "".join(num(cell, decimals, width=width) + gap for cell in row) + f"{name}\n"
        for row, name in zip(table.tolist(), names, strict=True)
    )
