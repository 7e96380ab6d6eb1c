// Reads and writes constant, structured and raw buffers. A Layout gives every
// offset.

#include "State.h"
#include <charconv>

namespace dxilgen::build {

using spec::ResourceKind;

namespace {

/// A scalar or a vector within a part of a buffer.
struct Run {
  /// In bytes from the start of the part.
  uint32_t Offset, Count;
  TypeId T;
  uint8_t BitOffset = 0, BitWidth = 0;
  bool IsSigned = false;
};

/// A part of a buffer.
struct Place {
  ResourceKind Kind;
  TypedValue Handle;
  /// Of a structured buffer's element.
  TypedValue Element;
  /// The offset is the sum of these. In a constant buffer the first counts
  /// rows.
  TypedValue Computed;
  uint32_t Fixed = 0;
  std::vector<Run> Runs = {};
};

} // namespace

static void addRuns(State &S, const LayoutField &Part, std::vector<Run> &Out) {
  const Layout &L = Part.Type;
  if (L.kind() == Layout::Kind::Scalar || L.kind() == Layout::Kind::Vector) {
    bool IsSigned = code::contains(
        {LayoutScalar::Int16, LayoutScalar::Int32, LayoutScalar::Int64},
        L.scalarKind());
    Out.push_back({Part.Offset, std::max(L.count(), 1u),
                   code::getScalarType(S.M.Types, getScalarForm(L).Value),
                   Part.BitOffset, Part.BitWidth, IsSigned});
    return;
  }
  if (!L.size())
    return;
  for (uint32_t I = 0; I != L.count(); ++I)
    addRuns(S, {"", L.element(), Part.Offset + I * L.stride()}, Out);
  for (const LayoutField &Field : L.fields())
    addRuns(S,
            {"", Field.Type, Part.Offset + Field.Offset, Field.BitOffset,
             Field.BitWidth},
            Out);
}

//===--- Paths ------------------------------------------------------------===//

/// Takes "[3]" or "[]" from the start of \p Path.
static TypedValue takeIndex(State &S, std::string_view &Path,
                            Span<Value> &Indices) {
  std::string_view Digits = code::takeUntil(Path, ']').substr(1);
  uint32_t Number = 0;
  auto [End, Trouble] =
      std::from_chars(Digits.data(), Digits.data() + Digits.size(), Number);
  if (Digits.size() + 1 == Path.size() ||
      (!Digits.empty() &&
       (Trouble != std::errc() || End != Digits.data() + Digits.size())))
    S.fail("'{0}' must start with [] or with a number in brackets", Path);
  else if (Digits.empty() && Indices.empty())
    S.fail("the path has more [] than there are indices");
  Path.remove_prefix(std::min(Digits.size() + 2, Path.size()));
  if (S.Failed || !Digits.empty())
    return S.number(Number);
  return S.getIndex("an index", std::exchange(Indices, Indices.dropFront())[0]);
}

static LayoutField takeField(State &S, const Layout &Struct,
                             std::string_view &Path, std::string_view Before) {
  code::consumeFront(Path, ".");
  std::string_view Name = Path.substr(0, Path.find_first_of(".["));
  Path.remove_prefix(Name.size());
  std::vector<std::string> Names;
  for (const LayoutField &Field : Struct.fields())
    if (Names.emplace_back(Field.Name) == Name)
      return Field;
  S.fail(Names.empty() ? "'{0}' has no members"
                       : "'{0}' has no member '{1}'; it has {2}",
         Before, Name, code::join(Names, ", "));
  return {"", Struct, 0};
}

static void enterElement(State &S, Place &P, const Layout &L, TypedValue Index,
                         std::string_view Before) {
  std::optional<uint32_t> Known = S.M.findWord(Index.V);
  bool InRows = P.Kind == ResourceKind::CBuffer;
  if (!L.count() || Known >= L.count())
    S.fail(L.count() ? "'{0}' takes an index below {1}"
                     : "'{0}' takes no index",
           Before, L.count());
  else if (Known)
    P.Fixed += *Known * L.stride();
  else if (InRows && L.kind() == Layout::Kind::Vector)
    S.fail("'{0}' is a vector of a constant buffer, which takes only a "
           "constant index",
           Before);
  else
    P.Computed = S.offset(P.Computed, Index,
                          InRows ? L.stride() / CBufferRowSize : L.stride());
}

/// A structured buffer's element is \p Element, or else the start of the path.
static Place findMember(State &S, Resource Buffer, std::string_view Path,
                        Span<Value> Indices, TypedValue Element = {}) {
  const DeclaredResource &R = S.get(Buffer);
  Place P{R.Record.Kind, S.getHandle(Buffer), Element, S.number(0)};
  if (!R.Given.Contents || P.Kind == ResourceKind::TBuffer) {
    S.fail("{0}, and only a constant or structured buffer has members",
           describeKind(R.Record));
    return P;
  }
  const std::string_view Whole = Path;
  if (R.Record.Stride && !Element.V && Path.starts_with('['))
    P.Element = takeIndex(S, Path, Indices);
  else if (R.Record.Stride && !Element.V)
    S.fail("{0}, so the path starts with the index of an element",
           describeKind(R.Record));

  LayoutField Part{"", *R.Given.Contents, 0};
  while (!Path.empty() && !S.Failed) {
    std::string_view Passed = Whole.substr(0, Whole.size() - Path.size());
    std::string Before =
        format(Passed.empty() || Passed[0] == '[' ? "{0}{1}" : "{0}.{1}",
               R.Given.Name, Passed);
    if (Path[0] == '[') {
      enterElement(S, P, Part.Type, takeIndex(S, Path, Indices), Before);
      Part = {"", Part.Type.element(), 0};
    } else {
      Part = takeField(S, Part.Type, Path, Before);
      P.Fixed += std::exchange(Part.Offset, 0);
    }
  }
  if (!S.Failed)
    addRuns(S, Part, P.Runs);
  if (!Indices.empty() || P.Runs.empty())
    S.fail(Indices.empty() ? "that part holds no numbers"
                           : "there are more indices than the path has []");
  return P;
}

/// \p Types lie one after another from the byte \p Where of a raw buffer.
static Place findBytes(State &S, Resource Buffer, Value Where,
                       const Lanes &Types) {
  Place P{ResourceKind::RawBuffer,
          S.getHandle(Buffer),
          {},
          S.getIndex("the byte offset", Where)};
  uint32_t End = 0;
  for (TypedValue Lane : Types) {
    uint32_t Size = S.M.Types[S.getStored(Lane.Type)].width() / 8;
    if (Size < (S.Target.Native16Bit ? 2 : 4) &&
        S.fail("a raw buffer cannot hold {0}", S.describe(Lane.Type)))
      break;
    if (P.Runs.empty() || P.Runs.back().T != Lane.Type)
      P.Runs.push_back(
          {End = uint32_t(code::alignTo(End, Size)), 0, Lane.Type});
    ++P.Runs.back().Count;
    End += Size;
  }
  if (std::optional<uint32_t> Known = S.M.findWord(P.Computed.V);
      Known && *Known % (S.Target.Native16Bit ? 2 : 4))
    S.fail("the byte offset {0} is not aligned", *Known);
  return P;
}

//===--- Loads and stores -------------------------------------------------===//

/// The handle and the two coordinates, with room for the rest of a store.
static Lanes locate(State &S, const Place &P, uint32_t Offset) {
  TypedValue Bytes = S.offset(P.Computed, S.number(P.Fixed + Offset));
  Lanes Operands;
  Operands.reserve(9);
  Operands = {P.Handle, P.Element.V ? P.Element : Bytes,
              P.Element.V ? Bytes : TypedValue()};
  return Operands;
}

/// Before shader model 6.3, 64-bit numbers move as pairs of words.
static bool movesAsWords(const State &S, TypeId T) {
  return S.M.Types[T].width() == 64 && !S.Info.hasModel(3);
}

static Lanes loadNumbers(State &S, const Place &P, uint32_t Offset, TypeId T,
                         uint32_t Count) {
  if (movesAsWords(S, T))
    return joinWords(S, loadNumbers(S, P, Offset, S.I32, 2 * Count), T);
  uint32_t Size = S.M.Types[T].width() / 8;
  Lanes Numbers;
  for (uint32_t First = 0; First < Count; First += 4) {
    uint32_t Own = std::min(Count - First, 4u);
    Lanes Operands = locate(S, P, Offset + First * Size);
    if (S.Info.hasModel(2))
      Operands.insert(Operands.end(),
                      {S.number(uint32_t(code::lowBits(Own))), S.number(Size)});
    TypedValue Result =
        S.call(S.Info.hasModel(2) ? OpCode::RawBufferLoad : OpCode::BufferLoad,
               Operands, {T});
    for (uint32_t I = 0; I != Own; ++I)
      Numbers.push_back(S.extract(Result, I));
  }
  return Numbers;
}

static void storeNumbers(State &S, const Place &P, uint32_t Offset,
                         const Lanes &Numbers) {
  if (movesAsWords(S, Numbers[0].Type))
    return storeNumbers(S, P, Offset, splitWords(S, Numbers));
  uint32_t Size = S.M.Types[Numbers[0].Type].width() / 8;
  for (uint32_t First = 0; First < Numbers.size(); First += 4) {
    Span<TypedValue> Own = Span(Numbers).dropFront(First).takeFront(4);
    Lanes Operands = locate(S, P, Offset + First * Size);
    code::append(Operands, Own);
    Operands.resize(3 + 4);
    Operands.push_back(S.number(uint32_t(code::lowBits(unsigned(Own.size())))));
    if (S.Info.hasModel(2))
      Operands.push_back(S.number(Size));
    S.call(S.Info.hasModel(2) ? OpCode::RawBufferStore : OpCode::BufferStore,
           Operands, {Own[0].Type});
  }
}

/// The rows of a constant buffer that one call has loaded, by their numbers and
/// overloads.
using LoadedRows = std::map<uint64_t, TypedValue>;

static Lanes loadFromRows(State &S, const Place &P, const Run &R,
                          LoadedRows &Rows) {
  TypeId T = S.getStored(R.T);
  uint32_t Size = S.M.Types[T].width() / 8;
  if (Size == 2 && !S.Target.Native16Bit)
    S.fail("16-bit members need native 16-bit types");
  Lanes Numbers;
  for (uint32_t I = 0; I != R.Count; ++I) {
    uint32_t At = P.Fixed + R.Offset + I * Size;
    TypedValue &Row = Rows[uint64_t(At / CBufferRowSize) << 32 | T.Index];
    if (!Row.V)
      Row = S.call(
          OpCode::CBufferLoadLegacy,
          {P.Handle, S.offset(P.Computed, S.number(At / CBufferRowSize))}, {T});
    Numbers.push_back(S.extract(Row, At % CBufferRowSize / Size));
  }
  return Numbers;
}

static TypedValue shift(State &S, InstKind Kind, TypedValue V, unsigned Bits) {
  return Bits ? S.infer(Kind, {V, S.constant(V.Type, Bits)}) : V;
}

static Value loadPlace(State &S, const Place &P) {
  Lanes All;
  LoadedRows Rows;
  for (const Run &R : P.Runs)
    for (TypedValue V :
         P.Kind == ResourceKind::CBuffer
             ? loadFromRows(S, P, R, Rows)
             : loadNumbers(S, P, R.Offset, S.getStored(R.T), R.Count)) {
      if (unsigned Spare = S.M.Types[V.Type].width() - R.BitWidth; R.BitWidth)
        V = shift(S, R.IsSigned ? InstKind::AShr : InstKind::LShr,
                  shift(S, InstKind::Shl, V, Spare - R.BitOffset), Spare);
      All.push_back(S.fromStored(V, R.T));
    }
  return S.give(All);
}

/// The word of a bit-field, with \p V in its place.
static TypedValue mergeBits(State &S, const Place &P, const Run &R,
                            TypedValue V) {
  uint64_t Own = code::lowBits(R.BitWidth) << R.BitOffset;
  TypedValue Others =
      S.infer(InstKind::And, {loadNumbers(S, P, R.Offset, V.Type, 1)[0],
                              S.constant(V.Type, ~Own)});
  return S.infer(
      InstKind::Or,
      {Others, S.infer(InstKind::And, {shift(S, InstKind::Shl, V, R.BitOffset),
                                       S.constant(V.Type, Own)})});
}

static void storePlace(State &S, const Place &P, const Lanes &Given) {
  Lanes Wanted;
  for (const Run &R : P.Runs)
    Wanted.resize(Wanted.size() + R.Count, {{}, R.T});
  if (!S.Failed && !haveSameTypes(Given, Wanted))
    S.fail("the value must be {0}, not {1}", S.describe(Wanted),
           S.describe(Given));
  if (S.Failed)
    return;
  size_t Next = 0;
  for (const Run &R : P.Runs) {
    Lanes Numbers;
    while (Numbers.size() != R.Count)
      Numbers.push_back(S.toStored(Given[Next++]));
    if (R.BitWidth)
      Numbers[0] = mergeBits(S, P, R, Numbers[0]);
    storeNumbers(S, P, R.Offset, Numbers);
  }
}

//===--- The user's calls -------------------------------------------------===//

static const DeclaredResource &getWritable(State &S, Resource To) {
  const DeclaredResource &R = S.get(To);
  if (R.Record.Class != spec::ResourceClass::UAV ||
      getShape(R.Record.Kind).IsFeedback)
    S.fail(
        "{0}; only a texture or a buffer with Usage::Writable can be written",
        describeKind(R.Record));
  return R;
}

static void refuseDetail(State &S, const DeclaredResource &R, Value Detail) {
  const spec::ResourceShape &Shape = getShape(R.Record.Kind);
  if (Detail && !Shape.HasMips && !Shape.HasSamples)
    S.fail("{0}, which has no levels or samples", describeKind(R.Record));
}

Value Builder::member(Resource Buffer, std::string_view Path,
                      Span<Value> Indices) {
  Self->beginCode("member");
  return loadPlace(*Self, findMember(*Self, Buffer, Path, Indices));
}

void Builder::setMember(Resource Buffer, std::string_view Path,
                        Span<Value> Indices, Value V) {
  State &S = *Self;
  S.beginCode("setMember");
  getWritable(S, Buffer);
  Place P = findMember(S, Buffer, Path, Indices);
  storePlace(S, P, S.get(V));
}

Value Builder::load(Resource From, Value Where, Value Detail) {
  State &S = *Self;
  S.beginCode("load");
  const DeclaredResource &R = S.get(From);
  refuseDetail(S, R, Detail);
  if (getShape(R.Record.Kind).IsTyped)
    return S.give(loadTexel(S, From, Where, Detail));
  if (R.Record.Stride)
    return loadPlace(
        S, findMember(S, From, "", {}, S.getIndex("the index", Where)));
  if (R.Record.Kind != ResourceKind::RawBuffer)
    S.fail("{0}; load() takes a texture or a buffer, and member() a constant "
           "buffer",
           describeKind(R.Record));
  return loadPlace(S, findBytes(S, From, Where, {S.undef(S.I32)}));
}

Value Builder::load(DataType T, Resource From, Value Where) {
  State &S = *Self;
  S.beginCode("load");
  if (const DeclaredResource &R = S.get(From);
      R.Record.Kind != ResourceKind::RawBuffer)
    S.fail("{0}, and only a raw buffer takes a type", describeKind(R.Record));
  return loadPlace(
      S, findBytes(S, From, Where, Lanes(T.Count, S.undef(S.getScalar(T)))));
}

void Builder::store(Resource To, Value Where, Value V, Value Sample) {
  State &S = *Self;
  S.beginCode("store");
  const DeclaredResource &R = getWritable(S, To);
  refuseDetail(S, R, Sample);
  if (getShape(R.Record.Kind).IsTyped)
    return storeTexel(S, To, Where, V, Sample);
  Lanes Given = S.get(V);
  storePlace(S,
             R.Record.Stride
                 ? findMember(S, To, "", {}, S.getIndex("the index", Where))
                 : findBytes(S, To, Where, Given),
             Given);
}

Value Builder::atomic(enums::AtomicBinOpCode Op, Resource To, Value Where,
                      Value V, std::string_view Member) {
  State &S = *Self;
  S.beginCode("atomic");
  const DeclaredResource &R = getWritable(S, To);
  const spec::ResourceShape &Shape = getShape(R.Record.Kind);
  TypedValue Operand = S.getOne(V);
  if (!Member.empty() && !R.Record.Stride)
    S.fail("{0}, which has no members", describeKind(R.Record));
  Lanes Operands{S.getHandle(To)};
  if (Shape.IsTyped) {
    if (R.Given.Item.Count != 1 || S.getScalar(R.Given.Item) != Operand.Type)
      S.fail("each element of '{0}' must be one {1}", R.Given.Name,
             S.describe(Operand.Type));
    addLanes(S, "the place", Where, S.I32, Shape.Coordinates, 3, Operands);
  } else {
    Place P = R.Record.Stride ? findMember(S, To, Member, {},
                                           S.getIndex("the index", Where))
                              : findBytes(S, To, Where, {Operand});
    if (P.Runs.size() != 1 || P.Runs[0].Count != 1 || P.Runs[0].BitWidth ||
        P.Runs[0].T != Operand.Type)
      S.fail("the place must hold one whole {0}", S.describe(Operand.Type));
    Operands = locate(S, P, P.Runs.empty() ? 0 : P.Runs[0].Offset);
    Operands.emplace_back();
  }
  Operands.insert(Operands.begin() + 1, S.number(uint32_t(Op)));
  Operands.push_back(Operand);
  return S.give(S.call(OpCode::AtomicBinOp, Operands));
}

Value Builder::count(Resource Buffer, int Step) {
  State &S = *Self;
  S.beginCode("count");
  if (const DeclaredResource &R = S.get(Buffer); !R.Record.HasCounter)
    S.fail("{0} with no counter; declare it with Usage::WithCounter",
           describeKind(R.Record));
  if (Step != 1 && Step != -1)
    S.fail("a counter changes by 1 or -1");
  return S.give(S.call(OpCode::BufferUpdateCounter,
                       {S.getHandle(Buffer), S.number(uint8_t(Step))}));
}

} // namespace dxilgen::build
