"""One run of a clusterer from the command line, and its report."""

import sys

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.clustering.clusterer import Clusterer, FittedClusterer
from wekalike.clustering.evaluation import ClusterEvaluation
from wekalike.clustering.options import ClustererRun, parse_run
from wekalike.data import Dataset
from wekalike.data.text import cell_text
from wekalike.errors import OptionError, warn
from wekalike.evaluation.folds import shuffled_folds
from wekalike.files import write_text
from wekalike.formats.new_rows import NewRows
from wekalike.formats.output import check_output_name
from wekalike.harness.inputs import print_roles, read_training_data
from wekalike.java.arithmetic import total
from wekalike.java.numbers import num
from wekalike.java.random import Random
from wekalike.options.ranges import range_indices
from wekalike.parallel import parallel_map
from wekalike.scheme.paths import declare_options

_HEADING = "\n\n=== Clustering stats for {} data ===\n\n"
_REMOVAL = "-weka.filters.unsupervised.attribute.Remove-R{}"


def run_clusterer(scheme: type[Clusterer], words: list[str]) -> None:
    run, own_words = parse_run(words)
    check_output_name(run.html_file, "--html", (".html",))
    if run.save_file:
        from wekalike.store import check_model_path

        check_model_path(run.save_file)
    fitted, training, test = (
        _loaded(run, own_words) if run.load_file else _fit(run, scheme, own_words)
    )
    shown = test if test is not None else training
    assert shown is not None
    on_training = None if training is None else _evaluate_training(fitted, training)
    on_test = None if test is None else fitted.evaluate(test)
    last = on_test or on_training
    assert last is not None
    if run.listed is not None and not last.comparison:
        text = _listing(shown, last.clusters, run.listed)
    else:
        text = _report(fitted, on_training, on_test)
        if run.folds and training is not None and test is None:
            text += _folds_text(run, fitted, training, last)
    _write_files(run, fitted)
    if run.html_file:
        from wekalike.clustering.page import run_page

        write_text(run.html_file, run_page(fitted, shown, last, are_new=test is not None))
    sys.stdout.write(text + "\n")


def chosen_scheme(run: ClustererRun, scheme: type[Clusterer], words: list[str]) -> Clusterer:
    clusterer = scheme.from_options(words)
    return clusterer if run.in_batch else clusterer.row_by_row()


def cross_validated_likelihood(scheme: Clusterer, data: Dataset, folds: int, seed: int) -> float:
    """The mean log density of the held-out rows."""
    random = Random(seed)
    splits = shuffled_folds(random.shuffled(random.permutation(len(data))), folds, random)

    def score(number: int) -> Floats | None:
        train, test = splits[number]
        return scheme.fit(data.take(train)).log_densities(data.take(test))

    scored = parallel_map(score, range(folds), progress=True)
    densities = np.concatenate([each for each in scored if each is not None])
    return total(densities[~np.isnan(densities)]) / len(data)


def _fit(
    run: ClustererRun, scheme: type[Clusterer], words: list[str]
) -> tuple[FittedClusterer, Dataset | None, Dataset | None]:
    clusterer = chosen_scheme(run, scheme, words)
    declare_options(run, clusterer)
    data = _training_data(run)
    rows = NewRows(run.test_file, data.header) if run.test_file else None
    _listed_columns(data, run.listed or "0")  # A bad range is refused before the work.
    fitted = clusterer.fit(data)
    return fitted, data, None if rows is None else _new_rows(rows, fitted)


def _loaded(run: ClustererRun, words: list[str]) -> tuple[FittedClusterer, None, Dataset]:
    from wekalike.harness.saved import load_for_run

    declare_options(run)
    fitted = load_for_run(str(run.load_file), FittedClusterer, None, words, None)
    rows = NewRows(str(run.test_file or run.training_file), fitted.header)
    return fitted, None, _new_rows(rows, fitted)


def _training_data(run: ClustererRun) -> Dataset:
    path = str(run.training_file)
    data = read_training_data(path, run.target, run, needs_class=False)
    if run.infer:
        print_roles(data.header)
    if data.header.class_index is None or run.class_position == "-1":
        return data.with_class(None)
    target = data.header.class_attribute
    if flag := run.flag_against_class:
        raise OptionError(
            f"{path} names the class {target.name!r}, which does not go with {flag}. Add -c -1 to "
            "treat it as an attribute."
        )
    if not target.is_nominal:
        raise OptionError(
            f"Clusters are compared with labels, and {target.name!r} is {target.kind.value}. Give "
            "it to --nominal as well, or leave it out with --ignore."
        )
    if run.listed is not None:
        warn("-p has no effect beside a class. To leave a column out, use --ignore.")
    return data.with_relation(data.header.relation + _REMOVAL.format(data.header.class_index + 1))


def _new_rows(rows: NewRows, fitted: FittedClusterer) -> Dataset:
    """The model's columns, with the values that the file has."""
    arranged = rows.arranged(fitted.inputs)
    return arranged.select(arranged.header.feature_indices)


def _evaluate_training(fitted: FittedClusterer, data: Dataset) -> ClusterEvaluation:
    clusters, densities = fitted.training_clusters(data), fitted.log_densities(data)
    return ClusterEvaluation.of(clusters, fitted.cluster_count, densities, data)


def _report(
    fitted: FittedClusterer, training: ClusterEvaluation | None, test: ClusterEvaluation | None
) -> str:
    heading = _HEADING.format("training")
    if training and training.comparison:
        return f"{heading}{fitted}{training}"
    text = f"{fitted}{heading}{training or ''}"
    return f"{text}{_HEADING.format('testing')}{test}" if test else text


def _folds_text(
    run: ClustererRun, fitted: FittedClusterer, data: Dataset, result: ClusterEvaluation
) -> str:
    if result.log_likelihood is None or not run.folds:
        warn("-x scores a density. Use EM, or wrap the scheme in MakeDensityBasedClusterer.")
        return ""
    likelihood = cross_validated_likelihood(fitted.scheme, data, run.folds, run.seed)
    return f"\n{run.folds} fold CV Log Likelihood: {num(likelihood, 4, width=6)}\n"


def _listed_columns(data: Dataset, listed: str) -> list[int]:
    return [] if listed == "0" else sorted(set(range_indices(listed, data.header.names)))


def _listing(data: Dataset, clusters: Ints, listed: str) -> str:
    columns = [
        [cell_text(data, column, value) for value in data.column(column).tolist()]
        for column in _listed_columns(data, listed)
    ]
    cells = [f"({','.join(row)})" for row in zip(*columns, strict=True)] or [""] * len(data)
    return "".join(
        f"{row} {'Unclustered' if cluster < 0 else cluster} {cells[row]}\n"
        for row, cluster in enumerate(clusters.tolist())
    )


def _write_files(run: ClustererRun, fitted: FittedClusterer) -> None:
    if run.save_file:
        from wekalike.store import save_model

        save_model(fitted, run.save_file)
    if run.graph_file:
        if (graph := fitted.model.graph(fitted.header)) is None:
            warn(f"{fitted.scheme.display_name()} has no graph, so -g writes nothing.")
        else:
            write_text(run.graph_file, graph + "\n")
