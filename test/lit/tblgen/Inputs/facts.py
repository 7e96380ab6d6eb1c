"""facts.py JSON SCHEMA WHAT: prints the JSON's enums, constants, tables and traits ("text"), prints the same
from dxil_ops.py ("python"), or writes a program that prints the same from another table ("c", "c++", "rust")."""

import json
import keyword
import sys
from pathlib import Path

data = json.loads(Path(sys.argv[1]).read_bytes())
schema = json.loads(Path(sys.argv[2]).read_bytes())
what = sys.argv[3]
words = schema["$defs"]
enumerators = {e["name"]: {c["name"]: c["value"] for c in e["cases"] + e["markers"]} for e in data["enums"]}
TABLES = {key: rule["items"]["properties"] for key, rule in schema["properties"].items() if rule.get("x-table")}
TRAITS = ["role", "access", "resource_classes", "resource_kinds"]


def camel(name):
    return name.title().replace("_", "")


def capital(case):
    return case[0].upper() + case[1:]


def kind_of(rule):
    return "model" if rule.get("$ref", "").endswith("model") else "text" if rule == {"type": "string"} else "number"


def to_number(rule, value):
    """What the compiled languages hold for a value that the schema describes with `rule`."""
    if isinstance(value, list | tuple) and "items" in rule:
        return sum(1 << to_number(rule["items"], item) for item in value)
    if "x-enum" in rule:
        return enumerators[rule["x-enum"]][value]
    if kind_of(rule) == "model":
        return int(value[2:]) if isinstance(value, str) else value[1]
    if choices := words.get(rule.get("$ref", "").split("/")[-1], rule).get("enum"):
        return choices.index(value)
    return value if isinstance(value, str) else int(value)


def print_facts(enums, named, constants, tables, operations):
    for name, cases in enums:
        print(name, *(f"{case}={value}" for case, value in cases))
    print(*named, sep="\n")
    print(*(f"{value:.2f}" if isinstance(value, float) else value for value in constants), sep="\n")
    for key, columns in TABLES.items():
        for row in tables(key):
            print(*(to_number(rule, row[column]) for column, rule in columns.items()), "")
    operand, implied = words["operand"]["properties"], words["implied_flag"]["properties"]
    for operands, flags in operations:
        for each in operands:
            print(*(to_number(operand[key], each[key]) if key in each else 0 for key in TRAITS))
        for each in flags:
            keys = ["flag", "overloads", "when", "since_validator"]
            print(*(to_number(implied[key], each[key]) for key in keys), each.get("operand", "-"))


def print_python():
    import dxil_ops

    def flag(op, each):
        return vars(each) | {"operand": op.operands[each.operand].name if each.when != "always" else "-"}

    def cases(name, members):
        spellings = {capital(case) + "_" * keyword.iskeyword(capital(case)): case for case in enumerators[name]}
        return [(spellings[member], n.value) for member, n in members.items()]

    print_facts(
        [(name, cases(name, values.__members__)) for name, values in dxil_ops.ENUMS.items()],
        [n.value for name in enumerators for n in getattr(dxil_ops.enums, name).__members__.values()],
        [getattr(dxil_ops.constants, each["name"]) for each in data["constants"]],
        lambda key: map(vars, getattr(dxil_ops, key.upper())),
        [(map(vars, op.operands), [flag(op, each) for each in op.implied_flags]) for op in dxil_ops.OPERATIONS],
    )


C = """
for (size_t i = 0; i != DXIL_NUM_OPS; ++i) {
  const struct dxil_op *op = &dxil_ops[i];
  for (const struct dxil_operand *o = op->operands; o && o != op->operands + op->num_operands; ++o)
    printf("%d %d %u %u\\n", o->role, o->access, o->resource_classes, o->resource_kinds);
  for (const struct dxil_implied_flag *f = op->implied_flags; f && f != op->implied_flags + op->num_implied_flags; ++f)
    printf("%u %u %d %u %s\\n", f->bit, f->overloads, f->when, f->since_validator,
           f->when ? op->operands[f->operand].name : "-");
}}"""
CXX = """
for (auto &Op : getOperations()) {
  for (auto &O : Op.Operands)
    printf("%d %d %u %u\\n", int(O.Role), int(O.Access), O.ResourceClasses, O.ResourceKinds);
  for (auto &F : Op.ImpliedFlags)
    printf("%u %u %d %u %s\\n", F.Bit, F.Overloads, int(F.When), F.SinceValidator,
           int(F.When) ? Op.Operands[F.Operand].Name : "-");
}}"""
RUST = """
for op in OPERATIONS {
  for o in op.operands { println!("{} {} {} {}", o.role as u8, o.access as u8, o.resource_classes, o.resource_kinds); }
  for f in op.implied_flags {
    let subject = if f.when == Condition::Always { "-" } else { op.operands[f.operand].name };
    println!("{} {} {} {} {}", f.bit, f.overloads, f.when as u8, f.since_validator, subject);
}}}"""


def write_c(is_cxx):
    def show(kind, value, end):
        if kind == "model":
            value += ".Minor" if is_cxx else " & 255"
        form, cast = {"text": ("s", ""), "real": (".2f", "(double)")}.get(kind, ("llu", "(unsigned long long)"))
        print(f'printf("%{form}{end}", {cast}({value}));')

    if is_cxx:
        print('#include "dxilgen/Table/Facts.h"\n#include <stdio.h>\nusing namespace dxilgen;\nint main() {')
        print('for (auto &E : spec::getEnums()) { printf("%s", E.Name); for (auto Cases : {E.Cases, E.Markers})')
        print('  for (auto &C : Cases) printf(" %s=%u", C.Name, C.Value); puts(""); }')
    else:
        print('#include "dxil_ops.h"\n#include <stdio.h>\nint main(void) {')
        print("for (size_t i = 0; i != DXIL_NUM_ENUMS; ++i) { const struct dxil_enum *e = dxil_enums[i];")
        print('  printf("%s", e->name); for (size_t j = 0; j != e->num_cases + e->num_markers; ++j)')
        print('    printf(" %s=%u", e->cases[j].name, e->cases[j].value); puts(""); }')
    form, spell = ("unsigned(spec::{}::{})", capital) if is_cxx else ("DXIL_{}_{}", str)
    named = ",\n".join(form.format(name, spell(case)) for name, cases in enumerators.items() for case in cases)
    print(f"static const unsigned named[] = {{{named}}};")
    print('for (size_t i = 0; i != sizeof named / sizeof *named; ++i) printf("%u\\n", named[i]);')
    for each in data["constants"]:
        kind = {str: "text", float: "real", int: "number"}[type(each["value"])]
        show(kind, ("spec::" if is_cxx else "DXIL_") + each["name"], "\\n")
    for key, columns in TABLES.items():
        print(
            f"for (auto &Row : spec::get{camel(key)}()) {{"
            if is_cxx
            else f"for (size_t i = 0; i != DXIL_NUM_{key.upper()}; ++i) {{"
        )
        for column, rule in columns.items():
            show(kind_of(rule), f"Row.{camel(column)}" if is_cxx else f"dxil_{key}[i].{column}", " ")
        print('puts(""); }')
    print(CXX if is_cxx else C)


def write_rust():
    print('use dxil_ops::*;\nfn main() {\nfor e in ENUMS { print!("{}", e.name);')
    print('  for (name, value) in e.cases.iter().chain(e.markers) { print!(" {}={}", name, value); } println!(); }')
    named = ",\n".join(f"enums::{name}::{capital(case)}" for name, cases in enumerators.items() for case in cases)
    print(f'for value in &[{named}] {{ println!("{{}}", value); }}')
    for each in data["constants"]:
        print(f'println!("{{{":.2" if isinstance(each["value"], float) else ""}}}", constants::{each["name"]});')
    for key, columns in TABLES.items():
        print(f"for row in {key.upper()} {{")
        for column, rule in columns.items():
            ending = {"text": "", "model": ".1", "number": " as u64"}[kind_of(rule)]
            print(f'print!("{{}} ", row.{column}{ending});')
        print("println!(); }")
    print(RUST)


if what == "text":
    print_facts(
        [(name, cases.items()) for name, cases in enumerators.items()],
        [value for cases in enumerators.values() for value in cases.values()],
        [each["value"] for each in data["constants"]],
        data.get,
        [(op["operands"], op["implied_flags"]) for op in data["operations"]],
    )
elif what == "python":
    print_python()
elif what == "rust":
    write_rust()
else:
    write_c(what == "c++")
