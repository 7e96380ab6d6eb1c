// dxil-info reflect, stats, dump and disassemble: the views of one shader.

#include "LLVMHalf.h"
#include "Report.h"
#include "RunTool.h"
#include "dxilgen/Core/Container/DebugFile.h"
#include "dxilgen/Core/Reflect/Disassemble.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

static constexpr Option
    ReflectionAsJSON = {"json", nullptr, "Print JSON"},
    PartOption = {
        "part", "ILDB|DXIL|STAT",
        "The module to print (default: the first of these that is there)"};

/// \p View makes the text of a shader, and may add warnings to it.
template <typename Viewer>
static bool viewShader(const Arguments &Given, Viewer View) {
  OperationSet Operations;
  return with_llvm::readOperations(Given, Operations) &&
         runTool(Given.Operands[0], Given.get(OutputOption, "-"),
                 [&](std::string_view Bytes) -> code::Result<ToolOutput> {
                   code::Result<code::OpenShader> Shader =
                       (needsLLVM(identifyFile(Bytes))
                            ? with_llvm::open
                            : code::openShader)(Bytes, Operations);
                   std::string Text;
                   if (code::Fault E =
                           Shader ? View(*Shader, Operations).moveInto(Text)
                                  : Shader.takeFault())
                     return E;
                   return ToolOutput{std::move(Text), Shader->Warnings};
                 });
}

static bool reflectFile(const Arguments &Given) {
  return viewShader(Given, [&](const code::OpenShader &Shader,
                               const OperationSet &Operations) {
    return code::reflect(Shader,
                         Given.has(ReflectionAsJSON) ? ReflectionFormat::JSON
                                                     : ReflectionFormat::Text,
                         Operations);
  });
}

static code::Result<std::string> listUses(code::OpenShader &Shader,
                                          const OperationSet &Operations) {
  if (code::Fault E = Shader.checkHasCode())
    return E;
  std::vector<code::Failure> Problems;
  if (Shader.Problem)
    Problems.push_back(*Shader.Problem);
  std::vector<code::OperationUse> Uses =
      code::listOperationUses({Shader.Code, Shader.Info, Operations}, Problems);
  for (const code::Failure &Problem : Problems)
    Shader.Warnings.push_back(Problem.str());

  size_t Width = std::string_view("operation").size();
  uint64_t Calls = 0;
  const code::OperationUse *Latest = nullptr;
  for (const code::OperationUse &Use : Uses) {
    Width = std::max(Width, std::string_view(Use.Op->getName()).size());
    Calls += Use.NumCalls;
    if (Use.Since > (Latest ? Latest->Since : ShaderModel()))
      Latest = &Use;
  }
  auto Row = [&](auto Count, auto Code, const char *Name, auto Model,
                 std::string_view Function) {
    auto Spell = [](auto Value) { return code::format("{0}", Value); };
    return code::format("{0}  {1}  {2}  {3}{4}\n",
                        code::padLeft(Spell(Count), 8),
                        code::padLeft(Spell(Code), 10), code::pad(Name, Width),
                        code::pad(Spell(Model), 7), code::escape(Function));
  };
  std::string Text = Row("calls", "opcode", "operation", "model", "function");
  for (const code::OperationUse &Use : Uses)
    Text += Row(Use.NumCalls, uint32_t(Use.Op->Code), Use.Op->getName(),
                Use.Since, Shader.Code.Functions[Use.Callee].Name);
  return Text + code::format("calls: {0}\nlowest shader model: {1}\n", Calls,
                             Latest
                                 ? code::format("{0}, for {1}", Latest->Since,
                                                Latest->Op->getName())
                                 : code::format("{0}", ShaderModel()));
}

static bool dumpFile(const Arguments &Given) {
  OperationSet Operations;
  return with_llvm::readOperations(Given, Operations) &&
         runTool(Given.Operands[0], Given.get(OutputOption, "-"),
                 [&](std::string_view Bytes) {
                   return with_llvm::dump(Bytes, Operations);
                 });
}

static bool disassembleFile(const Arguments &Given) {
  std::string Name = code::toUpper(Given.get(PartOption));
  if (Given.has(PartOption) &&
      !code::contains({spec::DXILPart, spec::ShaderDebugInfoDXILPart,
                       spec::ShaderStatisticsPart},
                      Name))
    return fail("--part is '{0}', but must be DXIL, ILDB or STAT",
                Given.get(PartOption));
  auto Disassemble = [&](std::string_view Bytes) -> code::Result<ToolOutput> {
    ToolOutput Text;
    if (code::Fault E = code::disassemble(Bytes, Name).moveInto(Text.Bytes))
      return E;
    return Text;
  };
  return runTool(Given.Operands[0], Given.get(OutputOption, "-"),
                 [&](std::string_view Bytes) -> code::Result<ToolOutput> {
                   if (identifyFile(Bytes) != FileKind::PDB)
                     return takingBinary(Disassemble)(Bytes);
                   code::Result<std::string> Inner = code::readPDB(Bytes);
                   return Inner ? Disassemble(*Inner) : Inner.failure();
                 });
}

Command getReflectCommand() {
  return {"reflect",
          "List a shader's entry points, signatures, bindings, variables, "
          "features and root signature",
          "FILE",
          1,
          1,
          {OutputOption, ReflectionAsJSON, OwnOperations},
          reflectFile};
}

Command getStatsCommand() {
  return {"stats",
          "List the operations of a shader and the lowest shader model that "
          "has them",
          "FILE",
          1,
          1,
          {OwnOperations},
          [](const Arguments &Given) { return viewShader(Given, listUses); }};
}

Command getDumpCommand() {
  return {"dump",  "Print a container as LLVM text, which dxil-pack takes",
          "FILE",  1,
          1,       {OutputOption, OwnOperations},
          dumpFile};
}

Command getDisassembleCommand() {
  return {"disassemble",
          "Print a shader as LLVM 3.7 text, as DXC does",
          "FILE",
          1,
          1,
          {OutputOption, PartOption},
          disassembleFile};
}

} // namespace dxilgen
