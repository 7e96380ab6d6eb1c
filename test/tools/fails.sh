#!/bin/sh
# Runs a command that must exit with status 1, and prints its messages on standard output.
"$@" 2>&1
status=$?
[ "$status" -eq 1 ] && exit 0
echo "expected exit status 1, got $status" >&2
exit 1
