// Strips names and annotations, and carries them from one context to another.

#include "Reflection.h"
#include "Signatures.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

static bool isMatrix(const Type *T) {
  auto *Struct = dyn_cast<StructType>(T);
  return Struct && Struct->hasName() &&
         Struct->getName().starts_with("class.matrix.");
}

/// Whether a buffer holds a value of this type otherwise than the type says.
static bool hasOwnLayout(const Type *T) {
  return isMatrix(T) || ((T->isIntegerTy() || T->isFloatingPointTy()) &&
                         T->getScalarSizeInBits() < 32);
}

/// The types whose annotations a linker needs to lay buffers out: all that are
/// in a buffer with a matrix or a number of minimum precision.
static DenseSet<Type *> findLinkersTypes(const ResourceRecords &Resources) {
  DenseSet<Type *> Found;
  for (const ResourceRecord &R : Resources.all()) {
    SetVector<Type *> Contents;
    if (R.getStruct() &&
        (R.Stride || R.Size || R.Kind == dxil::ResourceKind::TBuffer))
      Contents.insert(R.getStruct());
    for (size_t I = 0; I != Contents.size(); ++I)
      if (!isMatrix(Contents[I]))
        Contents.insert_range(Contents[I]->subtypes());
    if (any_of(Contents, hasOwnLayout))
      Found.insert_range(make_filter_range(Contents, std::not_fn(isMatrix)));
  }
  return Found;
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
  bool MayBeRelaid = Info.isLibrary() && !Info.Target.Native16Bit;
  DenseSet<Type *> Kept =
      MayBeRelaid ? findLinkersTypes(Info.Resources) : DenseSet<Type *>();
  erase_if(All.Structs,
           [&](const StructAnnotation &A) { return !Kept.contains(A.Type); });
  if (!MayBeRelaid && Info.hasValidator(5))
    All.Functions.clear();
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
