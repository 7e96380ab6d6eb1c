"""Run each case of a file through dxil-lower, which must refuse it: refusals.py FILE [--accepted-with=OPTION].

With the second argument, dxil-lower gets that option and must take each case instead.
A case is a line `? MESSAGE` and the body of main. `^` starts a line that goes before the function, `@ TARGET` gives
the end of the triple, and `# ATTRIBUTES` those of main.
`%h = bind TYPE [: SPACE, REGISTER, SIZE, INDEX]` makes a handle.
"""

import re
import subprocess
import sys
from pathlib import Path


def bind(found):
    numbers = ", ".join(f"i32 {n}" for n in (found[2] or "0, 0, 1, 0").split(", "))
    return f"call {found[1]} @llvm.dx.resource.handlefrombinding({numbers}, ptr @name)"


failed = 0
options = [word.removeprefix("--accepted-with=") for word in sys.argv[2:]]
cases = re.split(r"^\? ", Path(sys.argv[1]).read_text(), flags=re.M)[1:]
for case in cases:
    case = re.sub(r"\bbind (.*?)(?: : (.*))?$", bind, case, flags=re.M)
    case = case.replace("<uav>", 'target("dx.RawBuffer", i32, 1, 0)').replace(
        "<srv>", 'target("dx.RawBuffer", i32, 0, 0)'
    )
    message, *lines = case.splitlines()
    marked = {mark: [line[1:].strip() for line in lines if line[:1] == mark] for mark in "^@#"}
    attributes = marked["#"] or ['"hlsl.shader"="compute" "hlsl.numthreads"="1,1,1"']
    module = [f'target triple = "dxil-pc-shadermodel{(marked["@"] or ["6.6-compute"])[0]}"', *marked["^"]]
    module += ['@name = constant [2 x i8] c"r\\00"', f"define void @main() {attributes[0]} {{"]
    module += ["%id = call i32 @llvm.dx.wave.getlaneindex()", "%c = trunc i32 %id to i1"]
    module += [line for line in lines if line[:1] not in "^@#"] + ["ret void", "}"]
    done = subprocess.run(["dxil-lower", "-", *options], input="\n".join(module), capture_output=True, text=True)
    if done.returncode if options else done.returncode != 1 or done.stdout or message not in done.stderr:
        failed += 1
        print(f"expected: {message}\n     got: {done.stderr or 'no error'}")
sys.exit(failed or not cases)
