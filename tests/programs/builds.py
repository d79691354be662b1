"""What the tests of large builds share."""

import os
import time
from pathlib import Path

from programs import digests

# As every release gives them.
RELEASED = {"tictactoe": "2217c63395cdb39f8402bb664ef07f94",
            "othello-4x4": "75af4c0cd932e25bc1316e3e07090c45",
            "othello-5x4": "ae4046591cbe5980050450cd87b8de12",
            "connect4-5x4": "0a0a95916b1c9033ddb4fb299da5d845",
            "mnk-4x4-4": "cea670055ba4da3872ffa079e77664cd"}
SMALL_SHARDS = os.environ | {"PLYBASE_TEST_GRAIN": "1000"}
SIMULATED_GPU = SMALL_SHARDS | {"PLYBASE_TEST_GPU_MEMORY": "2M"}


def is_as_released(*games):
    return digests("out.sqlite") == {game: RELEASED[game] for game in games}


def wait_for(pattern, process):
    while not list(Path().glob(pattern)):
        assert process.poll() is None
        time.sleep(0.002)
