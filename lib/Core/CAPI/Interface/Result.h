// What the functions of both C libraries share.

#ifndef DXILGEN_LIB_CORE_CAPI_INTERFACE_RESULT_H
#define DXILGEN_LIB_CORE_CAPI_INTERFACE_RESULT_H

#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Edit/Edit.h"
#include "dxilgen/Core/Support/Arena.h"
#include "dxilgen/Core/Verify/Findings.h"
#include "dxilgen/core.h"

// NOLINTNEXTLINE(readability-identifier-naming)
struct dxilgen_result {
  dxilgen_diagnostic &add(const dxilgen::code::Failure &Problem,
                          bool IsError = true);
  /// Returns whether there was one.
  bool fail(const dxilgen::code::Fault &Problem);
  void warn(dxilgen::code::Span<std::string> Warnings);

  /// Checks the arguments that every function has. False after an error.
  bool take(const void *Input, size_t Size, uint32_t Flags, uint32_t Allowed);

  std::string Data;
  std::vector<dxilgen_diagnostic> Diagnostics;
  dxilgen::code::Arena Memory;
  const dxilgen_shader *Shader = nullptr;
  const dxilgen_module *Code = nullptr;
  const dxilgen_table *Table = nullptr;
  std::optional<dxilgen::code::ShaderEditor> Editor;
};

namespace dxilgen::capi {

/// Makes a result, and lets \p Fill fill it from the input if the arguments are
/// sound.
template <typename Task>
dxilgen_result *run(const void *Input, size_t Size, uint32_t Flags,
                    uint32_t Allowed, Task Fill) {
  auto *Out = new dxilgen_result;
  if (Out->take(Input, Size, Flags, Allowed))
    Fill(*Out, std::string_view(static_cast<const char *>(Input), Size));
  return Out;
}

// Each library defines these two, since only libdxilgen reads LLVM's text.
code::Result<Findings> checkInput(std::string_view Bytes);
code::Result<code::OpenShader> openInput(std::string_view Bytes);

} // namespace dxilgen::capi

#endif
