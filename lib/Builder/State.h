// What the builders of one shader share.

#ifndef DXILGEN_LIB_BUILDER_STATE_H
#define DXILGEN_LIB_BUILDER_STATE_H

#include "Lowering/Stated.h"
#include "dxilgen/Builder/ShaderBuilder.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Module.h"
#include <deque>
#include <map>

namespace dxilgen::builder {

struct DeclaredResource {
  const Shader *Owner;
  /// Its type, with what a handle's type cannot say.
  Resource Described;
  Binding Where;
  /// Its place among the resources that have no register.
  uint32_t Order;
  llvm::Constant *NameString;
  std::optional<Layout> Contents;
};

struct Entry : EntryPoint {
  /// As they were declared, for each signature.
  std::map<spec::SignatureKind, std::vector<DataType>> Types;
};

struct Shader {
  Shader(llvm::LLVMContext &Context, ShaderTarget Target,
         OperationTable Operations);

  /// Keeps the first mistake.
  void fail(llvm::StringRef Call, const llvm::Twine &Cause,
            const Site &Where = {}, DiagID Kind = DiagID::Argument);
  void fail(llvm::StringRef Call, llvm::Error Cause, const Site &Where = {});

  bool isLibrary() const { return Target.Stage == ShaderStage::Library; }
  /// Null, after an error, if \p T is no type of DXIL's.
  llvm::Type *getType(llvm::StringRef Call, DataType T);
  llvm::Function *addFunction(llvm::StringRef Call, llvm::StringRef Name,
                              llvm::FunctionType *Type);

  ShaderTarget Target;
  OperationTable Operations;
  llvm::Module M;
  ResourceTypeMap HandleTypes;
  StatedShader Stated;
  std::deque<DeclaredResource> Resources;
  std::deque<Entry> Entries;
  std::deque<EntryBuilder> EntryBuilders;
  std::deque<CodeBuilder> OtherBuilders;
  std::optional<Diagnostic> Mistake;
  bool IsFinished = false;
};

std::string toText(const llvm::Type *T);

} // namespace dxilgen::builder

#endif
