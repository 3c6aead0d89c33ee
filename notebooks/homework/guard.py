"""marks.py runs this in a student's kernel, so that one cell cannot spoil the rest."""

import _thread
import faulthandler
import os
import sys
import threading
import time
from pathlib import Path

import psutil
from IPython.core.getipython import get_ipython

MOST_BYTES = 10**9


def guard_the_next_cell(number: int, seconds: float, log: str) -> None:
    """Stop it after `seconds` of processor time, which a busy machine does not use up.

    The file `log` gets a line when the cell begins, is stopped, and ends.
    """
    shell = get_ipython()
    assert shell
    folder, sleep, streams = os.getcwd(), time.sleep, (sys.stdout, sys.stderr)
    nowhere, ended = open(os.devnull, "w", encoding="utf-8"), threading.Event()

    def note(event: str) -> None:
        with Path(log).open("a", encoding="utf-8") as file:
            print(event, number, file=file)

    def watch() -> None:
        deadline = time.process_time() + seconds
        while not ended.wait(0.2):
            is_huge = psutil.Process().memory_info().rss > MOST_BYTES
            if time.process_time() > deadline or is_huge:
                note("stopped")
                _thread.interrupt_main()

    def begin(_: object) -> None:
        shell.events.unregister("pre_run_cell", begin)
        shell.events.register("post_run_cell", end)
        note("began")
        sys.stdout = sys.stderr = nowhere
        time.sleep = lambda seconds: None
        # If an interrupt cannot end the cell, this ends the kernel.
        faulthandler.dump_traceback_later(12 * seconds, exit=True, file=nowhere)
        threading.Thread(target=watch, daemon=True).start()

    def end(_: object) -> None:
        ended.set()
        shell.events.unregister("post_run_cell", end)
        faulthandler.cancel_dump_traceback_later()
        time.sleep, (sys.stdout, sys.stderr) = sleep, streams
        os.chdir(folder)
        note("ended")

    for name in "exit", "quit":  # IPython's own would end the kernel.
        shell.user_ns[name] = sys.exit
    shell.events.register("pre_run_cell", begin)
