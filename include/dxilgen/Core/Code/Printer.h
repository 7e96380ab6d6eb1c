// Prints a module as LLVM 3.7's text.

#ifndef DXILGEN_CODE_PRINTER_H
#define DXILGEN_CODE_PRINTER_H

#include "dxilgen/Core/Code/Module.h"
#include "dxilgen/Core/Support/Result.h"
#include "dxilgen/Table/Properties.h"
#include <functional>

namespace dxilgen::code {

/// Apart from comments, it is the text that DXC prints. It fails if that would
/// pass \p Limit bytes, since the text of a small module can be of any length.
Result<std::string> print(const Module &M, size_t Limit = size_t(1) << 30);

/// A limit for the text of a file. That of a real shader is about ten times as
/// long as its bitcode.
constexpr size_t getTextLimit(uint64_t FileSize) {
  return std::min<uint64_t>((4 << 20) + 256 * FileSize, 1 << 30);
}

/// For messages, and so cut short after MaxExcerptSize bytes.
std::string describe(const TypeTable &Types, TypeId T);
std::vector<std::string> describe(const Module &M, Span<InstRef> All);
constexpr size_t MaxExcerptSize = 1000;

/// The comment on a call, such as "WaveActiveOp(value, op=Sum, sop=Signed)".
/// \p FindConstant gives the operand at a position, if it is a constant.
std::string explainCall(
    const OpCodeProperty &Op,
    const std::function<std::optional<uint64_t>(unsigned)> &FindConstant);

} // namespace dxilgen::code

#endif
