"""Split a container into its parts, without the code that is under test."""

import struct

DESCRIBING = "SFI0", "ISG1", "OSG1", "PSG1", "PSV0", "RDAT", "RTS0"


def read_parts(container: bytes) -> dict[str, bytes]:
    """The contents of each part by its name, in the order of the container's table."""
    (count,), found = struct.unpack_from("<I", container, 28), {}
    for offset in struct.unpack_from(f"<{count}I", container, 32):
        name, size = struct.unpack_from("<4sI", container, offset)
        found[name.decode()] = container[offset + 8 : offset + 8 + size]
    return found
