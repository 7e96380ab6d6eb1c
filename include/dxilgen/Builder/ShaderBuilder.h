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

class EntryBuilder : public CodeBuilder, public StageBuilder {
public:
  EntryBuilder(builder::Shader &Owner, EntryPoint &Own, llvm::Function &F);

  /// Makes the patch constant function, and returns its builder.
  CodeBuilder &setHull(HullState State);

  /// The pointers that a ray-tracing shader is given.
  llvm::Value *payload();
  llvm::Value *attributes();

private:
  builder::Shader *Whole;
};

/// Core/Declare/Interface.h has the calls that declare signatures and
/// resources.
class ShaderBuilder
    : public SignatureBuilder,
      public ResourceBuilder<ShaderBuilder, BoundResource, llvm::StringRef> {
public:
  using RootElements = llvm::ArrayRef<llvm::hlsl::rootsig::RootElement>;

  ShaderBuilder(llvm::LLVMContext &Context, ShaderTarget Target,
                OperationTable Operations = {});
  ShaderBuilder(const ShaderBuilder &) = delete;
  ShaderBuilder &operator=(const ShaderBuilder &) = delete;
  ~ShaderBuilder();

  /// For functions and variables of your own. finish() leaves DXIL in it.
  llvm::Module &getModule();

  /// \p Item is packed as HLSL packs it. With a Layout, reflection has the
  /// members' names and types too.
  BoundResource structuredBuffer(llvm::StringRef Name, llvm::Type *Item,
                                 Binding Where = {},
                                 Usage How = Usage::ReadOnly);
  using ResourceBuilder::structuredBuffer;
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

  /// Embeds a file's text for debuggers. The first is the main file.
  void embedSource(llvm::StringRef File, llvm::StringRef Text);

  /// The mistakes so far, in their order. After finish(), also the faults that
  /// it found.
  llvm::ArrayRef<Diagnostic> errors() const;
  /// What finish() had to leave out.
  llvm::ArrayRef<std::string> warnings() const;

  /// Returns from each void function whose one open block is plainly its end,
  /// and then lowers, verifies and packs. Gives the container, or all errors.
  llvm::Expected<std::string> finish(const ContainerOptions &Options = {});

private:
  friend ResourceBuilder;
  BoundResource declare(const char *Call, const ResourceDeclaration &D);
  void parseRoot(llvm::StringRef Source);

  std::unique_ptr<builder::Shader> State;
};

} // namespace dxilgen

#endif
