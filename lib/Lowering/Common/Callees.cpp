// The texture intrinsics, and the names of operations.

#include "Callees.h"
#include "Resource/BindingCall.h"
#include "dxilgen/IR/OpViews.h"

using namespace llvm;
using namespace dxilgen;

static constexpr TextureForm Forms[] = {
    {"sample", OpCode::Sample, "sampler coord offset"},
    {"sample.clamp", OpCode::Sample, "sampler coord offset clamp"},
    {"samplebias", OpCode::SampleBias, "sampler coord bias offset"},
    {"samplebias.clamp", OpCode::SampleBias, "sampler coord bias offset clamp"},
    {"samplelevel", OpCode::SampleLevel, "sampler coord LOD offset"},
    {"samplegrad", OpCode::SampleGrad, "sampler coord ddx ddy offset"},
    {"samplegrad.clamp", OpCode::SampleGrad,
     "sampler coord ddx ddy offset clamp"},
    {"samplecmp", OpCode::SampleCmp, "sampler coord compareValue offset"},
    {"samplecmp.clamp", OpCode::SampleCmp,
     "sampler coord compareValue offset clamp"},
    {"samplecmplevelzero", OpCode::SampleCmpLevelZero,
     "sampler coord compareValue offset"},
    {"gather", OpCode::TextureGather, "sampler coord channel offset"},
    {"gather.cmp", OpCode::TextureGatherCmp,
     "sampler coord compareValue channel offset"},
    {"calculate.lod", OpCode::CalculateLOD, "sampler coord"},
    {"calculate.lod.unclamped", OpCode::CalculateLOD, "sampler coord"},
    {"load.level", OpCode::TextureLoad, "coord mipLevelOrSampleCount offset"},
};

Value *TextureForm::findArgument(const CallInst &Call, StringRef Wanted) const {
  unsigned Number = 1;
  for (StringRef Name : split(Arguments, ' ')) {
    if (Name == Wanted && Number < Call.arg_size())
      return Call.getArgOperand(Number);
    ++Number;
  }
  return nullptr;
}

const TextureForm *dxilgen::findTextureForm(const Function &F) {
  if (!F.isIntrinsic() || F.getIntrinsicID() || F.arg_empty())
    return nullptr;
  StringRef Name = getIntrinsicName(F);
  if (!Name.consume_front("llvm.dx.resource."))
    return nullptr;
  const TextureForm *Form = find_if(
      Forms, [&](const TextureForm &Each) { return Each.Name == Name; });
  return Form == std::end(Forms) ? nullptr : Form;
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
  if (const TextureForm *Form = findTextureForm(*Callee))
    return Table.find(Form->Op);
  if (std::optional<OpCode> Code = getOpCode(Call))
    return Table.find(*Code);
  StringRef Name = getOperationName(*Callee);
  return Name.empty() ? nullptr : Table.find(Name);
}
