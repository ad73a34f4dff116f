"""Builds the wheel. The platforms share one copy of the source, and so Cython's output."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from tools.wheels.platforms import PIP, Linux, run

CHECKOUT = Path(__file__).parents[2]


def export_last_commit(source: Path) -> None:
    """Write only the files that differ, so that only their kernels are compiled again."""
    archive = subprocess.check_output(["git", "-C", CHECKOUT, "archive", "HEAD"])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        members = {source / member.name: member for member in files if member.isfile()}
        for path, member in members.items():
            content = files.extractfile(member).read()
            if not path.exists() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            path.chmod(member.mode)
    for path in source.rglob("*"):
        if path.is_file() and path not in members and not path.is_relative_to(source / "build"):
            path.unlink()
            for copy in source.glob("build/lib.*"):
                (copy / str(path.relative_to(source)).removeprefix("plugins/")).unlink(True)


def build_wheel(platform: Linux, source: Path, jobs: int) -> Path:
    settings = platform.prefix / "setuptools.cfg"
    settings.write_text(f"[build_ext]\nparallel = {jobs}\n{platform.build_settings()}\n")
    variables = {
        **os.environ,
        **platform.build_variables(),
        "_PYTHON_HOST_PLATFORM": platform.name,
        "DIST_EXTRA_CONFIG": str(settings),
    }
    folder = platform.prefix / "dist"
    for stale in folder.glob("*.whl"):
        stale.unlink()
    options = ["--no-deps", "--no-build-isolation", "--wheel-dir", folder]
    run(*PIP, "wheel", *options, source, env=variables)
    (wheel,) = folder.glob("*.whl")
    if platform.name.startswith("linux"):
        # auditwheel finds the oldest glibc that the kernels run on, and names the wheel for it.
        repair = [sys.executable, "-m", "auditwheel", "repair", "--wheel-dir", folder, wheel]
        run(*repair, env={**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.defpath}"})
        wheel.unlink()
        (wheel,) = folder.glob("*.whl")
    return wheel
