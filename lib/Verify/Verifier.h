// The families of rules, and what one walk over the code gathers for them.

#ifndef DXILGEN_LIB_VERIFY_VERIFIER_H
#define DXILGEN_LIB_VERIFY_VERIFIER_H

#include "Module/PointeeInference.h"
#include "Module/Sizes.h"
#include "Report.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace dxilgen::verify {

using Operation = ConstView<OperationView>;

/// What the calls of one function with one opcode have in common.
struct CallKind {
  /// Null if the calls are too wrong to look into.
  const OpCodeProperty *Op = nullptr;
  /// One for each operand; null for none.
  llvm::SmallVector<const spec::OperandDemand *> Demands;
  const spec::AccessDemand *Access = nullptr;
  /// The numbers of the operands of each sort. Values have the overload's type.
  llvm::SmallVector<unsigned, 4> Handles, Coordinates, Offsets, Values;
  bool UsesSignature = false, UsesDerivatives = false, RequiresGroup = false;
  /// What a pointer overload points to.
  llvm::Type *Pointee = nullptr;
  const llvm::Function *LastCaller = nullptr;
};

/// The resource behind a handle.
struct HandleFacts {
  spec::ResourceClass Class = spec::ResourceClass::Invalid;
  spec::ResourceKind Kind = spec::ResourceKind::Invalid;
  spec::ComponentType Component = spec::ComponentType::Invalid;
  bool Compares = false, HasCounter = false;
  /// Of a constant buffer, in bytes; zero if unknown.
  uint32_t Size = 0;
  /// Null for one from a heap.
  const ResourceRecord *Record = nullptr;

  explicit operator bool() const {
    return Class != spec::ResourceClass::Invalid;
  }
  std::string describe() const;
};

struct FunctionFacts {
  /// The entry points whose function, or patch constant function, this is.
  llvm::SmallVector<const EntryPoint *, 1> Entries;
  bool IsPatchFunction = false;
  llvm::SmallVector<const llvm::CallInst *, 0> CallsOfBodies;
  /// The first call of each kind.
  llvm::SmallVector<const llvm::CallInst *, 0> Operations;
  /// The calls whose rules are about their order.
  llvm::SmallVector<const llvm::CallInst *, 0> Ordered;
  /// A call that needs each of these, here or in a callee.
  const llvm::CallInst *Derivative = nullptr, *GroupOperation = nullptr,
                       *GroupBarrier = nullptr, *NodeBarrier = nullptr,
                       *ReorderBarrier = nullptr;
  /// A bit for each column that is stored, by signature and element.
  llvm::SmallDenseMap<std::pair<uint32_t, uint32_t>, uint32_t, 4> Written;
};

struct MatrixType {
  spec::ComponentType Component{};
  uint32_t Rows = 0, Columns = 0;
  spec::MatrixUse Use{};
  spec::MatrixScope Scope{};
};

class Verifier : public Report {
public:
  Verifier(const llvm::Module &M, const ModuleInfo &Info,
           const OperationTable &Table, VerifyOptions Options)
      : Report(M, Options), Info(Info), Table(Table),
        Sizes(Info.Target.Native16Bit), Pointers(M) {}

  /// Whether it is a library that only a linker takes.
  bool isOffline() const {
    return Info.Target.Model.Minor == spec::kOfflineMinor;
  }
  const CallKind &getKind(const llvm::CallInst &Call) {
    return Kinds[{Call.getCalledFunction(), uint32_t(*getOpCode(Call))}];
  }

  const ModuleInfo &Info;
  const OperationTable &Table;
  TypeSizes Sizes;
  PointeeInference Pointers;

  /// Of each function with a body.
  llvm::MapVector<const llvm::Function *, FunctionFacts> Functions;
  llvm::DenseMap<std::pair<const llvm::Function *, uint64_t>, CallKind> Kinds;
  llvm::DenseMap<const llvm::Value *, const ResourceRecord *> BySymbol;
  /// By class, space and first register.
  llvm::DenseMap<std::tuple<uint64_t, uint32_t, uint32_t>,
                 const ResourceRecord *>
      ByBinding;
  /// The faultless handles that several calls take.
  llvm::DenseMap<const llvm::Value *, HandleFacts> Traced;
  /// Whether the counter of each handle goes up.
  llvm::DenseMap<const llvm::Value *, bool> Counters;
  llvm::DenseMap<const llvm::Type *, MatrixType> Matrices;
  llvm::DenseSet<const llvm::Type *> CheckedTypes;
  llvm::DenseSet<const llvm::MDNode *> CheckedNodes;
  llvm::DenseMap<const llvm::Value *, const llvm::Value *> PointerRoots;
  llvm::SmallVector<llvm::StringRef, 0> MetadataKinds;
};

/// Nothing unless it is an integer constant. A large one is cut to 32 bits'
/// greatest.
inline std::optional<uint32_t> getNumber(const llvm::Value *V) {
  auto *N = llvm::dyn_cast_if_present<llvm::ConstantInt>(V);
  return N ? std::optional<uint32_t>(N->getLimitedValue(UINT32_MAX))
           : std::nullopt;
}
inline std::optional<uint32_t> getNumber(const llvm::MDNode &Node, unsigned I) {
  if (I >= Node.getNumOperands())
    return std::nullopt;
  return getNumber(
      llvm::mdconst::dyn_extract_or_null<llvm::Constant>(Node.getOperand(I)));
}
inline const llvm::MDNode *getNode(const llvm::MDNode &Node, unsigned I) {
  return I < Node.getNumOperands()
             ? llvm::dyn_cast_if_present<llvm::MDNode>(Node.getOperand(I).get())
             : nullptr;
}
inline bool isUndefined(const llvm::Value *V) {
  return llvm::isa<llvm::UndefValue>(V);
}
/// Empty unless it is a named struct.
inline llvm::StringRef getStructName(const llvm::Type *T) {
  return T->isStructTy() && !llvm::cast<llvm::StructType>(T)->isLiteral()
             ? T->getStructName()
             : "";
}

// Before the metadata is read, since the reader says less or nothing of these.
void checkRawMetadata(Report &R);

// Before the walk.
void checkMetadata(Verifier &V);
void checkResources(Verifier &V);
void checkSignatures(Verifier &V, const EntryPoint &Entry);
void checkPacking(Verifier &V, const EntryPoint &Entry,
                  const spec::SignaturePoint &Point);
void checkStage(Verifier &V, const EntryPoint &Entry);
void checkDeclarations(Verifier &V);
void readMatrixTypes(Verifier &V);

// In the walk.
void checkInstruction(Verifier &V, const llvm::Instruction &I);
void checkType(Verifier &V, llvm::Type *T, const Place &At);
void checkPointers(Verifier &V, const llvm::Instruction &I);
void checkAttachments(Verifier &V, const llvm::Instruction &I);
void checkOperation(Verifier &V, const llvm::CallInst &Call,
                    FunctionFacts &Facts);
void checkBarrier(Verifier &V, const Operation &Op, FunctionFacts &Facts);
void checkHandleCreation(Verifier &V, const Operation &Op);
/// False, with a finding, if nothing is known of it.
HandleFacts traceHandle(Verifier &V, const Operation &Op, unsigned Operand);
void checkAccess(Verifier &V, const Operation &Op, const CallKind &Kind);
void checkSignatureAccess(Verifier &V, const Operation &Op,
                          const CallKind &Kind, FunctionFacts &Facts);
void checkMatrices(Verifier &V, const Operation &Op);

// After the walk.
void checkControlFlow(Verifier &V, const llvm::Function &F);
void checkRecursion(Verifier &V);
void checkOrder(Verifier &V, const llvm::Function &F,
                const FunctionFacts &Facts);
void checkOutputsAreWritten(Verifier &V, const EntryPoint &Entry);
void checkReach(Verifier &V);
void checkFlags(Verifier &V);
void checkRootSignatures(Verifier &V);

} // namespace dxilgen::verify

#endif
