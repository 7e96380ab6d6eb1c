// What the tests of the core share.

#ifndef DXILGEN_TEST_UNIT_CORE_CORETEST_H
#define DXILGEN_TEST_UNIT_CORE_CORETEST_H

#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Code/Printer.h"
#include "gtest/gtest.h"
#include <fstream>

namespace dxilgen::code {

inline std::string readData(const std::string &Name) {
  std::ifstream File(DXILGEN_TEST_DATA "/" + Name, std::ios::binary);
  return {std::istreambuf_iterator<char>(File), {}};
}

template <typename T> std::string messageOf(Result<T> Outcome) {
  return Outcome ? "no failure" : Outcome.failure().Message;
}

template <typename T> T must(Result<T> Outcome) {
  if (Outcome)
    return std::move(*Outcome);
  ADD_FAILURE() << Outcome.failure().Message;
  return {};
}

inline std::string textOf(std::string_view Bitcode) {
  return must(print(must(readModule(Bitcode))));
}

inline testing::AssertionResult has(const std::string &Text,
                                    std::string_view Piece) {
  if (Text.find(Piece) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "'" << Piece << "' is not in: " << Text.substr(0, 2000);
}

} // namespace dxilgen::code

#endif
