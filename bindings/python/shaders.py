"""Checks, reflects and disassembles compiled shaders, by means of the libdxilgen-core beside this file."""

import ctypes
import dataclasses
import functools
import json
import warnings
from pathlib import Path
from typing import Any

Buffer = bytes | bytearray | memoryview

_JSON = 1 << 8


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


@functools.cache
def _load() -> ctypes.CDLL:
    for path in Path(__file__).parent.glob("*dxilgen-core.*"):
        library = ctypes.CDLL(str(path))
        library.dxilgen_result_data.restype = ctypes.c_void_p
        library.dxilgen_result_size.restype = ctypes.c_size_t
        library.dxilgen_result_diagnostic.restype = ctypes.POINTER(_RawDiagnostic)
        return library
    raise ImportError("dxil_ops was installed with library=none, and so has only the tables")


def _call(name: str, shader: Buffer, flags: int = 0, *more: object) -> tuple[bytes, list[Diagnostic]]:
    """Gives the data and the warnings."""
    library, data = _load(), memoryview(shader).tobytes()
    function = library[name]
    function.restype = ctypes.c_void_p
    result = ctypes.c_void_p(function(data, ctypes.c_size_t(len(data)), ctypes.c_uint32(flags), *more))
    try:
        found: list[Diagnostic] = []
        while raw := library.dxilgen_result_diagnostic(result, ctypes.c_size_t(len(found))):
            texts = (getattr(raw.contents, field.name).decode() for field in dataclasses.fields(Diagnostic)[1:])
            found.append(Diagnostic(bool(raw.contents.is_error), *texts))
        if not library.dxilgen_result_ok(result):
            raise ShaderError(found)
        return ctypes.string_at(library.dxilgen_result_data(result), library.dxilgen_result_size(result)), found
    finally:
        library.dxilgen_result_free(result)


def check(shader: Buffer) -> list[Diagnostic]:
    """Validates a shader and returns its warnings. Raises ShaderError if it is not valid."""
    return _call("dxilgen_check", shader)[1]


def reflect(shader: Buffer) -> dict[str, Any]:
    """What `dxil-info reflect --json` prints. Damage that can be passed over gives a warning."""
    text, found = _call("dxilgen_reflect", shader, _JSON)
    for each in found:
        warnings.warn(str(each), stacklevel=2)
    return dict(json.loads(text))


def disassemble(shader: Buffer, part: str = "") -> str:
    """LLVM 3.7's text of the module in a part. The default is the first of ILDB, DXIL and STAT that is there."""
    return _call("dxilgen_disassemble", shader, 0, part.encode())[0].decode(errors="replace")
