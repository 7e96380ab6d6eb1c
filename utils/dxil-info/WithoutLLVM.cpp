#include "Crashes.h"
#include "LLVMHalf.h"
#include "Report.h"
#include "dxilgen/Core/Support/Files.h"

namespace dxilgen::with_llvm {

static constexpr char Lack[] =
    "needs LLVM 22, and this dxil-info was built without it";

static code::Failure refuse(std::string_view Bytes) {
  FileKind Kind = identifyFile(Bytes);
  return Kind == FileKind::IR || Kind == FileKind::NewerBitcode ||
                 Kind == FileKind::OtherText
             ? refuseFile(Kind, code::format("; reading that {0}", Lack))
             : code::refuseAsShader(Bytes);
}

void installHandlers() { installCrashHandlers(); }

bool readOperations(const Arguments &Given, OperationSet &) {
  return !Given.has(OwnOperations) || fail("--operations {0}", Lack);
}

code::Result<Findings> check(std::string_view Bytes, const OperationSet &,
                             const code::Pipeline &) {
  return refuse(Bytes);
}

code::Result<code::OpenShader> open(std::string_view Bytes,
                                    const OperationSet &) {
  return refuse(Bytes);
}

code::Result<ToolOutput> dump(std::string_view, const OperationSet &) {
  return code::refuse(DiagID::Argument, "dump {0}; disassemble needs none",
                      Lack);
}

bool declare(const Arguments &) { return fail("declare {0}", Lack); }

bool layOut(const Arguments &) { return fail("layout {0}", Lack); }

} // namespace dxilgen::with_llvm
