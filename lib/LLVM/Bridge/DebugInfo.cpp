#include "Interface/DebugInfo.h"
#include "Rebuilder.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace dxilgen;

bool dxilgen::hasDebugInfo(const Module &M) {
  const NamedMDNode *Units = M.getNamedMetadata(code::CompileUnitsName);
  return Units && Units->getNumOperands();
}

void dxilgen::stripDebugInfo(Module &M) {
  StripDebugInfo(M);
  NamedMDNode *Flags = M.getModuleFlagsMetadata();
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    if (Named.getName() == VariableLayoutsName ||
        (&Named != Flags && code::isDebugMetadata(Named.getName())))
      M.eraseNamedMetadata(&Named);
  if (!Flags)
    return;
  SmallVector<MDNode *> Others;
  for (MDNode *Flag : Flags->operands())
    if (none_of(Flag->operands(), [](const MDOperand &Each) {
          return Each.equalsStr("Dwarf Version") ||
                 Each.equalsStr("Debug Info Version");
        }))
      Others.push_back(Flag);
  M.eraseNamedMetadata(Flags);
  for (MDNode *Flag : Others)
    M.getOrInsertModuleFlagsMetadata()->addOperand(Flag);
}

void dxilgen::dropInvalidDebugInfo(Module &M,
                                   std::vector<std::string> &Warnings) {
  bool IsBroken = false;
  std::string Report;
  raw_string_ostream OS(Report);
  // The first line of the report may then be about something else.
  const bool HasOtherFaults = verifyModule(M, &OS, &IsBroken);
  if (!IsBroken)
    return;
  stripDebugInfo(M);
  Warnings.emplace_back("the debug information is not valid, so it is dropped");
  if (!HasOtherFaults)
    Warnings.back() += ": " + StringRef(Report).split('\n').first.str();
}

void dxilgen::addDebugVersion(Module &M) {
  M.addModuleFlag(Module::Warning, "Dwarf Version", 4);
  M.addModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);
}

void dxilgen::addSources(Module &M, const code::Sources &All) {
  code::Module Own;
  code::writeSources(Own, All);
  bridge::Rebuilder R(Own, M);
  for (const code::NamedMetadata &Named : Own.Named)
    R.addNamed(Named);
}

void dxilgen::adoptLocations(Function &F) {
  LLVMContext &Context = F.getContext();
  DISubprogram *Own = F.getSubprogram();
  DILocation *Nowhere = DILocation::get(Context, 0, 0, Own);
  DenseMap<const MDNode *, MDNode *> Chains;
  auto Adopt = [&](auto &Located) {
    const DILocation *At = Located.getDebugLoc().get();
    if (At && At->getInlinedAtScope()->getSubprogram() != Own)
      Located.setDebugLoc(DILocation::get(
          Context, At->getLine(), At->getColumn(), At->getScope(),
          DebugLoc::appendInlinedAt(At, Nowhere, Context, Chains)));
  };
  for (Instruction &I : instructions(F)) {
    Adopt(I);
    for (DbgRecord &Record : I.getDbgRecordRange())
      Adopt(Record);
    // LLVM wants a location on every call that could be inlined.
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && !Call->getDebugLoc() && Call->getCalledFunction() &&
        !Call->getCalledFunction()->isDeclaration())
      Call->setDebugLoc(Nowhere);
  }
}

bool dxilgen::isProperFragment(const DIVariable &Variable, Fragment Part) {
  const std::optional<uint64_t> Size = Variable.getSizeInBits();
  return !Size || (Part.SizeInBits < *Size &&
                   Part.OffsetInBits <= *Size - Part.SizeInBits);
}

DIExpression *dxilgen::getPieceExpression(const DIVariable &Variable,
                                          Fragment Part) {
  return DIExpression::get(Variable.getContext(),
                           {isProperFragment(Variable, Part)
                                ? dwarf::DW_OP_LLVM_fragment
                                : dwarf::DW_OP_LLVM_extract_bits_zext,
                            Part.OffsetInBits, Part.SizeInBits});
}

std::optional<Fragment> dxilgen::findPiece(const DIVariable &Variable,
                                           const DIExpression &Expression) {
  const ArrayRef<uint64_t> All = Expression.getElements();
  if (All.size() == 3 && All[0] == dwarf::DW_OP_LLVM_extract_bits_zext &&
      !isProperFragment(Variable, {All[2], All[1]}))
    return Fragment(All[2], All[1]);
  return Expression.getFragmentInfo();
}
