from wekalike_plugins.classifiers.trees._c45.router import Router
from wekalike_plugins.classifiers.trees._c45.sample import Sample
from wekalike_plugins.classifiers.trees._c45.workspace import Workspace

class Tabulator(Workspace):
    def __init__(self, sample: Sample, router: Router) -> None: ...
