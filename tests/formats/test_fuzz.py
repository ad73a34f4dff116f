from itertools import islice
from random import Random
from types import SimpleNamespace

import pytest

from tools.fuzz.driver import fuzz, load_target
from tools.fuzz.mutation import mutants


@pytest.mark.parametrize("name", ["arff", "csv", "libsvm", "c45", "expression", "roles"])
def test_mutated_files_are_read_or_refused(name, tmp_path):
    target = load_target(name)
    seeds = target.seeds()
    assert fuzz(target, seeds, tmp_path).accepted == len(seeds)
    tally = fuzz(target, islice(mutants(seeds, target.WORDS, Random(1)), 150), tmp_path)
    assert tally.finds == {}
    assert tally.refused > 0


def test_the_fuzzer_keeps_what_it_finds(tmp_path):
    target = SimpleNamespace(run=lambda content, _: content[3])
    tally = fuzz(target, [b"long", b"ab", b"c"], tmp_path)
    assert [path.read_bytes() for path in tally.finds.values()] == [b"ab"]
