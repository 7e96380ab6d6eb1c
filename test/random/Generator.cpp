// Makes a whole program: its globals, its functions and their control flow.

#include "Program.h"
#include "Writer.h"
#include "dxilgen/Lowering/Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::random;

namespace {

/// Blocks that branch anywhere, until their fuel runs out. Each takes the same
/// list of values from the one before, by phis or through variables.
class FlowWriter {
public:
  FlowWriter(Setting &S, Writer &W) : S(S), Random(S.Random), W(W) {}

  /// Continues the block %entry, and leaves the writer in the last block.
  void write(unsigned Count) {
    Carried = {Word, Word, Pointer};
    for (int Rest = Random.below(4); Rest--;)
      Carried.push_back(Random.pick(
          {Random.pick(S.Integers), Random.pick(S.Stored), Pointer, Slice}));
    if (Random.oneIn(3))
      for (Kind Ty : Carried)
        Variables.push_back(W.add(Pointer, "alloca {0}", Ty));
    Blocks.resize(Count + 1);
    std::vector<Term> Dominating = W.Pool;
    Fuel = Writer::number(5 + Random.below(12));
    std::vector<Term> Passed = leave();
    W.line("br label {0}", edge("%entry", 0, Passed));
    std::string Entry = std::move(W.Text);

    for (unsigned I = 0; I != Count + 1; ++I) {
      W.Text.clear();
      W.Pool = Dominating;
      enter(Blocks[I]);
      if (I != Count)
        writeBody(I);
      Blocks[I].Text = std::move(W.Text);
    }
    // In any order, so that some values are used before they are defined.
    std::vector<unsigned> Order;
    for (unsigned I = 0; I != Count; ++I)
      Order.insert(Order.begin() + Random.below(I + 1), I);
    Order.push_back(Count);
    W.Text = Entry;
    for (unsigned I : Order)
      print(I);
  }

private:
  struct Block {
    std::vector<Term> Phis;
    std::vector<std::pair<std::string, std::vector<Term>>> Edges;
    std::string Text;
  };

  void enter(Block &B) {
    for (auto [I, Ty] : enumerate(Carried))
      W.Pool.push_back(Variables.empty()
                           ? B.Phis.emplace_back(W.fresh(Ty))
                           : W.add(Ty, "load {0}, {1}", Ty, Variables[I]));
    W.Hash = W.Pool.end()[-Carried.size()];
    Fuel = W.Pool.end()[1 - Carried.size()];
  }

  std::vector<Term> leave() {
    std::vector<Term> Passed{W.Hash, Fuel};
    for (Kind Ty : drop_begin(Carried, 2))
      Passed.push_back(W.any(Ty));
    for (auto [Value, Variable] : zip(Passed, Variables))
      W.line("store {0}, {1}", Value, Variable);
    return Passed;
  }

  std::string edge(const std::string &From, unsigned To,
                   const std::vector<Term> &Passed) {
    Blocks[To].Edges.push_back({From, Passed});
    return "%b" + utostr(To);
  }

  /// What the optimiser cannot prove dead, though it would be an error to run.
  void writeDeadEnd(std::string &Here) {
    Term At = W.add(Pointer, "getelementptr i32, ptr %in, i32 {0}", ZeroWord);
    Term Never =
        W.add(Bool, "icmp ne {0}, 0", W.add(Word, "load i32, {0}", At));
    W.line("br {0}, label {1}.dead, label {1}.live\n{2}.dead:", Never, Here,
           Here.substr(1));
    if (Random.oneIn(2)) {
      W.line("call void @llvm.trap()\nunreachable");
    } else {
      Term Past = W.add(Pointer, "getelementptr i8, {0}, i32 4096",
                        Random.pick(W.Objects));
      W.line("store i32 1, {0}\nbr label {1}.live", Past, Here);
    }
    Here += ".live";
    W.line("{0}:", Here.substr(1));
  }

  void writeBody(unsigned Number) {
    std::string Here = "%b" + utostr(Number);
    for (int Rest = Random.below(4); Rest--;)
      W.addStatement();
    if (Random.oneIn(8))
      writeDeadEnd(Here);

    std::vector<unsigned> Targets{Number + 1};
    for (int Rest = Random.pick({0, 1, 1, 1, 2, 3}); Rest--;)
      Targets.push_back(Random.below(Blocks.size() - 1));
    std::swap(Targets[0], Targets[Random.below(Targets.size())]);
    Fuel = W.add(Word, "sub {0}, 1", Fuel);
    std::vector<Term> Passed = leave();
    if (*min_element(Targets) <= Number) {
      Term IsSpent = W.add(Bool, "icmp slt {0}, 0", Fuel);
      W.line("br {0}, label {1}, label {2}.on", IsSpent,
             edge(Here, Blocks.size() - 1, Passed), Here);
      Here += ".on";
      W.line("{0}:", Here.substr(1));
    }
    std::vector<std::string> Labels;
    for (unsigned To : Targets)
      Labels.push_back("label " + edge(Here, To, Passed));
    writeBranch(Here, Labels);
  }

  void writeBranch(const std::string &Here, ArrayRef<std::string> Labels) {
    if (Labels.size() == 1)
      return W.line("br {0}", Labels[0]);
    if (Labels.size() == 2 && !Random.oneIn(4))
      return W.line("br {0}, {1}, {2}", W.any(Bool), Labels[0], Labels[1]);
    Kind Ty{Kind::Integer, Random.pick({4u, 8u, 16u, 32u, 32u, 64u, 96u})};
    // Wide labels differ only in their upper bits.
    unsigned Shift = Ty.Bits > 32 ? 40 : 0;
    Term Which = W.add(Ty, "shl {0}, {1}", W.below(Labels.size(), Ty), Shift);
    bool HasDeadDefault = Random.oneIn(3);
    std::string Cases;
    for (auto [I, Label] : enumerate(Labels.drop_back(!HasDeadDefault)))
      Cases += formatv("{0} {1}, {2} ", Ty, I << Shift, Label);
    W.line("switch {0}, {1} [{2}]", Which,
           HasDeadDefault ? "label " + Here + ".none" : Labels.back(), Cases);
    if (HasDeadDefault)
      W.line("{0}.none:\nunreachable", Here.substr(1));
  }

  void print(unsigned Number) {
    W.line("b{0}:", Number);
    for (auto [I, Phi] : enumerate(Blocks[Number].Phis)) {
      std::vector<std::string> Incoming;
      for (const auto &[From, Passed] : Blocks[Number].Edges)
        Incoming.push_back(formatv("[{0}, {1}]", Passed[I].Name, From));
      W.line("{0} = phi {1} {2}", Phi.Name, Phi.Ty, join(Incoming, ", "));
    }
    W.Text += Blocks[Number].Text;
  }

  Setting &S;
  Dice &Random;
  Writer &W;
  /// The hash and the fuel come first.
  std::vector<Kind> Carried;
  std::vector<Term> Variables;
  std::vector<Block> Blocks;
  Term Fuel;
};

void chooseTypes(Setting &S) {
  Dice &Random = S.Random;
  S.PointerAlignment = Random.pick({1u, 2u, 4u, 4u, 8u, 16u});
  for (int I = 0; I != 3; ++I)
    S.Integers.push_back(
        {Kind::Integer, Random.pick({1u, 2u, 7u, 8u, 13u, 16u, 24u, 32u, 32u,
                                     33u, 48u, 64u, 64u, 65u, 96u, 128u})});
  for (int Rest = 1 + Random.below(3); Rest--;)
    S.Stored.push_back(Random.pick<Kind>({{Kind::Integer, 8},
                                          {Kind::Integer, 16},
                                          {Kind::Integer, 24},
                                          Word,
                                          Word,
                                          {Kind::Integer, 64},
                                          {Kind::Integer, 128},
                                          {Kind::Float, 16},
                                          {Kind::Float, 32},
                                          {Kind::Float, 64},
                                          {Kind::Integer, 1, 16},
                                          {Kind::Integer, 8, 4},
                                          {Kind::Integer, 16, 3},
                                          {Kind::Integer, 24, 4},
                                          {Kind::Integer, 32, 4},
                                          {Kind::Integer, 64, 2}}));
}

std::string writeArray(Setting &S, Kind Element, unsigned Size) {
  std::vector<std::string> Items;
  for (unsigned I = 0; I != Size; ++I)
    Items.push_back(formatv("{0} {1}", Element, S.constant(Element)));
  return formatv("[{0} x {1}] [{2}]", Size, Element, join(Items, ", "));
}

std::string writeGlobals(Setting &S) {
  Dice &Random = S.Random;
  std::string Text;
  for (const char *Name : {"@object", "@constant"}) {
    bool IsConstant = Name == StringRef("@constant");
    Kind Element = Random.pick<Kind>({{Kind::Integer, 8},
                                      {Kind::Integer, 16},
                                      {Kind::Float, 32},
                                      {Kind::Integer, 64},
                                      {Kind::Integer, 1, 32},
                                      {Kind::Integer, 4, 8},
                                      {Kind::Integer, 32, 4}});
    Text +=
        formatv("{0} = internal {1} {2}, align 16\n", Name,
                IsConstant ? "constant" : "global",
                writeArray(S, Element, 8 * ObjectSize / Element.totalBits()));
    (IsConstant ? S.ConstantObjects : S.Objects).push_back({Pointer, Name});
  }
  S.ConstantObjects.push_back({Pointer, "%in"});
  for (const char *Name : {"@first", "@second"}) {
    Table T{Name,
            Random.pick<Kind>({Bool,
                               Random.pick(S.Integers),
                               Random.pick(S.Stored),
                               {Kind::Integer, 3, 5}}),
            1 + Random.below(5), Random.oneIn(2)};
    Text += formatv("{0} = internal {1} {2}\n", Name,
                    T.IsConstant ? "constant" : "global",
                    writeArray(S, T.Element, T.Size));
    S.Tables.push_back(T);
  }
  if (Random.oneIn(4)) {
    Text += "@pointers = internal constant [2 x ptr] [ptr @object, ptr "
            "getelementptr (i8, ptr @object, i32 16)]\n";
    S.Tables.push_back({"@pointers", Pointer, 2, /*IsConstant=*/true});
  }
  return Text +
         "@shared = internal addrspace(3) global [16 x i32] undef, align 16\n"
         "@unused = internal constant { ptr, ptr } { ptr @first, ptr @unused "
         "}\n";
}

/// It has no variable of its own that a pointer could outlive.
std::string writeCallee(Setting &S) {
  Writer W(S);
  W.Pool = {{Word, "%x"}, {Pointer, "%p"}};
  if (S.Random.oneIn(3))
    FlowWriter(S, W).write(2);
  for (int Rest = 1 + S.Random.below(2); Rest--;)
    W.addStatement();
  Term Result =
      W.add(Slice, "insertvalue {0} poison, {1}, 1", Slice, W.any(Pointer));
  W.line("ret {0}", W.add(Slice, "insertvalue {0}, {1}, 0", Result, W.Hash));
  S.Functions.push_back("@f" + utostr(S.Functions.size()));
  return formatv(
      "define internal {0} {1}(ptr %in, i32 %x, ptr %p) {{\nentry:\n{2}}\n",
      Slice, S.Functions.back(), W.Text);
}

std::string writeCompute(Setting &S) {
  Dice &Random = S.Random;
  Writer W(S);
  W.Texel = "%texel";
  if (Random.oneIn(2))
    W.Objects.push_back({Pointer, "%out"});
  if (Random.oneIn(3))
    W.Objects.push_back({Pointer, "%element"});
  size_t FirstHidden = W.Objects.size();
  W.addLocal();
  if (Random.oneIn(3)) {
    W.Objects.push_back(
        W.add(Pointer, "addrspacecast ptr addrspace(3) @shared to ptr"));
    W.line("call void @llvm.memset(ptr align 16 {0}, i8 90, i32 {1}, i1 false)",
           W.Objects.back().Name, ObjectSize);
  }
  if (Random.oneIn(4)) {
    Kind Element = Random.pick({Pointer, Slice});
    Term Slots = W.add(Pointer, "alloca [2 x {0}]", Element);
    for (unsigned I = 0; I != 2; ++I) {
      Term At =
          W.add(Pointer, "getelementptr {0}, {1}, i32 {2}", Element, Slots, I);
      W.line("store {0}, {1}", W.any(Element), At);
    }
    W.Tables.push_back({Slots.Name, Element, 2, /*IsConstant=*/false});
  }
  FlowWriter(S, W).write(1 + Random.below(6));

  // Reading a variable whole decides its word, so not all are read.
  unsigned At = ObjectSize;
  for (const Term &Object : concat<const Term>(
           S.Objects, ArrayRef(W.Objects).drop_front(FirstHidden)))
    if (At < Buffers::Size - ObjectSize && !Random.oneIn(4)) {
      Term To = W.add(Pointer, "getelementptr i8, ptr %out, i32 {0}", At);
      W.line("call void @llvm.memcpy(ptr align 16 {0}, ptr align 16 {1}, i32 "
             "{2}, i1 false)",
             To.Name, Object.Name, ObjectSize);
      At += ObjectSize;
    }
  W.line(
      "store {0}, {1}", W.Hash,
      W.add(Pointer, "getelementptr i8, ptr %out, i32 {0}", Buffers::Size - 4));
  return "define void @compute(ptr %in, ptr %out, ptr %element, ptr %texel) "
         "{\nentry:\n" +
         W.Text + "ret void\n}\n";
}

std::string writeShader(unsigned Model, bool Native16Bit,
                        bool HasLongPointers) {
  std::string Layout = DefaultDataLayout;
  if (HasLongPointers)
    Layout = "e-p:64:64-i64:64-n8:16:32:64";
  std::string Text =
      formatv("target datalayout = \"{0}\"\n"
              "target triple = \"dxil-pc-shadermodel6.{1}-compute\"\n"
              "!llvm.module.flags = !{{!0}\n!0 = !{{i32 1, "
              "!\"dx.nativelowprec\", i32 {2}}\n"
              "define void @main() \"hlsl.shader\"=\"compute\" "
              "\"hlsl.numthreads\"=\"1,1,1\" {{\n",
              Layout, Model, int(Native16Bit));
  const char *Types[] = {"RawBuffer\", i8, 0, 0", "RawBuffer\", i8, 1, 0",
                         "RawBuffer\", [16 x i32], 1, 0",
                         "TypedBuffer\", <4 x i32>, 1, 0, 0"};
  for (unsigned I = 0; I != Buffers::Count; ++I)
    Text += formatv(
        "%h{0} = call target(\"dx.{1}) @llvm.dx.resource.handlefrombinding(i32 "
        "0, i32 {2}, i32 1, i32 0, ptr null)\n"
        "%p{0} = call ptr @llvm.dx.resource.getpointer(target(\"dx.{1}) %h{0}, "
        "i32 {3})\n",
        I, Types[I], I ? I - 1 : 0, I / 2);
  return Text + "call void @compute(ptr %p0, ptr %p1, ptr %p2, ptr %p3)\nret "
                "void\n}\n";
}

std::string keepLines(StringRef Both, char Kept, char Dropped) {
  std::string Text;
  for (StringRef Line : split(Both, '\n'))
    if (!Line.starts_with(Dropped))
      Text += Line.drop_front(Line.starts_with(Kept)).str() + "\n";
  return Text;
}

} // namespace

Program random::generate(uint64_t Seed) {
  Setting S{Dice(Seed)};
  Dice &Random = S.Random;
  Program P;
  unsigned Model = Random.pick({0u, 2u, 3u, 6u, 6u, 8u});
  bool Native16Bit = Model >= 2 && Random.oneIn(2);
  P.Shader = writeShader(Model, Native16Bit, Random.oneIn(4));
  S.Has64BitAtomics = Model >= 6;

  chooseTypes(S);
  std::string Both = writeGlobals(S);
  for (int Rest = Random.below(3); Rest--;)
    Both += writeCallee(S);
  Both += writeCompute(S);
  P.Text = keepLines(Both, DetourOnly, DirectOnly);
  P.DirectText = keepLines(Both, DirectOnly, DetourOnly);

  for (auto &Buffer : P.Start.Bytes)
    for (unsigned At = 0; At != Buffers::Size; At += 4)
      support::endian::write32le(
          &Buffer[At], Random.oneIn(4)
                           ? Random.pick({0u, 1u, 0x80000000u, ~0u, 0x8000u})
                           : Random.bits());
  support::endian::write32le(&P.Start.Bytes[Buffers::Input][4 * ZeroWord], 0);
  return P;
}
