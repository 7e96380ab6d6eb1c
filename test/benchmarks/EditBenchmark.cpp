// edit-benchmark specialises a shader of about 1,000 instructions. It prints
// the seconds that takes when the shader is open and when it is not, and then
// those of dump and pack.

#include "Fastest.h"
#include "dxilgen/Core/Build/Builder.h"
#include "dxilgen/Core/Edit/Edit.h"
#include "dxilgen/Tools/Tools.h"

using namespace dxilgen;

/// Each of ten features adds up some loads, if its switch is on.
static std::string makeShader() {
  constexpr uint32_t NumFeatures = 10, LoadsInEach = 15;
  build::Builder B({{6, 6}, ShaderStage::Compute});
  std::vector<LayoutMember> Switches;
  for (uint32_t I = 0; I != NumFeatures; ++I)
    Switches.push_back(
        {code::format("on{0}", I), Layout::scalar(LayoutScalar::UInt32)});
  const Layout Float = Layout::scalar(LayoutScalar::Float32);
  auto Options =
      B.constantBuffer("Options", Layout::buffer("Options", Switches));
  auto In = B.structuredBuffer("In", Float);
  auto Out = B.structuredBuffer("Out", Float, {}, Usage::Writable);
  B.entry("main");
  B.setGroupSize(64);
  build::Value Thread =
      B.load(B.input(spec::SemanticKind::DispatchThreadID, 0, types::UInt));
  for (uint32_t Feature = 0; Feature != NumFeatures; ++Feature) {
    B.beginIf(B.compare(code::Predicate::NE,
                        B.member(Options, Switches[Feature].Name), B.i32(0)));
    build::Value Sum = B.f32(0);
    for (uint32_t I = 0; I != LoadsInEach; ++I) {
      build::Value Item = B.load(In, B.add(Thread, B.i32(I + 1)));
      Sum = B.add(Sum, B.mul(B.createSin(Item), Item));
    }
    B.store(Out, B.add(Thread, B.i32(Feature)), Sum);
    B.endIf();
  }
  return *B.finish();
}

int main() {
  const std::string Shader = makeShader();
  code::EditOptions Options;
  Options.Specializations = {{"Options", "1, 0, 1, 1, 0, 1, 1, 1, 0, 1"}};
  code::Result<code::ShaderEditor> Opened = code::ShaderEditor::open(Shader);
  return !Opened ||
         !printFastest(50, {[&] { return bool(Opened->edit(Options)); },
                            [&] { return bool(code::edit(Shader, Options)); },
                            [&] {
                              llvm::Expected<ToolOutput> Text = dump(Shader);
                              return Text && pack(Text->Bytes);
                            }});
}
