import numpy as np
import pandas as pd
import pytest


def export(rows, seed):
    """Customers leave if they were last seen soon after joining, or wrote about a refund."""
    random = np.random.default_rng(seed)
    joined = pd.Timestamp("2021-01-01") + pd.to_timedelta(random.integers(0, 1500, rows), "D")
    stay, is_upset = random.integers(0, 100, rows), random.random(rows) < 0.2
    words = random.choice(["bill", "login", "address", "roaming", "thanks", "help"], (rows, 4))
    words[is_upset, 2] = "Refund!"
    return pd.DataFrame(
        {
            "Customer": [f"{seed}{row:04d}x" for row in range(rows)],
            "Joined": joined.strftime("%Y-%m-%d"),
            "Seen": (joined + pd.to_timedelta(stay, "D")).strftime("%d/%m/%Y"),
            "Zip": random.choice(["00501", "02134", "94105"], rows),
            "Fee": [f"${fee:,.2f}" for fee in random.uniform(5, 3000, rows)],
            "Left": ((stay < 25) | is_upset).astype(int),
            "Notes": [" ".join(each) for each in words],
        }
    )


@pytest.fixture
def customers(tmp_path):
    export(300, 1).to_csv(tmp_path / "customers.csv", index=False)
    export(100, 2).to_csv(tmp_path / "later.csv", index=False)
    return tmp_path / "customers.csv"
