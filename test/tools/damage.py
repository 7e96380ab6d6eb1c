"""Copy a container with one change: damage.py INPUT OUTPUT PLACE VALUE.

PLACE is a byte offset, PART+OFFSET from the start of a part's data, or `size` to cut or pad the file.
VALUE is a 32-bit number, or four characters.
"""

import struct
import sys
from pathlib import Path

source, target, place, value = sys.argv[1:]
data = bytearray(Path(source).read_bytes())
if place == "size":
    data = data[: int(value)].ljust(int(value), b"\0")
else:
    part, _, offset = place.rpartition("+")
    starts = struct.unpack_from(f"<{data[28]}I", data, 32)
    base = next(s + 8 for s in starts if data[s : s + 4] == part.encode()) if part else 0
    at = base + int(offset)
    data[at : at + 4] = struct.pack("<I", int(value, 0)) if value[0].isdigit() else value.encode()
Path(target).write_bytes(data)
