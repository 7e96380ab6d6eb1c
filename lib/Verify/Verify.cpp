// Holds each group of calls to the tables.

#include "Analysis/Reach.h"
#include "Internal.h"
#include "dxilgen/IR/OpChecks.h"
#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class Faults {
public:
  /// Notes a fault, if \p E is one, and says whether it was.
  bool note(Error E, const CallInst *Call, const EntryPoint *Entry = nullptr) {
    if (!E)
      return false;
    Site Where = Call ? Site(*Call) : Site();
    if (Entry && Entry->Function != Call->getFunction())
      Where.Entry = Entry->Function->getName();
    if (++Count > Limit)
      consumeError(std::move(E));
    else
      All = joinErrors(std::move(All), locate(std::move(E), Where));
    return true;
  }

  Error take() {
    if (Count <= Limit)
      return std::move(All);
    return joinErrors(
        std::move(All),
        diagnose(DiagID::Limit, "and " + Twine(Count - Limit) + " more"));
  }

private:
  static constexpr unsigned Limit = 20;
  Error All = Error::success();
  unsigned Count = 0;
};

} // namespace

static void checkFunctions(const Module &M, Faults &Found) {
  for (const Function &F : M)
    if (isOpFunction(F) && (!F.isDeclaration() || F.hasAddressTaken()))
      Found.note(diagnose(DiagID::OpDeclaration,
                          "'" + F.getName() +
                              (F.isDeclaration()
                                   ? "' is used other than by a call of its "
                                     "own type"
                                   : "' has a body, which no operation may")),
                 nullptr);
}

/// Checks what differs from call to call, but tells each fault once.
static OperationReach survey(const Module &M, const ModuleInfo &Info,
                             const OperationTable &Table, bool CheckOperands,
                             Faults &Found) {
  checkFunctions(M, Found);
  SmallPtrSet<const void *, 4> Told;
  return OperationReach(
      M, Info, Table, [&](const CallInst &Call, const CallGroup *Group) {
        if (!Group) {
          const Function *Callee = Call.getCalledFunction();
          if (Callee->isDeclaration() && Told.insert(Callee).second)
            Found.note(
                diagnose(DiagID::OpUnknown, "the opcode in a call of '" +
                                                Callee->getName() +
                                                "' is not an i32 constant"),
                &Call);
        } else if (!Group->Op) {
          if (Group->Count == 1)
            Found.note(Table.lookUp(*getOpCode(Call)).takeError(), &Call);
        } else if (CheckOperands && !Told.contains(Group->Calls[0]) &&
                   // A wrong number of operands is a fault of the declaration.
                   Call.arg_size() == Group->Op->Operands.size() + 1 &&
                   Found.note(checkOperandValues(*Group->Op, Call), &Call)) {
          Told.insert(Group->Calls[0]);
        }
      });
}

Error dxilgen::verifyOperations(const Module &M, const OperationTable &Table) {
  Expected<ModuleInfo> Info = readModuleInfo(M);
  return Info ? verifyOperations(M, *Info, Table) : Info.takeError();
}

Error dxilgen::verifyOperations(const Module &M, const ModuleInfo &Info,
                                const OperationTable &Table) {
  Faults Found;
  OperationReach Reach = survey(M, Info, Table, /*CheckOperands=*/true, Found);
  for (const CallGroup &Group : Reach.groups()) {
    const OpCodeProperty *Op = Group.Op;
    const CallInst *First = Group.Calls[0];
    // Each of these would be repeated in other words by the checks after it.
    if (!Op || Found.note(checkTarget(*Op, Info.Target), First) ||
        Found.note(
            checkDeclaration(*Op, Group.getCallee(), Info.Target).takeError(),
            First))
      continue;
    // The validator takes any attributes, but these would let a pass delete the
    // calls.
    const Function &Callee = Group.getCallee();
    if (Op->Memory == MemoryAccess::Any && Callee.getReturnType()->isVoidTy() &&
        Callee.onlyReadsMemory())
      Found.note(checkAttributes(*Op, Callee), First);
    Reach.forEachStage(Group, [&](const CallInst &Call, ShaderStage Stage,
                                  const EntryPoint *Entry) {
      Found.note(checkTarget(*Op, {Info.Target.Model, Stage}), &Call, Entry);
    });
  }
  return Found.take();
}

Expected<std::vector<OperationUse>>
dxilgen::getOperationUses(const Module &M, const OperationTable &Table) {
  Expected<ModuleInfo> Info = readModuleInfo(M);
  if (!Info)
    return Info.takeError();
  Error Problems = Error::success();
  std::vector<OperationUse> Uses = listOperationUses(M, *Info, Table, Problems);
  if (Problems)
    return Problems;
  return Uses;
}

std::vector<OperationUse>
dxilgen::listOperationUses(const Module &M, const ModuleInfo &Info,
                           const OperationTable &Table, Error &Problems) {
  Faults Found;
  OperationReach Reach = survey(M, Info, Table, /*CheckOperands=*/false, Found);
  constexpr ShaderModel Native16BitModel{6, 2};
  std::vector<OperationUse> Uses;
  for (const CallGroup &Group : Reach.groups()) {
    const OpCodeProperty *Op = Group.Op;
    OverloadList Overloads;
    if (!Op ||
        Found.note(getOverloads(*Op, Group.getCallee()).moveInto(Overloads),
                   Group.Calls[0]) ||
        Found.note(checkOverloads(*Op, Overloads, std::nullopt),
                   Group.Calls[0]))
      continue;
    ModelRange Models = Op->Models;
    for (auto [Dimension, Overload] : enumerate(Overloads)) {
      if (std::optional<OverloadKind> Kind = getOverloadKind(Overload))
        Models = Models.intersect(Op->getModels(Dimension, *Kind));
      if (Info.Target.Native16Bit && Overload->getScalarSizeInBits() == 16)
        Models = Models.intersect({Native16BitModel});
    }
    Reach.forEachStage(Group, [&](const CallInst &Call, ShaderStage Stage,
                                  const EntryPoint *Entry) {
      if (Op->getModels(Stage).empty())
        Found.note(checkTarget(*Op, {Op->Models.Since, Stage}), &Call, Entry);
      Models = Models.intersect(Op->getModels(Stage));
    });
    Uses.push_back({Op, &Group.getCallee(), Group.Count, Models.Since});
  }
  Problems = joinErrors(std::move(Problems), Found.take());
  llvm::sort(Uses, [](const OperationUse &A, const OperationUse &B) {
    return std::pair(A.Op->Code, A.Callee->getName()) <
           std::pair(B.Op->Code, B.Callee->getName());
  });
  return Uses;
}
