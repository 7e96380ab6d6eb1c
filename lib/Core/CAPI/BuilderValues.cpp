// The builder's C functions for types, constants, arithmetic and memory.

#include "Builder.h"

using namespace dxilgen;
using namespace dxilgen::capi;

using code::InstKind;
using code::Predicate;

/// Calls \p Make with the case from \p First to \p Last that LLVM calls \p
/// Word.
template <typename Enum, typename Maker>
static dxilgen_value_id withWord(dxilgen_builder &B, const char *Word,
                                 Enum First, Enum Last, Maker Make) {
  for (auto Case = unsigned(First); Case <= unsigned(Last); ++Case)
    if (code::getName(Enum(Case)) == toText(Word))
      return {Make(Enum(Case)).Id};
  return {B.report(
      code::format("it takes a word such as '{0}' or '{1}', not '{2}'",
                   code::getName(First), code::getName(Last), toText(Word)))};
}

static dxilgen_value_id compareByWord(dxilgen_builder &B, const char *Word,
                                      Predicate First, Predicate Last,
                                      dxilgen_value_id Left,
                                      dxilgen_value_id Right) {
  return withWord(B, Word, First, Last, [&](Predicate Test) {
    return B.compare(Test, toRef(Left), toRef(Right));
  });
}

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_type_id dxilgen_build_scalar_type(dxilgen_builder *b,
                                          uint32_t component) {
  return {DXILGEN_BUILDER.scalarType(toDataType(component, 1)).Id};
}

dxilgen_type_id dxilgen_build_void_type(dxilgen_builder *b) {
  return {DXILGEN_BUILDER.voidType().Id};
}

dxilgen_type_id dxilgen_build_integer_type(dxilgen_builder *b, uint32_t width) {
  return {DXILGEN_BUILDER.integerType(width).Id};
}

dxilgen_type_id dxilgen_build_vector_type(dxilgen_builder *b,
                                          dxilgen_type_id scalar,
                                          uint32_t count) {
  return {DXILGEN_BUILDER.vectorType(toRef(scalar), count).Id};
}

dxilgen_type_id dxilgen_build_array_type(dxilgen_builder *b,
                                         dxilgen_type_id element,
                                         uint64_t count) {
  return {DXILGEN_BUILDER.arrayType(toRef(element), count).Id};
}

dxilgen_type_id dxilgen_build_pointer_type(dxilgen_builder *b,
                                           dxilgen_type_id pointee,
                                           uint32_t address_space) {
  return {DXILGEN_BUILDER.pointerType(toRef(pointee), address_space).Id};
}

dxilgen_type_id dxilgen_build_struct_type(dxilgen_builder *b, const char *name,
                                          const dxilgen_type_id *members,
                                          size_t num_members) {
  return {
      DXILGEN_BUILDER.structType(toText(name), b->refs(members, num_members))
          .Id};
}

dxilgen_type_id dxilgen_build_type_of(dxilgen_builder *b,
                                      dxilgen_value_id value) {
  return {DXILGEN_BUILDER.typeOf(toRef(value)).Id};
}

dxilgen_value_id dxilgen_build_i32(dxilgen_builder *b, uint32_t number) {
  return {DXILGEN_BUILDER.i32(number).Id};
}

dxilgen_value_id dxilgen_build_f32(dxilgen_builder *b, float number) {
  return {DXILGEN_BUILDER.f32(number).Id};
}

dxilgen_value_id dxilgen_build_boolean(dxilgen_builder *b, int truth) {
  return {DXILGEN_BUILDER.boolean(truth).Id};
}

dxilgen_value_id dxilgen_build_constant(dxilgen_builder *b, dxilgen_type_id of,
                                        uint64_t bits) {
  return {DXILGEN_BUILDER.constant(toRef(of), bits).Id};
}

dxilgen_value_id dxilgen_build_real(dxilgen_builder *b, dxilgen_type_id of,
                                    double number) {
  return {DXILGEN_BUILDER.real(toRef(of), number).Id};
}

dxilgen_value_id dxilgen_build_undef(dxilgen_builder *b, dxilgen_type_id of) {
  return {DXILGEN_BUILDER.undef(toRef(of)).Id};
}

dxilgen_value_id dxilgen_build_zero(dxilgen_builder *b, dxilgen_type_id of) {
  return {DXILGEN_BUILDER.zero(toRef(of)).Id};
}

dxilgen_value_id dxilgen_build_aggregate(dxilgen_builder *b, dxilgen_type_id of,
                                         const dxilgen_value_id *members,
                                         size_t num_members) {
  return {
      DXILGEN_BUILDER.aggregate(toRef(of), b->refs(members, num_members)).Id};
}

dxilgen_value_id dxilgen_build_group(dxilgen_builder *b,
                                     const dxilgen_value_id *parts,
                                     size_t num_parts) {
  return {DXILGEN_BUILDER.group(b->refs(parts, num_parts)).Id};
}

uint32_t dxilgen_build_count_lanes(dxilgen_builder *b, dxilgen_value_id value) {
  return DXILGEN_BUILDER.countLanes(toRef(value));
}

dxilgen_value_id dxilgen_build_lanes(dxilgen_builder *b, dxilgen_value_id value,
                                     uint32_t first, uint32_t count) {
  return {DXILGEN_BUILDER.lanes(toRef(value), first, count).Id};
}

dxilgen_value_id dxilgen_build_pack(dxilgen_builder *b,
                                    dxilgen_value_id group) {
  return {DXILGEN_BUILDER.pack(toRef(group)).Id};
}

dxilgen_value_id dxilgen_build_unpack(dxilgen_builder *b,
                                      dxilgen_value_id vector) {
  return {DXILGEN_BUILDER.unpack(toRef(vector)).Id};
}

//===--- Arithmetic and operations ----------------------------------------===//

void dxilgen_build_set_fast_math(dxilgen_builder *b, int is_fast) {
  DXILGEN_BUILDER.setFastMath(is_fast);
}

void dxilgen_build_mark_precise(dxilgen_builder *b, dxilgen_value_id call) {
  DXILGEN_BUILDER.markPrecise(toRef(call));
}

dxilgen_value_id dxilgen_build_binary(dxilgen_builder *b, const char *kind,
                                      dxilgen_value_id left,
                                      dxilgen_value_id right) {
  return withWord(DXILGEN_BUILDER, kind, InstKind::Add, InstKind::FRem,
                  [&](InstKind Kind) {
                    return b->binary(Kind, toRef(left), toRef(right));
                  });
}

dxilgen_value_id dxilgen_build_add(dxilgen_builder *b, dxilgen_value_id left,
                                   dxilgen_value_id right) {
  return {DXILGEN_BUILDER.add(toRef(left), toRef(right)).Id};
}

dxilgen_value_id dxilgen_build_sub(dxilgen_builder *b, dxilgen_value_id left,
                                   dxilgen_value_id right) {
  return {DXILGEN_BUILDER.sub(toRef(left), toRef(right)).Id};
}

dxilgen_value_id dxilgen_build_mul(dxilgen_builder *b, dxilgen_value_id left,
                                   dxilgen_value_id right) {
  return {DXILGEN_BUILDER.mul(toRef(left), toRef(right)).Id};
}

dxilgen_value_id dxilgen_build_icmp(dxilgen_builder *b, const char *test,
                                    dxilgen_value_id left,
                                    dxilgen_value_id right) {
  return compareByWord(DXILGEN_BUILDER, test, Predicate::EQ, Predicate::SLE,
                       left, right);
}

dxilgen_value_id dxilgen_build_fcmp(dxilgen_builder *b, const char *test,
                                    dxilgen_value_id left,
                                    dxilgen_value_id right) {
  return compareByWord(DXILGEN_BUILDER, test, Predicate::False, Predicate::True,
                       left, right);
}

dxilgen_value_id dxilgen_build_cast(dxilgen_builder *b, const char *kind,
                                    dxilgen_value_id value,
                                    dxilgen_type_id to) {
  return withWord(
      DXILGEN_BUILDER, kind, InstKind::Trunc, InstKind::AddrSpaceCast,
      [&](InstKind Kind) { return b->cast(Kind, toRef(value), toRef(to)); });
}

dxilgen_value_id dxilgen_build_select(dxilgen_builder *b,
                                      dxilgen_value_id condition,
                                      dxilgen_value_id if_true,
                                      dxilgen_value_id if_false) {
  return {
      DXILGEN_BUILDER.select(toRef(condition), toRef(if_true), toRef(if_false))
          .Id};
}

dxilgen_value_id dxilgen_build_extract(dxilgen_builder *b,
                                       dxilgen_value_id whole,
                                       uint32_t position) {
  return {DXILGEN_BUILDER.extract(toRef(whole), position).Id};
}

dxilgen_value_id dxilgen_build_insert(dxilgen_builder *b,
                                      dxilgen_value_id whole, uint32_t position,
                                      dxilgen_value_id value) {
  return {DXILGEN_BUILDER.insert(toRef(whole), position, toRef(value)).Id};
}

dxilgen_value_id dxilgen_build_instruction(dxilgen_builder *b, const char *kind,
                                           const dxilgen_value_id *operands,
                                           size_t num_operands) {
  return withWord(DXILGEN_BUILDER, kind, InstKind::CmpXchg,
                  InstKind::ShuffleVector, [&](InstKind Kind) {
                    return b->instruction(Kind,
                                          b->refs(operands, num_operands));
                  });
}

dxilgen_value_id dxilgen_build_op(dxilgen_builder *b, uint32_t opcode,
                                  const dxilgen_value_id *operands,
                                  size_t num_operands,
                                  const dxilgen_type_id *overloads,
                                  size_t num_overloads) {
  return {DXILGEN_BUILDER
              .call(OpCode(opcode), b->refs(operands, num_operands),
                    b->refs(overloads, num_overloads))
              .Id};
}

void dxilgen_build_sync_group(dxilgen_builder *b) {
  DXILGEN_BUILDER.syncGroup();
}

//===--- Memory -----------------------------------------------------------===//

dxilgen_value_id dxilgen_build_local_array(dxilgen_builder *b,
                                           uint32_t component, uint32_t count,
                                           uint32_t length) {
  return {DXILGEN_BUILDER.localArray(toDataType(component, count), length).Id};
}

dxilgen_value_id dxilgen_build_group_shared(dxilgen_builder *b,
                                            const char *name,
                                            uint32_t component, uint32_t count,
                                            uint32_t length) {
  return {DXILGEN_BUILDER
              .groupShared(toText(name), toDataType(component, count), length)
              .Id};
}

dxilgen_value_id dxilgen_build_load_item(dxilgen_builder *b,
                                         dxilgen_value_id array,
                                         dxilgen_value_id index) {
  return {DXILGEN_BUILDER.loadItem(toRef(array), toRef(index)).Id};
}

void dxilgen_build_store_item(dxilgen_builder *b, dxilgen_value_id array,
                              dxilgen_value_id index, dxilgen_value_id value) {
  DXILGEN_BUILDER.storeItem(toRef(array), toRef(index), toRef(value));
}

dxilgen_value_id dxilgen_build_item_address(dxilgen_builder *b,
                                            dxilgen_value_id array,
                                            dxilgen_value_id index) {
  return {DXILGEN_BUILDER.itemAddress(toRef(array), toRef(index)).Id};
}

dxilgen_value_id dxilgen_build_local(dxilgen_builder *b, dxilgen_type_id of) {
  return {DXILGEN_BUILDER.local(toRef(of)).Id};
}

dxilgen_value_id dxilgen_build_global(dxilgen_builder *b, const char *name,
                                      dxilgen_type_id of,
                                      uint32_t address_space,
                                      dxilgen_value_id contents,
                                      int is_constant, uint32_t scope) {
  return {DXILGEN_BUILDER
              .global(toText(name), toRef(of), address_space, toRef(contents),
                      is_constant, toByte<build::Scope>(scope))
              .Id};
}

dxilgen_value_id dxilgen_build_address(dxilgen_builder *b,
                                       dxilgen_value_id pointer,
                                       const dxilgen_value_id *indices,
                                       size_t num_indices) {
  return {DXILGEN_BUILDER.address(toRef(pointer), b->refs(indices, num_indices))
              .Id};
}

dxilgen_value_id dxilgen_build_load(dxilgen_builder *b,
                                    dxilgen_value_id pointer) {
  return {DXILGEN_BUILDER.load(toRef(pointer)).Id};
}

void dxilgen_build_store(dxilgen_builder *b, dxilgen_value_id pointer,
                         dxilgen_value_id value) {
  DXILGEN_BUILDER.store(toRef(pointer), toRef(value));
}

dxilgen_value_id dxilgen_build_atomic(dxilgen_builder *b, const char *kind,
                                      dxilgen_value_id pointer,
                                      dxilgen_value_id value) {
  return withWord(DXILGEN_BUILDER, kind, code::AtomicOp{}, code::AtomicOp::UMin,
                  [&](code::AtomicOp Op) {
                    return b->atomic(Op, toRef(pointer), toRef(value));
                  });
}

// NOLINTEND(readability-identifier-naming)
