// The parts of a container. Each is made from a module's description, read with
// no trust in its bytes, and compared with what the description calls for.
//
// A compare function takes a part that its check function has passed, and says
// how it differs, or nothing.

#ifndef DXILGEN_LIB_CONTAINER_PARTS_PARTS_H
#define DXILGEN_LIB_CONTAINER_PARTS_PARTS_H

#include "Container/Format.h"
#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Module/ModuleInfo.h"

namespace dxilgen::container {

// SFI0
Buffer writeFeatures(const ModuleInfo &Info);
llvm::Error checkFeatures(llvm::StringRef Part);
std::string compareFeatures(llvm::StringRef Part, const ModuleInfo &Info);

// ISG1, OSG1 and PSG1
const char *getPartName(spec::SignatureKind Kind);
Buffer writeSignature(const ModuleInfo &Info, spec::SignatureKind Kind);
llvm::Error checkSignature(llvm::StringRef Part);
std::string compareSignature(llvm::StringRef Part, const ModuleInfo &Info,
                             spec::SignatureKind Kind);
spec::DxilProgramSigCompType getSignatureType(const SignatureElement &E,
                                              const ModuleInfo &Info);

// PSV0
llvm::Expected<Buffer> writePipelineState(const llvm::Module &M,
                                          const ModuleInfo &Info);
llvm::Error checkPipelineState(llvm::StringRef Part);
std::string comparePipelineState(llvm::StringRef Part, llvm::StringRef Wanted);

// RDAT
llvm::Expected<Buffer> writeRuntimeData(const llvm::Module &M,
                                        const ModuleInfo &Info,
                                        const OperationTable &Table);
llvm::Error checkRuntimeData(llvm::StringRef Part);
std::string compareRuntimeData(llvm::StringRef Part, llvm::StringRef Wanted);
llvm::Expected<std::vector<Subobject>> readSubobjects(llvm::StringRef Part);

// VERS
Buffer writeCompilerVersion(const ModuleInfo &Info);
llvm::Expected<CompilerVersion> readCompilerVersion(llvm::StringRef Part);

// DXIL and STAT
llvm::Expected<std::string> writeProgram(const llvm::Module &M,
                                         const ModuleInfo &Info, bool WithCode);

} // namespace dxilgen::container

#endif
