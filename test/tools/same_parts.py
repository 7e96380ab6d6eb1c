"""Exit with 1, naming them, if the describing parts of two containers differ."""

import struct
import sys
from pathlib import Path


def parts(path):
    data = Path(path).read_bytes()
    for offset in struct.unpack_from(f"<{data[28]}I", data, 32):
        name, size = struct.unpack_from("<4sI", data, offset)
        if name.decode() in ("SFI0", "ISG1", "OSG1", "PSG1", "PSV0", "RDAT", "RTS0", "VERS"):
            yield name.decode(), data[offset + 8 : offset + 8 + size]


sys.exit(" ".join(sorted({name for name, _ in set(parts(sys.argv[1])) ^ set(parts(sys.argv[2]))})) or None)
