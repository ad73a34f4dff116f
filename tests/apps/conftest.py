import csv
import datetime

import numpy as np
import pytest


@pytest.fixture
def export(tmp_path):
    """The name of a raw export. One in six has left, mostly among those who pay much."""
    random = np.random.default_rng(1)
    with (tmp_path / "export.csv").open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["Customer ID", "joined", "fee", "left"])
        for row in range(400):
            joined = datetime.date(2024, 1, 1) + datetime.timedelta(int(random.integers(400)))
            fee = 1000 + 100 * int(random.integers(10))
            left = random.random() < (0.4 if fee > 1500 else 0.01)
            writer.writerow([f"C{row}", joined, f"${fee:,}.00", int(left)])
    return "export.csv"
