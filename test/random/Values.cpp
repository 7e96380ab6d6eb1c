// Random values, and statements that compute.

#include "Program.h"
#include "Writer.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxilgen::random;

std::string Kind::text() const {
  if (Lanes)
    return formatv("<{0} x {1}>", Lanes, lane());
  if (Family == Integer)
    return "i" + utostr(Bits);
  if (Family == Float)
    return Bits == 16 ? "half" : Bits == 32 ? "float" : "double";
  return Family == Pointer ? "ptr" : "{ i32, ptr }";
}

std::string Setting::constant(Kind Ty) {
  if (Ty.Lanes) {
    std::vector<std::string> Lanes;
    for (unsigned I = 0; I != Ty.Lanes; ++I)
      Lanes.push_back(formatv("{0} {1}", Ty.lane(), constant(Ty.lane())));
    return "<" + join(Lanes, ", ") + ">";
  }
  if (Ty.Family == Kind::Float)
    return Random.pick({"0.0", "-0.0", "0.5", "1.0", "-1.5", "2.5", "-7.75",
                        "100.0", "2048.0", "0x7FF0000000000000"});
  APInt Any(Ty.Bits, {Random.bits(), Random.bits(), Random.bits()});
  APInt Least = APInt::getSignedMinValue(Ty.Bits);
  return toString(Random.pick({Any, Any, Any.lshr(Random.below(Ty.Bits)), Least,
                               ~Least, APInt::getAllOnes(Ty.Bits),
                               APInt(Ty.Bits, 0), APInt(Ty.Bits, 1)}),
                  10, /*Signed=*/false);
}

Writer::Writer(Setting &S)
    : Objects(S.Objects), Tables(S.Tables), Hash(number(1)), S(S),
      Random(S.Random) {}

Term Writer::number(uint64_t N, Kind Ty) {
  return {Ty, Ty.Lanes ? formatv("splat ({0} {1})", Ty.lane(), N).str()
                       : utostr(N)};
}

Kind Writer::anyInteger() { return Random.pick(S.Integers); }
Kind Writer::anyFloat() {
  return {Kind::Float, Random.pick({16u, 32u, 32u, 64u})};
}

Kind Writer::anyVector() {
  unsigned Bits = Random.pick({1u, 4u, 8u, 8u, 16u, 24u, 32u, 32u, 64u});
  return {Kind::Integer, Bits,
          Bits < 16 ? Random.pick({4u, 8u, 12u}) : Random.pick({2u, 3u, 4u})};
}

/// LLVM 22 folds and combines bitcasts wrongly if a lane's width is no power of
/// two. So where LLVM judges, the bits take a way that it cannot see through.
Term Writer::regroup(const Term &T, Kind To, bool AsConstant) {
  Kind Whole{Kind::Integer, To.totalBits()};
  std::string Source = AsConstant
                           ? formatv("{0} bitcast ({1} to {0})", To, T).str()
                           : formatv("{0}", T).str();
  auto IsOdd = [](Kind Ty) { return Ty.Lanes && !isPowerOf2_32(Ty.Bits); };
  if (!IsOdd(T.Ty) && !IsOdd(To))
    return add(To, "bitcast {0} to {1}", Source, To);
  Term Result = fresh(To);
  line("{0}{1} = bitcast {2} to {3}", DirectOnly, Result.Name, Source, To);
  for (const char *Step :
       {"{1}.at = getelementptr i32, ptr %in, i32 {4}",
        "{1}.word = load i32, ptr {1}.at", "{1}.bit = icmp ne i32 {1}.word, 0",
        "{1}.bits = bitcast {2} to {3}",
        "{1}.same = select i1 {1}.bit, {3} 1, {3} {1}.bits",
        "{1}.kept = freeze {3} {1}.same", "{1} = bitcast {3} {1}.kept to {5}"})
    line((std::string("{0}") + Step).c_str(), DetourOnly, Result.Name, T, Whole,
         ZeroWord, To);
  return Result;
}

/// Keeps the low bits, or adds some.
Term Writer::convert(const Term &T, Kind To) {
  if (T.Ty == To)
    return T;
  if (T.Ty.totalBits() == To.totalBits())
    return regroup(T, To);
  Kind From{Kind::Integer, T.Ty.totalBits()},
      Into{Kind::Integer, To.totalBits()};
  Term Bits = convert(T, From);
  const char *How =
      From.Bits > Into.Bits ? "trunc" : Random.pick({"zext", "sext"});
  return convert(add(Into, "{0} {1} to {2}", How, Bits, Into), To);
}

/// The bits of a NaN differ between machines.
Term Writer::withoutNaN(const Term &T) {
  Term IsNaN = add(Bool, "fcmp uno {0}, 0.0", T);
  return add(T.Ty, "select {0}, {1} 1.5, {2}", IsNaN, T.Ty, T);
}

Term Writer::anyFloatOrNaN(Kind Ty) {
  return Random.oneIn(2) ? any(Ty) : convert(any({Kind::Integer, Ty.Bits}), Ty);
}

Term Writer::any(Kind Ty) {
  std::vector<Term> Same, Numbers{Hash};
  for (const Term &T : Pool) {
    if (T.Ty == Ty)
      Same.push_back(T);
    if (T.Ty.Family == Kind::Integer)
      Numbers.push_back(T);
  }
  if (!Same.empty() && !Random.oneIn(3))
    return Random.pick(Same);
  if (Ty == Pointer)
    return anyPointer();
  if (Ty == Slice) {
    Term Part = add(Ty, "insertvalue {0} poison, {1}, 1", Ty, any(Pointer));
    return add(Ty, "insertvalue {0}, {1}, 0", Part, any(Word));
  }
  if (Random.oneIn(4))
    return {Ty, S.constant(Ty)};
  if (Ty.Family == Kind::Float && Random.oneIn(2)) {
    Term Whole = add(Ty, "sitofp {0} to {1}", any({Kind::Integer, 12}), Ty);
    return add(Ty, "fmul {0}, 0.125", Whole);
  }
  Term Source = Random.pick(Numbers);
  if (Random.oneIn(2)) {
    Kind Whole{Kind::Integer, unsigned(alignTo(Ty.totalBits(), 32))};
    Term At =
        add(Pointer, "getelementptr i32, ptr %in, i32 {0}", Random.below(48));
    Source = add(Whole, "load {0}, {1}, align 4", Whole, At);
  }
  Term Result = convert(Source, Ty);
  return Ty.Family == Kind::Float ? withoutNaN(Result) : Result;
}

Term Writer::below(unsigned Limit, Kind Ty) {
  if (Limit == 1 || Random.oneIn(3))
    return number(Random.below(Limit), Ty);
  Kind Small = Ty.Bits > 32 ? Ty.withBits(32) : Ty;
  Term Any = any(Small);
  Term Result =
      isPowerOf2_32(Limit)
          ? add(Small, "and {0}, {1}", Any, number(Limit - 1, Small).Name)
          : add(Small, "urem {0}, {1}", Any, number(Limit, Small).Name);
  return Small == Ty ? Result : add(Ty, "zext {0} to {1}", Result, Ty);
}

void Writer::observe(const Term &T) {
  Term Safe = T.Ty.Family == Kind::Float ? withoutNaN(T) : T;
  Pool.push_back(Safe);
  Kind Whole{Kind::Integer, T.Ty.totalBits()};
  Term Bits = convert(Safe, Whole);
  for (unsigned At = 0; At < Whole.Bits; At += 32) {
    Term Part =
        convert(At ? add(Whole, "lshr {0}, {1}", Bits, At) : Bits, Word);
    Term Scaled = add(Word, "mul {0}, 16777619", Hash);
    Hash = add(Word, "add {0}, {1}", Scaled, Part.Name);
  }
}

void Writer::addArithmetic(Kind Ty) {
  Term A = any(Ty), B = any(Ty);
  switch (Random.below(6)) {
  case 0:
  case 1:
    return observe(add(Ty, "{0} {1}, {2}",
                       Random.pick({"add", "sub", "mul", "and", "or", "xor"}),
                       A, B.Name));
  case 2: {
    Term By = below(Ty.Bits, Ty);
    return observe(add(Ty, "{0} {1}, {2}", Random.pick({"shl", "lshr", "ashr"}),
                       A, By.Name));
  }
  case 3: {
    if (Ty.Bits < 3 || (Ty.Lanes && Ty.Bits > 64))
      return observe(A);
    // Neither 0 nor -1.
    Term By = add(Ty, "lshr {0}, {1}", B, number(1, Ty).Name);
    By = add(Ty, "or {0}, {1}", By, number(1, Ty).Name);
    return observe(add(Ty, "{0} {1}, {2}",
                       Random.pick({"udiv", "urem", "sdiv", "srem"}), A,
                       By.Name));
  }
  case 4: {
    Term Holds = add(Ty.withBits(1), "icmp {0} {1}, {2}",
                     Random.pick({"eq", "ne", "ult", "ule", "ugt", "uge", "slt",
                                  "sle", "sgt", "sge"}),
                     A, B.Name);
    observe(Holds);
    return observe(add(Ty, "select {0}, {1}, {2}", Holds, A, B));
  }
  default:
    return addIntegerCall(Ty);
  }
}

void Writer::addIntegerCall(Kind Ty) {
  Term A = any(Ty), B = any(Ty);
  auto Call = [&](const char *Name, const std::string &Operands) {
    observe(add(Ty, "call {0} @llvm.{1}({2})", Ty, Name, Operands));
  };
  switch (Random.below(6)) {
  case 0:
    return Call(Random.pick({"smax", "smin", "umax", "umin", "uadd.sat",
                             "sadd.sat", "usub.sat", "ssub.sat"}),
                formatv("{0}, {1}", A, B));
  case 1:
    return Call(Random.pick({"abs", "ctlz", "cttz"}),
                formatv("{0}, i1 false", A));
  case 2:
    return Call(
        Random.pick({"ctpop", "bitreverse", Ty.Bits % 16 ? "ctpop" : "bswap"}),
        formatv("{0}", A));
  case 3: {
    Term By = any(Ty);
    return Call(Random.pick({"fshl", "fshr"}),
                formatv("{0}, {1}, {2}", A, B, By));
  }
  case 4: {
    Term By = below(Ty.Bits, Ty);
    return Call(Random.pick({"sshl.sat", "ushl.sat"}),
                formatv("{0}, {1}", A, By));
  }
  default:
    std::string Pair = formatv("{{{0}, {1}}", Ty, Ty.withBits(1));
    Term Both = add(
        Ty, "call {0} @llvm.{1}.with.overflow({2}, {3})", Pair,
        Random.pick({"uadd", "sadd", "usub", "ssub", "umul", "smul"}), A, B);
    observe(add(Ty, "extractvalue {0} {1}, 0", Pair, Both.Name));
    observe(add(Ty.withBits(1), "extractvalue {0} {1}, 1", Pair, Both.Name));
  }
}

void Writer::addVectorStatement() {
  Kind Ty = anyVector();
  if (Random.oneIn(3))
    return addArithmetic(Ty);
  Term A = any(Ty);
  switch (Random.below(5)) {
  case 0: {
    Term Lane = any(Ty.lane());
    return observe(
        add(Ty, "insertelement {0}, {1}, {2}", A, Lane, below(Ty.Lanes)));
  }
  case 1: {
    std::vector<std::string> Mask;
    for (unsigned I = 0; I != Ty.Lanes; ++I)
      Mask.push_back("i32 " + utostr(Random.below(2 * Ty.Lanes)));
    return observe(add(Ty, "shufflevector {0}, {1}, <{2} x i32> <{3}>", A,
                       any(Ty), Ty.Lanes, join(Mask, ", ")));
  }
  case 2:
    return observe(add(
        Ty.lane(), "call {0} @llvm.vector.reduce.{1}({2})", Ty.lane(),
        Random.pick({"add", "mul", "and", "or", "xor", "smax", "umin"}), A));
  default:
    std::vector<Kind> Shapes;
    for (unsigned Bits : {1, 3, 8, 12, 16, 24, 32, 48, 64})
      if (Ty.totalBits() % Bits == 0 && Ty.totalBits() / Bits <= 32)
        Shapes.push_back({Kind::Integer, Bits, Ty.totalBits() / Bits});
    Kind To = Random.pick(Shapes);
    Term Regrouped =
        Random.oneIn(4) ? regroup({Ty, S.constant(Ty)}, To, /*AsConstant=*/true)
                        : convert(A, To);
    observe(
        add(To.lane(), "extractelement {0}, {1}", Regrouped, below(To.Lanes)));
  }
}

/// Only what has one right answer on every machine.
void Writer::addFloatStatement() {
  Kind Ty = anyFloat();
  Term A = any(Ty), B = any(Ty);
  switch (Random.below(8)) {
  case 0:
  case 1:
    return observe(add(Ty, "{0} {1}, {2}",
                       Random.pick({"fadd", "fsub", "fmul"}), A, B.Name));
  case 2: {
    Term Other = anyFloatOrNaN(Ty);
    observe(add(Bool, "fcmp {0} {1}, {2}",
                Random.pick({"oeq", "one", "olt", "uge", "une", "ord"}), A,
                Other.Name));
    return observe(
        add(Bool, "call i1 @llvm.is.fpclass({0}, i32 {1})", Other,
            Random.pick({3u, 0x108u, 0x204u, Random.below(256) * 4})));
  }
  case 3: {
    Kind To = anyFloat();
    if (To == Ty)
      return observe(add(Ty, "fneg {0}", A));
    return observe(add(To, "{0} {1} to {2}",
                       To.Bits < Ty.Bits ? "fptrunc" : "fpext", A, To));
  }
  case 4: {
    Kind Whole{Kind::Integer, Random.pick({1u, 8u, 16u, 20u, 32u, 64u})};
    Term Source = any(Whole);
    observe(add(Ty, "{0} {1} to {2}", Random.pick({"sitofp", "uitofp"}), Source,
                Ty));
    Source = anyFloatOrNaN(Ty);
    return observe(add(Whole, "call {0} @llvm.{1}.sat({2})", Whole,
                       Random.pick({"fptosi", "fptoui"}), Source));
  }
  case 5:
    return observe(add(Ty, "call {0} @llvm.{1}({2}, {3})", Ty,
                       Random.pick({"copysign", "maximum", "minimum",
                                    "maximumnum", "minimumnum"}),
                       A, B));
  case 6:
    // DXIL cannot round a double.
    return observe(add(Ty, "call {0} @llvm.{1}({2})", Ty,
                       Ty.Bits == 64
                           ? "fabs"
                           : Random.pick({"fabs", "floor", "ceil", "trunc",
                                          "round", "roundeven"}),
                       A));
  default:
    Term Size = add(Ty, "call {0} @llvm.fabs({1})", Ty, A);
    Term IsSmall = add(Bool, "fcmp olt {0}, 2048.0", Size);
    Term Small = add(Ty, "select {0}, {1}, {2} -2.5", IsSmall, A, Ty);
    observe(add(Word, "call i32 @llvm.{0}({1})",
                Random.pick({"lround", "lrint"}), Small));
    Term Both = add(Ty, "call {{{0}, i32} @llvm.frexp({1})", Ty, Small);
    observe(add(Ty, "extractvalue {{{0}, i32} {1}, 0", Ty, Both.Name));
    observe(add(Word, "extractvalue {{{0}, i32} {1}, 1", Ty, Both.Name));
  }
}

void Writer::addStatement() {
  switch (Random.below(16)) {
  case 0:
  case 1:
  case 2:
  case 3:
    return addArithmetic(anyInteger());
  case 4:
  case 5:
    return addVectorStatement();
  case 6:
    return addFloatStatement();
  case 7:
  case 8:
  case 9:
    return addAccess();
  case 10:
    return addTableAccess();
  case 11:
    return addCopy();
  case 12:
    return Random.oneIn(2) ? addAtomic() : addNarrowStore();
  default:
    return addPointerStatement();
  }
}
