"""RMS norm as a PyTorch operation, on the kernels of norm.cu. Run it to check the gradients."""
from __future__ import annotations

import math
import sys
from typing import Any

import norm_kgen as kernels
import torch
from torch import Tensor


class RmsNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, epsilon: float) -> Tensor:
        x, weight = x.contiguous(), weight.contiguous()
        rows, n = math.prod(x.shape[:-1]), x.shape[-1]
        y = torch.empty_like(x)
        scale = x.new_empty(rows, dtype=torch.promote_types(x.dtype, torch.float32))
        kernels.forward(rows, n, epsilon, x, weight, y, scale)
        ctx.save_for_backward(x, weight, scale)
        return y

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor, Tensor, None]:
        x, weight, scale = ctx.saved_tensors
        rows, n = len(scale), x.shape[-1]
        dy = dy.contiguous()
        dx, dw = torch.empty_like(x), torch.empty_like(weight, dtype=scale.dtype)
        kernels.input_gradient(rows, n, x, weight, scale, dy, dx)
        kernels.weight_gradient(rows, n, n, x, scale, dy, dw)
        return dx, dw.to(weight.dtype), None


def rms_norm(x: Tensor, weight: Tensor, epsilon: float = 1e-6) -> Tensor:
    """Normalises along the last dimension of x."""
    if weight.shape != x.shape[-1:]:
        raise ValueError(f"weight must have the shape {tuple(x.shape[-1:])}")
    y: Tensor = RmsNorm.apply(x, weight, epsilon)
    return y


def compare_with_pytorch(device: str, dtype: torch.dtype, tolerance: float) -> None:
    x, weight, dy = (torch.randn(shape, device=device, dtype=dtype, requires_grad=True)
                     for shape in ((4, 300, 1000), (1000,), (4, 300, 1000)))
    ours = rms_norm(x, weight)
    theirs = torch.nn.functional.rms_norm(x.double(), (1000,), weight.double(), 1e-6).to(dtype)
    torch.testing.assert_close([ours, *torch.autograd.grad(ours, (x, weight), dy)],
                               [theirs, *torch.autograd.grad(theirs, (x, weight), dy)],
                               rtol=tolerance, atol=tolerance)


def main(device: str = "cuda") -> None:
    torch.manual_seed(0)
    inputs = [torch.randn(shape, device=device, dtype=torch.float64, requires_grad=True)
              for shape in ((2, 3, 37), (37,))]
    torch.autograd.gradcheck(rms_norm, inputs)
    compare_with_pytorch(device, torch.float32, 1e-4)
    compare_with_pytorch(device, torch.bfloat16, 2e-2)
    print(f"gradcheck passes, and float32 and bfloat16 agree with PyTorch on {device}")


if __name__ == "__main__":
    main(*sys.argv[1:])
