// Spreads a texture intrinsic's vectors over the operands of its operation.

#include "Textures.h"
#include "Lowering/Common/Callees.h"
#include "Lowering/Memory/BufferAccess.h"
#include "Module/Internal.h"
#include "Resource/BindingCall.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxilgen;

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

  Values access(const TextureForm &Form) {
    const OpCodeProperty &Op = *E.Ops.getTable().find(Form.Op);
    if (!canTake(Op, *R.Type))
      return refuseKind();
    readArguments(Form);
    if (E.failed())
      return {};
    if (Form.Op == OpCode::CalculateLOD)
      return calculateLOD(Op, !Form.Name.ends_with("unclamped"));
    if (Form.Op == OpCode::TextureLoad)
      prepareLoad();
    else
      prepareSample();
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
  bool isWritable() const { return R.Type->Class == dxil::ResourceClass::UAV; }

  Values refuseKind() {
    return fail(Twine("cannot take a ") + (isWritable() ? "writable " : "") +
                getKindName(R.Type->Kind));
  }

  unsigned countLanes(StringRef Name, const TextureForm &Form) const {
    if (Name == "coord")
      // The slice of an array has no bearing on the level of detail.
      return Form.Op == OpCode::CalculateLOD ? Shape.Gradients
                                             : Shape.Coordinates;
    return Name == "offset"         ? Shape.Offsets
           : Name.starts_with("dd") ? Shape.Gradients
                                    : 1;
  }

  void readArguments(const TextureForm &Form) {
    SmallVector<StringRef> Names(split(Form.Arguments, ' '));
    // A cube has no offsets, so a front end may leave them out.
    if (!Shape.Offsets && Call.arg_size() == Names.size())
      erase(Names, "offset");
    if (Call.arg_size() != Names.size() + 1)
      return (void)fail("takes a texture, then: " + join(Names, ", "));
    for (auto [Name, Argument] : zip(Names, drop_begin(Call.args()))) {
      Values &Own = Given[Name] = Values(L.get(Argument));
      unsigned Wanted = countLanes(Name, Form);
      if (Name == "sampler") {
        ResourceRef Sampler = Handles.getTyped(Argument);
        if (!Sampler || Sampler.Type->Class != dxil::ResourceClass::Sampler)
          return (void)fail("needs a sampler as its second argument");
        Own = {Sampler.Handle};
      } else if (Name == "offset" && isAbsent(Own)) {
        Own.assign(Wanted, E.getInt32(0));
      } else if (Name == "coord" && Own.size() == Shape.Coordinates) {
        Own.truncate(Wanted);
      } else if (Own.size() != Wanted) {
        fail("needs " + Twine(Wanted) + " numbers for '" + Name + "' of a " +
             getKindName(R.Type->Kind) + ", not " + Twine(Own.size()));
      }
      // To DXIL, undef says that the texture lacks that dimension.
      for (Value *&V : Own)
        if (isa<UndefValue>(V) && !isHandle(V->getType()))
          V = Constant::getNullValue(V->getType());
    }
  }

  void checkOffsets() {
    for (Value *Offset : Given["offset"]) {
      auto *Fixed = dyn_cast<ConstantInt>(Offset);
      if (Fixed && !Fixed->getValue().isSignedIntN(4))
        fail("has the offset " + toString(Fixed->getValue(), 10, true) +
             ", which is not from -8 to 7");
      else if (!Fixed && !E.Info.hasModel(7))
        fail("needs constant offsets before shader model 6.7");
    }
  }

  void prepareLoad() {
    Values &Level = Given["mipLevelOrSampleCount"];
    if (isWritable() && Shape.HasMips) {
      if (!isAbsent(Level))
        fail("cannot choose a level of a writable texture");
      Level.clear();
    }
    if (isAbsent(Given["offset"]))
      Given["offset"].clear();
    else if (isWritable())
      fail("cannot take offsets into a writable texture");
    checkOffsets();
  }

  void prepareSample() {
    Type *Scalar = R.Type->Element->getScalarType();
    bool Gathers = Given.contains("channel");
    if (Gathers) {
      auto *Channel = dyn_cast<ConstantInt>(Given["channel"][0]);
      if (!Channel || Channel->uge(4))
        fail("needs a constant channel from 0 to 3");
    } else {
      checkOffsets();
    }
    if (Scalar->getScalarSizeInBits() == 64)
      fail("cannot read 64-bit texels");
    else if (Scalar->isIntegerTy() && Given.contains("compareValue"))
      fail("cannot compare integer texels");
    else if (Scalar->isIntegerTy() && !Gathers && !E.Info.hasModel(7))
      fail("cannot read integer texels before shader model 6.7");
    // The validator refuses a constant bias that hardware would clamp.
    for (Value *&Bias : Given["bias"])
      if (auto *Fixed = dyn_cast<ConstantFP>(Bias);
          Fixed && Bias->getType()->isFloatTy())
        Bias = ConstantFP::get(Bias->getType(),
                               std::clamp(Fixed->getValue().convertToFloat(),
                                          float(spec::kMinMipLodBias),
                                          float(spec::kMaxMipLodBias)));
  }

  CallInst *create(const OpCodeProperty &Op, Type *Overload) {
    Values Operands{R.Handle};
    for (const OperandInfo &Operand : drop_begin(Op.Operands)) {
      StringRef Name = Operand.Name;
      unsigned Lane = isDigit(Name.back()) ? Name.back() - '0' : 0;
      const Values &Own = Given[Name.rtrim("0123")];
      bool IsInteger =
          Op.Code == OpCode::TextureLoad || Operand.Role == OperandRole::Offset;
      Operands.push_back(Lane < Own.size() ? Own[Lane]
                         : IsInteger       ? E.undefInt32()
                                           : UndefValue::get(E.getFloatTy()));
    }
    return E.failed() ? nullptr : E.call(Op.Code, Overload, Operands);
  }

  Values calculateLOD(const OpCodeProperty &Op, bool Clamped) {
    Given["clamped"] = {E.getInt1(Clamped)};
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
         !(Scalar->isFloatTy() && Given.contains("compareValue"))))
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
  /// The scalars of each argument, by its name in the form.
  SmallDenseMap<StringRef, Values, 16> Given;
};

} // namespace

bool dxilgen::lowerTextureIntrinsic(OpEmitter &E, Lanes &L,
                                    HandleCache &Handles, CallInst &Call) {
  StringRef Name = getIntrinsicName(*Call.getCalledFunction());
  if (!Name.consume_front("llvm.dx.resource.") || Call.arg_empty())
    return false;
  const TextureForm *Form = findTextureForm(*Call.getCalledFunction());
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
