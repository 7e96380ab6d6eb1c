// dxil-tblgen: reads records, checks them and writes one output.

#include "CommandLine.h"
#include "Emitters.h"
#include "Errors.h"
#include "Input.h"
#include "System.h"
#include "dxilgen/Core/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace dxilgen::tblgen;

namespace {

enum class Action {
  Check,
  Operation,
  Builder,
  CBuilder,
  RustBuilder,
  IntrinsicMap,
  Extension,
  JSON,
  CHeader,
  Rust,
  Python,
  Facts,
  Docs,
  FactDocs
};

cl::OptionCategory Options("Options");
cl::opt<Action> Chosen(
    cl::desc("What to write (with none of these, only check the records):"),
    cl::cat(Options),
    cl::values(
        clEnumValN(Action::Operation, "gen-dxil-operation",
                   "C++ enums and tables"),
        clEnumValN(Action::Builder, "gen-dxil-builder",
                   "C++ create functions and call views"),
        clEnumValN(Action::CBuilder, "gen-dxil-c-builder",
                   "Typed functions for the builder in C"),
        clEnumValN(Action::RustBuilder, "gen-dxil-rust-builder",
                   "Typed methods for the builder in Rust"),
        clEnumValN(Action::IntrinsicMap, "gen-dxil-intrinsic-map",
                   "The map from LLVM intrinsics to operations"),
        clEnumValN(Action::Extension, "gen-dxil-extension",
                   "A C++ header for operations of your own"),
        clEnumValN(Action::JSON, "gen-dxil-json",
                   "Everything the records say, as JSON"),
        clEnumValN(Action::CHeader, "gen-dxil-c-header", "A C99 header"),
        clEnumValN(Action::Rust, "gen-dxil-rust", "A no_std Rust module"),
        clEnumValN(Action::Python, "gen-dxil-python", "A typed Python module"),
        clEnumValN(Action::Facts, "gen-dxil-facts",
                   "C++ enums, constants and tables for the rest of DXIL"),
        clEnumValN(Action::FactDocs, "gen-dxil-fact-docs",
                   "The reference of the rest of DXIL, in Markdown"),
        clEnumValN(Action::Docs, "gen-dxil-docs",
                   "The reference of operations, in Markdown")));
cl::opt<std::string> InputPath(cl::Positional, cl::desc("<records.td>"),
                               cl::Required, cl::cat(Options));
cl::opt<std::string> OutputPath("o", cl::desc("The output file"),
                                cl::value_desc("file"), cl::init("-"),
                                cl::cat(Options));
cl::opt<std::string>
    DepfilePath("d", cl::desc("Write the files read as a Make rule"),
                cl::value_desc("file"), cl::cat(Options));
cl::list<std::string>
    IncludeDirs("I", cl::desc("Search this folder for included files"),
                cl::value_desc("folder"), cl::Prefix, cl::cat(Options));
cl::opt<bool>
    WriteIfChanged("write-if-changed",
                   cl::desc("Leave an output that is up to date untouched"),
                   cl::cat(Options));
cl::opt<std::string> Namespace("namespace",
                               cl::desc("The C++ namespace of an extension"),
                               cl::value_desc("name"), cl::init("dxilext"),
                               cl::cat(Options));

} // namespace

static Error emitCheckedExtension(const Model &M, raw_ostream &OS) {
  for (StringRef Part : split(Namespace, "::"))
    if (Part.empty() || isDigit(Part[0]) ||
        !all_of(Part, [](char C) { return isAlnum(C) || C == '_'; }))
      return createStringError("-namespace: '" + Namespace +
                               "' is not a C++ namespace");
  if (Namespace == "dxilgen")
    return createStringError(
        "-namespace: 'dxilgen' holds DXIL's own operations; choose another");
  std::vector<const Operation *> Ops = getAllOperations(M);
  erase_if(Ops, [](const Operation *Op) { return Op->InSpec; });
  if (Ops.empty())
    return createStringError(InputPath + " defines no operation of its own");
  emitExtension(M, Ops, Namespace, OS);
  return Error::success();
}

static Error emit(const Model &M, raw_ostream &OS) {
  switch (Chosen) {
  case Action::Check:
    break;
  case Action::Operation:
    emitOperationTable(M, OS);
    break;
  case Action::Builder:
    emitBuilder(M, OS);
    break;
  case Action::CBuilder:
    emitCBuilder(M, OS);
    break;
  case Action::RustBuilder:
    emitRustBuilder(M, OS);
    break;
  case Action::IntrinsicMap:
    emitIntrinsicMap(M, OS);
    break;
  case Action::JSON:
    emitJSON(M, OS);
    break;
  case Action::CHeader:
    emitCHeader(M, OS);
    break;
  case Action::Rust:
    emitRust(M, OS);
    break;
  case Action::Python:
    emitPython(M, OS);
    break;
  case Action::Facts:
    emitFacts(M, OS);
    break;
  case Action::FactDocs:
    emitFactDocs(M, OS);
    break;
  case Action::Docs:
    emitDocs(M, OS);
    break;
  case Action::Extension:
    return emitCheckedExtension(M, OS);
  }
  return Error::success();
}

static Error writeOutput(StringRef Path, StringRef Text) {
  if (WriteIfChanged && Path != "-" && sys::fs::is_regular_file(Path))
    if (auto Old = MemoryBuffer::getFile(Path);
        Old && (*Old)->getBuffer() == Text)
      return Error::success();
  if (Error Failure = dxilgen::toError(dxilgen::writeFile(Path.str(), Text)))
    return createFileError(Path, std::move(Failure));
  return Error::success();
}

static std::string escapeForMake(StringRef Path) {
  std::string Result;
  for (char C : Path) {
    if (C == ' ' || C == '#' || C == '$')
      Result += C == '$' ? '$' : '\\';
    Result += C;
  }
  return Result;
}

static Error writeOutputs(const Model &M, const std::set<std::string> &Inputs) {
  if (Chosen == Action::Check)
    return OutputPath == "-"
               ? Error::success()
               : createStringError("-o needs a -gen option; --help lists them");
  for (const std::string &Input : Inputs)
    if (sys::fs::equivalent(Input, OutputPath) ||
        sys::fs::equivalent(Input, DepfilePath))
      return createStringError(Input +
                               " is an input, and cannot be an output too");
  std::string Text;
  raw_string_ostream OS(Text);
  if (Error Failure = emit(M, OS))
    return Failure;

  if (!DepfilePath.empty()) {
    if (OutputPath == "-")
      return createStringError("-d needs -o");
    std::string Rule = escapeForMake(OutputPath) + ":";
    for (const std::string &Input : Inputs)
      Rule += " " + escapeForMake(Input);
    if (Error Failure = writeOutput(DepfilePath, Rule + "\n"))
      return Failure;
  }
  return writeOutput(OutputPath, Text);
}

/// The folders given, the input's own, and the installed records.
static std::vector<std::string> getIncludeDirs(const char *Argv0) {
  std::vector<std::string> Dirs(IncludeDirs.begin(), IncludeDirs.end());
  if (StringRef Own = sys::path::parent_path(InputPath); !Own.empty())
    Dirs.push_back(Own.str());
  SmallString<128> Installed(sys::fs::getMainExecutable(Argv0, &Options));
  sys::path::append(Installed, "..", DXILGEN_TD_FROM_BIN);
  sys::path::remove_dots(Installed, /*remove_dot_dot=*/true);
  Dirs.emplace_back(Installed);
  return Dirs;
}

int main(int Argc, char **Argv) {
  dxilgen::installHandlersForLLVM();
  cl::HideUnrelatedOptions(Options);
  if (!dxilgen::parseCommandLine(
          Argc, Argv, "dxil-tblgen " DXILGEN_VERSION,
          "Generates tables from records of DXIL operations"))
    return 1;

  // Never freed, since that would only slow the exit.
  static RecordKeeper *Records = new RecordKeeper;
  static Model &M = *new Model;
  std::set<std::string> Inputs;
  if (!parseRecords(InputPath, getIncludeDirs(Argv[0]), *Records, Inputs) ||
      !buildModel(*Records, M))
    return 1;
  return dxilgen::finish(!dxilgen::report(writeOutputs(M, Inputs)));
}
