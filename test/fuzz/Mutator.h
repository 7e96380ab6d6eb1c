// What the fuzzers of containers and bitcode share.

#ifndef DXILGEN_TEST_FUZZ_MUTATOR_H
#define DXILGEN_TEST_FUZZ_MUTATOR_H

#include <cstdio>
#include <cstdlib>
#include <string>

namespace dxilgen::code {

inline void require(bool Holds, const std::string &Fault) {
  if (Holds)
    return;
  std::fprintf(stderr, "%s\n", Fault.c_str());
  std::abort();
}

/// With a size, a HASH part and a digest that fit its contents.
std::string mend(std::string Bytes);

} // namespace dxilgen::code

#endif
