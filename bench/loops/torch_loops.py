#!/usr/bin/env python3
"""Times the loops of kernels.cu under torch.compile.

Each line of standard input is a case, as `program cases` prints it:

    LOOP TYPE ROWS CELLS PITCH COMPONENTS BEGIN COUNT [BEGIN COUNT]...

with the outermost axis first. Each line of output is LOOP TYPE ROWS SECONDS CHECKSUM. The data and
the checksum are those of measure.h, so the program can verify that both did the same work.
"""
from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor
from torch_timing import TYPES, answer_each_line, compiled, seconds_per_call, turn_on_gpu

SEED_C, SEED_D, SEED_E, SEED_F, SEED_WEIGHTS, SEED_A = range(1, 7)
S = 0.25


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


def measure(line: str) -> str:
    case = Case.parse(line)
    with turn_on_gpu():
        whole, *inputs = (case.shaped(random_values(case.cells, seed, TYPES[case.type]).abs())
                          for seed in (SEED_A, SEED_C, SEED_D, SEED_E, SEED_F))
    # With the window as its argument, the compiled code stores to it and copies nothing around it.
    output = case.window(whole).detach()

    def step(a: Tensor, c: Tensor, d: Tensor, e: Tensor, f: Tensor) -> None:
        a.copy_(new_values(case, a, c, d, e, f))

    with compiled(step, output, *inputs) as call:
        weights = random_values(case.cells, SEED_WEIGHTS, torch.float32)
        checksum = torch.dot(whole.view(-1).double(), weights.double()).item()
        seconds = seconds_per_call(call)
    return f"{case.loop} {case.type} {case.rows} {seconds!r} {checksum!r}"


if __name__ == "__main__":
    answer_each_line(measure)
