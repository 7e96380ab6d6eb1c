// Rules for functions and variables: their names, types, attributes and uses.

#include "Module/Pointees.h"
#include "Verifier.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

static void checkAttributes(Verifier &V, const Function &F) {
  for (Attribute A : F.getAttributes().getFnAttrs()) {
    // Experimental attributes may have any name and value.
    if (!A.isStringAttribute() || A.getKindAsString().starts_with("exp-"))
      continue;
    StringRef Name = A.getKindAsString(), Value = A.getValueAsString();
    if (Name == spec::kFP32DenormKindString
            ? !is_contained<StringRef>({spec::kFP32DenormValueAnyString,
                                        spec::kFP32DenormValuePreserveString,
                                        spec::kFP32DenormValueFtzString},
                                       Value)
            : Name != spec::kWaveOpsIncludeHelperLanesString || !Value.empty())
      V.fail("Decl.FnAttribute", F,
             "DXIL has no attribute \"{0}\" with the value \"{1}\"; remove it",
             Name, Value);
  }
}

static void checkExternal(Verifier &V, const Function &F) {
  // Reading a module drops some calls of intrinsics, such as debug
  // information's.
  if (F.isIntrinsic() &&
      (F.use_empty() || F.getIntrinsicID() == Intrinsic::lifetime_start ||
       F.getIntrinsicID() == Intrinsic::lifetime_end))
    return;
  if (!isOpFunction(F) && !V.Info.isLibrary())
    V.fail("Decl.DxilFnExtern", F,
           "it has no body and is no operation; only a library can leave it to "
           "a linker");
  else if (F.use_empty())
    V.fail("Decl.UsedExternalFunction", F,
           "nothing calls it; remove the declaration");
  else if (F.hasAddressTaken())
    V.note("Decl.FnIsCalled", F,
           diagnose(DiagID::OpDeclaration,
                    "'" + F.getName() +
                        "' is used other than by a call of its own type"));
}

/// The parameters of a shader of a ray-tracing pipeline, or of any other.
static void checkShaderParameters(Verifier &V, const EntryPoint &Entry,
                                  const DeclaredPointees &Pointees) {
  struct Parameter {
    const char *Name, *Rule;
    uint32_t Size;
  };
  SmallVector<Parameter, 2> Wanted;
  uint64_t Tags = spec::findStageRule(Entry.Stage)->RequiredTags;
  if (Tags & spec::maskOf(spec::EntryTag::RayPayloadSize))
    Wanted.push_back({"payload",
                      Entry.Stage == ShaderStage::Callable
                          ? "Decl.ParamStruct"
                          : "Decl.PayloadStruct",
                      Entry.PayloadSize.value_or(0)});
  if (Tags & spec::maskOf(spec::EntryTag::RayAttribSize))
    Wanted.push_back(
        {"attributes", "Decl.AttrStruct", Entry.AttributeSize.value_or(0)});

  const Function &F = *Entry.Function;
  const char *Stage = getStageName(Entry.Stage);
  if (!F.getReturnType()->isVoidTy())
    V.fail("Decl.ShaderReturnVoid", F, "an entry point must return void");
  if (F.arg_size() > Wanted.size())
    V.fail(V.Info.isLibrary() ? "Decl.ExtraArgs" : "Flow.FunctionCall", F,
           "{0} shaders take {1} parameters, not {2}", Stage, Wanted.size(),
           F.arg_size());
  if (F.arg_size() < Wanted.size())
    V.fail("Decl.ShaderMissingArg", F,
           "{0} shaders need a parameter for their {1}", Stage,
           Wanted[F.arg_size()].Name);
  for (auto [Argument, Each] : zip(F.args(), Wanted)) {
    Type *T = Pointees.ofParameter(Argument);
    if (!Argument.getType()->isPointerTy() || (T && !T->isStructTy()))
      V.fail(Each.Rule, F, "the parameter for the {0} must point to a struct",
             Each.Name);
    else if (T && V.Sizes.getSize(T) > Each.Size)
      V.fail("Sm.RayShaderPayloadSize", Entry,
             "the struct of the {0} takes {1} bytes, but the entry point "
             "declares {2}",
             Each.Name, V.Sizes.getSize(T), Each.Size);
  }
}

static bool isResourceType(const Type *T,
                           const DenseSet<const Type *> &Declared) {
  StringRef Name = getStructName(T);
  return Name == "dx.types.Handle" || Declared.contains(T);
}

static void checkPlainParameters(Verifier &V, const Function &F,
                                 const DeclaredPointees &Pointees,
                                 const DenseSet<const Type *> &Resources) {
  for (const Argument &A : F.args()) {
    Type *T = Pointees.ofParameter(A);
    for (T = T ? T : A.getType(); T->isArrayTy();)
      T = T->getArrayElementType();
    if (T->isStructTy() && !V.Info.isLibrary())
      V.fail("Decl.FnFlattenParam", F,
             "parameter {0} is a struct, which only a library allows; pass its "
             "fields",
             A.getArgNo());
    else if (!V.isOffline() && isResourceType(T, Resources))
      V.fail(
          "Decl.ResourceInFnSig", F,
          "parameter {0} is a resource; inline the function, or pass an index",
          A.getArgNo());
  }
}

static void checkVariable(Verifier &V, const GlobalVariable &Variable) {
  StringRef Name = Variable.getName();
  if (V.BySymbol.contains(&Variable) || Name.starts_with("llvm."))
    return;
  if (!Variable.hasLocalLinkage() &&
      Variable.getAddressSpace() != spec::kTGSMAddrSpace)
    return V.fail(
        "Decl.NotUsedExternal", Variable,
        "'{0}' is external, but no resource; make it internal or group-shared",
        Name);
  bool IsUsed = any_of(Variable.users(), [](const User *U) {
    return !isa<Constant>(U) || cast<Constant>(U)->isConstantUsed();
  });
  if (!IsUsed)
    V.fail("Decl.UsedInternal", Variable, "nothing uses '{0}'; remove it",
           Name);
  checkType(V, Variable.getValueType(), Variable);
}

void verify::checkDeclarations(Verifier &V) {
  const DeclaredPointees &Pointees = V.Pointers.Declared;
  DenseSet<const Type *> Resources;
  for (const ResourceRecord &R : V.Info.Resources.all())
    if (R.Class != dxil::ResourceClass::CBuffer && R.getStruct())
      Resources.insert(R.getStruct());
  for (const Function &F : V.M) {
    if (F.isDeclaration()) {
      checkExternal(V, F);
      continue;
    }
    if (isOpFunction(F))
      V.note(
          "Decl.DxilNsReserved", F,
          diagnose(DiagID::OpDeclaration,
                   "'" + F.getName() +
                       "' has a body, so its name cannot start with 'dx.op.'"));
    checkAttributes(V, F);
    const FunctionFacts &Facts = V.Functions[&F];
    if (Facts.Entries.empty() || Facts.IsPatchFunction ||
        Facts.Entries[0]->Stage == ShaderStage::Library)
      checkPlainParameters(V, F, Pointees, Resources);
    else
      checkShaderParameters(V, *Facts.Entries[0], Pointees);
  }
  for (const GlobalVariable &Variable : V.M.globals())
    checkVariable(V, Variable);
}
