// The table of operations and the walk of the code, against dxil_ops.h and
// DXC's listing.

#include "CAPITest.h"

namespace {

TEST(Operations, AreThoseOfTheHeader) {
  Owned Result = own(dxilgen_list_operations());
  const dxilgen_table &Table = *dxilgen_result_table(Result.get());
  ASSERT_EQ(Table.num_operations, size_t(DXIL_NUM_OPS));
  for (const dxilgen_operation *Op :
       std::span(Table.operations, Table.num_operations)) {
    const dxil_op &Wanted = *dxil_op_from_opcode(Op->opcode);
    EXPECT_STREQ(Op->name, Wanted.name);
    EXPECT_STREQ(Op->result_type, Wanted.result->name);
    EXPECT_EQ((Numbers{Op->flags, Op->stages,
                       DXIL_SM(Op->since.major, Op->since.minor)}),
              (Numbers{Wanted.flags, Wanted.stages, Wanted.since}));
    EXPECT_EQ(numbers(Op->overloads, Op->num_overloads),
              numbers(Wanted.overloads, Wanted.num_overloads));
    ASSERT_EQ(Op->num_operands, Wanted.num_operands);
    for (size_t I = 0; I != Op->num_operands; ++I)
      EXPECT_STREQ(Op->operands[I]->type, Wanted.operands[I].type->name);
  }
  EXPECT_STREQ(dxilgen_enum_name("ResourceKind", 2), "Texture2D");
  EXPECT_STREQ(dxilgen_enum_name("ResourceKind", 200), "");
  EXPECT_STREQ(dxilgen_enum_name(nullptr, 2), "");
}

TEST(Code, HasBlocksInstructionsAndOperands) {
  Owned Result = call(dxilgen_read_code, readContainer("vertex"));
  const dxilgen_value &Main =
      *dxilgen_result_module(Result.get())->functions[0];
  EXPECT_STREQ(Main.name, "vertexMain");
  ASSERT_EQ(Main.num_body, 3u);
  const dxilgen_value &Entry = *Main.body[0],
                      &Branch = *Entry.body[Entry.num_body - 1];
  EXPECT_STREQ(Branch.instruction, "br");
  EXPECT_EQ(Branch.operands[1], Main.body[1]);

  // fcmp fast ogt float %4, 0.0, where %4 loads column 2 of input 0.
  const dxilgen_value &Test = *Branch.operands[0], &Load = *Test.operands[0];
  EXPECT_STREQ(Test.variant, "ogt");
  EXPECT_EQ(Test.type->number, 1u);
  EXPECT_EQ(Test.operands[1]->kind, DXILGEN_VALUE_SCALAR);
  EXPECT_EQ(Load.type->kind, DXILGEN_TYPE_FLOAT);
  EXPECT_STREQ(Load.operation->name, "LoadInput");
  EXPECT_EQ(Load.operands[3]->number, 2u);
  EXPECT_EQ(Load.operands[4]->kind, DXILGEN_VALUE_UNDEF);
  EXPECT_STREQ(Load.operands[5]->name, "dx.op.loadInput.f32");

  const dxilgen_value &Phi = *Main.body[2]->body[0];
  EXPECT_STREQ(Phi.operands[0]->instruction, "load");
  EXPECT_EQ(Phi.operands[3], &Entry);
}

} // namespace
