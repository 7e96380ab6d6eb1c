// dxil-info disassemble: a module as LLVM 3.7's text.

#include "Command.h"
#include "RunTool.h"
#include "dxilgen/Edit/Edit.h"
#include "dxilgen/Table/Facts.h"

using namespace llvm;
using namespace dxilgen;

static Error run(raw_ostream &);
static Command Disassemble("disassemble",
                           "Print a shader as LLVM 3.7 text, as DXC does", run);

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE"), cl::sub(Disassemble));
static cl::opt<std::string>
    Output("o", cl::desc("The output file (default: standard output)"),
           cl::value_desc("file"), cl::init("-"), cl::sub(Disassemble));
static cl::opt<std::string> PartName(
    "part",
    cl::desc("The module to print (default: the first of these that is there)"),
    cl::value_desc("ILDB|DXIL|STAT"), cl::sub(Disassemble));

static Error run(raw_ostream &) {
  std::string Name = StringRef(PartName).upper();
  if (PartName.getNumOccurrences() &&
      !is_contained<StringRef>({spec::DXILPart, spec::ShaderDebugInfoDXILPart,
                                spec::ShaderStatisticsPart},
                               Name))
    return createStringError("--part is '" + PartName +
                             "', but must be DXIL, ILDB or STAT");
  return runTool(Input, Output, [&](StringRef Bytes) {
    return runOnBinary(Bytes, [&](StringRef Binary) {
      return code::disassemble(Binary, Name);
    });
  });
}
