// The structs of reflection. The expected values are those of the HLSL, and of
// `dxa -dumpreflection` and `dxc -dumpbin`.

#include "CAPITest.h"

namespace {

class Reflection : public testing::Test {
protected:
  const dxilgen_shader &reflect(const char *Name) {
    Results.push_back(
        call(dxilgen_reflect, readContainer(Name), DXILGEN_NO_TEXT));
    EXPECT_EQ(textOf(Results.back()), "");
    return *dxilgen_result_shader(Results.back().get());
  }
  const dxilgen_entry_point &entryOf(const char *Name) {
    return *reflect(Name).entry_points[0];
  }

  std::vector<Owned> Results;
};

TEST_F(Reflection, GivesTheTargetAndTheSignatures) {
  const dxilgen_shader &Shader = reflect("pixel");
  EXPECT_EQ(Shader.stage, DXIL_ShaderKind_Pixel);
  EXPECT_EQ(Shader.shader_model.minor, 6u);
  EXPECT_EQ(std::string(Shader.producer).substr(0, 3), "dxc");
  EXPECT_STREQ(Shader.counters[2]->name, "insts");
  EXPECT_EQ(Shader.counters[2]->value, 37u);
  const dxilgen_entry_point &Entry = *Shader.entry_points[0];
  ASSERT_EQ(Entry.num_inputs, 3u);
  const dxilgen_element &Tag = *Entry.inputs[2];
  EXPECT_STREQ(Tag.semantic, "TAG");
  EXPECT_EQ(numbers(Tag.indices, Tag.num_indices), (Numbers{0, 1}));
  EXPECT_EQ((Numbers{Tag.type, Tag.first_register, Tag.columns}),
            (Numbers{DXIL_ComponentType_U32, 2, 1}));
  EXPECT_EQ(Entry.inputs[0]->used_mask, 4u);
  EXPECT_EQ(Entry.outputs[1]->system_value, DXIL_SemanticKind_Depth);
  EXPECT_EQ(Entry.outputs[1]->first_register, DXILGEN_NONE);
  EXPECT_FALSE(Entry.is_per_sample);
  EXPECT_TRUE(entryOf("interfaces/arrays").is_per_sample);
}

TEST_F(Reflection, GivesVariablesWithTheirTypes) {
  const dxilgen_resource &Scene = *reflect("pixel").resources[0];
  EXPECT_EQ((Numbers{Scene.size, Scene.padded_size}), (Numbers{104, 112}));
  ASSERT_EQ(Scene.num_variables, 4u);
  const dxilgen_variable &Turn = *Scene.variables[1],
                         &Lights = *Scene.variables[2];
  EXPECT_EQ(
      (Numbers{Turn.shape, Turn.component, Turn.rows, Turn.columns, Turn.offset,
               Turn.size}),
      (Numbers{DXILGEN_SHAPE_ROW_MAJOR, DXIL_ComponentType_F32, 3, 4, 16, 48}));
  EXPECT_FALSE(Turn.is_used);
  EXPECT_TRUE(Lights.is_used);
  EXPECT_STREQ(Lights.type, "Light");
  ASSERT_EQ(Lights.num_members, 2u);
  EXPECT_EQ(Lights.members[0]->shape, DXILGEN_SHAPE_VECTOR);
  const dxilgen_bit_field &Count = *Lights.members[1]->bit_fields[1];
  EXPECT_EQ((Numbers{Lights.members[1]->offset, Count.bit, Count.width}),
            (Numbers{76, 3, 5}));
}

// DXC's code reads Grid[1][1], Turns[1] and Cells[1] from rows 4, 9 and 18, and
// Packed[0].Weights[1][1] from byte 16.
TEST_F(Reflection, GivesStridesAndComponents) {
  const dxilgen_shader &Shader = reflect("interfaces/arrays");
  ASSERT_EQ(Shader.num_resources, 6u);
  auto Strides = [](const dxilgen_variable *V) {
    return numbers(V->strides, V->num_strides);
  };
  const dxilgen_variable *const *Tables = Shader.resources[0]->variables;
  EXPECT_EQ(Strides(Tables[0]), (Numbers{48, 16}));
  EXPECT_EQ(Strides(Tables[1]), Numbers{9 * 16 - 96});
  EXPECT_EQ(Strides(Tables[2]), Numbers{18 * 16 - 192});
  EXPECT_EQ(Strides(Shader.resources[1]->variables[0]->members[0]),
            (Numbers{12, 4}));
  EXPECT_EQ(Shader.resources[2]->components, 1u);
  EXPECT_EQ(Shader.resources[3]->components, 3u);
  EXPECT_EQ(Shader.resources[4]->padded_size, 32u);
  EXPECT_STREQ(Shader.resources[5]->type,
               "AppendStructuredBuffer<unsigned int>");
  EXPECT_EQ(Shader.resources[5]->traits, uint32_t(DXILGEN_TRAIT_COUNTER));
}

TEST_F(Reflection, GivesEachStagesProperties) {
  EXPECT_EQ(entryOf("geometry").geometry->stream_mask, 3u);
  EXPECT_EQ(entryOf("hull").hull->partitioning,
            DXIL_TessellatorPartitioning_Pow2);
  EXPECT_EQ(entryOf("domain").domain->input_control_points, 3u);
  EXPECT_EQ(entryOf("mesh").mesh->max_vertices, 2u);
  EXPECT_EQ(entryOf("amplification").payload_size, 20u);
  EXPECT_EQ(numbers(entryOf("compute").group_size, 3), (Numbers{8, 1, 1}));
  EXPECT_EQ(entryOf("compute").mesh, nullptr);
  EXPECT_STREQ(entryOf("nodes").node->outputs[0]->node->name, "Leaf");
}

TEST_F(Reflection, GivesALibrarysFunctions) {
  const dxilgen_shader &Library = reflect("library");
  ASSERT_EQ(Library.num_functions, 3u);
  const dxilgen_function &Twice = *Library.functions[0],
                         &Shoot = *Library.functions[1];
  EXPECT_STREQ(Twice.unmangled_name, "Twice");
  EXPECT_EQ(Twice.entry_point, nullptr);
  EXPECT_STREQ(Shoot.name, "\01?Shoot@@YAXXZ");
  EXPECT_EQ(Shoot.entry_point->stage, DXIL_ShaderKind_RayGeneration);
  ASSERT_EQ(Shoot.num_resources, 2u);
  EXPECT_EQ(Shoot.resources[0], Library.resources[1]);
  EXPECT_EQ(Library.num_subobjects, 5u);
}

TEST_F(Reflection, GivesARootSignatureAlone) {
  const dxilgen_shader &Alone = reflect("root");
  EXPECT_EQ(Alone.stage, DXILGEN_NONE);
  EXPECT_EQ(Alone.num_resources + Alone.num_entry_points, 0u);
  const dxilgen_root_signature &Root = *Alone.root_signature;
  ASSERT_EQ(Root.num_parameters, 3u);
  EXPECT_EQ(Root.parameters[1]->ranges[0]->count, 2u);
  EXPECT_EQ((Numbers{Root.parameters[2]->first_register,
                     Root.parameters[2]->num_constants}),
            (Numbers{7, 3}));
  EXPECT_EQ(Root.static_samplers[0]->filter, DXIL_SamplerFilter_MinMagMipPoint);
}

} // namespace
