"""Result rows as one table: their keys, their columns, and the table as a data set."""

import time
from collections.abc import Iterable, Sequence

import numpy as np

from wekalike.data import Attribute, Dataset, Header, Kind
from wekalike.experiment.designs import CrossValidation, Design
from wekalike.experiment.scores import TEXTS, Row
from wekalike.learners.classifier import Classifier
from wekalike.options.words import join_options

DATE = "Date_time"

# WEKA tells versions of a class apart by these constants, and its tester shows them in names.
_VERSION_IDS = {
    "AdaBoostM1": -1178107808933117974,
    "AdditiveRegression": -2368937577670527151,
    "AttributeSelectedClassifier": -1151805453487947577,
    "Bagging": -115879962237199703,
    "BayesNet": 746037443258775954,
    "CVParameterSelection": -6529603380876641265,
    "ClassificationViaRegression": 4500023123618669859,
    "CostSensitiveClassifier": -110658209263002404,
    "DecisionStump": 1618384535950391,
    "DecisionTable": 2888557078165701326,
    "FilteredClassifier": -4523450618538717400,
    "GaussianProcesses": -8620066949967678545,
    "HoeffdingTree": 7117521775722396251,
    "IB1": -6152184127304895851,
    "IBk": -3080186098777067172,
    "Id3": -2693678647096322561,
    "InputMappedClassifier": 4901630631723287761,
    "IterativeClassifierOptimizer": -3665485256313525864,
    "J48": -217733168393644444,
    "JRip": -6589312996832147161,
    "KStar": 332458330800479083,
    "LMT": -1113212459618104943,
    "LWL": 1979797405383665815,
    "LinearRegression": -3364580862046573747,
    "Logistic": 3932117032546553727,
    "LogitBoost": -1105660358715833753,
    "M5P": -6118439039768244417,
    "M5Rules": -1746114858746563180,
    "MultiBoostAB": -6681619178187935148,
    "MultiClassClassifier": -3879602011542849141,
    "MultiScheme": 5710744346128957520,
    "MultilayerPerceptron": -5990607817048210779,
    "NaiveBayes": 5995231201785697655,
    "NaiveBayesMultinomial": 5932177440181257085,
    "NaiveBayesMultinomialUpdateable": -7204398796974263186,
    "NaiveBayesUpdateable": -5354015843807192221,
    "OneR": -3459427003147861443,
    "PART": 8121455039782598361,
    "REPTree": -9216785998198681299,
    "RandomCommittee": -9204394360557300093,
    "RandomForest": 1116839470751428698,
    "RandomSubSpace": 1278172513912424947,
    "RandomTree": -9051119597407396024,
    "RandomizableFilteredClassifier": -4523466618555717333,
    "RegressionByDiscretization": 5066426153134050378,
    "RotationForest": -3255631880798499936,
    "SGD": -3732968666673530290,
    "SMO": -6585883636378691736,
    "SMOreg": -7149606251113102827,
    "SimpleLinearRegression": 1679336022895414137,
    "SimpleLogistic": 7397710626304705059,
    "Stacking": 5134738557155845452,
    "Vote": -637891196294399624,
    "VotedPerceptron": -1072429260104568698,
    "ZeroR": 48055541465867954,
}


def key_columns(design: Design) -> list[str]:
    fold = ["Key_Fold"] if isinstance(design, CrossValidation) else []
    scheme = ["Key_Scheme", "Key_Scheme_options", "Key_Scheme_version_ID"]
    return ["Key_Dataset", "Key_Run", *fold, *scheme]


def scheme_keys(scheme: Classifier) -> list[str]:
    """The name, the options and the version, which is 0 for a scheme that WEKA lacks."""
    version = _VERSION_IDS.get(type(scheme).__name__, 0)
    return [scheme.full_name(), join_options(scheme.options()), str(version)]


def leading_cells(design: Design, data_name: str, run: int, fold: int, scheme: list[str]) -> Row:
    """The keys and the date. `scheme` is from `scheme_keys`, and folds count from 1."""
    place = [run, fold] if isinstance(design, CrossValidation) else [run]
    keys = [data_name, *map(str, place), *scheme]
    date = float(time.strftime("%Y%m%d.%H%M", time.gmtime()))
    return {**dict(zip(key_columns(design), keys, strict=True)), DATE: date}


def all_columns(rows: Iterable[Iterable[str]]) -> list[str]:
    """Every column that some row has, in the order of first appearance."""
    layouts = dict.fromkeys(map(tuple, rows))
    return list(dict.fromkeys(column for layout in layouts for column in layout))


def holds_text(column: str) -> bool:
    return column.startswith("Key_") or column in TEXTS


def results_dataset(columns: Sequence[str], rows: Sequence[Row]) -> Dataset:
    """Texts are nominal, with labels in the order of first appearance."""
    attributes = []
    cells = np.empty((len(rows), len(columns)))
    for place, column in enumerate(columns):
        values = [row.get(column) for row in rows]
        if not holds_text(column):
            attributes.append(Attribute(column))
            cells[:, place] = values
            continue
        labels = [label for label in dict.fromkeys(values) if isinstance(label, str)]
        indices: dict[object, int] = {label: index for index, label in enumerate(labels)}
        attributes.append(
            Attribute.nominal(column, labels) if labels else Attribute(column, Kind.STRING)
        )
        cells[:, place] = [indices.get(value, np.nan) for value in values]
    pools = {place: () for place, attribute in enumerate(attributes) if attribute.is_pooled}
    return Dataset(Header("InstanceResultListener", tuple(attributes)), cells, pools=pools)
