"""Usage: streams.py LIBRARY. On a GPU, calls keep their place among a library's own work."""
import importlib.util
import sys
import unittest

import numpy
import ops_kgen as ops

LIBRARY = sys.argv[1]
library = importlib.import_module(LIBRARY)
N = 1 << 24

if LIBRARY == "torch":
    library.set_default_device("cuda")
    wait, new_stream, on_stream = library.cuda.synchronize, library.cuda.Stream, library.cuda.stream

    def captured(work):
        graph = library.cuda.CUDAGraph()
        with library.cuda.graph(graph):
            work()
        return graph.replay
else:
    wait = library.cuda.runtime.deviceSynchronize

    def new_stream():
        return library.cuda.Stream(non_blocking=True)

    def on_stream(stream):
        return stream

    def captured(work):
        with new_stream() as stream:
            stream.begin_capture()
            work()
            return stream.end_capture().launch


def ones(count, dtype="float32"):
    made = library.ones(count, dtype=getattr(library, dtype))
    wait()
    return made


def keep_busy(x):
    """Queues milliseconds of work, so that a launch on another stream would come too early."""
    for _ in range(200):
        x += 1


class Streams(unittest.TestCase):
    # This runs first, so the module's very first launch is a captured one.
    def test_capture(self):
        x, y = ones(N), ones(N)
        z, total, sums = ones(N, "float64"), ones(1, "float64"), ones(4)

        def work():
            ops.saxpy(N, 2, x, y)
            ops.dot(N, z, z, total)
            ops.row_sums(4, N // 16, N // 4, y, sums)
        replay = captured(work)
        wait()
        self.assertEqual((float(y.max()), float(total[0])), (1, 1))
        for _ in range(3):
            z += 1
            replay()
        wait()
        self.assertEqual((float(y.min()), float(y.max()), float(total[0])), (7, 7, 16 * N))
        self.assertEqual(sums.tolist(), [7 * N // 16] * 4)

    def test_capture_cannot_return_a_result(self):
        x, z = ones(4), ones(4, "float64")

        def work():
            self.assertRaisesRegex(ops.LaunchError, "pass an array for it", ops.dot, 4, z, z)
            ops.saxpy(4, 1, x, x)
        captured(work)()
        wait()
        self.assertEqual(x.tolist(), [2] * 4)

    def test_current_stream(self):
        x, y, z = ones(N), ones(N), ones(N, "float64")
        with on_stream(new_stream()):
            keep_busy(x)
            ops.saxpy(N, 2, x, y)
            y *= 2
            keep_busy(z)
            total = ops.dot(N, z, z)
        wait()
        self.assertEqual((float(y.min()), float(y.max()), total), (806, 806, 201 * 201 * N))

    def test_stream_argument(self):
        side = new_stream()
        for stream in side, side.cuda_stream if LIBRARY == "torch" else side.ptr:
            x, y = ones(N), ones(N)
            with on_stream(side):
                keep_busy(x)
            ops.saxpy(N, 2, x, y, stream=stream)
            wait()
            self.assertEqual((float(y.min()), float(y.max())), (403, 403))

    def test_call_with_no_array_on_the_gpu(self):
        x, y = ones(N), ones(3, "float64")
        ops.table_upload(numpy.full(3, 8, "float32"))
        with on_stream(new_stream()):
            keep_busy(x)
            ops.look_up(3, y)
            ops.table_upload(numpy.zeros(3, "float32"))
        wait()
        self.assertEqual(y.tolist(), [2] * 3)

    def test_host_array(self):
        with self.assertRaisesRegex(ValueError, "'x' is on the CPU, but .* for an NVIDIA GPU"):
            ops.saxpy(4, 1, numpy.ones(4, "float32"), ones(4))

    def test_unknown_library(self):
        class Wrapped:
            def __dlpack_device__(self):
                return x.__dlpack_device__()

            def __dlpack__(self, stream=None):
                return x.__dlpack__(stream=stream)
        x = ones(N)
        self.assertRaisesRegex(ValueError, "'y' is not known", ops.saxpy, N, 1, x, Wrapped())
        y = ones(N)
        with on_stream(new_stream()):
            keep_busy(x)
            ops.saxpy(N, 1, Wrapped(), y, stream=0)
        wait()
        self.assertEqual(float(y.min()), 202)

    def test_two_libraries(self):
        if LIBRARY != "cupy" or not importlib.util.find_spec("torch"):
            self.skipTest("it needs both libraries")
        x, y = importlib.import_module("torch").ones(4, device="cuda"), ones(4)
        ops.saxpy(4, 2, x, y)
        self.assertEqual(y.tolist(), [3] * 4)
        with on_stream(new_stream()):
            self.assertRaisesRegex(ValueError, "different current streams", ops.saxpy, 4, 2, x, y)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
