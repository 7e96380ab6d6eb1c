// What the builders of one shader share.

#ifndef DXILGEN_LIB_BUILDER_STATE_H
#define DXILGEN_LIB_BUILDER_STATE_H

#include "Declare/Interface/Rules.h"
#include "Layouts.h"
#include "Lowering/Interface/FrontEndInfo.h"
#include "dxilgen/Builder/ShaderBuilder.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Module.h"
#include <deque>

namespace dxilgen::builder {

/// One that was refused keeps what is known of it, so that its uses can return
/// the right types.
struct DeclaredResource {
  const Shader *Owner = nullptr;
  ResourceRecord Record;
  /// Its type, with what a handle's type cannot say.
  Resource Described;
  Binding Where;
  /// Null if it was refused.
  llvm::Constant *NameString = nullptr;
  /// Of a constant buffer, or of a structured buffer's element.
  std::optional<Layout> Contents;
  /// The type of what is loaded from it, or null.
  llvm::Type *Item = nullptr;
};

struct Shader : DeclarationContext {
  Shader(llvm::LLVMContext &Context, ShaderTarget Target,
         OperationTable Operations);

  /// A mistake that is made again in one place is kept once.
  void fail(llvm::StringRef Call, const llvm::Twine &Cause,
            const Site &Where = {}, DiagID Kind = DiagID::Argument);
  void fail(llvm::StringRef Call, llvm::Error Cause, const Site &Where = {});

  bool isLibrary() const { return Target.Stage == ShaderStage::Library; }
  /// Null, after an error, if \p T is no type of DXIL's.
  llvm::Type *getType(llvm::StringRef Call, DataType T);
  llvm::Function *addFunction(llvm::StringRef Call, llvm::StringRef Name,
                              llvm::FunctionType *Type);

  OperationTable Operations;
  llvm::Module M;
  ResourceTypeMap HandleTypes;
  FrontEndInfo FrontEnd;
  LayoutTranslator Layouts;
  std::deque<DeclaredResource> Resources;
  std::deque<EntryPoint> Entries;
  std::deque<EntryBuilder> EntryBuilders;
  std::deque<CodeBuilder> OtherBuilders;
  /// Set by the first location.
  std::optional<llvm::DIBuilder> Debug;
  llvm::DICompileUnit *Unit = nullptr;
  code::Sources Embedded;

  std::vector<Diagnostic> Errors;
  llvm::StringSet<> ErrorTexts;
  std::vector<std::string> Warnings;
  /// Whether a wrong call has returned an i32 for want of its true type.
  bool HasGuessedType = false;
  bool IsFinished = false;
};

/// Gives a register to each declared resource that has none, used or not.
void assignRegisters(Shader &S);

/// Completes what setLocation() and embedSource() have begun.
void finishDebugInfo(Shader &S);

/// Returns from the blocks that plainly end their functions. Any other open
/// block is an error, and so is one that is in no function.
void closeBlocks(Shader &S);

} // namespace dxilgen::builder

#endif
