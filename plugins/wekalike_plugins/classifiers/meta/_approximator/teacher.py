"""Asking the teacher for labels."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import Bools, DataError, Dataset, Fitted, Floats, Ints, Random
from wekalike.plugin.ensembles import Voting
from wekalike.plugin.java import row_totals
from wekalike_plugins.classifiers.meta.ada_boost_m1 import BoostedModel
from wekalike_plugins.common.network.tables import indicators, row_maxima, uniform


class Labels(NamedTuple):
    targets: Floats  # class shares, or a column of numbers
    winners: Ints  # the leading class, drawn at random among equals; 0 for a numeric class
    answered: Bools  # False where the teacher leaves the row unclassified


class Teacher(NamedTuple):
    fitted: Fitted
    by_votes: bool  # Label by the members' votes, if there are members, not by the distribution.
    scalar: bool  # Give the leading class everything.

    def label(self, data: Dataset, random: Random) -> Labels:
        if not data.header.class_attribute.is_nominal:
            numbers = self.fitted.distribution(data)
            return Labels(numbers, np.zeros(len(data), dtype=np.intp), np.isfinite(numbers[:, 0]))
        shares = self._shares(data)
        totals = row_totals(shares)
        answered = (totals > 0) & np.isfinite(totals)
        winners = random_winners(shares, random)
        if self.fitted.threshold is not None:
            winners[answered] = self.fitted.decide(shares[answered])
        if self.scalar:
            return Labels(indicators(winners, shares.shape[1]), winners, answered)
        return Labels(shares / np.where(answered, totals, 1)[:, None], winners, answered)

    def require_answers(self, answered: Bools) -> None:
        if not answered.any():
            raise DataError(
                f"The teacher, {self.fitted.scheme.display_name()}, leaves every row unclassified, "
                "so there is nothing to learn from it."
            )

    def _shares(self, data: Dataset) -> Floats:
        model = self.fitted.model
        # Boosting's distribution is an exponential of its votes, and close to 0 or 1 everywhere.
        if isinstance(model, Voting) and (self.by_votes or isinstance(model, BoostedModel)):
            return model.vote_shares(data.blanked())
        return self.fitted.distribution(data)


def random_winners(shares: Floats, random: Random) -> Ints:
    """The column of each row's largest share, drawn at random among equals."""
    leads = shares == row_maxima(shares)
    winners: Ints = leads.argmax(axis=1)
    tied = np.flatnonzero(row_totals(leads.astype(np.float64)) > 1)
    winners[tied] = (leads[tied] * uniform(random, len(tied), shares.shape[1])).argmax(axis=1)
    return winners
