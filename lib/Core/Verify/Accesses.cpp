// Rules for operations on resources: classes and kinds, samplers, coordinates,
// masks and counters.

#include "Verifier.h"
#include <bit>

namespace dxilgen::code::verify {

using spec::maskOf;
using spec::ResourceClass;
using spec::ResourceKind;

namespace {

class Access {
public:
  Access(Verifier &V, const Operation &Op, const CallKind &Kind,
         const HandleFacts &Resource)
      : V(V), Op(Op), Call(Op.call()), Name(Op.property().getName()),
        Kind(Kind), Demand(*Kind.Access), Resource(Resource),
        Shape(getShape(Resource.Kind)) {}

  bool checkClassAndKind(const OperandInfo &Operand);
  void checkSampler(const HandleFacts &Sampler);
  void checkOperands(ResourceAccess How);

private:
  void checkCount(Span<unsigned> Operands, unsigned Wanted, RuleID TooFew,
                  RuleID TooMany);
  void checkComponent();
  void checkBias(Value Bias);
  void checkOffsets();
  void checkBufferAddress();
  void checkStoredValues();
  void checkTextureLoad();
  void checkDimensions();
  void checkCounter();
  void checkRow(uint32_t BytesPerStep);

  Verifier &V;
  const Operation &Op;
  InstId Call;
  const char *Name;
  const CallKind &Kind;
  const spec::AccessDemand &Demand;
  const HandleFacts &Resource;
  const spec::ResourceShape &Shape;
};

} // namespace

bool Access::checkClassAndKind(const OperandInfo &Operand) {
  if (!(Operand.ResourceClasses & maskOf(Resource.Class))) {
    // The validator looks at a constant buffer only to find a constant row in
    // it.
    bool IsSeen = Operand.ResourceClasses != maskOf(ResourceClass::CBuffer) ||
                  V.getNumber(Op.operand(1));
    V.fail(IsSeen ? Rule::demanded(Demand.ClassRule) : OwnRuleID::StrictOperand,
           Call, "{0} is given {1}, but needs the class {2}", Name,
           Resource.describe(),
           listCases<ResourceClass>(Operand.ResourceClasses));
    return false;
  }
  if (Operand.ResourceKinds & maskOf(Resource.Kind))
    return true;
  V.fail(Rule::demanded(Demand.KindRule), Call,
         "{0} is given {1} of kind {2}, but needs {3}", Name,
         Resource.describe(), spell(Resource.Kind),
         listCases<ResourceKind>(Operand.ResourceKinds));
  return false;
}

void Access::checkSampler(const HandleFacts &Sampler) {
  bool TakesEither =
      Op.property().Code == OpCode::CalculateLOD && V.Info.hasModel(8);
  if (Sampler.Class != ResourceClass::Sampler)
    V.fail(Rule::demanded(Demand.SamplerRule), Call,
           "{0} is given {1} where it needs a sampler", Name,
           Sampler.describe());
  else if (!TakesEither && Sampler.Compares != Demand.Compares)
    V.fail(Rule::demanded(Demand.SamplerRule), Call,
           "{0} needs a {1} sampler, which {2} is not", Name,
           Demand.Compares ? "comparison" : "default", Sampler.describe());
}

void Access::checkCount(Span<unsigned> Operands, unsigned Wanted, RuleID TooFew,
                        RuleID TooMany) {
  for (auto [Position, I] : enumerate(Operands))
    if (bool IsNeeded = Position < Wanted;
        IsNeeded == V.isUndefined(Op.operand(I)))
      V.fail(IsNeeded ? TooFew : TooMany, Call,
             "operand '{0}' of {1} must {2} for a {3}",
             Op.property().Operands[I].Name, Name,
             IsNeeded ? "have a value" : "be undef", spell(Resource.Kind));
}

void Access::checkComponent() {
  const spec::ComponentFormat *Format =
      spec::findComponentFormat(Resource.Component);
  OverloadKind Scalar = Format ? Format->Overload : OverloadKind::I1;
  bool TakesIntegers =
      V.Info.Target.Model >= Demand.IntegersSince && !Demand.Compares;
  if (Scalar != OverloadKind::F16 && Scalar != OverloadKind::F32 &&
      !(TakesIntegers &&
        (Scalar == OverloadKind::I16 || Scalar == OverloadKind::I32)))
    V.fail(RuleID::InstrSampleCompType, Call,
           "{0} cannot filter {1}, whose components are {2}; it needs halves "
           "or floats{3}",
           Name, Resource.describe(), spell(Resource.Component),
           Demand.Compares ? "" : ", or from shader model 6.7 integers");
}

void Access::checkBias(Value Bias) {
  double Given = V.M.findReal(Bias).value_or(0);
  if (Given < spec::kMinMipLodBias || Given > spec::kMaxMipLodBias)
    V.fail(RuleID::InstrImmBiasForSampleB, Call,
           "the bias of {0} is {1}, but must be from {2} to {3}", Name, Given,
           spec::kMinMipLodBias, spec::kMaxMipLodBias);
}

void Access::checkOffsets() {
  Span<unsigned> All = Kind.Offsets;
  if (All.empty())
    return;
  // The first says whether there are any. A cube's first is not looked at.
  bool HasAny = !V.isUndefined(Op.operand(All[0]));
  unsigned Wanted = std::max(Shape.Offsets, Demand.LimitsOffsets ? 1u : 0u);
  checkCount(HasAny ? All : All.dropFront(std::min<size_t>(Wanted, All.size())),
             HasAny ? Wanted : 0, RuleID::InstrResourceOffsetMiss,
             RuleID::InstrResourceOffsetTooMany);
  if (!HasAny || !Demand.LimitsOffsets ||
      V.Info.Target.Model >= Demand.RunTimeOffsetsSince)
    return;
  for (unsigned I : All.takeFront(Wanted)) {
    std::optional<uint32_t> N = V.getNumber(Op.operand(I));
    if (N ? *N + (1u << (Demand.OffsetBits - 1)) > lowBits(Demand.OffsetBits)
          : !V.isUndefined(Op.operand(I)))
      V.fail(RuleID::InstrTextureOffset, Call,
             "before shader model 6.7, the offsets of {0} must be constants "
             "from -8 to 7",
             Name);
  }
}

void Access::checkBufferAddress() {
  if (Kind.Coordinates.size() == 2)
    checkCount({Kind.Coordinates[1]}, Shape.Coordinates > 1,
               RuleID::InstrCoordinateCountForStructBuf,
               RuleID::InstrCoordinateCountForRawTypedBuf);
}

void Access::checkStoredValues() {
  uint32_t Defined = 0, Count = 0;
  for (unsigned I : Kind.Values)
    Defined |= uint32_t(!V.isUndefined(Op.operand(I))) << Count++;
  uint32_t Mask = V.getNumber(Op.findOperand(OperandRole::Mask)).value_or(1);
  if (Shape.IsTyped && Mask != spec::kCompMask_All)
    V.fail(RuleID::InstrWriteMaskForTypedUAVStore, Call,
           "a store to {0} has the mask {1}, but a typed resource needs 15",
           Resource.describe(), Mask);
  else if (!Mask || Mask & (Mask + 1) || Mask > spec::kCompMask_All)
    V.fail(RuleID::InstrWriteMaskGapForUAV, Call,
           "a store to {0} has the mask {1}, but needs 1, 3, 7 or 15",
           Resource.describe(), Mask);
  else if (Mask & ~Defined)
    V.fail(RuleID::InstrUndefinedValueForUAVStore, Call,
           "an undefined value is stored to {0}; give component {1} a value",
           Resource.describe(), std::countr_zero(Mask & ~Defined));
  else if (Mask != Defined)
    V.fail(RuleID::InstrWriteMaskMatchValueForUAVStore, Call,
           "a store to {0} has the mask {1}, so value {2} must be undef",
           Resource.describe(), Mask, std::countr_zero(Defined & ~Mask));
}

void Access::checkTextureLoad() {
  auto Load = *V.match<TextureLoadOp>(Call);
  bool HasLevel = !V.isUndefined(Load.getMipLevelOrSampleCount());
  if (Shape.HasSamples && !HasLevel)
    V.fail(RuleID::InstrSampleIndexForLoad2DMS, Call,
           "a load from {0} needs the index of a sample", Resource.describe());
  if (Resource.Class != ResourceClass::UAV)
    return;
  if (!V.isUndefined(Load.getOffset0()))
    V.fail(RuleID::InstrOffsetOnUAVLoad, Call,
           "a load from {0} takes no offsets; add them to the coordinates",
           Resource.describe());
  if (HasLevel && !Shape.HasSamples)
    V.fail(RuleID::InstrMipOnUAVLoad, Call,
           "{0} has one mip level, so that of a load must be undef",
           Resource.describe());
}

static bool isBuffer(const spec::ResourceShape &Shape) {
  return !Shape.Offsets && !Shape.Gradients;
}

void Access::checkDimensions() {
  if (!Shape.Coordinates)
    return V.fail(Rule::demanded(Demand.KindRule), Call,
                  "{0} has no dimensions; only buffers and textures do",
                  Resource.describe());
  if (isBuffer(Shape) &&
      !V.isUndefined(V.match<GetDimensionsOp>(Call)->getMipLevel()))
    V.fail(RuleID::InstrMipLevelForGetDimension, Call,
           "{0} is a buffer, so the mip level of GetDimensions must be undef",
           Resource.describe());
}

void checkDimensionIsDefined(Verifier &V, InstId Field) {
  Span<Value> Operands = V.code().operands(Field);
  auto Query = V.match<GetDimensionsOp>(Operands[0]);
  spec::ResourceKind Kind =
      Query ? V.Handles.trace(V.Current, Query->getHandle()).Kind
            : ResourceKind::Invalid;
  const spec::ResourceShape &Shape = getShape(Kind);
  // A cube takes a direction, but its faces are flat. The last field of a
  // texture's result counts its levels or samples.
  bool IsCube = Shape.IsTyped && Shape.Gradients > Shape.Offsets;
  unsigned Count = isBuffer(Shape) ? 1 : Shape.Coordinates - IsCube;
  if (unsigned I = Operands[1].index();
      Shape.Coordinates && I >= Count && (isBuffer(Shape) || I != 3))
    V.fail(RuleID::InstrUndefResultForGetDimension, Field,
           "field {0} of GetDimensions has no value for a {1}, which has {2} "
           "sizes",
           I, spell(Kind), Count);
}

void Access::checkCounter() {
  if (!Resource.HasCounter)
    V.fail(RuleID::InstrBufferUpdateCounterOnResHasCounter, Call,
           "{0} has no counter to update; declare it with one",
           Resource.describe());
  bool GoesUp = V.getNumber(Op.findOperand(OperandRole::CounterStep)) == 1u;
  if (V.Counters.try_emplace({V.Current, Op.operand(0).key()}, GoesUp)
          .first->second != GoesUp)
    V.fail(RuleID::InstrOnlyOneAllocConsume, Call,
           "the counter of {0} goes both up and down; a shader may do only one",
           Resource.describe());
}

void Access::checkRow(uint32_t BytesPerStep) {
  std::optional<uint32_t> Steps = V.getNumber(Op.operand(1));
  uint64_t Offset = uint64_t(Steps.value_or(0)) * BytesPerStep;
  if (Resource.Size && Offset >= Resource.Size)
    V.fail(RuleID::InstrCBufferOutOfBound, Call,
           "a load starts at byte {0} of {1}, which has {2}", Offset,
           Resource.describe(), Resource.Size);
}

void Access::checkOperands(ResourceAccess How) {
  OpCode Code = Op.property().Code;
  if (Demand.Filters)
    checkComponent();
  // A level of detail is the same for each layer of an array.
  if (Demand.ChecksCoordinates)
    checkCount(Kind.Coordinates,
               How == ResourceAccess::Query ? Shape.Gradients
                                            : Shape.Coordinates,
               RuleID::InstrResourceCoordinateMiss,
               RuleID::InstrResourceCoordinateTooMany);
  if (Code == OpCode::TextureLoad)
    checkTextureLoad();
  checkOffsets();
  checkBufferAddress();
  if (How == ResourceAccess::Write)
    checkStoredValues();
  if (auto Sample = V.match<SampleBiasOp>(Call))
    checkBias(Sample->getBias());
  else if (auto Compare = V.match<SampleCmpBiasOp>(Call))
    checkBias(Compare->getBias());
  else if (Code == OpCode::GetDimensions)
    checkDimensions();
  else if (Code == OpCode::BufferUpdateCounter)
    checkCounter();
  else if (Resource.Class == ResourceClass::CBuffer)
    checkRow(Code == OpCode::CBufferLoadLegacy ? RowBytes : 1);
}

void checkAccess(Verifier &V, const Operation &Op, const CallKind &Kind) {
  if (Kind.Op->Code == OpCode::AnnotateHandle)
    return;
  const OperandInfo *Operand = nullptr;
  HandleFacts Resource, Sampler;
  for (unsigned I : Kind.Handles) {
    const OperandInfo &Info = Kind.Op->Operands[I];
    HandleFacts Facts = traceHandle(V, Op, I);
    if (Info.ResourceClasses == maskOf(ResourceClass::Sampler))
      Sampler = Facts;
    else
      std::tie(Operand, Resource) = std::pair(&Info, Facts);
  }
  if (!Kind.Access || !Resource)
    return;
  Access Check(V, Op, Kind, Resource);
  if (Sampler)
    Check.checkSampler(Sampler);
  if (Check.checkClassAndKind(*Operand))
    Check.checkOperands(Operand->Access);
}

} // namespace dxilgen::code::verify
