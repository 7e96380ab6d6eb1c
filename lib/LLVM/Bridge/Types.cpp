#include "Types.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace dxilgen::bridge {

using code::TypeClass;
using code::TypeId;

TypeId TypeTranslator::get(Type *T) {
  if (auto Found = Known.find(T); Found != Known.end())
    return Found->second;
  SaveAndRestore Nested(Depth, Depth + 1);
  WasTooDeep |= Depth > MaxDepth;
  TypeId New = Depth > MaxDepth ? Out.createOpaqueStruct("") : add(T);
  Originals[New.Index] = T;
  return Known[T] = New;
}

TypeId TypeTranslator::add(Type *T) {
  std::vector<TypeId> Elements;
  for (Type *Subtype : T->subtypes())
    Elements.push_back(get(Subtype));
  switch (T->getTypeID()) {
  case Type::VoidTyID:
    return code::TypeTable::Void;
  case Type::HalfTyID:
    return Out.get(TypeClass::Half);
  case Type::FloatTyID:
    return Out.get(TypeClass::Float);
  case Type::DoubleTyID:
    return Out.get(TypeClass::Double);
  case Type::IntegerTyID:
    if (T->getIntegerBitWidth() > code::MaxIntegerWidth)
      break;
    return Out.getInteger(T->getIntegerBitWidth());
  case Type::PointerTyID:
    return Out.getPointer(Out.getInteger(8), T->getPointerAddressSpace());
  case Type::TypedPointerTyID:
    return Out.getPointer(Elements[0],
                          cast<TypedPointerType>(T)->getAddressSpace());
  case Type::ArrayTyID:
    return Out.getArray(Elements[0], T->getArrayNumElements());
  case Type::FixedVectorTyID:
    if (T->isPtrOrPtrVectorTy())
      break;
    return Out.getVector(Elements[0],
                         cast<FixedVectorType>(T)->getNumElements());
  case Type::FunctionTyID:
    return Out.getFunction(Elements, T->isFunctionVarArg());
  case Type::StructTyID: {
    auto *Struct = cast<StructType>(T);
    if (Struct->isLiteral())
      return Out.getStruct(Elements, Struct->isPacked());
    return Struct->isOpaque() ? Out.createOpaqueStruct(Struct->getName())
                              : Out.createStruct(Struct->getName(), Elements,
                                                 Struct->isPacked());
  }
  default:
    break;
  }
  Lost = Lost ? Lost : T;
  return Out.createOpaqueStruct("");
}

} // namespace dxilgen::bridge
