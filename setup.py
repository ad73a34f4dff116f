"""Finds the packages and kernels. Everything else is in pyproject.toml."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

SOURCE_ROOTS = {"wekalike": Path(), "wekalike_plugins": Path("plugins")}
SHARED_RUNTIME = "wekalike.native._runtime"
# A fused multiply-add rounds once where WEKA rounds twice, which changes results.
GCC_FLAGS = ["-O3", "-g0", "-ffp-contract=off"]
MSVC_FLAGS = ["/O2", "/fp:precise"]
# One wheel serves Python 3.11 and later. Free-threaded Pythons have no stable ABI.
STABLE_ABI = "bdist_wheel" in sys.argv and not sysconfig.get_config_var("Py_GIL_DISABLED")
STABLE_ABI_MACROS = [
    ("Py_LIMITED_API", "0x030B0000"),
    ("PyByteArray_AS_STRING", "PyByteArray_AsString"),
    ("PyByteArray_GET_SIZE", "PyByteArray_Size"),
]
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

    def build_extension(self, ext: Extension) -> None:
        ext.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        super().build_extension(ext)

    def get_ext_filename(self, fullname: str) -> str:
        name = super().get_ext_filename(fullname)
        # setuptools names a file for the machine that builds it, even in a cross build.
        is_for_windows = sysconfig.get_platform().startswith("win")
        return name.replace(".abi3.so", ".pyd") if is_for_windows else name


def find_kernels() -> list[Extension]:
    kernels = [Extension(SHARED_RUNTIME, sources=[])]
    shared_headers = sorted(Path("wekalike/native").glob("*.h"))
    for package, root in SOURCE_ROOTS.items():
        for source in sorted((root / package).rglob("*.pyx")):
            headers = [*shared_headers, *sorted(source.parent.glob("*.h"))]
            kernel = Extension(
                ".".join(source.relative_to(root).with_suffix("").parts),
                sources=[source.as_posix()],
                depends=[header.as_posix() for header in headers],
                include_dirs=["wekalike/native", source.parent.as_posix()],
            )
            kernels.append(kernel)
    return kernels


if __name__ == "__main__":
    extensions = cythonize(
        find_kernels(),
        include_path=[".", "plugins"],
        build_dir="build/cython",
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED_RUNTIME,
    )
    if STABLE_ABI:
        for extension in extensions:
            extension.py_limited_api = True
            extension.define_macros = STABLE_ABI_MACROS
    setup(
        packages=[
            *find_packages(include=["wekalike", "wekalike.*"]),
            *find_packages("plugins"),
            "wekalike.arff_data",
        ],
        ext_modules=extensions,
        options={"bdist_wheel": {"py_limited_api": "cp311"}} if STABLE_ABI else {},
        cmdclass={"build_ext": IncrementalBuild},
    )
