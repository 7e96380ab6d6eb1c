// Puts constants in the place of loads from constant buffers.

#include "Edits.h"
#include "Indices.h"
#include "Members.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Code/Cleanup.h"
#include "dxilgen/Core/Fold/Fold.h"
#include "dxilgen/Core/Module/Sizes.h"
#include "dxilgen/Core/Support/Reals.h"

namespace dxilgen::code::editing {

namespace {

/// An instruction whose result is a number from a constant buffer.
struct Read {
  Value Handle, Index;
  /// The number is at the byte Index * Unit + Within, and takes Size bytes.
  uint32_t Unit, Within, Size;
  TypeId Type;
};

using GivenBytes = std::map<uint32_t, GivenByte>;

class Specializer {
public:
  Specializer(ModulePart &Own, const GivenBuffers &Given)
      : M(Own.Code), Info(Own.Info), Given(Given) {}

  Fault run(FunctionId Id, bool KeepsBranches);

private:
  Body &code() const { return M.Functions[F].Code; }
  std::optional<Read> matchRead(InstId I) const;
  const GivenBuffer *findBuffer(Value Handle);
  InstId findCreation(Value Handle) const;
  std::optional<uint32_t> findElement(const GivenBuffer &Buffer, Value Handle,
                                      const WordFinder &FindWord) const;
  KnownBits getBits(const GivenBytes &Bytes, uint64_t Offset,
                    const Read &R) const;
  KnownBits assume(InstId I, const WordFinder &FindWord);
  Fault checkLoad(InstId I);
  Fault checkRowOperands(InstId I);
  Fault completeRead(InstId I, const Read &R);
  Fault overlay(InstId I, const Read &R, KnownBits Known,
                std::optional<uint32_t> OnlyAt);

  Module &M;
  const ModuleInfo &Info;
  const GivenBuffers &Given;
  FunctionId F;
  std::optional<HandleTracer> Handles;
  /// Each guard is two instructions more in a shader that should be shrinking.
  static constexpr unsigned MaxGuards = 4096;
  unsigned NumGuards = 0;
};

} // namespace

std::optional<Read> Specializer::matchRead(InstId I) const {
  const Body &Code = code();
  const TypeId T = Code[I].Type;
  const unsigned Width = M.Types[T].width();
  if (Width < 8 || Width > 64)
    return {};
  const uint32_t Size =
      (Info.Target.Native16Bit ? Width : std::max(Width, 32u)) / 8;
  if (auto Load = CBufferLoadOp::match(M, Code, I))
    return Read{Load->getHandle(), Load->getByteOffset(), 1, 0, Size, T};
  if (Code[I].Kind != InstKind::ExtractValue)
    return {};
  Span<Value> Operands = Code.operands(I);
  auto Load = CBufferLoadLegacyOp::match(M, Code, Operands[0].as<InstId>());
  if (!Load)
    return {};
  return Read{Load->getHandle(),
              Load->getRegIndex(),
              RowBytes,
              Operands[1].index() * Size,
              Size,
              T};
}

const GivenBuffer *Specializer::findBuffer(Value Handle) {
  const ResourceRecord *R = Handles->trace(F, Handle).Record;
  return R && R->Class == spec::ResourceClass::CBuffer
             ? findIn(Given, R->Binding.ID)
             : nullptr;
}

InstId Specializer::findCreation(Value Handle) const {
  auto Annotate = AnnotateHandleOp::match(M, code(), Handle.as<InstId>());
  return (Annotate ? Annotate->getRes() : Handle).as<InstId>();
}

/// The position in an array of buffers, if that is a constant.
std::optional<uint32_t>
Specializer::findElement(const GivenBuffer &Buffer, Value Handle,
                         const WordFinder &FindWord) const {
  if (Buffer.Resource->count == 1)
    return 0;
  const Body &Code = code();
  const InstId Call = findCreation(Handle);
  if (auto Wrap = CreateHandleForLibOp::match(M, Code, Call)) {
    Value Pointer = Code.operands(Wrap->getResource().as<InstId>())[0];
    Span<Value> Path = Pointer.is<InstId>()
                           ? Code.operands(Pointer.as<InstId>())
                       : Pointer.is<ConstantId>()
                           ? M.Constants.operands(Pointer.as<ConstantId>())
                           : Span<Value>();
    return Path.size() == 3 && Path[0].is<VariableId>() ? FindWord(Path[2])
                                                        : std::nullopt;
  }
  auto ByRange = CreateHandleFromBindingOp::match(M, Code, Call);
  std::optional<uint32_t> Register =
      FindWord(ByRange ? ByRange->getIndex()
                       : CreateHandleOp::match(M, Code, Call)->getIndex());
  return Register ? std::optional(*Register - Buffer.Resource->first_register)
                  : std::nullopt;
}

KnownBits Specializer::getBits(const GivenBytes &Bytes, uint64_t Offset,
                               const Read &R) const {
  KnownBits Known;
  for (auto At = Bytes.lower_bound(clampToWord(Offset));
       At != Bytes.end() && At->first < Offset + R.Size; ++At) {
    Known.Mask |= uint64_t(0xFF) << 8 * (At->first - Offset);
    Known.Bits |= uint64_t(At->second.Bits) << 8 * (At->first - Offset);
  }
  // A buffer holds a half of minimum precision as a float.
  const Type &T = M.Types[R.Type];
  if (T.is(TypeClass::Half) && R.Size == 4 && Known.Mask == UINT32_MAX)
    Known.Bits = encodeReal(decodeReal(Known.Bits, 32), 16);
  return {Known.Mask & lowBits(T.width()), Known.Bits & lowBits(T.width())};
}

KnownBits Specializer::assume(InstId I, const WordFinder &FindWord) {
  std::optional<Read> R = matchRead(I);
  const GivenBuffer *Buffer = R ? findBuffer(R->Handle) : nullptr;
  if (!Buffer)
    return {};
  std::optional<uint32_t> Element = findElement(*Buffer, R->Handle, FindWord),
                          Index = FindWord(R->Index);
  const GivenBytes *Bytes =
      Element ? findIn(Buffer->Elements, *Element) : nullptr;
  return Bytes && Index
             ? getBits(*Bytes, uint64_t(*Index) * R->Unit + R->Within, *R)
             : KnownBits();
}

static Failure refuseGiven(const GivenByte &Byte, const char *Cause) {
  return refuse(DiagID::Unsupported, "cannot specialize '{0}': {1}",
                Byte.By->Member, Cause);
}

/// Has \p I give the known bits in the place of those that it loads: always, or
/// only when the index is \p OnlyAt.
Fault Specializer::overlay(InstId I, const Read &R, KnownBits Known,
                           std::optional<uint32_t> OnlyAt) {
  Body &Code = code();
  const bool IsWhole = Known.Mask == lowBits(M.Types[R.Type].width());
  if (!IsWhole && M.Types[R.Type].isFloat())
    return refuse(DiagID::Unsupported, "the code reads a float of which only "
                                       "some bytes are given");
  if (OnlyAt && ++NumGuards > MaxGuards)
    return refuse(DiagID::Limit,
                  "too many loads at run-time indices may reach it");
  auto Number = [&](uint64_t Bits) {
    return M.Constants.getScalar(M.Types, R.Type, Bits);
  };
  auto Add = [&](Instruction New, Span<Value> Operands) {
    New.Location = Code[I].Location;
    return Code.insertBefore(I, New, Operands);
  };
  // The users keep their operand, which becomes the last of the new
  // instructions.
  const Value Loaded = Add(Code[I], Code.operands(I));
  Value New = Number(Known.Bits);
  if (!IsWhole)
    New =
        Add({InstKind::Or, R.Type},
            {Add({InstKind::And, R.Type}, {Loaded, Number(~Known.Mask)}), New});
  if (OnlyAt) {
    Instruction Test(InstKind::ICmp, M.Types.getInteger(1));
    Test.Test = Predicate::EQ;
    New = Add({InstKind::Select, R.Type},
              {Add(Test, {R.Index, M.getInteger(32, *OnlyAt)}), New, Loaded});
  }
  const auto Last = New.as<InstId>();
  Code[I] = Code[Last];
  Code.setOperands(I, Code.operands(Last));
  Code.erase(Last);
  return {};
}

/// Deals with a read that folding has left.
Fault Specializer::completeRead(InstId I, const Read &R) {
  const GivenBuffer *Buffer = findBuffer(R.Handle);
  if (!Buffer)
    return {};
  const std::optional<uint32_t> Element = findElement(
                                    *Buffer, R.Handle,
                                    [&](Value V) { return M.findWord(V); }),
                                Index = M.findWord(R.Index);
  const RunTimeIndex Moving(M, code(), R.Index, R.Unit);
  for (const auto &[Position, Bytes] : Buffer->Elements) {
    if (Element && *Element != Position)
      continue;
    // It looks at one given byte of each number that the read could be.
    const uint32_t Stride = std::max(R.Unit, R.Size);
    uint64_t Offset = uint64_t(Index.value_or(0)) * R.Unit + R.Within;
    for (auto At = Bytes.lower_bound(clampToWord(Offset)); At != Bytes.end();
         At = Bytes.lower_bound(clampToWord(Offset += Stride))) {
      if (!Index)
        Offset += (At->first - Offset) / Stride * Stride;
      const KnownBits Known = getBits(Bytes, Offset, R);
      const Reached How = !Known.Mask ? Reached::Never
                          : Index
                              ? Reached::Likely
                              : Moving.reaches(*Buffer->Resource, At->first);
      if (How != Reached::Never && !Element)
        return refuseGiven(At->second, "a load from a buffer that is chosen at "
                                       "run time may reach it");
      if (How == Reached::Likely && !Index)
        return refuseGiven(At->second,
                           "a load at a run-time index may reach it");
      if (How != Reached::Never)
        if (Fault E = overlay(I, R, Known,
                              Index ? std::nullopt
                                    : std::optional(uint32_t(Offset / R.Unit))))
          return refuseGiven(At->second, E->Message.c_str());
      if (Index)
        break;
    }
  }
  return {};
}

static const GivenByte &getFirstByte(const GivenBuffer &Buffer) {
  return Buffer.Elements.begin()->second.begin()->second;
}

/// Refuses a load that findBuffer would miss.
Fault Specializer::checkLoad(InstId I) {
  const Body &Code = code();
  if (!CBufferLoadLegacyOp::match(M, Code, I) &&
      !CBufferLoadOp::match(M, Code, I))
    return {};
  const Value Handle = Code.operands(I)[1];
  if (Handles->trace(F, Handle).Record ||
      CreateHandleFromHeapOp::match(M, Code, findCreation(Handle)))
    return {};
  return refuseGiven(getFirstByte(Given.begin()->second),
                     "a load from a buffer that is not known may reach it");
}

/// Refuses a use of a row that matchRead would miss.
Fault Specializer::checkRowOperands(InstId I) {
  const Body &Code = code();
  if (Code[I].Kind == InstKind::ExtractValue)
    return {};
  for (Value Operand : Code.operands(I)) {
    const auto Row = Operand.as<InstId>();
    if (!Row || !M.Types[Code[Row].Type].is(TypeClass::Struct))
      continue;
    auto Load = CBufferLoadLegacyOp::match(M, Code, Row);
    const GivenBuffer *Buffer = Load ? findBuffer(Load->getHandle()) : nullptr;
    if (Buffer && !isDebugMarker(M, Code, I))
      return refuseGiven(getFirstByte(*Buffer),
                         "a row of its buffer is used whole");
  }
  return {};
}

Fault Specializer::run(FunctionId Id, bool KeepsBranches) {
  F = Id;
  Handles.emplace(M, Info.Resources);
  bool ReadsGiven = false;
  code().forEachInstruction([&](InstId I) {
    if (std::optional<Read> R = ReadsGiven ? std::nullopt : matchRead(I))
      ReadsGiven = findBuffer(R->Handle);
  });
  if (ReadsGiven) {
    auto Assume = [this](InstId I, const WordFinder &FindWord) {
      return assume(I, FindWord);
    };
    foldConstants(M, F, {Assume, KeepsBranches});
    Handles.emplace(M, Info.Resources);
  }
  std::vector<std::pair<InstId, Read>> Reads;
  Fault Found;
  code().forEachInstruction([&](InstId I) {
    if (std::optional<Read> R = matchRead(I))
      Reads.emplace_back(I, *R);
    if (!Found)
      Found = checkLoad(I);
    if (!Found)
      Found = checkRowOperands(I);
  });
  for (const auto &[I, R] : Reads)
    if (!Found)
      Found = completeRead(I, R);
  return Found ? std::move(*Found).in(M.Functions[F].Name) : Found;
}

Fault specialize(Draft &D, Span<Specialization> Values, bool KeepsBranches) {
  Result<GivenBuffers> Given = resolveMembers(D.Source, Values);
  if (!Given)
    return Given.takeFault();
  for (ModulePart &Each : D.Modules) {
    // They count the instructions that there were.
    Each.IsChanged |= !std::exchange(Each.Info.Counters, {}).empty();
    if (!Each.hasCode())
      continue;
    const std::vector<Value> Roots = listLastingGlobals(Each);
    Specializer Own(Each, *Given);
    for (FunctionId F : Each.Code.Functions.ids())
      if (Each.Code.Functions[F].IsDefined)
        if (Fault E = Own.run(F, KeepsBranches))
          return E;
    if (Fault E = Each.keepGlobals(Roots))
      return E;
  }
  return updateFlags(D);
}

} // namespace dxilgen::code::editing
