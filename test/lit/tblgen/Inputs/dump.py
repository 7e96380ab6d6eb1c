"""Print what dxil-ops.json says, as dump.cpp does: dump.py JSON SCHEMA. The schema lists the words in order."""

import json
import sys
from pathlib import Path

data, schema = (json.loads(Path(name).read_bytes()) for name in sys.argv[1:])
words = schema["$defs"]
KINDS = words["type"]["properties"]["kind"]["enum"]
MEMORY = words["operation"]["properties"]["memory"]["enum"]
FLAGS = words["operation"]["properties"]["flags"]["items"]["enum"]
types, enums = ({entry["name"]: entry for entry in data[key]} for key in ("types", "enums"))


def spell_type(name):
    ty = types[name]
    parts = [ty["element"]] if "element" in ty else ty.get("fields", [])
    text = f" {name}/{KINDS.index(ty['kind'])}/{ty.get('dimension', 0)}/{ty.get('length', ty.get('address_space', 0))}"
    return text + "".join(map(spell_type, parts))


def has(models, minor):
    return int(models["since"][2:]) <= minor < int((models["until"] or "6.99")[2:])


def allows(op, dimension, word, minor):
    if word == "library":
        return has(op, minor) and "not_in_libraries" not in op["flags"]
    key, choices = ("stages", op["stages"]) if dimension is None else ("overloads", op["overloads"][dimension])
    limits = [limit for limit in op["limits"] if limit.get("dimension") == dimension and word in limit[key]]
    return word in choices and all(has(models, minor) for models in [op, *limits])


def spell_operation(op):
    yield f"{op['opcode']} {op['name']} {op['class']} 1\n{op['category']}\n{op['summary']}"
    flags = sum(1 << FLAGS.index(flag) for flag in op["flags"])
    yield f"{MEMORY.index(op['memory'])} {flags} {op['translated_since'][2:]}{spell_type(op['result']['type'])}"
    for operand in op["operands"]:
        text = f"{operand['name']} {operand.get('constant', 0):d} {operand.get('enum_closed', 0):d}"
        text += spell_type(operand["type"]) + (f" {operand['min']}..{operand['max']}" if "min" in operand else "")
        if enum := enums.get(operand.get("enum")):
            text += f" {enum['name']} {enum['flags']:d}" + "".join(f" {c['name']}={c['value']}" for c in enum["cases"])
        yield text
    questions = [(None, stage) for stage in data["stages"]]
    questions += [(dimension, kind) for dimension in range(len(op["overloads"])) for kind in words["overload"]["enum"]]
    for minor in range(12):
        yield "".join(f"{allows(op, *question, minor):d}" for question in questions)


for entry in sorted(data["operations"] + data["reserved"], key=lambda entry: entry["opcode"]):
    text = "\n".join(spell_operation(entry)) if "class" in entry else f"{entry['opcode']} reserved"
    sys.stdout.buffer.write(text.encode() + b"\n")
