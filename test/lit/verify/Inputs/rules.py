"""Runs `dxil-info check` on a case for each rule, and prints docs/reference/rules.md from the rules that they break."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

import code_cases
import container_cases
import stage_cases
from shaders import OPERATIONS, TABLES

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[3]
OWN_RULES = {row["name"]: row for row in TABLES["own_rules"]}
INTRODUCTION = """\
<!-- Written by test/lit/verify/Inputs/rules.py from its cases and from rule_notes.txt. Do not edit. -->

# Rules

The rules of Microsoft's validator, and what [the verifier](../guides/verifying.md) does with each. A rule is listed
as checked only if a test breaks it; the message is that test's.
"""


def write_cases(folder):
    folder.mkdir(parents=True, exist_ok=True)
    files = {}
    for number, (rule, case) in enumerate(code_cases.CASES + stage_cases.CASES + container_cases.cases()):
        path = folder / f"{number}-{rule or 'valid'}.{'ll' if isinstance(case, str) else 'dxil'}"
        path.write_bytes(case.encode() if isinstance(case, str) else case)
        files[str(path)] = rule
    return files


def is_warning(rule):
    return rule in OWN_RULES and OWN_RULES[rule]["is_warning"]


def run_cases(files, faults):
    """The first message for each rule that its case breaks."""
    done = subprocess.run(["dxil-info", "check", "--json", *files], stdout=subprocess.PIPE, text=True)
    if done.returncode != 1:
        faults.append(f"dxil-info check ended with status {done.returncode}")
    results = {result["file"]: result for result in map(json.loads, done.stdout.splitlines())}
    messages = {}
    for path, rule in files.items():
        found = results[path]["findings"]
        own = [each["message"] for each in found if each["rule"] == rule]
        if own and results[path]["valid"] == is_warning(rule):
            messages.setdefault(rule, own[0])
        elif rule or found:
            faults.append(f"{path}: found {[(each['rule'], each['message']) for each in found]}")
    return messages


def check_sources(rules, broken, faults):
    """The verifier names only rules that a case breaks, and operands that exist."""
    by_enumerator = {rule.replace(".", "").lower(): rule for rule in rules}
    for path in [*ROOT.glob("lib/Core/**/*.cpp"), ROOT / "td/Validation.td"]:
        for name in re.findall(r"(?:\bRuleID::|\bdxil_)(\w+)", path.read_text()):
            rule = by_enumerator.get(name.lower())
            if rule and rule not in broken and rule not in OWN_RULES:
                faults.append(f"{path.name} names {rule}, which no case breaks")
    for row in TABLES["operand_demands"]:
        if row["operand"] not in ["*", *(each["name"] for each in OPERATIONS[row["operation"]]["operands"])]:
            faults.append(f"{row['operation']} has no operand {row['operand']}")


def print_page(rules, messages, notes):
    checked = {rule: f"`{messages[rule]}`" for rule in rules if rule in messages and rule not in notes}
    groups = {
        ("Never broken", "Reason"): {rule: notes.get(rule, "It is new.") for rule in rules if rule not in messages},
        ("Checked in part", "What is left out"): {
            rule: notes[rule] for rule in rules if rule in messages and rule in notes
        },
        ("Warned of, since the validator lets them pass", "Example"): {
            rule: text for rule, text in checked.items() if is_warning(rule)
        },
        ("Checked", "Example"): {rule: text for rule, text in checked.items() if not is_warning(rule)},
    }
    print(INTRODUCTION)
    print(f"The validator has {len(rules)} rules.")
    for (title, column), rows in groups.items():
        print(f"\n## {title} ({len(rows)})\n\n| Rule | {column} |\n|---|---|")
        for rule in sorted(rows):
            print(f"| `{rule}` | {rows[rule]} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the cases")
    parser.add_argument("--import-rule", action="append", default=[], help="as if the specification had this rule too")
    parser.add_argument("--dxv", help="also list the cases on which this validator disagrees")
    options = parser.parse_args()
    rules = [row["name"] for row in TABLES["validation_rules"]] + options.import_rule
    lines = (HERE / "rule_notes.txt").read_text().splitlines()
    notes = dict(line.split(None, 1) for line in lines if not line.startswith("#"))
    faults = [f"rule_notes.txt names {rule}, which is no rule" for rule in notes if rule not in rules]
    files = write_cases(options.work)
    messages = run_cases(files, faults)
    check_sources(rules, messages, faults)
    for path, rule in files.items() if options.dxv else ():
        if bool(subprocess.run([options.dxv, path], capture_output=True).returncode) != (
            bool(rule) and not is_warning(rule)
        ):
            faults.append(f"{path}: dxv disagrees")
    print_page(rules, messages, notes)
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
