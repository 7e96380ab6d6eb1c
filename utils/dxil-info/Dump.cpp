// dxil-info dump and reflect: a finished shader as text, and its interface.

#include "Command.h"
#include "OperationsOption.h"
#include "RunTool.h"

using namespace llvm;
using namespace dxilgen;

static Error runDump(raw_ostream &);
static Command Dump("dump",
                    "Print a container as LLVM text, which dxil-pack takes",
                    runDump);
static Error runReflect(raw_ostream &);
static Command Reflect("reflect",
                       "List a shader's entry points, signatures, bindings, "
                       "variables, features and root signature",
                       runReflect);

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE"), cl::sub(Dump),
                                  cl::sub(Reflect));
static cl::opt<std::string>
    Output("o", cl::desc("The output file (default: standard output)"),
           cl::value_desc("file"), cl::init("-"), cl::sub(Dump),
           cl::sub(Reflect));
static cl::opt<bool> AsJSON("json", cl::desc("Print JSON"), cl::sub(Reflect));
static OperationsOption OwnOperations(Dump, Reflect);

static Error runDump(raw_ostream &) {
  Expected<OperationTable> Table = OwnOperations.load();
  if (!Table)
    return Table.takeError();
  return runTool(Input, Output,
                 [&](StringRef Bytes) { return dump(Bytes, *Table); });
}

static Error runReflect(raw_ostream &) {
  Expected<OperationTable> Table = OwnOperations.load();
  if (!Table)
    return Table.takeError();
  return runTool(Input, Output, [&](StringRef Bytes) {
    return reflect(Bytes,
                   AsJSON ? ReflectionFormat::JSON : ReflectionFormat::Text,
                   *Table);
  });
}
