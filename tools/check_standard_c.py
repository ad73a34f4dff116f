"""Checks that the kernels need none of GCC's extensions, which MSVC lacks.

It parses Cython's output as a compiler without them would see it: python -m tools.check_standard_c
"""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path

_SYSTEM_HEADERS = "Python structmember math float stdatomic stddef stdint stdio stdlib string errno"
_BUILTINS = "clz clzll ctz ctzll popcount popcountll prefetch expect cpu_supports shuffle"
_PRELUDE = "\n".join(
    [
        "#define PY_SSIZE_T_CLEAN",
        "#define Py_LIMITED_API 0x030B0000",
        "#define PyByteArray_AS_STRING PyByteArray_AsString",
        "#define PyByteArray_GET_SIZE PyByteArray_Size",
        *(f"#include <{name}.h>" for name in _SYSTEM_HEADERS.split()),
        "#undef __GNUC__",
        "#undef __has_attribute",
        "#undef __has_builtin",
        "#undef __SIZEOF_INT128__",
        "#pragma GCC poison __attribute__ __int128 __typeof__ __restrict__ __asm__",
        *(f"#pragma GCC poison __builtin_{name}" for name in _BUILTINS.split()),
        "unsigned char _BitScanForward64(unsigned long *, uint64_t);",
        "",
    ]
)
_MSVC_INTRINSICS = re.compile(r"#ifdef _MSC_VER\s+#include <intrin.h>")
_ERRORS = ("vla", "pointer-arith", "implicit-function-declaration")


def _sources(pattern: str) -> list[Path]:
    return [*Path("wekalike").rglob(pattern), *Path("plugins").rglob(pattern)]


def faults(kernel: Path) -> str:
    text = (Path("build/cython") / kernel.with_suffix(".c")).read_text()
    folders = [sysconfig.get_path("include"), *{header.parent for header in _sources("*.h")}]
    command = ["gcc", "-fsyntax-only", "-xc", "-", *(f"-I{folder}" for folder in folders)]
    command += [f"-Werror={name}" for name in _ERRORS]
    source = _PRELUDE + _MSVC_INTRINSICS.sub("#if 1", text)
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    return f"{kernel}:\n{done.stderr}" if done.returncode else ""


if __name__ == "__main__":
    kernels = _sources("*.pyx")
    sys.exit("".join(map(faults, kernels)) or print(f"{len(kernels)} kernels are standard C."))
