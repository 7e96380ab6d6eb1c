// Reads and writes the elements of signatures, and a node's records.

#include "State.h"
#include "dxilgen/Core/Module/Elements.h"

namespace dxilgen::build {

static TypedValue readSystemValue(State &S, const SignatureElement &E,
                                  uint32_t Column, TypeId T) {
  const OpCodeProperty *Op = nullptr;
  if (S.fail(findReadingOperation(E, Column).moveInto(Op)) || !Op)
    return S.constant(T, 0);
  TypedValue Read =
      S.call(Op->Code, Lanes(Op->Operands.size(), S.number(Column)));
  if (T == Read.Type || T == S.I1)
    return Read;
  return S.cast(Read.Type == S.F32 ? InstKind::FPTrunc : InstKind::Trunc, Read,
                T);
}

/// A load, unless \p IsStore.
static Lanes accessElement(State &S, ElementRef Ref, bool IsStore, Value Stored,
                           Value Vertex, Value Row) {
  S.Failed |= !Ref.ID && !S.Errors.empty();
  if (S.Failed)
    return {};
  const EntryPoint *Entry = S.getEntry();
  code::Result<ElementAccess> Chosen =
      chooseAccess(Entry, Ref, IsStore, bool(Vertex), bool(Row));
  if (S.fail(Chosen.takeFault()))
    return {};
  const SignatureElement &E = *Chosen->Element;
  TypeId T = S.getScalar(Ref.Type);
  Lanes Given =
      IsStore ? S.expect("the value for " + Chosen->Name, Stored, T, E.Columns)
              : Lanes();
  TypedValue InRow = Row ? S.getIndex("the row", Row) : S.number(0),
             OfVertex =
                 Vertex ? S.getIndex("the vertex", Vertex) : TypedValue();
  if (S.M.findWord(InRow.V) >= E.Rows)
    S.fail("{0} has {1} rows", Chosen->Name, E.Rows);
  // finish() drops the elements that are in no signature.
  auto ID = uint32_t(std::count_if(
      (*Entry)[Ref.Kind].data(), &E, [&](const SignatureElement &Earlier) {
        return isInSignature(Earlier, Entry->Stage, Ref.Kind);
      }));

  Lanes Loaded;
  for (uint32_t Column = 0; Column != E.Columns; ++Column) {
    Lanes Operands{S.number(ID), InRow, S.number(Column)};
    if (IsStore)
      Operands.push_back(S.toStored(Given[Column]));
    if (Vertex || Chosen->Op == OpCode::LoadInput)
      Operands.push_back(OfVertex);
    TypedValue Result = !IsStore && isReadByOperation(E, Entry->Stage, Ref.Kind)
                            ? readSystemValue(S, E, Column, T)
                            : S.call(Chosen->Op, Operands, {S.getStored(T)});
    if (!IsStore)
      Loaded.push_back(S.fromStored(Result, T));
  }
  return Loaded;
}

Value Builder::load(ElementRef From, Value Vertex, Value Row) {
  Self->beginCode("load");
  return Self->give(
      accessElement(*Self, From, /*IsStore=*/false, {}, Vertex, Row));
}

void Builder::store(ElementRef To, Value V, Value Vertex, Value Row) {
  Self->beginCode("store");
  accessElement(*Self, To, /*IsStore=*/true, V, Vertex, Row);
}

//===--- Nodes ------------------------------------------------------------===//

/// An empty one after a failure.
static NodePort findPort(State &S, bool IsOutput, uint32_t Number) {
  const EntryPoint *Entry = S.Failed ? nullptr : S.function().Entry;
  if (Entry && Entry->Stage == ShaderStage::Node)
    if (const auto &All = IsOutput ? Entry->Node.Outputs : Entry->Node.Inputs;
        Number < All.size())
      return All[Number];
  S.fail("setNode() gave this entry point no {0} {1}",
         IsOutput ? "output" : "input", Number);
  return {};
}

static TypedValue annotatePort(State &S, OpCode Annotate, TypedValue Handle,
                               const NodePort &Port) {
  return S.call(
      Annotate,
      {Handle, S.getRecord(Annotate, 1,
                           {Port.Flags, Port.Record ? Port.Record->Size : 0})});
}

Value Builder::nodeInput() {
  State &S = *Self;
  S.beginCode("nodeInput");
  NodePort Port = findPort(S, /*IsOutput=*/false, 0);
  return S.give(annotatePort(
      S, OpCode::AnnotateNodeRecordHandle,
      S.call(OpCode::CreateNodeInputRecordHandle, {S.number(0)}), Port));
}

static TypedValue getOutput(State &S, NodePort Port, uint32_t Number,
                            Value Index) {
  constexpr uint32_t IsArray = valueOf(spec::NodeIOFlags::NodeArray);
  if (bool(Index) != bool(Port.Flags & IsArray))
    S.fail(Index ? "output {0} is no array"
                 : "output {0} is an array; give an index",
           Number);
  TypedValue Handle = annotatePort(
      S, OpCode::AnnotateNodeHandle,
      S.call(OpCode::CreateNodeOutputHandle, {S.number(Number)}), Port);
  if (!Index)
    return Handle;
  Port.Flags &= ~IsArray;
  return annotatePort(
      S, OpCode::AnnotateNodeHandle,
      S.call(OpCode::IndexNodeHandle, {Handle, S.getIndex("the index", Index)}),
      Port);
}

Value Builder::nodeOutput(uint32_t Number, Value Index) {
  State &S = *Self;
  S.beginCode("nodeOutput");
  return S.give(
      getOutput(S, findPort(S, /*IsOutput=*/true, Number), Number, Index));
}

Value Builder::outputRecords(uint32_t Number, Value Count, bool IsPerThread,
                             Value Index) {
  State &S = *Self;
  S.beginCode("outputRecords");
  NodePort Port = findPort(S, /*IsOutput=*/true, Number);
  TypedValue Records =
      S.call(OpCode::AllocateNodeOutputRecords,
             {getOutput(S, Port, Number, Index), S.getIndex("the count", Count),
              S.number(IsPerThread)});
  Port.Flags = (Port.Flags & valueOf(spec::NodeIOFlags::RecordFlagsMask)) |
               valueOf(IsPerThread ? spec::NodeIOKind::ThreadNodeOutputRecords
                                   : spec::NodeIOKind::GroupNodeOutputRecords);
  return S.give(
      annotatePort(S, OpCode::AnnotateNodeRecordHandle, Records, Port));
}

} // namespace dxilgen::build
