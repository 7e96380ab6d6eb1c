// Makes types, constants and code again.

#include "Rebuilder.h"
#include "dxilgen/Core/Code/OpTypes.h"

namespace dxilgen::code {

build::Type Rebuilder::map(TypeId T) {
  std::vector<build::Type> Parts;
  for (TypeId Part : M.Types.elements(T))
    Parts.push_back(map(Part));
  const Type &Old = M.Types[T];
  switch (Old.Class) {
  case TypeClass::Half:
    return B.scalarType(types::Half);
  case TypeClass::Float:
    return B.scalarType(types::Float);
  case TypeClass::Double:
    return B.scalarType(types::Double);
  case TypeClass::Integer:
    return B.integerType(Old.width());
  case TypeClass::Pointer:
    return B.pointerType(Parts[0], Old.Number);
  case TypeClass::Array:
    return B.arrayType(Parts[0], Old.Number);
  case TypeClass::Vector:
    return B.vectorType(Parts[0], Old.Number);
  case TypeClass::Struct:
    return B.structType(M.Types.name(T), Parts);
  default:
    return B.voidType();
  }
}

build::Value Rebuilder::mapConstant(ConstantId C) {
  const Constant &Old = M.Constants[C];
  build::Type T = map(Old.Type);
  std::vector<build::Value> Numbers;
  for (uint64_t Bits : M.Constants.data(C))
    Numbers.push_back(B.constant(map(M.Types.member(Old.Type, 0)), Bits));
  switch (Old.Kind) {
  case ConstantKind::Undef:
    return B.undef(T);
  case ConstantKind::Scalar:
    return B.constant(T, Old.Bits);
  case ConstantKind::Zero:
    return B.zero(T);
  case ConstantKind::Data:
    return B.aggregate(T, Numbers);
  case ConstantKind::Aggregate:
    return B.aggregate(T, map(M.Constants.operands(C)));
  default:
    Instruction Like(Old.Operation, Old.Type);
    Like.Test = Old.Test;
    return mapValue(Like, M.Constants.operands(C));
  }
}

static build::Scope getScope(const ModuleInfo &Info, const Global &G,
                             bool IsDefined) {
  return G.isLocal() || !Info.isLibrary() ? build::Scope::Internal
         : IsDefined                      ? build::Scope::Exported
                                          : build::Scope::Imported;
}

build::Value Rebuilder::mapVariable(VariableId V) {
  const Variable &Old = M.Variables[V];
  // A name may be one that only DXC can give.
  std::string Name = Old.Name.starts_with("dx.") ? "old." + Old.Name : Old.Name;
  if (!Variables.contains(V))
    Variables[V] =
        B.global(Name, map(M.Types.pointee(Old.Type)), M.Types[Old.Type].Number,
                 Old.Initializer ? map(Old.Initializer) : build::Value(),
                 Old.IsConstant, getScope(Info, Old, bool(Old.Initializer)));
  return Variables[V];
}

build::Function Rebuilder::mapFunction(FunctionId F) {
  if (Functions.contains(F))
    return Functions[F];
  const Function &Old = M.Functions[F];
  std::vector<build::Type> Signature;
  for (TypeId T : M.signatureOf(Old))
    Signature.push_back(map(T));
  Functions[F] = B.function(Old.Name, Signature[0], Span(Signature).dropFront(),
                            getScope(Info, Old, Old.IsDefined));
  if (Old.IsDefined)
    Waiting.emplace_back(F, Functions[F]);
  return Functions[F];
}

build::Value Rebuilder::map(Value V) {
  return V.is<ConstantId>()   ? mapConstant(V.as<ConstantId>())
         : V.is<VariableId>() ? mapVariable(V.as<VariableId>())
         : V.is<ArgumentId>() ? B.parameter(V.index())
                              : Values[V.as<InstId>()];
}

std::vector<build::Value> Rebuilder::map(Span<Value> All) {
  std::vector<build::Value> New;
  for (Value V : All)
    if (!V.is<MemberId>())
      New.push_back(map(V));
  return New;
}

build::Value Rebuilder::mapHandle(const ResourceRecord &R, Value Register,
                                  Value IsNonUniform) {
  std::optional<uint32_t> Known = M.findWord(Register);
  return B.plainHandle(Resources[&R],
                       Known
                           ? B.i32(*Known - R.Binding.LowerBound)
                           : B.sub(map(Register), B.i32(R.Binding.LowerBound)),
                       M.findWord(IsNonUniform) == 1u);
}

build::Value Rebuilder::mapCall(const Function &F, InstId I) {
  Span<Value> All = F.Code.operands(I).dropBack();
  FunctionId Callee = F.Code.operands(I).back().as<FunctionId>();
  std::optional<OperationView> Op = OperationView::match(M, F.Code, I, {});
  if (!Op)
    return B.call(mapFunction(Callee), map(All));

  for (const ResourceRecord &R : Info.Resources.all()) {
    if (Op->property().Code == OpCode::CreateHandle &&
        M.findWord(All[1]) == valueOf(R.Class) &&
        M.findWord(All[2]) == R.Binding.ID)
      return mapHandle(R, All[3], All[4]);
    if (Op->property().Code == OpCode::CreateHandleFromBinding &&
        M.getField(All[1], 0) == R.Binding.LowerBound &&
        M.getField(All[1], 2) == R.Binding.Space &&
        M.getField(All[1], 3) == valueOf(R.Class))
      return mapHandle(R, All[2], All[3]);
  }
  TypeTable Types = M.Types;
  std::vector<TypeId> Old;
  if (Fault Wrong = OpTypes(Types, Info.Target.Native16Bit)
                        .getOverloads(Op->property(), M.Functions[Callee])
                        .moveInto(Old))
    B.report(Wrong->Message);
  std::vector<build::Type> Overloads;
  for (TypeId T : Old)
    Overloads.push_back(map(T));
  return B.call(Op->property().Code, map(All.dropFront()), Overloads);
}

build::Value Rebuilder::mapValue(const Instruction &Old, Span<Value> Operands) {
  std::vector<build::Value> New = map(Operands);
  B.setFastMath(Old.has(Fast));
  if (isBinary(Old.Kind))
    return B.binary(Old.Kind, New[0], New[1]);
  if (isCast(Old.Kind))
    return B.cast(Old.Kind, New[0], map(Old.Type));
  if (isCompare(Old.Kind))
    return B.compare(Old.Test, New[0], New[1]);
  switch (Old.Kind) {
  case InstKind::Select:
    return B.select(New[0], New[1], New[2]);
  case InstKind::Alloca:
    return B.local(map(M.Types.pointee(Old.Type)));
  case InstKind::Load:
    return B.load(New[0]);
  case InstKind::Store:
    B.store(New[1], New[0]);
    return {};
  case InstKind::GetElementPtr:
    return B.address(New[0], Span(New).dropFront());
  case InstKind::AtomicRMW:
    return B.atomic(Old.Update, New[0], New[1]);
  case InstKind::ExtractValue:
    for (Value Member : Operands.dropFront())
      New[0] = B.extract(New[0], Member.index());
    return New[0];
  case InstKind::InsertValue:
    return B.insert(New[0], Operands[2].index(), New[1]);
  default:
    return B.instruction(Old.Kind, New);
  }
}

void Rebuilder::mapTerminator(InstKind Kind, Span<Value> Operands) {
  std::vector<build::Value> Given;
  std::vector<build::Block> Targets;
  for (Value V : Operands)
    if (V.is<BlockId>())
      Targets.push_back(Blocks[V.as<BlockId>()]);
    else
      Given.push_back(map(V));
  if (Kind == InstKind::Ret)
    B.ret(Given.empty() ? build::Value() : Given[0]);
  else if (Kind == InstKind::Switch)
    B.branchOn(Given[0], Targets[0], Span(Given).dropFront(),
               Span(Targets).dropFront());
  else if (Kind != InstKind::Br)
    B.unreachable();
  else if (Given.empty())
    B.branch(Targets[0]);
  else
    B.branchIf(Given[0], Targets[0], Targets[1]);
}

build::Value Rebuilder::mapInstruction(const Function &F, InstId I) {
  const Instruction &Old = F.Code[I];
  Span<Value> Operands = F.Code.operands(I);
  if (isTerminator(Old.Kind)) {
    mapTerminator(Old.Kind, Operands);
    return {};
  }
  if (Old.Kind != InstKind::Call)
    return mapValue(Old, Operands);
  // The markers of lifetimes.
  return M.global(Operands.back()).isIntrinsic() ? build::Value()
                                                 : mapCall(F, I);
}

void Rebuilder::define(const Function &F, build::Function New) {
  const Body &Code = F.Code;
  Values.clear();
  Blocks.clear();
  for (BlockId Old : Code.blocks()) {
    Blocks[Old] = Old == *Code.blocks() ? B.firstBlock(New) : B.block();
    B.enter(Blocks[Old]);
    for (InstId I : Code.instructions(Old))
      if (Code[I].Kind == InstKind::Phi)
        Values[I] = B.phi(map(Code[I].Type));
  }
  // In this order, a value is made before its uses.
  std::vector<BlockId> Order{*Code.blocks()};
  for (size_t Done = 0; Done != Order.size(); ++Done) {
    BlockId From = Order[Done];
    B.enter(Blocks[From]);
    for (InstId I : Code.instructions(From)) {
      for (Value Operand :
           isTerminator(Code[I].Kind) ? Code.operands(I) : Span<Value>())
        if (BlockId To = Operand.as<BlockId>()) {
          addIncoming(Code, From, To);
          if (!contains(Order, To))
            Order.push_back(To);
        }
      if (Code[I].Kind != InstKind::Phi)
        Values[I] = mapInstruction(F, I);
    }
  }
}

void Rebuilder::addIncoming(const Body &Code, BlockId From, BlockId To) {
  for (InstId I : Code.instructions(To)) {
    if (Code[I].Kind != InstKind::Phi)
      return;
    Span<Value> Pairs = Code.operands(I);
    B.addIncoming(Values[I],
                  map(*(std::find(Pairs.begin(), Pairs.end(), From) - 1)),
                  Blocks[From]);
  }
}

} // namespace dxilgen::code
