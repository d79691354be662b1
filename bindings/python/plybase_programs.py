"""The wheel's commands. They stand outside the package, so that starting one does not import NumPy."""

import os
import sys


def run() -> None:
    name = os.path.basename(sys.argv[0])
    os.execv(os.path.join(os.path.dirname(__file__), "plybase/native/bin", name), [name, *sys.argv[1:]])
