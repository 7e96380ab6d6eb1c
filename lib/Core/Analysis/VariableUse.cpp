// Gathers the offsets of loads, and finds the variable that each falls in.

#include "dxilgen/Core/Analysis/VariableUse.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Module/Sizes.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <set>

namespace dxilgen::code {

/// The constant part of an index.
static uint64_t findStart(const Module &M, const Body &Code, Value Index) {
  InstId Sum = Index.as<InstId>();
  if (!Sum || !contains({InstKind::Add, InstKind::Or}, Code[Sum].Kind))
    return M.findWord(Index).value_or(0);
  return M.findWord(Code.operands(Sum)[1])
      .value_or(M.findWord(Code.operands(Sum)[0]).value_or(0));
}

/// By the struct of their buffer.
static std::map<TypeId, std::set<uint64_t>> findOffsets(const ShaderView &S) {
  const Module &M = S.M;
  HandleTracer Handles(S);
  TypeSizes Sizes(M.Types, S.Info.Target.Native16Bit);
  std::map<TypeId, std::set<uint64_t>> All;
  for (FunctionId F : M.Functions.ids()) {
    const Body &Code = M.Functions[F].Code;
    auto Add = [&](const OpCall &Load, uint64_t Scale, uint64_t Within) {
      if (const ResourceRecord *R = Handles.trace(F, Load.operand(0)).Record)
        All[R->getStruct(M)].insert(
            findStart(M, Code, Load.operand(1)) * Scale + Within);
    };
    Code.forEachInstruction([&](InstId I) {
      if (auto Load = CBufferLoadOp::match(M, Code, I))
        Add(*Load, 1, 0);
      if (Code[I].Kind != InstKind::ExtractValue)
        return;
      InstId Row = Code.operands(I)[0].as<InstId>();
      uint64_t Within =
          uint64_t(Code.operands(I)[1].index()) * Sizes.getSize(Code[I].Type);
      if (auto Load = CBufferLoadLegacyOp::match(M, Code, Row))
        Add(*Load, RowBytes, Within);
      else if (auto OfTexture = BufferLoadOp::match(M, Code, Row))
        Add(*OfTexture, RowBytes, Within);
    });
  }
  return All;
}

void markUsedVariables(const ShaderView &S, TypeAnnotations &All) {
  auto Offsets = findOffsets(S);
  for (StructAnnotation &Struct : All.Structs) {
    std::map<uint64_t, FieldAnnotation *> Starts;
    for (FieldAnnotation &Field : Struct.Fields)
      Starts[Field.Offset.value_or(0)] = &Field;
    for (uint64_t Offset : std::exchange(Offsets[Struct.Type], {}))
      if (auto After = Starts.upper_bound(Offset); After != Starts.begin())
        std::prev(After)->second->IsUsed = true;
  }
}

} // namespace dxilgen::code
