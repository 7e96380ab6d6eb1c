// Declares resources by their handles' types.

#include "State.h"
#include "dxilgen/Core/Module/ModuleInfo.h"
#include "dxilgen/Layout/LayoutTypes.h"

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
  /// The type of what is loaded from it.
  Type *Item = nullptr;
  StatedResource Stated = {};
  std::optional<Layout> Contents = std::nullopt;
};

} // namespace

static Error checkUse(const Shader &S, const Declaration &D,
                      const ResourceType &Type) {
  auto Fail = [](const char *Cause) {
    return diagnose(DiagID::Argument, Cause);
  };
  if (!D.Where.Count)
    return Fail(
        "is an array of no resources; give a count, or Binding::Unbounded");
  if (has(D.How, Usage::WithCounter) &&
      Type.Kind != spec::ResourceKind::StructuredBuffer)
    return Fail("cannot have a counter; only a structured buffer can");
  if (has(D.How, Usage::WithCounter | Usage::GloballyCoherent))
    return Fail("cannot both have a counter and be globally coherent");
  if (!(getShape(Type.Kind).Classes & spec::maskOf(Type.Class)))
    return Fail("is of a kind that cannot be written");
  if (D.Where.InHeap && S.Target.Model < ShaderModel{6, 6})
    return Fail("is in the heap, which needs shader model 6.6");
  if (D.Contents && S.Layouts.HasMinimum &&
      (S.Layouts.Has16Bit || S.Target.Native16Bit))
    return Fail("would mix minimum precision with native 16-bit types");
  if (D.Name.empty() || D.Name.contains('\0') ||
      S.Stated.Resources.contains(D.Name))
    return Fail("is no name, or names another resource too");
  return Error::success();
}

/// Also for a declaration that is refused, which \p Handle then says.
static BoundResource declare(Shader &S, Declaration D,
                             Expected<Type *> Handle) {
  DeclaredResource &New = S.Resources.emplace_back(DeclaredResource{
      &S, {D.Name.str()}, D.Where, nullptr, D.Contents, D.Item});
  Expected<const ResourceType &> Type =
      Handle ? S.HandleTypes.get(*Handle) : Handle.takeError();
  Resource &R = New.Described;
  if (Type)
    R.Type = *Type;
  if (Error Fault =
          Type ? checkUse(S, D, R.Type)
               : locate(Type.takeError(), {}, "cannot be declared: ")) {
    S.fail(D.Call, locate(std::move(Fault), {}, "'" + D.Name + "' "));
    return {&New};
  }

  D.Stated.GloballyCoherent = has(D.How, Usage::GloballyCoherent);
  D.Stated.HasCounter = has(D.How, Usage::WithCounter);
  S.Stated.Resources[D.Name] = D.Stated;
  R.Type.Component = D.Stated.Component.value_or(R.Type.Component);
  R.GloballyCoherent = D.Stated.GloballyCoherent;
  R.Counter = D.Stated.HasCounter ? CounterUse::Increment : CounterUse::None;
  Constant *Text = ConstantDataArray::getString(S.M.getContext(), D.Name);
  New.NameString = new GlobalVariable(S.M, Text->getType(), /*isConstant=*/true,
                                      GlobalValue::PrivateLinkage, Text);
  return {&New};
}

static BoundResource declare(Shader &S, const Declaration &D, StringRef Kind,
                             ArrayRef<Type *> Types,
                             ArrayRef<unsigned> Numbers) {
  return declare(S, D,
                 TargetExtType::get(S.M.getContext(), Kind, Types, Numbers));
}

static Declaration withItem(Shader &S, Declaration D, DataType Item) {
  D.Item = S.getType(D.Call, Item);
  if (!D.Item)
    D.Item = Type::getInt32Ty(S.M.getContext());
  else if (spec::findComponentFormat(Item.Component)->SignatureType ==
           spec::DxilProgramSigCompType::Unknown)
    D.Stated.Component = spec::ComponentType(Item.Component);
  return D;
}

BoundResource ShaderBuilder::texture(StringRef Name, spec::ResourceKind Kind,
                                     DataType Texel, Binding Where, Usage How,
                                     uint32_t Samples) {
  const spec::ResourceShape &Shape = getShape(spec::ResourceKind(Kind));
  Declaration D = withItem(*State, {"texture", Name, Where, How}, Texel);
  if (!Shape.HasMips && !Shape.HasSamples)
    return declare(*State, D,
                   diagnose(DiagID::Argument,
                            "it needs a kind such as ResourceKind::Texture2D"));
  return declare(
      *State, D, Shape.HasSamples ? "dx.MSTexture" : "dx.Texture", D.Item,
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
  Declaration D = withItem(*State, {"typedBuffer", Name, Where, How}, Item);
  return declare(*State, D, "dx.TypedBuffer", D.Item,
                 {has(How, Usage::Writable), has(How, Usage::RasterizerOrdered),
                  isSigned(Item)});
}

/// D.Item may be null, for the type that \p Element gives.
static BoundResource declareStructured(Shader &S, Declaration D,
                                       Expected<Layout> Element) {
  Expected<Type *> Padded =
      Element ? getPaddedType(S.M.getContext(), *Element, LayoutTarget::DXIL)
              : Element.takeError();
  if (!Padded)
    return declare(S, D, Padded.takeError());
  D.Contents = *Element;
  if (!D.Item)
    D.Item = S.Layouts.getValueType(*Element);
  bool Writable = has(D.How, Usage::Writable),
       Ordered = has(D.How, Usage::RasterizerOrdered);
  D.Stated.Symbol =
      S.Layouts.getElementSymbol(Ordered ? "RasterizerOrderedStructuredBuffer"
                                 : Writable ? "RWStructuredBuffer"
                                            : "StructuredBuffer",
                                 *Element);
  return declare(S, D, "dx.RawBuffer", *Padded, {Writable, Ordered});
}

BoundResource ShaderBuilder::structuredBuffer(StringRef Name, Type *Item,
                                              Binding Where, Usage How) {
  Declaration D{"structuredBuffer", Name, Where, How};
  if (!Item || !Item->isSized() || Item->isIntegerTy(8))
    return declare(*State, D,
                   diagnose(DiagID::Argument,
                            "it needs the type of an element; for bytes, call "
                            "rawBuffer()"));
  D.Item = Item;
  return declareStructured(*State, D, State->Layouts.pack(Item));
}

BoundResource ShaderBuilder::structuredBuffer(StringRef Name,
                                              const Layout &Item, Binding Where,
                                              Usage How) {
  return declareStructured(*State, {"structuredBuffer", Name, Where, How},
                           Item.repack(LayoutPacking::Tight));
}

BoundResource ShaderBuilder::rawBuffer(StringRef Name, Binding Where,
                                       Usage How) {
  LLVMContext &Context = State->M.getContext();
  return declare(
      *State, {"rawBuffer", Name, Where, How, Type::getInt32Ty(Context)},
      "dx.RawBuffer", Type::getInt8Ty(Context),
      {has(How, Usage::Writable), has(How, Usage::RasterizerOrdered)});
}

BoundResource ShaderBuilder::constantBuffer(StringRef Name,
                                            const Layout &Contents,
                                            Binding Where) {
  Declaration D{"constantBuffer", Name, Where};
  Layout InRows = Contents.repack(LayoutPacking::Rows);
  Expected<TargetExtType *> Handle =
      getCBufferHandleType(State->M.getContext(), InRows, LayoutTarget::DXIL);
  if (Handle) {
    D.Contents = InRows;
    D.Item = State->Layouts.getValueType(InRows);
    D.Stated.Symbol = State->Layouts.getBufferSymbol(Name, InRows);
  }
  return declare(*State, D, std::move(Handle));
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
