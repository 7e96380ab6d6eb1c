// A very small back end. It prints the DXIL of this compute shader:
//
//   RWByteAddressBuffer Data : register(u0);
//   [numthreads(4, 1, 1)] void main(uint Id : SV_DispatchThreadID) {
//     Data.Store<float>(4 * Id, mad(sqrt(Data.Load<float>(4 * Id)), 2, 1));
//   }

#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/Support/LLVMVersions.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;
using spec::maskOf;
using spec::valueOf;

static constexpr ShaderTarget ComputeTarget{{6, 6}, ShaderStage::Compute};
static constexpr unsigned RawBufferKind =
    valueOf(spec::ResourceKind::RawBuffer);

static void buildBody(Function &Main) {
  ExitOnError Check("error: ");
  IRBuilder<> B(BasicBlock::Create(Main.getContext(), "", &Main));
  DXILOpBuilder Ops(*Main.getParent(), B, ComputeTarget);
  Type *Float = B.getFloatTy();
  Constant *Zero = B.getInt32(0), *Four = B.getInt32(4);

  // Registers 0 to 0 of space 0.
  Constant *Binding =
      ConstantStruct::get(Check(Ops.getResBindType()), Zero, Zero, Zero,
                          B.getInt8(uint8_t(enums::ResourceClass::UAV)));
  constexpr unsigned IsWritable = maskOf(spec::BasicPropertyBit::IsUAV);
  Constant *Properties =
      ConstantStruct::get(Check(Ops.getResourcePropertiesType()),
                          B.getInt32(RawBufferKind | IsWritable), Zero);
  Value *Data =
      Check(Ops.createCreateHandleFromBinding(Binding, Zero, B.getFalse()));
  Data = Check(Ops.createAnnotateHandle(Data, Properties));

  Value *Offset = B.CreateMul(Check(Ops.createThreadId(Zero)), Four);
  Value *NoElement = UndefValue::get(B.getInt32Ty()),
        *Unused = UndefValue::get(Float);
  Value *OnlyX = B.getInt8(1);
  Value *Loaded = Check(
      Ops.createRawBufferLoad(Float, Data, Offset, NoElement, OnlyX, Four));
  Value *Root = Check(Ops.createSqrt(B.CreateExtractValue(Loaded, 0)));
  Value *Result = Check(Ops.createFMad(Root, ConstantFP::get(Float, 2),
                                       ConstantFP::get(Float, 1)));
  Check(Ops.createRawBufferStore(Data, Offset, NoElement, Result, Unused,
                                 Unused, Unused, OnlyX, Four));
  B.CreateRetVoid();
}

/// Tells the runtime the versions, the resources and the entry point.
static void addMetadata(Function &Main) {
  Module &M = *Main.getParent();
  LLVMContext &Context = M.getContext();
  auto Int = [&](uint64_t Number, unsigned Bits = 32) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Context, APInt(Bits, Number)));
  };
  auto Text = [&](StringRef Words) { return MDString::get(Context, Words); };
  auto Node = [&](ArrayRef<Metadata *> Fields) {
    return MDNode::get(Context, Fields);
  };
  auto Add = [&](StringRef Name, MDNode *Contents) {
    M.getOrInsertNamedMetadata(Name)->addOperand(Contents);
  };

  Type *Buffer = StructType::create(Context, Type::getInt32Ty(Context),
                                    "struct.RWByteAddressBuffer");
  Metadata *Symbol =
      ConstantAsMetadata::get(M.getOrInsertGlobal("Data", Buffer));
  Metadata *False = Int(0, 1);
  MDNode *Data = Node({/*ID*/ Int(0), Symbol, Text("Data"), /*space*/ Int(0),
                       /*register*/ Int(0), /*count*/ Int(1),
                       Int(RawBufferKind), False, False, False, nullptr});
  MDNode *Resources = Node({nullptr, Node(Data), nullptr, nullptr});
  uint64_t Flags = maskOf(spec::ShaderFlagBit::EnableRawAndStructuredBuffers);
  MDNode *Properties =
      Node({Int(valueOf(spec::EntryTag::ShaderFlags)), Int(Flags, 64),
            Int(valueOf(spec::EntryTag::NumThreads)),
            Node({Int(4), Int(1), Int(1)})});

  Add(spec::kDxilVersionMDName, Node({Int(1), Int(ComputeTarget.Model.Minor)}));
  Add(spec::kDxilValidatorVersionMDName, Node({Int(1), Int(8)}));
  Add(spec::kDxilShaderModelMDName,
      Node({Text(spec::findStageRule(ComputeTarget.Stage)->Profile), Int(6),
            Int(ComputeTarget.Model.Minor)}));
  Add(spec::kDxilResourcesMDName, Resources);
  Add(spec::kDxilEntryPointsMDName,
      Node({ConstantAsMetadata::get(&Main), Text("main"), nullptr, Resources,
            Properties}));
}

int main() {
  LLVMContext Context;
  Module M("example", Context);
  setTriple(M, "dxil-ms-dx");
  Function *Main = Function::Create(
      FunctionType::get(Type::getVoidTy(Context), /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, "main", M);
  buildBody(*Main);
  addMetadata(*Main);
  outs() << M;
}
