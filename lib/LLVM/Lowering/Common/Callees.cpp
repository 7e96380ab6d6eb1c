// Finds the records of intrinsics, and the names of operations.

#include "Callees.h"
#include "Resource/Interface/BindingCall.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxilgen;

namespace {

struct BuiltinMappings {
  /// A record that misspells an enumerator does not compile.
  BuiltinMappings() {
#define DXIL_ARG(Index) {0, Index},
#define DXIL_IMM(Bits, Value) {Bits, Value},
#define DXIL_NEWER_INTRINSIC_MAPPING(Name, NumArgs, Op, ...)                   \
  ByName["llvm_" #Name] = {                                                    \
      getOpCodeProperty(OpCode::Op), NumArgs, {__VA_ARGS__}};
#define DXIL_INTRINSIC_MAPPING(Name, NumArgs, Op, ...)                         \
  ByID[Intrinsic::Name] =                                                      \
      &(ByName["llvm_" #Name] = {                                              \
            getOpCodeProperty(OpCode::Op), NumArgs, {__VA_ARGS__}});
#include "dxilgen/Generated/DXILIntrinsicMap.inc"
  }

  static const BuiltinMappings &get() {
    static const BuiltinMappings All;
    return All;
  }

  DenseMap<Intrinsic::ID, const IntrinsicMapping *> ByID;
  StringMap<IntrinsicMapping> ByName;
};

} // namespace

const IntrinsicMapping *dxilgen::findBuiltinMapping(Intrinsic::ID ID) {
  return BuiltinMappings::get().ByID.lookup(ID);
}

const IntrinsicMapping *dxilgen::findNewerMapping(StringRef Name) {
  const auto &All = BuiltinMappings::get().ByName;
  auto Found = All.find(join(split(Name, '.'), "_"));
  return Found == All.end() ? nullptr : &Found->second;
}

const spec::TextureIntrinsic *dxilgen::findTextureForm(const Function &F) {
  if (!F.isIntrinsic() || F.getIntrinsicID() || F.arg_empty())
    return nullptr;
  StringRef Name = getIntrinsicName(F);
  return Name.consume_front("llvm.dx.resource.")
             ? spec::findTextureIntrinsic(Name)
             : nullptr;
}

SmallVector<OperandRole> dxilgen::getRoles(const spec::TextureIntrinsic &Form) {
  SmallVector<OperandRole> Roles;
  for (StringRef Word : split(Form.Arguments, ' '))
    Roles.push_back(
        detail::parseWord(Word, getRoleName).value_or(OperandRole::None));
  return Roles;
}

Value *dxilgen::findArgument(const spec::TextureIntrinsic &Form,
                             const CallInst &Call, OperandRole Role) {
  for (auto [Own, Argument] : zip(getRoles(Form), drop_begin(Call.args())))
    if (Own == Role)
      return Argument;
  return nullptr;
}

StringRef dxilgen::getOperationName(const Function &F) {
  StringRef Name = F.getName();
  return Name.consume_front("dxil.") ? Name.split('.').first : "";
}

const OpCodeProperty *
dxilgen::findCalledOperation(const CallInst &Call,
                             const OperationTable &Table) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return nullptr;
  if (const spec::TextureIntrinsic *Form = findTextureForm(*Callee))
    return Table.find(OpCode(Form->Operation));
  if (std::optional<OpCode> Code = getOpCode(Call))
    return Table.find(*Code);
  StringRef Name = getOperationName(*Callee);
  return Name.empty() ? nullptr : Table.find(Name);
}
