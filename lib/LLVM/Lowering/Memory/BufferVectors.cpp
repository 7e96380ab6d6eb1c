// Moves whole vectors to and from raw buffers, from shader model 6.9 on.

#include "BufferAccess.h"

using namespace llvm;
using namespace dxilgen;

bool BufferAccess::movesWhole(Type *Ty) {
  if (E.failed() || isTyped() || !E.keepsWhole(Ty) || !getByteSize(Ty) ||
      getByteSize(Ty) > getChunkLimit())
    return false;
  // What overhangs its element is trimmed or refused scalar by scalar.
  int64_t Start = Bytes.isConstant() ? Bytes.getFixedPart() : 0;
  return !R.Type->Element ||
         (Start >= 0 && Start + E.DL.getTypeStoreSize(Ty) <= getElementSize());
}

Value *BufferAccess::loadWhole(Type *Ty) {
  Open.close();
  auto [First, Second, Third] = getCoordinates(Bytes);
  Values Result;
  E.appendFields(E.call(OpCode::RawBufferVectorLoad, Ty,
                        {R.Handle, First, Second, E.getInt32(getByteSize(Ty))}),
                 Ty, 1, Result);
  return Result[0];
}

void BufferAccess::storeWhole(Value *Vector) {
  Open.close();
  Type *Ty = Vector->getType();
  auto [First, Second, Third] = getCoordinates(Bytes);
  if (checkWritable())
    E.call(OpCode::RawBufferVectorStore, Ty,
           {R.Handle, First, Second, Vector, E.getInt32(getByteSize(Ty))});
}
