// What a module's DXIL metadata says, as plain values.

#ifndef DXILGEN_CORE_MODULE_MODULEINFO_H
#define DXILGEN_CORE_MODULE_MODULEINFO_H

#include "dxilgen/Core/Module/Annotations.h"
#include "dxilgen/Core/Module/EntryPoint.h"
#include "dxilgen/Core/Module/Resources.h"
#include "dxilgen/Core/Module/Subobject.h"
#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

/// Of DXIL or of its validator.
struct DXILVersion {
  uint8_t Major = 1, Minor = 0;

  bool empty() const { return !Major && !Minor; }
  std::string str() const { return code::format("{0}.{1}", Major, Minor); }
  bool operator<(DXILVersion Other) const {
    return std::pair(Major, Minor) < std::pair(Other.Major, Other.Minor);
  }
  bool operator!=(DXILVersion Other) const {
    return *this < Other || Other < *this;
  }
  bool operator==(DXILVersion Other) const { return !(*this != Other); }
};

/// A root signature as clang states it.
struct RootSignatureSource {
  code::FunctionId Function;
  /// A tuple for each parameter and sampler.
  code::MetadataId Elements;
  /// 1 for version 1.0, 2 for 1.1.
  uint32_t Version = 0;
};

/// What a library's VERS part says of its producer.
struct CompilerVersion {
  uint16_t Major = 0, Minor = 0;
  uint32_t Flags = 0, CommitCount = 0;
  std::string Commit, Description;
};

/// A part of a container that does not follow from its module, such as PRIV.
struct OpaquePart {
  std::string Name, Data;
};

/// The order in which another producer wrote the rows of a signature's part. It
/// decides only between rows of one name in one register.
struct RowOrder {
  spec::SignatureKind Kind{};
  /// For each row of each element, its place in the part.
  std::vector<uint32_t> Places;
};

/// A statistic of the code, for Direct3D's reflection.
struct Counter {
  std::string Name;
  uint32_t Value = 0;
};

inline constexpr char FinishedTriple[] = "dxil-ms-dx";

/// True for a library too.
bool needsLibrary(ShaderStage Stage);

/// A bit for each spec::EntryTag of a stage's own that \p Entry has a value
/// for.
uint64_t getStatedTags(const EntryPoint &Entry);

/// Puts the group size where the stage has it, and fills in the properties that
/// follow from others or have a default.
void completeStage(EntryPoint &Entry);

/// The validator that a new shader names, unless its version of DXIL is later.
inline constexpr DXILVersion DefaultValidator{1, 8};

namespace code {

/// It names functions, types and constants by their indices in the module.
struct ModuleInfo {
  ShaderTarget Target;
  DXILVersion Version;
  /// 0.0 says that nothing validates the module.
  std::optional<DXILVersion> Validator;
  /// A bit for each spec::ShaderFlagBit.
  uint64_t Flags = 0;
  std::optional<uint32_t> AutoBindingSpace;
  ResourceRecords Resources;
  std::vector<EntryPoint> Entries;
  std::vector<RootSignatureSource> RootSignatures;
  /// That of a shader that is no library, in the form of the RTS0 part.
  std::vector<uint8_t> RootSignature;
  /// Which outputs depend on which inputs, as the words of !dx.viewIdState.
  std::vector<uint32_t> Dependencies;
  std::vector<Subobject> Subobjects;
  TypeAnnotations Annotations;
  std::vector<Counter> Counters;
  std::optional<CompilerVersion> Compiler;
  std::vector<RowOrder> RowOrders;
  std::vector<OpaquePart> OpaqueParts;

  // These are read but not written.
  /// The front end's module flag "dx.resmayalias".
  bool ResourcesMayAlias = false;
  /// From a front end's !dx.semantic.signatures and !dx.nodes. Each has only a
  /// function, and signatures or the stage and the properties of a node.
  std::vector<EntryPoint> EntrySources;
  /// Whether the first entry record names the module's resources, as it should.
  bool EntryNamesResources = true;
  std::vector<MatrixAnnotation> Matrices;
  std::vector<PayloadAnnotation> Payloads;

  bool isLibrary() const { return Target.Stage == ShaderStage::Library; }
  bool hasFlag(spec::ShaderFlagBit Bit) const { return Flags & maskOf(Bit); }
  bool hasModel(uint8_t Minor) const {
    return Target.Model >= ShaderModel{6, Minor};
  }
  /// Whether the validator is 1.\p Minor or later. None counts as 1.0, and 0.0
  /// as the latest.
  bool hasValidator(unsigned Minor) const {
    DXILVersion Given = Validator.value_or(DXILVersion());
    return Given.empty() || !(Given < DXILVersion{1, uint8_t(Minor)});
  }
};

struct InfoOptions {
  /// Stands in for !dx.shaderModel.
  std::optional<ShaderTarget> Target;
  /// False for a module that only describes a shader, as that of STAT does.
  bool NeedsBodies = true;
  /// If set, it gets what the validator would object to in metadata that can
  /// still be read. One that names no rule is about a tag that is not kept.
  std::vector<Failure> *Objections = nullptr;
};

/// Any metadata is safe. What is malformed is an error that names a rule.
Result<ModuleInfo> readModuleInfo(const Module &M,
                                  const InfoOptions &Options = {});

/// The named metadata for \p Info. Its nodes are added to \p M.
std::vector<NamedMetadata> describeModule(Module &M, const ModuleInfo &Info);

/// Replaces the metadata that \p Info describes, sets the triple and the data
/// layout of finished DXIL, and leaves all else.
void writeModuleInfo(Module &M, const ModuleInfo &Info);

/// What becomes of named metadata.
enum class MetadataUse {
  /// ModuleInfo holds it, and writeModuleInfo replaces it.
  Described,
  /// ModuleInfo is read from it, but does not write it.
  Read,
  /// The validator knows it.
  Known,
  Unknown
};
MetadataUse classifyMetadata(std::string_view Name);
/// Whether only finished DXIL has the named metadata.
bool isFinishedMetadata(std::string_view Name);
/// Whether the named metadata may be in a container's bitcode.
bool isForBitcode(std::string_view Name);

} // namespace code
} // namespace dxilgen

#endif
