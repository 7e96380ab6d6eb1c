// Reads, writes and samples resources.

#include "Module/Internal.h"
#include "State.h"
#include "dxilgen/Layout/LayoutTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;
using dxil::ResourceKind;

/// A type of no kind, if \p R is nothing.
static const ResourceType &typeOf(BoundResource R) {
  static constexpr ResourceType None;
  return R.Declared ? R.Declared->Described.Type : None;
}

static std::string describe(BoundResource R) {
  if (!R.Declared)
    return "the resource is not one of this shader's";
  return formatv("'{0}' is a {1}", R.Declared->Described.Name,
                 getKindName(typeOf(R).Kind));
}

static bool isBuffer(BoundResource R) {
  return is_contained({ResourceKind::TypedBuffer,
                       ResourceKind::StructuredBuffer, ResourceKind::RawBuffer},
                      typeOf(R).Kind);
}

static bool isTexture(BoundResource R) {
  return getShape(typeOf(R).Kind).IsTyped && !isBuffer(R);
}

Value *CodeBuilder::pointer(BoundResource Buffer, Value *Where) {
  if (!isBuffer(Buffer))
    return fail("pointer",
                describe(Buffer) +
                    ", and only a buffer's elements have pointers",
                getPtrTy());
  SmallVector<Value *> Operands{bind("pointer", Buffer)};
  addLanes("pointer", "the index", Where, getInt32Ty(), 1, 1, Operands);
  if (!Operands[0])
    return PoisonValue::get(getPtrTy());
  return CreateIntrinsic(getPtrTy(), Intrinsic::dx_resource_getpointer,
                         Operands);
}

Value *CodeBuilder::load(BoundResource From, Value *Where, Value *Detail) {
  const ResourceType &T = typeOf(From);
  if (!T.Element || T.Kind == ResourceKind::CBuffer)
    return fail("load", describe(From) +
                            "; load() takes a texture, or a typed or "
                            "structured buffer; see pointer() and member()");
  if (isBuffer(From))
    return CreateLoad(T.Element, pointer(From, Where));
  const spec::ResourceShape &Shape = getShape(T.Kind);
  bool HasDetail = Shape.HasSamples || T.Class == dxil::ResourceClass::SRV;
  if (Detail ? !HasDetail : Shape.HasSamples)
    return fail("load",
                describe(From) +
                    (Detail ? " that is written, so it has no mip levels"
                            : "; give a sample"),
                T.Element);
  SmallVector<Value *> Operands{plainHandle("load", From),
                                Detail || !HasDetail ? Detail : getInt32(0)};
  addLanes("load", "the texel's place", Where, getInt32Ty(), Shape.Coordinates,
           3, Operands);
  Operands.append(3, nullptr);
  return takeFields(
      callAs("load", OpCode::TextureLoad, Operands, T.Element->getScalarType()),
      T.Element);
}

void CodeBuilder::store(BoundResource To, Value *Where, Value *V,
                        Value *Sample) {
  const ResourceType &T = typeOf(To);
  if (T.Class != dxil::ResourceClass::UAV || !T.Element)
    return void(fail("store", describe(To) +
                                  "; store() takes a texture, or a typed or "
                                  "structured buffer, with Usage::Writable"));
  if (!V || V->getType() != T.Element)
    return void(fail("store", formatv("{0} of {1}, not of {2}", describe(To),
                                      toText(T.Element),
                                      V ? toText(V->getType()) : "null")));
  if (isBuffer(To))
    return void(CreateStore(V, pointer(To, Where)));
  const spec::ResourceShape &Shape = getShape(T.Kind);
  if (bool(Sample) != Shape.HasSamples)
    return void(fail("store", describe(To) + (Sample ? ", which has no samples"
                                                     : "; give a sample")));

  SmallVector<Value *> Operands{plainHandle("store", To)};
  addLanes("store", "the texel's place", Where, getInt32Ty(), Shape.Coordinates,
           3, Operands);
  // A texel is always written as four components.
  size_t First = Operands.size();
  addLanes("store", "the value", V, T.Element->getScalarType(),
           T.ComponentCount, T.ComponentCount, Operands);
  Operands.resize(First + 4, Operands[First]);
  Operands.push_back(getInt8(0xF));
  if (Sample)
    Operands.push_back(Sample);
  callAs("store", Sample ? OpCode::TextureStoreSample : OpCode::TextureStore,
         Operands, T.Element->getScalarType());
}

Value *CodeBuilder::count(BoundResource Buffer, int Step) {
  if (!Buffer.Declared ||
      Buffer.Declared->Described.Counter == CounterUse::None)
    return fail("count",
                describe(Buffer) +
                    " with no counter; declare it with Usage::WithCounter");
  if (Step != 1 && Step != -1)
    return fail("count", "a counter changes by 1 or -1");
  return callAs("count", OpCode::BufferUpdateCounter,
                {plainHandle("count", Buffer), getInt8(Step)});
}

static OpCode chooseSample(const SampleOptions &O) {
  if (!O.Compare)
    return O.Level       ? OpCode::SampleLevel
           : O.Bias      ? OpCode::SampleBias
           : O.GradientX ? OpCode::SampleGrad
                         : OpCode::Sample;
  if (auto *Level = dyn_cast_if_present<Constant>(O.Level);
      Level && Level->isZeroValue())
    return OpCode::SampleCmpLevelZero;
  return O.Level       ? OpCode::SampleCmpLevel
         : O.Bias      ? OpCode::SampleCmpBias
         : O.GradientX ? OpCode::SampleCmpGrad
                       : OpCode::SampleCmp;
}

Value *CodeBuilder::sample(BoundResource Texture, BoundResource Sampler,
                           Value *Where, const SampleOptions &O) {
  const ResourceType &T = typeOf(Texture);
  const spec::ResourceShape &Shape = getShape(T.Kind);
  if (!isTexture(Texture) || Shape.HasSamples ||
      T.Class != dxil::ResourceClass::SRV)
    return fail("sample",
                describe(Texture) + "; only a read-only texture with one "
                                    "sample for each texel can be sampled",
                T.Element ? T.Element : getFloatTy());
  Type *Result = O.Compare ? T.Element->getScalarType() : T.Element;
  if (typeOf(Sampler).Kind != ResourceKind::Sampler)
    return fail("sample",
                describe(Sampler) +
                    ", but the second argument must be a sampler",
                Result);
  if (bool(O.Compare) !=
      (typeOf(Sampler).Sampler == dxil::SamplerType::Comparison))
    return fail(
        "sample",
        "SampleOptions::Compare and SamplerKind::Comparison go together",
        Result);
  bool HasGradients = O.GradientX || O.GradientY;
  if (bool(O.Level) + bool(O.Bias) + HasGradients > 1 || (O.Level && O.Clamp))
    return fail(
        "sample",
        "give one of a level, a bias and gradients, and no clamp with a level",
        Result);
  if (O.Offset && !Shape.Offsets)
    return fail("sample", describe(Texture) + ", which takes no offset",
                Result);

  SmallVector<Value *, 20> Operands{plainHandle("sample", Texture),
                                    plainHandle("sample", Sampler)};
  addLanes("sample",
           "the place in " + getKindName(T.Kind).str() + " '" +
               Texture.Declared->Described.Name + "'",
           Where, getFloatTy(), Shape.Coordinates, 4, Operands);
  Value *NoOffset =
      Shape.Offsets ? Constant::getNullValue(getType(
                          {spec::ComponentType::I32, uint8_t(Shape.Offsets)}))
                    : nullptr;
  addLanes("sample", "the offset", O.Offset ? O.Offset : NoOffset, getInt32Ty(),
           Shape.Offsets, 3, Operands);
  OpCode Op = chooseSample(O);
  for (Value *Number :
       {O.Compare, Op == OpCode::SampleCmpLevelZero ? nullptr : O.Level,
        O.Bias})
    if (Number)
      Operands.push_back(Number);
  if (HasGradients)
    for (Value *Gradient : {O.GradientX, O.GradientY})
      addLanes("sample", "each gradient", Gradient, getFloatTy(),
               Shape.Gradients, 3, Operands);
  if (!O.Level)
    Operands.push_back(O.Clamp);
  return takeFields(callAs("sample", Op, Operands, Result->getScalarType()),
                    Result);
}

/// \p Offset is in bytes from the start of the buffer.
static Value *loadMember(IRBuilder<> &B, Value *Handle, const Layout &L,
                         Value *Offset) {
  if (L.kind() == Layout::Kind::Scalar || L.kind() == Layout::Kind::Vector) {
    Type *T = cantFail(getPaddedType(B.getContext(), L, LayoutTarget::DXIL));
    Value *Pointer =
        B.CreateIntrinsic(B.getPtrTy(spec::kCBufferAddrSpace),
                          Intrinsic::dx_resource_getpointer, {Handle, Offset});
    Value *Loaded =
        B.CreateAlignedLoad(T, Pointer, Align(T->getScalarSizeInBits() / 8));
    return L.scalarKind() == LayoutScalar::Bool ? B.CreateIsNotNull(Loaded)
                                                : Loaded;
  }
  SmallVector<Value *> Parts;
  auto Add = [&](const Layout &Part, uint32_t At) {
    Parts.push_back(
        loadMember(B, Handle, Part, B.CreateNSWAdd(Offset, B.getInt32(At))));
  };
  bool IsStruct = L.kind() == Layout::Kind::Struct;
  if (IsStruct)
    for (const LayoutField &Field : L.fields())
      Add(Field.Type, Field.Offset);
  for (uint32_t I = 0; I != L.count(); ++I)
    Add(L.element(), I * L.stride());
  SmallVector<Type *> Types(
      map_range(Parts, [](Value *V) { return V->getType(); }));
  Value *Whole = PoisonValue::get(
      IsStruct || Types.empty()
          ? static_cast<Type *>(StructType::get(B.getContext(), Types))
          : ArrayType::get(Types[0], Types.size()));
  for (auto [I, Part] : enumerate(Parts))
    Whole = B.CreateInsertValue(Whole, Part, I);
  return Whole;
}

Value *CodeBuilder::member(BoundResource Buffer, ArrayRef<MemberStep> Path) {
  if (typeOf(Buffer).Kind != ResourceKind::CBuffer)
    return fail("member",
                describe(Buffer) + ", and only a constant buffer has members");
  Layout L = *Buffer.Declared->Contents;
  std::string Place = L.name();
  Value *Offset = getInt32(0);
  for (const MemberStep &Step : Path) {
    if (L.kind() == Layout::Kind::Struct) {
      auto Field = find_if(L.fields(), [&](const LayoutField &Each) {
        return Each.Name == Step.Name;
      });
      if (Field == L.fields().end())
        return fail(
            "member",
            formatv(
                "'{0}' has no member '{1}'; it has {2}", Place, Step.Name,
                join(map_range(L.fields(),
                               [](auto &Each) { return StringRef(Each.Name); }),
                     ", ")));
      Offset = CreateNSWAdd(Offset, getInt32(Field->Offset));
      Place += "." + Field->Name;
      L = Layout(Field->Type);
      continue;
    }
    auto *Known = dyn_cast_if_present<ConstantInt>(Step.Index);
    if (!L.count() || !Step.Index || !Step.Index->getType()->isIntegerTy(32) ||
        (Known && Known->uge(L.count())))
      return fail("member", L.count()
                                ? formatv("'{0}' takes an i32 index below {1}",
                                          Place, L.count())
                                      .str()
                                : "'" + Place + "' has no parts");
    Offset =
        CreateNSWAdd(Offset, CreateNSWMul(Step.Index, getInt32(L.stride())));
    Place += "[]";
    L = L.element();
  }
  Value *Handle = bind("member", Buffer);
  return Handle ? loadMember(*this, Handle, L, Offset)
                : PoisonValue::get(getInt32Ty());
}
