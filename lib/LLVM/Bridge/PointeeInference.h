// Recovers what each opaque pointer points to.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_POINTEEINFERENCE_H
#define DXILGEN_LIB_LLVM_BRIDGE_POINTEEINFERENCE_H

#include "Interface/Pointees.h"
#include "llvm/IR/Operator.h"
#include <optional>

namespace dxilgen {

/// Looks through bitcasts between pointers, which say nothing now that pointers
/// are opaque. Unreachable code may hold a cycle of them, so a long chain gives
/// a bitcast.
const llvm::Value *stripPointerBitcasts(const llvm::Value *V);

/// How many times one takes the first element of \p Outer to reach \p Inner.
std::optional<unsigned> depthOfFirstElement(llvm::Type *Outer,
                                            llvm::Type *Inner);

class PointeeInference {
public:
  explicit PointeeInference(const llvm::Module &M) : Declared(M) {}

  /// The type that the pointer \p V has when nothing converts it.
  llvm::Type *of(const llvm::Value *V);

  /// The type of \p F with typed pointers for parameters.
  llvm::FunctionType *signatureOf(const llvm::Function &F);

  /// How to spell a GEP on a typed pointer.
  struct Indexing {
    llvm::Type *Source;
    /// Zero indices to put before the GEP's own.
    unsigned Zeros;
  };
  Indexing indexingOf(const llvm::GEPOperator &GEP);

  llvm::Type *ofResult(const llvm::Function &F);

  const DeclaredPointees Declared;

private:
  llvm::Type *infer(const llvm::Value *V);
  /// What is declared, or what an operation's name says. May be null.
  llvm::Type *findStated(const llvm::Argument &Parameter) const;

  llvm::DenseMap<const llvm::Value *, llvm::Type *> Inferred;
};

} // namespace dxilgen

#endif
