#!/bin/sh
# A project in C takes the core from a git repository as the README says, and runs under Wine: fetch.sh SOURCES.
set -eux
root=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir repository user
(cd "$root" && cp -a CMakeLists.txt cmake generated include lib utils "$work/repository")
git -C repository init -q -b main
git -C repository add .
git -C repository -c user.name=test -c user.email=test commit -qm 'The sources'

for file in CMakeLists.txt bindings.c; do
  python3 "$root/test/tools/doc_example.py" "$root/docs/reference/c-api.md" $file >user/$file
done
# Debian's default MinGW has no std::thread, which the library must not need.
cmake -S user -B build -G Ninja -DDXILGEN_URL="file://$work/repository" --no-warn-unused-cli \
  -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ \
  -DCMAKE_DISABLE_FIND_PACKAGE_LLVM=ON -DCMAKE_DISABLE_FIND_PACKAGE_Python3=ON -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON
cmake --build build
wine build/bindings.exe "$root/test/data/containers/pixel.dxil" | tr -d '\r' >printed
python3 "$root/test/tools/doc_example.py" "$root/docs/reference/c-api.md" printed | diff - printed
