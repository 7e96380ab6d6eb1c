// Reads, writes and samples textures.

#include "Request.h"
#include "dxilgen/Core/Module/ModuleInfo.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

/// The first fields of an operation's result, as a \p T.
static Value *takeFields(Request &R, Value *Result, Type *T) {
  if (R.failed())
    return PoisonValue::get(T);
  Values Lanes;
  for (unsigned I = 0; I != countLanes(T); ++I)
    Lanes.push_back(R.B.CreateExtractValue(Result, I));
  return R.join(Lanes);
}

static void addPlace(Request &R, const spec::ResourceShape &Shape,
                     IndexValue Where, Values &Operands) {
  R.addLanes("the texel's place", R.get(Where), R.B.getInt32Ty(),
             Shape.Coordinates, 3, Operands);
}

Value *builder::loadTexel(Request &R, BoundResource From, IndexValue Where,
                          IndexValue Detail) {
  const DeclaredResource &Texture = R.find(From);
  const ResourceType &T = Texture.Described.Type;
  const spec::ResourceShape &Shape = getShape(T.Kind);
  bool HasDetail = Shape.HasSamples || T.Class == spec::ResourceClass::SRV;
  if (code::Fault Wrong =
          checkTexelDetail(Texture.Record, /*IsStore=*/false, bool(Detail)))
    return R.fail(Wrong->Message, T.Element);
  Values Operands{R.getHandle(From), R.get(Detail || !HasDetail ? Detail : 0)};
  addPlace(R, Shape, Where, Operands);
  Operands.append(3, nullptr);
  return takeFields(
      R, R.call(OpCode::TextureLoad, Operands, T.Element->getScalarType()),
      T.Element);
}

void builder::storeTexel(Request &R, BoundResource To, IndexValue Where,
                         Value *V, IndexValue Sample) {
  const DeclaredResource &Texture = R.find(To);
  const ResourceType &T = Texture.Described.Type;
  const spec::ResourceShape &Shape = getShape(T.Kind);
  if (code::Fault Wrong =
          checkTexelDetail(Texture.Record, /*IsStore=*/true, bool(Sample)))
    R.fail(Wrong->Message, T.Element);
  Values Operands{R.getHandle(To)};
  addPlace(R, Shape, Where, Operands);
  // A texel is always written as four components.
  size_t First = Operands.size();
  R.addLanes("the value for '" + Texture.Described.Name + "'", V,
             T.Element->getScalarType(), T.ComponentCount, T.ComponentCount,
             Operands);
  Operands.resize(First + 4, Operands[First]);
  Operands.push_back(R.B.getInt8(0xF));
  if (Sample)
    Operands.push_back(R.get(Sample));
  R.call(Sample ? OpCode::TextureStoreSample : OpCode::TextureStore, Operands,
         T.Element->getScalarType());
}

Value *CodeBuilder::sample(BoundResource Texture, BoundResource Sampler,
                           Value *Where, const SampleOptions &O) {
  Request R(*this, "sample");
  const DeclaredResource &Sampled = R.find(Texture);
  Type *Result =
      Sampled.Item && O.Compare ? Sampled.Item->getScalarType() : Sampled.Item;
  auto *Level = dyn_cast_if_present<Constant>(O.Level);
  code::Result<OpCode> Chosen =
      chooseSample(Sampled.Record, R.find(Sampler).Record, findGiven(O),
                   Level && Level->isZeroValue());
  if (!Chosen)
    return R.fail(Chosen.failure().Message, Result);

  spec::ResourceKind Kind = Sampled.Described.Type.Kind;
  const spec::ResourceShape &Shape = getShape(Kind);
  Values Operands{R.getHandle(Texture), R.getHandle(Sampler)};
  R.addLanes("the place in " + getKindName(Kind) + " '" +
                 Sampled.Described.Name + "'",
             Where, getFloatTy(), Shape.Coordinates, 4, Operands);
  Value *NoOffset =
      Shape.Offsets ? Constant::getNullValue(getType(DataType{
                          spec::ComponentType::I32, uint8_t(Shape.Offsets)}))
                    : nullptr;
  R.addLanes("the offset", O.Offset ? O.Offset : NoOffset, getInt32Ty(),
             Shape.Offsets, 3, Operands);
  OpCode Op = *Chosen;
  for (Value *Number :
       {O.Compare, Op == OpCode::SampleCmpLevelZero ? nullptr : O.Level,
        O.Bias})
    if (Number)
      Operands.push_back(Number);
  if (O.GradientX || O.GradientY)
    for (Value *Gradient : {O.GradientX, O.GradientY})
      R.addLanes("each gradient", Gradient, getFloatTy(), Shape.Gradients, 3,
                 Operands);
  if (!O.Level)
    Operands.push_back(O.Clamp);
  return takeFields(R, R.call(Op, Operands, Result->getScalarType()), Result);
}
