// From operands, results and declarations back to an operation's overloads.

#include "IR/Interface/Types.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

namespace dxilgen {

static bool takesUserStruct(const OpCodeProperty &Op, unsigned Dimension) {
  return Op.Overloads[Dimension] >> unsigned(OverloadKind::UserStruct) & 1;
}

/// Null unless the pointer's definition says. The address of an array is that
/// of its first element, since LLVM folds the GEP between them away.
static Type *findPointee(const Value *Pointer) {
  if (auto *Cast = dyn_cast_if_present<AddrSpaceCastOperator>(Pointer))
    Pointer = Cast->getPointerOperand();
  Type *Pointee = nullptr;
  if (auto *Alloca = dyn_cast_if_present<AllocaInst>(Pointer))
    Pointee = Alloca->getAllocatedType();
  else if (auto *Global = dyn_cast_if_present<GlobalVariable>(Pointer))
    Pointee = Global->getValueType();
  else if (auto *GEP = dyn_cast_if_present<GEPOperator>(Pointer))
    Pointee = GEP->getResultElementType();
  while (Pointee && Pointee->isArrayTy())
    Pointee = Pointee->getArrayElementType();
  return Pointee;
}

/// Fills in the overload that \p Ty shows where the table has \p Info, unless
/// it is known. \p V has that type, or is null.
static void bind(const OpCodeProperty &Op, const TypeInfo &Info, Type *Ty,
                 const Value *V, MutableArrayRef<Type *> Overloads) {
  if (Info.Kind == TypeKind::Pointer) {
    if (Type *Pointee = findPointee(V))
      bind(Op, *Info.Element, Pointee, nullptr, Overloads);
    return;
  }
  if (Info.Kind == TypeKind::Vector && Ty->isVectorTy())
    return bind(Op, *Info.Element, Ty->getScalarType(), nullptr, Overloads);
  if (Info.Kind < TypeKind::Overload || Overloads[Info.Dimension])
    return;

  Type *&Overload = Overloads[Info.Dimension];
  switch (Info.Kind) {
  case TypeKind::Overload:
    if (!Ty->isPointerTy() || !takesUserStruct(Op, Info.Dimension))
      Overload = Ty;
    else if (Type *Pointee = findPointee(V);
             Pointee && TypedPointerType::isValidElementType(Pointee))
      Overload = TypedPointerType::get(Pointee, Ty->getPointerAddressSpace());
    break;
  case TypeKind::ResRet:
  case TypeKind::CBufRet:
  case TypeKind::FourOf:
    if (Ty->isStructTy() && Ty->getStructNumElements())
      Overload = Ty->getStructElementType(0);
    break;
  default:
    break;
  }
}

Type *getOnlyOverload(LLVMContext &Context, const OpCodeProperty &Op,
                      unsigned Dimension) {
  std::optional<OverloadKind> Only = code::findOnlyOverload(Op, Dimension);
  return Only ? getScalarType(Context, *Only) : nullptr;
}

Error completeOverloads(LLVMContext &Context, const OpCodeProperty &Op,
                        Type *ResultTy, ArrayRef<Value *> Args,
                        MutableArrayRef<Type *> Overloads) {
  if (Error Failure = toError(code::checkOperandCount(Op, Args.size())))
    return Failure;
  for (size_t I = 0; I != Args.size(); ++I) {
    if (!Args[I])
      return toError(code::refuseOperand(Op, I, "is null"));
    bind(Op, Op.getOperandType(I), Args[I]->getType(), Args[I], Overloads);
  }
  if (ResultTy && !ResultTy->isVoidTy())
    bind(Op, Op.getResultType(), ResultTy, nullptr, Overloads);

  for (unsigned Dimension = 0; Dimension != Overloads.size(); ++Dimension) {
    if (!Overloads[Dimension])
      Overloads[Dimension] = getOnlyOverload(Context, Op, Dimension);
    if (Overloads[Dimension])
      continue;
    code::Failure Unknown = code::refuseToInfer(Op, Dimension);
    Unknown.Message +=
        takesUserStruct(Op, Dimension) ? ", as a TypedPointerType" : "";
    return toError(Unknown);
  }
  return Error::success();
}

Expected<OverloadList> inferOverloads(LLVMContext &Context,
                                      const OpCodeProperty &Op, Type *ResultTy,
                                      ArrayRef<Value *> Args) {
  OverloadList Overloads(Op.NumOverloads);
  if (Error Failure = completeOverloads(Context, Op, ResultTy, Args, Overloads))
    return Failure;
  return Overloads;
}

/// The type that stands for parameter \p I of the table, or null.
static Type *getParameterType(const FunctionType &FT, size_t I) {
  if (I == 0)
    return FT.getReturnType();
  return I < FT.getNumParams() ? FT.getParamType(I) : nullptr;
}

OverloadList getVisibleOverloads(const OpCodeProperty &Op,
                                 const FunctionType &FT) {
  OverloadList Overloads(Op.NumOverloads);
  for (size_t I = 0; I <= Op.Operands.size(); ++I)
    if (Type *Ty = getParameterType(FT, I); Ty && !Ty->isVoidTy())
      bind(Op, Op.getParameterType(I), Ty, nullptr, Overloads);
  return Overloads;
}

/// A pointer to the struct that a function's name mentions.
static Type *getNamedPointer(const OpCodeProperty &Op, unsigned Dimension,
                             const FunctionType &FT, StringRef Name) {
  for (size_t I = 0; I <= Op.Operands.size(); ++I) {
    const TypeInfo &Info = Op.getParameterType(I);
    Type *Ty = getParameterType(FT, I);
    if (Info.Kind != TypeKind::Overload || Info.Dimension != Dimension || !Ty ||
        !Ty->isPointerTy() || Name.empty())
      continue;
    // With opaque pointers, a module need not mention the struct anywhere else.
    StructType *Struct = StructType::getTypeByName(FT.getContext(), Name);
    if (!Struct)
      Struct = StructType::create(FT.getContext(), Name);
    return TypedPointerType::get(Struct, Ty->getPointerAddressSpace());
  }
  return nullptr;
}

Expected<OverloadList> getOverloads(const OpCodeProperty &Op,
                                    const Function &Callee) {
  const FunctionType &FT = *Callee.getFunctionType();
  OverloadList Overloads = getVisibleOverloads(Op, FT);
  if (!is_contained(Overloads, nullptr))
    return Overloads;

  // A struct's name may have dots, so known overloads come off both ends first.
  StringRef Rest = Callee.getName();
  bool Matches = Rest.consume_front(getOpFunctionName(Op, {}));
  unsigned End = Overloads.size();
  for (; Overloads[End - 1]; --End)
    Matches &= Rest.consume_back("." + getOverloadName(Overloads[End - 1]));
  for (unsigned I = 0; Matches && I != End; ++I) {
    if (Overloads[I]) {
      Matches = Rest.consume_front("." + getOverloadName(Overloads[I]));
      continue;
    }
    Matches = Rest.consume_front(".");
    StringRef Part = I + 1 == End ? Rest : Rest.split('.').first;
    Rest = Rest.drop_front(Part.size());
    Overloads[I] = takesUserStruct(Op, I)
                       ? getNamedPointer(Op, I, FT, Part)
                       : parseOverloadName(FT.getContext(), Part);
    Matches &= Overloads[I] != nullptr;
  }
  if (!Matches)
    return diagnose(DiagID::OpDeclaration,
                    "@" + Callee.getName() + " is not a function of " +
                        Op.getName() + ": its name and type give no overload");
  return Overloads;
}

} // namespace dxilgen
