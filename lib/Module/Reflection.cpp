// Strips names and annotations, and carries them from one context to another.

#include "Reflection.h"
#include "Signatures.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

/// Whether a buffer's struct is laid out otherwise than its type says, so that
/// a linker needs the annotations of all in \p Seen.
static bool needsTranslation(Type *T, SmallPtrSetImpl<Type *> &Seen) {
  auto *Struct = dyn_cast<StructType>(T);
  if (Struct && Struct->hasName() &&
      Struct->getName().starts_with("class.matrix."))
    return true;
  if (T->isIntegerTy() || T->isFloatingPointTy())
    return T->getScalarSizeInBits() < 32;
  bool Found = false;
  if (Seen.insert(T).second)
    for (Type *Part : T->subtypes())
      Found |= needsTranslation(Part, Seen);
  return Found;
}

static void keepForLinker(ModuleInfo &Info) {
  SmallPtrSet<Type *, 16> Needed;
  for (const ResourceRecord &R : Info.Resources.all()) {
    SmallPtrSet<Type *, 16> Seen;
    if (R.getStruct() &&
        (R.Stride || R.Size || R.Kind == dxil::ResourceKind::TBuffer) &&
        needsTranslation(R.getStruct(), Seen))
      Needed.insert_range(Seen);
  }
  erase_if(Info.Annotations.Structs,
           [&](const StructAnnotation &A) { return !Needed.contains(A.Type); });
}

/// A validator refuses the tags that came after it.
static void removeLaterTags(FieldAnnotation &A, const ModuleInfo &Info) {
  A.IsUsed &= Info.hasValidator(5);
  if (!Info.hasValidator(7))
    A.BitFields.clear();
  if (!Info.hasValidator(8)) {
    A.ResourceProperties = nullptr;
    A.VectorSize = 0;
  }
}

void dxilgen::stripReflection(ModuleInfo &Info) {
  Info.Counters.clear();
  TypeAnnotations &All = Info.Annotations;
  if (Info.isLibrary() && !Info.Target.Native16Bit) {
    keepForLinker(Info);
  } else {
    All.Structs.clear();
    if (Info.hasValidator(5))
      All.Functions.clear();
  }
  for (StructAnnotation &Struct : All.Structs) {
    for (FieldAnnotation &Field : Struct.Fields)
      removeLaterTags(Field, Info);
    if (!Info.hasValidator(5))
      Struct.Arguments.clear();
  }
  for (FunctionAnnotation &F : All.Functions)
    for (ParameterAnnotation &Parameter : F.Parameters)
      removeLaterTags(Parameter.Field, Info);

  // A linker joins resources by their names.
  for (ResourceRecord &R : Info.Resources.all()) {
    if (!Info.isLibrary())
      R.Name.clear();
    R.Has64BitAtomics &= Info.hasValidator(6);
  }
  if (!Info.hasValidator(5))
    for (EntryPoint &Entry : Info.Entries)
      for (spec::SignatureKind Kind : SignatureKinds)
        for (SignatureElement &E : Entry[Kind])
          E.UsageMask = 0;
  if (!Info.hasValidator(1))
    Info.Dependencies.clear();
}

namespace {

/// Finds the types of another context in this one, named structs by their
/// names.
class Importer {
public:
  explicit Importer(Module &M) : M(M), Context(M.getContext()) {}

  void import(TypeAnnotations &All) {
    for (StructAnnotation &Struct : All.Structs) {
      Struct.Type = cast<StructType>(get(Struct.Type));
      for (FieldAnnotation &Field : Struct.Fields)
        import(Field);
      for (TemplateArgument &Argument : Struct.Arguments)
        if (Argument.Type)
          Argument.Type = get(Argument.Type);
    }
    for (FunctionAnnotation &F : All.Functions) {
      F.Function = M.getFunction(F.Function->getName());
      for (ParameterAnnotation &Parameter : F.Parameters)
        import(Parameter.Field);
    }
    erase_if(All.Functions, [](auto &F) { return !F.Function; });
  }

  Type *get(Type *T) {
    if (Type *Found = Known.lookup(T))
      return Found;
    Type *Result = create(T);
    return Known[T] = Result;
  }

  /// So that a struct which a context had to rename still counts as the same.
  void equate(Type *Theirs, Type *Ours) {
    if (!Theirs || !Ours || Known.contains(Theirs) ||
        !Theirs->isAggregateType() ||
        Theirs->getTypeID() != Ours->getTypeID() ||
        Theirs->getNumContainedTypes() != Ours->getNumContainedTypes())
      return;
    for (auto [A, B] : zip(Theirs->subtypes(), Ours->subtypes()))
      equate(A, B);
    if (Theirs->isStructTy())
      Known[Theirs] = Ours;
  }

private:
  void import(FieldAnnotation &Field) {
    for (FieldAnnotation &Bits : Field.BitFields)
      import(Bits);
    Constant *Words = std::exchange(Field.ResourceProperties, nullptr);
    auto *T = Words ? dyn_cast<StructType>(get(Words->getType())) : nullptr;
    if (!T)
      return;
    SmallVector<Constant *, 2> Copies;
    for (auto [I, WordType] : enumerate(T->elements())) {
      auto *Word =
          dyn_cast_if_present<ConstantInt>(Words->getAggregateElement(I));
      if (!Word || WordType != Type::getIntNTy(Context, Word->getBitWidth()))
        return;
      Copies.push_back(ConstantInt::get(Context, Word->getValue()));
    }
    Field.ResourceProperties = ConstantStruct::get(T, Copies);
  }

  Type *create(Type *T) {
    SmallVector<Type *> Parts;
    for (Type *Part : T->subtypes())
      Parts.push_back(get(Part));
    if (T->isArrayTy())
      return ArrayType::get(Parts[0], T->getArrayNumElements());
    if (auto *Vector = dyn_cast<VectorType>(T))
      return VectorType::get(Parts[0], Vector->getElementCount());
    if (T->isIntegerTy())
      return Type::getIntNTy(Context, T->getIntegerBitWidth());
    if (T->isFloatingPointTy())
      return Type::getPrimitiveType(Context, T->getTypeID());
    auto *Struct = dyn_cast<StructType>(T);
    if (!Struct)
      return PointerType::getUnqual(Context);
    if (Struct->isLiteral())
      return StructType::get(Context, Parts, Struct->isPacked());
    StructType *Same = StructType::getTypeByName(Context, Struct->getName());
    return Same && equal(Same->elements(), Parts)
               ? Same
               : StructType::create(Context, Parts, Struct->getName(),
                                    Struct->isPacked());
  }

  Module &M;
  LLVMContext &Context;
  DenseMap<Type *, Type *> Known;
};

} // namespace

Error dxilgen::mergeReflection(Module &M, ModuleInfo &Info,
                               const ModuleInfo &Reflection) {
  auto SameRegisters = [](const ResourceRecord &A, const ResourceRecord &B) {
    return A.Class == B.Class && A.Binding.Space == B.Binding.Space &&
           A.Binding.LowerBound == B.Binding.LowerBound;
  };
  if (!equal(Info.Resources.all(), Reflection.Resources.all(), SameRegisters))
    return diagnose(DiagID::Damaged,
                    "it lists other resources than the module");

  Importer Types(M);
  for (auto [Ours, Theirs] :
       zip(Info.Resources.all(), Reflection.Resources.all())) {
    if (Ours.Name.empty())
      Ours.Name = Theirs.Name;
    Types.equate(Theirs.Declared, Ours.Declared);
  }
  if (!Info.hasValidator(5))
    for (auto [Ours, Theirs] : zip(Info.Entries, Reflection.Entries))
      for (spec::SignatureKind Kind : SignatureKinds)
        for (auto [To, From] : zip(Ours[Kind], Theirs[Kind]))
          To.UsageMask = From.UsageMask;
  Info.Counters = Reflection.Counters;
  Info.Annotations = Reflection.Annotations;
  Types.import(Info.Annotations);
  return Error::success();
}
