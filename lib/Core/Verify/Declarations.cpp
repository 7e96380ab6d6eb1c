// Rules for functions and variables: their names, types, attributes and uses.

#include "Verifier.h"

namespace dxilgen::code::verify {

static void checkAttributes(Verifier &V, FunctionId F) {
  const AttributeGroup *Group = V.M.findAttributes(V.M.Functions[F].Attributes,
                                                   AttributeGroup::OfFunction);
  for (const Attribute &A : Group ? Group->Attributes : Span<Attribute>()) {
    // Experimental attributes may have any name and value.
    if (A.Kind != AttributeKind::String || A.Key.starts_with("exp-"))
      continue;
    if (A.Key == spec::kFP32DenormKindString
            ? !contains<const char *>({spec::kFP32DenormValueAnyString,
                                       spec::kFP32DenormValuePreserveString,
                                       spec::kFP32DenormValueFtzString},
                                      A.Text)
            : A.Key != spec::kWaveOpsIncludeHelperLanesString ||
                  !A.Text.empty())
      V.fail(RuleID::DeclFnAttribute, F,
             "DXIL has no attribute \"{0}\" with the value \"{1}\"; remove it",
             A.Key, A.Text);
  }
  for (const Attachment &Each : V.M.Functions[F].Attachments)
    V.fail(RuleID::MetaUsed, F,
           "DXIL has no use for !{0} on a function; remove it",
           V.M.AttachmentKinds[Each.Kind]);
}

static void checkExternal(Verifier &V, FunctionId Id) {
  const Function &F = V.M.Functions[Id];
  if (isMarker(F) || (F.isIntrinsic() && !V.S.reach().isUsed(Id)))
    return;
  if (!isOpFunction(F) && !V.Info.isLibrary())
    V.fail(RuleID::DeclDxilFnExtern, Id,
           "it has no body and is no operation; only a library can leave it to "
           "a linker");
  else if (!V.S.reach().isUsed(Id))
    V.fail(RuleID::DeclUsedExternalFunction, Id,
           "nothing calls it; remove the declaration");
}

/// The parameters of a shader of a ray-tracing pipeline, or of any other.
static void checkShaderParameters(Verifier &V, const EntryPoint &Entry) {
  struct Parameter {
    const char *Name;
    RuleID Broken;
    uint32_t Size;
  };
  std::vector<Parameter> Wanted;
  uint64_t Tags = spec::findStageRule(Entry.Stage)->RequiredTags;
  if (Tags & spec::maskOf(spec::EntryTag::RayPayloadSize))
    Wanted.push_back({"payload",
                      Entry.Stage == ShaderStage::Callable
                          ? RuleID::DeclParamStruct
                          : RuleID::DeclPayloadStruct,
                      Entry.PayloadSize.value_or(0)});
  if (Tags & spec::maskOf(spec::EntryTag::RayAttribSize))
    Wanted.push_back({"attributes", RuleID::DeclAttrStruct,
                      Entry.AttributeSize.value_or(0)});

  FunctionId F = Entry.Function;
  Span<TypeId> Signature = V.M.signatureOf(V.M.Functions[F]),
               Given = Signature.dropFront();
  const char *Stage = getStageName(Entry.Stage);
  if (Signature[0] != TypeTable::Void)
    V.fail(RuleID::DeclShaderReturnVoid, F, "an entry point must return void");
  if (Given.size() > Wanted.size())
    V.fail(V.Info.isLibrary() ? RuleID::DeclExtraArgs
                              : RuleID::FlowFunctionCall,
           F, "{0} shaders take {1} parameters, not {2}", Stage, Wanted.size(),
           Given.size());
  if (Given.size() < Wanted.size())
    V.fail(RuleID::DeclShaderMissingArg, F,
           "{0} shaders need a parameter for their {1}", Stage,
           Wanted[Given.size()].Name);
  for (auto [I, Each] : enumerate(Span(Wanted).takeFront(Given.size()))) {
    TypeId T = V.Types.pointee(Given[I]);
    if (!T || !V.Types[T].is(TypeClass::Struct))
      V.fail(Each.Broken, F, "the parameter for the {0} must point to a struct",
             Each.Name);
    else if (V.Sizes.getSize(T) > Each.Size)
      V.fail(RuleID::SmRayShaderPayloadSize, Entry,
             "the struct of the {0} takes {1} bytes, but the entry point "
             "declares {2}",
             Each.Name, V.Sizes.getSize(T), Each.Size);
  }
}

static bool isObjectName(std::string_view Name) {
  if (!consumeFront(Name, "class."))
    consumeFront(Name, "struct.");
  return anyOf(spec::getObjectTypes(), [&](const spec::ObjectType &Row) {
    if (!Name.starts_with(Row.Name[0]))
      return false;
    std::string_view Known = Row.Name;
    return Known.ends_with('<') || Known.ends_with('.')
               ? Name.starts_with(Known)
               : Name == Known;
  });
}

/// For each type, whether it is an object of HLSL's, or holds or points to one.
static std::vector<bool> findObjectHolders(const TypeTable &Types) {
  std::vector<bool> Holds;
  for (TypeId T(0); T.Index != Types.size(); ++T.Index)
    Holds.push_back((Types[T].Name.Count && isObjectName(Types.name(T))) ||
                    anyOf(Types.elements(T),
                          [&](TypeId Part) { return Holds[Part.Index]; }));
  return Holds;
}

static void checkPlainParameters(Verifier &V, FunctionId F) {
  for (auto [I, Given] :
       enumerate(V.M.signatureOf(V.M.Functions[F]).dropFront()))
    if (TypeId T = V.Types.pointee(Given);
        V.Types[V.Types.stripArrays(T ? T : Given)].is(TypeClass::Struct))
      return V.fail(RuleID::DeclFnFlattenParam, F,
                    "parameter {0} is a struct, which only a library allows; "
                    "pass its fields",
                    I);
}

static void checkVariable(Verifier &V, VariableId Id) {
  const Variable &Own = V.M.Variables[Id];
  const Place At(Own.Name, "@{0}");
  bool IsSymbol = V.Handles.findRecord(Id);
  if (Own.isIntrinsic() || (IsSymbol && (!V.Info.isLibrary() || V.isOffline())))
    return;
  if (!IsSymbol && !Own.isLocal() &&
      !V.Types[Own.Type].isPointerInto(spec::kTGSMAddrSpace))
    return V.fail(
        RuleID::DeclNotUsedExternal, At,
        "'{0}' is external, but no resource; make it internal or group-shared",
        Own.Name);
  if (!V.S.reach().isUsed(Id))
    V.fail(RuleID::DeclUsedInternal, At, "nothing uses '{0}'; remove it",
           Own.Name);
  if (!IsSymbol)
    checkType(V, V.Types.pointee(Own.Type), At);
}

static void checkUse(Verifier &V, FunctionId Id) {
  const Function &F = V.M.Functions[Id];
  if (F.IsDefined && isOpFunction(F))
    V.note(RuleID::DeclDxilNsReserved, Id,
           refuse(DiagID::OpDeclaration,
                  "'{0}' has a body, so its name cannot start with 'dx.op.'",
                  F.Name));
  else if (!F.IsDefined && V.S.reach().isAddressTaken(Id))
    V.note(RuleID::DeclFnIsCalled, Id,
           refuse(DiagID::OpDeclaration,
                  "'{0}' is used other than by a call of its own type",
                  F.Name));
}

void checkDeclarations(Verifier &V) {
  for (FunctionId Id : V.M.Functions.ids())
    if (!V.Options.OnlyCalls || isOpFunction(V.M.Functions[Id]))
      checkUse(V, Id);
  if (V.Options.OnlyCalls)
    return;
  const std::vector<bool> HoldsObject = findObjectHolders(V.M.Types);
  for (FunctionId Id : V.M.Functions.ids()) {
    const Function &F = V.M.Functions[Id];
    const FunctionFacts &Facts = V.Functions[Id];
    if (HoldsObject[F.Type.Index] && !isOpFunction(F) && !V.isOffline())
      V.fail(RuleID::DeclResourceInFnSig, Id,
             "it takes or returns a resource; inline the function, or pass an "
             "index");
    if (!F.IsDefined) {
      checkExternal(V, Id);
      continue;
    }
    checkAttributes(V, Id);
    if (!Facts.Entries.empty() && !Facts.IsPatchFunction &&
        Facts.Entries[0]->Stage != ShaderStage::Library)
      checkShaderParameters(V, *Facts.Entries[0]);
    else if (!V.Info.isLibrary())
      checkPlainParameters(V, Id);
  }
  for (VariableId Id : V.M.Variables.ids())
    checkVariable(V, Id);
}

} // namespace dxilgen::code::verify
