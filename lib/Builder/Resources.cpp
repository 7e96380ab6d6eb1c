// Declares resources by their handles' types, and makes their handles.

#include "Module/Internal.h"
#include "State.h"
#include "dxilgen/Layout/LayoutTypes.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

static bool has(Usage All, Usage One) {
  return (uint8_t(All) & uint8_t(One)) == uint8_t(One);
}

static bool isSigned(DataType T) {
  return !is_contained({spec::ComponentType::U16, spec::ComponentType::U32,
                        spec::ComponentType::U64},
                       T.Component);
}

namespace {

struct Declaration {
  StringRef Call, Name;
  Binding Where;
  Usage How = Usage::ReadOnly;
  std::optional<DataType> Item;
  std::optional<Layout> Contents;
};

} // namespace

static BoundResource declare(Shader &S, const Declaration &D, Type *Handle) {
  auto Fail = [&](const Twine &Cause) {
    return S.fail(D.Call, "'" + D.Name + "' " + Cause), BoundResource();
  };
  Expected<const ResourceType &> Type = S.HandleTypes.get(Handle);
  if (!Type)
    return Fail("cannot be declared: " + toString(Type.takeError()));
  if (!D.Where.Count)
    return Fail(
        "is an array of no resources; give a count, or Binding::Unbounded");
  if (has(D.How, Usage::WithCounter) &&
      Type->Kind != dxil::ResourceKind::StructuredBuffer)
    return Fail("cannot have a counter; only a structured buffer can");
  if (has(D.How, Usage::WithCounter | Usage::GloballyCoherent))
    return Fail("cannot both have a counter and be globally coherent");
  if (!(getShape(Type->Kind).Classes & spec::maskOf(Type->Class)))
    return Fail("is of a kind that cannot be written");
  if (D.Where.InHeap && S.Target.Model < ShaderModel{6, 6})
    return Fail("is in the heap, which needs shader model 6.6");

  StatedResource Stated{std::nullopt, has(D.How, Usage::GloballyCoherent),
                        has(D.How, Usage::WithCounter), D.Contents};
  if (D.Item && spec::findComponentFormat(D.Item->Component)->SignatureType ==
                    spec::DxilProgramSigCompType::Unknown)
    Stated.Component = dxil::ElementType(D.Item->Component);
  if (D.Name.empty() || D.Name.contains('\0') ||
      !S.Stated.Resources.try_emplace(D.Name, Stated).second)
    return Fail("is no name, or names another resource too");

  Resource R{D.Name.str(), *Type};
  R.Type.Component = Stated.Component.value_or(R.Type.Component);
  R.GloballyCoherent = Stated.GloballyCoherent;
  R.Counter = Stated.HasCounter ? CounterUse::Increment : CounterUse::None;
  Constant *Text = ConstantDataArray::getString(S.M.getContext(), D.Name);
  auto *NameString =
      new GlobalVariable(S.M, Text->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Text);
  return {&S.Resources.emplace_back(DeclaredResource{
      &S, R, D.Where, uint32_t(S.Resources.size()), NameString, D.Contents})};
}

static BoundResource declare(Shader &S, const Declaration &D, StringRef Kind,
                             ArrayRef<Type *> Types,
                             ArrayRef<unsigned> Numbers) {
  return declare(S, D,
                 TargetExtType::get(S.M.getContext(), Kind, Types, Numbers));
}

BoundResource ShaderBuilder::texture(StringRef Name, spec::ResourceKind Kind,
                                     DataType Texel, Binding Where, Usage How,
                                     uint32_t Samples) {
  const spec::ResourceShape &Shape = getShape(dxil::ResourceKind(Kind));
  if (!Shape.HasMips && !Shape.HasSamples)
    return State->fail("texture",
                       "'" + Name +
                           "' needs a kind such as ResourceKind::Texture2D"),
           BoundResource();
  Type *T = State->getType("texture", Texel);
  if (!T)
    return {};
  return declare(
      *State, {"texture", Name, Where, How, Texel},
      Shape.HasSamples ? "dx.MSTexture" : "dx.Texture", T,
      {has(How, Usage::Writable),
       Shape.HasSamples ? Samples : has(How, Usage::RasterizerOrdered),
       isSigned(Texel), unsigned(Kind)});
}

BoundResource ShaderBuilder::feedbackTexture(StringRef Name,
                                             spec::ResourceKind Kind,
                                             spec::SamplerFeedbackType Type,
                                             Binding Where) {
  return declare(*State, {"feedbackTexture", Name, Where}, "dx.FeedbackTexture",
                 {}, {unsigned(Type), unsigned(Kind)});
}

BoundResource ShaderBuilder::typedBuffer(StringRef Name, DataType Item,
                                         Binding Where, Usage How) {
  Type *T = State->getType("typedBuffer", Item);
  if (!T)
    return {};
  return declare(*State, {"typedBuffer", Name, Where, How, Item},
                 "dx.TypedBuffer", T,
                 {has(How, Usage::Writable), has(How, Usage::RasterizerOrdered),
                  isSigned(Item)});
}

BoundResource ShaderBuilder::structuredBuffer(StringRef Name, Type *Item,
                                              Binding Where, Usage How) {
  if (!Item || Item->isIntegerTy(8) || Item->isVoidTy())
    return State->fail("structuredBuffer",
                       "'" + Name +
                           "' needs the type of an element; for bytes, call "
                           "rawBuffer()"),
           BoundResource();
  return declare(
      *State, {"structuredBuffer", Name, Where, How}, "dx.RawBuffer", Item,
      {has(How, Usage::Writable), has(How, Usage::RasterizerOrdered)});
}

BoundResource ShaderBuilder::rawBuffer(StringRef Name, Binding Where,
                                       Usage How) {
  return declare(
      *State, {"rawBuffer", Name, Where, How}, "dx.RawBuffer",
      Type::getInt8Ty(State->M.getContext()),
      {has(How, Usage::Writable), has(How, Usage::RasterizerOrdered)});
}

BoundResource ShaderBuilder::constantBuffer(const Layout &Contents,
                                            Binding Where) {
  Expected<TargetExtType *> Handle =
      getCBufferHandleType(State->M.getContext(), Contents, LayoutTarget::DXIL);
  if (!Handle)
    return State->fail("constantBuffer", Handle.takeError()), BoundResource();
  return declare(*State,
                 {"constantBuffer", Contents.name(), Where, Usage::ReadOnly,
                  std::nullopt, Contents},
                 *Handle);
}

BoundResource ShaderBuilder::sampler(StringRef Name, Binding Where,
                                     spec::SamplerKind Kind) {
  return declare(*State, {"sampler", Name, Where}, "dx.Sampler", {},
                 unsigned(Kind));
}

BoundResource ShaderBuilder::accelerationStructure(StringRef Name,
                                                   Binding Where) {
  return declare(*State, {"accelerationStructure", Name, Where},
                 "dx.RTAccelerationStructure", {}, {});
}

Value *CodeBuilder::bind(StringRef Call, BoundResource R) {
  if (!R.Declared || R.Declared->Owner != &Owner)
    return fail(Call, "the resource is not one of this shader's"), nullptr;
  const auto &[Whose, Described, Where, Order, NameString, Contents] =
      *R.Declared;
  if (R.Index ? !R.Index->getType()->isIntegerTy(32) : Where.Count != 1)
    return fail(Call, "'" + Described.Name +
                          "' needs an i32 index, as in Resource[Index]"),
           nullptr;
  Value *Index = R.Index ? R.Index : getInt32(0);
  TargetExtType *T = Described.Type.Handle;

  if (Where.InHeap) {
    bool IsSampler = Described.Type.Class == dxil::ResourceClass::Sampler;
    Value *Plain = callAs(Call, OpCode::CreateHandleFromHeap,
                          {Index, getInt1(IsSampler), getInt1(R.IsNonUniform)});
    Expected<Constant *> Properties = Ops.getResProps(
        Described.getAnnotation().first, Described.getAnnotation().second);
    if (!Properties)
      return Owner.fail(Call, Properties.takeError(), F), nullptr;
    return CreateIntrinsic(
        T, Intrinsic::dx_resource_casthandle,
        callAs(Call, OpCode::AnnotateHandle, {Plain, *Properties}));
  }
  if (R.IsNonUniform)
    Index = CreateIntrinsic(getInt32Ty(),
                            Intrinsic::dx_resource_nonuniformindex, Index);
  if (Where.Register)
    return CreateIntrinsic(T, Intrinsic::dx_resource_handlefrombinding,
                           {getInt32(Where.Space), getInt32(*Where.Register),
                            getInt32(Where.Count), Index, NameString});
  return CreateIntrinsic(T, Intrinsic::dx_resource_handlefromimplicitbinding,
                         {getInt32(Order), getInt32(Where.Space),
                          getInt32(Where.Count), Index, NameString});
}

Value *CodeBuilder::plainHandle(StringRef Call, BoundResource R) {
  Expected<StructType *> Plain = Ops.getHandleType();
  if (!Plain)
    return fail(Call, toString(Plain.takeError()));
  Value *Typed = bind(Call, R);
  if (!Typed)
    return PoisonValue::get(*Plain);
  return CreateIntrinsic(*Plain, Intrinsic::dx_resource_casthandle, Typed);
}

Value *CodeBuilder::handle(BoundResource R) { return plainHandle("handle", R); }
