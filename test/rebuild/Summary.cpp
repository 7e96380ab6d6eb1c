// Lists what must be the same in a shader and in its copy.

#include "Rebuilder.h"
#include <set>

namespace dxilgen::code {

/// With the operands that are numbers.
static std::string describeCall(const Module &M, Span<Value> Operands) {
  std::string Text = M.global(Operands.back()).Name;
  for (Value V : Operands.dropBack())
    Text += M.is(V, ConstantKind::Scalar)
                ? format(" {0}", M.Constants[V.as<ConstantId>()].Bits)
            : M.is(V, ConstantKind::Undef) ? " undef"
                                           : " _";
  return Text;
}

static std::string describeInFull(const SignatureElement &E) {
  std::string Text =
      format("element {0}, {1} x {2} of type {3} in stream {4}, {5}", E.ID,
             E.Rows, E.Columns, valueOf(E.Type), E.Stream, E.Semantic);
  for (uint32_t Index : E.SemanticIndices)
    Text += format(" {0}", Index);
  if (E.hasRegister())
    Text += format(" at {0}, {1} with interpolation {2}", E.StartRow,
                   int(E.StartColumn), valueOf(E.Interpolation));
  return Text;
}

std::vector<std::string> summarize(const Shader &S) {
  std::vector<std::string> Lines;
  // Hull shaders may share a patch constant function, where the builder gives
  // each its own.
  std::multiset<FunctionId> All;
  for (const EntryPoint &Entry : S.Info.Entries)
    if (Entry.Hull)
      All.insert(Entry.Hull->PatchConstantFunction);
  for (FunctionId F : S.Code.Functions.ids())
    if (!All.contains(F))
      All.insert(F);
  for (FunctionId F : All) {
    const Body &Code = S.Code.Functions[F].Code;
    Code.forEachInstruction([&](InstId I) {
      if (Code[I].Kind == InstKind::Call &&
          !S.Code.global(Code.operands(I).back()).isIntrinsic())
        Lines.push_back(describeCall(S.Code, Code.operands(I)));
    });
  }
  for (const EntryPoint &Entry : S.Info.Entries)
    for (auto Kind : {spec::SignatureKind::Input, spec::SignatureKind::Output,
                      spec::SignatureKind::PatchConstOrPrim})
      for (const SignatureElement &E : Entry[Kind])
        Lines.push_back(format("signature {0} of {1}: {2}", valueOf(Kind),
                               Entry.Name, describeInFull(E)));
  for (const ResourceRecord &R : S.Info.Resources.all())
    Lines.push_back(format("{0} {1}: {2} from {3} in space {4}, component {5}, "
                           "size {6}, samples {7}",
                           R.getTypeName(), R.Binding.ID, R.Binding.Size,
                           R.Binding.LowerBound, R.Binding.Space,
                           R.Component ? valueOf(*R.Component) : 0,
                           R.Stride.value_or(R.Size), R.SampleCount));
  std::sort(Lines.begin(), Lines.end());
  return Lines;
}

} // namespace dxilgen::code
