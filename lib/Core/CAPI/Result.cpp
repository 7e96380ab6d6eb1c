// Fills and reads a result.

#include "Interface/Result.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Support/Ranges.h"

using namespace dxilgen;
using namespace dxilgen::code;

dxilgen_diagnostic &dxilgen_result::add(const Failure &Problem, bool IsError) {
  const SourceLocation &At = Problem.Where.Location;
  Diagnostics.push_back({IsError, getIdentifier(Problem.Kind),
                         Memory.text(Problem.Message),
                         Memory.text(Problem.Where.Function),
                         Memory.text(At.File), At.Line, At.Column, "", ""});
  return Diagnostics.back();
}

bool dxilgen_result::fail(const Fault &Problem) {
  if (Problem)
    add(*Problem);
  return Problem.has_value();
}

void dxilgen_result::warn(Span<std::string> Warnings) {
  for (const std::string &Warning : Warnings)
    add({DiagID::Other, Warning}, /*IsError=*/false).identifier = "";
}

bool dxilgen_result::take(const void *Input, size_t Size, uint32_t Flags,
                          uint32_t Allowed) {
  if (Flags & ~Allowed)
    add(refuse(DiagID::Argument, "this function does not take the flags {0:x}",
               Flags & ~Allowed));
  else if (!Input && Size)
    add(refuse(DiagID::Argument, "the input is null"));
  else if (Size > MaxFileSize)
    add(refuse(DiagID::Limit, "the input is larger than {0} MiB",
               MaxFileSize / MiB));
  return Diagnostics.empty();
}

// NOLINTBEGIN(readability-identifier-naming)

int dxilgen_result_ok(const dxilgen_result *result) {
  return !anyOf(result->Diagnostics, &dxilgen_diagnostic::is_error);
}

const char *dxilgen_result_data(const dxilgen_result *result) {
  return result->Data.c_str();
}

size_t dxilgen_result_size(const dxilgen_result *result) {
  return result->Data.size();
}

const dxilgen_diagnostic *
dxilgen_result_diagnostic(const dxilgen_result *result, size_t index) {
  return index < result->Diagnostics.size() ? &result->Diagnostics[index]
                                            : nullptr;
}

const dxilgen_shader *dxilgen_result_shader(const dxilgen_result *result) {
  return result->Shader;
}

const dxilgen_module *dxilgen_result_module(const dxilgen_result *result) {
  return result->Code;
}

const dxilgen_table *dxilgen_result_table(const dxilgen_result *result) {
  return result->Table;
}

void dxilgen_result_free(dxilgen_result *result) { delete result; }

const char *dxilgen_version(void) { return DXILGEN_VERSION; }

// NOLINTEND(readability-identifier-naming)
