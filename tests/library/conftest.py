import textwrap

import pytest

PLUGIN = '''
    import numpy as np
    from wekalike.plugin import Classifier, Floats, Model

    class Guess(Model):
        chances: Floats

        def distribution(self, data):
            return np.tile(self.chances, (len(data), 1))

    class {name}(Classifier):
        """{summary}"""

        def train(self, data):
            return Guess(chances=np.full(data.header.outputs, 1 / data.header.outputs))
'''


@pytest.fixture(autouse=True)
def _forget_plugins(forget_plugins):
    pass


@pytest.fixture
def write_plugin():
    """Write a small working classifier to a file."""

    def write(path, name, summary="Guesses."):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(PLUGIN).format(name=name, summary=summary))

    return write
