"""Bases and helpers for meta-classifiers."""

from wekalike.ensembles.averaging import (
    Average,
    AveragedModel,
    Voting,
    add_distribution,
    members_text,
    normalised,
)
from wekalike.ensembles.committee import Committee, Iterations, Slots, array_bytes
from wekalike.ensembles.members import (
    Members,
    check_members,
    combined_inputs,
    fit_for_labels,
    ignores_weights,
    resampled_by_weight,
    reseeded,
    shared_capabilities,
)
from wekalike.ensembles.wrapper import Preparing, WrappedModel, Wrapper, check_chain
from wekalike.evaluation.sampling import Bootstrap, data_seeded_random, weights_differ
from wekalike.learners.fitting import fit_and_use
from wekalike.learners.model import predictions_from
from wekalike.parallel import thread_count

__all__ = [
    "Average",
    "AveragedModel",
    "Bootstrap",
    "Committee",
    "Iterations",
    "Members",
    "Preparing",
    "Slots",
    "Voting",
    "WrappedModel",
    "Wrapper",
    "add_distribution",
    "array_bytes",
    "check_chain",
    "check_members",
    "combined_inputs",
    "data_seeded_random",
    "fit_and_use",
    "fit_for_labels",
    "ignores_weights",
    "members_text",
    "normalised",
    "predictions_from",
    "resampled_by_weight",
    "reseeded",
    "shared_capabilities",
    "thread_count",
    "weights_differ",
]
