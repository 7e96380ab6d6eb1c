// Removes what the code no longer uses, and updates what follows from the code.

#include "Edits.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Module/Signatures.h"
#include <set>

namespace dxilgen::code::editing {

std::vector<Value> listLastingGlobals(const ModulePart &Own) {
  if (Own.Lasting)
    return *Own.Lasting;
  const Reach Reached(Own.Code, Own.Info);
  std::vector<Value> All;
  for (VariableId Id : Own.Code.Variables.ids())
    if (!Own.Code.Variables[Id].isLocal() || !Reached.isUsed(Id))
      All.emplace_back(Id);
  for (FunctionId Id : Own.Code.Functions.ids())
    if (const Function &F = Own.Code.Functions[Id];
        (F.IsDefined && !F.isLocal()) || !Reached.isUsed(Id))
      All.emplace_back(Id);
  for (const ResourceRecord &R : Own.Info.Resources.all())
    All.push_back(R.Symbol);
  return All;
}

void keepResourcesInUse(ModulePart &Own) {
  Module &M = Own.Code;
  auto Host = std::find_if(M.Functions.begin(), M.Functions.end(),
                           [](const Function &F) { return F.IsDefined; });
  if (!Own.Info.isLibrary() || Host == M.Functions.end())
    return;
  const Reach Reached(M, Own.Info);
  Body &Code = Host->Code;
  const InstId Place = Code.last(*Code.blocks());
  for (const ResourceRecord &R : Own.Info.Resources.all()) {
    const VariableId Symbol = M.findVariable(R.Symbol);
    if (!Symbol || Reached.isUsed(Symbol))
      continue;
    TypeId T = M.Types.pointee(M.Variables[Symbol].Type);
    std::vector<Value> Path{Symbol, M.getInteger(32, 0)};
    for (; M.Types[T].is(TypeClass::Array); T = M.Types.elements(T)[0])
      Path.push_back(Path[1]);
    Value First = Symbol;
    if (Path.size() > 2)
      First = M.Constants.getExpression(
          {InstKind::GetElementPtr, M.Types.getPointer(T)}, Path);
    Code.insertBefore(Place, {InstKind::Load, T}, {First});
  }
}

Fault updateFlags(Draft &D) {
  Result<uint64_t> Flags =
      recomputeShaderFlags({D.getMain().Code, D.getMain().Info});
  if (Flags)
    for (ModulePart &Each : D.Modules)
      Each.IsChanged |= std::exchange(Each.Info.Flags, *Flags) != *Flags;
  return Flags.takeFault();
}

/// For each class, the new ID of each record, or nothing for one that goes.
using NewIds = std::array<std::vector<std::optional<uint32_t>>, 4>;

static NewIds numberUsedResources(const ShaderView &S) {
  HandleTracer Handles(S);
  std::set<const ResourceRecord *> Used;
  for (FunctionId F : S.M.Functions.ids())
    S.forEachOperation(F, [&](const OperationView &Op) {
      Used.insert(Handles.trace(F, Op.call()).Record);
    });
  NewIds All;
  for (auto [Class, Records] : enumerate(S.Info.Resources.ByClass)) {
    uint32_t Next = 0;
    for (const ResourceRecord &R : Records) {
      VariableId Symbol = S.M.findVariable(R.Symbol);
      bool IsUsed = Used.contains(&R) || (Symbol && S.reach().isUsed(Symbol));
      All[Class].push_back(IsUsed ? std::optional(Next++) : std::nullopt);
    }
  }
  return All;
}

static Fault renumberHandles(ModulePart &Own, const NewIds &Ids) {
  Module &M = Own.Code;
  Fault Found;
  for (Function &F : M.Functions)
    F.Code.forEachInstruction([&](InstId I) {
      auto Create = CreateHandleOp::match(M, F.Code, I);
      if (!Create)
        return;
      uint32_t Class =
                   M.findWord(Create->getResourceClass()).value_or(UINT32_MAX),
               Old = M.findWord(Create->getRangeId()).value_or(UINT32_MAX);
      if (Class < Ids.size() && Old < Ids[Class].size() && Ids[Class][Old])
        F.Code.setOperand(I, 2, M.getInteger(32, *Ids[Class][Old]));
      else
        Found = refuse(DiagID::Handle,
                       "a handle does not name its resource by a constant")
                    .in(F.Name);
    });
  return Found;
}

static Fault removeRecords(ModulePart &Own, const NewIds &Ids) {
  if (Fault E = renumberHandles(Own, Ids))
    return E;
  std::set<uint32_t> Symbols;
  for (auto [Class, Records] : enumerate(Own.Info.Resources.ByClass))
    for (ResourceRecord &R : std::exchange(Records, {})) {
      if (std::optional<uint32_t> New = Ids[Class][R.Binding.ID]) {
        R.Binding.ID = *New;
        Records.push_back(std::move(R));
      } else {
        Symbols.insert(Value(Own.Code.findVariable(R.Symbol)).key());
      }
    }
  if (Symbols.empty())
    return {};
  std::vector<Value> Roots = listLastingGlobals(Own);
  std::erase_if(Roots, [&](Value V) { return Symbols.contains(V.key()); });
  for (const ResourceRecord &R : Own.Info.Resources.all())
    Roots.push_back(R.Symbol);
  return Own.keepGlobals(Roots);
}

/// Elements keep their places, since the other stages rely on those.
static void updateSignatureUse(Draft &D) {
  ModuleInfo New = D.getMain().Info;
  // Early validators keep the masks in the parts alone.
  if (New.isLibrary() || !New.hasValidator(5) ||
      checkDescribesContainer(D.getMain().Code, New))
    return;
  computeSignatureUse({D.getMain().Code, New}, New);
  for (ModulePart &Each : D.Modules) {
    Each.Info.Dependencies = New.Dependencies;
    for (EntryPoint &Entry : Each.Info.Entries)
      for (spec::SignatureKind Kind : SignatureKinds)
        for (auto [I, Element] : enumerate(Entry[Kind]))
          if (const Signature &Own = New.Entries[0][Kind]; I < Own.size()) {
            Element.UsageMask = Own[I].UsageMask;
            Element.DynamicMask = Own[I].DynamicMask;
          }
  }
}

Fault removeUnusedResources(Draft &D) {
  const NewIds Ids = numberUsedResources({D.getMain().Code, D.getMain().Info});
  for (ModulePart &Each : D.Modules)
    if (Fault E = removeRecords(Each, Ids))
      return E;
  if (!D.getMain().IsChanged)
    return {};
  updateSignatureUse(D);
  return updateFlags(D);
}

} // namespace dxilgen::code::editing
