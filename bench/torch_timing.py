"""What the scripts that time torch.compile share.

Compiling takes most of the time, so several processes do it at once. They take turns on the GPU.
"""
from __future__ import annotations

import contextlib
import multiprocessing
import os
import statistics
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.synchronize import Lock
from typing import Any

import torch

TYPES = {"f32": torch.float32, "bf16": torch.bfloat16}
REPLAYS = 2
ROUNDS = 15
MOST_WORKERS = 16
BYTES_PER_WORKER = 6 << 30

gpu_lock: Lock


@contextlib.contextmanager
def turn_on_gpu() -> Iterator[None]:
    """No other process uses the GPU until the work that starts in here has finished."""
    with gpu_lock:
        yield
        torch.cuda.synchronize()


@contextlib.contextmanager
def compiled(function: Callable[..., Any], *arguments: Any) -> Iterator[Callable[[], Any]]:
    """Compiles and runs the call once, then gives it to the caller with a turn on the GPU."""
    with contextlib.ExitStack() as turn:
        # The first run times several launch shapes to pick one, so it needs the GPU to itself too.
        def compile_then_wait(graph: Any, examples: Any) -> Any:
            code = torch._dynamo.lookup_backend("inductor")(graph, examples)
            turn.enter_context(turn_on_gpu())
            return code

        torch.compiler.reset()
        fast = torch.compile(function, backend=compile_then_wait, fullgraph=True, dynamic=False)
        fast(*arguments)
        yield lambda: fast(*arguments)


def seconds_per_call(call: Callable[[], object]) -> float:
    """The median time on the device. An untimed replay hides the host's latency."""
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(REPLAYS):
            call()
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    times: list[float] = []
    for _ in range(ROUNDS):
        graph.replay()
        start.record()
        graph.replay()
        stop.record()
        stop.synchronize()
        times.append(start.elapsed_time(stop) * 1e-3 / REPLAYS)
    return statistics.median(times)


def start_worker(lock: Lock) -> None:
    global gpu_lock
    gpu_lock = lock


def answer_each_line(measure: Callable[[str], str]) -> None:
    """Prints what `measure` makes of each line of standard input, in order."""
    cases = list(sys.stdin)
    if not torch.cuda.is_available():
        print("torch.compile is skipped, this PyTorch finds no GPU", file=sys.stderr)
        return
    free_bytes, _ = torch.cuda.mem_get_info()
    workers = max(1, min(MOST_WORKERS, os.cpu_count() or 1, free_bytes // BYTES_PER_WORKER))
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, start_worker, (context.Lock(),)) as pool:
        for line in pool.map(measure, cases):
            print(line, flush=True)
