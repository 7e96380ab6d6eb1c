"""Print a constant buffer for each name that compilers and our header's includes take: taken_names.py COMPILER..."""

import re
import subprocess
import sys

names = {"std", "_Bool", "_Atomic", "_Float16", "__int128", "NDEBUG"}
for compiler in sys.argv[1:]:
    for language in "c", "c++":
        for mode in "-dM", "-P":
            command = [compiler, "-E", mode, "-x", language, "-"]
            text = subprocess.check_output(command, input="#include <assert.h>\n#include <stdint.h>\n", text=True)
            pattern = r"#define (\w+)" if mode == "-dM" else r"\b(\w+_t)\b"
            names.update(re.findall(pattern, text))
# HLSL has these too.
names = [name for name in sorted(names) if not re.fullmatch(r"u?int\d+_t|__cplusplus|__(FILE|LINE)__", name)]
for number, name in enumerate(names):
    print(f"struct {name} {{ float {name}; uint after; }};")
    print(f"cbuffer B{number} {{ {name} member{number}; }};")
