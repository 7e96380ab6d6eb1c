// Makes a shader again with the builder's public calls. It declares what a
// front end would know, and leaves the builder to derive the rest.

#ifndef DXILGEN_TEST_REBUILD_REBUILDER_H
#define DXILGEN_TEST_REBUILD_REBUILDER_H

#include "dxilgen/Core/Build/Builder.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

using spec::valueOf;

class Rebuilder {
public:
  explicit Rebuilder(const Shader &Old)
      : M(Old.Code), Info(Old.Info), B(Info.Target) {}
  Result<std::string> run();

private:
  // Interface.cpp
  void declareResource(const ResourceRecord &R);
  void declareEntry(const EntryPoint &Entry);
  void declareProperties(const EntryPoint &Entry);

  // Code.cpp
  build::Type map(TypeId T);
  build::Value map(Value V);
  std::vector<build::Value> map(Span<Value> All);
  build::Value mapConstant(ConstantId C);
  build::Value mapVariable(VariableId V);
  build::Function mapFunction(FunctionId F);
  void define(const Function &F, build::Function New);
  build::Value mapInstruction(const Function &F, InstId I);
  build::Value mapValue(const Instruction &Old, Span<Value> Operands);
  build::Value mapCall(const Function &F, InstId I);
  build::Value mapHandle(const ResourceRecord &R, Value Register,
                         Value IsNonUniform);
  void addIncoming(const Body &Code, BlockId From, BlockId To);
  void mapTerminator(InstKind Kind, Span<Value> Operands);

  const Module &M;
  const ModuleInfo &Info;
  build::Builder B;
  std::map<const ResourceRecord *, build::Resource> Resources;
  std::map<VariableId, build::Value> Variables;
  std::map<FunctionId, build::Function> Functions;
  /// Those that still need their code.
  std::vector<std::pair<FunctionId, build::Function>> Waiting;
  std::map<InstId, build::Value> Values;
  std::map<BlockId, build::Block> Blocks;
};

/// A line for each call, element and binding, sorted. (Summary.cpp)
std::vector<std::string> summarize(const Shader &S);

} // namespace dxilgen::code

#endif
