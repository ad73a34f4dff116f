"""Peak memory of text classification, in a 3-fold cross-validation.

    python -m benchmarks.text_memory

20,000 generated documents of 200 words each draw on 50,000 words by Zipf's law. One word in ten
comes from a part of the vocabulary that belongs to the document's class.
"""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import WEKALIKE, measure, print_head, table_row

DOCUMENTS, LENGTH, VOCABULARY, CLASSES = 20_000, 200, 50_000, 4
FILTER = f"StringToWordVector -W {VOCABULARY} -C"
LEARNERS = ["NaiveBayesMultinomial", "SMO"]


def write_documents(path: Path) -> None:
    chance = np.random.default_rng(1)
    shares = 1 / np.arange(10, VOCABULARY + 10)
    words = chance.choice(VOCABULARY, (DOCUMENTS, LENGTH), p=shares / shares.sum())
    labels = chance.integers(CLASSES, size=DOCUMENTS)
    topical = words - words % CLASSES + labels[:, None]
    words = np.where(chance.random(words.shape) < 0.1, topical, words)
    with path.open("w") as file:
        file.write("@relation documents\n@attribute text string\n")
        file.write(f"@attribute topic {{{','.join(map(str, range(CLASSES)))}}}\n@data\n")
        for row, label in zip(words, labels, strict=True):
            file.write(f"'{' '.join(f'w{word}' for word in row)}',{label}\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        write_documents(Path(name, "documents.arff"))
        print_head("Learner", "Peak, MB")
        for learner in LEARNERS:
            words = ["FilteredClassifier", "-t", "documents.arff", "-x", "3", "-F", FILTER]
            run = measure([*WEKALIKE, *words, "-W", learner], Path(name), most_runs=1)
            print(table_row(learner, f"{run.peak_megabytes:,.0f}"), flush=True)


if __name__ == "__main__":
    main()
