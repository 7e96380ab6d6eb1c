// What `dxil-info reflect` and `dxil-info stats` say of a shader.

#ifndef DXILGEN_CORE_REFLECT_REFLECT_H
#define DXILGEN_CORE_REFLECT_REFLECT_H

#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Support/Arena.h"
#include "dxilgen/c/reflection.h"

namespace dxilgen {

enum class ReflectionFormat { Text, JSON };

namespace code {

/// What a program that loads the shader needs to know. It lives in \p Memory.
Result<const dxilgen_shader *> reflect(const OpenShader &Whole, Arena &Memory,
                                       const OperationSet &Operations = {});
std::string print(const dxilgen_shader &Shader, ReflectionFormat Format);
/// Does both.
Result<std::string> reflect(const OpenShader &Whole, ReflectionFormat Format,
                            const OperationSet &Operations = {});

/// The calls of one function with one opcode.
struct OperationUse {
  const OpCodeProperty *Op;
  FunctionId Callee;
  uint64_t NumCalls;
  /// The first model with this overload, in the stages that reach the calls.
  ShaderModel Since;
};

/// By opcode, then by name. The module's own shader model plays no part. An
/// opcode, overload or stage that no model has goes into \p Problems.
std::vector<OperationUse> listOperationUses(const ShaderView &S,
                                            std::vector<Failure> &Problems);

} // namespace code

} // namespace dxilgen

#endif
