// Reads !hlsl.cbs, and finds the row and column of each access.

#include "CBuffers.h"
#include "Chunks.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace dxilgen;

bool dxilgen::hasExplicitOffsets(Type *HandleTy) {
  return asExplicit(HandleTy) || (isUniformBuffer(HandleTy) &&
                                  HandleTy->getContainedType(0)->isStructTy());
}

void CBuffers::findBinding(Buffer &B) {
  CallInst *Found = nullptr;
  for (User *U : B.Variable->users()) {
    auto *Store = dyn_cast<StoreInst>(U);
    if (!Store || isa<UndefValue>(Store->getValueOperand()))
      continue;
    auto *Call = dyn_cast<IntrinsicInst>(Store->getValueOperand());
    if (!Call || Call->getType() != B.Variable->getValueType() ||
        !Call->getCalledFunction()->getName().contains(
            ".resource.handlefrom") ||
        !all_of(Call->args(), IsaPred<Constant>) ||
        (Found && !equal(Found->operand_values(), Call->operand_values())))
      return;
    Found = Call;
  }
  if (Found) {
    B.Create = Found->getCalledFunction();
    B.Arguments.assign(Found->arg_begin(), Found->arg_end());
  }
}

Error CBuffers::readRecord(const MDNode &Record, bool IsSPIRV) {
  auto GetVariable = [](Metadata *Operand) {
    return mdconst::dyn_extract_or_null<GlobalVariable>(Operand);
  };
  // The optimiser deletes the variables of a buffer that is not used.
  if (Record.getNumOperands() &&
      all_of(Record.operands(), std::logical_not<Metadata *>()))
    return Error::success();
  GlobalVariable *Variable =
      Record.getNumOperands() ? GetVariable(Record.getOperand(0)) : nullptr;
  auto *Handle =
      Variable ? dyn_cast<TargetExtType>(Variable->getValueType()) : nullptr;
  if (!Handle ||
      !(IsSPIRV ? isUniformBuffer(Handle) : Handle->getName() == "dx.CBuffer"))
    return diagnose(DiagID::Layout,
                    "!hlsl.cbs: a record must start with a global that holds a "
                    "constant buffer's handle");
  std::string Place =
      ("!hlsl.cbs: constant buffer '" + Variable->getName() + "'").str();
  if (std::string Fault = Offsets.findFault(Handle); !Fault.empty())
    return diagnose(DiagID::Layout, Place + ": " + Fault);
  const CBufferOffsets::Placement *Layout = Offsets.place(Handle);
  if (!Layout)
    return diagnose(DiagID::Layout,
                    Place + " must hold a struct, with one offset for each "
                            "member if it lists any");

  StructType *Fields = Layout->Fields;
  ArrayRef<MDOperand> Named = Record.operands().drop_front();
  size_t Count =
      count_if(Fields->elements(), [](Type *T) { return !getPaddingSize(T); });
  if (Count != Named.size())
    return diagnose(DiagID::Layout, Place + " has " + Twine(Count) +
                                        " members, but its record names " +
                                        Twine(Named.size()));
  for (auto [Index, Field] : enumerate(Fields->elements())) {
    if (getPaddingSize(Field))
      continue;
    Metadata *Operand = Named.consume_front();
    if (!Operand)
      continue;
    GlobalVariable *Global = GetVariable(Operand);
    if (!Global || Global->getAddressSpace() != (IsSPIRV ? 12 : 2))
      return diagnose(DiagID::Layout,
                      Place + " names a member that is neither null nor a "
                              "global in the constant address space");
    if (!Members
             .insert(
                 {Global, {unsigned(Buffers.size()), unsigned(Index), Layout}})
             .second)
      return diagnose(DiagID::Layout, Place + " names '" + Global->getName() +
                                          "' a second time");
  }
  if (!Numbers.try_emplace(Variable, Buffers.size()).second)
    return diagnose(DiagID::Layout, Place + " has two records");
  findBinding(Buffers.emplace_back(Buffer{Variable}));
  return Error::success();
}

Error CBuffers::read(Module &M) {
  if (NamedMDNode *Records = M.getNamedMetadata("hlsl.cbs"))
    for (const MDNode *Record : Records->operands())
      if (Error E = readRecord(*Record, M.getTargetTriple().isSPIRV()))
        return E;
  if (any_of(M, [](Function &F) { return asExplicit(F.getReturnType()); }))
    unwrapIndexedTypes(M);
  return Error::success();
}

/// LLVM gives dx.Layout the size of a pointer, so GEPs across one would alias.
void CBuffers::unwrapIndexedTypes(Module &M) {
  convertUsersOfConstantsToInstructions(
      to_vector_of<Constant *>(memberVariables()));
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
        GEP->setSourceElementType(Offsets.unwrap(GEP->getSourceElementType()));
        GEP->setResultElementType(Offsets.unwrap(GEP->getResultElementType()));
      }
}

const CBuffers::Member *CBuffers::findMember(Value *Root) const {
  auto Found = Members.find(dyn_cast<GlobalVariable>(Root));
  return Found == Members.end() ? nullptr : &Found->second;
}

const CBuffers::Buffer *CBuffers::findBuffer(Value *Variable) const {
  auto Found = Numbers.find(Variable);
  return Found == Numbers.end() ? nullptr : &Buffers[Found->second];
}

const CBuffers::Buffer *CBuffers::getBoundBuffer(Emitter &E, const Member &M) {
  const Buffer &B = Buffers[M.BufferNumber];
  if (B.Create)
    return &B;
  E.fail(DiagID::Binding,
         "constant buffer '" + B.Variable->getName() +
             "' is used, but its variable " +
             "is not set from one binding call with constant arguments");
  return nullptr;
}

CBufferOffsets::Mapping CBuffers::getMapping(Emitter &E, Value *Root) {
  if (const Member *M = findMember(Root))
    return Offsets.map(E, *M->Layout, M->Field, "'" + Root->getName() + "'");

  CallInst *Call = asResourcePointer(Root);
  auto *Handle = cast<TargetExtType>(Call->getArgOperand(0)->getType());
  Offset Start(Call->getArgOperand(1));
  if (!hasExplicitOffsets(Handle))
    return {Start};
  if (std::string Fault = Offsets.findFault(Handle); !Fault.empty()) {
    E.fail(DiagID::Layout, "a constant buffer's type: " + Fault);
    return {};
  }

  const CBufferOffsets::Placement *Layout = Offsets.place(Handle);
  int64_t Given = Start.isConstant() && Layout ? Start.getFixedPart() : -1;
  if (isUniformBuffer(Handle)) {
    if (Given >= 0 && size_t(Given) < Layout->Offsets.size())
      return Offsets.map(E, *Layout, Given, Twine(Given));
    E.fail(DiagID::Layout,
           "on a uniform buffer, getpointer must take a field's number");
  } else if (Given >= 0 && Layout->FieldAt.contains(Given)) {
    return Offsets.map(E, *Layout, Layout->FieldAt.at(Given), "");
  } else {
    E.fail(DiagID::Layout,
           "on a constant buffer whose type lists offsets, getpointer must "
           "take one of them");
  }
  return {};
}

ArrayRef<Value *> RowReader::getRow(Value *Handle, Value *Row, Type *Wanted) {
  if (std::exchange(Block, E.GetInsertBlock()) != E.GetInsertBlock())
    Rows.clear();
  Values &Known = Rows[{Handle, Row}];
  if (Known.empty())
    Known = fetchRow(Handle, Row, Wanted);
  return Known;
}

Values RowReader::load(LoadInst &Load, const Address &From, Value *Handle,
                       uint32_t Size, function_ref<std::string()> Describe) {
  CBufferOffsets::Mapping Map = Buffers.getMapping(E, From.Root);
  if (E.failed())
    return {};
  unsigned Alignment = getAlignment(Buffers.Offsets.apply(E, Map, From.Bytes),
                                    Load.getAlign(), E.DL);
  // A wide integer may be a copy of several members, which need not be
  // adjacent.
  if (Map.Translated && !Load.getType()->isFPOrFPVectorTy())
    Alignment =
        std::min(Alignment, E.Facts.holds16Bit(Map.Translated) ? 2u : 4u);

  MemoryShape Shape(E, Load.getType(), Alignment);
  Values Contents;
  for (const Chunk &C : Shape.chunks()) {
    Offset At = Buffers.Offsets.apply(E, Map, From.Bytes + C.Offset);
    if (E.failed())
      return {};
    if (At.isConstant() &&
        uint64_t(At.getFixedPart()) >= alignTo(Size, CBufferRowSize)) {
      E.failIfAlwaysReached(DiagID::OutOfBounds,
                            Describe() + ": byte " + Twine(At.getFixedPart()) +
                                " is outside the constant buffer, which has " +
                                Twine(Size));
      Contents.push_back(UndefValue::get(C.Ty));
      continue;
    }
    Value *Row = At.quotient(E, CBufferRowSize).emit(E);
    Contents.push_back(ComponentMemory(E, getRow(Handle, Row, C.Ty))
                           .load(At.remainder(E, CBufferRowSize), C.Ty));
  }
  return Shape.toLanes(Contents);
}
