#!/bin/sh
# Runs a command that must refuse its input, and prints its messages on standard output.
# A crash is no refusal: not one of ours, which gives status 70, nor one in LLVM's readers, which gives 1.
messages=$(mktemp)
trap 'rm -f "$messages"' EXIT
"$@" > "$messages" 2>&1
status=$?
cat "$messages"
if [ "$status" -ne 1 ]; then
  echo "expected exit status 1, got $status" >&2
  exit 1
fi
if [ -z "$READER_MAY_CRASH" ] && grep -q "LLVM's reader gave up" "$messages"; then
  echo "expected a refusal, but a reader crashed" >&2
  exit 1
fi
