"""On the cpu backend: the module's own text, and arrays from a library that kgen does not know."""
import ctypes
import gc
import inspect
import typing
import unittest
import weakref

import numpy
import ops_kgen as ops
import plain_kgen as plain

new_capsule = ctypes.pythonapi.PyCapsule_New
new_capsule.argtypes = ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
new_capsule.restype = ctypes.py_object
VERSIONED = b"dltensor_versioned"


class Floats:
    """Exports four floats by DLPack 1, with no strides, 4 bytes into their memory."""

    def __init__(self, flags=0, device=(1, 0)):
        self.memory, self.shape = (ctypes.c_float * 5)(0, 1, 2, 3, 4), ctypes.c_int64(4)
        self.device = device
        float32 = 2 | 32 << 8 | 1 << 16
        self.words = (ctypes.c_uint64 * 10)(
            1, 0, 0, flags, ctypes.addressof(self.memory), device[0] | device[1] << 32,
            1 | float32 << 32, ctypes.addressof(self.shape), 0, 4)

    def __dlpack_device__(self):
        return self.device

    def __dlpack__(self, *, max_version, copy, stream=None):
        assert copy is False and max_version[0] == 1
        return new_capsule(ctypes.addressof(self.words), VERSIONED, None)


class Protocol(unittest.TestCase):
    def test_read_only(self):
        y = Floats()
        ops.saxpy(4, 2, Floats(flags=1), y)
        self.assertEqual(list(y.memory), [0, 3, 6, 9, 12])
        ops.shift(4, Floats(flags=1), None, y)
        self.assertEqual(list(y.memory), [0, 1, 2, 3, 4])
        with self.assertRaisesRegex(ValueError, "'y' is read-only"):
            ops.saxpy(4, 2, y, Floats(flags=1))

    def test_read_only_in_numpy(self):
        with self.assertRaisesRegex(ValueError, "'y' .*read-?only"):
            ops.saxpy(1, 1, Floats(), numpy.frombuffer(bytes(4), "float32"))

    def test_device(self):
        with self.assertRaisesRegex(ValueError, "'y' is on an NVIDIA GPU, but .* for the CPU"):
            ops.saxpy(4, 2, Floats(), Floats(device=(2, 0)))

    def test_arrays_are_released(self):
        x = numpy.ones(4, "float32")
        alive = weakref.ref(x)
        gc.disable()
        ops.saxpy(4, 1, x, x)
        del x
        self.assertIsNone(alive())


class Text(unittest.TestCase):
    def test_doc_comments(self):
        def comment(function):
            return inspect.getdoc(function).rpartition("\n\n")[0]
        self.assertEqual(comment(ops.saxpy),
                         'Adds a times x to y.\nBoth hold "float" values: C:\\new\\x.')
        self.assertEqual(comment(ops.dot), "The dot product, à la BLAS.\n\n    sum = x . y")
        self.assertEqual(comment(ops.extremes), "Launches extremes.")
        self.assertEqual(comment(ops.blur), "Launches blur.")
        self.assertEqual(comment(plain.turn), "Turns each value,\nand adds them up.")
        self.assertEqual(comment(plain.line), "Samples a line.")
        self.assertIn("y: array of float32, written", ops.saxpy.__doc__)

    def test_signatures(self):
        self.assertEqual(list(inspect.signature(ops.blur).parameters),
                         ["row", "column", "width", "in_", "out", "stream"])
        hints = typing.get_type_hints(ops.shift)
        self.assertEqual((hints["i"], hints["x"], hints["bias"]),
                         (typing.Union[int, range], ops.Array, typing.Optional[ops.Array]))


if __name__ == "__main__":
    unittest.main()
