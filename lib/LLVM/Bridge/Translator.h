// Makes the core's types, constants, metadata and attributes from LLVM's, each
// when it is first asked for.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_TRANSLATOR_H
#define DXILGEN_LIB_LLVM_BRIDGE_TRANSLATOR_H

#include "DebugTranslator.h"
#include "Interface/Bridged.h"
#include "PointeeInference.h"
#include "Types.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Module.h"
#include <map>

namespace dxilgen::bridge {

/// What DXIL cannot express gets a stand-in, and the first such is the Loss.
class Translator {
public:
  /// \p Types adds to the module of \p Whole.
  Translator(const llvm::Module &M, Bridged &Whole, TypeTranslator &Types);

  bool isFaithful() const { return Whole.How == Fidelity::Faithful; }
  bool isKept(const llvm::GlobalObject &Global) const;
  /// Gives the module a variable or a function, with no contents yet.
  code::Value declare(const llvm::GlobalObject &Global);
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
  /// Whether debug information can name \p C, with no risk of a Loss.
  bool canDescribe(const llvm::Constant &C) const;
  code::Value zero() { return Out.getInteger(32, 0); }

  code::MetadataId metadata(const llvm::Metadata *Root);
  code::AttributeListId attributes(llvm::AttributeList List);
  code::Alignment alignment(llvm::MaybeAlign Alignment);
  /// Of a cast or a binary operator.
  code::InstKind kindOf(unsigned Opcode);

  void fail(const llvm::Twine &Message,
            spec::RuleID Rule = spec::RuleID::InstrAllowed);
  template <typename Printable>
  void cannotExpress(const Printable &Thing,
                     spec::RuleID Rule = spec::RuleID::InstrAllowed) {
    if (Whole.Loss)
      return;
    std::string Text;
    llvm::raw_string_ostream(Text) << Thing;
    fail("DXIL's bitcode cannot express '" +
             llvm::StringRef(Text).trim().take_front(200) + "'",
         Rule);
  }

  Bridged &Whole;
  code::Module &Out;
  PointeeInference Pointers;
  /// Set if debug information is wanted, and there is any.
  std::optional<DebugTranslator> Debug;

private:
  code::Value addConstant(const llvm::Constant *C);
  code::Value addValue(const llvm::Constant *C, code::TypeId Type);
  code::Value addAggregate(const llvm::Constant *C, code::TypeId Type);
  code::Value addExpression(const llvm::ConstantExpr *E, code::TypeId Type);
  code::Value addGEP(code::TypeId Type, const llvm::Constant *Base,
                     PointeeInference::Indexing Indexing,
                     const llvm::GEPOperator *Rest);
  /// As memory or an aggregate holds \p C.
  code::Value stored(const llvm::Constant *C);
  /// As metadata sees \p C.
  code::Value symbol(const llvm::Constant *C);
  llvm::Type *getContentType(const llvm::GlobalVariable &Variable);
  code::Value addConstructors(const llvm::GlobalVariable &List);

  llvm::LLVMContext &Context;
  TypeTranslator &Types;
  llvm::DenseMap<const llvm::Constant *, code::Value> Constants;
  llvm::DenseMap<const llvm::Metadata *, code::MetadataId> Metadata;
  llvm::DenseMap<llvm::AttributeList, code::AttributeListId> KnownLists;
  /// By their contents, since much that sets LLVM's apart is dropped.
  std::map<std::string, code::AttributeGroupId> Groups;
  std::map<code::AttributeList, code::AttributeListId> Lists;
  unsigned Depth = 0;
  bool KeepsSymbols = true;
};

/// Fills the module of \p Whole.
void translateModule(const llvm::Module &M, Bridged &Whole,
                     TypeTranslator &Types);
void translateBodies(const llvm::Module &M, Translator &T);

} // namespace dxilgen::bridge

#endif
