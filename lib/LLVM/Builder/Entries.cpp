// An entry point's signatures and properties, and the code that uses them.

#include "Request.h"
#include "dxilgen/Core/Module/Elements.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;
using spec::SignatureKind;

ElementRef SignatureBuilder::add(SignatureKind Kind, const Element &E) {
  bool IsMesh = Described && Described->Stage == ShaderStage::Mesh;
  StringRef Call = Kind == SignatureKind::Input    ? "input"
                   : Kind == SignatureKind::Output ? "output"
                   : IsMesh                        ? "primitiveOutput"
                                                   : "patchConstant";
  ElementRef Ref{Described, Kind, std::nullopt};
  if (!Whole->getType(Call, E.Type))
    return Ref;
  Ref.Type = E.Type;
  if (!Described) {
    Whole->fail(Call, "in a library, call it on the entry point's builder");
    return Ref;
  }
  if (E.Rows - 1 >= SignatureRows) {
    Whole->fail(Call, formatv("'{0}' must have 1 to {1} rows", E.Name.Name,
                              SignatureRows));
    return Ref;
  }

  Signature &Elements = (*Described)[Kind];
  SignatureElement New{uint32_t(Elements.size()), E.Name.Name};
  for (uint32_t Row : seq(E.Rows))
    New.SemanticIndices.push_back(E.Index + Row);
  New.Type = E.Type.Component;
  New.Interpolation = E.Interpolation;
  New.Rows = E.Rows;
  New.Columns = E.Type.Count;
  New.Stream = E.Stream;
  if (Error Fault = toError(completeElement(
          New,
          {Whole->Target.Model, Described->Stage, Whole->Target.Native16Bit},
          Kind))) {
    Whole->fail(Call, std::move(Fault));
    return Ref;
  }
  Elements.push_back(New);
  Ref.ID = New.ID;
  return Ref;
}

std::vector<ElementRef> SignatureBuilder::inputs(ArrayRef<Element> All) {
  std::vector<ElementRef> Refs;
  for (const Element &E : All)
    Refs.push_back(input(E));
  return Refs;
}

std::vector<ElementRef> SignatureBuilder::outputs(ArrayRef<Element> All) {
  std::vector<ElementRef> Refs;
  for (const Element &E : All)
    Refs.push_back(output(E));
  return Refs;
}

bool EntryBuilder::isFor(StringRef Call, ShaderStage Stage) {
  if (Described->Stage != Stage)
    Whole->fail(Call,
                formatv("it is for {0} shaders, not {1} shaders",
                        getStageName(Stage), getStageName(Described->Stage)),
                getFunction());
  return Described->Stage == Stage;
}

void EntryBuilder::setGroupSize(uint32_t X, uint32_t Y, uint32_t Z) {
  if (spec::findStageRule(Described->Stage)->MaxGroupThreads ||
      isFor("setGroupSize", ShaderStage::Compute))
    getFunction().addFnAttr("hlsl.numthreads",
                            formatv("{0},{1},{2}", X, Y, Z).str());
}

void EntryBuilder::setWaveSize(WaveSize Size) {
  if (Described->Stage == ShaderStage::Node ||
      isFor("setWaveSize", ShaderStage::Compute))
    getFunction().addFnAttr(
        "hlsl.wavesize",
        formatv("{0},{1},{2}", Size.Least, Size.Greatest, Size.Preferred)
            .str());
}

void EntryBuilder::setEarlyDepthStencil() {
  if (isFor("setEarlyDepthStencil", ShaderStage::Pixel))
    Described->Flags |=
        spec::maskOf(spec::ShaderFlagBit::ForceEarlyDepthStencil);
}

void EntryBuilder::setGeometry(spec::InputPrimitive Input,
                               spec::PrimitiveTopology Output,
                               uint32_t MaxVertices, uint32_t Instances) {
  if (isFor("setGeometry", ShaderStage::Geometry))
    Described->Geometry = {Input, MaxVertices, 0, Output, Instances};
}

CodeBuilder &EntryBuilder::setHull(HullState State) {
  Function *Patch =
      Whole->addFunction("setHull", (getFunction().getName() + ".patch").str(),
                         FunctionType::get(getVoidTy(), false));
  State.PatchConstantFunction = Whole->Stated.Info.refer(*Patch);
  if (isFor("setHull", ShaderStage::Hull))
    Described->Hull = State;
  return Whole->OtherBuilders.emplace_back(*Whole, Described, *Patch);
}

void EntryBuilder::setDomain(spec::TessellatorDomain Domain,
                             uint32_t InputControlPoints) {
  if (isFor("setDomain", ShaderStage::Domain))
    Described->Domain = {Domain, InputControlPoints};
}

void EntryBuilder::setMesh(spec::MeshOutputTopology Output,
                           uint32_t MaxVertices, uint32_t MaxPrimitives) {
  if (isFor("setMesh", ShaderStage::Mesh))
    Described->Mesh = {{}, MaxVertices, MaxPrimitives, Output};
}

void EntryBuilder::setNode(NodeState State) {
  if (isFor("setNode", ShaderStage::Node))
    Described->Node = std::move(State);
}

static Value *getParameter(Shader &S, Function &F, StringRef Call,
                           unsigned Number) {
  if (Number < F.arg_size())
    return F.getArg(Number);
  S.fail(Call, "this stage is given none", F);
  return PoisonValue::get(PointerType::getUnqual(F.getContext()));
}

Value *EntryBuilder::payload() {
  return getParameter(*Whole, getFunction(), "payload", 0);
}
Value *EntryBuilder::attributes() {
  return getParameter(*Whole, getFunction(), "attributes", 1);
}

namespace {

struct ElementOperation {
  /// Nothing if the stage cannot do that.
  std::optional<OpCode> Op;
  /// What the operand after the value chooses, if it is needed.
  const char *Index = nullptr;
};

} // namespace

static ElementOperation chooseOperation(const SignatureElement &E,
                                        ShaderStage Stage, SignatureKind Kind,
                                        bool IsStore) {
  bool IsHull = Stage == ShaderStage::Hull, IsMesh = Stage == ShaderStage::Mesh;
  if (Kind == SignatureKind::Input) {
    bool HasVertices =
        (IsHull || Stage == ShaderStage::Domain ||
         Stage == ShaderStage::Geometry) &&
        spec::findSemanticTreatment(E.Kind, findPoint(Stage, Kind)->Point) &&
        E.Kind != spec::SemanticKind::ViewID;
    return IsStore ? ElementOperation()
                   : ElementOperation{OpCode::LoadInput,
                                      HasVertices ? "vertex" : nullptr};
  }
  if (Kind == SignatureKind::Output) {
    if (!IsStore)
      return IsHull ? ElementOperation{OpCode::LoadOutputControlPoint,
                                       "control point"}
                    : ElementOperation();
    return IsMesh ? ElementOperation{OpCode::StoreVertexOutput, "vertex"}
                  : ElementOperation{OpCode::StoreOutput};
  }
  if (!IsStore)
    return IsMesh ? ElementOperation()
                  : ElementOperation{OpCode::LoadPatchConstant};
  return IsMesh   ? ElementOperation{OpCode::StorePrimitiveOutput, "primitive"}
         : IsHull ? ElementOperation{OpCode::StorePatchConstant}
                  : ElementOperation();
}

/// A load, unless \p IsStore.
static Value *access(Request &R, ElementRef Ref, bool IsStore, Value *Stored,
                     IndexValue Vertex, IndexValue Row) {
  CodeBuilder &B = R.B;
  Type *T = B.getType(Ref.Type), *Scalar = T->getScalarType();
  Entry *Within = R.getEntry();
  if (!Ref.ID && !R.S.Errors.empty())
    R.inheritFailure();
  if (!Within || Ref.Owner != Within || !Ref.ID)
    return R.fail("the element is not one of this entry point's", T);
  const SignatureElement &E = (*Within)[Ref.Kind][*Ref.ID];
  std::string Name =
      formatv("{0} '{1}'", getSignatureName(Within->Stage, Ref.Kind),
              describeElement(E));
  auto [Op, Index] = chooseOperation(E, Within->Stage, Ref.Kind, IsStore);
  if (!Op)
    return R.fail(Name + " cannot be " + (IsStore ? "written" : "read") +
                      " in this stage",
                  T);
  if (bool(Index) != bool(Vertex))
    return R.fail(Index ? Name + " needs the index of a " + Index
                        : Name + " takes no vertex",
                  T);
  if (!Row && E.Rows > 1)
    return R.fail(Name + " is an array; give a row", T);

  Type *Overload = Scalar->isIntegerTy(1) ? B.getInt32Ty() : Scalar;
  Values Lanes, Loaded;
  if (IsStore)
    R.addLanes("the value for " + Name, Stored, Scalar, E.Columns, E.Columns,
               Lanes);
  for (uint8_t Column = 0; Column != E.Columns; ++Column) {
    Values Operands{B.getInt32(E.ID), R.get(Row ? Row : 0), B.getInt8(Column)};
    if (IsStore)
      Operands.push_back(B.CreateZExt(Lanes[Column], Overload));
    if (Vertex || Op == OpCode::LoadInput)
      Operands.push_back(R.get(Vertex));
    Value *Result = R.call(*Op, Operands, Overload);
    if (!IsStore)
      Loaded.push_back(Overload == Scalar ? Result : B.CreateIsNotNull(Result));
  }
  return IsStore ? nullptr : R.give(R.join(Loaded));
}

Value *CodeBuilder::load(ElementRef From, IndexValue Vertex, IndexValue Row) {
  Request R(*this, "load");
  return access(R, From, /*IsStore=*/false, nullptr, Vertex, Row);
}

void CodeBuilder::store(ElementRef To, Value *V, IndexValue Vertex,
                        IndexValue Row) {
  Request R(*this, "store");
  access(R, To, /*IsStore=*/true, V, Vertex, Row);
}
