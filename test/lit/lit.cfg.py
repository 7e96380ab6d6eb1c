# ruff: noqa: F821 (lit defines `config`)
import glob
import os
import shlex
import shutil
import subprocess

import lit.formats

config.name = "dxilgen"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".td", ".hlsl", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = config.build_dir + "/test/lit"

# conda-forge keeps FileCheck and its like in libexec.
llvm_folders = [config.llvm_tools_dir, config.llvm_tools_dir + "/../libexec/llvm"]
path = os.pathsep.join([config.build_dir + "/bin", *llvm_folders, os.environ["PATH"]])
config.environment.update(
    PATH=path, PYTHONDONTWRITEBYTECODE="1", PYTHONPATH=config.source_dir + "/test/tools", LLVM_DIR=config.llvm_dir
)
for name in ("HOME", "ASAN_OPTIONS", "UBSAN_OPTIONS", "RUSTUP_HOME", "CARGO_HOME", "VCPKG_ROOT", "LD_LIBRARY_PATH"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

tools = config.source_dir + "/test/tools/"
sanitize = ["-fsanitize=" + config.sanitize] if config.sanitize else []
for name, words in {
    "%python": [config.python],
    "%cmake": [config.cmake],
    "%cxx": [config.cxx, *sanitize],
    "%cc": [config.cc, *sanitize],
    "%bare-cxx": [config.cxx],
    "%root": [config.source_dir],
    "%build": [config.build_dir],
    "%llvm-include": [config.llvm_include_dir],
    "%version": [config.version],
    "%data": [config.source_dir + "/test/data"],
    "%run-dxil": [config.python, tools + "run_dxil.py"],
    "%dispatch": [config.python, tools + "dispatch.py"],
    "%doc-example": [config.python, tools + "doc_example.py"],
    "%damage": [config.python, tools + "damage.py"],
    "%same-parts": [config.python, tools + "same_parts.py"],
    "%fails": ["sh", tools + "fails.sh"],
}.items():
    config.substitutions.append((name, shlex.join(words)))

for program in ("rustc", "cargo", "spirv-val", "clang", "g++", "vcpkg"):
    if shutil.which(program, path=path):
        config.available_features.add(program)
for module in ("jsonschema", "pip"):
    if subprocess.run([config.python, "-c", "import " + module], capture_output=True).returncode == 0:
        config.available_features.add(module)
config.available_features.add(config.spec)
if config.has_lowering:
    config.available_features.add("lowering")
else:
    config.excludes += set(os.listdir(config.test_source_root)) - {"package", "spec", "tblgen"}
if glob.glob("/usr/share/cargo/registry/cc-*"):
    config.available_features.add("debian-crates")
if config.build_type in ("Release", "MinSizeRel"):
    config.available_features.add("optimized")
if os.path.exists("/usr/share/i18n/locales/de_DE"):
    config.available_features.add("locales")
if config.sanitize:
    config.available_features.add("sanitizer")
if "thread" in config.sanitize:
    config.available_features.add("thread-sanitizer")
