/* Triangle.cpp in C, with no LLVM. It writes vertex.dxil and pixel.dxil. */

#include <dxil_builder.h>
#include <dxil_ops.h>
#include <stdio.h>

enum { Float = DXIL_ComponentType_F32 };
static const dxilgen_value_id None = {0};
static const dxilgen_slot FirstFree = {0};

/* What the vertex shader hands to the pixel shader. */
static const struct {
  const char *Semantic;
  uint32_t Count;
} Varyings[] = {{"SV_Position", 4}, {"NORMAL", 3}, {"TEXCOORD", 2}};

static dxilgen_resource_id declareScene(dxilgen_builder *B) {
  const dxilgen_field_id Fields[] = {
      dxilgen_build_field(
          B, "Transform",
          dxilgen_build_matrix_layout(B, Float, 4, 4, /*is_row_major=*/1)),
      dxilgen_build_field(B, "ToLight",
                          dxilgen_build_vector_layout(B, Float, 3)),
      dxilgen_build_field(B, "Ambient",
                          dxilgen_build_vector_layout(B, Float, 1))};
  return dxilgen_build_constant_buffer(
      B, "Scene", dxilgen_build_buffer_layout(B, "Scene", Fields, 3),
      FirstFree);
}

static dxilgen_value_id readInput(dxilgen_builder *B, const char *Semantic,
                                  uint32_t Count) {
  return dxilgen_build_load_element(
      B, dxilgen_build_input(B, Semantic, 0, Float, Count), None, None);
}

static void buildVertexShader(dxilgen_builder *B) {
  dxilgen_resource_id Scene = declareScene(B);
  dxilgen_value_id Operands[2], Projected[4], Out[3];
  dxilgen_build_entry(B, "main");
  Operands[1] = readInput(B, "POSITION", 4);
  for (uint32_t Row = 0; Row != 4; ++Row) {
    dxilgen_value_id Index = dxilgen_build_i32(B, Row);
    Operands[0] = dxilgen_build_member(B, Scene, "Transform[]", &Index, 1);
    Projected[Row] = dxilgen_build_op(B, DXIL_OP_Dot4, Operands, 2, NULL, 0);
  }
  Out[0] = dxilgen_build_group(B, Projected, 4);
  for (int I = 1; I != 3; ++I)
    Out[I] = readInput(B, Varyings[I].Semantic, Varyings[I].Count);
  for (int I = 0; I != 3; ++I)
    dxilgen_build_store_element(B,
                                dxilgen_build_output(B, Varyings[I].Semantic, 0,
                                                     Float, Varyings[I].Count),
                                Out[I], None, None);
}

static void buildPixelShader(dxilgen_builder *B) {
  const dxilgen_sample_options Plain = {0};
  dxilgen_resource_id Scene = declareScene(B);
  dxilgen_resource_id Albedo =
      dxilgen_build_texture(B, "Albedo", DXIL_ResourceKind_Texture2D, Float, 4,
                            FirstFree, DXILGEN_USAGE_READ_ONLY, 0);
  dxilgen_resource_id Nearest =
      dxilgen_build_sampler(B, "Nearest", FirstFree, /*compares=*/0);
  dxilgen_value_id In[3];
  dxilgen_build_entry(B, "main");
  for (int I = 0; I != 3; ++I)
    In[I] = readInput(B, Varyings[I].Semantic, Varyings[I].Count);

  const dxilgen_value_id Operands[] = {
      In[1], dxilgen_build_member(B, Scene, "ToLight", NULL, 0)};
  dxilgen_value_id Facing = dxilgen_op_Saturate(
      B, dxilgen_build_op(B, DXIL_OP_Dot3, Operands, 2, NULL, 0));
  dxilgen_value_id Light = dxilgen_build_add(
      B, Facing, dxilgen_build_member(B, Scene, "Ambient", NULL, 0));
  dxilgen_value_id Color = dxilgen_build_mul(
      B, dxilgen_build_sample(B, Albedo, Nearest, In[2], Plain), Light);
  dxilgen_build_store_element(
      B, dxilgen_build_output(B, "SV_Target", 0, Float, 4), Color, None, None);
}

/* Returns whether it succeeded. */
static int save(const char *Path, uint32_t Stage,
                void (*Build)(dxilgen_builder *)) {
  dxilgen_builder *B = dxilgen_builder_create(Stage, 6, 0, 0);
  Build(B);
  dxilgen_result *Shader = dxilgen_build_finish(B, 0);
  dxilgen_builder_free(B);

  FILE *File = dxilgen_result_ok(Shader) ? fopen(Path, "wb") : NULL;
  int IsSaved = File && fwrite(dxilgen_result_data(Shader),
                               dxilgen_result_size(Shader), 1, File);
  if (File && fclose(File) != 0)
    IsSaved = 0;
  if (!dxilgen_result_ok(Shader))
    fprintf(stderr, "error: %s\n",
            dxilgen_result_diagnostic(Shader, 0)->message);
  else if (!IsSaved)
    perror(Path);
  dxilgen_result_free(Shader);
  return IsSaved;
}

int main(void) {
  return !save("vertex.dxil", DXIL_ShaderKind_Vertex, buildVertexShader) ||
         !save("pixel.dxil", DXIL_ShaderKind_Pixel, buildPixelShader);
}
