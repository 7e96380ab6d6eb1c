// Mutates valid modules and lowers them. The input is a list of mutations; the
// modules are the .ll files under $DXILGEN_FUZZ_MODULES. Lowering may refuse a
// module, but what it accepts must be valid IR that can be written.
//
// With $DXILGEN_FUZZ_PRINT set, it prints each module before lowering it.

#include "dxilgen/Container/Container.h"
#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Verify/Verify.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include <set>

using namespace llvm;

namespace {

std::vector<std::string> readModules() {
  std::set<std::string> Texts;
  const char *Folder = getenv("DXILGEN_FUZZ_MODULES");
  std::error_code EC;
  for (sys::fs::recursive_directory_iterator File(Folder ? Folder : "", EC),
       End;
       !EC && File != End; File.increment(EC)) {
    auto Buffer = MemoryBuffer::getFile(File->path());
    if (!Buffer || !StringRef(File->path()).ends_with(".ll"))
      continue;
    std::string Text;
    for (StringRef Line : split((*Buffer)->getBuffer(), '\n'))
      if (!Line.empty() && !Line.ltrim().starts_with(";"))
        Text += (Line + "\n").str();
    Texts.insert(Text);
  }
  if (Texts.empty())
    report_fatal_error("DXILGEN_FUZZ_MODULES must name a folder of .ll files",
                       false);
  return {Texts.begin(), Texts.end()};
}

class Mutator {
public:
  explicit Mutator(ArrayRef<uint8_t> Script) : Script(Script) {}

  size_t below(size_t Limit) {
    size_t Number = 0;
    for (size_t Range = 1; Range < Limit && !Script.empty(); Range <<= 8)
      Number = Number << 8 | Script.consume_front();
    return Number % Limit;
  }
  template <typename Range> auto &pick(Range &Options) {
    return Options[below(std::size(Options))];
  }

  /// Swaps a type or a number for another, in one place or in all.
  void mutateText(std::string &Text) {
    static const char *const Types[] = {"float",
                                        "i32",
                                        "double",
                                        "half",
                                        "i64",
                                        "i16",
                                        "i8",
                                        "i1",
                                        "i24",
                                        "i128",
                                        "ptr",
                                        "<4 x float>",
                                        "<3 x i32>",
                                        "<1 x float>",
                                        "<2 x double>",
                                        "<7 x i1>",
                                        "[0 x float]",
                                        "[3 x <2 x half>]",
                                        "{}",
                                        "{ i8, double }",
                                        "target(\"dx.Padding\", 4)"};
    static const char *const Numbers[] = {
        "0",  "1",  "2",   "3",     "4",          "5",  "6",  "9",     "12",
        "16", "17", "255", "65536", "2147483647", "-1", "-4", "poison"};
    static const char *const Names[] = {"dx.RawBuffer", "dx.TypedBuffer",
                                        "dx.CBuffer",   "dx.Layout",
                                        "dx.Texture",   "dx.Sampler"};
    static const char *const Stages[] = {"compute", "library", "pixel"};
    static const char *const Models[] = {"model6.0", "model6.2", "model6.3",
                                         "model6.6", "model6.9"};
    const ArrayRef<const char *> Kinds[] = {Types, Types,  Numbers,
                                            Names, Stages, Models};
    ArrayRef<const char *> Kind = pick(Kinds);
    // The first entries are the common ones.
    StringRef Old = Kind[below(1 + below(Kind.size()))], New = pick(Kind);
    SmallVector<size_t> Places;
    auto InWord = [&](size_t At) {
      return At < Text.size() &&
             (isAlnum(Text[At]) || StringRef("._%!#").contains(Text[At]));
    };
    for (size_t At = 0; (At = Text.find(Old, At)) != Text.npos;
         At += Old.size())
      if (Old.starts_with("model") ||
          (!InWord(At - 1) && !InWord(At + Old.size())))
        Places.push_back(At);
    if (!Places.empty() && below(2))
      Places = {pick(Places)};
    for (size_t At : reverse(Places))
      Text.replace(At, Old.size(), New);
  }

  void mutateFunction(Function &F) {
    auto All = to_vector(make_pointer_range(instructions(F)));
    Instruction *I = pick(All);
    if (isa<PHINode>(I) || !I->getNumOperands())
      return;
    Use &U = I->getOperandUse(below(I->getNumOperands()));
    Type *Ty = U->getType();
    if (!(Ty->isSized() || Ty->isTargetExtTy()) || isa<Function>(U) ||
        (isa<SwitchInst>(I) && U.getOperandNo()))
      return;
    // Struct indices must stay constants in range for the IR to be built at
    // all.
    if (isa<GetElementPtrInst>(I) && U.getOperandNo() > 1)
      return;
    IRBuilder<> B(I);
    switch (below(8)) {
    case 0:
      return U.set(findValue(Ty, I));
    case 1:
      return U.set(
          B.Insert(SelectInst::Create(findCondition(B), U, findValue(Ty, I))));
    case 2: {
      Value *Other = findValue(Ty, I);
      BasicBlock *Head = I->getParent();
      Instruction *Then = SplitBlockAndInsertIfThen(findCondition(B), I, false);
      PHINode *Phi = PHINode::Create(Ty, 2, "", I->getIterator());
      Phi->addIncoming(U, Head);
      Phi->addIncoming(Other, Then->getParent());
      return U.set(Phi);
    }
    case 3: {
      Value *Array = B.CreateAlloca(ArrayType::get(Ty, 1 + below(3)));
      B.CreateStore(U, B.CreateGEP(Ty, Array, findValue(B.getInt32Ty(), I)));
      return U.set(B.CreateLoad(
          Ty, B.CreateGEP(Ty, Array, findValue(B.getInt32Ty(), I))));
    }
    case 4:
      if (Ty->isPointerTy())
        U.set(B.CreateGEP(B.getIntNTy(8 << below(4)), U,
                          findValue(B.getInt32Ty(), I)));
      return;
    case 5:
      if (Ty->isPointerTy())
        B.CreateMemCpy(findValue(B.getPtrTy(), I), Align(4), U, Align(1),
                       findValue(B.getInt32Ty(), I));
      return;
    case 6:
      if (Ty->isPointerTy()) {
        Type *Other = pick(All)->getType();
        Value *Loaded =
            B.CreateLoad(Other->isSized() ? Other : B.getInt8Ty(), U);
        B.CreateStore(Loaded, findValue(B.getPtrTy(), I));
      }
      return;
    default:
      if (I->use_empty() && !I->isTerminator())
        I->eraseFromParent();
    }
  }

private:
  Value *findValue(Type *Ty, Instruction *At) {
    if (Ty->isIntegerTy() && below(2))
      return ConstantInt::get(
          Ty, APInt(64, below(300) - 4).sextOrTrunc(Ty->getIntegerBitWidth()));
    SmallVector<Value *> Options;
    DominatorTree Tree(*At->getFunction());
    for (Instruction &I : instructions(At->getFunction()))
      if (I.getType() == Ty && Tree.dominates(&I, At))
        Options.push_back(&I);
    for (GlobalVariable &G : At->getModule()->globals())
      if (G.getType() == Ty)
        Options.push_back(&G);
    Options.push_back(PoisonValue::get(Ty));
    return pick(Options);
  }

  Value *findCondition(IRBuilder<> &B) {
    return B.CreateIsNull(findValue(B.getInt32Ty(), &*B.GetInsertPoint()));
  }

  ArrayRef<uint8_t> Script;
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const std::vector<std::string> Modules = readModules();
  Mutator Mutate({Data, Size});
  std::string Text = Mutate.pick(Modules);
  for (size_t Count = Mutate.below(4); Count; --Count)
    Mutate.mutateText(Text);

  // LLVM's parser would allocate gigabytes for a shuffle or a splat of this.
  if (StringRef(Text).contains("<2147483647 x"))
    return -1;

  LLVMContext Context;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  SMDiagnostic Problem;
  Module M("", Context);
  auto Layout = [](StringRef, StringRef Given) {
    return Given.empty() ? dxilgen::DefaultDataLayout : Given.str();
  };
  if (LLParser(Text, Sources, Problem, &M, nullptr, Context).Run(false, Layout))
    return -1;
  for (Function &F : M)
    for (size_t Count = F.empty() ? 0 : Mutate.below(8); Count; --Count)
      Mutate.mutateFunction(F);
  if (getenv("DXILGEN_FUZZ_PRINT"))
    M.print(errs(), nullptr);

  bool IsSPIRV = M.getTargetTriple().isSPIRV();
  if (errorToBool(IsSPIRV ? dxilgen::lowerSPIRVConstantBuffers(M)
                          : dxilgen::lowerToDXIL(M).takeError()))
    return 0;
  if (verifyModule(M, &errs()))
    abort();
  if (IsSPIRV || errorToBool(dxilgen::verifyOperations(M)) ||
      !StringRef(Text).contains("-compute"))
    return 0;
  SmallString<0> Container;
  if (Error E = dxilgen::writeContainer(M, Container)) {
    errs() << toString(std::move(E)) << '\n';
    abort();
  }
  return 0;
}
