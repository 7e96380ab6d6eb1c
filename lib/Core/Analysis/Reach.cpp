#include "dxilgen/Core/Analysis/Reach.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

Reach::Reach(const Module &M, const ModuleInfo &Info)
    : M(M), IsTaken(M.Functions.size()) {
  findUses();
  findEntries(Info);
}

uint32_t Reach::getNode(Value Constant) const {
  return Constant.index() +
         M.Functions.size() * (2 - Constant.is<FunctionId>()) +
         M.Variables.size() * Constant.is<ConstantId>();
}

void Reach::findUses() {
  const uint32_t NumNodes = getNode(ConstantId(0)) + M.Constants.size();
  std::vector<Graph::Edge> Uses, Calls;
  std::vector<uint32_t> LastUser(NumNodes, UINT32_MAX);
  auto Add = [&](Value Used, uint32_t User) {
    if ((Used.isGlobal() ||
         (Used.is<ConstantId>() &&
          !M.Constants.operands(Used.as<ConstantId>()).empty())) &&
        std::exchange(LastUser[getNode(Used)], User) != User)
      Uses.emplace_back(getNode(Used), User);
  };
  for (FunctionId F : M.Functions.ids()) {
    const Body &Code = M.Functions[F].Code;
    Code.forEachInstruction([&](InstId I) {
      FunctionId Callee = findCallee(Code, I);
      if (Callee && M.Functions[Callee].IsDefined)
        Calls.emplace_back(F.Index, Callee.Index);
      Add(Callee, F.Index);
      if (isDebugMarker(M, Code, I))
        return;
      for (Value Operand : Code.operands(I).dropBack(bool(Callee))) {
        if (Operand.is<FunctionId>())
          IsTaken[Operand.index()] = true;
        Add(Operand, F.Index);
      }
    });
  }
  for (VariableId Id : M.Variables.ids())
    Add(M.Variables[Id].Initializer, getNode(Id));
  IsUsed.resize(NumNodes);
  for (auto [Used, User] : Uses)
    IsUsed[Used] = true;
  // A constant comes after its operands.
  for (ConstantId C(M.Constants.size()); C.Index--;)
    for (Value Operand :
         IsUsed[getNode(C)] ? M.Constants.operands(C) : Span<Value>()) {
      Add(Operand, getNode(C));
      IsUsed[getNode(Operand)] = true;
      if (Operand.is<FunctionId>())
        IsTaken[Operand.index()] = true;
    }
  Users = {NumNodes, Uses};
  Callees = {M.Functions.size(), Calls};
  Callers = Callees.reversed();
}

static std::vector<uint32_t> getRoots(const EntryPoint &Entry) {
  if (Entry.Hull)
    return {Entry.Function.Index, Entry.Hull->PatchConstantFunction.Index};
  return {Entry.Function.Index};
}

void Reach::findEntries(const ModuleInfo &Info) {
  Entries.resize(M.Functions.size());
  for (const EntryPoint &Entry : Info.Entries) {
    if (Entry.Stage == ShaderStage::Library)
      continue;
    for (std::vector<uint32_t> Worklist = getRoots(Entry); !Worklist.empty();) {
      FunctionId F(Worklist.back());
      Worklist.pop_back();
      if (countWith(Entries[F], &EntryPoint::Stage, Entry.Stage))
        continue;
      Entries[F].push_back(&Entry);
      append(Worklist, Callees.next(F.Index));
    }
  }
}

std::vector<FunctionId> Reach::findUsers(Value Global) const {
  std::vector<FunctionId> Found;
  for (uint32_t Node :
       Global ? Users.reach({getNode(Global)}) : std::vector<uint32_t>())
    if (Node < M.Functions.size())
      Found.emplace_back(Node);
  return Found;
}

std::vector<FunctionId> Reach::findFunctions(const EntryPoint &Entry) const {
  std::vector<uint32_t> Nodes = Callees.reach(getRoots(Entry));
  return std::vector<FunctionId>(Nodes.begin(), Nodes.end());
}

} // namespace dxilgen::code
