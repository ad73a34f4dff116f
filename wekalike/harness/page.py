"""The page that `--html` writes of one run: its plots, its figures and its model."""

from wekalike.evaluation.preview import evaluation_html
from wekalike.harness.options import DEFAULT_FOLDS, ClassifierRun, Mode
from wekalike.harness.page_plots import plots_of, shows_whole_matrix
from wekalike.harness.runner import Outcome
from wekalike.markup.notebook import model_html
from wekalike.markup.page import page, paragraph, section
from wekalike.plots import figure_html, gallery, plots_or_advice


def run_page(run: ClassifierRun, outcome: Outcome) -> str:
    fitted, header = outcome.model, outcome.model.header
    parts = []
    if outcome.held_out or outcome.on_training:
        result = outcome.last_evaluation
        positive = fitted.positive_label
        if run.positive is not None:
            positive = header.classes.index(run.positive)
        threshold = fitted.threshold
        plots = plots_of(result, positive, threshold) if result.classified > 0 else []
        figures: list[str] = []

        def draw_all() -> str:
            figures.extend(figure_html(*plot) for plot in plots)
            return gallery(figures)

        parts.append(paragraph(f"Scored on {_scored_rows(run)}."))
        if plots:
            parts.append(plots_or_advice(draw_all))
        is_drawn = bool(figures) and shows_whole_matrix(result)
        parts.append(section("Statistics", evaluation_html(result, with_matrix=not is_drawn)))
    model = model_html(str(fitted.scheme), fitted.describe(), fitted.model.graph(header))
    title = f"{fitted.scheme.display_name()} on {header.relation}"
    return page(title, *parts, section("Model", model))


def _scored_rows(run: ClassifierRun) -> str:
    if run.mode is not Mode.CROSS_VALIDATION:
        return f"the {run.mode.value}"
    folding = f" {run.folding}" if run.folding else ""
    return f"the held-out rows of a {run.folds or DEFAULT_FOLDS}-fold cross-validation{folding}"
