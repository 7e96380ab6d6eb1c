// Finds accesses by the roles of their operands, and marks their columns.

#include "SignatureUse.h"
#include "Module/Signatures.h"
#include "Reach.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;
using spec::SignatureKind;

static std::optional<uint32_t> getNumber(const Value *V) {
  auto *N = dyn_cast_if_present<ConstantInt>(V);
  return N ? std::optional<uint32_t>(N->getLimitedValue(UINT32_MAX))
           : std::nullopt;
}

std::optional<SignatureAccess>
SignatureAccess::match(const ConstView<OperationView> &Op) {
  constexpr OperandRole Roles[] = {OperandRole::InputElement,
                                   OperandRole::OutputElement,
                                   OperandRole::PatchElement};
  const OpCodeProperty &Property = Op.property();
  for (auto [Role, Kind] : zip(Roles, SignatureKinds)) {
    Value *ID = Op.findOperand(Role);
    if (!ID)
      continue;
    SignatureAccess Access{Kind, getNumber(ID),
                           getNumber(Op.findOperand(OperandRole::Row)),
                           getNumber(Op.findOperand(OperandRole::Column))};
    for (unsigned I = 0; I != Property.Operands.size(); ++I)
      if (Property.getOperandType(I).Kind == TypeKind::Overload)
        Access.Stored = Op.operand(I);
    Access.IsEvaluation =
        Kind == SignatureKind::Input && Property.Code != OpCode::LoadInput;
    return Access;
  }
  return std::nullopt;
}

const SignatureElement *
SignatureAccess::findElement(const EntryPoint &Entry) const {
  const Signature &Elements = Entry[Kind];
  return ID && *ID < Elements.size() && Column &&
                 *Column < Elements[*ID].Columns
             ? &Elements[*ID]
             : nullptr;
}

std::string dxilgen::findMissingSignature(const ModuleInfo &Info,
                                          const OperationTable &Table) {
  for (const EntryPoint &Entry : Info.Entries) {
    if (!findPoint(Entry.Stage, SignatureKind::Output))
      continue;
    for (const Function *F : findReachedFunctions(Entry))
      for (const Instruction &I : instructions(F))
        if (auto Op = OperationView::match(I, Table))
          if (auto Access = SignatureAccess::match(*Op);
              Access && Entry[Access->Kind].empty())
            return (Twine(getStageName(Entry.Stage)) + " shader '" +
                    Entry.Name + "' calls " + Op->property().getName() +
                    ", but has no " +
                    getSignatureName(Entry.Stage, Access->Kind) + " signature")
                .str();
  }
  return "";
}

static void markColumns(EntryPoint &Entry, const Function &F,
                        const OperationTable &Table) {
  for (const Instruction &I : instructions(F)) {
    auto Op = OperationView::match(I, Table);
    auto Access = Op ? SignatureAccess::match(*Op) : std::nullopt;
    // DXC counts neither evaluations, nor outputs that are read back.
    if (!Access || Access->IsEvaluation || !Access->findElement(Entry) ||
        (Access->Kind == SignatureKind::Output && !Access->Stored))
      continue;
    SignatureElement &E = Entry[Access->Kind][*Access->ID];
    E.UsageMask |= 1u << *Access->Column;
    E.DynamicMask |= uint32_t(!Access->Row) << *Access->Column;
  }
}

void dxilgen::computeSignatureUse(ModuleInfo &Info,
                                  const OperationTable &Table) {
  Info.Dependencies.clear();
  for (EntryPoint &Entry : Info.Entries) {
    for (SignatureKind Kind : SignatureKinds)
      for (SignatureElement &E : Entry[Kind])
        E.UsageMask = E.DynamicMask = 0;
    if (Info.isLibrary() || !findPoint(Entry.Stage, SignatureKind::Output))
      continue;
    for (const Function *F : findReachedFunctions(Entry))
      markColumns(Entry, *F, Table);
    Info.Dependencies = computeDependencies(
        Entry, Info.hasFlag(spec::ShaderFlagBit::ViewID), Table);
  }
}
