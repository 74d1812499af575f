"""Usage: calls.py LIBRARY DEVICE. What must hold for the arrays of every library."""
import ctypes
import importlib
import sys
import unittest

import numpy
import ops_kgen as ops
import plain_kgen as plain

LIBRARY, DEVICE = sys.argv[1:3]
library = importlib.import_module(LIBRARY)
random = numpy.random.default_rng(1)


def array(values, dtype):
    values = numpy.array(values, dtype)
    if LIBRARY == "torch":
        return library.from_numpy(values).to(DEVICE)
    return library.asarray(values)


def zeros(shape, dtype="float32"):
    return array(numpy.zeros(shape), dtype)


class Line(ctypes.Structure):
    _fields_ = [("sign", ctypes.c_int8), ("slope", ctypes.c_double)]


class Results(unittest.TestCase):
    def test_in_place_on_a_large_range(self):
        x, y = random.integers(-99, 99, (2, 1 << 21))
        out = array(y, "float32")
        self.assertIsNone(ops.saxpy(len(x), 2, array(x, "float32"), out))
        self.assertTrue(out.tolist() == (2 * x + y).tolist())

    def test_range_and_slice(self):
        y = zeros(8)
        ops.saxpy(range(1, 3), a=0.5, y=y[4:], x=array([9, 2, 4, 6], "float32")[1:])
        self.assertEqual(y.tolist(), [0, 0, 0, 0, 0, 2, 3, 0])

    def test_empty(self):
        for nothing in 0, -3, range(5, 2):
            ops.saxpy(nothing, 1, zeros(0), zeros(0))
        self.assertEqual(ops.dot(0, zeros(0, "float64"), zeros(0, "float64")), 0)

    def test_scalar_result(self):
        x, total = array([1, 2, 3], "float64"), zeros(2, "float64")
        self.assertEqual(ops.dot(numpy.int64(3), x, x), 14)
        self.assertIsNone(ops.dot(3, x, x, total[1:]))
        self.assertEqual(total.tolist(), [0, 14])

    def test_several_results(self):
        x, least = array([4, -7, 9], "int32"), zeros((), "int32")
        self.assertEqual(ops.extremes(3, x), (-7, 9))
        self.assertEqual(ops.extremes(3, x, least=least), 9)
        self.assertEqual(least.tolist(), -7)
        self.assertRaises(TypeError, ops.extremes, 3, least, x)

    def test_ranges_follow_the_index_clause(self):
        out = zeros((3, 4))
        ops.blur(range(1, 2), range(1, 3), 4, in_=array(range(12), "float32"), out=out)
        self.assertEqual(out.tolist(), [[0] * 4, [0, 20, 24, 0], [0] * 4])

    def test_results_in_arrays(self):
        sums, bins, kept = zeros(2), zeros(4, "int64"), zeros(3)
        ops.row_sums(2, 3, 3, array([[1, 2, 3], [4, 5, 6]], "float32"), sums)
        ops.histogram(5, array([0, 5, 1, 3, 255], "uint8"), bins)
        count = ops.keep_positive(4, array([3, -1, 0, 2], "float32"), kept)
        self.assertEqual((sums.tolist(), bins.tolist(), count, kept.tolist()),
                         ([6, 15], [1, 2, 0, 2], 2, [3, 2, 0]))

    def test_template(self):
        for dtype in "float32", "float64", "int16", "float16":
            y = zeros(2, dtype)
            ops.scale(2, 3, array([5, -7], dtype), y)
            self.assertEqual(y.tolist(), [15, -21])
        x = zeros(1, "int32")
        ops.add_two(1, x)
        ops.triple(1, x)
        self.assertEqual(x.tolist(), [6])

    def test_bfloat16_rounds_to_even(self):
        values = 1 + 1 / 256, 1 + 3 / 256, -2.5, float("inf")
        self.assertEqual([ops.add_halves(1, each) for each in values],
                         [1, 1 + 4 / 256, -2.5, float("inf")])

    def test_numbers(self):
        out = zeros(6, "float64")
        ops.numbers(1, -128, 65535, 0.1, True, 1 << 63, -1, out)
        self.assertEqual(out.tolist(), [-128, 65535, 0.1, 1, 2.0 ** 63, -1])

    def test_none_for_a_pointer_that_is_tested(self):
        x, y = array([1, 2], "float32"), zeros(2)
        ops.shift(2, x, None, y)
        self.assertEqual(y.tolist(), [1, 2])
        ops.shift(2, x, x, y)
        self.assertEqual(y.tolist(), [2, 4])

    def test_structs(self):
        out, y = zeros(2), zeros(3, "float64")
        ops.lengths(2, array([[1, 2, 3, 4], [5, 6, 7, 8]], "float32"), out)
        plain.line(3, Line(-1, 0.5), y)
        self.assertEqual((out.tolist(), y.tolist()), ([10, 26], [0, -0.5, -1]))
        plain.weigh(2, array(list(bytes((Line * 2)((2, 3), (-1, 4)))), "uint8"), y)
        self.assertEqual(y.tolist(), [6, -4, -1])

    def test_complex_and_array_parameters(self):
        z, out = zeros(2, "complex128"), zeros((3, 2), "float64")
        self.assertEqual(plain.turn(2, 1j, array([1 + 2j, 3j], "complex128"), z), -5)
        self.assertEqual(z.tolist(), [-2 + 1j, -3])
        plain.transpose(2, 3, 2, 3, array([[1, 2, 3], [4, 5, 6]], "float64"), out)
        self.assertEqual(out.tolist(), [[1, 4], [2, 5], [3, 6]])

    def test_teams(self):
        out, count = zeros(3, "int32"), zeros(1, "int32")
        ops.shape((5, 2), out)
        ops.count_threads(ops.Grid(3, threads=(4, 2)), count)
        self.assertEqual((out.tolist(), count.tolist()), ([5, 2, 32], [24]))

    def test_keywords(self):
        out = zeros(1, "int32")
        ops.lambda_(1, stream_=7, from_=2, in_=out)
        self.assertEqual(out.tolist(), [5])

    def test_symbols(self):
        y, back = zeros(4, "float64"), numpy.zeros(3, "float32")
        ops.step_upload(0.5)
        ops.table_upload(array([2, 4, 6], "float32"))
        ops.look_up(4, y)
        ops.table_download(back)
        self.assertEqual((y.tolist(), ops.step_download(), back.tolist()),
                         ([1, 2, 3, 1], 0.5, [2, 4, 6]))


class Refusals(unittest.TestCase):
    def test_element_type(self):
        with self.assertRaisesRegex(TypeError, "'x' must hold float32, not float64"):
            ops.saxpy(1, 1, zeros(1, "float64"), zeros(1))
        with self.assertRaisesRegex(TypeError, "'points' must hold float32, not int32"):
            ops.lengths(1, zeros(4, "int32"), zeros(1))
        with self.assertRaisesRegex(TypeError, "'array' must hold float32, not float64"):
            ops.table_upload(zeros(1, "float64"))

    def test_instances(self):
        with self.assertRaisesRegex(TypeError, "'x' of float32, 'y' of float64: scale_f32 takes"):
            ops.scale(1, 1, zeros(1), zeros(1, "float64"))
        with self.assertRaisesRegex(TypeError, "call one of add_one, add_two"):
            ops.add(1, zeros(1, "int32"))

    def test_layout(self):
        for x in zeros(8)[::2], zeros((2, 2)).T, zeros((2, 3))[:, :2]:
            with self.assertRaisesRegex(ValueError, "'x' is not contiguous"):
                ops.saxpy(4, 1, x, zeros(4))
        ops.saxpy(4, 1, zeros((4, 1)).T, zeros((3, 4))[::3])
        with self.assertRaisesRegex(ValueError, "'points' must start at a multiple of 16"):
            ops.lengths(1, zeros(5)[1:], zeros(1))

    def test_short_array(self):
        y = zeros(10)
        with self.assertRaisesRegex(ValueError, "saxpy: 'x' is too short: .* 10 elements .* has 9"):
            ops.saxpy(10, 1, array([1] * 9, "float32"), y)
        self.assertEqual(y.tolist(), [0] * 10)
        with self.assertRaisesRegex(ValueError, "element -3 of 'in_', before its start"):
            ops.blur(2, range(1, 3), 4, zeros(99), zeros(99))
        with self.assertRaisesRegex(ValueError, "'in_' is too short"):
            plain.transpose(2, 3, 2, 3, zeros(5, "float64"), zeros(6, "float64"))

    def test_short_result(self):
        x = zeros(1, "float64")
        with self.assertRaisesRegex(ValueError, "'sum' is too short"):
            ops.dot(1, x, x, zeros(0, "float64"))
        with self.assertRaisesRegex(ValueError, "'bins' is too short"):
            ops.histogram(1, zeros(1, "uint8"), zeros(3, "int64"))
        for columns in 3, 0:
            with self.assertRaisesRegex(ValueError, "'y' is too short"):
                ops.row_sums(2, columns, columns, zeros(2 * columns), zeros(1))
        y = array([1, 1], "float32")
        ops.row_sums(2, 0, 0, zeros(0), y)
        self.assertEqual(y.tolist(), [0, 0])

    def test_values(self):
        x, out = zeros(4), zeros(6, "float64")
        calls = {"i": [lambda: ops.saxpy(range(0, 4, 2), 1, x, x), lambda: ops.saxpy(2.0, 1, x, x),
                       lambda: ops.saxpy(1 << 63, 1, x, x)],
                 "a": [lambda: ops.saxpy(4, "1", x, x), lambda: ops.saxpy(4, 1e39, x, x),
                       lambda: ops.numbers(1, 128, 0, 0, False, 0, 1, out),
                       lambda: ops.numbers(1, 1.5, 0, 0, False, 0, 1, out)],
                 "d": [lambda: ops.numbers(1, 0, 0, 0, "no", 0, 1, out)],
                 "x": [lambda: ops.saxpy(1, 1, [1.0], x), lambda: ops.saxpy(1, 1, None, x)],
                 "count": [lambda: ops.count_threads(1, None)],
                 "line": [lambda: plain.line(1, b"short", out)],
                 "grid": [lambda: ops.shape((1, 1, 1, 1), zeros(3, "int32"))],
                 "stream": [lambda: ops.saxpy(1, 1, x, x, stream="side")]}
        for name, each in calls.items():
            for call in each:
                self.assertRaisesRegex(TypeError, f"^'{name}' must be", call)

    def test_failed_launch(self):
        x = zeros(64)
        with self.assertRaisesRegex(ops.LaunchError, "^blur: .*'out'") as caught:
            ops.blur(range(1, 7), range(1, 7), 8, x, x)
        self.assertEqual(caught.exception.status, 9)
        with self.assertRaisesRegex(ops.LaunchError, "max_threads"):
            ops.count_threads(ops.Grid(1, 128), zeros(1, "int32"))
        self.assertRaises(ops.LaunchError, ops.table_upload, zeros(4))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
