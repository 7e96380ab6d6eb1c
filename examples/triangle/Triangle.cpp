// Writes the two shaders of a textured, lit triangle: vertex.dxil and
// pixel.dxil. pipeline.yaml draws with them.

#include "dxilgen/Builder/ShaderBuilder.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::types;
using spec::SemanticKind;

/// What the vertex shader hands to the pixel shader.
static const Element Varyings[] = {{SemanticKind::Position, 0, Float4},
                                   {"NORMAL", 0, Float3},
                                   {"TEXCOORD", 0, Float2}};

static Layout getScene() {
  return Layout::buffer(
      "Scene", {{"Transform", Layout::matrix(LayoutScalar::Float32, 4, 4,
                                             MatrixOrder::RowMajor)},
                {"ToLight", Layout::vector(LayoutScalar::Float32, 3)},
                {"Ambient", Layout::scalar(LayoutScalar::Float32)}});
}

static Expected<std::string> buildVertexShader(LLVMContext &Context) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Vertex});
  auto In = S.inputs({{"POSITION", 0, Float4}, Varyings[1], Varyings[2]});
  auto Out = S.outputs(Varyings);
  auto Scene = S.constantBuffer(getScene(), {/*Register=*/0});
  auto &E = S.entry("main");
  Value *Place = E.load(In[0]);
  SmallVector<Value *> Projected;
  for (unsigned Row = 0; Row != 4; ++Row)
    Projected.push_back(
        E.call(OpCode::Dot4,
               {E.member(Scene, {"Transform", E.getInt32(Row)}), Place}));
  E.store(Out[0], E.vector(Projected));
  E.store(Out[1], E.load(In[1]));
  E.store(Out[2], E.load(In[2]));
  return S.finish();
}

static Expected<std::string> buildPixelShader(LLVMContext &Context) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Pixel});
  auto In = S.inputs(Varyings);
  auto Color = S.output(SemanticKind::Target, 0, Float4);
  auto Scene = S.constantBuffer(getScene(), {/*Register=*/0});
  auto Albedo = S.texture2D("Albedo", Float4, {/*Register=*/0});
  auto Nearest = S.sampler("Nearest");
  auto &E = S.entry("main");
  Value *Facing =
      E.call(OpCode::Dot3, {E.load(In[1]), E.member(Scene, "ToLight")});
  Value *Light = E.CreateFAdd(E.call(OpCode::Saturate, Facing),
                              E.member(Scene, "Ambient"));
  E.store(Color, E.CreateFMul(E.sample(Albedo, Nearest, E.load(In[2])),
                              E.CreateVectorSplat(4, Light)));
  return S.finish();
}

static Error save(StringRef Path, Expected<std::string> Bytes) {
  if (!Bytes)
    return Bytes.takeError();
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << *Bytes;
    return Error::success();
  });
}

int main() {
  ExitOnError Check("error: ");
  LLVMContext Context;
  Check(save("vertex.dxil", buildVertexShader(Context)));
  Check(save("pixel.dxil", buildPixelShader(Context)));
}
