// Groups the calls of operations, and finds the first shader model of each.

#include "dxilgen/Core/Code/OpTypes.h"
#include "dxilgen/Core/Reflect/Reflect.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

namespace {

struct CallGroup {
  uint64_t Count = 0;
  FunctionId Callee, FirstCaller;
  /// A caller for each stage that reaches the calls.
  std::map<ShaderStage, Site> Stages;
};

/// A call whose opcode is not a constant has none.
using CallGroups =
    std::map<std::pair<std::optional<OpCode>, std::string_view>, CallGroup>;

} // namespace

static CallGroups groupCalls(const ShaderView &S) {
  CallGroups All;
  for (FunctionId Id : S.M.Functions.ids()) {
    const Function &F = S.M.Functions[Id];
    F.Code.forEachInstruction([&](InstId I) {
      FunctionId Callee = findCallee(F.Code, I);
      if (!Callee || !isOpFunction(S.M.Functions[Callee]))
        return;
      CallGroup &Group = All.try_emplace({getOpCode(S.M, F.Code, I),
                                          S.M.Functions[Callee].Name},
                                         CallGroup{0, Callee, Id})
                             .first->second;
      ++Group.Count;
      if (!S.Info.isLibrary() && Group.Stages.empty())
        Group.Stages[S.Info.Target.Stage] = {F.Name};
      for (const EntryPoint *Entry : S.reach().getEntries(Id))
        if (!Group.Stages.contains(Entry->Stage))
          Group.Stages[Entry->Stage] = {
              F.Name,
              {},
              {},
              Entry->Function == Id ? "" : S.M.Functions[Entry->Function].Name};
    });
  }
  return All;
}

/// The models that have the function's overloads.
static Result<ModelRange> findModels(const ShaderView &S, TypeTable &Types,
                                     OpTypes &Typing, const OpCodeProperty &Op,
                                     const Function &Callee) {
  constexpr ShaderModel Native16BitModel{6, 2};
  auto Overloads = Typing.getOverloads(Op, Callee);
  if (Fault E = Overloads ? Typing.checkOverloads(Op, *Overloads, std::nullopt)
                          : Overloads.takeFault())
    return E;
  ModelRange Models = Op.Models;
  for (auto [Dimension, T] : enumerate(*Overloads)) {
    Models =
        Models.intersect(Op.getModels(Dimension, *toOverload(Types, T).Kind));
    if (S.Info.Target.Native16Bit && Types[Types.scalar(T)].width() == 16)
      Models = Models.intersect({Native16BitModel});
  }
  return Models;
}

std::vector<OperationUse> listOperationUses(const ShaderView &S,
                                            std::vector<Failure> &Problems) {
  TypeTable Types = S.M.Types;
  OpTypes Typing(Types, S.Info.Target.Native16Bit);
  std::vector<OperationUse> Uses;
  for (auto &[Key, Group] : groupCalls(S)) {
    auto [Code, Name] = Key;
    const OpCodeProperty *Op = Code ? S.Operations.find(*Code) : nullptr;
    Result<ModelRange> Models =
        Op     ? findModels(S, Types, Typing, *Op, S.M.Functions[Group.Callee])
        : Code ? refuseOpCode(*Code)
               : refuseMissingOpCode(Name);
    if (!Models) {
      Problems.push_back(std::move(Models.failure())
                             .in(S.M.Functions[Group.FirstCaller].Name));
      continue;
    }
    for (auto &[Stage, Where] : Group.Stages) {
      if (Fault E = Op->getModels(Stage).empty()
                        ? checkTarget(*Op, {Op->Models.Since, Stage})
                        : Fault())
        Problems.push_back({E->Kind, E->Message, Where});
      *Models = Models->intersect(Op->getModels(Stage));
    }
    Uses.push_back({Op, Group.Callee, Group.Count, Models->Since});
  }
  return Uses;
}

} // namespace dxilgen::code
