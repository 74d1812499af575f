# The part that every generated module shares: it checks the types of a call's arguments, packs them
# as <kgen/python.h> describes, and calls the shared library through ctypes.
#
# The kernels' functions share this namespace. So generator/emit/python_names.c lists each public
# or built-in name that is used here, and keeps a kernel from taking it.
from __future__ import annotations

import ctypes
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


# Array libraries

_CPU, _ROCM = 1, 10
_ON_HOST = (_CPU, 3, 11)  # DLPack's device types for ordinary and pinned memory
_NO_STREAM = -1  # of an array on the host
_PLAIN = b"dltensor"
# For each name of a capsule: its code in kgen_python_array, and the offset of its element type.
_FORMS = {_PLAIN: (-1, 20), b"dltensor_versioned": (-2, 52)}

_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi))
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi))


class _Producer:
    """An array library of which only the DLPack protocol is known."""

    def export(self, array: typing.Any, stream: int | None) -> tuple[object, bytes]:
        """A capsule, which keeps the array's memory alive, and that capsule's name."""
        order = {}
        if stream is not None:
            device_type = array.__dlpack_device__()[0]
            if device_type not in _ON_HOST:  # DLPack calls CUDA's default stream 1
                order["stream"] = stream or int(device_type != _ROCM)
        try:
            capsule = array.__dlpack__(max_version=(1, 0), copy=False, **order)
        except TypeError:  # the protocol's way to tell a producer from before version 1.0
            capsule = array.__dlpack__(**order)
        return capsule, _capsule_name(capsule)

    def current_stream(self, array: typing.Any) -> int | None:
        return _NO_STREAM if array.__dlpack_device__()[0] in _ON_HOST else None

    def note_write(self, array: typing.Any) -> None:
        """Tells the library that a kernel has changed the array."""


class _Torch(_Producer):
    def __init__(self) -> None:
        self.torch = sys.modules["torch"]
        self.forward_ad = self.torch.autograd.forward_ad

    # Tensor.__dlpack__ takes ten times as long, and refuses the inputs of an autograd.Function.
    def export(self, array: typing.Any, stream: int | None) -> tuple[object, bytes]:
        if array.requires_grad or self.forward_ad._current_level >= 0:
            self.check_gradient(array)
        if array.is_conj() or array.is_neg():
            raise BufferError("it is a conjugated or negated view; "
                              "call resolve_conj() or resolve_neg()")
        if array.storage_offset() and array.numel() and not array.untyped_storage().data_ptr():
            raise BufferError("it is a view of no memory; pass an ordinary tensor")
        return self.torch.to_dlpack(array), _PLAIN

    def check_gradient(self, tensor: typing.Any) -> None:
        if ((tensor.requires_grad and self.torch.is_grad_enabled()) or
                self.forward_ad.unpack_dual(tensor).tangent is not None):
            raise BufferError("it has a gradient, which this call would drop; detach() it, "
                              "or make the call in a torch.autograd.Function")

    def current_stream(self, array: typing.Any) -> int:
        if not array.is_cuda:
            return _NO_STREAM
        return int(self.torch.cuda.current_stream(array.get_device()).cuda_stream)

    # Otherwise a backward pass that saved the tensor would use the new values without a word.
    def note_write(self, array: typing.Any) -> None:
        self.torch.autograd.graph.increment_version(array)


class _CuPy(_Producer):
    def export(self, array: typing.Any, stream: int | None) -> tuple[object, bytes]:
        return array.__dlpack__(stream=-1), _PLAIN  # -1 asks for no wait

    def current_stream(self, array: typing.Any) -> int:
        return int(sys.modules["cupy"].cuda.get_current_stream(array.device.id).ptr)


_producers: dict[type, _Producer] = {}


def _find_producer(name: str, kind: type) -> _Producer:
    if not hasattr(kind, "__dlpack__"):
        raise TypeError(f"'{name}' must be an array that supports DLPack, not {kind.__name__}")
    packages = [base.__module__.partition(".")[0] for base in kind.__mro__]
    producer = _Torch() if "torch" in packages else _CuPy() if "cupy" in packages else _Producer()
    return _producers.setdefault(kind, producer)


def _type_name(dlpack_type: int) -> str:
    code, bits, lanes = dlpack_type & 255, dlpack_type >> 8 & 255, dlpack_type >> 16
    kinds = {0: f"int{bits}", 1: f"uint{bits}", 2: f"float{bits}", 4: f"bfloat{bits}",
             5: f"complex{bits}", 6: "bool"}
    return kinds.get(code, f"DLPack type {code}") + (f"x{lanes}" if lanes > 1 else "")


# Streams

def _stream_handle(stream: typing.Any) -> int:
    handle = (stream.__cuda_stream__()[1] if hasattr(stream, "__cuda_stream__") else
              getattr(stream, "cuda_stream", getattr(stream, "ptr", stream)))
    if not isinstance(handle, int) or not 0 <= handle < 1 << 64:
        raise TypeError("'stream' must be a stream of PyTorch or CuPy, or a stream's handle as an "
                        f"int, not {stream!r}")
    return handle


def _stream_without_arrays() -> int:
    """The stream that PyTorch or CuPy has made current, or else the default one."""
    torch, cupy = sys.modules.get("torch"), sys.modules.get("cupy")
    of_torch = torch and torch.cuda.is_initialized() and torch.cuda.current_stream().cuda_stream
    of_cupy = cupy.cuda.get_current_stream().ptr if cupy else 0
    if of_torch and of_cupy and of_torch != of_cupy:
        raise ValueError("PyTorch and CuPy have different current streams; pass stream=")
    return int(of_torch or of_cupy)


def _current_stream(firsts: dict[_Producer, tuple[str, object]]) -> int:
    """`firsts` has the name and the value of one array of each library."""
    if not _library.is_for_gpu:
        return 0
    earlier, found = "", 0
    for producer, (name, array) in firsts.items():
        stream = producer.current_stream(array)
        if stream == _NO_STREAM:
            continue
        if stream is None:
            raise ValueError(f"the current stream of the library of '{name}' is not known; "
                             "pass stream=")
        if earlier and stream != found:
            raise ValueError(f"'{earlier}' and '{name}' have different current streams; "
                             "order their work, and pass stream=")
        earlier, found = name, stream
    return found if earlier else _stream_without_arrays()


# Parameters

_FORMATS = {"bool": "?", "int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i",
            "uint32": "I", "int64": "q", "uint64": "Q", "float16": "e", "bfloat16": "H",
            "float32": "f", "float64": "d", "complex64": "ff", "complex128": "dd"}
_RANGE = struct.Struct("=qq")


class _Parameter:
    """Turns an argument into the bytes of a packed call. `wanted` says what it takes."""

    wanted = ""

    def __init__(self, name: str) -> None:
        self.name = name

    def encode(self, value: typing.Any) -> bytes:
        raise NotImplementedError

    def pack(self, value: object) -> bytes:
        try:
            return self.encode(value)
        except BufferError as error:
            raise ValueError(f"'{self.name}' cannot be passed as a number: {error}") from None
        except (TypeError, ValueError, OverflowError, struct.error):
            raise TypeError(f"'{self.name}' must be {self.wanted}, not {value!r:.80}") from None


class _Range(_Parameter):
    wanted = "an int, or a range with a step of 1, within 64 bits"

    def encode(self, value: typing.Any) -> bytes:
        if isinstance(value, range) and value.step == 1:
            return _RANGE.pack(value.start, value.stop)
        return _RANGE.pack(0, value)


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
        if hasattr(value, "requires_grad"):
            _Torch().check_gradient(value)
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
    """A `number` of None allows any element type."""

    wanted = "an array"

    def __init__(self, name: str, number: str | None, *, is_written: bool = False,
                 is_optional: bool = False) -> None:
        self.name, self.type = name, number
        self.is_written, self.is_optional = is_written, is_optional

    def encode(self, value: None) -> bytes:
        if not self.is_optional:
            raise TypeError
        return _ARRAY.pack(0, 0)


class _Result(_Pointer):
    """A reduction's result that is one number. It is returned if no array is passed for it."""

    def __init__(self, name: str, number: str) -> None:
        super().__init__(name, number, is_written=True)
        self.number = _Number(name, number)


# Calls

_STREAM, _ARRAY = struct.Struct("=Q"), struct.Struct("=Qq")
_BAD_ARRAY = -1
_AnyFunction = typing.Callable[..., typing.Any]
_read_word = ctypes.c_uint32.from_address
_Scalar = ctypes.c_double * 2  # room for any number


class _Kernel:
    def __init__(self, name: str, *parameters: _Parameter) -> None:
        self.name, self.parameters = name, parameters
        self.entry: typing.Callable[[bytes], int] = getattr(_library.code, f"{name}_kgen_python")
        self.pointers = {n: each for n, each in enumerate(parameters) if isinstance(each, _Pointer)}
        self.written = [n for n, pointer in self.pointers.items() if pointer.is_written]

    def fits_exactly(self, types: dict[int, str]) -> bool:
        return types == {n: self.pointers[n].type for n in types}

    def misfit(self, types: dict[int, str]) -> int | None:
        """The position of the first array that has a wrong element type."""
        for n, given in types.items():
            if self.pointers[n].type not in (given, None):
                return n
        return None


class _Function:
    """A kernel, or the instances of a template."""

    def __init__(self, name: str, *instances: _Kernel) -> None:
        self.name, self.instances = name, instances
        self.arrays = [(n, pointer.name) for n, pointer in instances[0].pointers.items()]
        self.chosen: dict[tuple[int, ...], _Kernel] = {}  # by the arrays' types; 0 stands for None

    def choose(self, key: tuple[int, ...]) -> _Kernel:
        types = {n: _type_name(key[k]) for k, (n, _) in enumerate(self.arrays) if key[k]}
        fitting = [kernel for kernel in self.instances if kernel.misfit(types) is None]
        # Prefer one that names these types to one that takes any, then the function's namesake.
        fitting = [kernel for kernel in fitting if kernel.fits_exactly(types)] or fitting
        fitting = [kernel for kernel in fitting if kernel.name == self.name] or fitting
        if len(fitting) == 1:
            return self.chosen.setdefault(key, fitting[0])
        if fitting:
            raise TypeError("the arrays' element types fit several instances; call one of " +
                            ", ".join([kernel.name for kernel in fitting]))
        first = self.instances[0]
        wrong = first.misfit(types)
        if len(self.instances) == 1 and wrong is not None:
            pointer = first.pointers[wrong]
            raise TypeError(f"'{pointer.name}' must hold {pointer.type}, not {types[wrong]}")
        given = ", ".join([f"'{first.pointers[n].name}' of {types[n]}" for n in types])
        offered = "; ".join([
            f"{kernel.name} takes " + ", ".join([kernel.pointers[n].type or "any" for n in types])
            for kernel in self.instances])
        raise TypeError(f"no instance takes {given}: {offered}")

    def call(self, stream: object, *values: object) -> typing.Any:
        handle = None if stream is None else _stream_handle(stream)
        capsules, types = [], []
        tensors: dict[int, bytes] = {}
        firsts: dict[_Producer, tuple[str, object]] = {}
        for n, name in self.arrays:
            array = values[n]
            if array is None:
                types.append(0)
                continue
            producer = _producers.get(type(array)) or _find_producer(name, type(array))
            if producer not in firsts:
                firsts[producer] = name, array
            try:
                capsule, label = producer.export(array, handle)
            except (BufferError, RuntimeError, TypeError) as error:
                raise ValueError(f"'{name}' cannot be shared through DLPack: {error}") from error
            address = _capsule_pointer(capsule, label)
            form, type_offset = _FORMS[label]
            capsules.append(capsule)
            types.append(_read_word(address + type_offset).value)
            tensors[n] = _ARRAY.pack(address, form)
        key = tuple(types)
        kernel = self.chosen.get(key) or self.choose(key)
        if handle is None:
            handle = _current_stream(firsts)

        parts, results = [_STREAM.pack(handle)], []
        for n, parameter in enumerate(kernel.parameters):
            if n in tensors:
                parts.append(tensors[n])
            elif isinstance(parameter, _Result):
                memory = _Scalar()
                results.append((parameter.number, memory))
                parts.append(_ARRAY.pack(ctypes.addressof(memory), parameter.number.format.size))
            else:
                parts.append(parameter.pack(values[n]))
        _library.check(kernel.entry(b"".join(parts)))

        for n in kernel.written:
            if n in tensors:
                _producers[type(values[n])].note_write(values[n])
        if not results:
            return None
        numbers = [number.unpack(memory) for number, memory in results]
        return tuple(numbers) if len(numbers) > 1 else numbers[0]


class _Library:
    def __init__(self, path: bytes, stamp: str) -> None:
        found = os.path.join(os.path.dirname(os.path.abspath(__file__)), os.fsdecode(path))
        try:
            # For a path that it has seen, the loader gives the old library. Spelling the file's
            # inode into the path lets a reloaded module get a rebuilt one.
            detour = f"/{os.stat(found).st_ino:b}".replace("0", "/").replace("1", "./")
            self.code = ctypes.CDLL(os.path.dirname(found) + detour + os.path.basename(found))
        except OSError as error:
            raise ImportError(f"cannot load the library {found!r}: {error}") from None
        if not hasattr(self.code, stamp):
            raise ImportError(f"{found} was not built with this version of {__file__}; "
                              "build both again")
        self.is_for_gpu: bool = getattr(self.code, stamp)() != _CPU

    def check(self, status: int) -> None:
        if not status:
            return
        self.code.kgen_last_error.restype = ctypes.c_char_p
        message = self.code.kgen_last_error().decode(errors="replace")
        if status == _BAD_ARRAY:
            raise ValueError(message)
        error = LaunchError(message)
        error.status = status
        raise error


def _define(name: str, *parameters: _Parameter) -> None:
    _functions[name] = _Function(name, _Kernel(name, *parameters))


def _define_template(name: str, *instances: str) -> None:
    _functions[name] = _Function(name, *[_functions[each].instances[0] for each in instances])


def _upload(name: str, stream: object, number: _Number, value: object) -> None:
    memory = ctypes.create_string_buffer(number.pack(value), number.format.size)
    handle = _current_stream({}) if stream is None else _stream_handle(stream)
    packed = _STREAM.pack(handle) + _ARRAY.pack(ctypes.addressof(memory), len(memory))
    _library.check(getattr(_library.code, f"{name}_kgen_python")(packed))


def _call(name: str, stream: object, *values: object) -> typing.Any:
    return _functions[name].call(stream, *values)


def _check_and_run(function: _AnyFunction, *arguments: object) -> typing.Any:
    proxies = sys.modules.get("torch.fx.experimental.proxy_tensor")
    if sys.modules["torch"].jit.is_tracing() or (proxies and proxies.get_proxy_mode()):
        raise RuntimeError("PyTorch is tracing this code, and would leave the call out; "
                           "make the call in a torch.library.custom_op")
    return function(*arguments)


def _run(function: _AnyFunction, *arguments: object) -> typing.Any:
    """Every public function starts here, so that none runs under one of PyTorch's tracers."""
    if "torch._dynamo" in sys.modules:  # torch.compile would trace the stream too
        if not _hidden:
            _hidden.append(sys.modules["torch"].compiler.disable(_check_and_run))
        return _hidden[0](function, *arguments)
    return _check_and_run(function, *arguments) if "torch" in sys.modules else function(*arguments)


_hidden: list[_AnyFunction] = []  # _check_and_run, which torch.compile does not enter
_functions: dict[str, _Function] = {}
_library: _Library
