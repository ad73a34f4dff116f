"""Fitting and predicting again and again takes no more memory, in Python or in a kernel."""

import ctypes
import functools
import gc
import platform
import sys

import pytest

from tools.small_options import small
from wekalike import set_threads
from wekalike.classifiers import ZeroR
from wekalike.discovery.registry import built_in_schemes
from wekalike.plugin.kinds import Learner, LearnerKind
from wekalike.scheme.kind import kind_of

pytestmark = [
    pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it asks glibc what is in use"),
    pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning"),
]
FITS = 2
MOST_BYTES_PER_FIT = 500
MOST_BLOCKS_PER_FIT = 5
ATTEMPTS = 8


class MallocInfo(ctypes.Structure):
    _fields_ = (
        ("before", ctypes.c_size_t * 4),
        ("mapped_bytes", ctypes.c_size_t),
        ("between", ctypes.c_size_t * 2),
        ("heap_bytes", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


@pytest.fixture(autouse=True, scope="module")
def _quick_collections():
    gc.freeze()
    yield
    gc.unfreeze()


@functools.cache
def libc():
    library = ctypes.CDLL(None)
    library.mallinfo2.restype = MallocInfo
    return library


def in_use():
    """The bytes that malloc has handed out, which kernels use, and Python's own blocks."""
    gc.collect()
    sys._clear_type_cache()
    info = libc().mallinfo2()
    return info.mapped_bytes + info.heap_bytes, sys.getallocatedblocks()


def leaks(scheme):
    """Caches fill up and then stop growing, but a leak shows in every round."""
    set_threads(1)
    subjects = kind_of(type(scheme)).subjects(scheme)
    for _ in range(ATTEMPTS):
        before = in_use()
        for subject in subjects * FITS:
            subject.trial(subject.training.compacted())
        grown_bytes, grown_blocks = (now - was for now, was in zip(in_use(), before, strict=True))
        if grown_bytes < FITS * MOST_BYTES_PER_FIT and grown_blocks < FITS * MOST_BLOCKS_PER_FIT:
            return False
    return True


@pytest.mark.parametrize(
    "scheme",
    [each for each in built_in_schemes(Learner) if isinstance(kind_of(each), LearnerKind)],
    ids=lambda scheme: scheme.full_name().removeprefix("weka."),
)
def test_no_built_in_leaks(scheme):
    assert not leaks(small(scheme))


def test_a_kilobyte_that_a_kernel_loses_is_seen():
    class LosesMemory(ZeroR):
        def train(self, data):
            libc().malloc(1000)
            return super().train(data)

    assert leaks(LosesMemory())
