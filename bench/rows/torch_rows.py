#!/usr/bin/env python3
"""Times the work of norms.cu and sums.cu under torch.compile.

Each line of standard input is a case, as `program cases` prints it: WORK TYPE LENGTH ROWS. Each
line of output is WORK TYPE LENGTH SECONDS BASELINE. A matrix-vector product is also timed as
torch.mv, which calls cuBLAS, and the faster way is its baseline.
"""
from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional
from torch_timing import TYPES, answer_each_line, compiled, seconds_per_call, turn_on_gpu

EPSILON = 1e-5

# Each takes the matrix and two vectors.
Work = Callable[[Tensor, Tensor, Tensor], Tensor]
WORKS: dict[str, Work] = {
    "softmax": lambda x, u, v: torch.softmax(x, 1),
    "rms_norm": lambda x, u, v: functional.rms_norm(x, u.shape, u, EPSILON),
    "layer_norm": lambda x, u, v: functional.layer_norm(x, u.shape, u, v, EPSILON),
    "row_sums": lambda x, u, v: x.sum(1),
    "column_sums": lambda x, u, v: x.sum(0),
    "matvec": lambda x, u, v: (x * u).sum(1),
    "vecmat": lambda x, u, v: (x * u[:, None]).sum(0),
}
WITH_CUBLAS: dict[str, Work] = {
    "matvec": lambda x, u, v: torch.mv(x, u),
    "vecmat": lambda x, u, v: torch.mv(x.t(), u),
}


def measure(line: str) -> str:
    work, type_name, *sizes = line.split()
    length, rows = map(int, sizes)
    vector = (rows if work == "vecmat" else length,)
    with turn_on_gpu():
        arrays = [torch.empty(shape, dtype=TYPES[type_name], device="cuda").uniform_(-1, 1)
                  for shape in ((rows, length), vector, vector)]

    with compiled(WORKS[work], *arrays) as call:
        times = [(seconds_per_call(call), "torch.compile")]
        if work in WITH_CUBLAS:
            # cuBLAS cannot start up while a graph is captured.
            WITH_CUBLAS[work](*arrays)
            times.append((seconds_per_call(lambda: WITH_CUBLAS[work](*arrays)), "torch.mv"))
    seconds, baseline = min(times)
    return f"{work} {type_name} {length} {seconds!r} {baseline}"


if __name__ == "__main__":
    answer_each_line(measure)
