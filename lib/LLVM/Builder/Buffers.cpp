// Reads and writes buffers. A Layout gives every offset, so that none depends
// on how LLVM would lay a type out.

#include "Request.h"
#include "dxilgen/Core/Module/ModuleInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;
using spec::ResourceKind;

namespace {

/// A part of a buffer, which the caller sees as a value of type T.
struct Part {
  Layout Packed;
  Type *T;
  /// In bytes.
  Value *Offset;
  uint8_t BitOffset = 0, BitWidth = 0;
};

/// A constant buffer, a raw one, or an element of a structured one.
class Memory {
public:
  /// \p Base is a pointer, or the handle of a constant buffer.
  Memory(IRBuilder<> &B, Value *Base) : B(B), Base(Base) {}

  Part getField(const Part &P, unsigned Number) {
    const LayoutField &Field = P.Packed.fields()[Number];
    return {Field.Type, P.T->getStructElementType(Number),
            B.CreateNSWAdd(P.Offset, B.getInt32(Field.Offset)), Field.BitOffset,
            Field.BitWidth};
  }

  Part getElement(const Part &P, Value *Index) {
    Value *Distance = B.CreateNSWMul(Index, B.getInt32(P.Packed.stride()));
    return {P.Packed.element(), P.T->getContainedType(0),
            B.CreateNSWAdd(P.Offset, Distance)};
  }

  Value *getPointer(const Part &P) {
    if (Base->getType()->isPointerTy())
      return B.CreatePtrAdd(Base, P.Offset);
    return B.CreateIntrinsic(B.getPtrTy(spec::kCBufferAddrSpace),
                             Intrinsic::dx_resource_getpointer,
                             {Base, P.Offset});
  }

  Value *load(const Part &P) {
    if (!P.T->isAggregateType())
      return loadNumbers(P);
    Value *Whole = Constant::getNullValue(P.T);
    for (unsigned I = 0; I != countParts(P); ++I)
      Whole = B.CreateInsertValue(Whole, load(getPart(P, I)), I);
    return Whole;
  }

  void store(const Part &P, Value *V) {
    if (!P.T->isAggregateType())
      return storeNumbers(P, V);
    for (unsigned I = 0; I != countParts(P); ++I)
      store(getPart(P, I), B.CreateExtractValue(V, I));
  }

private:
  /// An aggregate that takes no space needs no access.
  static unsigned countParts(const Part &P) {
    return P.Packed.size() ? P.Packed.fields().size() + P.Packed.count() : 0;
  }

  Part getPart(const Part &P, unsigned I) {
    return P.T->isStructTy() ? getField(P, I) : getElement(P, B.getInt32(I));
  }

  /// A bool is stored as a word.
  Type *getStoredType(const Part &P) {
    return P.T->isIntOrIntVectorTy(1) ? P.T->getWithNewBitWidth(32) : P.T;
  }

  static Align getAlignment(const Part &P, Type *Stored) {
    auto *Known = dyn_cast<ConstantInt>(P.Offset);
    return commonAlignment(Align(Stored->getScalarSizeInBits() / 8),
                           Known ? Known->getZExtValue() : 0);
  }

  Value *loadStored(const Part &P) {
    Type *Stored = getStoredType(P);
    return B.CreateAlignedLoad(Stored, getPointer(P), getAlignment(P, Stored));
  }

  Value *loadNumbers(const Part &P) {
    Value *V = loadStored(P);
    if (P.BitWidth) {
      unsigned Spare = V->getType()->getIntegerBitWidth() - P.BitWidth;
      V = B.CreateShl(V, Spare - P.BitOffset);
      V = isSigned(P.Packed.scalarKind()) ? B.CreateAShr(V, Spare)
                                          : B.CreateLShr(V, Spare);
    }
    return V->getType() == P.T ? V : B.CreateIsNotNull(V);
  }

  void storeNumbers(const Part &P, Value *V) {
    Type *Stored = getStoredType(P);
    V = B.CreateZExt(V, Stored);
    if (P.BitWidth) {
      APInt Own = APInt::getBitsSet(Stored->getIntegerBitWidth(), P.BitOffset,
                                    P.BitOffset + P.BitWidth);
      Value *Others = B.CreateAnd(loadStored(P), ~Own);
      V = B.CreateOr(Others, B.CreateAnd(B.CreateShl(V, P.BitOffset), Own));
    }
    B.CreateAlignedStore(V, getPointer(P), getAlignment(P, Stored));
  }

  static bool isSigned(LayoutScalar Scalar) {
    return is_contained(
        {LayoutScalar::Int16, LayoutScalar::Int32, LayoutScalar::Int64},
        Scalar);
  }

  IRBuilder<> &B;
  Value *Base;
};

/// Where a load or a store goes.
struct Access {
  Memory Within;
  Part What;
};

} // namespace

static ResourceKind kindOf(const DeclaredResource &R) {
  return R.Described.Type.Kind;
}

static Value *pointAt(Request &R, BoundResource Buffer, IndexValue Where) {
  Value *Index = R.getIndex("the index", Where), *Handle = R.bind(Buffer);
  if (!Handle)
    return PoisonValue::get(R.B.getPtrTy());
  return R.B.CreateIntrinsic(R.B.getPtrTy(), Intrinsic::dx_resource_getpointer,
                             {Handle, Index});
}

/// False, after an error, if the struct \p Place has no such member.
static bool enterField(Request &R, Access &A, const MemberStep &Step,
                       std::string &Place) {
  ArrayRef<LayoutField> Fields = A.What.Packed.fields();
  auto *Number = dyn_cast_if_present<ConstantInt>(R.get(Step.Index));
  auto Names = map_range(
      Fields, [](const LayoutField &Each) { return StringRef(Each.Name); });
  uint64_t Found = Number ? Number->getLimitedValue()
                          : find(Names, Step.Name) - Names.begin();
  if (Found >= Fields.size()) {
    R.fail(formatv("'{0}' has no member {1}; it has {2}", Place,
                   Number       ? utostr(Found)
                   : Step.Index ? "at a run-time index"
                                : "'" + Step.Name + "'",
                   join(Names, ", ")));
    return false;
  }
  Place += "." + Fields[Found].Name;
  A.What = A.Within.getField(A.What, Found);
  return true;
}

static bool enterElement(Request &R, Access &A, const MemberStep &Step,
                         std::string &Place) {
  uint32_t Count = A.What.Packed.count();
  if (!Count || !Step.Index) {
    R.fail("'" + Place + (Count ? "' takes an index" : "' has no parts"));
    return false;
  }
  Value *Index = R.getIndex("the index into '" + Place + "'", Step.Index);
  if (auto *Known = dyn_cast<ConstantInt>(Index); Known && Known->uge(Count))
    Index = R.fail(formatv("'{0}' takes an index below {1}", Place, Count),
                   Index->getType());
  Place += "[]";
  A.What = A.Within.getElement(A.What, Index);
  return true;
}

/// Nothing, after an error, if not even the type can be known.
static std::optional<Access> findMember(Request &R, BoundResource Buffer,
                                        ArrayRef<MemberStep> Path) {
  const DeclaredResource &D = R.find(Buffer);
  if (!D.Contents) {
    R.fail(describe(D) +
           ", and only a constant or structured buffer has members");
    return std::nullopt;
  }
  Value *Base;
  if (kindOf(D) == ResourceKind::CBuffer) {
    Base = R.bind(Buffer);
  } else if (Path.empty() || !Path[0].Index) {
    R.fail(describe(D) + ", so the path starts with the index of an element");
    return std::nullopt;
  } else {
    Base = pointAt(R, Buffer, Path.consume_front().Index);
  }
  Access A{{R.B, Base ? Base : PoisonValue::get(R.B.getPtrTy())},
           {*D.Contents, D.Item, R.B.getInt32(0)}};
  std::string Place = D.Described.Name;
  for (const MemberStep &Step : Path)
    if (A.What.T->isStructTy() ? !enterField(R, A, Step, Place)
                               : !enterElement(R, A, Step, Place))
      return std::nullopt;
  return A;
}

static std::optional<Access> findElement(Request &R, BoundResource Buffer,
                                         IndexValue Where) {
  return findMember(R, Buffer, MemberStep(R.getIndex("the index", Where)));
}

/// A \p T at the byte \p Where of a raw buffer.
static std::optional<Access> findBytes(Request &R, BoundResource Buffer,
                                       IndexValue Where, Type *T) {
  Expected<Layout> Packed = R.S.Layouts.pack(T);
  if (!Packed) {
    R.fail(Packed.takeError());
    return std::nullopt;
  }
  return Access{{R.B, pointAt(R, Buffer, 0)},
                {*Packed, T, R.getIndex("the byte offset", Where)}};
}

static Value *loadFrom(Request &R, std::optional<Access> A, Type *Known) {
  if (R.failed())
    return R.standIn(A ? A->What.T : Known);
  return A->Within.load(A->What);
}

static void storeTo(Request &R, BoundResource To, std::optional<Access> A,
                    Value *V) {
  if (A)
    V = R.expect("the value for '" + R.find(To).Described.Name + "'", V,
                 A->What.T);
  if (!R.failed())
    A->Within.store(A->What, V);
}

static bool isWritable(Request &R, const DeclaredResource &D) {
  if (D.Described.Type.Class != spec::ResourceClass::UAV || !D.Item)
    R.fail(describe(D) + "; only a texture or a buffer with Usage::Writable "
                         "can be written",
           R.B.getInt32Ty());
  return !R.failed();
}

Value *CodeBuilder::member(BoundResource Buffer, ArrayRef<MemberStep> Path) {
  Request R(*this, "member");
  return loadFrom(R, findMember(R, Buffer, Path), nullptr);
}

void CodeBuilder::setMember(BoundResource Buffer, ArrayRef<MemberStep> Path,
                            Value *V) {
  Request R(*this, "setMember");
  if (isWritable(R, R.find(Buffer)))
    storeTo(R, Buffer, findMember(R, Buffer, Path), V);
}

Value *CodeBuilder::memberPointer(BoundResource Buffer,
                                  ArrayRef<MemberStep> Path) {
  Request R(*this, "memberPointer");
  if (const DeclaredResource &D = R.find(Buffer);
      kindOf(D) != ResourceKind::StructuredBuffer)
    return R.fail(describe(D) + ", not a structured buffer", getPtrTy());
  std::optional<Access> A = findMember(R, Buffer, Path);
  if (!A || A->What.BitWidth)
    return R.fail("a bit-field has no address", getPtrTy());
  return R.give(A->Within.getPointer(A->What));
}

Value *CodeBuilder::pointer(BoundResource Buffer, IndexValue Where) {
  Request R(*this, "pointer");
  const DeclaredResource &D = R.find(Buffer);
  if (!is_contained({ResourceKind::TypedBuffer, ResourceKind::StructuredBuffer,
                     ResourceKind::RawBuffer},
                    kindOf(D)))
    return R.fail(describe(D) + ", and only a buffer's elements have pointers",
                  getPtrTy());
  if (D.Contents && !Owner.Layouts.liesAlike(*D.Contents, D.Item))
    return R.fail("LLVM lays the elements of '" + D.Described.Name +
                      "' out otherwise than HLSL, so a GEP would go wrong; "
                      "call member(), setMember() or memberPointer()",
                  getPtrTy());
  return R.give(pointAt(R, Buffer, Where));
}

static Align getTypedAlignment(Type *Item) {
  return Align(Item->getScalarSizeInBits() / 8);
}

Value *CodeBuilder::load(BoundResource From, IndexValue Where,
                         IndexValue Detail) {
  Request R(*this, "load");
  const DeclaredResource &D = R.find(From);
  if (R.failed() || !D.Item || kindOf(D) == ResourceKind::CBuffer)
    return R.fail(describe(D) + "; load() takes a texture or a buffer, and "
                                "member() a constant buffer",
                  D.Item);
  const spec::ResourceShape &Shape = getShape(kindOf(D));
  if (Shape.HasMips || Shape.HasSamples)
    return loadTexel(R, From, Where, Detail);
  if (Detail)
    return R.fail(describe(D) + ", which has no levels or samples", D.Item);
  if (Shape.IsTyped)
    return R.give(CreateAlignedLoad(D.Item, pointAt(R, From, Where),
                                    getTypedAlignment(D.Item)));
  return loadFrom(R,
                  D.Contents ? findElement(R, From, Where)
                             : findBytes(R, From, Where, D.Item),
                  D.Item);
}

Value *CodeBuilder::load(Type *T, BoundResource From, IndexValue Where) {
  Request R(*this, "load");
  if (!T || !T->isSized())
    return R.fail("it needs a type that has a size");
  if (const DeclaredResource &D = R.find(From);
      kindOf(D) != ResourceKind::RawBuffer)
    return R.fail(describe(D) + ", and only a raw buffer takes a type", T);
  return loadFrom(R, findBytes(R, From, Where, T), T);
}

void CodeBuilder::store(BoundResource To, IndexValue Where, Value *V,
                        IndexValue Sample) {
  Request R(*this, "store");
  const DeclaredResource &D = R.find(To);
  if (!isWritable(R, D))
    return;
  const spec::ResourceShape &Shape = getShape(kindOf(D));
  if (Shape.HasMips || Shape.HasSamples)
    return storeTexel(R, To, Where, V, Sample);
  if (Sample)
    R.fail(describe(D) + ", which has no samples", D.Item);
  if (Shape.IsTyped) {
    V = R.expect("the value for '" + D.Described.Name + "'", V, D.Item);
    CreateAlignedStore(V, pointAt(R, To, Where), getTypedAlignment(D.Item));
    return;
  }
  storeTo(R, To,
          D.Contents ? findElement(R, To, Where)
                     : findBytes(R, To, Where, V ? V->getType() : D.Item),
          V);
}

Value *CodeBuilder::count(BoundResource Buffer, int Step) {
  Request R(*this, "count");
  if (const DeclaredResource &D = R.find(Buffer);
      D.Described.Counter == CounterUse::None)
    return R.fail(describe(D) +
                      " with no counter; declare it with Usage::WithCounter",
                  getInt32Ty());
  if (Step != 1 && Step != -1)
    return R.fail("a counter changes by 1 or -1", getInt32Ty());
  return R.give(R.call(OpCode::BufferUpdateCounter,
                       {R.getHandle(Buffer), getInt8(Step)}));
}
