// Declares the resources, the entry points and their signatures.

#include "Rebuilder.h"

namespace dxilgen::code {

/// Any layout of this size. The code has the offsets.
static Layout createFiller(uint32_t Size, bool IsBuffer) {
  Layout Unit =
      Layout::scalar(Size % 4 ? LayoutScalar::UInt16 : LayoutScalar::UInt32);
  std::vector<LayoutMember> Members;
  if (Size && IsBuffer)
    Members.push_back({"Last", Unit, Size - Unit.size()});
  else if (Size)
    Members.push_back({"All", Layout::array(Unit, Size / Unit.size())});
  return IsBuffer ? Layout::buffer("Filler", Members)
                  : Layout::structure("Filler", Members);
}

void Rebuilder::declareResource(const ResourceRecord &R) {
  ResourceDeclaration D{
      R.Name, R.Kind, {R.Binding.LowerBound, R.Binding.Space, R.Binding.Size}};
  // Stripping reflection takes the names.
  if (D.Name.empty())
    D.Name = format("{0}{1}", getClassName(R.Class), R.Binding.ID);
  for (auto [Holds, How] :
       {std::pair(R.Class == spec::ResourceClass::UAV, Usage::Writable),
        {R.GloballyCoherent, Usage::GloballyCoherent},
        {R.ReorderCoherent, Usage::ReorderCoherent},
        {R.RasterizerOrdered, Usage::RasterizerOrdered},
        {R.HasCounter, Usage::WithCounter}})
    if (Holds)
      D.How = D.How | How;
  if (getShape(R.Kind).IsTyped) {
    TypeId Item = M.Types.member(R.getStruct(M), 0);
    D.Item = {R.Component.value_or(spec::ComponentType::U32),
              uint8_t(std::clamp<uint64_t>(
                  Item ? M.Types.countMembers(Item) : 1, 1, 4))};
  }
  // HLSL has -1 for a number that is unknown, where the builder has 0.
  D.Samples = R.SampleCount == UINT32_MAX ? 0 : R.SampleCount;
  D.Contents = createFiller(R.Stride.value_or(R.Size), !R.Stride);
  D.Sampler = R.Sampler;
  D.Feedback = R.Feedback.value_or(D.Feedback);

  VariableId Symbol =
      Info.isLibrary() ? M.findVariable(R.Symbol) : VariableId();
  Resources[&R] = B.resource(D, Symbol ? map(R.getDeclared(M)) : build::Type());
  if (Symbol)
    Variables[Symbol] = B.symbol(Resources[&R]);
}

static Element describeElement(const SignatureElement &E) {
  Element New{E.Semantic,
              E.SemanticIndices.at(0),
              {E.Type, E.Columns},
              E.Interpolation,
              E.Rows,
              E.Stream};
  New.Indices = E.SemanticIndices;
  if (E.hasRegister()) {
    New.Register = E.StartRow;
    New.Column = E.StartColumn;
  }
  return New;
}

void Rebuilder::declareProperties(const EntryPoint &Entry) {
  if (std::optional<Extent3D> Size = Entry.getGroupSize())
    B.setGroupSize((*Size)[0], (*Size)[1], (*Size)[2]);
  if (Entry.Wave)
    B.setWaveSize(*Entry.Wave);
  if (Entry.GroupSharedLimit)
    B.setGroupSharedLimit(*Entry.GroupSharedLimit);
  if ((Entry.Flags | Info.Flags) &
          maskOf(spec::ShaderFlagBit::ForceEarlyDepthStencil) &&
      Entry.Stage == ShaderStage::Pixel)
    B.setEarlyDepthStencil();
  if (const auto &G = Entry.Geometry)
    B.setGeometry(G->Input, G->Output, G->MaxVertices, G->Instances);
  if (Entry.Hull)
    Waiting.emplace_back(Entry.Hull->PatchConstantFunction,
                         Functions[Entry.Hull->PatchConstantFunction] =
                             B.setHull(*Entry.Hull));
  if (Entry.Domain)
    B.setDomain(Entry.Domain->Domain, Entry.Domain->InputControlPoints);
  if (const auto &Mesh = Entry.Mesh)
    B.setMesh(Mesh->Output, Mesh->MaxVertices, Mesh->MaxPrimitives);
  if (Entry.Stage == ShaderStage::Node)
    B.setNode(Entry.Node);
}

void Rebuilder::declareEntry(const EntryPoint &Entry) {
  std::vector<build::Type> Pointees;
  for (TypeId Parameter :
       M.signatureOf(M.Functions[Entry.Function]).dropFront())
    Pointees.push_back(map(M.Types.pointee(Parameter)));
  Pointees.resize(2);
  Waiting.emplace_back(Entry.Function, Functions[Entry.Function] =
                                           B.entry(Entry.Name, Entry.Stage,
                                                   Pointees[0], Pointees[1]));
  declareProperties(Entry);
  for (const SignatureElement &E : Entry.Inputs)
    B.input(describeElement(E));
  for (const SignatureElement &E : Entry.Outputs)
    B.output(describeElement(E));
  for (const SignatureElement &E : Entry.PatchConstants)
    B.patchConstant(describeElement(E));
}

Result<std::string> Rebuilder::run() {
  for (const ResourceRecord &R : Info.Resources.all())
    declareResource(R);
  for (const EntryPoint &Entry : Info.Entries)
    if (Entry.Function)
      declareEntry(Entry);
  for (const Subobject &Each : Info.Subobjects)
    B.subobject(Each);
  for (FunctionId F : M.Functions.ids())
    if (M.Functions[F].IsDefined && !M.Functions[F].isLocal())
      mapFunction(F);
  for (size_t I = 0; I != Waiting.size(); ++I)
    define(M.Functions[Waiting[I].first], Waiting[I].second);
  return B.finish({.KeepsUnused = true});
}

} // namespace dxilgen::code
