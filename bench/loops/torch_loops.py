#!/usr/bin/env python3
"""Times the loops of kernels.cu under torch.compile.

Each line of standard input is a case, as `program cases` prints it:

    LOOP TYPE ROWS CELLS PITCH COMPONENTS BEGIN COUNT [BEGIN COUNT]...

with the outermost axis first. Each line of output is LOOP TYPE ROWS SECONDS CHECKSUM. The data and
the checksum are those of measure.h, so the program can verify that both did the same work.

Compiling takes most of the time, so several processes do it at once. They take turns on the GPU.
"""
from __future__ import annotations

import contextlib
import multiprocessing
import os
import statistics
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing.synchronize import Lock
from typing import Any

import torch
from torch import Tensor

TYPES = {"f32": torch.float32, "bf16": torch.bfloat16}
SEED_C, SEED_D, SEED_E, SEED_F, SEED_WEIGHTS, SEED_A = range(1, 7)
S = 0.25
REPLAYS = 2
ROUNDS = 15
MOST_WORKERS = 16
BYTES_PER_WORKER = 6 << 30

gpu_lock: Lock


@dataclass(frozen=True)
class Case:
    loop: str
    type: str
    rows: str
    cells: int
    pitch: int
    components: int
    ranges: tuple[tuple[int, int], ...]

    @staticmethod
    def parse(line: str) -> Case:
        loop, type_name, rows, *words = line.split()
        cells, pitch, components, *axes = map(int, words)
        ranges = tuple(zip(axes[::2], axes[1::2]))
        return Case(loop, type_name, rows, cells, pitch, components, ranges)

    def shaped(self, flat: Tensor) -> Tensor:
        return flat.view(-1, *[self.pitch] * (len(self.ranges) - 1))

    def window(self, array: Tensor, *shifts: int) -> Tensor:
        """The elements at the loop's indices plus the shifts, which are 0 if left out."""
        scale = self.components
        return array[tuple(
            slice((begin + shift) * scale, (begin + shift + count) * scale)
            for (begin, count), shift in zip(self.ranges, shifts or (0, 0, 0))
        )]


def new_values(case: Case, a: Tensor, c: Tensor, d: Tensor, e: Tensor, f: Tensor) -> Tensor:
    """What the loop stores in `a`, which is already a window, as a PyTorch user would write it."""
    at, pitch = case.window, case.pitch
    begin, count = case.ranges[-1]
    match case.loop:
        case "first_diff":
            return at(c, 1) - at(c)
        case "smooth_1d":
            return 0.33 * (at(c, -1) + at(c) + at(c, 1))
        case "hydro_1d":
            return S + at(c) * (S * at(d, 10) + S * at(d, 11))
        case "tridiag":
            return at(c) * (at(d) - at(e, -1))
        case "fir_8":
            return sum((d[tap] * at(c, tap) for tap in range(1, 8)), d[0] * at(c))
        case "clamp":
            product = at(c) * at(d)
            return torch.where((product < S) | (at(e) > 0.9), 0, product)
        case "masked":
            return torch.where(at(c) > 0.3, a + at(d), a)
        case "ramp":
            return at(c) + (torch.arange(begin, begin + count, device=c.device) * 1e-8).to(c.dtype)
        case "helper" | "view":
            return at(c) + S * at(d)
        case "bias_flat":
            return (at(c).view(-1, pitch) + d[:pitch]).view(-1)
        case "group_scale":
            return (at(c).view(-1, 32) * d[begin // 32:(begin + count) // 32, None]).view(-1)
        case "complex_mul":
            p, q = at(c).view(-1, 2).unbind(1)
            u, v = at(d).view(-1, 2).unbind(1)
            return torch.stack([p * u - q * v, p * v + q * u], 1).view(-1)
        case "xyz_push" | "box_axpy":
            return a + S * at(c)
        case "bias_2d":
            return at(c) + d[0, begin:begin + count]
        case "fdtd_e":
            return a - S * (at(c) - at(c, -1, 0))
        case "fdtd_h":
            return a - S * (at(c, 0, 1) - at(c) + at(d, 1, 0) - at(d))
        case "five_point":
            return S * (at(c) + at(c, 0, -1) + at(c, 0, 1) + at(c, -1, 0) + at(c, 1, 0))
        case "hydro_2d":
            return ((at(c, 1, -1) + at(d, 1, -1) - at(c, 0, -1) - at(d, 0, -1))
                    * (at(e) + at(e, 0, -1)) * (at(f, 0, -1) + at(f, 1, -1)))
        case "transpose":
            return at(c.t())
        case "seven_point":
            return S * (at(c) + at(c, 0, 0, -1) + at(c, 0, 0, 1) + at(c, 0, -1, 0) + at(c, 0, 1, 0)
                        + at(c, -1, 0, 0) + at(c, 1, 0, 0))
    raise ValueError(f"no such loop: {case.loop}")


def random_values(count: int, seed: int, dtype: torch.dtype) -> Tensor:
    """The values of fill_random in on_gpu.h, whose unsigned arithmetic is done here in int64."""
    def shifted(bits: Tensor, places: int) -> Tensor:
        return (bits >> places) & ((1 << (64 - places)) - 1)

    bits = (torch.arange(count, device="cuda") + (seed << 40)) * (0x9E3779B97F4A7C15 - 2**64)
    bits = (bits ^ shifted(bits, 30)) * (0xBF58476D1CE4E5B9 - 2**64)
    bits = (bits ^ shifted(bits, 27)) * (0x94D049BB133111EB - 2**64)
    return (shifted(bits, 11).double() * 2.0**-52 - 1).to(dtype)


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


def measure(case: Case) -> str:
    with gpu_lock:
        whole, *inputs = (case.shaped(random_values(case.cells, seed, TYPES[case.type]).abs())
                          for seed in (SEED_A, SEED_C, SEED_D, SEED_E, SEED_F))
        torch.cuda.synchronize()
    # With the window as its argument, the compiled code stores to it and copies nothing around it.
    output = case.window(whole).detach()

    def step(a: Tensor, c: Tensor, d: Tensor, e: Tensor, f: Tensor) -> None:
        a.copy_(new_values(case, a, c, d, e, f))

    with contextlib.ExitStack() as turn:
        # The first run times several launch shapes to pick one, so it needs the GPU to itself too.
        def compile_then_wait(graph: Any, examples: Any) -> Any:
            code = torch._dynamo.lookup_backend("inductor")(graph, examples)
            turn.enter_context(gpu_lock)
            return code

        torch.compiler.reset()
        compiled = torch.compile(step, backend=compile_then_wait, fullgraph=True, dynamic=False)
        compiled(output, *inputs)
        weights = random_values(case.cells, SEED_WEIGHTS, torch.float32)
        checksum = torch.dot(whole.view(-1).double(), weights.double()).item()
        seconds = seconds_per_call(lambda: compiled(output, *inputs))
    return f"{case.loop} {case.type} {case.rows} {seconds!r} {checksum!r}"


def start_worker(lock: Lock) -> None:
    global gpu_lock
    gpu_lock = lock


def main() -> None:
    cases = [Case.parse(line) for line in sys.stdin]
    if not torch.cuda.is_available():
        print("torch.compile is skipped, this PyTorch finds no GPU", file=sys.stderr)
        return
    free_bytes, _ = torch.cuda.mem_get_info()
    workers = max(1, min(MOST_WORKERS, os.cpu_count() or 1, free_bytes // BYTES_PER_WORKER))
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, start_worker, (context.Lock(),)) as pool:
        for line in pool.map(measure, cases):
            print(line)


if __name__ == "__main__":
    main()
