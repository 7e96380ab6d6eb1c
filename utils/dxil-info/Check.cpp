// dxil-info check and stats: the operations of finished shaders.

#include "Command.h"
#include "Jobs.h"
#include "OperationsOption.h"
#include "Report.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Verify/Verify.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;

static Error check(raw_ostream &OS);
static Command Check("check",
                     "Check the operations of containers, bitcode or text "
                     "(this does not replace Microsoft's validator)",
                     check);
static cl::list<std::string> CheckedFiles(cl::Positional, cl::OneOrMore,
                                          cl::desc("FILE..."), cl::sub(Check));

static Error stats(raw_ostream &OS);
static Command Stats("stats",
                     "List the operations of a shader and the lowest shader "
                     "model that has them",
                     stats);
static cl::opt<std::string> CountedFile(cl::Positional, cl::Required,
                                        cl::desc("FILE"), cl::sub(Stats));

static OperationsOption OwnOperations(Check, Stats);

static Error visitShaders(
    ArrayRef<std::string> Paths,
    function_ref<Error(StringRef, const Module &, const OperationTable &)>
        Visit) {
  Expected<OperationTable> Table = OwnOperations.load();
  if (!Table)
    return Table.takeError();
  size_t Failed = runJobs(Paths, 0, [&](size_t Number, StringRef Bytes) {
    LLVMContext Context;
    Expected<std::unique_ptr<Module>> M = readDXILModule(Bytes, Context);
    if (M)
      noteInputIsRead();
    return !report(M ? Visit(Paths[Number], **M, *Table) : M.takeError(),
                   Paths[Number]);
  });
  return Failed ? alreadyReported() : Error::success();
}

static Error check(raw_ostream &OS) {
  return visitShaders(CheckedFiles, [&](StringRef Path, const Module &M,
                                        const OperationTable &Table) {
    Error Faults = verifyOperations(M, Table);
    if (!Faults)
      OS << Path << ": ok\n";
    return Faults;
  });
}

static std::string spell(ShaderModel Model) {
  return formatv("{0}.{1}", +Model.Major, +Model.Minor);
}

static Error printStats(const Module &M, const OperationTable &Table,
                        raw_ostream &OS) {
  Expected<std::vector<OperationUse>> Uses = getOperationUses(M, Table);
  if (!Uses)
    return Uses.takeError();
  size_t Width = strlen("operation");
  uint64_t Calls = 0;
  const OperationUse *Latest = nullptr;
  for (const OperationUse &Use : *Uses) {
    Width = std::max(Width, strlen(Use.Op->getName()));
    Calls += Use.NumCalls;
    if (Use.Since > (Latest ? Latest->Since : ShaderModel()))
      Latest = &Use;
  }
  auto Row = [&](auto Count, auto Code, StringRef Name, StringRef Model,
                 StringRef Function) {
    OS << formatv("{0,8}  {1,10}  ", Count, Code) << left_justify(Name, Width)
       << "  " << left_justify(Model, 7);
    OS.write_escaped(Function) << '\n';
  };
  Row("calls", "opcode", "operation", "model", "function");
  for (const OperationUse &Use : *Uses)
    Row(Use.NumCalls, uint32_t(Use.Op->Code), Use.Op->getName(),
        spell(Use.Since), Use.Callee->getName());
  OS << "calls: " << Calls << "\nlowest shader model: "
     << spell(Latest ? Latest->Since : ShaderModel());
  if (Latest)
    OS << ", for " << Latest->Op->getName();
  OS << '\n';
  return Error::success();
}

static Error stats(raw_ostream &OS) {
  return visitShaders(CountedFile.getValue(), [&](StringRef, const Module &M,
                                                  const OperationTable &Table) {
    return printStats(M, Table, OS);
  });
}
