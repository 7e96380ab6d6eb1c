// Makes the container that Direct3D 12 loads, and takes one apart.

#ifndef DXILGEN_CORE_CONTAINER_CONTAINER_H
#define DXILGEN_CORE_CONTAINER_CONTAINER_H

#include "dxilgen/Core/Analysis/ShaderView.h"
#include "dxilgen/Core/Container/Framing.h"

namespace dxilgen {

struct ContainerOptions {
  /// Whether the header has the hash that the validator would write. If not, it
  /// has BYPASS, which runtimes before Agility SDK 1.615 refuse. Left unset, a
  /// shader gets the hash if it is verified and passes.
  std::optional<bool> ComputeHash;
  /// Leaves out the STAT part, and so the names and types of resources.
  bool StripReflection = false;
  bool StripRootSignature = false;
  /// Writes a container that has no other part.
  bool RootSignatureOnly = false;
  /// Refuses a root signature that is unsound or does not bind the resources.
  bool CheckRootSignature = true;
  /// Leaves out the parts ILDB and ILDN, which a module with debug information
  /// gets.
  bool StripDebugInfo = false;
};

namespace code {

/// A module, and what its metadata says or is to say.
struct Shader {
  Module Code;
  ModuleInfo Info;
};

//===--- Writing ----------------------------------------------------------===//

/// Every part is made from the description; the same shader always gives the
/// same bytes. This does not verify.
Result<std::string> writeContainer(Shader Whole,
                                   const ContainerOptions &Options = {},
                                   const OperationSet &Operations = {});
/// Removes the named metadata that only text has.
void prepareForBitcode(Module &M);
/// Takes the bytes of an RTS0 part.
Result<std::string> writeRootSignatureContainer(Span<uint8_t> Bytes);

/// One of the parts that compareParts compares, apart from DXIL.
Result<std::string> writeDescribingPart(std::string_view Name,
                                        const ShaderView &S);
/// The digest for a shader that has passed the verifier.
DigestKind getSignedDigest(ShaderModel Model);

/// Whether the description has all that writeContainer needs.
Fault checkDescribesContainer(const Module &M, const ModuleInfo &Info);

//===--- Reading ----------------------------------------------------------===//

/// It points into the bytes that it was read from.
struct ContainerView {
  /// Empty if the parts have not been joined.
  std::string_view Bytes;
  std::vector<Part> Parts;
  /// The first of DXIL, ILDB and STAT that is there. Empty for none.
  std::string_view MainPart;
  Program Main;
  DigestKind Digest = DigestKind::Unsigned;
  /// Damage that does not keep the parts from being read.
  Fault StaleHash, TrailingBytes;

  std::optional<std::string_view> find(std::string_view Name) const {
    return findPart(Parts, Name);
  }
};

/// Checks the container's structure and that of each part. Any bytes are safe.
Result<ContainerView> readContainer(std::string_view Bytes);

/// \p Bitcode lies in \p Input. \p PartName is empty for bare bitcode.
Result<Module> readModuleIn(std::string_view Input, std::string_view PartName,
                            std::string_view Bitcode, bool SkipBodies = false);
/// Reads the module in a part that is there.
Result<Module> readModuleIn(const ContainerView &View,
                            std::string_view PartName, bool SkipBodies = false);

/// Refuses LLVM IR that is for another target, or is not lowered yet.
Fault checkIsDXIL(const Module &M);
/// Whether it is the module that stands for a root signature alone.
bool holdsRootSignatureAlone(const Module &M);

/// Adds what only the other parts hold: names, annotations, subobjects, the
/// root signature, the producer's version, the order of rows that tie, and the
/// opaque parts.
Fault restoreFromParts(const ContainerView &View, Module &M, ModuleInfo &Info);
/// Gives the module of the DXIL part the debug information of ILDB, if there is
/// any. After a failure the module is still sound.
Fault restoreDebugInfo(const ContainerView &View, Module &M);

/// How a part differs from what the module calls for.
struct PartMismatch {
  std::string_view Part;
  Failure Cause;
};
/// A part that is missing is no disagreement. The description has been
/// restored.
std::vector<PartMismatch> compareParts(const ContainerView &View,
                                       const ShaderView &S);

/// A function that a library exports.
struct ExportedFunction {
  std::string Name;
  ShaderModel Model;
  /// A bit for each spec::FeatureBit.
  uint64_t Features = 0;
  /// Positions in ResourceRecords::all().
  std::vector<uint32_t> Resources;
};
/// The name by which Direct3D knows a function.
std::string_view unmangle(std::string_view Name);
Result<std::vector<ExportedFunction>> listExports(const ShaderView &S);
/// The same from the RDAT part, for a file with no code.
Result<std::vector<ExportedFunction>> readExports(const ContainerView &View);

//===--- Kinds of part ----------------------------------------------------===//

/// The parts that can hold a module, from the fullest.
inline constexpr std::string_view ModuleParts[] = {
    spec::ShaderDebugInfoDXILPart, spec::DXILPart, spec::ShaderStatisticsPart};

bool isDebugPart(std::string_view Name);
/// Whether the part is kept as bytes, since it does not follow from a module.
bool isOpaquePart(std::string_view Name);
/// Whether the validator lets any container have this opaque part.
bool isAllowedOpaquePart(std::string_view Name);
/// The warning for any other that is kept.
std::string explainUnknownPart(std::string_view Name);

} // namespace code

} // namespace dxilgen

#endif
