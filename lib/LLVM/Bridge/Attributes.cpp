// Keeps the attributes that DXIL has.

#include "Translator.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

namespace dxilgen::bridge {

using Kind = code::AttributeKind;

static std::vector<code::Attribute> translate(AttributeSet Set,
                                              bool KeepsStrings) {
  static constexpr std::pair<Attribute::AttrKind, Kind> Flags[] = {
      {Attribute::AlwaysInline, Kind::AlwaysInline},
      {Attribute::NoAlias, Kind::NoAlias},
      {Attribute::NoDuplicate, Kind::NoDuplicate},
      {Attribute::NoInline, Kind::NoInline},
      {Attribute::NoReturn, Kind::NoReturn},
      {Attribute::NoUnwind, Kind::NoUnwind},
      {Attribute::ReadNone, Kind::ReadNone},
      {Attribute::ReadOnly, Kind::ReadOnly},
      {Attribute::SExt, Kind::SignExt},
      {Attribute::StructRet, Kind::StructRet},
      {Attribute::ZExt, Kind::ZeroExt}};
  std::vector<code::Attribute> Kept;
  for (auto [Theirs, Ours] : Flags)
    if (Set.hasAttribute(Theirs))
      Kept.push_back({Ours});

  MemoryEffects Memory = Set.getMemoryEffects();
  if (Memory.doesNotAccessMemory()) {
    Kept.push_back({Kind::ReadNone});
  } else {
    if (Memory.onlyReadsMemory())
      Kept.push_back({Kind::ReadOnly});
    if (Memory.onlyAccessesArgPointees())
      Kept.push_back({Kind::ArgMemOnly});
  }

  // The validator refuses every other string attribute.
  for (Attribute A : Set)
    if (A.isStringAttribute() &&
        (KeepsStrings ||
         is_contained<StringRef>({spec::kFP32DenormKindString,
                                  spec::kWaveOpsIncludeHelperLanesString},
                                 A.getKindAsString())))
      Kept.push_back({Kind::String, 0, A.getKindAsString().str(),
                      A.getValueAsString().split('\0').first.str()});
  return Kept;
}

code::AttributeListId Translator::attributes(AttributeList List) {
  auto [Entry, IsNew] = KnownLists.try_emplace(List);
  if (!IsNew)
    return Entry->second;
  if (!isFaithful() && List.hasAttrSomewhere(Attribute::ByVal))
    fail("DXIL has no byval parameters");

  code::AttributeList Own;
  auto Add = [&](unsigned Slot) {
    code::AttributeGroup Group{
        Slot, translate(List.getAttributes(Slot), isFaithful())};
    if (Group.Attributes.empty())
      return;
    std::string Key = std::to_string(Slot);
    for (const code::Attribute &A : Group.Attributes)
      Key += '\0' + (char(A.Kind) + A.Key + A.Text);
    code::AttributeGroupId &Known = Groups[Key];
    if (!Known)
      Known = Out.AttributeGroups.add(std::move(Group));
    Own.push_back(Known);
  };
  for (unsigned Slot : List.indexes())
    if (Slot != AttributeList::FunctionIndex)
      Add(Slot);
  Add(AttributeList::FunctionIndex);
  if (Own.empty())
    return {};
  code::AttributeListId &Known = Lists[Own];
  if (!Known)
    Known = Out.AttributeLists.add(Own);
  return Entry->second = Known;
}

} // namespace dxilgen::bridge
