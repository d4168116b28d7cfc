"""For each seed on its input, referees that game again and prints the CPU seconds and the commands.

It is run on other checkouts too, with their own `benchmarks.recordings`, so it imports nothing else.
"""

import gc
import sys
from time import thread_time

from benchmarks.recordings import seated, whole_game

for line in sys.stdin:
    commands = whole_game(int(line)).commands
    recording = seated(int(line))
    gc.freeze()  # Or the collector would go through all the games recorded so far.
    began = thread_time()
    for seat, command in commands:
        recording.do(seat, command)
    print(thread_time() - began, len(commands), flush=True)
