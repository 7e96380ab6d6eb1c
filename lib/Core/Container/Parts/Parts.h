// The parts of a container. Each is made from a module's description, read with
// no trust in its bytes, and compared with what the description calls for.
//
// A compare function takes a part that its check function has passed, and says
// how it differs, or nothing.

#ifndef DXILGEN_LIB_CORE_CONTAINER_PARTS_PARTS_H
#define DXILGEN_LIB_CORE_CONTAINER_PARTS_PARTS_H

#include "Format.h"
#include "dxilgen/Core/Container/Container.h"

namespace dxilgen::code::parts {

// SFI0
std::string writeFeatures(const ModuleInfo &Info);
Fault checkFeatures(std::string_view Part);
std::string compareFeatures(std::string_view Part, const ModuleInfo &Info);

// ISG1, OSG1 and PSG1
const char *getPartName(spec::SignatureKind Kind);
std::string writeSignature(const ModuleInfo &Info, spec::SignatureKind Kind);
Fault checkSignature(std::string_view Part);
/// Nothing if the rows that tie are in the order that a new shader gets.
std::optional<RowOrder> readRowOrder(std::string_view Part,
                                     const ModuleInfo &Info,
                                     spec::SignatureKind Kind);
std::string compareSignature(std::string_view Part, const ModuleInfo &Info,
                             spec::SignatureKind Kind);
spec::DxilProgramSigCompType getSignatureType(const SignatureElement &E,
                                              const ModuleInfo &Info);

// PSV0
Result<std::string> writePipelineState(const Module &M, const ModuleInfo &Info);
Fault checkPipelineState(std::string_view Part);
/// Its tables may hold nothing that no field refers to.
std::string findUnusedItems(std::string_view Part);
std::string comparePipelineState(std::string_view Part,
                                 std::string_view Wanted);

// RDAT
Result<std::string> writeRuntimeData(const ShaderView &S);
Fault checkRuntimeData(std::string_view Part);
std::string compareRuntimeData(std::string_view Part, std::string_view Wanted);
Result<std::vector<Subobject>> readSubobjects(std::string_view Part);

// VERS
std::string writeCompilerVersion(const ModuleInfo &Info);
Result<CompilerVersion> readCompilerVersion(std::string_view Part);

/// Whether the parts that describe a shader can be made from \p Info.
Fault checkDescribesParts(const ModuleInfo &Info);

} // namespace dxilgen::code::parts

#endif
