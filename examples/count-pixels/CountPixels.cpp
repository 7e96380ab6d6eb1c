// A pass for opt that makes a pixel shader count its runs, in the first word of
// a new buffer at u0 of space 100:
//
//   dxil-info dump shader.dxil |
//     opt-22 -load-pass-plugin=./count-pixels.so -passes=count-pixels |
//     dxil-pack - --recompute --strip-root-signature -o counting.dxil

#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using namespace dxilgen;
using spec::ResourceClass;
using spec::valueOf;

static const ResourceRecord &addBuffer(Module &M, ModuleInfo &Info) {
  std::vector<ResourceRecord> &UAVs = Info.Resources[ResourceClass::UAV];
  auto *T = StructType::create(M.getContext(), Type::getInt32Ty(M.getContext()),
                               "struct.Counter");
  auto *Symbol =
      new GlobalVariable(M, T, /*isConstant=*/true,
                         GlobalValue::ExternalLinkage, nullptr, "Counter");
  return UAVs.emplace_back(
      ResourceRecord{ResourceClass::UAV,
                     spec::ResourceKind::RawBuffer,
                     Info.refer(*Symbol),
                     "Counter",
                     {/*ID=*/uint32_t(UAVs.size()), /*Space=*/100}});
}

static Expected<CallInst *> createHandle(DXILOpBuilder &Ops, IRBuilder<> &B,
                                         const ModuleInfo &Info,
                                         const ResourceRecord &R) {
  if (!Info.hasModel(6))
    return Ops.createCreateHandle(B.getInt8(valueOf(R.Class)),
                                  B.getInt32(R.Binding.ID), B.getInt32(0),
                                  B.getFalse());
  Value *Range = cantFail(Ops.getResBind(0, 0, R.Binding.Space, R.Class));
  Value *Kind = cantFail(Ops.getResProps(
      valueOf(R.Kind) | maskOf(spec::BasicPropertyBit::IsUAV), 0));
  Expected<CallInst *> Plain =
      Ops.createCreateHandleFromBinding(Range, B.getInt32(0), B.getFalse());
  return Plain ? Ops.createAnnotateHandle(*Plain, Kind) : Plain.takeError();
}

static Error addCounter(Module &M) {
  Expected<ModuleInfo> Info = readModuleInfo(M);
  if (!Info)
    return Info.takeError();
  if (Info->Target.Stage != ShaderStage::Pixel || Info->Entries.empty())
    return createStringError("count-pixels takes a pixel shader");
  IRBuilder<> B(M.getContext());
  B.SetInsertPointPastAllocas(Info->get(Info->Entries[0].Function));
  DXILOpBuilder Ops(M, B);
  Expected<CallInst *> Handle =
      createHandle(Ops, B, *Info, addBuffer(M, *Info));
  if (!Handle)
    return Handle.takeError();
  writeModuleInfo(M, *Info);
  Value *None = UndefValue::get(B.getInt32Ty());
  return Ops
      .createAtomicBinOp(*Handle,
                         B.getInt32(valueOf(spec::AtomicBinOpCode::Add)),
                         B.getInt32(0), None, None, B.getInt32(1))
      .takeError();
}

namespace {

struct CountPixels : PassInfoMixin<CountPixels> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (Error E = addCounter(M))
      M.getContext().emitError(toString(std::move(E)));
    return PreservedAnalyses::none();
  }
};

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "count-pixels", "1",
          [](PassBuilder &Passes) {
            Passes.registerPipelineParsingCallback(
                [](StringRef Name, ModulePassManager &Manager,
                   ArrayRef<PassBuilder::PipelineElement>) {
                  if (Name == "count-pixels")
                    Manager.addPass(CountPixels());
                  return Name == "count-pixels";
                });
          }};
}
