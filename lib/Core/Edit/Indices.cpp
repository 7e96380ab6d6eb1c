#include "Indices.h"

namespace dxilgen::code::editing {

RunTimeIndex::RunTimeIndex(const Module &M, const Body &Code, Value Index,
                           uint32_t Unit)
    : Unit(Unit) {
  // The index is Scale * V + Base, in arithmetic that wraps.
  struct Term {
    Value V;
    uint32_t Scale, Base;
  };
  constexpr size_t MaxTerms = 256;
  std::vector<Term> Terms{{Index, 1, 0}};
  std::set<uint32_t> Phis;
  for (size_t Next = 0; Next != Terms.size(); ++Next) {
    const auto [V, Scale, Base] = Terms[Next];
    const InstId I = Terms.size() < MaxTerms ? V.as<InstId>() : InstId();
    const InstKind Kind = I ? Code[I].Kind : InstKind::Unreachable;
    Span<Value> Operands = I ? Code.operands(I) : Span<Value>();
    std::optional<uint32_t> Left, Right;
    if (isBinary(Kind)) {
      Left = M.findWord(Operands[0]);
      Right = M.findWord(Operands[1]);
    }
    const Value Other = Left ? Operands[1] : Right ? Operands[0] : Value();
    const uint32_t Number = Left.value_or(Right.value_or(0));
    if (Other && (Kind == InstKind::Add || Kind == InstKind::Or)) {
      Terms.push_back({Other, Scale, Base + Scale * Number});
    } else if (Other && Kind == InstKind::Sub) {
      Terms.push_back(Left ? Term{Other, 0 - Scale, Base + Scale * Number}
                           : Term{Other, Scale, Base - Scale * Number});
    } else if (Other && Kind == InstKind::Mul) {
      Terms.push_back({Other, Scale * Number, Base});
    } else if (Right && Kind == InstKind::Shl) {
      Terms.push_back({Operands[0], Scale << *Right % 32, Base});
    } else if (Kind == InstKind::Add) {
      // Either may hold the constant.
      for (Value Part : Operands)
        Terms.push_back({Part, Scale, Base});
    } else if (Kind == InstKind::Select ||
               (Kind == InstKind::Phi && Phis.insert(I.Index).second)) {
      for (Value Choice : Operands.dropFront(Kind == InstKind::Select))
        if (!Choice.is<BlockId>())
          Terms.push_back({Choice, Scale, Base});
    } else {
      const auto Start = int32_t(Base + Scale * M.findWord(V).value_or(0));
      Starts.insert(uint64_t(std::max(Start, 0)) * Unit);
    }
  }
}

/// The outermost variable at \p Offset within which an index can move, or null.
static const dxilgen_variable *findIndexed(Span<const dxilgen_variable *> All,
                                           uint32_t Offset, uint32_t Unit) {
  for (const dxilgen_variable *V : All) {
    if (Offset < V->offset || Offset - V->offset >= V->size)
      continue;
    if (V->shape == DXILGEN_SHAPE_STRUCT && !V->num_dimensions)
      return findIndexed({V->members, V->num_members}, Offset, Unit);
    bool IsOne = V->shape == DXILGEN_SHAPE_SCALAR && !V->num_dimensions;
    return IsOne || V->size <= Unit ? nullptr : V;
  }
  return nullptr;
}

Reached RunTimeIndex::reaches(const dxilgen_resource &Buffer,
                              uint32_t Offset) const {
  const uint32_t Step = Offset / Unit * Unit;
  // Without reflection, nothing says where an array ends.
  if (!Buffer.num_variables)
    return *Starts.begin() <= Step ? Reached::Likely : Reached::Unlikely;
  const dxilgen_variable *Array =
      findIndexed({Buffer.variables, Buffer.num_variables}, Offset, Unit);
  if (!Array)
    return Starts.contains(Step) ? Reached::Unlikely : Reached::Never;
  auto Start = Starts.lower_bound(Array->offset / Unit * Unit);
  return Start != Starts.end() && *Start < uint64_t(Array->offset) + Array->size
             ? Reached::Likely
             : Reached::Unlikely;
}

} // namespace dxilgen::code::editing
