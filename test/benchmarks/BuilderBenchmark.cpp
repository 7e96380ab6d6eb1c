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

static constexpr unsigned CallsPerBatch = 1000;
// Fixed, so that instruction counts compare directly.
static constexpr unsigned Batches = 100;

namespace {

/// A function to put calls in, and one call to copy.
struct Site {
  explicit Site(OpCode Op) : Op(Op) {
    Type *Handle = cantFail(Ops.getHandleType());
    auto *FT = FunctionType::get(B.getVoidTy(), {Float, B.getInt32Ty(), Handle},
                                 /*isVarArg=*/false);
    Function *Main =
        Function::Create(FT, GlobalValue::ExternalLinkage, "main", M);
    B.SetInsertPoint(BasicBlock::Create(Context, "", Main));
    Value *X = Main->getArg(0), *Index = Main->getArg(1),
          *Buffer = Main->getArg(2);
    // As in a shader, the builder can see the resource, and so checks it.
    auto Kind = Op == OpCode::CBufferLoadLegacy
                    ? spec::ResourceKind::CBuffer
                    : spec::ResourceKind::StructuredBuffer;
    Buffer = cantFail(Ops.createAnnotateHandle(
        Buffer,
        ConstantStruct::get(cantFail(Ops.getResourcePropertiesType()),
                            B.getInt32(spec::valueOf(Kind)), B.getInt32(16))));
    if (Op == OpCode::Sin)
      Args = {X};
    else if (Op == OpCode::FMad)
      Args = {X, X, X};
    else if (Op == OpCode::CBufferLoadLegacy)
      Args = {Buffer, Index};
    else
      Args = {Buffer, Index, B.getInt32(0), B.getInt8(15), B.getInt32(4)};
    CallInst *First = cantFail(Ops.createDXILOpCall(Op, Float, Args));
    Callee = First->getCalledFunction();
    ArgsWithOpCode.assign(First->arg_begin(), First->arg_end());
  }

  LLVMContext Context;
  Module M{"benchmark", Context};
  IRBuilder<> B{Context};
  DXILOpBuilder Ops{M, B, {{6, 6}, ShaderStage::Compute}};
  Type *Float = B.getFloatTy();
  OpCode Op;
  FunctionCallee Callee;
  SmallVector<Value *> Args, ArgsWithOpCode;
};

} // namespace

// Unmangled and out of line, for callgrind to find.
extern "C" {

LLVM_ATTRIBUTE_NOINLINE void measuredLoopChecked(Site &S) {
  for (unsigned I = 0; I != CallsPerBatch; ++I)
    if (Expected<CallInst *> Call =
            S.Ops.createDXILOpCall(S.Op, S.Float, S.Args);
        !Call)
      report_fatal_error(Call.takeError());
}

LLVM_ATTRIBUTE_NOINLINE void measuredLoopBaseline(Site &S) {
  for (unsigned I = 0; I != CallsPerBatch; ++I)
    S.B.CreateCall(S.Callee, S.ArgsWithOpCode);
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
    Block->erase(std::next(Block->begin()), Block->end());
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
