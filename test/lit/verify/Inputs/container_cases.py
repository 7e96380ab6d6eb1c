"""Containers that break a rule, made from what dxil-pack writes."""

import struct
import subprocess

from code_cases import cs
from shaders import srv


def parts_of(text):
    data = subprocess.run(["dxil-pack", "-", "-o", "-"], input=text.encode(), stdout=subprocess.PIPE, check=True).stdout
    starts = struct.unpack_from(f"<{struct.unpack_from('<I', data, 28)[0]}I", data, 32)
    parts = {data[at : at + 4]: data[at + 8 :][: struct.unpack_from("<I", data, at + 4)[0]] for at in starts}
    del parts[b"HASH"]
    return parts


def container(parts, *more):
    """With no digest."""
    blobs = [name + struct.pack("<I", len(data)) + data for name, data in [*parts.items(), *more] if data is not None]
    starts = [32 + 4 * len(blobs) + sum(map(len, blobs[:n])) for n in range(len(blobs) + 1)]
    header = struct.pack(f"<4s16xHHII{len(blobs)}I", b"DXBC", 1, 0, starts[-1], len(blobs), *starts[:-1])
    return header + b"".join(blobs)


def cases():
    parts = parts_of(cs(srvs=[srv(2)]))
    other_group = parts_of(cs(srvs=[srv(2)], threads=(8, 1, 1)))[b"PSV0"]
    empty_root = struct.pack("<6I", 2, 0, 24, 0, 24, 0)
    return [
        ("", container(parts)),
        ("Container.PartMatches", container(parts | {b"SFI0": struct.pack("<Q", 1)})),
        ("Container.ContentMatches", container(parts | {b"PSV0": other_group})),
        ("Container.ContentInvalid", container(parts | {b"PSV0": parts[b"PSV0"][:-8]})),
        ("Container.PartMissing", container(parts | {b"PSV0": None})),
        ("Container.PartRepeated", container(parts, (b"SFI0", parts[b"SFI0"]))),
        ("Container.PartInvalid", container(parts, (b"ABCD", b"1234"))),
        ("Container.RootSignatureIncompatible", container(parts, (b"RTS0", empty_root))),
        ("Sm.ProgramVersion", container(parts | {b"DXIL": b"\x64" + parts[b"DXIL"][1:]})),
    ]
