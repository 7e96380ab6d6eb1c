// The builder's C functions. The triangle among the examples uses more of them.

#include "CoreCAPI/CAPITest.h"
#include "dxil_builder.h"

using Builder = std::unique_ptr<dxilgen_builder, void (*)(dxilgen_builder *)>;

static Builder create(uint32_t Stage, uint32_t Minor) {
  return {dxilgen_builder_create(Stage, 6, Minor, 0), dxilgen_builder_free};
}

TEST(Builder, NamesTheFunctionOfAMistake) {
  Builder B = create(DXIL_ShaderKind_Compute, 0);
  dxilgen_build_entry(B.get(), "main");
  dxilgen_value_id One = dxilgen_build_f32(B.get(), 1);
  dxilgen_op_Sin(B.get(), dxilgen_build_binary(B.get(), "plus", One, One));
  dxilgen_build_begin_if(B.get(), One);
  dxilgen_build_group(B.get(), nullptr, 2);
  Owned Result = own(dxilgen_build_finish(B.get(), 0));
  ASSERT_FALSE(dxilgen_result_ok(Result.get()));
  EXPECT_STREQ(dxilgen_result_diagnostic(Result.get(), 0)->message,
               "binary: it takes a word such as 'add' or 'frem', not 'plus'");
  EXPECT_STREQ(dxilgen_result_diagnostic(Result.get(), 1)->message,
               "begin_if: the condition must be i1, not float");
  EXPECT_STREQ(dxilgen_result_diagnostic(Result.get(), 2)->message,
               "group: a list is null");
}

TEST(Builder, DeclaresNodesAndSubobjects) {
  Builder Own = create(DXIL_ShaderKind_Library, 8);
  dxilgen_builder *B = Own.get();
  dxilgen_build_library_entry(B, "Spread", DXIL_ShaderKind_Node, {}, {});
  dxilgen_port_id Input =
      dxilgen_build_port(B, "",
                         {DXIL_NodeIOKind_DispatchNodeInputRecord, 8, 4, 0,
                          DXIL_ComponentType_U32, 2});
  dxilgen_port_id Output = dxilgen_build_port(
      B, "Leaf", {.flags = DXIL_NodeIOKind_EmptyOutput, .max_records = 2});
  dxilgen_build_set_node(B, "", "",
                         {.launch = DXIL_NodeLaunchType_Broadcasting,
                          .max_dispatch_grid = {4, 4, 1}},
                         Input, &Output, 1);
  dxilgen_op_IncrementOutputCount(B, dxilgen_build_node_output(B, 0, {}),
                                  dxilgen_build_i32(B, 1),
                                  dxilgen_build_boolean(B, 1));
  const char *Exports[] = {"Spread"};
  dxilgen_build_named_root_signature(B, "Global", 0, "SRV(t5)");
  dxilgen_build_association(B, "Joined", "Global", Exports, 1);
  dxilgen_build_hit_group(B, "Triangles", DXIL_HitGroupType_Triangle, "", "Hit",
                          nullptr);
  Owned Made = own(dxilgen_build_finish(B, 0));
  ASSERT_TRUE(dxilgen_result_ok(Made.get()))
      << dxilgen_result_diagnostic(Made.get(), 0)->message;
  std::string Text = textOf(call(dxilgen_reflect, textOf(Made)));
  for (const char *Piece :
       {"max_dispatch_grid=4,4,1", "node=(index=0 name=Spread)",
        "(flags=97 record_size=8)",
        "(flags=10 max_records=2 node=(index=0 name=Leaf))", "Joined",
        "closest_hit=Hit"})
    EXPECT_NE(Text.find(Piece), std::string::npos) << Piece << Text;
}
