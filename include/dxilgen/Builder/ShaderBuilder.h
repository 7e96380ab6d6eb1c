// Builds a whole shader or library, from its declarations to its container:
//
//   ShaderBuilder S(Context, {{6, 6}, ShaderStage::Pixel});
//   auto UV = S.input("TEXCOORD", 0, types::Float2);
//   auto Color = S.output(spec::SemanticKind::Target, 0, types::Float4);
//   auto Albedo = S.texture2D("Albedo", types::Float4, {/*Register=*/0});
//   auto Linear = S.sampler("Linear");
//   auto &E = S.entry("main");
//   E.store(Color, E.sample(Albedo, Linear, E.load(UV)));
//   Expected<std::string> Bytes = S.finish();

#ifndef DXILGEN_BUILDER_SHADERBUILDER_H
#define DXILGEN_BUILDER_SHADERBUILDER_H

#include "dxilgen/Builder/CodeBuilder.h"
#include "dxilgen/Container/Container.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/Frontend/HLSL/HLSLRootSignature.h"

namespace dxilgen {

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
  std::vector<ElementRef> inputs(llvm::ArrayRef<Element> All);
  std::vector<ElementRef> outputs(llvm::ArrayRef<Element> All);
  /// A hull shader writes it, and a domain shader reads it.
  ElementRef patchConstant(const Element &E) {
    return add(spec::SignatureKind::PatchConstOrPrim, E);
  }
  /// Of a mesh shader.
  ElementRef primitiveOutput(const Element &E) { return patchConstant(E); }

protected:
  SignatureBuilder(builder::Shader *Whole, builder::Entry *Described)
      : Whole(Whole), Described(Described) {}

  builder::Shader *Whole;
  /// Null for a library's ShaderBuilder.
  builder::Entry *Described;

private:
  ElementRef add(spec::SignatureKind Kind, const Element &E);
};

class EntryBuilder : public CodeBuilder, public SignatureBuilder {
public:
  EntryBuilder(builder::Shader &Owner, builder::Entry &Own, llvm::Function &F)
      : CodeBuilder(Owner, &Own, F), SignatureBuilder(&Owner, &Own) {}

  void setGroupSize(uint32_t X, uint32_t Y = 1, uint32_t Z = 1);
  void setWaveSize(WaveSize Size);
  void setEarlyDepthStencil();
  /// The mask of streams follows from the outputs.
  void setGeometry(spec::InputPrimitive Input, spec::PrimitiveTopology Output,
                   uint32_t MaxVertices, uint32_t Instances = 1);
  /// Makes the patch constant function, and returns its builder.
  CodeBuilder &setHull(HullState State);
  void setDomain(spec::TessellatorDomain Domain, uint32_t InputControlPoints);
  void setMesh(spec::MeshOutputTopology Output, uint32_t MaxVertices,
               uint32_t MaxPrimitives);
  void setNode(NodeState State);

  /// The pointers that a ray-tracing shader is given.
  llvm::Value *payload();
  llvm::Value *attributes();

private:
  /// False, after an error, if the entry point is of another stage.
  bool isFor(llvm::StringRef Call, ShaderStage Stage);
};

class ShaderBuilder : public SignatureBuilder {
public:
  using RootElements = llvm::ArrayRef<llvm::hlsl::rootsig::RootElement>;

  ShaderBuilder(llvm::LLVMContext &Context, ShaderTarget Target,
                OperationTable Operations = {});
  ShaderBuilder(const ShaderBuilder &) = delete;
  ShaderBuilder &operator=(const ShaderBuilder &) = delete;
  ~ShaderBuilder();

  /// For functions and variables of your own. finish() leaves DXIL in it.
  llvm::Module &getModule();

  /// Of any kind of texture. \p Samples is for a multisampled one.
  BoundResource texture(llvm::StringRef Name, spec::ResourceKind Kind,
                        DataType Texel, Binding Where = {},
                        Usage How = Usage::ReadOnly, uint32_t Samples = 0);
  BoundResource texture2D(llvm::StringRef Name, DataType Texel,
                          Binding Where = {}, Usage How = Usage::ReadOnly) {
    return texture(Name, spec::ResourceKind::Texture2D, Texel, Where, How);
  }
  BoundResource feedbackTexture(llvm::StringRef Name, spec::ResourceKind Kind,
                                spec::SamplerFeedbackType Type,
                                Binding Where = {});
  BoundResource typedBuffer(llvm::StringRef Name, DataType Item,
                            Binding Where = {}, Usage How = Usage::ReadOnly);
  /// \p Item is packed as HLSL packs it, whatever its own offsets are. With a
  /// Layout, reflection has the members' names and types.
  BoundResource structuredBuffer(llvm::StringRef Name, llvm::Type *Item,
                                 Binding Where = {},
                                 Usage How = Usage::ReadOnly);
  BoundResource structuredBuffer(llvm::StringRef Name, const Layout &Item,
                                 Binding Where = {},
                                 Usage How = Usage::ReadOnly);
  BoundResource rawBuffer(llvm::StringRef Name, Binding Where = {},
                          Usage How = Usage::ReadOnly);
  /// \p Contents is a buffer or a struct, which several may share.
  BoundResource constantBuffer(llvm::StringRef Name, const Layout &Contents,
                               Binding Where = {});
  BoundResource constantBuffer(const Layout &Contents, Binding Where = {}) {
    return constantBuffer(Contents.name(), Contents, Where);
  }
  BoundResource sampler(llvm::StringRef Name, Binding Where = {},
                        spec::SamplerKind Kind = spec::SamplerKind::Default);
  BoundResource accelerationStructure(llvm::StringRef Name, Binding Where = {});
  llvm::GlobalVariable *groupShared(llvm::StringRef Name, llvm::Type *T);

  /// In LLVM's form, where a table follows its clauses.
  void rootSignature(RootElements Elements);
  /// In HLSL's form, as in "CBV(b0), DescriptorTable(SRV(t0))".
  template <typename Text, IfText<Text> = 0>
  void rootSignature(const Text &Source) {
    parseRoot(Source);
  }
  /// Of a library. \p Root gives a global or local root signature its bytes.
  void subobject(Subobject S, RootElements Root = {});
  template <typename Text, IfText<Text> = 0>
  void subobject(Subobject S, const Text &Root) {
    S.Source = llvm::StringRef(Root).str();
    subobject(std::move(S));
  }

  /// The one entry point of a shader that is no library.
  EntryBuilder &entry(llvm::StringRef Name);
  /// An entry point of a library. Ray-tracing stages need their named structs.
  EntryBuilder &entry(llvm::StringRef Name, ShaderStage Stage,
                      llvm::StructType *Payload = nullptr,
                      llvm::StructType *Attributes = nullptr);
  /// A function that a library exports, or that is inlined into a shader.
  CodeBuilder &function(llvm::StringRef Name, llvm::FunctionType *Type);

  /// The mistakes so far, in their order. After finish(), also the faults that
  /// it found.
  llvm::ArrayRef<Diagnostic> errors() const;
  /// What finish() had to leave out.
  llvm::ArrayRef<std::string> warnings() const;

  /// Returns from each void function whose one open block is plainly its end,
  /// and then lowers, verifies and packs. Gives the container, or all errors.
  llvm::Expected<std::string> finish(const ContainerOptions &Options = {});

private:
  void parseRoot(llvm::StringRef Source);

  std::unique_ptr<builder::Shader> State;
};

} // namespace dxilgen

#endif
