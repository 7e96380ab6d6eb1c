// Spreads a texture intrinsic's vectors over the operands of its operation.

#include "Textures.h"
#include "IR/Interface/Types.h"
#include "Lowering/Common/Callees.h"
#include "Lowering/Memory/BufferAccess.h"
#include "Resource/Interface/BindingCall.h"
#include "dxilgen/Core/Module/ModuleInfo.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;
using namespace dxilgen;

using Role = OperandRole;

namespace {

bool isAbsent(ArrayRef<Value *> Scalars) {
  return all_of(Scalars, [](Value *V) {
    return isa<UndefValue>(V) || V == Constant::getNullValue(V->getType());
  });
}

/// One call of such an intrinsic. Errors go to the emitter.
class TextureCall {
public:
  TextureCall(OpEmitter &E, Lanes &L, HandleCache &Handles, CallInst &Call,
              ResourceRef R)
      : E(E), L(L), Handles(Handles), Call(Call), R(R),
        Shape(getShape(R.Type->Kind)) {}

  Values access(const spec::TextureIntrinsic &Form) {
    const OpCodeProperty &Op = *E.Ops.getTable().find(OpCode(Form.Operation));
    if (!canTake(Op, *R.Type))
      return refuseKind();
    // The only query with a sampler is that for a level of detail.
    bool IsQuery = Op.Operands[0].Access == ResourceAccess::Query;
    readArguments(getRoles(Form), IsQuery);
    if (E.failed())
      return {};
    if (IsQuery)
      return calculateLOD(Op, Form.IsClamped);
    const spec::AccessDemand &Demand = *spec::findAccessDemand(Form.Operation);
    if (Sampler)
      prepareSample(Demand);
    else
      prepareLoad();
    if (Demand.LimitsOffsets)
      checkOffsets(Demand);
    return fetch(Op);
  }

  /// \p Suffix is [levels.|ms.]{x|xy|xyz}.
  std::optional<Values> measure(StringRef Suffix) {
    bool Levels = Suffix.consume_front("levels.");
    bool Samples = !Levels && Suffix.consume_front("ms.");
    if (Suffix.empty() || !StringRef("xyz").starts_with(Suffix))
      return std::nullopt;
    // A cube takes a direction, and no offsets, but its faces are flat.
    unsigned Sizes = !Shape.IsTyped                      ? 1
                     : Shape.Gradients && !Shape.Offsets ? Shape.Coordinates - 1
                                                         : Shape.Coordinates;
    if (!Shape.Coordinates) {
      E.fail(DiagID::ResourceAccess, R.describe() + " has no dimensions");
      return Values();
    }
    if (Suffix.size() > Sizes || (Samples && !Shape.HasSamples) ||
        (Levels && (!Shape.HasMips || isWritable())))
      return refuseKind();
    if (Call.arg_size() != 1u + Levels)
      return fail(Levels ? "takes a texture and a level" : "takes one handle");
    CallInst *Dimensions = E.call(OpCode::GetDimensions, nullptr,
                                  {R.Handle, Levels ? Call.getArgOperand(1)
                                             : Shape.HasMips ? E.getInt32(0)
                                                             : E.undefInt32()});
    Values Result;
    E.appendFields(Dimensions, E.getInt32Ty(), Suffix.size(), Result);
    if (Dimensions && (Levels || Samples))
      Result.push_back(E.CreateExtractValue(Dimensions, 3));
    return Result;
  }

  Values fail(const Twine &Cause) {
    E.fail(DiagID::ResourceAccess,
           R.describe() + ": " + getIntrinsicName(*Call.getCalledFunction()) +
               " " + Cause);
    return {};
  }

private:
  bool isWritable() const { return R.Type->Class == spec::ResourceClass::UAV; }

  Values refuseKind() {
    return fail(Twine("cannot take a ") + (isWritable() ? "writable " : "") +
                getKindName(R.Type->Kind));
  }

  unsigned countLanes(Role Of, bool IsQuery) const {
    switch (Of) {
    case Role::Coordinate:
      // The slice of an array has no bearing on the level of detail.
      return IsQuery ? Shape.Gradients : Shape.Coordinates;
    case Role::Offset:
      return Shape.Offsets;
    case Role::GradientX:
    case Role::GradientY:
      return Shape.Gradients;
    default:
      return 1;
    }
  }

  static StringRef nameArgument(Role Of) {
    return Of == Role::None ? "sampler" : getRoleName(Of);
  }

  void readSampler(Value *Argument) {
    ResourceRef Found = Handles.getTyped(Argument);
    if (Found && Found.Type->Class == spec::ResourceClass::Sampler)
      Sampler = Found.Handle;
    else
      fail("needs a sampler as its second argument");
  }

  void readArguments(SmallVector<Role> Roles, bool IsQuery) {
    // A cube has no offsets, so a front end may leave them out.
    if (!Shape.Offsets && Call.arg_size() == Roles.size())
      erase(Roles, Role::Offset);
    if (Call.arg_size() != Roles.size() + 1)
      return (void)fail("takes a texture, then: " +
                        join(map_range(Roles, nameArgument), ", "));
    for (auto [Of, Argument] : zip(Roles, drop_begin(Call.args()))) {
      if (Of == Role::None) {
        readSampler(Argument);
        continue;
      }
      Values &Own = Given[Of] = Values(L.get(Argument));
      unsigned Wanted = countLanes(Of, IsQuery);
      if (Of == Role::Offset && isAbsent(Own))
        Own.assign(Wanted, E.getInt32(0));
      else if (Of == Role::Coordinate && Own.size() == Shape.Coordinates)
        Own.truncate(Wanted);
      else if (Own.size() != Wanted)
        fail("needs " + Twine(Wanted) + " numbers for '" + nameArgument(Of) +
             "' of a " + getKindName(R.Type->Kind) + ", not " +
             Twine(Own.size()));
      // To DXIL, undef says that the texture lacks that dimension.
      for (Value *&V : Own)
        if (isa<UndefValue>(V) && !isHandle(V->getType()))
          V = Constant::getNullValue(V->getType());
    }
  }

  static std::string spell(ShaderModel Model) {
    return "shader model " + utostr(Model.Major) + "." + utostr(Model.Minor);
  }

  void checkOffsets(const spec::AccessDemand &Demand) {
    for (Value *Offset : Given[Role::Offset]) {
      auto *Fixed = dyn_cast<ConstantInt>(Offset);
      if (Fixed && !Fixed->getValue().isSignedIntN(Demand.OffsetBits))
        fail("has the offset " + toString(Fixed->getValue(), 10, true) +
             ", which is not from " + Twine(minIntN(Demand.OffsetBits)) +
             " to " + Twine(maxIntN(Demand.OffsetBits)));
      else if (!Fixed && E.Info.Target.Model < Demand.RunTimeOffsetsSince)
        fail("needs constant offsets before " +
             spell(Demand.RunTimeOffsetsSince));
    }
  }

  void prepareLoad() {
    if (isWritable() && Shape.HasMips) {
      if (!isAbsent(Given[Role::Level]))
        fail("cannot choose a level of a writable texture");
      Given[Role::Level].clear();
    }
    if (isAbsent(Given[Role::Offset]))
      Given[Role::Offset].clear();
    else if (isWritable())
      fail("cannot take offsets into a writable texture");
  }

  void prepareSample(const spec::AccessDemand &Demand) {
    Type *Scalar = R.Type->Element->getScalarType();
    for (Value *V : Given[Role::Channel])
      if (auto *Channel = dyn_cast<ConstantInt>(V); !Channel || Channel->uge(4))
        fail("needs a constant channel from 0 to 3");
    if (Scalar->getScalarSizeInBits() == 64)
      fail("cannot read 64-bit texels");
    else if (Scalar->isIntegerTy() && Demand.Compares)
      fail("cannot compare integer texels");
    else if (Scalar->isIntegerTy() && Demand.Filters &&
             E.Info.Target.Model < Demand.IntegersSince)
      fail("cannot read integer texels before " + spell(Demand.IntegersSince));
    // The validator refuses a constant bias that hardware would clamp.
    for (Value *&Bias : Given[Role::Bias])
      if (auto *Fixed = dyn_cast<ConstantFP>(Bias);
          Fixed && Bias->getType()->isFloatTy())
        Bias = ConstantFP::get(Bias->getType(),
                               std::clamp(Fixed->getValue().convertToFloat(),
                                          float(spec::kMinMipLodBias),
                                          float(spec::kMaxMipLodBias)));
  }

  CallInst *create(const OpCodeProperty &Op, Type *Overload) {
    Values Operands{R.Handle};
    std::map<Role, unsigned> Taken;
    for (size_t I = 1; I != Op.Operands.size(); ++I) {
      const OperandInfo &Operand = Op.Operands[I];
      if (Operand.Access != ResourceAccess::None) {
        Operands.push_back(Sampler);
        continue;
      }
      const Values &Own = Given[Operand.Role];
      unsigned Lane = Taken[Operand.Role]++;
      const TypeInfo &Info = Op.getOperandType(I);
      Type *Ty = Info.Kind == TypeKind::Scalar
                     ? getScalarType(E.getContext(), Info.Scalar)
                     : Overload;
      Operands.push_back(Lane < Own.size() ? Own[Lane] : UndefValue::get(Ty));
    }
    return E.failed() ? nullptr : E.call(Op.Code, Overload, Operands);
  }

  Values calculateLOD(const OpCodeProperty &Op, bool Clamped) {
    Given[Role::None] = {E.getInt1(Clamped)};
    CallInst *Level = create(Op, E.getFloatTy());
    if (!Level)
      return {};
    Level->copyIRFlags(&Call);
    return {Level};
  }

  Values fetch(const OpCodeProperty &Op) {
    Type *Scalar = Call.getType()->getScalarType();
    size_t Count = E.Facts.countLanes(Call.getType());
    bool IsWide = Scalar->getScalarSizeInBits() == 64;
    if (Count << IsWide > 4 ||
        (Scalar != R.Type->Element->getScalarType() &&
         !(Scalar->isFloatTy() && Op.has(Role::Reference))))
      return fail("cannot return " + toText(Call.getType()) +
                  " for texels of " + toText(R.Type->Element));
    Type *Overload = IsWide ? E.getInt32Ty() : Scalar;
    Values Result;
    E.appendFields(create(Op, Overload), Overload, Count << IsWide, Result);
    return IsWide ? E.recast(Result, SmallVector<Type *>(Count, Scalar))
                  : Result;
  }

  OpEmitter &E;
  Lanes &L;
  HandleCache &Handles;
  CallInst &Call;
  ResourceRef R;
  const spec::ResourceShape &Shape;
  Value *Sampler = nullptr;
  /// The scalars of each other argument.
  std::map<Role, Values> Given;
};

} // namespace

bool dxilgen::lowerTextureIntrinsic(OpEmitter &E, Lanes &L,
                                    HandleCache &Handles, CallInst &Call) {
  StringRef Name = getIntrinsicName(*Call.getCalledFunction());
  if (!Name.consume_front("llvm.dx.resource.") || Call.arg_empty())
    return false;
  const spec::TextureIntrinsic *Form =
      findTextureForm(*Call.getCalledFunction());
  bool Measures = Name.consume_front("getdimensions.");
  if (!Measures && !Form)
    return false;
  ResourceRef R = Handles.getTyped(Call.getArgOperand(0));
  if (!R)
    return true;
  TextureCall Lowering(E, L, Handles, Call, R);
  std::optional<Values> Result =
      Measures ? Lowering.measure(Name) : Lowering.access(*Form);
  if (!Result)
    return false;
  SmallVector<Type *, 4> Wanted;
  E.Facts.appendLaneTypes(Call.getType(), Wanted);
  if (!equal(map_range(*Result, std::mem_fn(&Value::getType)), Wanted))
    Lowering.fail("cannot return " + toText(Call.getType()));
  L.replace(Call, *Result);
  return true;
}
