"""Time and peak memory of text classification, beside WEKA.

    WEKA="java -cp weka.jar" python -m benchmarks.text

20,000 generated documents of 200 words each draw on 50,000 words by Zipf's law. One word in ten
comes from a part of the vocabulary that belongs to the document's class.
"""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import SIDE_BY_SIDE_TITLES, print_head, side_by_side, table_row

DOCUMENTS, LENGTH, VOCABULARY, CLASSES = 20_000, 200, 50_000, 4
FILTER = f"weka.filters.unsupervised.attribute.StringToWordVector -W {VOCABULARY} -C"
LEARNERS = ["bayes.NaiveBayesMultinomial", "functions.SMO"]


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
        print_head("Learner", *SIDE_BY_SIDE_TITLES)
        for learner in LEARNERS:
            words = ["weka.classifiers.meta.FilteredClassifier", "-t", "documents.arff"]
            words += ["-no-cv", "-o", "-F", FILTER, "-W", f"weka.classifiers.{learner}"]
            _, cells = side_by_side(words, Path(name))
            print(table_row(learner.partition(".")[2], *cells), flush=True)


if __name__ == "__main__":
    main()
