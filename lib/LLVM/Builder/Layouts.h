// Translates between layouts and the LLVM types that stand for them: those of
// the caller's values, and those that reflection is made from.

#ifndef DXILGEN_LIB_BUILDER_LAYOUTS_H
#define DXILGEN_LIB_BUILDER_LAYOUTS_H

#include "Declare/Interface/LayoutSymbols.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/IR/Module.h"
#include <map>

namespace dxilgen::builder {

/// \p Name without the numbers that an LLVMContext appends to make it unique.
llvm::StringRef dropNumbers(llvm::StringRef Name);

/// Structs can share members without bound, so each is translated once.
class LayoutTranslator {
public:
  /// \p Info gets the annotations of the symbols' structs, and of those within
  /// them.
  LayoutTranslator(llvm::Module &M, ModuleInfo &Info)
      : M(M), Info(Info), Context(M.getContext()) {}

  /// \p T as a structured buffer packs it.
  llvm::Expected<Layout> pack(llvm::Type *T, unsigned Depth = 0);

  /// See CodeBuilder::getType.
  llvm::Type *getValueType(const Layout &L);

  /// Whether a GEP on \p T, a type of the values of \p L, finds each part.
  bool liesAlike(const Layout &L, llvm::Type *T);

  /// See LayoutSymbols::declare.
  llvm::Expected<llvm::StructType *>
  getSymbol(const ResourceRecord &R, const Layout &L, bool Native16Bit);

private:
  llvm::Expected<Layout> packStruct(llvm::StructType *T, unsigned Depth);
  llvm::Type *translate(code::TypeId T);

  /// Holds the struct, so that no other can get its address.
  template <typename T> struct ForStruct {
    Layout Owner;
    T Value;
  };

  llvm::Module &M;
  ModuleInfo &Info;
  llvm::LLVMContext &Context;
  std::map<llvm::Type *, Layout> Packed;
  std::map<const void *, ForStruct<llvm::Type *>> ValueTypes;
  code::TypeTable Types;
  LayoutSymbols Symbols{Types};
  std::map<code::TypeId, llvm::Type *> Translated;
};

} // namespace dxilgen::builder

#endif
