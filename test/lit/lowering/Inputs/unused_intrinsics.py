"""Fail if a module does not call every llvm.dx intrinsic: unused_intrinsics.py IntrinsicsDirectX.h FILE..."""

import re
import sys
from pathlib import Path

names = re.findall(r"// (llvm\.dx\.\S+)", Path(sys.argv[1]).read_text())
called = set(re.findall(r"call .*@(llvm\.dx\.[\w.]+)\(", "".join(Path(name).read_text() for name in sys.argv[2:])))
missing = [name for name in names if name not in called]
sys.exit(f"no test lowers {missing}" if missing or not names else 0)
