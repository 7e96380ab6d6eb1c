"""Says what differs between two revisions of the specification."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .facts import RULE_CLASS, STAGES, Dimension, Enum, Model, Operand, Operation, Spec, spell_opcode
from .records import spell_arguments

# These repeat the operations, whose changes have their own entries.
OPERATION_ENUMS = {"OpCode", "ExperimentalOpCode", "OpCodeClass"}
# Only experimental operations use these.
EXPERIMENTAL_ENUMS = {"LinalgMatrixLayout", "MatrixLayout", "MatrixScope", "MatrixUse"}
# The rules for experimental operations have this in their names.
EXPERIMENTAL_RULES = "LinAlg"

Detail = tuple[str, bool]  # What changed, and whether code or shaders that were right may now be wrong.


@dataclass
class Entry:
    title: str
    breaking: bool = False
    released: bool = True
    details: list[Detail] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        mark = "  [BREAKING]" if self.released else "  [breaking, but experimental]"
        yield f"  {self.title}{mark if self.breaking else ''}"
        for text, breaking in self.details:
            yield f"      {text}{mark if breaking else ''}"

    def breaks_promise(self) -> bool:
        return self.released and (self.breaking or any(breaking for _, breaking in self.details))


def spell_model(model: Model | None) -> str:
    return f"{model[0]}.{model[1]}" if model else "none"


def label(op: Operation) -> str:
    return f"{op.name} ({spell_opcode(op.opcode)})"


def concrete(name: str, op: Operation, other: Operation) -> str:
    """A type of `op`, without the differences from `other` that are only in the spelling."""
    if len(op.overloads) == len(other.overloads) == 1:
        if not (op.overloads[0].vectors and other.overloads[0].vectors):
            name = re.sub(r"SameShape<T0, (\w+)>", r"\1", name)
        only = op.overloads[0].only_scalar() or other.overloads[0].only_scalar()
        if only and name == "T0":
            return only
    return name


def compare_types(what: str, old: str, new: str, before: Operation, after: Operation) -> Iterator[Detail]:
    was, now = concrete(old, before, after), concrete(new, after, before)
    if was != now:
        signless = [re.sub(r"\bU(?=\d)", "I", name) for name in (was, now)]
        yield f"{what}: type {old} -> {new}", signless[0] != signless[1]


def compare_sets(what: str, old: Iterable[str], new: Iterable[str]) -> Iterator[Detail]:
    old, new = list(old), list(new)
    if gained := [name for name in new if name not in old]:
        yield f"{what}: added {', '.join(gained)}", False
    if lost := [name for name in old if name not in new]:
        yield f"{what}: removed {', '.join(lost)}", True


def compare_operands(before: Operation, after: Operation) -> Iterator[Detail]:
    def spell(operands: tuple[Operand, ...]) -> str:
        return "(" + ", ".join(f"{operand.type} {operand.name}" for operand in operands) + ")"

    old_names, new_names = ([operand.name for operand in op.operands] for op in (before, after))
    moved = any(name in new_names and new_names.index(name) != place for place, name in enumerate(old_names))
    if len(old_names) != len(new_names) or moved:
        yield f"operands: {spell(before.operands)} -> {spell(after.operands)}", True
        return
    for old, new in zip(before.operands, after.operands):
        what = f"operand {new.name}"
        if old.name != new.name:
            yield f"operand {old.name}: renamed to {new.name}", True
        yield from compare_types(what, old.type, new.type, before, after)
        if old.constant != new.constant:
            yield f"{what}: must {'now' if new.constant else 'no longer'} be a constant", new.constant
        if old.enum != new.enum:
            yield f"{what}: enum {old.enum or 'none'} -> {new.enum or 'none'}", bool(new.enum)
        if old.maximum != new.maximum:
            tighter = new.maximum is not None and (old.maximum is None or new.maximum < old.maximum)
            yield f"{what}: maximum {old.maximum} -> {new.maximum}".replace("None", "none"), tighter


def compare_operations(before: Operation, after: Operation) -> Iterator[Detail]:
    def spell(dimensions: tuple[Dimension, ...]) -> str:
        return "; ".join(", ".join(dimension.names()) for dimension in dimensions) or "none"

    if before.op_class != after.op_class:
        yield f"function: dx.op.{before.op_class} -> dx.op.{after.op_class}", True
    elif before.class_name != after.class_name:
        yield f"class name: {before.class_name or 'the default'} -> {after.class_name or 'the default'}", True
    if len(before.overloads) != len(after.overloads):
        yield f"overloads: {spell(before.overloads)} -> {spell(after.overloads)}", True
    else:
        for index, (old, new) in enumerate(zip(before.overloads, after.overloads)):
            what = f"overloads of T{index}" if len(after.overloads) > 1 else "overloads"
            yield from compare_sets(what, old.scalars + old.others, new.scalars + new.others)
            yield from compare_sets(f"vector {what}", old.vectors, new.vectors)
    yield from compare_types("result", before.result, after.result, before, after)
    yield from compare_operands(before, after)

    if before.memory != after.memory:
        yield f"attributes: {before.memory} -> {after.memory}", True
    for flag in sorted(set(before.flags) ^ set(after.flags)):
        # Only these two are part of the declaration.
        breaking = flag in ("noDuplicate", "noReturn")
        yield f"attributes: {'added' if flag in after.flags else 'removed'} {flag}", breaking
    yield from compare_sets("stages", *(map(str.lower, op.stages or STAGES) for op in (before, after)))
    if before.since != after.since:
        yield f"shader model: {spell_model(before.since)} -> {spell_model(after.since)}", after.since > before.since
    if before.translated_since != after.translated_since:
        was, now = spell_model(before.translated_since), spell_model(after.translated_since)
        yield f"shader model after translation: {was} -> {now}", False
    if before.category != after.category:
        yield f"category: {before.category} -> {after.category}", False


def find_renumbered(old: Spec, new: Spec) -> list[str]:
    return [
        f"{name} from {spell_opcode(op.opcode)} to {spell_opcode(new.operations[name].opcode)}"
        for name, op in old.operations.items()
        if op.released and name in new.operations and new.operations[name].opcode != op.opcode
    ]


def is_renaming(before: Operation, after: Operation) -> bool:
    """Opcodes are reused, so the same opcode is not enough."""
    if before.name.endswith(after.name) or after.name.endswith(before.name):
        return True
    types = [[op.result, *(operand.type for operand in op.operands)] for op in (before, after)]
    return types[0] == types[1] and (before.released or before.category == after.category)


def compare_cases(before: Enum, after: Enum) -> Iterator[Detail]:
    lost = {case: value for case, value in before.cases.items() if after.cases.get(case) != value}
    gained = {case: value for case, value in after.cases.items() if before.cases.get(case) != value}
    for case, value in list(lost.items()):
        successor = next((name for name in gained if gained[name] == value and name not in before.cases), None)
        if successor and case not in after.cases:
            del lost[case], gained[successor]
            yield f"values: renamed {case} to {successor}", True
    yield from compare_sets("values", *([f"{case} = {n}" for case, n in cases.items()] for cases in (lost, gained)))
    for name in before.markers | after.markers:
        if (was := before.markers.get(name, "none")) != (now := after.markers.get(name, "none")):
            yield f"marker {name}: {was} -> {now}", False


def compare_enums(old: Spec, new: Spec) -> Iterator[Entry]:
    added = sorted(new.enums.keys() - old.enums.keys() - OPERATION_ENUMS)
    for name in sorted(old.enums.keys() - OPERATION_ENUMS):
        before, released = old.enums[name], name not in EXPERIMENTAL_ENUMS
        if name in new.enums:
            if details := list(compare_cases(before, new.enums[name])):
                yield Entry(name, False, released, details)
        elif successor := next((other for other in added if new.enums[other].cases == before.cases), None):
            added.remove(successor)
            yield Entry(f"{name}: renamed to {successor}", True, released)
        else:
            yield Entry(f"{name}: removed", True, released)
    yield from (Entry(f"{name}: added") for name in added)


def compare_rows(old: Spec, new: Spec) -> Iterator[Entry]:
    for row_class, after in new.facts.items():
        if row_class == RULE_CLASS:
            continue
        before, details = old.facts[row_class], []
        for key in before | after:
            if key not in before:
                details.append((f"added {spell_arguments(key + after[key])}", False))
            elif key not in after:
                details.append((f"removed {spell_arguments(key + before[key])}", True))
            elif before[key] != after[key]:
                was, now = spell_arguments(before[key]), spell_arguments(after[key])
                details.append((f"{spell_arguments(key)}: {was} -> {now}", False))
        if details:
            yield Entry(row_class, details=details)


def compare_rules(old: Spec, new: Spec) -> Iterator[Entry]:
    before, after = ([str(name) for (name,) in spec.facts[RULE_CLASS]] for spec in (old, new))
    yield from (Entry(f"{name}: added") for name in after if name not in before)
    yield from (Entry(f"{name}: removed", True, EXPERIMENTAL_RULES not in name) for name in before if name not in after)


def compare(old: Spec, new: Spec) -> dict[str, list[Entry]]:
    """The sections of the report that have something in them."""
    titles = ["Added", "Removed", "Renamed", "Renumbered", "Changed", "Enums"]
    titles += ["Validation rules", "Other facts", "Reserved opcodes"]
    sections: dict[str, list[Entry]] = {title: [] for title in titles}
    added = {op.opcode: op for name, op in new.operations.items() if name not in old.operations}
    for before in sorted(old.operations.values(), key=lambda op: op.opcode):
        after = new.operations.get(before.name)
        if after is None and before.opcode in added and is_renaming(before, added[before.opcode]):
            after = added.pop(before.opcode)
        if after is None:
            sections["Removed"].append(Entry(label(before), True, before.released))
            continue
        entry = Entry(label(before), False, before.released, list(compare_operations(before, after)))
        if before.name != after.name or before.opcode != after.opcode:
            entry.title += f" -> {label(after)}"
            entry.breaking = True
            sections["Renamed" if before.name != after.name else "Renumbered"].append(entry)
        elif entry.details:
            sections["Changed"].append(entry)
    for _, op in sorted(added.items()):
        kind = "" if op.released else ", experimental"
        sections["Added"].append(Entry(f"{label(op)}, shader model {spell_model(op.since)}{kind}"))
    sections["Enums"] += compare_enums(old, new)
    sections["Validation rules"] += compare_rules(old, new)
    sections["Other facts"] += compare_rows(old, new)

    was, now = ({opcode: name for name, opcode in spec.reserved.items()} for spec in (old, new))
    for title, opcodes in (
        ("now reserved", now.keys() - was.keys()),
        ("no longer reserved", was.keys() - now.keys()),
        ("under another name", {opcode for opcode in was.keys() & now.keys() if was[opcode] != now[opcode]}),
    ):
        if opcodes:
            sections["Reserved opcodes"].append(Entry(f"{title}: {', '.join(map(spell_opcode, sorted(opcodes)))}"))
    return {title: entries for title, entries in sections.items() if entries}


def describe(sections: dict[str, list[Entry]]) -> Iterator[str]:
    for title, entries in sections.items():
        yield f"\n{title} ({len(entries)}):"
        for entry in entries:
            yield from entry.lines()
    if sections:
        entries = [entry for entries in sections.values() for entry in entries]
        breaking = sum(entry.breaks_promise() for entry in entries)
        yield f"\nDifferences: {len(entries)}. Breaking for released operations and enums: {breaking}."
