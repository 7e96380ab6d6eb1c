#!/usr/bin/env bash
# Builds dxil-info.exe, dxil-edit.exe and the two DLLs with MinGW-w64, tests them under Wine, and makes a zip.
#   scripts/build-windows.sh [CMAKE-OPTION...]
source "$(dirname "$0")/setup.sh"
want g++-mingw-w64-x86-64 sh -c 'command -v x86_64-w64-mingw32-g++-posix && command -v x86_64-w64-mingw32-g++-win32'
want wine command -v wine
want wine64 test -x /usr/lib/wine/wine64
want git command -v git
want python3 command -v python3

# Wine takes the encoding of file names from the locale.
export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8
cross_build build-windows --toolchain cmake/toolchains/mingw-w64.cmake "$@"
trap 'wineserver --kill || true' EXIT
# Wine's own processes would keep the first test's streams open.
mkdir -p "$WINEPREFIX"
wineserver --persistent=600 </dev/null >/dev/null 2>&1 || true
wineboot --init </dev/null >/dev/null 2>&1
ctest --test-dir build-windows --output-on-failure
cpack --config build-windows/CPackConfig.cmake -B build-windows
