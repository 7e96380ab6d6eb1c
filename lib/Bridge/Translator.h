// Makes the core's types, constants, metadata and attributes from LLVM's, each
// when it is first asked for.

#ifndef DXILGEN_LIB_BRIDGE_TRANSLATOR_H
#define DXILGEN_LIB_BRIDGE_TRANSLATOR_H

#include "Module/PointeeInference.h"
#include "dxilgen/Code/Module.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Module.h"
#include <map>

namespace dxilgen::bridge {

/// After a failure its answers mean nothing, but asking for more is safe.
class Translator {
public:
  /// Gives \p Out a variable or a function for each global that is kept.
  Translator(const llvm::Module &M, bool WithCode, code::Module &Out);

  bool isKept(const llvm::GlobalObject &Global) const;
  /// Nothing for a declaration.
  code::Value initializer(const llvm::GlobalVariable &Variable);

  /// An opaque pointer counts as a pointer to i8.
  code::TypeId type(llvm::Type *T);
  /// A pointer to \p Pointee in the address space of the pointer \p V.
  code::TypeId pointerType(const llvm::Value *V, llvm::Type *Pointee);
  /// The type of \p V, with its own pointee if it is a pointer.
  code::TypeId typeOf(const llvm::Value *V);

  code::Value constant(const llvm::Constant *C) {
    auto Found = Constants.find(C);
    return Found != Constants.end() ? Found->second : addConstant(C);
  }
  /// The pointer \p C, converted to point to \p Pointee.
  code::Value constant(const llvm::Constant *C, llvm::Type *Pointee);
  code::Value zero() { return Out.getInteger(32, 0); }

  code::MetadataId metadata(const llvm::Metadata *Root);
  code::AttributeListId attributes(llvm::AttributeList List);
  code::Alignment alignment(llvm::MaybeAlign Alignment);
  /// Of a cast or a binary operator.
  code::InstKind kindOf(unsigned Opcode);

  /// Keeps the first failure.
  void fail(const llvm::Twine &Message);
  template <typename Printable> void cannotExpress(const Printable &Thing) {
    if (!Failure.empty())
      return;
    std::string Text;
    llvm::raw_string_ostream(Text) << Thing;
    fail("DXIL's bitcode cannot express '" +
         llvm::StringRef(Text).trim().take_front(200) + "'");
  }

  code::Module &Out;
  std::string Failure;
  Site FailureSite;
  PointeeInference Pointers;

private:
  code::TypeId addType(llvm::Type *T);
  code::Value addConstant(const llvm::Constant *C);
  code::Value addAggregate(const llvm::Constant *C, code::TypeId Type);
  code::Value addExpression(const llvm::ConstantExpr *E, code::TypeId Type);
  code::Value addGEP(code::TypeId Type, const llvm::Constant *Base,
                     PointeeInference::Indexing Indexing,
                     const llvm::GEPOperator *Rest);
  /// As memory or an aggregate holds \p C.
  code::Value stored(const llvm::Constant *C);
  /// As metadata sees \p C.
  code::Value symbol(const llvm::Constant *C);
  bool tooDeep();
  llvm::Type *getContentType(const llvm::GlobalVariable &Variable);
  code::Value addConstructors(const llvm::GlobalVariable &List);

  llvm::LLVMContext &Context;
  llvm::DenseMap<llvm::Type *, code::TypeId> Types;
  llvm::DenseMap<const llvm::Constant *, code::Value> Constants;
  llvm::DenseMap<const llvm::Metadata *, code::MetadataId> Metadata;
  llvm::DenseMap<llvm::AttributeList, code::AttributeListId> KnownLists;
  /// By their contents, since much that sets LLVM's apart is dropped.
  std::map<std::string, code::AttributeGroupId> Groups;
  std::map<code::AttributeList, code::AttributeListId> Lists;
  unsigned Depth = 0;
  bool KeepsSymbols, WithCode;
};

void translateBodies(const llvm::Module &M, Translator &T);

} // namespace dxilgen::bridge

#endif
