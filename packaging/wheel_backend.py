"""Builds the wheel for pip (PEP 517), with CMake.

The package has no extension module, so its wheel is just an installation in a zip file. Needing no
build tool from a package index lets `pip install` work from a checkout or a git URL without a network.
"""

from __future__ import annotations

import base64
import fnmatch
import hashlib
import io
import os
import re
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSION = re.findall(r"^  VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(), re.M)[0]
NAME = f"plybase-{VERSION}"
METADATA = f"""Metadata-Version: 2.1
Name: plybase
Version: {VERSION}
Summary: Exact values for every position of small board games
Requires-Python: >=3.9
Requires-Dist: numpy>=1.21
Classifier: Operating System :: POSIX :: Linux
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

"""
ENTRY_POINTS = "[console_scripts]\nplybase = plybase_programs:run\nplybase-build = plybase_programs:run\n"


def install_native(build: Path, native: Path, libraries: str) -> None:
    subprocess.run(["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
                    "-DPLYBASE_TESTS=OFF", "-DPLYBASE_WHEEL=ON", "-DCMAKE_INSTALL_LIBDIR=lib",
                    f"-DPLYBASE_WHEEL_LIBRARIES={libraries}", "--log-level=WARNING"], check=True)
    # pip builds in a new folder each time, which a compiler cache must be told.
    subprocess.run(["cmake", "--build", build, "--parallel", str(len(os.sched_getaffinity(0)))], check=True,
                   env={**os.environ, "CCACHE_BASEDIR": str(ROOT)})
    subprocess.run(["cmake", "--install", build, "--component", "wheel", "--strip", "--prefix", native],
                   check=True, stdout=subprocess.DEVNULL)
    # A wheel cannot hold links, so each library takes the name that it is loaded by.
    links = {link: link.resolve() for link in (native / "lib").iterdir() if link.is_symlink()}
    for link, target in links.items():
        link.unlink()
        if link.suffix != ".so":
            shutil.copy(target, link)
    for target in set(links.values()):
        target.unlink()


def record_line(file: Path, folder: Path) -> str:
    content = file.read_bytes()
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{file.relative_to(folder)},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: dict[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    """The settings are `platform`, for the tag, and `libraries`, a folder that has those to bundle."""
    settings = config_settings or {}
    tag = "py3-none-" + settings.get("platform", re.sub(r"\W", "_", sysconfig.get_platform()))
    build = ROOT / ("build-portable-wheel" if "platform" in settings else "build-wheel")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary) / "wheel"
        shutil.copytree(ROOT / "bindings/python", folder,
                        ignore=shutil.ignore_patterns("CMakeLists.txt", "__pycache__"))
        install_native(build, folder / "plybase/native", settings.get("libraries", ""))
        about = folder / f"{NAME}.dist-info"
        about.mkdir()
        (about / "METADATA").write_bytes(METADATA.encode() + (ROOT / "README.md").read_bytes())
        (about / "WHEEL").write_text(
            f"Wheel-Version: 1.0\nGenerator: plybase\nRoot-Is-Purelib: false\nTag: {tag}\n")
        shutil.copy(build / "packaging/THIRD-PARTY-NOTICES.txt", about)
        (about / "entry_points.txt").write_text(ENTRY_POINTS)
        files = sorted(file for file in folder.rglob("*") if file.is_file())
        (about / "RECORD").write_text(
            "".join(record_line(file, folder) for file in files) + f"{about.name}/RECORD,,\n")
        with zipfile.ZipFile(Path(wheel_directory) / f"{NAME}-{tag}.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
            for file in *files, about / "RECORD":
                wheel.write(file, file.relative_to(folder))
    return f"{NAME}-{tag}.whl"


def is_source(file: Path) -> bool:
    """By .gitignore, whose patterns are plain enough to need no git."""
    parts = file.relative_to(ROOT).parts
    for pattern in [".git", *(ROOT / ".gitignore").read_text().split()]:
        names = ["/".join(parts)] if pattern.startswith("/") else parts[-1:]
        if fnmatch.filter(names, pattern.strip("/")):
            return False
    return parts != ("PKG-INFO",)


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    archive = Path(sdist_directory).resolve() / f"{NAME}.tar.gz"

    def if_source(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        file = ROOT / Path(entry.name).relative_to(NAME)
        entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        return entry if file == ROOT or is_source(file) else None

    with tarfile.open(archive, "w:gz") as sdist:
        sdist.add(ROOT, NAME, filter=if_source)
        about = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        about.size = len(METADATA)
        sdist.addfile(about, io.BytesIO(METADATA.encode()))
    return archive.name
