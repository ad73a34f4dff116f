"""How a Debian x86-64 machine compiles for each platform, and runs its Python."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PYTHON = "3.11"
GLIBC_TAGS = ("manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 45)))
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*words: str | Path, **options) -> None:
    subprocess.run(words, check=True, **options)


class Linux:
    """Linux x86-64, and what the other platforms share with it."""

    name = "linux-x86_64"
    conda_name = "linux-64"
    pip_tags = tuple(f"{tag}_x86_64" for tag in GLIBC_TAGS)
    compiler = "gcc"
    site_packages = f"lib/python{PYTHON}/site-packages"
    default_tests = ("tests/parity",)

    def __init__(self, work: Path) -> None:
        self.prefix = work / self.name

    def install_python(self) -> None:
        source = ["--platform", self.conda_name, "--channel", "conda-forge"]
        run("micromamba", "create", "-qy", "--prefix", self.prefix, *source, f"python={PYTHON}")

    def install(self, *requirements: str | Path) -> None:
        """Install wheels alone, so that no compiler can take part."""
        target = [f"--platform={tag}" for tag in self.pip_tags]
        target += [f"--python-version={PYTHON}", f"--target={self.prefix / self.site_packages}"]
        options = ["--upgrade", "--no-compile", "--only-binary=:all:"]
        run(*PIP, "install", *options, *target, *requirements)

    def install_for_tests(self, wheel: Path) -> None:
        self.install(wheel, "pytest")

    def build_variables(self) -> dict[str, str]:
        return {
            "CC": self.compiler,
            "CFLAGS": f"-fwrapv -DNDEBUG -I{self.prefix}/include/python{PYTHON}",
            "LDSHARED": f"{self.compiler} -shared -s",
        }

    def build_settings(self) -> str:
        """Lines for the section build_ext of setuptools' configuration."""
        return "libraries = m"

    @contextmanager
    def python(self) -> Iterator[list[str | Path]]:
        """The command that starts the platform's Python."""
        yield [self.prefix / f"bin/python{PYTHON}"]


class LinuxArm(Linux):
    name = "linux-aarch64"
    conda_name = "linux-aarch64"
    pip_tags = tuple(f"{tag}_aarch64" for tag in GLIBC_TAGS)
    compiler = "aarch64-linux-gnu-gcc"

    @contextmanager
    def python(self) -> Iterator[list[str | Path]]:
        emulator = ["qemu-aarch64", "-cpu", "cortex-a76", "-L", "/usr/aarch64-linux-gnu"]
        yield [*emulator, self.prefix / f"bin/python{PYTHON}"]


class Windows(Linux):
    """MinGW compiles the vector code, which MSVC cannot."""

    name = "win-amd64"
    conda_name = "win-64"
    pip_tags = ("win_amd64",)
    compiler = "x86_64-w64-mingw32-gcc-win32"
    site_packages = "Lib/site-packages"
    # Dask waits for ever for two equal readings of Windows' coarse clock, which Wine never gives.
    default_tests = ("tests", "--ignore=tests/experiment/test_cluster.py")
    # MinGW's own versions round differently from Microsoft's, enough to change an SMO model.
    _FROM_MICROSOFT = ("log", "exp", "pow", "lgamma", "fma", "getenv")
    # Wine 8 lacks the library that Rust's extension modules take random bytes from.
    _RANDOM_BYTES = """
        int SystemFunction036(void *, unsigned);
        int ProcessPrng(void *to, unsigned long long size) { return SystemFunction036(to, size); }
    """

    def install_python(self) -> None:
        super().install_python()
        library = self.prefix / "bcryptprimitives.dll"
        run(self.compiler, "-shared", "-xc", "-", "-o", library, input=self._RANDOM_BYTES.encode())
        exports = self.prefix / "microsoft.def"
        exports.write_text(
            "\n".join(["LIBRARY ucrtbase.dll", "EXPORTS", *self._FROM_MICROSOFT, ""])
        )
        run("x86_64-w64-mingw32-dlltool", "-d", exports, "-l", self.prefix / "libmicrosoft.a")

    def install_for_tests(self, wheel: Path) -> None:
        # pip reads markers such as os_name == 'nt' for the machine that it runs on.
        marked = ("colorama", "distlib", "filelock", "psutil", "tzdata", "tzlocal")
        self.install(f"{wheel}[all]", "pytest", "hypothesis", "onnxruntime", *marked)
        # It is pure Python, and has no wheel.
        run(
            *PIP,
            "install",
            "--upgrade",
            f"--target={self.prefix / self.site_packages}",
            "liac-arff",
        )

    def build_variables(self) -> dict[str, str]:
        return {
            "CC": self.compiler,
            "CFLAGS": f"-fwrapv -DNDEBUG -DMS_WIN64 -I{self.prefix}/include",
            "LDSHARED": f"{self.compiler} -shared -s -static-libgcc",
        }

    def build_settings(self) -> str:
        return f"link_objects = {self.prefix}/python3.dll {self.prefix}/libmicrosoft.a"

    @contextmanager
    def python(self) -> Iterator[list[str | Path]]:
        variables = [
            f"WINEPREFIX={self.prefix}-wine",
            "WINEDEBUG=-all",
            # NumPy needs Microsoft's C runtime, which comes with this Python.
            "WINEDLLOVERRIDES=ucrtbase=n,b;mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d",
        ]
        Path(f"{self.prefix}-wine").mkdir(exist_ok=True)
        # Wine's services would hold a pipe open for ever.
        with Path(os.devnull).open("r+b") as nothing:
            detached = {"stdin": nothing, "stdout": nothing, "stderr": nothing}
            run("env", *variables, "wineserver", "--persistent", **detached)
            try:
                run("env", *variables, "wine", "wineboot", "--init", **detached)
                # Its pipes behave as those of Windows 10, and a pool of processes must know that.
                run("env", *variables, "wine", "winecfg", "-v", "win10", **detached)
                yield ["env", *variables, "wine", self.prefix / "python.exe"]
            finally:
                run("env", *variables, "wineserver", "--kill")


PLATFORMS = {"linux": Linux, "arm": LinuxArm, "windows": Windows}
