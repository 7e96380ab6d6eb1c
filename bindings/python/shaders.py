"""Checks, reflects, disassembles and edits compiled shaders, by means of the libdxilgen-build beside this file."""

import ctypes
import dataclasses
import functools
import json
import warnings
import weakref
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

Buffer = bytes | bytearray | memoryview

# A string is read as dxil-edit reads it, and bytes are the member as the buffer would hold it.
Value = float | str | Buffer | Iterable["Value"]

_JSON = 1 << 8
_REMOVE_UNUSED = 1 << 14
_STRIP = {"reflection": 1 << 1, "root-signature": 1 << 2, "debug": 1 << 12, "private": 1 << 13}


@dataclasses.dataclass(frozen=True)
class Diagnostic:
    """An error or a warning. A string that is unknown is empty."""

    is_error: bool
    identifier: str
    message: str
    function: str
    rule: str
    instruction: str

    def __str__(self) -> str:
        return f"in function '{self.function}': {self.message}" if self.function else self.message


class ShaderError(ValueError):
    """A shader is refused. `diagnostics` has the reasons."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(str(each) for each in self.diagnostics if each.is_error)


class _RawDiagnostic(ctypes.Structure):
    _fields_ = (
        ("is_error", ctypes.c_int),
        *((name, ctypes.c_char_p) for name in ("identifier", "message", "function", "file")),
        *((name, ctypes.c_uint32) for name in ("line", "column")),
        *((name, ctypes.c_char_p) for name in ("rule", "instruction")),
    )


class _RawRebinding(ctypes.Structure):
    _fields_ = (("resource", ctypes.c_char_p), ("register", ctypes.c_uint32), ("space", ctypes.c_uint32))


class _RawValue(ctypes.Structure):
    _fields_ = (*((name, ctypes.c_char_p) for name in ("member", "text", "bytes")), ("size", ctypes.c_size_t))


@functools.cache
def _load() -> ctypes.CDLL:
    for path in Path(__file__).parent.glob("*dxilgen-build.*"):
        library = ctypes.CDLL(str(path))
        library.dxilgen_result_data.restype = ctypes.c_void_p
        library.dxilgen_result_size.restype = ctypes.c_size_t
        library.dxilgen_result_diagnostic.restype = ctypes.POINTER(_RawDiagnostic)
        return library
    raise ImportError("dxil_ops was installed with library=none, and so has only the tables")


def _start(name: str, *arguments: object) -> ctypes.c_void_p:
    function = _load()[name]
    function.restype = ctypes.c_void_p
    return ctypes.c_void_p(function(*arguments))


def _read(result: ctypes.c_void_p) -> tuple[bytes, list[Diagnostic]]:
    """Gives the data and the warnings."""
    library = _load()
    found: list[Diagnostic] = []
    while raw := library.dxilgen_result_diagnostic(result, ctypes.c_size_t(len(found))):
        texts = (getattr(raw.contents, field.name).decode() for field in dataclasses.fields(Diagnostic)[1:])
        found.append(Diagnostic(bool(raw.contents.is_error), *texts))
    if not library.dxilgen_result_ok(result):
        raise ShaderError(found)
    return ctypes.string_at(library.dxilgen_result_data(result), library.dxilgen_result_size(result)), found


def _take(result: ctypes.c_void_p) -> tuple[bytes, list[Diagnostic]]:
    try:
        return _read(result)
    finally:
        _load().dxilgen_result_free(result)


def _sized(buffer: Buffer) -> tuple[bytes, ctypes.c_size_t]:
    data = memoryview(buffer).tobytes()
    return data, ctypes.c_size_t(len(data))


def _call(name: str, shader: Buffer, flags: int = 0, *more: object) -> tuple[bytes, list[Diagnostic]]:
    return _take(_start(name, *_sized(shader), ctypes.c_uint32(flags), *more))


def _warn(output: tuple[bytes, list[Diagnostic]]) -> bytes:
    for each in output[1]:
        warnings.warn(str(each), stacklevel=3)
    return output[0]


def _encode(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{text!r} holds a null character")
    return text.encode()


def check(shader: Buffer) -> list[Diagnostic]:
    """Validates a shader and returns its warnings. Raises ShaderError if it is not valid."""
    return _call("dxilgen_check", shader)[1]


def reflect(shader: Buffer) -> dict[str, Any]:
    """What `dxil-info reflect --json` prints. Damage that can be passed over gives a warning."""
    return dict(json.loads(_warn(_call("dxilgen_reflect", shader, _JSON))))


def disassemble(shader: Buffer, part: str = "") -> str:
    """LLVM 3.7's text of the module in a part. The default is the first of ILDB, DXIL and STAT that is there."""
    return _call("dxilgen_disassemble", shader, 0, _encode(part))[0].decode(errors="replace")


def rebind(shader: Buffer, moves: Mapping[str, tuple[int, int]]) -> bytes:
    """Moves each resource, named as "Albedo" or as "t0,space1", to a register and a space. All move at once."""
    if not all(0 <= number < 1 << 32 for place in moves.values() for number in place):
        raise ValueError("a register or a space must be a number of 32 bits")
    raw = (_RawRebinding * len(moves))(*(_RawRebinding(_encode(name), *place) for name, place in moves.items()))
    return _warn(_call("dxilgen_rebind", shader, 0, raw, ctypes.c_size_t(len(raw))))


def _spell(value: Value) -> str:
    if isinstance(value, bool):
        return str(int(value))
    return ",".join(map(_spell, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)


def _convert(member: str, value: Value) -> _RawValue:
    if isinstance(value, bytes | bytearray | memoryview):
        return _RawValue(_encode(member), None, *_sized(value))
    return _RawValue(_encode(member), _encode(_spell(value)))


class OpenShader:
    """A shader that is read once, and that any number of threads may specialise at the same time."""

    def __init__(self, shader: Buffer) -> None:
        self._result = _start("dxilgen_open", *_sized(shader), ctypes.c_uint32(0))
        weakref.finalize(self, _load().dxilgen_result_free, self._result)
        _read(self._result)

    def specialize(self, values: Mapping[str, Value], remove_unused: bool = False) -> bytes:
        """Makes constants of members such as "Scene.count" or "b0+16:f32", and folds them."""
        raw = (_RawValue * len(values))(*(_convert(*each) for each in values.items()))
        flags = ctypes.c_uint32(_REMOVE_UNUSED * remove_unused)
        return _warn(_take(_start("dxilgen_specialize_opened", self._result, flags, raw, ctypes.c_size_t(len(raw)))))


def specialize(shader: Buffer, values: Mapping[str, Value], remove_unused: bool = False) -> bytes:
    """As OpenShader.specialize."""
    return OpenShader(shader).specialize(values, remove_unused)


def strip(shader: Buffer, *what: str) -> bytes:
    """Removes any of "debug", "reflection", "root-signature" and "private"."""
    if unknown := set(what) - set(_STRIP):
        raise ValueError(f"cannot strip {min(unknown)!r}; the choices are {', '.join(_STRIP)}")
    return _warn(_call("dxilgen_strip", shader, sum(_STRIP[each] for each in set(what))))


def set_root_signature(shader: Buffer, root: Buffer | str) -> bytes:
    """Takes a container that has a root signature, the bytes of an RTS0 part, or HLSL's text."""
    return _warn(
        _call("dxilgen_set_root_signature", shader, 0, *_sized(_encode(root) if isinstance(root, str) else root))
    )


def sign(shader: Buffer) -> bytes:
    """Verifies a container and writes its hash, even if the old one is stale."""
    return _warn(_call("dxilgen_sign", shader))


def extract(shader: Buffer, part: str) -> bytes:
    """The bytes of one part, such as "RTS0"."""
    return _call("dxilgen_extract", shader, 0, _encode(part))[0]
