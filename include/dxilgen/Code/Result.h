// A value, or the reason why there is none.

#ifndef DXILGEN_CODE_RESULT_H
#define DXILGEN_CODE_RESULT_H

#include "dxilgen/Table/DiagID.h"
#include <string>
#include <variant>

namespace dxilgen::code {

struct Failure {
  DiagID Kind;
  std::string Message;
};

template <typename T> class [[nodiscard]] Result {
public:
  Result(T Success) : Contents(std::move(Success)) {}
  Result(Failure Reason) : Contents(std::move(Reason)) {}

  explicit operator bool() const { return Contents.index() == 0; }
  T *operator->() { return std::get_if<T>(&Contents); }
  T &operator*() { return *operator->(); }

  /// Only after a failure.
  Failure &failure() { return *std::get_if<Failure>(&Contents); }

private:
  std::variant<T, Failure> Contents;
};

} // namespace dxilgen::code

#endif
