from wekalike_plugins.common.c45.router import Router
from wekalike_plugins.common.c45.sample import Sample
from wekalike_plugins.common.c45.workspace import Workspace

class Tabulator(Workspace):
    def __init__(self, sample: Sample, router: Router) -> None: ...
