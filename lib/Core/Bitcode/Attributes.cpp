// The blocks of attribute groups, and of lists of those.

#include "Reader.h"
#include "Writer.h"

namespace dxilgen::code {

namespace {

constexpr unsigned ListCode = 2, GroupCode = 3;
enum Form { Flag = 0, WithNumber = 1, KeyOnly = 3, KeyAndText = 4 };

constexpr uint8_t Codes[] = {
#define DXILGEN_ATTRIBUTE(Enumerator, Code, Word) Code,
#include "dxilgen/Core/Code/Attributes.def"
};

std::string readTerminated(Reader &R) {
  std::string Text;
  while (char C = char(R.next()))
    Text += C;
  return Text;
}

Attribute readAttribute(Reader &R) {
  Attribute A;
  uint64_t Given = R.next();
  if (Given == KeyOnly || Given == KeyAndText) {
    A.Key = readTerminated(R);
    if (Given == KeyAndText)
      A.Text = readTerminated(R);
    return A;
  }
  uint64_t Code = R.next();
  A.Kind = AttributeKind(std::find(std::begin(Codes), std::end(Codes), Code) -
                         Codes);
  if (A.Kind == AttributeKind::String ||
      Given != (hasNumber(A.Kind) ? WithNumber : Flag))
    R.refuse("attribute of this form with the code", Code);
  if (Given == WithNumber)
    A.Number = R.next();
  return A;
}

void addAttribute(Writer &W, const Attribute &A) {
  if (hasNumber(A.Kind))
    return W.add({WithNumber, Codes[size_t(A.Kind)], A.Number});
  if (A.Kind != AttributeKind::String)
    return W.add({Flag, Codes[size_t(A.Kind)]});
  W.add(A.Text.empty() ? KeyOnly : KeyAndText);
  W.addText(A.Key);
  W.add(0);
  W.addText(A.Text);
  if (!A.Text.empty())
    W.add(0);
}

} // namespace

void readAttributeGroups(Reader &R, Extent B) {
  R.readBlock(B, [&](uint64_t Code) {
    if (Code != GroupCode)
      return R.refuse("record with the code", Code);
    uint64_t Number = R.next();
    AttributeGroup Group{uint32_t(R.next()), {}};
    do
      Group.Attributes.push_back(readAttribute(R));
    while (R.remaining() && !R.failed());
    R.Groups[Number] = R.M.AttributeGroups.add(std::move(Group));
  });
}

void readAttributeLists(Reader &R, Extent B) {
  auto SlotOf = [&](AttributeGroupId G) { return R.M.AttributeGroups[G].Slot; };
  R.readBlock(B, [&](uint64_t Code) {
    if (Code != ListCode)
      return R.refuse("record with the code", Code);
    AttributeList List;
    for (uint64_t Number : R.rest()) {
      auto Found = R.Groups.find(Number);
      if (Found == R.Groups.end())
        return R.refuse("attribute group", Number);
      List.push_back(Found->second);
    }
    std::sort(List.begin(), List.end(),
              [&](auto X, auto Y) { return SlotOf(X) < SlotOf(Y); });
    for (size_t I = 1; I < List.size(); ++I)
      if (SlotOf(List[I - 1]) == SlotOf(List[I]))
        return R.fail("two of its groups are for the same place");
    R.M.AttributeLists.add(std::move(List));
  });
}

void writeAttributes(Writer &W) {
  if (!W.AttributeLists.size())
    return;
  W.enter(Block::AttributeGroups);
  for (AttributeGroupId Id : W.AttributeGroups) {
    const AttributeGroup &Group = W.M.AttributeGroups[Id];
    W.add({W.AttributeGroups[Id] + 1, Group.Slot});
    for (const Attribute &A : Group.Attributes)
      addAttribute(W, A);
    W.write(GroupCode);
  }
  W.exit();

  W.enter(Block::AttributeLists);
  for (AttributeListId List : W.AttributeLists) {
    for (AttributeGroupId Group : W.M.AttributeLists[List])
      W.add(W.AttributeGroups[Group] + 1);
    W.write(ListCode);
  }
  W.exit();
}

} // namespace dxilgen::code
