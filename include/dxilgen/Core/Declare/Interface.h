// The calls that declare a shader's interface. Both builders of shaders inherit
// them.

#ifndef DXILGEN_CORE_DECLARE_INTERFACE_H
#define DXILGEN_CORE_DECLARE_INTERFACE_H

#include "dxilgen/Core/Declare/Declarations.h"
#include "dxilgen/Core/Support/Result.h"
#include <functional>

namespace dxilgen {

/// What the declarations of one shader share.
struct DeclarationContext {
  ShaderTarget Target;
  /// Gets each mistake, with the name of the user's call.
  std::function<void(const char *Call, code::Failure Mistake)> Report;
};

/// Declares the signatures of one entry point. An input may be a system value
/// that is in no signature, such as SV_DispatchThreadID.
class SignatureBuilder {
public:
  ElementRef input(const Element &E) {
    return add(spec::SignatureKind::Input, E);
  }
  ElementRef output(const Element &E) {
    return add(spec::SignatureKind::Output, E);
  }
  ElementRef input(Semantic Name, uint32_t Index, DataType Type) {
    return input({std::move(Name), Index, Type});
  }
  ElementRef output(Semantic Name, uint32_t Index, DataType Type) {
    return output({std::move(Name), Index, Type});
  }
  std::vector<ElementRef> inputs(code::Span<Element> All);
  std::vector<ElementRef> outputs(code::Span<Element> All);
  /// A hull shader writes it, and a domain shader reads it.
  ElementRef patchConstant(const Element &E) {
    return add(spec::SignatureKind::PatchConstOrPrim, E);
  }
  /// Of a mesh shader.
  ElementRef primitiveOutput(const Element &E) { return patchConstant(E); }

protected:
  SignatureBuilder(DeclarationContext *Shared, EntryPoint *Described)
      : Shared(Shared), Described(Described) {}
  /// False, after an error, if there is no entry point.
  bool hasEntry(const char *Call);

  DeclarationContext *Shared;
  EntryPoint *Described;

private:
  ElementRef add(spec::SignatureKind Kind, const Element &E);
};

/// Also sets the properties of the entry point's stage.
class StageBuilder : public SignatureBuilder {
public:
  void setGroupSize(uint32_t X, uint32_t Y = 1, uint32_t Z = 1);
  void setWaveSize(WaveSize Size);
  /// In bytes, in place of the stage's usual limit. From shader model 6.10.
  void setGroupSharedLimit(uint32_t Size);
  void setEarlyDepthStencil();
  /// The mask of streams follows from the outputs.
  void setGeometry(spec::InputPrimitive Input, spec::PrimitiveTopology Output,
                   uint32_t MaxVertices, uint32_t Instances = 1);
  void setDomain(spec::TessellatorDomain Domain, uint32_t InputControlPoints);
  void setMesh(spec::MeshOutputTopology Output, uint32_t MaxVertices,
               uint32_t MaxPrimitives);
  void setNode(NodeState State);

protected:
  using SignatureBuilder::SignatureBuilder;
  /// False, after an error, if the entry point is of another stage.
  bool isFor(const char *Call, ShaderStage Stage);
};

/// \p Self makes a \p Ref in `declare(Call, ResourceDeclaration)`.
template <typename Self, typename Ref, typename Text> class ResourceBuilder {
  using Kind = spec::ResourceKind;

public:
  /// Of any kind of texture. \p Samples is for a multisampled one.
  Ref texture(Text Name, Kind Of, DataType Texel, Binding Where = {},
              Usage How = Usage::ReadOnly, uint32_t Samples = 0) {
    bool IsTexture = getShape(Of).HasMips || getShape(Of).HasSamples;
    return add("texture", {std::string(Name), IsTexture ? Of : Kind::Invalid,
                           Where, How, Texel, Samples});
  }
  Ref texture2D(Text Name, DataType Texel, Binding Where = {},
                Usage How = Usage::ReadOnly) {
    return texture(Name, Kind::Texture2D, Texel, Where, How);
  }
  Ref feedbackTexture(Text Name, Kind Of, spec::SamplerFeedbackType Type,
                      Binding Where = {}) {
    ResourceDeclaration D{std::string(Name),
                          getShape(Of).IsFeedback ? Of : Kind::Invalid, Where};
    D.Feedback = Type;
    return add("feedbackTexture", D);
  }
  Ref typedBuffer(Text Name, DataType Item, Binding Where = {},
                  Usage How = Usage::ReadOnly) {
    return add("typedBuffer",
               {std::string(Name), Kind::TypedBuffer, Where, How, Item});
  }
  /// \p Item is packed as HLSL packs it, whatever its own offsets are.
  Ref structuredBuffer(Text Name, const Layout &Item, Binding Where = {},
                       Usage How = Usage::ReadOnly) {
    return add("structuredBuffer", {std::string(Name), Kind::StructuredBuffer,
                                    Where, How, types::UInt, 0, Item});
  }
  Ref rawBuffer(Text Name, Binding Where = {}, Usage How = Usage::ReadOnly) {
    return add("rawBuffer", {std::string(Name), Kind::RawBuffer, Where, How});
  }
  /// \p Contents is a buffer or a struct, which several may share.
  Ref constantBuffer(Text Name, const Layout &Contents, Binding Where = {}) {
    return add("constantBuffer", {std::string(Name), Kind::CBuffer, Where,
                                  Usage::ReadOnly, types::UInt, 0, Contents});
  }
  Ref constantBuffer(const Layout &Contents, Binding Where = {}) {
    return constantBuffer(Contents.name(), Contents, Where);
  }
  Ref sampler(Text Name, Binding Where = {},
              spec::SamplerKind Of = spec::SamplerKind::Default) {
    ResourceDeclaration D{std::string(Name), Kind::Sampler, Where};
    D.Sampler = Of;
    return add("sampler", D);
  }
  Ref accelerationStructure(Text Name, Binding Where = {}) {
    return add("accelerationStructure",
               {std::string(Name), Kind::RTAccelerationStructure, Where});
  }

private:
  ResourceBuilder() = default;
  friend Self;

  Ref add(const char *Call, const ResourceDeclaration &D) {
    return static_cast<Self *>(this)->declare(Call, D);
  }
};

/// Those that are given choose the operation. \p Value is the builder's own.
template <typename Value> struct BasicSampleOptions {
  Value Level{}, Bias{};
  Value GradientX{}, GradientY{};
  /// With it the result is one float, and the sampler must compare.
  Value Compare{};
  Value Offset{}, Clamp{};
};

} // namespace dxilgen

#endif
