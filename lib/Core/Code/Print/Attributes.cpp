// Prints attributes and calling conventions.

#include "Printer.h"
#include <tuple>

namespace dxilgen::code {

std::string_view getName(AttributeKind Kind) {
  static constexpr std::string_view Words[] = {
#define DXILGEN_ATTRIBUTE(Enumerator, Code, Word) Word,
#include "dxilgen/Core/Code/Attributes.def"
      ""};
  return Words[size_t(Kind)];
}

static void printAttribute(Text &Out, const Attribute &A, bool OfFunction) {
  if (A.Kind == AttributeKind::String) {
    Out.quoted(A.Key);
    if (A.Text.empty())
      return;
    Out << '=';
    return Out.quoted(A.Text);
  }
  Out << getName(A.Kind);
  if (!hasNumber(A.Kind))
    return;
  if (OfFunction)
    Out << '=' << A.Number;
  else if (A.Kind == AttributeKind::Align)
    Out << ' ' << A.Number;
  else
    Out << '(' << A.Number << ')';
}

const std::string &Printer::spell(const AttributeGroup &Group) {
  auto [Entry, IsNew] = Spellings.try_emplace(&Group);
  if (!IsNew)
    return Entry->second;
  std::vector<Attribute> Sorted = Group.Attributes;
  std::sort(Sorted.begin(), Sorted.end(),
            [](const Attribute &A, const Attribute &B) {
              return std::tie(A.Kind, A.Number, A.Key, A.Text) <
                     std::tie(B.Kind, B.Number, B.Key, B.Text);
            });
  Text Words(SIZE_MAX);
  Separator Space(" ");
  for (const Attribute &A : Sorted)
    printAttribute(Words << Space, A, Group.Slot == AttributeGroup::OfFunction);
  return Entry->second = Words.take();
}

uint32_t Printer::numberAttributes(const AttributeGroup &Group) {
  auto [Entry, IsNew] = GroupNumbers.try_emplace(&Group);
  if (IsNew)
    Entry->second =
        SpellingNumbers.emplace(spell(Group), uint32_t(SpellingNumbers.size()))
            .first->second;
  return Entry->second;
}

void Printer::printAttributes(AttributeListId List, uint32_t Slot) {
  if (const AttributeGroup *Group = M.findAttributes(List, Slot))
    Out << ' ' << spell(*Group);
}

void Printer::printAttributeNumber(AttributeListId List) {
  if (const AttributeGroup *Group =
          M.findAttributes(List, AttributeGroup::OfFunction))
    Out << " #" << numberAttributes(*Group);
}

void Printer::printCallingConvention(uint8_t Convention) {
  constexpr uint8_t FastCall = 8, ColdCall = 9;
  if (Convention == FastCall || Convention == ColdCall)
    Out << (Convention == FastCall ? " fastcc" : " coldcc");
  else if (Convention)
    Out << " cc" << uint32_t(Convention);
}

} // namespace dxilgen::code
