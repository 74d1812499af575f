# The part that every generated module shares: it checks a call's arguments, packs them as
# <kgen/python.h> describes, and calls the shared library through ctypes.
#
# The kernels' functions share this namespace. So generator/emit/python_names.c lists each public
# or built-in name that is used here, and keeps a kernel from taking it.
from __future__ import annotations

import ctypes
import functools
import operator
import os
import struct
import sys
import typing


class Array(typing.Protocol):
    """A PyTorch tensor, a CuPy or NumPy array, or any other array that supports DLPack."""

    def __dlpack_device__(self) -> typing.Any: ...


class Grid(typing.NamedTuple):
    """The blocks of a team's launch. Threads and shared bytes of 0 are those of the pragma."""

    blocks: int | tuple[int, ...]
    threads: int | tuple[int, ...] = 0
    shared_bytes: int = 0


class LaunchError(RuntimeError):
    """The runtime refused a call, or the device failed. `status` is the kgen_status."""

    status = 0


# Arrays, through DLPack

class _Tensor(ctypes.Structure):
    """DLTensor, with its device and its type flattened."""

    _fields_ = [("data", ctypes.c_uint64), ("device_type", ctypes.c_int32),
                ("device", ctypes.c_int32), ("rank", ctypes.c_int32), ("type", ctypes.c_uint32),
                ("shape", ctypes.POINTER(ctypes.c_int64)),
                ("strides", ctypes.POINTER(ctypes.c_int64)), ("byte_offset", ctypes.c_uint64)]


class _VersionedTensor(ctypes.Structure):
    """DLManagedTensorVersioned."""

    _fields_ = [("version", ctypes.c_uint32 * 2), ("context", ctypes.c_void_p),
                ("deleter", ctypes.c_void_p), ("flags", ctypes.c_uint64), ("tensor", _Tensor)]


_READ_ONLY = 1
_CPU, _CUDA, _CUDA_PINNED, _ROCM, _ROCM_PINNED, _CUDA_MANAGED = 1, 2, 3, 10, 11, 13
_USABLE = {_CPU: (_CPU, _CUDA_PINNED, _ROCM_PINNED), _CUDA: (_CUDA, _CUDA_MANAGED), _ROCM: (_ROCM,)}
_PLACES = {_CPU: "the CPU", _CUDA_PINNED: "the CPU", _ROCM_PINNED: "the CPU", _ROCM: "an AMD GPU",
           _CUDA: "an NVIDIA GPU", _CUDA_MANAGED: "an NVIDIA GPU"}

_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi))
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi))


@functools.cache
def _type_name(packed: int) -> str:
    code, bits, lanes = packed & 255, packed >> 8 & 255, packed >> 16
    kinds = {0: f"int{bits}", 1: f"uint{bits}", 2: f"float{bits}", 4: f"bfloat{bits}",
             5: f"complex{bits}", 6: "bool"}
    return kinds.get(code, f"DLPack type {code}") + (f"x{lanes}" if lanes > 1 else "")


class _Producer:
    """An array library of which only the DLPack protocol is known."""

    def export(self, array: typing.Any, stream: int | None) -> object:
        device_type = array.__dlpack_device__()[0]
        order = {}
        if stream is not None and device_type not in _USABLE[_CPU]:
            order["stream"] = stream or int(device_type != _ROCM)  # CUDA's default stream is 1 here
        try:
            return array.__dlpack__(max_version=(1, 0), copy=False, **order)
        except TypeError:  # the protocol's way to tell a producer from before version 1.0
            return array.__dlpack__(**order)

    def current_stream(self, device: int) -> int | None:
        return None

    def note_write(self, array: typing.Any) -> None:
        """Tells the library that a kernel has changed the array."""


class _Torch(_Producer):
    def __init__(self) -> None:
        self.torch = sys.modules["torch"]

    # Tensor.__dlpack__ takes ten times as long, and refuses the inputs of an autograd.Function.
    def export(self, array: typing.Any, stream: int | None) -> object:
        if array.requires_grad and self.torch.is_grad_enabled():
            raise BufferError("it requires a gradient, which this call would drop; detach() it, "
                              "or make the call in a torch.autograd.Function")
        if array.is_conj() or array.is_neg():
            raise BufferError("it is a conjugated or negated view; "
                              "call resolve_conj() or resolve_neg()")
        return self.torch.to_dlpack(array)

    def current_stream(self, device: int) -> int:
        return int(self.torch.cuda.current_stream(device).cuda_stream)

    # Otherwise a backward pass that saved the tensor would use the new values without a word.
    def note_write(self, array: typing.Any) -> None:
        self.torch.autograd.graph.increment_version(array)


class _CuPy(_Producer):
    def export(self, array: typing.Any, stream: int | None) -> object:
        return array.__dlpack__(stream=-1)  # -1 asks for no wait

    def current_stream(self, device: int) -> int:
        return int(sys.modules["cupy"].cuda.get_current_stream(device).ptr)


_PRODUCERS: dict[type, _Producer] = {}


def _find_producer(name: str, kind: type) -> _Producer:
    if not hasattr(kind, "__dlpack__"):
        raise TypeError(f"'{name}' must be an array that supports DLPack, not {kind.__name__}")
    packages = [base.__module__.partition(".")[0] for base in kind.__mro__]
    producer = _Torch() if "torch" in packages else _CuPy() if "cupy" in packages else _Producer()
    return _PRODUCERS.setdefault(kind, producer)


class _View:
    """The memory of a contiguous array. It is valid while this object lives."""

    def __init__(self, name: str, array: object, stream: int | None) -> None:
        self.name, self.array = name, array
        self.producer = _PRODUCERS.get(type(array)) or _find_producer(name, type(array))
        try:
            self.capsule = self.producer.export(array, stream)
        except (BufferError, RuntimeError, TypeError) as error:
            raise ValueError(f"'{name}' cannot be shared through DLPack: {error}") from error
        label = _capsule_name(self.capsule)
        pointer = _capsule_pointer(self.capsule, label)
        if label == b"dltensor":
            tensor, self.is_read_only = _Tensor.from_address(pointer), False
        else:
            versioned = _VersionedTensor.from_address(pointer)
            tensor, self.is_read_only = versioned.tensor, versioned.flags & _READ_ONLY != 0
        self.device_type: int = tensor.device_type
        self.device: int = tensor.device
        self.type = _type_name(tensor.type)
        self.address: int = tensor.data + tensor.byte_offset
        self.size = self._count(tensor) * (tensor.type >> 8 & 255) * (tensor.type >> 16) // 8
        if self.size and not tensor.data:
            raise ValueError(f"'{name}' has no memory behind it; pass an ordinary array")

    def _count(self, tensor: _Tensor) -> int:
        count, is_contiguous = 1, True
        shape, strides = tensor.shape, tensor.strides
        for axis in range(tensor.rank - 1, -1, -1):
            length = shape[axis]
            if length != 1 and strides and strides[axis] != count:
                is_contiguous = False
            count *= length
        if count and not is_contiguous:
            raise ValueError(f"'{self.name}' is not contiguous in row-major order; "
                             "pass a contiguous copy")
        return count


# Streams

def _stream_handle(stream: typing.Any) -> int | None:
    if stream is None:
        return None
    handle = (stream.__cuda_stream__()[1] if hasattr(stream, "__cuda_stream__") else
              getattr(stream, "cuda_stream", getattr(stream, "ptr", stream)))
    if not isinstance(handle, int) or not 0 <= handle < 1 << 64:
        raise TypeError("'stream' must be a stream of PyTorch or CuPy, or a stream's handle as an "
                        f"int, not {stream!r}")
    return handle


def _current_stream(views: typing.Iterable[_View]) -> int:
    first, found = None, 0
    for view in views:
        if view.device_type in _USABLE[_CPU] or (first and view.producer is first.producer):
            continue
        stream = view.producer.current_stream(view.device)
        if stream is None:
            raise ValueError(f"the current stream of the library of '{view.name}' is not known; "
                             "pass stream=")
        if first and stream != found:
            raise ValueError(f"the libraries of '{first.name}' and '{view.name}' have different "
                             "current streams; order their work, and pass stream=")
        first, found = view, stream
    return found


# Parameters

_FORMATS = {"bool": "?", "int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i",
            "uint32": "I", "int64": "q", "uint64": "Q", "float16": "e", "bfloat16": "H",
            "float32": "f", "float64": "d", "complex64": "ff", "complex128": "dd"}
_TWO_WORDS = struct.Struct("=qq")
_ARRAY = struct.Struct("=Qq")


class _Parameter:
    """A parameter that is passed by value. `wanted` says what it takes."""

    wanted = ""

    def __init__(self, name: str) -> None:
        self.name = name

    def encode(self, value: typing.Any) -> bytes:
        raise NotImplementedError

    def pack(self, value: object) -> bytes:
        try:
            return self.encode(value)
        except (TypeError, ValueError, OverflowError, struct.error):
            raise TypeError(f"'{self.name}' must be {self.wanted}, not {value!r:.80}") from None


class _Range(_Parameter):
    wanted = "an int, or a range with a step of 1, within 64 bits"

    def encode(self, value: typing.Any) -> bytes:
        if isinstance(value, range) and value.step == 1:
            return _TWO_WORDS.pack(value.start, value.stop)
        return _TWO_WORDS.pack(0, value)


class _Grid(_Parameter):
    wanted = "an int, a tuple of one to three ints, or a Grid of those"

    def encode(self, value: typing.Any) -> bytes:
        grid = value if isinstance(value, Grid) else Grid(value)
        threads = (0, 0, 0) if grid.threads == 0 else self._extent(grid.threads)
        return struct.pack("=6qQ", *self._extent(grid.blocks), *threads, grid.shared_bytes)

    def _extent(self, value: int | tuple[int, ...]) -> tuple[int, ...]:
        lengths = value if isinstance(value, tuple) else (operator.index(value),)
        if not 1 <= len(lengths) <= 3:
            raise ValueError
        return (*lengths, 1, 1)[:3]


class _Number(_Parameter):
    def __init__(self, name: str, number: str) -> None:
        self.name, self.type = name, number
        self.wanted = f"a number that fits {number}"
        self.format = struct.Struct("=" + _FORMATS[number])

    def encode(self, value: typing.Any) -> bytes:
        if self.type == "bfloat16":  # the upper half of a float32, rounded to the nearest even
            bits, = struct.unpack("=I", struct.pack("=f", value))
            rounded = bits + 0x7fff + (bits >> 16 & 1) if value == value else bits
            return self.format.pack(rounded >> 16)
        if self.type.startswith("complex"):
            number = complex(value + 0)  # complex() alone would parse a string
            return self.format.pack(number.real, number.imag)
        if self.type == "bool" and value not in (0, 1):
            raise ValueError
        return self.format.pack(value)

    def unpack(self, memory: ctypes.Array[ctypes.c_double]) -> object:
        parts = self.format.unpack_from(memory)
        if self.type == "bfloat16":
            parts = struct.unpack("=f", struct.pack("=I", parts[0] << 16))
        return complex(*parts) if len(parts) == 2 else parts[0]


class _Struct(_Parameter):
    def __init__(self, name: str, size: int) -> None:
        self.name, self.size = name, size
        self.wanted = f"a ctypes.Structure or other buffer of {size} bytes"

    def encode(self, value: typing.Any) -> bytes:
        packed = memoryview(value).tobytes()
        if len(packed) != self.size:
            raise ValueError
        return packed


class _Pointer(_Parameter):
    """A `number` of None allows any element type. A reduction's result has a `least_size`."""

    wanted = "an array"

    def __init__(self, name: str, number: str | None, alignment: int, *, is_written: bool = False,
                 is_optional: bool = False, least_size: int = 0) -> None:
        self.name, self.type, self.alignment = name, number, alignment
        self.is_written, self.is_optional, self.least_size = is_written, is_optional, least_size

    def encode(self, value: None) -> bytes:
        if not self.is_optional:
            raise TypeError
        return _ARRAY.pack(0, 0)

    def check(self, view: _View) -> None:
        if self.type not in (view.type, None):
            raise TypeError(f"'{self.name}' must hold {self.type}, not {view.type}")
        if self.is_written and view.is_read_only:
            raise ValueError(f"'{self.name}' is read-only, but this call writes it; pass a copy")
        if view.size and view.address % self.alignment:
            raise ValueError(f"'{self.name}' must start at a multiple of {self.alignment} bytes; "
                             "pass a copy")
        if view.size < self.least_size:
            raise ValueError(f"'{self.name}' is too short: it has {view.size} bytes, and the "
                             f"result takes {self.least_size}")


class _Result(_Pointer):
    """A reduction's result that is one number. It is returned if no array is passed for it."""

    def __init__(self, name: str, number: str, alignment: int) -> None:
        self.number = _Number(name, number)
        super().__init__(name, number, alignment, is_written=True,
                         least_size=self.number.format.size)


# Calls

_TOO_SHORT = -1  # a status
_RETURNED = -1  # a size


class _Kernel:
    def __init__(self, name: str, *parameters: _Parameter) -> None:
        self.name, self.parameters = name, parameters
        self.pointers = {n: each for n, each in enumerate(parameters) if isinstance(each, _Pointer)}

    def accepts(self, views: dict[int, _View]) -> bool:
        for n, view in views.items():
            if self.pointers[n].type not in (view.type, None):
                return False
        return True


def _choose(instances: list[_Kernel], views: dict[int, _View]) -> _Kernel:
    fitting = [kernel for kernel in instances if kernel.accepts(views)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise TypeError("the arrays' element types fit several instances; call one of " +
                        ", ".join([kernel.name for kernel in fitting]))
    given = ", ".join([f"'{view.name}' of {view.type}" for view in views.values()])
    offered = "; ".join([
        f"{kernel.name} takes " + ", ".join([kernel.pointers[n].type or "any" for n in views])
        for kernel in instances])
    raise TypeError(f"no instance takes {given}: {offered}")


class _Library:
    def __init__(self, path: bytes, stamp: str) -> None:
        folder = os.path.dirname(os.path.abspath(__file__))
        self.path = os.path.join(folder, os.fsdecode(path))
        try:
            self.code = ctypes.CDLL(self.path)
        except OSError as error:
            raise ImportError(f"cannot load the library {self.path!r}: {error}") from None
        if not hasattr(self.code, stamp):
            raise ImportError(f"{self.path} was not built with this version of {__file__}; "
                              "build both again")
        self.device_type: int = getattr(self.code, stamp)()
        self.kernels: dict[str, list[_Kernel]] = {}
        self.entries: dict[_Kernel, typing.Callable[[bytes], int]] = {}

    def define(self, kernel: _Kernel) -> None:
        self.kernels[kernel.name] = [kernel]
        self.entries[kernel] = getattr(self.code, kernel.name + "_kgen_python")

    def define_template(self, name: str, *instances: str) -> None:
        self.kernels[name] = [self.kernels[instance][0] for instance in instances]

    def fail(self, status: int) -> typing.NoReturn:
        self.code.kgen_last_error.restype = ctypes.c_char_p
        message = self.code.kgen_last_error().decode(errors="replace")
        if status == _TOO_SHORT:
            raise ValueError(message)
        error = LaunchError(message)
        error.status = status
        raise error

    def find_device(self, views: typing.Iterable[_View]) -> int:
        """The arrays' GPU, or -1 for the current device."""
        first = None
        for view in views:
            if view.device_type not in _USABLE[self.device_type]:
                raise ValueError(
                    f"'{view.name}' is on {_PLACES.get(view.device_type, 'another device')}, but "
                    f"the kernels were built for {_PLACES[self.device_type]}; move the array, or "
                    "build with another KGEN_BACKEND")
            first = first or view
            if view.device != first.device and self.device_type != _CPU:
                raise ValueError(f"'{view.name}' is on GPU {view.device}, but '{first.name}' is on "
                                 f"GPU {first.device}; move one of them")
        return first.device if first and self.device_type != _CPU else -1

    def launch(self, name: str, stream: object, *values: object) -> typing.Any:
        instances = self.kernels[name]
        handle = _stream_handle(stream)
        views = {n: _View(pointer.name, values[n], handle)
                 for n, pointer in instances[0].pointers.items() if values[n] is not None}
        device = self.find_device(views.values())
        kernel = _choose(instances, views) if len(instances) > 1 else instances[0]
        if handle is None:
            handle = _current_stream(views.values())
        parts = [struct.pack("=Qq", handle, device)]
        results = []
        for n, parameter in enumerate(kernel.parameters):
            if n in views:
                kernel.pointers[n].check(views[n])
                parts.append(_ARRAY.pack(views[n].address, views[n].size))
            elif isinstance(parameter, _Result):
                memory = (ctypes.c_double * 2)()
                results.append((parameter.number, memory))
                parts.append(_ARRAY.pack(ctypes.addressof(memory), _RETURNED))
            else:
                parts.append(parameter.pack(values[n]))
        status = self.entries[kernel](b"".join(parts))
        if status:
            self.fail(status)
        for n, view in views.items():
            if kernel.pointers[n].is_written:
                view.producer.note_write(view.array)
        numbers = [number.unpack(memory) for number, memory in results]
        return tuple(numbers) if len(numbers) > 1 else numbers[0] if numbers else None

    def transfer(self, entry: str, stream: int | None, address: int, size: int) -> None:
        status = getattr(self.code, entry)(ctypes.c_void_p(stream), ctypes.c_void_p(address),
                                           ctypes.c_size_t(size))
        if status:
            self.fail(status)

    def copy_array(self, entry: str, stream: object, pointer: _Pointer, array: object) -> None:
        """To or from a symbol. The array may be on the host or on the device."""
        handle = _stream_handle(stream)
        view = _View(pointer.name, array, handle)
        pointer.check(view)
        if view.device_type not in _USABLE[_CPU]:
            self.find_device([view])
        self.transfer(entry, _current_stream([view]) if handle is None else handle, view.address,
                      view.size)
        if pointer.is_written:
            view.producer.note_write(array)

    def upload(self, entry: str, stream: object, number: _Number, value: object) -> None:
        memory = ctypes.create_string_buffer(number.pack(value), number.format.size)
        self.transfer(entry, _stream_handle(stream), ctypes.addressof(memory), number.format.size)

    def download(self, entry: str, stream: object, number: _Number) -> typing.Any:
        memory = (ctypes.c_double * 2)()
        self.transfer(entry, _stream_handle(stream), ctypes.addressof(memory), number.format.size)
        return number.unpack(memory)
