// DXIL's own IR: all that LLVM 3.7's bitcode says in a shader.
//
// A module is a plain value that owns all its parts. It can be copied, and many
// threads can read one at once.

#ifndef DXILGEN_CODE_MODULE_H
#define DXILGEN_CODE_MODULE_H

#include "dxilgen/Core/Code/Attributes.h"
#include "dxilgen/Core/Code/Body.h"
#include "dxilgen/Core/Code/Constants.h"
#include <map>
#include <optional>

namespace dxilgen::code {

// The values of these enumerations are their codes in bitcode.

enum class Linkage : uint8_t {
  External = 0,
  Appending = 2,
  Internal = 3,
  ExternalWeak = 7,
  Common = 8,
  Private = 9,
  AvailableExternally = 12,
  WeakAny = 16,
  WeakODR = 17,
  LinkOnceAny = 18,
  LinkOnceODR = 19,
};
enum class Visibility : uint8_t { Default, Hidden, Protected };
enum class DLLStorage : uint8_t { Default, Import, Export };
enum class ThreadLocalMode : uint8_t {
  None,
  General,
  LocalDynamic,
  InitialExec,
  LocalExec
};
enum class ComdatKind : uint8_t {
  Any = 1,
  ExactMatch,
  Largest,
  NoDuplicates,
  SameSize
};

/// The word of LLVM's text. Empty for a value that is no linkage.
std::string_view getName(Linkage Link);

/// The variable that lists the functions to run before an entry point.
inline constexpr char ConstructorsName[] = "llvm.global_ctors";

struct Comdat {
  std::string Name;
  ComdatKind Kind = ComdatKind::Any;
};

struct Global {
  std::string Name;
  /// A pointer to the variable's contents, or to the function's type.
  TypeId Type;
  Linkage Link = Linkage::External;
  Visibility Visible = Visibility::Default;
  DLLStorage Storage = DLLStorage::Default;
  bool HasUnnamedAddress = false;
  Alignment Align;
  SectionId Section;
  ComdatId Group;

  bool isLocal() const {
    return Link == Linkage::Internal || Link == Linkage::Private;
  }
  /// Whether the name is one of those that LLVM keeps for itself.
  bool isIntrinsic() const { return !Name.compare(0, 5, "llvm."); }
};

struct Variable : Global {
  bool IsConstant = false, IsExternallyInitialized = false;
  ThreadLocalMode ThreadLocal = ThreadLocalMode::None;
  /// Nothing for a declaration.
  Value Initializer;
};

struct Function : Global {
  uint8_t CallingConvention = 0;
  /// If so, Code is empty only if it was read with SkipBodies.
  bool IsDefined = false;
  AttributeListId Attributes;
  std::vector<Attachment> Attachments;
  Body Code;
  /// LLVM's text lists the branches to a block from the last, unless this has a
  /// rank for each of them. It means nothing for the shader.
  std::map<BlockId, std::vector<uint32_t>> PredecessorRanks;
};

struct Module {
  std::string Triple, DataLayout;
  TypeTable Types;
  ConstantTable Constants;
  MetadataTable Metadata;
  Pool<VariableId, Variable> Variables;
  Pool<FunctionId, Function> Functions;
  std::vector<NamedMetadata> Named;
  Pool<AttributeGroupId, AttributeGroup> AttributeGroups;
  Pool<AttributeListId, AttributeList> AttributeLists;
  /// The names of attached metadata, such as llvm.loop.
  Pool<AttachmentKindId, std::string> AttachmentKinds;
  Pool<SectionId, std::string> Sections;
  Pool<ComdatId, Comdat> Comdats;

  /// \p V must be a variable or a function.
  const Global &global(Value V) const;
  /// Of a global or a constant. Nothing for any other value.
  TypeId typeOf(Value V) const {
    if (ConstantId C = V.as<ConstantId>())
      return Constants[C].Type;
    return V.isGlobal() ? global(V).Type : TypeId();
  }
  /// Also of the arguments and instructions of \p F.
  TypeId typeOf(const Function &F, Value V) const {
    if (InstId I = V.as<InstId>())
      return F.Code[I].Type;
    return V.is<ArgumentId>() ? signatureOf(F)[1 + V.index()] : typeOf(V);
  }
  /// The result's type and then the parameters'.
  Span<TypeId> signatureOf(const Function &F) const {
    return Types.elements(Types.pointee(F.Type));
  }

  /// If \p V is a constant integer of at most 64 bits, its value without sign.
  std::optional<uint64_t> findInteger(Value V) const {
    ConstantId C = V.as<ConstantId>();
    if (!C || Constants[C].Kind != ConstantKind::Scalar ||
        !Types[Constants[C].Type].is(TypeClass::Integer))
      return std::nullopt;
    return Constants[C].Bits;
  }
  /// The same, but UINT32_MAX for a greater one.
  std::optional<uint32_t> findWord(Value V) const;
  /// If \p V is a constant half, float or double, its value.
  std::optional<double> findReal(Value V) const;
  /// Zero unless \p Struct is a constant with such an integer there.
  uint32_t getField(Value Struct, unsigned Position) const;
  bool is(Value V, ConstantKind Kind) const {
    return V.is<ConstantId>() && Constants[V.as<ConstantId>()].Kind == Kind;
  }
  /// Whether \p V is a constant of which every bit is known.
  bool isLiteral(Value V) const;
  /// The variable that a constant is, or is a cast of.
  VariableId findVariable(Value V) const;
  /// Null if \p List has no attributes for the slot.
  const AttributeGroup *findAttributes(AttributeListId List,
                                       uint32_t Slot) const;
  /// Empty if there is none of that name.
  Span<MetadataId> findNamed(std::string_view Name) const;

  /// A variable, a function or another constant.
  static bool isConstant(Value V) { return V.isGlobal() || V.is<ConstantId>(); }

  /// Adds the kind if it is new.
  AttachmentKindId getAttachmentKind(std::string_view Name);
  ConstantId getInteger(unsigned Width, uint64_t Number) {
    return Constants.getScalar(Types, Types.getInteger(Width), Number);
  }
};

} // namespace dxilgen::code

#endif
