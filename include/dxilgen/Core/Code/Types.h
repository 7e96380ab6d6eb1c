// The types of a module. Pointers say what they point to.

#ifndef DXILGEN_CODE_TYPES_H
#define DXILGEN_CODE_TYPES_H

#include "dxilgen/Core/Code/Entities.h"
#include "dxilgen/Core/Code/Interner.h"
#include "dxilgen/Core/Code/Storage.h"

namespace dxilgen::code {

enum class TypeClass : uint8_t {
  Void,
  Label,
  Metadata,
  Half,
  Float,
  Double,
  Integer,
  Pointer,
  Array,
  Vector,
  Struct,
  Function,
};

struct Type {
  TypeClass Class = TypeClass::Void;
  bool IsPacked = false, IsVarArg = false;
  /// A struct that differs from every other, whatever its members.
  bool IsIdentified = false;
  /// An identified struct whose members are unknown.
  bool IsOpaque = false;
  /// An integer's width, a pointer's address space, or the length of an array
  /// or a vector.
  uint64_t Number = 0;
  /// For TypeTable::elements and TypeTable::name.
  Range Elements, Name;

  bool is(TypeClass Wanted) const { return Class == Wanted; }
  bool isFloat() const {
    return Class >= TypeClass::Half && Class <= TypeClass::Double;
  }
  bool isAggregate() const {
    return is(TypeClass::Array) || is(TypeClass::Struct);
  }
  bool isInteger(unsigned Width) const {
    return is(TypeClass::Integer) && Number == Width;
  }
  bool isPointerInto(uint32_t AddressSpace) const {
    return is(TypeClass::Pointer) && Number == AddressSpace;
  }
  /// Whether a constant or an instruction's result can have this type.
  bool holdsData() const {
    return Class >= TypeClass::Half && Class <= TypeClass::Struct;
  }
  /// In bits. Zero unless it is an integer or a float.
  unsigned width() const {
    return isFloat() ? 16 << (unsigned(Class) - unsigned(TypeClass::Half))
           : is(TypeClass::Integer) ? unsigned(Number)
                                    : 0;
  }
};

/// Equal types have equal indices. A type never changes, and its elements have
/// lower indices than it has, so no type contains itself.
class TypeTable {
public:
  static constexpr TypeId Void{0};

  TypeTable() { get(TypeClass::Void); }

  uint32_t size() const { return Types.size(); }
  const Type &operator[](TypeId T) const { return Types[T]; }
  /// A struct's members; a function's result and then its parameters; or what a
  /// pointer, an array or a vector holds.
  Span<TypeId> elements(TypeId T) const { return Elements[Types[T].Elements]; }
  std::string_view name(TypeId T) const { return toText(Names[Types[T].Name]); }

  /// Nothing unless \p T is a pointer.
  TypeId pointee(TypeId T) const {
    return Types[T].is(TypeClass::Pointer) ? elements(T)[0] : TypeId();
  }
  /// A vector's element, or else \p T itself.
  TypeId scalar(TypeId T) const {
    return Types[T].is(TypeClass::Vector) ? elements(T)[0] : T;
  }
  /// What lies within any arrays.
  TypeId stripArrays(TypeId T) const {
    while (Types[T].is(TypeClass::Array))
      T = elements(T)[0];
    return T;
  }
  /// Of a struct, an array or a vector. Zero for any other type.
  uint64_t countMembers(TypeId T) const;
  /// Nothing if there is no such member.
  TypeId member(TypeId T, uint64_t Position) const;

  /// Any type but an identified struct. The ranges of \p Wanted are not read.
  TypeId get(Type Wanted, Span<TypeId> Parts);
  /// For the classes before Integer.
  TypeId get(TypeClass Class) { return get({Class}, {}); }
  TypeId getInteger(unsigned Width) {
    return get(TypeClass::Integer, Width, {});
  }
  TypeId getPointer(TypeId Pointee, unsigned AddressSpace = 0) {
    return get(TypeClass::Pointer, AddressSpace, {Pointee});
  }
  TypeId getArray(TypeId Element, uint64_t Length) {
    return get(TypeClass::Array, Length, {Element});
  }
  TypeId getVector(TypeId Element, uint32_t Length) {
    return get(TypeClass::Vector, Length, {Element});
  }
  TypeId getStruct(Span<TypeId> Members, bool IsPacked = false);
  /// \p Signature is the result and then the parameters.
  TypeId getFunction(Span<TypeId> Signature, bool IsVarArg = false);

  /// Each call makes a new identified struct. Its name, if any, should be new
  /// too.
  TypeId createStruct(std::string_view Name, Span<TypeId> Members,
                      bool IsPacked = false);
  TypeId createOpaqueStruct(std::string_view Name);

  /// Makes room for about that many more types.
  void reserve(size_t Count);

private:
  TypeId get(TypeClass Class, uint64_t Number, Span<TypeId> Parts);

  Pool<TypeId, Type> Types;
  Lists<TypeId> Elements;
  Lists<char> Names;
  Interner Index;
};

} // namespace dxilgen::code

#endif
