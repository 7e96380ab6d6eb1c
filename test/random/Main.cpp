// random-programs: checks that programs compute the same when lowered, before
// and after LLVM's -O2, as they do on this machine.

#include "Program.h"
#include "dxilgen/Container/Container.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Lowering/Lowering.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::random;

static cl::OptionCategory Options("Options");
static cl::opt<uint64_t> First("first", cl::desc("The first seed"), cl::init(1),
                               cl::cat(Options));
static cl::opt<uint64_t> Count("count", cl::desc("How many programs"),
                               cl::init(100), cl::cat(Options));
static cl::opt<std::string> Folder(
    "save",
    cl::desc("Write each program here as a case for test/tools/cases.py"),
    cl::value_desc("folder"), cl::cat(Options));

static void optimize(Module &M) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Graph;
  ModuleAnalysisManager Modules;
  PassBuilder Builder;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Graph);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Graph, Modules);
  Builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2).run(M, Modules);
}

static uint32_t getWord(const Buffers &B, unsigned Buffer, unsigned Index) {
  return support::endian::read32le(&B.Bytes[Buffer][4 * Index]);
}

/// In the form of llvm/offload-test-suite.
static json::Value describePipeline(const Buffers &Start, const Buffers &End) {
  static constexpr const char *Kinds[] = {"ByteAddressBuffer",
                                          "RWByteAddressBuffer",
                                          "RWStructuredBuffer", "RWBuffer"};
  json::Array All, Views, Results;
  for (unsigned I = 0; I != Buffers::Count; ++I) {
    std::string Name = Kinds[I];
    for (const Buffers *B : {&Start, &End}) {
      json::Array Words;
      for (unsigned At = 0; At != Buffers::Size / 4; ++At)
        Words.push_back(getWord(*B, I, At));
      json::Object Buffer{{"Name", B == &End ? Name + "After" : Name},
                          {"Format", "UInt32"},
                          {"Data", std::move(Words)}};
      if (I == Buffers::Structured)
        Buffer["Stride"] = Buffers::StructuredStride;
      if (I == Buffers::Typed)
        Buffer["Channels"] = 4;
      All.push_back(std::move(Buffer));
    }
    Views.push_back(json::Object{
        {"Name", Name},
        {"Kind", Name},
        {"DirectXBinding",
         json::Object{{"Register", I ? I - 1 : 0}, {"Space", 0}}}});
    Results.push_back(json::Object{{"Rule", "BufferExact"},
                                   {"Actual", Name},
                                   {"Expected", Name + "After"}});
  }
  return json::Object{{"Buffers", std::move(All)},
                      {"DescriptorSets", json::Array{json::Object{
                                             {"Resources", std::move(Views)}}}},
                      {"Results", std::move(Results)}};
}

static Error save(const Twine &Name, const Module &M, const Program &P,
                  const Buffers &End) {
  std::string Stem = (Folder + "/" + Name).str();
  if (Error E = writeToOutput(Stem + ".ll", [&](raw_ostream &OS) {
        OS << "; A random program.\n; EXPECT: valid\n; RUNS: driver\n" << M;
        return Error::success();
      }))
    return E;
  return writeToOutput(Stem + ".yaml", [&](raw_ostream &OS) {
    OS << describePipeline(P.Start, End);
    return Error::success();
  });
}

/// Takes \p M all the way to a container, and runs what is read from that.
static Expected<Buffers> runLowered(Module &M, const Buffers &Start) {
  SmallString<0> Container;
  if (Error E = lowerToDXIL(M).takeError())
    return E;
  if (Error E = writeContainer(M, Container))
    return E;
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> Read = readDXILModule(Container, Context);
  if (!Read)
    return Read.takeError();
  return interpret(**Read, Start);
}

static Error check(const Program &P, const Buffers &Wanted, bool Optimized,
                   const Twine &Name) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(
      P.Shader + (Optimized ? P.Text : P.DirectText), Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage());
  M->getFunction("compute")->setLinkage(GlobalValue::InternalLinkage);
  if (Optimized)
    optimize(*M);
  if (Error E = Folder.empty() ? Error::success() : save(Name, *M, P, Wanted))
    return E;
  Expected<Buffers> Got = runLowered(*M, P.Start);
  if (!Got)
    return Got.takeError();
  for (unsigned I = 0; I != Buffers::Count; ++I)
    for (unsigned At = 0; At != Buffers::Size / 4; ++At)
      if (getWord(*Got, I, At) != getWord(Wanted, I, At))
        return createStringError(
            formatv("word {0} of buffer {1} is {2:x}, not {3:x}", At, I,
                    getWord(*Got, I, At), getWord(Wanted, I, At)));
  return Error::success();
}

static bool agrees(uint64_t Seed) {
  PrettyStackTraceFormat Trace("at seed %llu", (unsigned long long)Seed);
  Program P = generate(Seed);
  Expected<Buffers> Wanted = runNatively(P);
  if (!Wanted) {
    errs() << Seed << ": natively: " << toString(Wanted.takeError()) << '\n';
    return false;
  }
  bool Agrees = true;
  for (bool Optimized : {false, true}) {
    std::string Name = std::to_string(Seed) + (Optimized ? "-O2" : "");
    if (Error E = check(P, *Wanted, Optimized, Name)) {
      errs() << Name << ": " << toString(std::move(E)) << '\n';
      Agrees = false;
    }
  }
  return Agrees;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Options);
  cl::ParseCommandLineOptions(Argc, Argv);
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  uint64_t Good = 0;
  for (uint64_t I = 0; I != Count; ++I)
    Good += agrees(First + I);
  outs() << Good << " of " << Count << " programs agree\n";
  return Good != Count;
}
