"""The result of `compare`."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from wekalike.data import Dataset
from wekalike.errors import OptionError
from wekalike.experiment.comparison.figures import write_figures
from wekalike.experiment.comparison.layouts import LAYOUTS
from wekalike.experiment.comparison.report import report_html, table_html
from wekalike.experiment.comparison.run_results import RunResults
from wekalike.experiment.comparison.table import Entry, Table, WinTieLoss, build_table
from wekalike.experiment.comparison.wilcoxon import WilcoxonTest
from wekalike.files import PathLike, write_text
from wekalike.plots import check_file_format

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Every fold's scores, and a view of them: one metric, tested against one base.

    `comparison["iris", "J48"]` is an entry with `mean`, `deviation`, `values`, `p_value`,
    `verdict`, `rank`, `chosen` and `failure`. `print` gives the table.
    """

    _runs: RunResults
    metric: str | None = None
    base: int | str | None = None
    alpha: float = 0.05

    def __str__(self) -> str:
        return self.format("text")

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(self.schemes)} on {', '.join(self.datasets)}>"

    def _repr_html_(self) -> str:
        return table_html(self._table)

    def __getitem__(self, names: tuple[str, str]) -> Entry:
        dataset, scheme = names
        if dataset not in self.datasets or scheme not in self.schemes:
            raise KeyError(
                f"{names}: the data sets are {self.datasets}, the schemes {self.schemes}"
            )
        return self._table.lines[self.datasets.index(dataset)].entries[self.schemes.index(scheme)]

    @property
    def datasets(self) -> list[str]:
        return [data.name for data in self._runs.plan.data]

    @property
    def schemes(self) -> list[str]:
        return [scheme.label for scheme in self._runs.plan.schemes]

    @property
    def mean_ranks(self) -> dict[str, float]:
        return dict(zip(self.schemes, self._table.mean_ranks, strict=True))

    @property
    def records(self) -> dict[str, WinTieLoss]:
        """The wins, ties and losses of each scheme against the base."""
        table = self._table
        others = ((at, label) for at, label in enumerate(self.schemes) if at != table.base)
        return {label: table.record(at) for at, label in others}

    @property
    def wilcoxon(self) -> dict[str, WilcoxonTest]:
        """Each scheme's test against the base over the data sets, with Holm's correction."""
        return {self.schemes[at]: test for at, test in self._table.tests_against_base.items()}

    @property
    def positive(self) -> dict[str, str | None]:
        """Each data set's positive label, if it has one."""
        return {data.name: data.positive for data in self._runs.plan.data}

    @property
    def failures(self) -> dict[tuple[str, str], str]:
        """Why a scheme has no result, by data set and scheme."""
        return {
            (self.datasets[place.data], self.schemes[place.scheme]): failure
            for place in self._runs.plan.places
            if (failure := self._runs.failure(place))
        }

    @property
    def results(self) -> Dataset:
        """A row for each fold, with the columns of WEKA's Experimenter and a few more."""
        return self._runs.dataset()

    def to_pandas(self) -> "pd.DataFrame":
        """`results` as a frame."""
        from wekalike.interop.frames import to_pandas

        return to_pandas(self.results)

    def view(
        self,
        metric: str | None = None,
        *,
        base: int | str | None = None,
        alpha: float | None = None,
    ) -> Self:
        """The same results by another metric, base or significance level. Nothing is run."""
        return replace(
            self,
            metric=metric or self.metric,
            base=self.base if base is None else base,
            alpha=self.alpha if alpha is None else alpha,
        )

    def format(self, layout: str) -> str:
        """The table as `text`, `csv`, `markdown` or `latex`."""
        check_layout(layout)
        return LAYOUTS[layout](self._table)

    def write_report(self, path: PathLike) -> None:
        """One self-contained HTML file with the table and the plots."""
        write_text(path, report_html(self._table))

    def write_figures(self, folder: PathLike, format: str = "pdf") -> list[Path]:
        """Save each plot of the report as a `pdf`, `svg` or `png` file, and return their paths."""
        check_file_format(format)
        return write_figures(self._table, Path(folder), format)

    @cached_property
    def _table(self) -> Table:
        return build_table(self._runs, self.metric, self.base, self.alpha)


def check_layout(layout: str) -> None:
    if layout not in LAYOUTS:
        raise OptionError(f"The format must be one of {', '.join(LAYOUTS)}, not {layout!r}.")
