"""Usage: pytorch.py DEVICE. What PyTorch's tensors have beyond DLPack."""
import sys
import unittest
import warnings

import ops_kgen as ops
import plain_kgen as plain
import torch
from torch.fx.experimental.proxy_tensor import make_fx

torch.set_default_device(sys.argv[1])


class Tensors(unittest.TestCase):
    def test_bfloat16(self):
        x = torch.tensor([1.5, -3], dtype=torch.bfloat16)
        ops.scale(2, 2.5, x, x)
        self.assertEqual(x.tolist(), [3.75, -7.5])

    def test_no_gradient_is_dropped(self):
        x, y = torch.nn.Parameter(torch.ones(2)), torch.zeros(2)
        with self.assertRaisesRegex(ValueError, "'x' .* has a gradient"):
            ops.saxpy(2, 1, x, y)
        with torch.no_grad():
            ops.saxpy(2, 1, x, y)
        with torch.inference_mode():
            ops.saxpy(2, 1, torch.ones(2), y)
            ops.saxpy(2, 1, y, torch.ones(2))
        self.assertEqual(y.tolist(), [2, 2])

    def test_nor_that_of_a_number_nor_a_tangent(self):
        y, dual = torch.zeros(2), torch.autograd.forward_ad
        with self.assertRaisesRegex(ValueError, "'a' .* has a gradient"):
            ops.saxpy(2, torch.tensor(2.0, requires_grad=True), y, y)
        with dual.dual_level():
            ops.saxpy(2, torch.tensor(2.0), torch.ones(2), y)
            with self.assertRaisesRegex(ValueError, "'x' .* has a gradient"):
                ops.saxpy(2, 1, dual.make_dual(torch.ones(2), torch.ones(2)), y)
        self.assertEqual(y.tolist(), [2, 2])

    def test_no_trace_leaves_a_kernel_out(self):
        @torch.library.custom_op("tests::saxpy", mutates_args=["y"])
        def as_operator(a: float, x: torch.Tensor, y: torch.Tensor) -> None:
            ops.saxpy(x.numel(), a, x, y)

        def work(saxpy):
            def traced(x):
                y = 2 * x
                saxpy(3.0, x, y)
                return y + 1
            return traced
        direct, x = work(lambda a, x, y: ops.saxpy(2, a, x, y)), torch.ones(2)
        self.assertRaisesRegex(RuntimeError, "custom_op", make_fx(direct), x)
        self.assertRaisesRegex(RuntimeError, "custom_op", torch.jit.trace, direct, x)
        self.assertRaisesRegex(RuntimeError, "custom_op", make_fx(direct, pre_dispatch=True), x)
        self.assertRaisesRegex(RuntimeError, "custom_op", make_fx(lambda x: ops.step_upload(1)), x)
        for right in (make_fx(work(as_operator))(x),
                      make_fx(work(as_operator), pre_dispatch=True)(x),
                      torch.compile(work(as_operator), backend="aot_eager", fullgraph=True),
                      torch.compile(direct, backend="aot_eager")):
            with warnings.catch_warnings():
                warnings.filterwarnings("error", "Dynamo does not know")
                self.assertEqual([right(x).tolist(), right(2 * x).tolist()], [[6, 6], [11, 11]])

    def test_autograd_sees_a_write(self):
        weight, x = torch.ones(2, requires_grad=True), torch.ones(2)
        product = (weight * x).sum()
        ops.saxpy(2, 1, x, torch.ones(2))
        product.backward(retain_graph=True)
        ops.saxpy(2, 1, torch.ones(2), x)
        self.assertRaisesRegex(RuntimeError, "modified by an inplace", product.backward)

    def test_views_whose_memory_is_not_their_value(self):
        z, y = torch.ones(1, dtype=torch.complex128), torch.ones(1, dtype=torch.float64)
        self.assertRaisesRegex(ValueError, "'z' .*resolve_conj", plain.turn, 1, 1, z.conj(), z)
        self.assertRaisesRegex(ValueError, "'x' .*resolve_neg", ops.dot, 1, z.conj().imag, y)
        self.assertRaisesRegex(ValueError, "'x' cannot be shared", ops.dot, 1, y.to_sparse(), y)
        freed = torch.ones(4, dtype=torch.float64)[2:]
        freed.untyped_storage().resize_(0)
        self.assertRaisesRegex(ValueError, "'x' .* no memory", ops.dot, 1, freed, y)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
