// Questions about signatures and their elements.

#ifndef DXILGEN_CORE_MODULE_SIGNATURES_H
#define DXILGEN_CORE_MODULE_SIGNATURES_H

#include "dxilgen/Core/Module/EntryPoint.h"
#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

constexpr spec::SignatureKind SignatureKinds[] = {
    spec::SignatureKind::Input, spec::SignatureKind::Output,
    spec::SignatureKind::PatchConstOrPrim};

constexpr uint32_t SignatureColumns = 4;
constexpr uint32_t SignatureRows = spec::kMaxSignatureTotalVectors;
constexpr uint32_t NumStreams = spec::kNumOutputStreams;

/// Null if the stage has no such signature.
const spec::SignaturePoint *findPoint(ShaderStage Stage,
                                      spec::SignatureKind Kind);

/// Null if the semantic is not allowed there in any shader model. An input may
/// also be one that the stage has apart from its vertices, or from any
/// signature.
const spec::SemanticTreatment *findTreatment(spec::SemanticKind Semantic,
                                             ShaderStage Stage,
                                             spec::SignatureKind Kind);

/// "input", "output", "patch-constant" or "primitive".
const char *getSignatureName(ShaderStage Stage, spec::SignatureKind Kind);

/// A system value's name as DXIL spells it, or else the element's own.
std::string_view getSemanticName(const SignatureElement &E);

/// Invalid for a name that starts with SV_ and is no system value.
spec::SemanticKind parseSemantic(std::string_view Name);

/// "TEXCOORD1"
std::string describeElement(const SignatureElement &E);

bool hasSemantic(const Signature &Elements, spec::SemanticKind Kind);
bool isDepth(spec::SemanticKind Kind);
bool isPerSample(const SignatureElement &E);

/// Up to the last register, or the last component, that \p Stream takes.
uint32_t countRows(const Signature &Elements, uint32_t Stream = 0);
uint32_t countScalars(const Signature &Elements, uint32_t Stream = 0);

/// Undefined unless it is a hull or domain shader.
spec::TessellatorDomain getDomain(const EntryPoint &Entry);

/// Checks what the functions above and a container's parts rely on: that each
/// element has its place as its ID, and fits the registers. The failure does
/// not name the function.
code::Fault checkSignatureShapes(const EntryPoint &Entry);

} // namespace dxilgen

#endif
