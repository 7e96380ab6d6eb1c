// Reads, writes and samples textures and typed buffers.

#include "State.h"

namespace dxilgen::build {

void addLanes(State &S, std::string_view What, Value V, TypeId T,
              unsigned Count, unsigned Slots, Lanes &Out) {
  if (Count)
    code::append(Out, S.expect(What, V, T, Count));
  Out.resize(Out.size() + Slots - Count);
}

Lanes joinWords(State &S, const Lanes &Words, TypeId T) {
  Lanes Numbers;
  for (size_t I = 0; I != Words.size(); I += 2) {
    if (S.M.Types[T].isFloat()) {
      Numbers.push_back(S.call(OpCode::MakeDouble, {Words[I], Words[I + 1]}));
      continue;
    }
    TypedValue High =
        S.infer(InstKind::Shl,
                {S.cast(InstKind::ZExt, Words[I + 1], T), S.constant(T, 32)});
    Numbers.push_back(
        S.infer(InstKind::Or, {High, S.cast(InstKind::ZExt, Words[I], T)}));
  }
  return Numbers;
}

Lanes splitWords(State &S, const Lanes &Numbers) {
  Lanes Words;
  for (TypedValue N : Numbers) {
    if (S.M.Types[N.Type].isFloat()) {
      TypedValue Pair = S.call(OpCode::SplitDouble, {N});
      Words.insert(Words.end(), {S.extract(Pair, 0), S.extract(Pair, 1)});
      continue;
    }
    TypedValue High = S.infer(InstKind::LShr, {N, S.constant(N.Type, 32)});
    Words.insert(Words.end(), {S.cast(InstKind::Trunc, N, S.I32),
                               S.cast(InstKind::Trunc, High, S.I32)});
  }
  return Words;
}

/// Calls \p Op, and takes an \p Item from the first fields of its result.
static Lanes fetch(State &S, OpCode Op, const Lanes &Operands, DataType Item) {
  TypeId T = S.getScalar(Item);
  bool IsWide = S.M.Types[T].width() == 64;
  TypedValue Result = S.call(Op, Operands, {IsWide ? S.I32 : T});
  Lanes Fields;
  for (uint32_t I = 0; I != uint32_t(Item.Count << IsWide); ++I)
    Fields.push_back(S.extract(Result, I));
  return IsWide ? joinWords(S, Fields, T) : Fields;
}

static bool isBuffer(const DeclaredResource &R) {
  return R.Record.Kind == spec::ResourceKind::TypedBuffer;
}

static void addPlace(State &S, const DeclaredResource &R, Value Where,
                     Lanes &Operands) {
  addLanes(S, isBuffer(R) ? "the index" : "the texel's place", Where, S.I32,
           getShape(R.Record.Kind).Coordinates, isBuffer(R) ? 2 : 3, Operands);
}

Lanes loadTexel(State &S, Resource From, Value Where, Value Detail) {
  const DeclaredResource &R = S.get(From);
  Lanes Operands{S.getHandle(From)};
  if (!isBuffer(R)) {
    S.fail(checkTexelDetail(R.Record, /*IsStore=*/false, bool(Detail)));
    Operands.push_back(Detail ? S.getIndex("the level or the sample", Detail)
                       : R.Record.Class == spec::ResourceClass::SRV
                           ? S.number(0)
                           : TypedValue());
  }
  addPlace(S, R, Where, Operands);
  Operands.resize(Operands.size() + (isBuffer(R) ? 0 : 3));
  return fetch(S, isBuffer(R) ? OpCode::BufferLoad : OpCode::TextureLoad,
               Operands, R.Given.Item);
}

void storeTexel(State &S, Resource To, Value Where, Value V, Value Sample) {
  const DeclaredResource &R = S.get(To);
  S.fail(checkTexelDetail(R.Record, /*IsStore=*/true, bool(Sample)));
  Lanes Operands{S.getHandle(To)};
  addPlace(S, R, Where, Operands);
  TypeId T = S.getScalar(R.Given.Item);
  Lanes Components = S.expect(format("the value for '{0}'", R.Given.Name), V, T,
                              R.Given.Item.Count);
  if (S.M.Types[T].width() == 64)
    Components = splitWords(S, Components);
  // A texel is always written as four components.
  Components.resize(4, TypedValue(Components[0]));
  code::append(Operands, Components);
  Operands.push_back(S.number(0xF));
  if (Sample)
    Operands.push_back(S.getIndex("the sample", Sample));
  S.call(isBuffer(R) ? OpCode::BufferStore
         : Sample    ? OpCode::TextureStoreSample
                     : OpCode::TextureStore,
         Operands);
}

Value Builder::sample(Resource Texture, Resource Sampler, Value Where,
                      const SampleOptions &O) {
  State &S = *Self;
  S.beginCode("sample");
  auto GetFloat = [&](const char *What, Value V) {
    return V ? S.expect(What, V, S.F32, 1)[0] : TypedValue();
  };
  TypedValue Level = GetFloat("the level", O.Level);
  const DeclaredResource &R = S.get(Texture);
  OpCode Op{};
  if (S.fail(chooseSample(R.Record, S.get(Sampler).Record, findGiven(O),
                          S.M.findReal(Level.V) == 0.0)
                 .moveInto(Op)))
    return {PoisonId};

  const spec::ResourceShape &Shape = getShape(R.Record.Kind);
  Lanes Operands{S.getHandle(Texture), S.getHandle(Sampler)};
  addLanes(
      S,
      format("the place in {0} '{1}'", spec::getName(Shape.Kind), R.Given.Name),
      Where, S.F32, Shape.Coordinates, 4, Operands);
  addLanes(S, "the offset",
           O.Offset ? O.Offset
                    : S.give(Lanes(std::max(Shape.Offsets, 1u), S.number(0))),
           S.I32, Shape.Offsets, 3, Operands);
  for (TypedValue Number :
       {GetFloat("the reference", O.Compare),
        Op == OpCode::SampleCmpLevelZero ? TypedValue() : Level,
        GetFloat("the bias", O.Bias)})
    if (Number.V)
      Operands.push_back(Number);
  if (O.GradientX || O.GradientY)
    for (Value Gradient : {O.GradientX, O.GradientY})
      addLanes(S, "each gradient", Gradient, S.F32, Shape.Gradients, 3,
               Operands);
  if (!O.Level)
    Operands.push_back(GetFloat("the clamp", O.Clamp));
  return S.give(fetch(
      S, Op, Operands,
      {R.Given.Item.Component, O.Compare ? uint8_t(1) : R.Given.Item.Count}));
}

} // namespace dxilgen::build
