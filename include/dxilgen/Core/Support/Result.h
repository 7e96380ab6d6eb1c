// A value, or the reason why there is none.

#ifndef DXILGEN_CORE_SUPPORT_RESULT_H
#define DXILGEN_CORE_SUPPORT_RESULT_H

#include "dxilgen/Core/Support/Text.h"
#include "dxilgen/Table/DiagID.h"
#include <optional>
#include <variant>

namespace dxilgen {

namespace spec {
enum class RuleID : uint32_t;
} // namespace spec

struct SourceLocation {
  /// Empty for a place in the text that was given to a reader.
  std::string File;
  /// They count from 1. Zero is unknown.
  unsigned Line = 0, Column = 0;

  explicit operator bool() const { return Line; }
  /// "file:line:column", as far as it is known.
  std::string str() const;
};

namespace code {

/// Such as "out-of-bounds".
const char *getIdentifier(DiagID ID);

/// Where an error is. Any part may be unknown. It outlives its module.
struct Site {
  std::string Function;
  SourceLocation Location;
  /// If the code at Location was inlined, the call that Function makes.
  SourceLocation Call;
  /// The entry point of a library that reaches Function, if that matters.
  std::string Entry;
};

struct Failure {
  DiagID Kind;
  std::string Message;
  Site Where = {};
  /// The validator's rule that is broken, if the failure's source knows one.
  std::optional<spec::RuleID> Rule = {};

  /// The place and then the message.
  std::string str() const;

  Failure after(std::string_view Prefix) && {
    Message.insert(0, Prefix);
    return std::move(*this);
  }
  Failure in(std::string_view Function) && {
    Where.Function = Function;
    return std::move(*this);
  }
  Failure breaking(spec::RuleID Broken) && {
    Rule = Broken;
    return std::move(*this);
  }
};

/// Takes what format() does.
template <typename... Values>
Failure refuse(DiagID Kind, std::string_view Pattern,
               const Values &...Arguments) {
  return {Kind, format(Pattern, Arguments...)};
}

/// What a step gives that has no value. It is true if the step failed.
struct [[nodiscard]] Fault : std::optional<Failure> {
  using optional::optional;
};

template <typename T> class [[nodiscard]] Result {
public:
  Result(T Success) : Contents(std::move(Success)) {}
  Result(Failure Reason) : Contents(std::move(Reason)) {}
  /// Only for a step that failed.
  Result(Fault Reason) : Contents(std::move(*Reason)) {}

  explicit operator bool() const { return Contents.index() == 0; }
  T *operator->() { return std::get_if<T>(&Contents); }
  T &operator*() { return *operator->(); }

  /// Only after a failure.
  Failure &failure() { return *std::get_if<Failure>(&Contents); }

  Fault takeFault() { return *this ? Fault() : std::move(failure()); }
  template <typename Place> Fault moveInto(Place &Out) {
    if (*this)
      Out = std::move(**this);
    return takeFault();
  }

private:
  std::variant<T, Failure> Contents;
};

} // namespace code

/// What a tool makes of a file.
struct ToolOutput {
  std::string Bytes;
  std::vector<std::string> Warnings;
};

} // namespace dxilgen

#endif
