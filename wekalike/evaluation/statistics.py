"""The result of an evaluation: its statistics, and the forms in which it shows itself."""

from wekalike.evaluation.pooled import PooledStatistics
from wekalike.evaluation.scored import Scored

__all__ = ["Evaluation", "Scored"]


class Evaluation(PooledStatistics):
    """Statistics pooled over all scored rows, which print as WEKA's report."""

    def __str__(self) -> str:
        from wekalike.evaluation.report import report_text

        return report_text(self)

    def _repr_html_(self) -> str:
        from wekalike.evaluation.preview import evaluation_html

        return evaluation_html(self)

    def __repr__(self) -> str:
        name = "accuracy" if self.is_nominal else "root_mean_squared_error"
        return f"<Evaluation of {len(self.actual)} rows: {name} {getattr(self, name):.4f}>"

    def predictions(self) -> dict[str, list[object]]:
        """The columns that `--predictions` writes, in the data's order, by their names."""
        from wekalike.evaluation.prediction_columns import held_out_columns

        return {name: list(cells) for name, cells in held_out_columns(self)}
