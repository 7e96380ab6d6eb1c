// Declares resources by their handles' types.

#include "State.h"
#include "dxilgen/Core/Module/ModuleInfo.h"
#include "dxilgen/Layout/LayoutTypes.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

static bool isSigned(DataType T) {
  return !is_contained({spec::ComponentType::U16, spec::ComponentType::U32,
                        spec::ComponentType::U64},
                       T.Component);
}

/// \p D has passed checkDeclaration. \p Item is the type of a typed element.
static Expected<Type *>
getHandleType(LLVMContext &Context, const ResourceDeclaration &D, Type *Item) {
  using Kind = spec::ResourceKind;
  auto Get = [&](StringRef Name, ArrayRef<Type *> Types,
                 ArrayRef<unsigned> Numbers) {
    return TargetExtType::get(Context, Name, Types, Numbers);
  };
  unsigned Writable = has(D.How, Usage::Writable),
           Ordered = has(D.How, Usage::RasterizerOrdered),
           Signed = isSigned(D.Item);
  switch (D.Kind) {
  case Kind::TypedBuffer:
    return Get("dx.TypedBuffer", Item, {Writable, Ordered, Signed});
  case Kind::RawBuffer:
    return Get("dx.RawBuffer", Type::getInt8Ty(Context), {Writable, Ordered});
  case Kind::StructuredBuffer: {
    Expected<Type *> Padded =
        getPaddedType(Context, *D.Contents, LayoutTarget::DXIL);
    if (!Padded)
      return Padded;
    return Get("dx.RawBuffer", *Padded, {Writable, Ordered});
  }
  case Kind::CBuffer:
    return getCBufferHandleType(Context, *D.Contents, LayoutTarget::DXIL);
  case Kind::Sampler:
    return Get("dx.Sampler", {}, unsigned(D.Sampler));
  case Kind::RTAccelerationStructure:
    return Get("dx.RTAccelerationStructure", {}, {});
  default:
    if (getShape(D.Kind).IsFeedback)
      return Get("dx.FeedbackTexture", {},
                 {unsigned(D.Feedback), unsigned(D.Kind)});
    if (getShape(D.Kind).HasSamples)
      return Get("dx.MSTexture", Item,
                 {Writable, D.Samples, Signed, unsigned(D.Kind)});
    return Get("dx.Texture", Item,
               {Writable, Ordered, Signed, unsigned(D.Kind)});
  }
}

/// The type of what is loaded from it, as far as that can be known.
static Type *getItemType(Shader &S, const char *Call,
                         const ResourceDeclaration &D) {
  if (D.Contents)
    return D.Contents->error() ? nullptr : S.Layouts.getValueType(*D.Contents);
  if (D.Kind == spec::ResourceKind::Sampler ||
      D.Kind == spec::ResourceKind::RTAccelerationStructure ||
      getShape(D.Kind).IsFeedback)
    return nullptr;
  return S.getType(Call, checkDataType(D.Item) ? types::Int : D.Item);
}

/// Tells the lowering what the handle's type cannot say.
static Error complete(Shader &S, const ResourceDeclaration &D,
                      DeclaredResource &New) {
  if (Error E = toError(
          checkDeclaration(D, S.Target, S.FrontEnd.Resources.contains(D.Name))))
    return E;
  Expected<Type *> Handle = getHandleType(S.M.getContext(), D, New.Item);
  Expected<const ResourceType &> Type =
      Handle ? S.HandleTypes.get(*Handle) : Handle.takeError();
  if (!Type)
    return locate(Type.takeError(), {}, "cannot be declared: ");
  const ResourceRecord &Record = New.Record;
  FrontEndResource FrontEnd{Record.Component, Record.GloballyCoherent,
                            Record.ReorderCoherent, Record.HasCounter};
  if (D.Contents)
    if (Error E = S.Layouts.getSymbol(Record, *D.Contents, S.Target.Native16Bit)
                      .moveInto(FrontEnd.Symbol))
      return E;
  S.FrontEnd.Resources[D.Name] = FrontEnd;

  Resource &R = New.Described;
  R.Type = *Type;
  R.Type.Component = Record.Component.value_or(R.Type.Component);
  R.GloballyCoherent = Record.GloballyCoherent;
  R.ReorderCoherent = Record.ReorderCoherent;
  R.Counter = Record.HasCounter ? CounterUse::Increment : CounterUse::None;
  Constant *Text = ConstantDataArray::getString(S.M.getContext(), D.Name);
  New.NameString = new GlobalVariable(S.M, Text->getType(), /*isConstant=*/true,
                                      GlobalValue::PrivateLinkage, Text);
  return Error::success();
}

/// \p Item is the caller's own type for a structured element, or null.
static BoundResource addResource(Shader &S, const char *Call,
                                 const ResourceDeclaration &Given, Type *Item) {
  ResourceDeclaration D = repack(Given);
  DeclaredResource &New = S.Resources.emplace_back(
      DeclaredResource{&S, createRecord(D), {D.Name}, D.Where});
  New.Described.Type.Kind = D.Kind;
  New.Described.Type.Class = New.Record.Class;
  New.Item = Item ? Item : getItemType(S, Call, D);
  if (New.Item)
    New.Contents = D.Contents;
  S.fail(Call, locate(complete(S, D, New), {}, "'" + D.Name + "' "));
  return {&New};
}

BoundResource ShaderBuilder::declare(const char *Call,
                                     const ResourceDeclaration &D) {
  return addResource(*State, Call, D, nullptr);
}

BoundResource ShaderBuilder::structuredBuffer(StringRef Name, Type *Item,
                                              Binding Where, Usage How) {
  constexpr char Call[] = "structuredBuffer";
  Expected<Layout> Packed =
      Item && Item->isSized() && !Item->isIntegerTy(8)
          ? State->Layouts.pack(Item)
          : diagnose(
                DiagID::Argument,
                "it needs the type of an element; for bytes, call rawBuffer()");
  if (Packed)
    return addResource(*State, Call,
                       {Name.str(), spec::ResourceKind::StructuredBuffer, Where,
                        How, types::UInt, 0, *Packed},
                       Item);
  State->fail(Call, locate(Packed.takeError(), {},
                           "'" + Name + "' cannot be declared: "));
  return {&State->Resources.emplace_back(DeclaredResource{State.get()})};
}
