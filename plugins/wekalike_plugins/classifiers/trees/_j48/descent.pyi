from wekalike_plugins.classifiers.trees._j48.draft import Draft
from wekalike_plugins.common.c45.workspace import Workspace

class Descent(Workspace):
    def __init__(self, draft: Draft) -> None: ...
