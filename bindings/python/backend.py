"""Makes the wheel of generated/dxil_ops.py, shaders.py and libdxilgen-build (PEP 517).

The usual tools must first be downloaded, and reach a file outside this folder only through a symbolic link.
"""

import base64
import hashlib
import os
import shutil
import subprocess
import sysconfig
import tempfile
import tomllib
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXPORTS = (
    "Diagnostic",
    "OpenShader",
    "ShaderError",
    "check",
    "disassemble",
    "extract",
    "rebind",
    "reflect",
    "set_root_signature",
    "sign",
    "specialize",
    "strip",
)


def write_fields(fields: dict[str, str]) -> bytes:
    return "".join(f"{key}: {value}\n" for key, value in fields.items()).encode()


def write_record(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def compile_library(folder: str) -> Path:
    if not shutil.which("cmake"):
        raise SystemExit(
            "error: dxil-ops needs CMake and a compiler for C++20. "
            "For the tables alone, give pip --config-settings library=none"
        )
    options = ["-DDXILGEN_WITH_LLVM=OFF", "-DDXILGEN_BUILD_TESTS=OFF", "-DDXILGEN_BUILD_PROGRAMS=OFF"]
    subprocess.run(["cmake", "-S", ROOT, "-B", folder, *options], check=True)
    how = ["--config", "Release", "--target", "dxilgen-build-shared", "--parallel", str(os.cpu_count() or 1)]
    subprocess.run(["cmake", "--build", folder, *how], check=True)
    return next(
        path for path in Path(folder).rglob("*dxilgen-build.*") if path.suffixes in ([".so"], [".dll"], [".dylib"])
    )


def get_library(choice: str | None) -> dict[str, bytes]:
    """The choice is "none", or a library that is built already. By default it is compiled here."""
    if choice == "none":
        return {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(choice) if choice else compile_library(folder)
        return {f"dxil_ops/dxilgen-build{path.suffixes[0]}": path.read_bytes()}


def get_platform(library: dict[str, bytes]) -> str:
    if not library:
        return "any"
    if os.name != "nt" and any(name.endswith(".dll") for name in library):
        return "win_amd64"
    return sysconfig.get_platform().replace("-", "_").replace(".", "_")


def build_wheel(
    wheel_directory: str, config_settings: dict[str, str] | None = None, metadata_directory: object = None
) -> str:
    library = get_library((config_settings or {}).get("library"))
    tag = f"py3-none-{get_platform(library)}"
    imports = "".join(f"from ._shaders import {name} as {name}\n" for name in EXPORTS)
    project = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    stem = f"dxil_ops-{project['version']}"
    info = f"{stem}.dist-info"
    keys = {"Name": "name", "Version": "version", "Summary": "description", "Requires-Python": "requires-python"}
    files = library | {
        "dxil_ops/__init__.py": (ROOT / "generated/dxil_ops.py").read_bytes() + f"\n{imports}".encode(),
        "dxil_ops/_shaders.py": (HERE / "shaders.py").read_bytes(),
        "dxil_ops/py.typed": b"",
        f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{info}/NOTICE": (ROOT / "NOTICE").read_bytes(),
        f"{info}/METADATA": write_fields(
            {"Metadata-Version": "2.1"} | {key: project[own] for key, own in keys.items()}
        ),
        f"{info}/WHEEL": write_fields(
            {"Wheel-Version": "1.0", "Root-Is-Purelib": str(not library).lower(), "Tag": tag}
        ),
    }
    records = "".join(write_record(name, data) for name, data in files.items())
    files[f"{info}/RECORD"] = f"{records}{info}/RECORD,,\n".encode()
    wheel = Path(wheel_directory, f"{stem}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return wheel.name
