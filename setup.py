"""Finds the packages and kernels. Everything else is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

SOURCE_ROOTS = {"wekalike": Path(), "wekalike_plugins": Path("plugins")}
SHARED_RUNTIME = "wekalike.native._runtime"
# A fused multiply-add rounds once where WEKA rounds twice, which changes results.
COMPILER_FLAGS = (
    ["/O2", "/fp:precise"] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]
)
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
}


class IncrementalBuild(build_ext):
    """Compiles on all cores, and in a checkout only the kernels that changed."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self) -> None:
        if self.editable_mode:
            self.build_lib = "build/editable"
        super().run()


def find_kernels() -> list[Extension]:
    kernels = [Extension(SHARED_RUNTIME, sources=[], extra_compile_args=COMPILER_FLAGS)]
    shared_headers = sorted(Path("wekalike/native").glob("*.h"))
    for package, root in SOURCE_ROOTS.items():
        for source in sorted((root / package).rglob("*.pyx")):
            headers = [*shared_headers, *sorted(source.parent.glob("*.h"))]
            kernel = Extension(
                ".".join(source.relative_to(root).with_suffix("").parts),
                sources=[source.as_posix()],
                depends=[header.as_posix() for header in headers],
                include_dirs=["wekalike/native", source.parent.as_posix()],
                extra_compile_args=COMPILER_FLAGS,
            )
            kernels.append(kernel)
    return kernels


if __name__ == "__main__":
    setup(
        packages=[
            *find_packages(include=["wekalike", "wekalike.*"]),
            *find_packages("plugins"),
            "wekalike.arff_data",
        ],
        ext_modules=cythonize(
            find_kernels(),
            include_path=[".", "plugins"],
            build_dir="build/cython",
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=SHARED_RUNTIME,
        ),
        cmdclass={"build_ext": IncrementalBuild},
    )
