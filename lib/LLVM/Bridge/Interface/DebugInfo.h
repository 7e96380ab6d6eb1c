// Keeps the debug information of an LLVM module in a state that LLVM accepts.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_DEBUGINFO_H
#define DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_DEBUGINFO_H

#include "dxilgen/Core/Code/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

/// A list of a variable, an expression and the !dx.dbg.varlayout of its
/// declaration, since LLVM 22's records take no attachments.
inline constexpr char VariableLayoutsName[] = "dxilgen.varlayouts";

bool hasDebugInfo(const llvm::Module &M);
/// Removes the embedded sources too.
void stripDebugInfo(llvm::Module &M);
/// If LLVM's verifier refuses the debug information, this strips it and adds a
/// warning.
void dropInvalidDebugInfo(llvm::Module &M, std::vector<std::string> &Warnings);
/// States the version of the debug information, without which LLVM drops it.
void addDebugVersion(llvm::Module &M);

/// Embeds \p All as DXC does.
void addSources(llvm::Module &M, const code::Sources &All);

/// DXC and clang leave code with the locations of another function. This marks
/// it as inlined. \p F must have a subprogram.
void adoptLocations(llvm::Function &F);

using Fragment = llvm::DIExpression::FragmentInfo;
/// Whether LLVM takes \p Part as a fragment: it must be some of the variable,
/// and not all.
bool isProperFragment(const llvm::DIVariable &Variable, Fragment Part);
/// DXC writes other pieces too. They are kept as DW_OP_LLVM_extract_bits_zext.
llvm::DIExpression *getPieceExpression(const llvm::DIVariable &Variable,
                                       Fragment Part);
/// The piece that \p Expression states in either form.
std::optional<Fragment> findPiece(const llvm::DIVariable &Variable,
                                  const llvm::DIExpression &Expression);

} // namespace dxilgen

#endif
