from wekalike_plugins.classifiers.trees._c45.workspace import Workspace
from wekalike_plugins.classifiers.trees._j48.draft import Draft

class Descent(Workspace):
    def __init__(self, draft: Draft) -> None: ...
