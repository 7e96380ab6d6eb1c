// Reads LLVM 3.7's bitcode with LLVM's reader, and keeps the pointee types that
// it would forget.

#include "llvm/Bitcode/BitcodeReader.h"
#include "Internal.h"
#include "Module/Pointees.h"
#include "Support/Nesting.h"
#include "Support/Reading.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/IR/ValueSymbolTable.h"

using namespace llvm;
using namespace dxilgen;

std::optional<std::string> dxilgen::fixDataLayout(StringRef, StringRef Layout) {
  auto [Before, After] = Layout.split("-i8:32");
  return (Before + After).str();
}

namespace {

/// The reader does not let its module change until it has finished.
class PointeeNotes {
public:
  void noteFunction(Value *V, unsigned TypeID, const GetTypeByIDTy &GetType,
                    const GetContainedTypeIDTy &GetContained) {
    auto *F = dyn_cast<Function>(V);
    if (!F || F->isIntrinsic())
      return;
    SmallVector<Type *> Pointees;
    for (auto [I, T] : enumerate(F->getFunctionType()->subtypes()))
      Pointees.push_back(T->isPointerTy()
                             ? GetType(GetContained(GetContained(TypeID, I), 0))
                             : nullptr);
    Declared.emplace_back(F, std::move(Pointees));
  }

  void noteMetadata(Metadata **MD, unsigned TypeID,
                    const GetTypeByIDTy &GetType,
                    const GetContainedTypeIDTy &GetContained) {
    auto *Pointer = mdconst::dyn_extract_or_null<Constant>(*MD);
    if (!Pointer || !Pointer->getType()->isPointerTy())
      return;
    Type *Pointee = GetType(GetContained(TypeID, 0));
    if (!Pointee || !Pointee->isAggregateType())
      return;
    if (auto *Cast = dyn_cast<GlobalVariable>(Pointer);
        Cast && Cast->getValueType() != Pointee)
      Declared.emplace_back(Cast, SmallVector<Type *>{Pointee});
    if (!isa<UndefValue>(Pointer))
      return;
    Symbols.push_back(std::make_unique<GlobalVariable>(
        Pointee, /*isConstant=*/true, GlobalValue::ExternalLinkage, nullptr,
        "symbol", GlobalValue::NotThreadLocal,
        Pointer->getType()->getPointerAddressSpace()));
    *MD = ConstantAsMetadata::get(Symbols.back().get());
  }

  void apply(Module &M) {
    for (std::unique_ptr<GlobalVariable> &Symbol : Symbols)
      M.insertGlobalVariable(Symbol.release());
    for (auto &[Global, Pointees] : Declared)
      if (Global)
        declarePointees(*cast<GlobalObject>(Global), Pointees);
  }

private:
  std::vector<std::unique_ptr<GlobalVariable>> Symbols;
  std::vector<std::pair<WeakVH, SmallVector<Type *>>> Declared;
};

} // namespace

/// LLVM 22 lacks most constant expressions, and its reader makes instructions
/// of them. The validator holds those to rules from which constants are exempt,
/// so they become constants again where they can.
static void foldConstantExpressions(Function &F) {
  constexpr StringLiteral GivenName = "constexpr";
  if (!F.getValueSymbolTable() || !F.getValueSymbolTable()->lookup(GivenName))
    return;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Constant *Folded = I.getName().starts_with(GivenName)
                               ? ConstantFoldInstruction(&I, F.getDataLayout())
                               : nullptr) {
      I.replaceAllUsesWith(Folded);
      I.eraseFromParent();
    }
}

Expected<ShaderFile> dxilgen::readBitcode(StringRef Bytes,
                                          LLVMContext &Context) {
  PointeeNotes Notes;
  ParserCallbacks Callbacks(fixDataLayout);
  Callbacks.ValueType = [&](auto... Arguments) {
    Notes.noteFunction(Arguments...);
  };
  Callbacks.MDType = [&](auto... Arguments) {
    Notes.noteMetadata(Arguments...);
  };
  auto Failed = [](Error E) {
    return diagnose(DiagID::Damaged,
                    "cannot read the bitcode: " + toString(std::move(E)));
  };
  UnsafeReading Reading;
  ShaderFile File;
  if (Error E = getLazyBitcodeModule({Bytes, ""}, Context, false, false,
                                     std::move(Callbacks))
                    .moveInto(File.M))
    return Failed(std::move(E));
  Module &M = *File.M;
  // LLVM aborts if a module that claims debug information is not valid.
  File.HadDebugInfo = getDebugMetadataVersionFromModule(M);
  if (File.HadDebugInfo)
    M.eraseNamedMetadata(M.getModuleFlagsMetadata());
  File.HadDebugInfo |= StripDebugInfo(M);
  if (Error E = M.materializeAll())
    return Failed(std::move(E));
  for_each(M, foldConstantExpressions);
  Notes.apply(M);
  if (Error E = checkMetadataNesting(M))
    return E;
  return File;
}
