// Random pointers, and statements that use them.

#include "Program.h"
#include "Writer.h"

using namespace llvm;
using namespace dxilgen::random;

void Writer::addLocal() {
  Term Local =
      add(Pointer, "alloca {0}, align 16",
          Random.pick({"[64 x i8]", "[16 x float]", "[4 x <4 x i32>]",
                       "[8 x i64]", "[4 x { i8, i16, i32, double }]"}));
  if (Random.oneIn(2))
    line("call void @llvm.memset({0}, {1}, i32 {2}, i1 false)", Local,
         any({Kind::Integer, 8}), ObjectSize);
  else
    line("call void @llvm.memcpy(ptr align 16 {0}, ptr align 4 %in, i32 {1}, "
         "i1 false)",
         Local.Name, ObjectSize);
  Objects.push_back(Local);
  Record = add(Pointer, "alloca {0}, align 16",
               Random.pick({"[32 x i8]", "[2 x <4 x float>]",
                            "[2 x { i8, i16, i32, double }]"}));
  line("call void @llvm.memcpy(ptr align 16 {0}, ptr align 4 %in, i32 {1}, i1 "
       "false)",
       Record.Name, RecordSize);
}

void Writer::addRecordAccess() {
  Kind Ty = Random.pick(S.Stored);
  unsigned Size = Ty.totalBits() / 8;
  // LLVM's SROA would make of other lanes the casts that it folds wrongly.
  if (Record.Name.empty() || Size > RecordSize ||
      (Ty.Lanes && !isPowerOf2_32(Ty.Bits)))
    return;
  auto Place = [&] {
    unsigned Step = Random.pick({1u, 4u, 4u, unsigned(MinAlign(Size, 16))});
    return add(Pointer, "getelementptr i8, {0}, i32 {1}", Record,
               Step * Random.below((RecordSize - Size) / Step + 1));
  };
  Term At = Place();
  if (Random.oneIn(5))
    line("call void @llvm.memmove({0}, {1}, i32 {2}, i1 false)", At, Place(),
         Size);
  else if (Random.oneIn(2))
    line("store {0}, {1}, align 1", any(Ty), At);
  else
    observe(add(Ty, "load {0}, {1}, align 1", Ty, At));
}

/// \p Base plus a multiple of \p Alignment that is at most \p Room.
Term Writer::offset(const Term &Base, unsigned Room, unsigned Alignment) {
  Term Index = below(Room / Alignment + 1);
  const char *Flags = Random.pick({"", "inbounds"});
  if (Random.oneIn(2))
    return add(Pointer, "getelementptr {0} [{1} x i8], {2}, {3}", Flags,
               Alignment, Base, Index);
  // These bits leave by the top.
  if (Alignment > 1 && Random.oneIn(2))
    Index = add(Word, "or {0}, {1}", Index, (1ULL << 32) / Alignment);
  Term Bytes = add(Word, "mul {0}, {1}", Index, Alignment);
  return add(Pointer, "getelementptr {0} i8, {1}, {2}", Flags, Base, Bytes);
}

Term Writer::anyPointer() {
  if (Random.oneIn(3)) {
    Term Which = any(Bool), First = any(Pointer);
    return add(Pointer, "select {0}, {1}, {2}", Which, First, anyPointer());
  }
  return offset(Random.pick(Objects), ObjectSize / 2, S.PointerAlignment);
}

Term Writer::place(unsigned Size, unsigned Alignment, bool IsWritten) {
  if (Alignment <= S.PointerAlignment && Size <= ObjectSize / 2 &&
      Random.oneIn(2))
    return offset(any(Pointer), ObjectSize / 2 - Size, Alignment);
  return offset(
      Random.pick(IsWritten || !Random.oneIn(3) ? Objects : S.ConstantObjects),
      ObjectSize - Size, Alignment);
}

void Writer::addAccess() {
  for (unsigned Rest = Random.below(3); Rest--;)
    addRecordAccess();
  Kind Ty = Random.pick(S.Stored);
  unsigned Size = Ty.totalBits() / 8;
  unsigned Natural = MinAlign(Size, 16);
  unsigned Alignment =
      Random.pick({Natural, Natural, std::min(Natural, 4u), 1u});
  bool IsStore = Random.oneIn(2);
  Term At =
      !Texel.empty() && Size <= Buffers::TypedStride && Random.oneIn(6)
          ? offset({Pointer, Texel}, Buffers::TypedStride - Size, Alignment)
          : place(Size, Alignment, IsStore);
  if (IsStore)
    line("store {0}, {1}, align {2}", any(Ty), At, Alignment);
  else
    observe(add(Ty, "load {0}, {1}, align {2}", Ty, At, Alignment));
}

void Writer::addTableAccess() {
  Table T = Random.pick(Tables);
  Term At = add(Pointer, "getelementptr [{0} x {1}], ptr {2}, i32 0, {3}",
                T.Size, T.Element, T.Name, below(T.Size));
  if (!T.IsConstant && Random.oneIn(2))
    return line("store {0}, {1}, align 1", any(T.Element), At);
  Term Value = add(T.Element, "load {0}, {1}, align 1", T.Element, At);
  if (T.Element == Pointer || T.Element == Slice)
    Pool.push_back(Value);
  else
    observe(Value);
}

void Writer::addCopy() {
  unsigned Step = Random.pick({1u, 2u, 4u, 4u, 8u});
  unsigned Most = Step * (1 + Random.below(40 / Step));
  Term Length = number(Most);
  if (Random.oneIn(2))
    Length = add(Word, "mul {0}, {1}", below(Most / Step + 1), Step);
  Term To = place(Most, Step, true);
  if (Random.oneIn(4))
    return line("call void @llvm.memset(ptr align {0} {1}, {2}, {3}, i1 false)",
                Step, To.Name, any({Kind::Integer, 8}), Length);
  Term From = place(Most, Step, false);
  if (Random.oneIn(2)) {
    Term Object = Random.pick(Objects);
    To = offset(Object, ObjectSize - Most, Step);
    From = offset(Object, ObjectSize - Most, Step);
  }
  line("call void @llvm.memmove(ptr align {0} {1}, ptr align {0} {2}, {3}, i1 "
       "false)",
       Step, To.Name, From.Name, Length);
}

void Writer::addAtomic() {
  Kind Ty{Kind::Integer,
          Random.pick({8u, 16u, 32u, 32u, S.Has64BitAtomics ? 64u : 32u})};
  Term At = place(Ty.Bits / 8, Ty.Bits / 8, true), Operand = any(Ty);
  if (!Random.oneIn(4))
    return observe(
        add(Ty, "atomicrmw {0} {1}, {2} monotonic",
            Random.pick({"xchg", "add", "sub", "and", "nand", "or", "xor",
                         "max", "umin", "uinc_wrap", "usub_sat"}),
            At, Operand));
  Term Expected = Random.oneIn(2) ? any(Ty) : add(Ty, "load {0}, {1}", Ty, At);
  Term Both = add(Ty, "cmpxchg {0}, {1}, {2} monotonic monotonic", At, Expected,
                  Operand);
  observe(add(Ty, "extractvalue {{{0}, i1} {1}, 0", Ty, Both.Name));
  observe(add(Bool, "extractvalue {{{0}, i1} {1}, 1", Ty, Both.Name));
}

void Writer::addNarrowStore() {
  Kind Byte{Kind::Integer, 8};
  if (Random.oneIn(2)) {
    // The other bits of an i1's byte are unspecified, so the byte is then set.
    Term At = place(1, 1, true);
    line("store {0}, {1}, align 1", any(Bool), At);
    observe(add(Bool, "load i1, {0}, align 1", At));
    return line("store {0}, {1}", any(Byte), At);
  }
  // A bit-field of a variable that starts undefined.
  Term Local = add(Pointer, "alloca i32");
  Term Rest = add(Word, "and {0}, -256", add(Word, "load i32, {0}", Local));
  Term Field = add(Word, "zext {0} to i32", any(Byte));
  line("store {0}, {1}", add(Word, "or {0}, {1}", Rest, Field.Name), Local);
  observe(add(Byte, "trunc {0} to i8", add(Word, "load i32, {0}", Local)));
}

void Writer::addPointerStatement() {
  Term P = any(Pointer);
  Kind Long{Kind::Integer, 64};
  switch (Random.below(8)) {
  case 0:
    return observe(add(Bool, "icmp {0} {1}, {2}", Random.pick({"eq", "ne"}), P,
                       any(Pointer).Name));
  case 1: {
    Term A = offset(P, 16, 1), B = offset(P, 16, 1);
    observe(add(Bool, "icmp {0} {1}, {2}", Random.pick({"ult", "uge", "eq"}), A,
                B.Name));
    A = add(Word, "ptrtoint {0} to i32", A);
    B = add(Word, "ptrtoint {0} to i32", B);
    observe(add(Word, "sub {0}, {1}", A, B.Name));
    return observe(add(Word, "and {0}, 15", A));
  }
  case 2: {
    Term Maybe = add(Pointer, "select {0}, ptr null, {1}", any(Bool), P);
    Term IsNull = add(Bool, "icmp eq {0}, null", Maybe);
    observe(IsNull);
    return Pool.push_back(
        add(Pointer, "select {0}, {1}, {2}", IsNull, any(Pointer), Maybe));
  }
  case 3:
    return Pool.push_back(add(Pointer, "freeze {0}", P));
  case 4:
    return Pool.push_back(add(Pointer, "inttoptr {0} to ptr",
                              add(Long, "ptrtoint {0} to i64", P)));
  case 5:
  case 6:
    if (!S.Functions.empty()) {
      Term Argument = any(Word);
      Pool.push_back(add(Slice, "call {0} {1}(ptr %in, {2}, {3})", Slice,
                         Random.pick(S.Functions), Argument, P));
    }
    [[fallthrough]];
  default:
    Term Both =
        !Pool.empty() && Pool.back().Ty == Slice ? Pool.back() : any(Slice);
    observe(add(Word, "extractvalue {0}, 0", Both));
    Pool.push_back(add(Pointer, "extractvalue {0}, 1", Both));
  }
}
