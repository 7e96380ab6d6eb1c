// dxil-info check and stats: the faults and the operations of finished shaders.

#include "dxilgen/Tools/Check.h"
#include "Command.h"
#include "Jobs.h"
#include "OperationsOption.h"
#include "Report.h"
#include "Tools/Open.h"
#include "Verify/Internal.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;

static Error verifyFiles(raw_ostream &OS);
static Command Check(
    "check",
    "Verify containers, bitcode or text by the rules of Microsoft's validator",
    verifyFiles);
static cl::opt<bool>
    AsJSON("json",
           cl::desc("Print the findings as a line of JSON for each file"),
           cl::sub(Check));
static cl::opt<unsigned> AtOnce(
    "j",
    cl::desc("How many files to check at once (default: one for each core)"),
    cl::value_desc("count"), cl::Prefix, cl::sub(Check));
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

/// \p Visit reports its own errors, and says whether there was none.
static Error visitFiles(
    ArrayRef<std::string> Paths,
    function_ref<bool(StringRef Path, StringRef Bytes, const OperationTable &)>
        Visit) {
  Expected<OperationTable> Table = OwnOperations.load();
  if (!Table)
    return Table.takeError();
  size_t Failed = runJobs(Paths, AtOnce, [&](size_t Number, StringRef Bytes) {
    return Visit(Paths[Number], Bytes, *Table);
  });
  return Failed ? alreadyReported() : Error::success();
}

static void printFindings(const Findings &Found, StringRef Path) {
  constexpr unsigned Limit = 20;
  // Warnings must not crowd errors out.
  for (bool AreWarnings : {false, true}) {
    Severity Level = AreWarnings ? Severity::Warning : Severity::Error;
    unsigned Count = 0;
    for (const Finding &F : Found) {
      if (F.IsWarning != AreWarnings || ++Count > Limit)
        continue;
      if (AreWarnings)
        report(Level, Path, toString(F.toError()));
      else
        report(F.toError(), Path);
      if (!F.Instruction.empty())
        report(Severity::Note, Path, "at " + F.Instruction);
    }
    if (Count > Limit)
      report(Level, Path, "and " + Twine(Count - Limit) + " more");
  }
}

static Error verifyFiles(raw_ostream &OS) {
  return visitFiles(CheckedFiles, [&](StringRef Path, StringRef Bytes,
                                      const OperationTable &Table) {
    Findings Found;
    if (Error Unreadable = check(Bytes, Table).moveInto(Found)) {
      if (!AsJSON)
        return !report(std::move(Unreadable), Path);
      Found.push_back(
          {"", toString(std::move(Unreadable)), DiagID::FileKind, {}, "", ""});
    }
    if (AsJSON)
      OS << printAsJSON(Found, Path) << '\n';
    else
      printFindings(Found, Path);
    if (!AsJSON && isValid(Found))
      OS << makePrintable(Path) << ": ok\n";
    return isValid(Found);
  });
}

static std::string spell(ShaderModel Model) {
  return formatv("{0}.{1}", +Model.Major, +Model.Minor);
}

static void printStats(ArrayRef<OperationUse> Uses, raw_ostream &OS) {
  size_t Width = strlen("operation");
  uint64_t Calls = 0;
  const OperationUse *Latest = nullptr;
  for (const OperationUse &Use : Uses) {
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
  for (const OperationUse &Use : Uses)
    Row(Use.NumCalls, uint32_t(Use.Op->Code), Use.Op->getName(),
        spell(Use.Since), Use.Callee->getName());
  OS << "calls: " << Calls << "\nlowest shader model: "
     << spell(Latest ? Latest->Since : ShaderModel());
  if (Latest)
    OS << ", for " << Latest->Op->getName();
  OS << '\n';
}

static Error stats(raw_ostream &OS) {
  return visitFiles(CountedFile.getValue(), [&](StringRef Path, StringRef Bytes,
                                                const OperationTable &Table) {
    LLVMContext Context;
    Expected<OpenShader> Shader = openShader(Bytes, Context, Table);
    if (!Shader)
      return !report(Shader.takeError(), Path);
    if (!Shader->Info)
      report(Severity::Warning, Path, Shader->Problem);
    for (const std::string &Disagreement : Shader->Disagreements)
      report(Severity::Warning, Path, Disagreement);
    Error Problems = Error::success();
    printStats(listOperationUses(*Shader->M,
                                 Shader->Info.value_or(ModuleInfo()), Table,
                                 Problems),
               OS);
    handleAllErrors(std::move(Problems), [&](const ErrorInfoBase &E) {
      report(Severity::Warning, Path, E.message());
    });
    return true;
  });
}
