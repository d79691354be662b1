"""The wheel's commands. They stand outside the package, so that starting one does not import NumPy."""

import importlib.util
import os
import sys


def native_folder() -> str:
    """In an editable installation the package has two folders, and only one has what was compiled."""
    spec = importlib.util.find_spec("plybase")
    for folder in (spec and spec.submodule_search_locations) or []:
        if os.path.isdir(native := os.path.join(folder, "native")):
            return native
    raise ImportError("plybase lacks its compiled part; install it with pip")


def _run(name: str) -> None:
    os.execv(os.path.join(native_folder(), "bin", name), [name, *sys.argv[1:]])


def query() -> None:
    _run("plybase")


def build() -> None:
    _run("plybase-build")
