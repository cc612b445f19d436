"""Runs the bot again and again without paying for its imports each time.

Each line on standard input kills the running bot with SIGKILL and starts the next. The end of input kills
the last.
"""

import gc
import os
import signal
import sys

from bot import i18n
from bot.__main__ import main
from bot.app import create_bot
from bot.config import Settings
from bot.rules.eotw import odds

if __name__ == "__main__":
    create_bot(Settings())  # It connects to nothing, but imports the database's driver.
    i18n.has_message("done")
    odds.fill_table()
    gc.freeze()
    line = "start"
    while line:
        if (child := os.fork()) == 0:
            main([])
            os._exit(1)
        line = sys.stdin.readline()
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
