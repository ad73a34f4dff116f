from wekalike.plugin import Ints
from wekalike_plugins.classifiers.trees._j48.draft import Draft

def prune_on_held_out(draft: Draft, held_out_rows: Ints) -> None: ...
