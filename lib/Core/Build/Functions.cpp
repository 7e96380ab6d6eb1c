// Entry points and other functions, and what a shader declares besides its
// resources.

#include "State.h"
#include "dxilgen/Core/Module/Sizes.h"

namespace dxilgen::build {

code::Linkage getLinkage(State &S, Scope Seen) {
  if (Seen > Scope::Imported ||
      (Seen != Scope::Internal && !S.Info.isLibrary()))
    S.fail("only a library exports and imports");
  return Seen == Scope::Internal ? code::Linkage::Internal
                                 : code::Linkage::External;
}

FunctionId addFunction(State &S, std::string Name, TypeId Signature) {
  code::Function New;
  New.Name = std::move(Name);
  New.Type = S.M.Types.getPointer(Signature);
  FunctionId F = S.M.Functions.add(std::move(New));
  S.Functions.add({});
  S.Globals[S.M.Functions[F].Name] = F;
  return F;
}

void addAttributes(State &S, FunctionId F, Span<code::Attribute> More) {
  code::AttributeListId &List = S.M.Functions[F].Attributes;
  code::AttributeGroup All;
  if (List)
    All = S.M.AttributeGroups[S.M.AttributeLists[List][0]];
  code::append(All.Attributes, More);
  // The functions of operations have few lists between them.
  std::string Key;
  for (const code::Attribute &A : All.Attributes)
    Key += format("{0} {1} {2}{3}\n", unsigned(A.Kind), A.Key.size(), A.Key,
                  A.Text);
  code::AttributeListId &Known = S.AttributeLists[Key];
  if (!Known)
    Known = S.M.AttributeLists.add({S.M.AttributeGroups.add(std::move(All))});
  List = Known;
}

/// \p Signature is the result and then the parameters. Nothing after a failure.
static FunctionId defineFunction(State &S, std::string_view Name,
                                 Span<TypeId> Signature, code::Linkage Link,
                                 bool HasCode) {
  if (S.fail(checkFunctionName(Name, S.Globals.contains(std::string(Name)))))
    return {};
  FunctionId F =
      addFunction(S, std::string(Name), S.M.Types.getFunction(Signature));
  code::Function &Own = S.M.Functions[F];
  Own.Link = Link;
  Own.IsDefined = HasCode;
  if (HasCode) {
    S.Functions[F].Latest = Own.Code.addBlock();
    S.Functions[F].Blocks.add({.IsSealed = true, .IsEntered = true});
  }
  return F;
}

/// One of the user's, and no operation's. Nothing after a failure.
static FunctionId findFunction(State &S, Function F) {
  std::optional<uint32_t> At = S.find(F.Id, S.M.Functions.size(), "function");
  if (At && code::isOpFunction(S.M.Functions[FunctionId(*At)]))
    S.fail("the function is not one of this builder's");
  return S.Failed ? FunctionId() : FunctionId(*At);
}

Function Builder::entry(std::string_view Name) {
  return entry(Name, Self->Target.Stage);
}

Function Builder::entry(std::string_view Name, ShaderStage Stage, Type Payload,
                        Type Attributes) {
  State &S = *Self;
  // After a mistake, the calls for this entry point must not go to another.
  S.Current = {};
  S.begin("entry");
  if (S.Info.isLibrary() || S.Entries[0].Function)
    Described = &S.Entries.emplace_back();
  Described->Stage = spec::findStageRule(Stage) ? Stage : ShaderStage::Library;
  S.fail(checkEntryStage(S.Target, Name, Stage));
  if (!S.Info.isLibrary() && S.Entries.size() > 1)
    S.fail("only a library may have several entry points");

  std::vector<TypeId> Signature{code::TypeTable::Void};
  const Type Pointees[] = {Payload, Attributes};
  for (auto [I, Given] : code::enumerate(Pointees)) {
    TypeId T = Given ? S.getData(Given) : TypeId();
    if (S.fail(checkRayParameter(Name, Stage, RayParameters[I], bool(T),
                                 T && !S.M.Types.name(T).empty())) ||
        !T)
      continue;
    Signature.push_back(S.M.Types.getPointer(T));
    (I ? Described->AttributeSize : Described->PayloadSize) =
        code::TypeSizes(S.M.Types, S.Target.Native16Bit).getSize(T);
  }
  Described->Name = Name;
  S.Current = Described->Function = defineFunction(
      S, Name, Signature, code::Linkage::External, /*HasCode=*/true);
  S.CurrentBlock = BlockId(0);
  if (S.Current)
    S.function().Entry = Described;
  return S.name<Function>(S.Current.Index);
}

Function Builder::setHull(HullState Hull) {
  State &S = *Self;
  if (!isFor("setHull", ShaderStage::Hull) || !S.begin("setHull"))
    return {PoisonId};
  if (!Described->Function)
    S.fail("call entry() first");
  FunctionId Patch =
      defineFunction(S, Described->Name + ".patch", {code::TypeTable::Void},
                     code::Linkage::External, /*HasCode=*/true);
  if (Patch) {
    S.Functions[Patch].Entry = Described;
    Hull.PatchConstantFunction = Patch;
    Described->Hull = Hull;
  }
  return S.name<Function>(Patch.Index);
}

Function Builder::function(std::string_view Name, Type Result,
                           Span<Type> Parameters, Scope Seen) {
  State &S = *Self;
  S.begin("function");
  std::vector<TypeId> Signature{S.get(Result) == code::TypeTable::Void
                                    ? code::TypeTable::Void
                                    : S.getData(Result)};
  for (Type Parameter : Parameters)
    Signature.push_back(S.getData(Parameter));
  FunctionId F = defineFunction(S, Name, Signature, getLinkage(S, Seen),
                                Seen != Scope::Imported);
  if (F)
    addAttributes(S, F, {code::Attribute{code::AttributeKind::NoUnwind}});
  return S.name<Function>(F.Index);
}

void Builder::addAttribute(Function F, std::string_view Key,
                           std::string_view Text) {
  State &S = *Self;
  S.begin("addAttribute");
  if (Key.empty() || code::contains(Key, '\0') || code::contains(Text, '\0'))
    S.fail("an attribute needs a key, and cannot hold a null character");
  if (FunctionId Own = findFunction(S, F))
    addAttributes(S, Own,
                  {code::Attribute{code::AttributeKind::String, 0,
                                   std::string(Key), std::string(Text)}});
}

Block Builder::firstBlock(Function F) {
  State &S = *Self;
  S.begin("firstBlock");
  FunctionId Own = findFunction(S, F);
  if (Own && !S.M.Functions[Own].IsDefined)
    S.fail("'{0}' is imported, and so has no code", S.M.Functions[Own].Name);
  return S.give(Own, BlockId(0));
}

Value Builder::parameter(uint32_t Position) {
  State &S = *Self;
  if (!S.beginCode("parameter"))
    return {PoisonId};
  Span<TypeId> All = S.M.signatureOf(S.M.Functions[S.Current]).dropFront();
  if (Position >= All.size() &&
      S.fail("the function has no parameter {0}", Position))
    return {PoisonId};
  return S.give({code::ArgumentId(Position), All[Position]});
}

Value Builder::call(Function Callee, Span<Value> Arguments) {
  State &S = *Self;
  S.beginCode("call");
  Lanes All;
  for (Value Argument : Arguments)
    code::append(All, S.get(Argument));
  if (FunctionId F = findFunction(S, Callee))
    All.push_back({F, S.M.Functions[F].Type});
  return S.give(S.infer(InstKind::Call, All));
}

void Builder::setFlag(spec::ShaderFlagBit Flag) {
  State &S = *Self;
  S.begin("setFlag");
  if (const spec::FlagRule *Rule = spec::findFlagRule(Flag);
      Rule && Rule->IsChoice)
    S.Info.Flags |= spec::maskOf(Flag);
  else
    S.fail("flag {0} is no choice; finish() computes it", valueOf(Flag));
}

void Builder::rootSignature(std::string_view Source) {
  State &S = *Self;
  S.begin("rootSignature");
  S.fail(encodeRootSignature(parseRootSignatureText(Source), S.Target)
             .moveInto(S.Info.RootSignature));
}

void Builder::subobject(Subobject New) {
  State &S = *Self;
  S.begin("subobject");
  if (!S.fail(completeSubobject(New, S.Target)))
    S.Info.Subobjects.push_back(std::move(New));
}

} // namespace dxilgen::build
