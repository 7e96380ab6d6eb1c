// What lets the builder make a usual call at little more than LLVM's own cost.

#ifndef DXILGEN_LIB_IR_CALLEECACHE_H
#define DXILGEN_LIB_IR_CALLEECACHE_H

#include "IR/Interface/Types.h"
#include "dxilgen/IR/DXILOpBuilder.h"
#include "llvm/IR/ValueHandle.h"

namespace dxilgen {

/// Recognises the commonest operands that obey a rule. It refuses none: for the
/// others, ask describeOperand.
class Shortcut {
public:
  Shortcut(const OpCodeProperty &Op, unsigned Operand, llvm::Type *Ty);

  LLVM_ATTRIBUTE_ALWAYS_INLINE bool accepts(const llvm::Value &V) const {
    if (auto *C = llvm::dyn_cast<llvm::ConstantInt>(&V))
      return C->getBitWidth() <= 32 &&
             uint32_t(C->getZExtValue()) - Least < Count;
    auto *Call = llvm::dyn_cast<llvm::CallInst>(&V);
    // The opcode, the handle, its properties and the callee.
    if (!Call || Call->getNumOperands() != 4 || Call->op_begin()[0] != Annotate)
      return Call && isCast(*Call);
    using Bit = spec::BasicPropertyBit;
    uint32_t Word = getConstantField(Call->op_begin()[2], 0);
    uint8_t Kind = Word >> spec::valueOf(Bit::ResourceKind);
    return Kind < 32 &&
           Kinds[Word >> spec::valueOf(Bit::IsUAV) & 1] >> Kind & 1;
  }

  unsigned Operand;

private:
  /// The operations that show a handle's resource take several arguments.
  bool isCast(const llvm::CallInst &Call) const {
    return Call.getNumOperands() == 2 && (Kinds[0] || Kinds[1]);
  }

  /// A run of allowed integers.
  uint32_t Least = 0, Count = 0;
  /// AnnotateHandle's opcode, and the allowed kinds: of others, and of UAVs.
  llvm::ConstantInt *Annotate;
  uint32_t Kinds[2] = {};
};

/// A function that has passed every check that does not depend on operands.
struct CachedCallee {
  /// An operation with more is never cached.
  static constexpr size_t MaxOperands = 32;

  bool plainlyAccepts(llvm::ArrayRef<llvm::Value *> Args) const {
    for (const Shortcut &Rule : Rules)
      if (!Rule.accepts(*Args[Rule.Operand]))
        return false;
    return true;
  }

  /// Becomes null when the function is erased.
  llvm::WeakVH Callee;
  llvm::ConstantInt *Code;
  llvm::Type *Overloads[MaxOverloadDimensions];
  /// For each operand that has rules.
  llvm::SmallVector<Shortcut, 0> Rules;
};

/// Operations that share a function have an entry each, since what is legal
/// differs between them.
struct DXILOpBuilder::Cache {
  void add(const OpCodeProperty &Op, llvm::ArrayRef<llvm::Type *> Overloads,
           llvm::Function *Callee, llvm::ConstantInt *Code);
  const CachedCallee *find(const OpCodeProperty &Op,
                           llvm::ArrayRef<llvm::Type *> Overloads);

  /// Finds only what was lately found for a built-in operation of one overload.
  const CachedCallee *findRecent(OpCode Code, llvm::Type *Overload) const {
    const Recent &Last = Recents[uint8_t(Code)];
    return Last.Code == Code && Last.Overload == Overload ? Last.Found
                                                          : nullptr;
  }

private:
  struct Recent {
    OpCode Code = {};
    llvm::Type *Overload = nullptr;
    const CachedCallee *Found = nullptr;
  };
  /// It holds only the first overload.
  using Key = std::pair<const OpCodeProperty *, llvm::Type *>;

  llvm::DenseMap<Key, std::unique_ptr<CachedCallee>> Entries;
  Recent Recents[256];
};

} // namespace dxilgen

#endif
