"""Exit with 1, naming them, if the describing parts of two containers differ."""

import sys
from pathlib import Path

from container_parts import DESCRIBING, read_parts

first, second = (read_parts(Path(path).read_bytes()) for path in sys.argv[1:3])
sys.exit(" ".join(sorted(name for name in (*DESCRIBING, "VERS") if first.get(name) != second.get(name))) or None)
