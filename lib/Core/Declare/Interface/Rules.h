// What both builders of shaders check and decide, apart from any IR.

#ifndef DXILGEN_LIB_CORE_DECLARE_INTERFACE_RULES_H
#define DXILGEN_LIB_CORE_DECLARE_INTERFACE_RULES_H

#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Core/Declare/Interface.h"
#include "dxilgen/Core/Module/Registers.h"
#include "dxilgen/Core/Module/RootSignature.h"

namespace dxilgen {

//===--- Entry points -----------------------------------------------------===//

/// Checks that a container can have this target.
code::Fault checkBuilderTarget(ShaderTarget Target);
code::Fault checkDataType(DataType T);
code::Fault checkFunctionName(std::string_view Name, bool IsTaken);
/// Checks that a library, or a shader of that stage, can have the entry point.
code::Fault checkEntryStage(ShaderTarget Target, std::string_view Name,
                            ShaderStage Stage);

/// The parameters of ray-tracing shaders, in their order.
constexpr spec::EntryTag RayParameters[] = {spec::EntryTag::RayPayloadSize,
                                            spec::EntryTag::RayAttribSize};
code::Fault checkRayParameter(std::string_view Name, ShaderStage Stage,
                              spec::EntryTag Which, bool IsGiven,
                              bool IsNamedStruct);

/// Names the call that the entry point still needs.
code::Fault checkHasProperties(const EntryPoint &Entry);

struct ElementAccess {
  const SignatureElement *Element;
  /// Such as "input 'TEXCOORD'".
  std::string Name;
  OpCode Op;
};
/// \p Within is the entry point whose code it is, or null.
code::Result<ElementAccess> chooseAccess(const EntryPoint *Within,
                                         ElementRef Ref, bool IsStore,
                                         bool HasVertex, bool HasRow);

//===--- Debug information ------------------------------------------------===//

/// How a scalar is described to a debugger.
struct ScalarDescription {
  const char *Name;
  uint32_t Bits;
  code::DwarfNumber Encoding;
};
/// \p Component must pass checkDataType.
ScalarDescription describeScalar(spec::ComponentType Component,
                                 bool Native16Bit);
code::Fault checkLocation(std::string_view File, uint32_t Line);
code::Fault checkVariableName(std::string_view Name, bool HasLocation);
/// The first file is the main one.
code::Fault addSource(code::Sources &All, std::string_view File,
                      std::string_view Text);

inline constexpr char BuilderProducer[] = "dxilgen";

//===--- Resources --------------------------------------------------------===//

/// The same, with its contents packed as its kind has them.
ResourceDeclaration repack(ResourceDeclaration D);
/// What a declaration says, with no symbol. It need not be sound.
ResourceRecord createRecord(const ResourceDeclaration &D);
/// The message goes on from the resource's name.
code::Fault checkDeclaration(const ResourceDeclaration &D, ShaderTarget Target,
                             bool IsNameTaken);

/// "'Albedo' is a Texture2D"
std::string describeKind(const ResourceRecord &R);

/// Gives a register to each that has none, used or not. Two may name one
/// register, as long as no shader uses both.
code::Fault
assignDeclaredRegisters(code::Span<std::pair<ResourceRecord *, Binding>> All);

/// Checks a texel's mip level or sample.
code::Fault checkTexelDetail(const ResourceRecord &Texture, bool IsStore,
                             bool HasDetail);
/// \p IsLevelZero says that the level is the constant zero.
code::Result<OpCode> chooseSample(const ResourceRecord &Texture,
                                  const ResourceRecord &Sampler,
                                  BasicSampleOptions<bool> Given,
                                  bool IsLevelZero);
template <typename Value>
BasicSampleOptions<bool> findGiven(const BasicSampleOptions<Value> &O) {
  return {bool(O.Level),   bool(O.Bias),   bool(O.GradientX), bool(O.GradientY),
          bool(O.Compare), bool(O.Offset), bool(O.Clamp)};
}

//===--- Root signatures --------------------------------------------------===//

/// Checks it, and gives the bytes of a shader's own root signature.
code::Result<std::vector<uint8_t>>
encodeRootSignature(code::Result<RootSignature> Root, ShaderTarget Target);
/// Checks it, and gives a root signature its bytes from its source.
code::Fault completeSubobject(Subobject &S, ShaderTarget Target);

} // namespace dxilgen

#endif
