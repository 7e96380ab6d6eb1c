#include "dxilgen/Verify/Verify.h"
#include "../Resource/Records.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/IR/OpChecks.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// The calls of one function with one opcode.
struct CallGroup {
  /// Null if no operation has the opcode.
  const OpCodeProperty *Op = nullptr;
  uint64_t Count = 0;
  SmallVector<const Function *, 1> Callers;
  /// Whether each call must be looked at; cleared by the first that is wrong.
  bool NeedsOperandCheck = false;
};

/// An entry point of a library that reaches a function.
struct Reach {
  ShaderStage Stage;
  const Function *Entry;
};

/// Groups a module's calls, so that most rules are applied once for each group.
class Survey {
public:
  explicit Survey(const OperationTable &Table) : Table(Table) {}

  Error run(const Module &M, bool CheckOperands);

  /// Notes a fault, if \p E is one, and says whether it was.
  bool report(Error E, const Function *Caller, const Function *Entry = nullptr);
  Error takeFaults();

  /// Visits one caller for each stage that reaches \p Group.
  void forEachStage(const CallGroup &Group,
                    function_ref<void(const Function *, Reach)> Visit);

  ShaderTarget Target;
  MapVector<std::pair<const Function *, uint32_t>, CallGroup> Groups;

private:
  void visitCall(const CallInst &Call, const Function &Caller,
                 bool CheckOperands);
  void spread(const Function *Root, Reach From);

  static constexpr unsigned MaxFaults = 20;
  const OperationTable &Table;
  std::vector<std::string> Faults;
  unsigned NumFaults = 0;
  SmallPtrSet<const Function *, 4> HaveBadOpcodes;
  DenseMap<const Function *, SmallVector<const Function *, 2>> Callees;
  DenseMap<const Function *, SmallVector<Reach, 1>> Reached;
};

} // namespace

bool Survey::report(Error E, const Function *Caller, const Function *Entry) {
  if (!E)
    return false;
  std::string Message = toString(std::move(E));
  if (++NumFaults > MaxFaults)
    return true;
  std::string Place;
  if (Caller)
    Place = ("in function '" + Caller->getName() + "'").str();
  if (Entry && Entry != Caller)
    Place += (", reached from '" + Entry->getName() + "'").str();
  Faults.push_back(Caller ? Place + ": " + Message : Message);
  return true;
}

Error Survey::takeFaults() {
  if (NumFaults > MaxFaults)
    Faults.push_back("and " + std::to_string(NumFaults - MaxFaults) + " more");
  Error All = Error::success();
  for (const std::string &Fault : Faults)
    All = joinErrors(std::move(All), createStringError(Fault));
  return All;
}

void Survey::visitCall(const CallInst &Call, const Function &Caller,
                       bool CheckOperands) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return;
  std::optional<OpCode> Code = getOpCode(Call);
  if (!Code) {
    if (!Callee->isDeclaration())
      Callees[&Caller].push_back(Callee);
    else if (isOpFunction(*Callee) && HaveBadOpcodes.insert(Callee).second)
      report(createStringError("the opcode in a call of '" + Callee->getName() +
                               "' is not an i32 constant"),
             &Caller);
    return;
  }

  CallGroup &Group = Groups[{Callee, uint32_t(*Code)}];
  if (Group.Count++ == 0) {
    Expected<const OpCodeProperty &> Op = Table.lookUp(*Code);
    if (Op) {
      Group.Op = &*Op;
      // A wrong number of operands is a fault of the declaration.
      Group.NeedsOperandCheck =
          CheckOperands && Call.arg_size() == Op->Operands.size() + 1 &&
          any_of(Op->Operands, [](auto &Info) { return Info.hasRules(); });
    } else {
      report(Op.takeError(), &Caller);
    }
  }
  if (Group.Callers.empty() || Group.Callers.back() != &Caller)
    Group.Callers.push_back(&Caller);
  if (Group.NeedsOperandCheck &&
      report(checkOperandValues(*Group.Op, Call), &Caller))
    Group.NeedsOperandCheck = false;
}

// A function is visited once for each stage, however many entry points reach
// it.
void Survey::spread(const Function *Root, Reach From) {
  for (SmallVector<const Function *> Pending{Root}; !Pending.empty();) {
    const Function *F = Pending.pop_back_val();
    SmallVectorImpl<Reach> &Known = Reached[F];
    if (any_of(Known, [&](Reach R) { return R.Stage == From.Stage; }))
      continue;
    Known.push_back(From);
    if (auto Found = Callees.find(F); Found != Callees.end())
      Pending.append(Found->second);
  }
}

Error Survey::run(const Module &M, bool CheckOperands) {
  std::vector<records::EntryPoint> Entries;
  if (Error E = records::readEntryPoints(M).moveInto(Entries))
    return E;
  if (Error E = getModuleTarget(M).moveInto(Target))
    return E;
  for (const Function &F : M) {
    if (isOpFunction(F) && (!F.isDeclaration() || F.hasAddressTaken()))
      report(createStringError("'" + F.getName() +
                               (F.isDeclaration()
                                    ? "' is used other than by a call of its "
                                      "own type"
                                    : "' has a body, which no operation may")),
             nullptr);
    for (const Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        visitCall(*Call, F, CheckOperands);
  }
  for (const records::EntryPoint &Entry : Entries)
    for (const Function *Root : {Entry.Function, Entry.PatchConstantFunction})
      if (Root && Entry.Stage && Entry.Stage != ShaderStage::Library)
        spread(Root, {*Entry.Stage, Entry.Function ? Entry.Function : Root});
  return Error::success();
}

void Survey::forEachStage(const CallGroup &Group,
                          function_ref<void(const Function *, Reach)> Visit) {
  if (Target.Stage != ShaderStage::Library)
    return Visit(Group.Callers[0], {Target.Stage, nullptr});
  uint32_t Seen = 0;
  for (const Function *Caller : Group.Callers)
    for (Reach From : Reached.lookup(Caller)) {
      uint32_t Bit = 1u << unsigned(From.Stage);
      if (!(std::exchange(Seen, Seen | Bit) & Bit))
        Visit(Caller, From);
    }
}

Error dxilgen::verifyOperations(const Module &M) {
  return verifyOperations(M, OperationTable());
}

Error dxilgen::verifyOperations(const Module &M, const OperationTable &Table) {
  Survey S(Table);
  if (Error E = S.run(M, /*CheckOperands=*/true))
    return E;
  for (const auto &[Key, Group] : S.Groups) {
    const OpCodeProperty *Op = Group.Op;
    const Function *Caller = Group.Callers[0];
    // Each of these would be repeated in other words by the checks after it.
    if (!Op || S.report(checkTarget(*Op, S.Target), Caller) ||
        S.report(checkDeclaration(*Op, *Key.first, S.Target).takeError(),
                 Caller))
      continue;
    S.report(checkAttributes(*Op, *Key.first), Caller);
    S.forEachStage(Group, [&](const Function *F, Reach From) {
      S.report(checkTarget(*Op, {S.Target.Model, From.Stage}), F, From.Entry);
    });
  }
  return S.takeFaults();
}

Expected<std::vector<OperationUse>> dxilgen::getOperationUses(const Module &M) {
  return getOperationUses(M, OperationTable());
}

Expected<std::vector<OperationUse>>
dxilgen::getOperationUses(const Module &M, const OperationTable &Table) {
  Survey S(Table);
  if (Error E = S.run(M, /*CheckOperands=*/false))
    return E;
  constexpr ShaderModel Native16BitModel{6, 2};
  std::vector<OperationUse> Uses;
  for (const auto &[Key, Group] : S.Groups) {
    const OpCodeProperty *Op = Group.Op;
    OverloadList Overloads;
    if (!Op ||
        S.report(getOverloads(*Op, *Key.first).moveInto(Overloads),
                 Group.Callers[0]) ||
        S.report(checkOverloads(*Op, Overloads, std::nullopt),
                 Group.Callers[0]))
      continue;
    ModelRange Models = Op->Models;
    for (auto [Dimension, Overload] : enumerate(Overloads)) {
      if (std::optional<OverloadKind> Kind = getOverloadKind(Overload))
        Models = Models.intersect(Op->getModels(Dimension, *Kind));
      if (S.Target.Native16Bit && Overload->getScalarSizeInBits() == 16)
        Models = Models.intersect({Native16BitModel});
    }
    S.forEachStage(Group, [&](const Function *F, Reach From) {
      if (Op->getModels(From.Stage).empty())
        S.report(checkTarget(*Op, {Op->Models.Since, From.Stage}), F,
                 From.Entry);
      Models = Models.intersect(Op->getModels(From.Stage));
    });
    Uses.push_back({Op, Key.first, Group.Count, Models.Since});
  }
  if (Error E = S.takeFaults())
    return E;
  llvm::sort(Uses, [](const OperationUse &A, const OperationUse &B) {
    return std::pair(A.Op->Code, A.Callee->getName()) <
           std::pair(B.Op->Code, B.Callee->getName());
  });
  return Uses;
}
