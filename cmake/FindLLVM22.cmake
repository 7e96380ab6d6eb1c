# Finds LLVM 22: through LLVM_DIR (a cache or environment variable) or in Debian's place.

# LLVM's version file accepts only its own minor version, and every 22 release is 22.1.
find_package(LLVM 22.1 CONFIG REQUIRED GLOBAL PATHS /usr/lib/llvm-22)
