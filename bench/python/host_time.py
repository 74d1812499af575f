"""Times the host's side of a call through kgen, torch.compile and eager PyTorch.

The arrays are small and a batch is short, so the host never waits for the GPU. The three take
turns, and each figure is the median of its batches. Except in saxpy, each allocates its output.
"""
from __future__ import annotations

import os
import statistics
import subprocess
import time
from collections.abc import Callable

import ops_kgen as ops
import torch
from torch import Tensor
from torch.nn import functional

ROWS, LENGTH = 8, 512
EPSILON = 1e-5
CALLS, BATCHES = 200, 51

Work = Callable[..., Tensor]


def kgen_saxpy(x: Tensor, y: Tensor) -> Tensor:
    ops.saxpy(x.numel(), 2.0, x, y)
    return y


def kgen_rms_norm(x: Tensor, weight: Tensor) -> Tensor:
    y = torch.empty_like(x)
    rows, n = x.shape
    ops.rms_norm(rows, n, EPSILON, x, weight, y)
    return y


def kgen_products(*factors: Tensor) -> Tensor:
    y = torch.empty_like(factors[0])
    a, b, c, d, e, f, g, h = factors
    ops.products(y.numel(), a, b, c, d, e, f, g, h, y)
    return y


def torch_saxpy(x: Tensor, y: Tensor) -> Tensor:
    return y.add_(x, alpha=2.0)


def torch_rms_norm(x: Tensor, weight: Tensor) -> Tensor:
    return functional.rms_norm(x, weight.shape, weight, EPSILON)


def torch_products(*factors: Tensor) -> Tensor:
    a, b, c, d, e, f, g, h = factors
    return a * b + c * d + e * f + g * h


def microseconds_per_call(work: Work, *arrays: Tensor) -> float:
    torch.cuda.synchronize()
    start = time.perf_counter()
    for _ in range(CALLS):
        work(*arrays)
    return (time.perf_counter() - start) * 1e6 / CALLS


def compare(name: str, ours: Work, eager: Work, *arrays: Tensor) -> None:
    works = [ours, torch.compile(eager, fullgraph=True, dynamic=False), eager]
    for work in works:
        torch.testing.assert_close(work(*map(Tensor.clone, arrays)),
                                   eager(*map(Tensor.clone, arrays)))
    batches = [[microseconds_per_call(work, *arrays) for work in works] for _ in range(BATCHES)]
    own, compiled, plain = (str(statistics.median(times)) for times in zip(*batches))
    for baseline, theirs, target in ("torch.compile", compiled, "1"), ("eager PyTorch", plain, "0"):
        subprocess.run([os.environ["BENCH_ROW"], name, baseline, own, theirs, "us", target],
                       check=True)


def main() -> None:
    torch.manual_seed(0)
    arrays = [torch.randn(ROWS, LENGTH, device="cuda") for _ in range(8)]
    weight = torch.randn(LENGTH, device="cuda")
    compare("saxpy, 2 arrays", kgen_saxpy, torch_saxpy, arrays[0], arrays[1].clone())
    compare("RMS norm, 3 arrays", kgen_rms_norm, torch_rms_norm, arrays[0], weight)
    compare("four products, 9 arrays", kgen_products, torch_products, *arrays)


if __name__ == "__main__":
    main()
