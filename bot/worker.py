"""Long computations, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# One thread: each further one would take its turn at the interpreter lock ahead of the event loop.
_WORKER = ThreadPoolExecutor(1, thread_name_prefix="worker")


async def off_loop(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.get_running_loop().run_in_executor(_WORKER, partial(work, *args, **kwargs))
