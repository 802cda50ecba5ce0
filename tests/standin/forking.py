"""Bot processes that are forked from one that has done the importing, which is most of a start."""

import asyncio
import multiprocessing
import os
import signal
import sys

from tests import launch


def _become(arguments, environment, folder, log, typed):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    with open(typed, encoding="utf-8") as sys.stdin:  # noqa: PTH123
        launch.run(*arguments)


class Fork:
    """As much of asyncio's `Process` as the tests use."""

    def __init__(self, arguments, environment, folder, log, typed):
        context, loop = multiprocessing.get_context("forkserver"), asyncio.get_running_loop()
        context.set_forkserver_preload(["tests.standin.preload", __name__])
        self._child = context.Process(target=_become, args=(arguments, environment, folder, log, typed))
        self._child.start()
        self.pid, self._ended = self._child.pid, asyncio.Event()
        loop.add_reader(self._child.sentinel, self._end)

    def _end(self):
        asyncio.get_running_loop().remove_reader(self._child.sentinel)
        self._child.join()
        self._ended.set()

    async def wait(self):
        await self._ended.wait()
        return self._child.exitcode

    def send_signal(self, number):
        if not self._ended.is_set():
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
