"""Copy a container with more parts and no digest: add_parts.py INPUT OUTPUT NAME=FILE..."""

import struct
import sys
from pathlib import Path

data = Path(sys.argv[1]).read_bytes()
starts = struct.unpack_from(f"<{data[28]}I", data, 32)
blobs = [data[at:][: 8 + struct.unpack_from("<I", data, at + 4)[0]] for at in starts]
for name, path in (word.split("=") for word in sys.argv[3:]):
    content = Path(path).read_bytes()
    blobs.append(name.encode() + struct.pack("<I", len(content)) + content)
starts = [32 + 4 * len(blobs) + sum(map(len, blobs[:n])) for n in range(len(blobs) + 1)]
header = struct.pack(f"<4s16xHHII{len(blobs)}I", b"DXBC", 1, 0, starts[-1], len(blobs), *starts[:-1])
Path(sys.argv[2]).write_bytes(header + b"".join(blobs))
