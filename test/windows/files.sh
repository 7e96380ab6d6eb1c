#!/bin/sh
# Checks what the files for Windows import and export, and their sizes: files.sh FOLDER.
set -eux
cd "$1"
for file in dxil-info.exe dxil-edit.exe dxilgen-core.dll dxilgen-build.dll; do
  imports=$(x86_64-w64-mingw32-objdump -p $file | sed -n 's/.*DLL Name: //p')
  test -n "$imports"
  test -z "$(echo "$imports" | grep -vix 'kernel32.dll\|msvcrt.dll\|shell32.dll')"
done

for file in dxilgen-core.dll dxilgen-build.dll; do
  exports=$(x86_64-w64-mingw32-objdump -p $file | sed -n '/Name Pointer\] Table/,/^$/s/.*[0-9]\] //p')
  echo "$exports" | grep -x dxilgen_check
  test -z "$(echo "$exports" | grep -v '^dxilgen_')"
done

stripped=$(mktemp)
trap 'rm "$stripped"' EXIT
x86_64-w64-mingw32-strip -o "$stripped" dxilgen-core.dll
test "$(wc -c <"$stripped")" -le 1000000
x86_64-w64-mingw32-strip -o "$stripped" ../test/bin/triangle-c.exe
test "$(wc -c <"$stripped")" -le 1500000
