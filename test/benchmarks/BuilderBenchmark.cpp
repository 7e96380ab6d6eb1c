// Compares a checked createDXILOpCall with IRBuilder::CreateCall on a ready
// callee and arguments.
//
// Each iteration makes CallsPerBatch calls. To count the instructions of those
// calls alone:
//
//   valgrind --tool=callgrind --toggle-collect='measuredLoop*'
//     builder-benchmark --benchmark_filter='^Checked/Sin/'

#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <benchmark/benchmark.h>

using namespace llvm;
using namespace dxilgen;

static constexpr unsigned CallsPerBatch = 1000, NumVariants = 16;
// Fixed, so that instruction counts compare directly.
static constexpr unsigned Batches = 100;

namespace {

/// A function to put calls in, and the calls to copy in turn.
struct Site {
  explicit Site(OpCode Op) : Op(Op) {
    Type *Handle = cantFail(Ops.getHandleType());
    auto *FT = FunctionType::get(B.getVoidTy(), {Float, B.getInt32Ty(), Handle},
                                 /*isVarArg=*/false);
    Function *Main =
        Function::Create(FT, GlobalValue::ExternalLinkage, "main", M);
    B.SetInsertPoint(BasicBlock::Create(Context, "", Main));
    for (unsigned I = 0; I != NumVariants; ++I) {
      Args[I] = makeOperands(*Main, I);
      CallInst *Call = cantFail(Ops.createDXILOpCall(Op, Float, Args[I]));
      Callee = Call->getCalledFunction();
      ArgsWithOpCode[I].assign(Call->arg_begin(), Call->arg_end());
    }
    Prelude = &B.GetInsertBlock()->back();
  }

  /// Each variant has values and a resource of its own.
  SmallVector<Value *> makeOperands(Function &Main, unsigned Variant) {
    Value *X = B.CreateFAdd(Main.getArg(0), ConstantFP::get(Float, Variant));
    if (Op == OpCode::Sin)
      return {X};
    if (Op == OpCode::FMad)
      return {X, Main.getArg(0), ConstantFP::get(Float, Variant)};
    // As in a shader, the builder can see the resource, and so checks it.
    auto Kind = Op == OpCode::CBufferLoadLegacy
                    ? spec::ResourceKind::CBuffer
                    : spec::ResourceKind::StructuredBuffer;
    Constant *Properties = ConstantStruct::get(
        cantFail(Ops.getResourcePropertiesType()),
        B.getInt32(spec::valueOf(Kind)), B.getInt32(16 * (Variant + 2)));
    Value *Buffer =
        cantFail(Ops.createAnnotateHandle(Main.getArg(2), Properties));
    Value *Index = B.CreateAdd(Main.getArg(1), B.getInt32(Variant));
    if (Op == OpCode::CBufferLoadLegacy)
      return {Buffer, Index};
    return {Buffer, Index, B.getInt32(4 * Variant),
            B.getInt8(15 >> Variant % 4), B.getInt32(4)};
  }

  LLVMContext Context;
  Module M{"benchmark", Context};
  IRBuilder<> B{Context};
  DXILOpBuilder Ops{M, B, {{6, 6}, ShaderStage::Compute}};
  Type *Float = B.getFloatTy();
  OpCode Op;
  FunctionCallee Callee;
  SmallVector<Value *> Args[NumVariants], ArgsWithOpCode[NumVariants];
  /// The last instruction that the measured calls may use.
  Instruction *Prelude;
};

} // namespace

// Unmangled and out of line, for callgrind to find.
extern "C" {

LLVM_ATTRIBUTE_NOINLINE void measuredLoopChecked(Site &S) {
  for (unsigned I = 0; I != CallsPerBatch; ++I)
    if (Expected<CallInst *> Call =
            S.Ops.createDXILOpCall(S.Op, S.Float, S.Args[I % NumVariants]);
        !Call)
      report_fatal_error(Call.takeError());
}

LLVM_ATTRIBUTE_NOINLINE void measuredLoopBaseline(Site &S) {
  for (unsigned I = 0; I != CallsPerBatch; ++I)
    S.B.CreateCall(S.Callee, S.ArgsWithOpCode[I % NumVariants]);
}

LLVM_ATTRIBUTE_NOINLINE void measuredLoopConstruct(Site &S) {
  for (unsigned I = 0; I != CallsPerBatch; ++I) {
    DXILOpBuilder Unused(S.M, S.B);
    benchmark::DoNotOptimize(Unused);
  }
}
}

static void run(benchmark::State &State, void (*Loop)(Site &), OpCode Op) {
  Site S(Op);
  for ([[maybe_unused]] auto Iteration : State) {
    Loop(S);
    State.PauseTiming();
    BasicBlock *Block = S.B.GetInsertBlock();
    Block->erase(std::next(S.Prelude->getIterator()), Block->end());
    State.ResumeTiming();
  }
  State.SetItemsProcessed(State.iterations() * CallsPerBatch);
}

int main(int Argc, char **Argv) {
  auto Add = [](const Twine &Name, void (*Loop)(Site &), OpCode Op) {
    benchmark::RegisterBenchmark(Name.str().c_str(), run, Loop, Op)
        ->Iterations(Batches);
  };
  for (OpCode Op : {OpCode::Sin, OpCode::FMad, OpCode::CBufferLoadLegacy,
                    OpCode::RawBufferLoad}) {
    Add(Twine("Baseline/") + getOpCodeName(Op), measuredLoopBaseline, Op);
    Add(Twine("Checked/") + getOpCodeName(Op), measuredLoopChecked, Op);
  }
  Add("Construct", measuredLoopConstruct, OpCode::Sin);
  benchmark::Initialize(&Argc, Argv);
  if (benchmark::ReportUnrecognizedArguments(Argc, Argv))
    return 1;
  return benchmark::RunSpecifiedBenchmarks() ? 0 : 1;
}
