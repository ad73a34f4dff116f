"""Tuning any options of a scheme for any metric."""

import itertools
import math
from typing import Annotated

from wekalike.plugin import (
    Base,
    Classifier,
    Dataset,
    Header,
    Option,
    OptionError,
    Random,
    default_scheme,
)
from wekalike.plugin.evaluation import METRIC, choose_scorer, text_table
from wekalike.plugin.options import text_codec
from wekalike_plugins.classifiers.meta._tuning.option_paths import keyword_path, with_settings
from wekalike_plugins.classifiers.meta._tuning.parameters import Parameter, grid, sample
from wekalike_plugins.classifiers.meta._tuning.search import (
    best_first,
    candidate_scores,
    check_candidate_count,
)
from wekalike_plugins.classifiers.meta._tuning.tuner import Tuner, TunerModel

_MOST_SHOWN = 10


def _checked(text: str) -> str:
    Parameter.parse(text)
    return text.strip()


class TuneModel(TunerModel):
    criterion: str
    paths: tuple[str, ...]
    settings: tuple[tuple[str, ...], ...]  # the best first
    scores: tuple[float, ...]
    chosen_numbers: tuple[float, ...]

    def describe(self, header: Header) -> str:
        if not self.paths:
            return f"No option was tuned.\n\n{self.member}"
        pairs = zip(self.settings[:_MOST_SHOWN], self.scores, strict=False)
        rows = ([*words, "?" if math.isnan(score) else f"{score:#.4g}"] for words, score in pairs)
        table = "\n".join(text_table([[*self.paths, self.criterion], *rows], ">", indent=2))
        return (
            f"Tuned for the cross-validated {self.criterion}, "
            f"over {len(self.settings)} settings. The best:\n\n{table}\n\n"
            f"{self.summary(header)}\n\n{self.member}"
        )

    def summary(self, header: Header) -> str:
        return "Chosen: " + ", ".join(map("{}={}".format, self.paths, self.settings[0]))

    def tuned_values(self, header: Header) -> dict[str, float]:
        names = (f"Chosen_{path}" for path in self.paths)
        return super().tuned_values(header) | dict(zip(names, self.chosen_numbers, strict=True))

    def validate(self, header: Header) -> None:
        super().validate(header)
        widths = {len(self.paths), len(self.chosen_numbers), *map(len, self.settings)}
        if len(widths) != 1 or not self.settings:
            raise ValueError("the settings do not fit the options that were tuned")


class Tune(Tuner):
    """Tries values for a scheme's options, and keeps those that cross-validate best.

    Each `-P` names an option by its flag or keyword, with a dot to reach into a part, and gives a
    list or a range. The whole grid is tried, or with `-N` a seeded sample. The best setting is
    then trained on all rows.

    Learnt figures
    --------------
    `Chosen_PATH` in `fitted.measures()` is the value chosen for each path. `fitted.model.settings`
    and `fitted.model.scores` hold all that were tried, the best first, and `fitted.model.member`
    is the fitted base.

    References
    ----------
    James Bergstra and Yoshua Bengio (2012), Random Search for Hyper-Parameter Optimization.
    Journal of Machine Learning Research 13.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import Tune
    >>> tune = Tune(base="SMO -K RBFKernel", parameters=["C=1,10", "kernel.gamma=0.01..1:2:log"])
    >>> tune.fit(wekalike.load_dataset("iris")).measures()["Chosen_kernel.gamma"]
    1.0
    """

    parameters: Annotated[
        tuple[str, ...],
        Option(
            "-P",
            "An option and its values: M=2,5,10 or C=0.1..0.5:5 or kernel.gamma=0.001..1:4:log.",
            codec=text_codec("PATH=VALUES", _checked),
        ),
    ] = ()
    samples: Annotated[
        int | None, Option("-N", "Try this many settings, drawn at random, and not all.", min=1)
    ] = None
    metric: Annotated[
        str | None,
        Option("--metric", "What to tune for (default: one that fits the class).", codec=METRIC),
    ] = None
    base: Base = default_scheme("weka.classifiers.trees.J48")

    def __post_init__(self) -> None:
        """Refuse a wrong path or value at once, and not in the middle of a long run."""
        super().__post_init__()
        parameters = self._parsed()
        check_candidate_count("Tune", self.samples or math.prod(each.size for each in parameters))
        paths = (f"{keyword_path(self.base, each.path)}." for each in parameters)
        for outer, inner in itertools.permutations(paths, 2):
            if inner.startswith(outer):
                raise OptionError(f"Tune would set {inner[:-1]} twice. Drop one -P.")
        first = {each.path: each.word(0, self.base) for each in parameters}
        for each in parameters:
            for place in each.telling_places():
                with_settings(self.base, first | {each.path: each.word(place, self.base)})

    def train(self, data: Dataset) -> TuneModel:
        scorer = choose_scorer(data, self.metric, self.positive)
        data, splits = self.folded(data)
        parameters = self._parsed()
        paths = tuple(parameter.path for parameter in parameters)
        if self.samples is None:
            settings = grid(parameters, self.base)
        else:
            settings = sample(parameters, self.base, self.samples, Random(self.seed))
        candidates: list[Classifier] = [
            with_settings(self.base, dict(zip(paths, words, strict=True))) for words in settings
        ]
        scores = [math.nan]
        if paths:
            scores = candidate_scores(candidates, data, splits, lambda got: got.score(scorer))
        ranked = best_first(scores, lower_is_better=scorer.metric.lower_is_better)
        return TuneModel(
            member=candidates[ranked[0]].fit(data),
            criterion=str(scorer),
            paths=paths,
            settings=tuple(settings[place] for place in ranked),
            scores=tuple(scores[place] for place in ranked),
            chosen_numbers=tuple(map(Parameter.number, parameters, settings[ranked[0]])),
        )

    def _parsed(self) -> list[Parameter]:
        return [Parameter.parse(text) for text in self.parameters]
