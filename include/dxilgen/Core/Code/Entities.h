// The indices by which the parts of a module refer to each other.
//
// An index means something only in the module that gave it. That of an
// argument, an instruction or a block means something only in its function.

#ifndef DXILGEN_CODE_ENTITIES_H
#define DXILGEN_CODE_ENTITIES_H

#include <cstdint>

namespace dxilgen::code {

enum class Entity : uint8_t {
  None,
  Variable,
  Function,
  Constant,
  Argument,
  Instruction,
  Block,
  Metadata,
  /// A position in an aggregate, for extractvalue and insertvalue.
  Member,
  /// Stands for a value that is defined later, while a body is being made.
  Placeholder,
  // A Value cannot be one of the rest.
  Type,
  AttributeGroup,
  AttributeList,
  AttachmentKind,
  Section,
  Comdat,
};

template <Entity Of> struct Id {
  static constexpr Entity Kind = Of;

  constexpr Id() = default;
  constexpr explicit Id(uint32_t Index) : Index(Index) {}

  constexpr explicit operator bool() const { return Index != UINT32_MAX; }
  constexpr bool operator==(Id Other) const { return Index == Other.Index; }
  constexpr bool operator!=(Id Other) const { return Index != Other.Index; }
  constexpr bool operator<(Id Other) const { return Index < Other.Index; }

  uint32_t Index = UINT32_MAX;
};

using VariableId = Id<Entity::Variable>;
using FunctionId = Id<Entity::Function>;
using ConstantId = Id<Entity::Constant>;
using ArgumentId = Id<Entity::Argument>;
using InstId = Id<Entity::Instruction>;
using BlockId = Id<Entity::Block>;
using MetadataId = Id<Entity::Metadata>;
using MemberId = Id<Entity::Member>;
using PlaceholderId = Id<Entity::Placeholder>;
using TypeId = Id<Entity::Type>;
using AttributeGroupId = Id<Entity::AttributeGroup>;
using AttributeListId = Id<Entity::AttributeList>;
using AttachmentKindId = Id<Entity::AttachmentKind>;
using SectionId = Id<Entity::Section>;
using ComdatId = Id<Entity::Comdat>;

/// An operand: the index of an entity and its kind, in one word.
class Value {
public:
  static constexpr unsigned IndexBits = 28;
  static constexpr uint32_t MaxIndex = (1u << IndexBits) - 1;

  constexpr Value() = default;
  template <Entity Of>
  constexpr Value(Id<Of> Named)
      : Word(Named ? uint32_t(Of) << IndexBits | Named.Index : 0) {
    static_assert(Of <= Entity::Placeholder);
  }

  constexpr Entity kind() const { return Entity(Word >> IndexBits); }
  constexpr uint32_t index() const { return Word & MaxIndex; }
  /// A number that no other value has.
  constexpr uint32_t key() const { return Word; }

  template <typename IdType> constexpr bool is() const {
    return kind() == IdType::Kind;
  }
  /// Nothing if the value is of another kind.
  template <typename IdType> constexpr IdType as() const {
    return is<IdType>() ? IdType(index()) : IdType();
  }
  constexpr bool isGlobal() const {
    return is<VariableId>() || is<FunctionId>();
  }

  constexpr explicit operator bool() const { return Word; }
  constexpr bool operator==(Value Other) const { return Word == Other.Word; }
  constexpr bool operator!=(Value Other) const { return Word != Other.Word; }

private:
  uint32_t Word = 0;
};

/// An instruction anywhere in a module.
struct InstRef {
  FunctionId In;
  InstId Id;

  explicit operator bool() const { return bool(Id); }
};

struct TypedValue {
  Value V;
  TypeId Type;
};

} // namespace dxilgen::code

#endif
