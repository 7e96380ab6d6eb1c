"""Containers that break a rule, made from what dxil-pack and DXC write."""

import struct
import subprocess
from pathlib import Path

from code_cases import cs
from shaders import srv

FROM_DXC = Path(__file__).resolve().parents[3] / "data/containers"


def pack(text):
    return subprocess.run(["dxil-pack", "-", "-o", "-"], input=text.encode(), stdout=subprocess.PIPE, check=True).stdout


def parts_of(data):
    starts = struct.unpack_from(f"<{struct.unpack_from('<I', data, 28)[0]}I", data, 32)
    parts = {data[at : at + 4]: data[at + 8 :][: struct.unpack_from("<I", data, at + 4)[0]] for at in starts}
    del parts[b"HASH"]
    return parts


def container(parts, *more, digest=b"\1" * 16, gap=0, slack=0, swaps=False):
    """The digest is BYPASS."""
    blobs = [name + struct.pack("<I", len(data)) + data for name, data in [*parts.items(), *more] if data is not None]
    blobs[0] += bytes(gap)
    starts = [32 + 4 * len(blobs) + sum(map(len, blobs[:n])) for n in range(len(blobs) + 1)]
    table = starts[-2::-1] if swaps else starts[:-1]
    header = struct.pack(f"<4s16sHHII{len(blobs)}I", b"DXBC", digest, 1, 0, starts[-1] + slack, len(blobs), *table)
    return header + b"".join(blobs) + bytes(slack)


def with_unused_index(state):
    """A shader with no signatures ends its PSV0 with an empty table of semantic indices."""
    return state[:-4] + struct.pack("<II", 1, 7)


def cases():
    parts = parts_of(pack(cs(srvs=[srv(2)])))
    other_group = parts_of(pack(cs(srvs=[srv(2)], threads=(8, 1, 1))))[b"PSV0"]
    empty_root = struct.pack("<6I", 2, 0, 24, 0, 24, 0)
    vertex, library = (parts_of((FROM_DXC / f"{name}.dxil").read_bytes()) for name in ("vertex", "library"))
    rows = vertex[b"ISG1"]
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
        *(("Container.ContentInvalid", container(parts, **{flaw: 4})) for flaw in ("gap", "slack", "swaps")),
        *(("Container.PartMissing", container(parts | {name: None})) for name in (b"SFI0", b"ISG1", b"DXIL")),
        ("Container.PartMatches", container(parts | {b"SFI0": struct.pack("<Q", 1 << 50)})),
        ("", container(vertex)),
        ("Container.PartMatches", container(vertex, (b"PSG1", struct.pack("<II", 0, 8)))),
        ("Container.PartMatches", container(vertex | {b"ISG1": rows[:8] + rows[40:72] + rows[8:40] + rows[72:]})),
        ("Bitcode.Valid", container(parts, (b"ILDB", parts[b"DXIL"][:28] + bytes(len(parts[b"DXIL"]) - 28)))),
        ("", container(library)),
        ("Container.ContentInvalid", container(library | {b"VERS": library[b"VERS"][:12]})),
        ("Container.UnusedItemInTable", container(parts | {b"PSV0": with_unused_index(parts[b"PSV0"])})),
        ("Runtime.Digest", container(parts, digest=bytes(16))),
    ]
