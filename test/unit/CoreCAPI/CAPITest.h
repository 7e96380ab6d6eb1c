// What the tests of libdxilgen-core share.

#ifndef DXILGEN_TEST_UNIT_CORECAPI_CAPITEST_H
#define DXILGEN_TEST_UNIT_CORECAPI_CAPITEST_H

#include "dxil_ops.h"
#include "dxilgen/core.h"
#include "gtest/gtest.h"
#include <fstream>
#include <span>

using Owned = std::unique_ptr<dxilgen_result, void (*)(dxilgen_result *)>;
inline Owned own(dxilgen_result *Result) {
  return {Result, dxilgen_result_free};
}

inline std::string readContainer(const std::string &Name) {
  std::ifstream File(DXILGEN_TEST_DATA "/containers/" + Name + ".dxil",
                     std::ios::binary);
  return {std::istreambuf_iterator<char>(File), {}};
}

template <typename Function, typename... Others>
Owned call(Function *Run, std::string_view Bytes, uint32_t Flags = 0,
           Others... More) {
  return own(Run(Bytes.data(), Bytes.size(), Flags, More...));
}

inline std::string textOf(const Owned &Result) {
  return {dxilgen_result_data(Result.get()), dxilgen_result_size(Result.get())};
}

using Numbers = std::vector<uint32_t>;
inline Numbers numbers(const uint32_t *First, size_t Count) {
  return {First, First + Count};
}

#endif
