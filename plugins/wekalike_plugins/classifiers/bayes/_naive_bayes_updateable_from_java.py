"""A NaiveBayesUpdateable that WEKA saved."""

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject
from wekalike_plugins.classifiers.bayes import _naive_bayes_from_java
from wekalike_plugins.classifiers.bayes.naive_bayes_updateable import NaiveBayesUpdateable


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    return _naive_bayes_from_java.convert(saved, header, NaiveBayesUpdateable)
