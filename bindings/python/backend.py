"""Makes the wheel of generated/dxil_ops.py (PEP 517).

The usual tools must first be downloaded, and reach a file outside this folder only through a symbolic link.
"""

import base64
import hashlib
import tomllib
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def write_fields(fields: dict[str, str]) -> bytes:
    return "".join(f"{key}: {value}\n" for key, value in fields.items()).encode()


def write_record(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    project = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    stem = f"dxil_ops-{project['version']}"
    info = f"{stem}.dist-info"
    keys = {"Name": "name", "Version": "version", "Summary": "description", "Requires-Python": "requires-python"}
    files = {
        "dxil_ops/__init__.py": (ROOT / "generated/dxil_ops.py").read_bytes(),
        "dxil_ops/py.typed": b"",
        f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{info}/NOTICE": (ROOT / "NOTICE").read_bytes(),
        f"{info}/METADATA": write_fields(
            {"Metadata-Version": "2.1"} | {key: project[own] for key, own in keys.items()}
        ),
        f"{info}/WHEEL": write_fields({"Wheel-Version": "1.0", "Root-Is-Purelib": "true", "Tag": "py3-none-any"}),
    }
    records = "".join(write_record(name, data) for name, data in files.items())
    files[f"{info}/RECORD"] = f"{records}{info}/RECORD,,\n".encode()
    wheel = Path(wheel_directory, f"{stem}-py3-none-any.whl")
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return wheel.name
