"""Programs that write to a terminal."""

import contextlib
import errno
import os
import pty
import subprocess


@contextlib.contextmanager
def on_a_terminal(words, stream, **options):
    """The process, and the pieces of what it writes to that stream, until it ends."""
    ours, theirs = pty.openpty()
    with subprocess.Popen(words, **{stream: theirs}, **options) as process, open(ours, "rb", 0) as terminal:
        os.close(theirs)
        yield process, pieces(terminal)


def pieces(terminal):
    # A terminal hands its text over in pieces of any size, even after the writer has gone. EIO is its end.
    try:
        while piece := terminal.read(4096):
            yield piece
    except OSError as error:
        if error.errno != errno.EIO:
            raise
