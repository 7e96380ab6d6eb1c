#include "dxilgen/Core/Code/Body.h"

namespace dxilgen::code {

template <typename Entries, typename List, typename IdType>
static void link(Entries &All, List &Ends, IdType New, IdType Before) {
  IdType &Previous = Before ? All[Before].Siblings.Previous : Ends.Last;
  All[New].Siblings = {Previous, Before};
  (Previous ? All[Previous].Siblings.Next : Ends.First) = New;
  Previous = New;
}

/// \p Old keeps its own links, so that a loop can go on from it.
template <typename Entries, typename List, typename IdType>
static void unlink(Entries &All, List &Ends, IdType Old) {
  auto [Previous, Next] = All[Old].Siblings;
  (Previous ? All[Previous].Siblings.Next : Ends.First) = Next;
  (Next ? All[Next].Siblings.Previous : Ends.Last) = Previous;
}

BlockId Body::addBlock(BlockId Before) {
  BlockId New = Blocks.add({});
  link(Blocks, Order, New, Before);
  return New;
}

void Body::moveToEnd(BlockId B) {
  unlink(Blocks, Order, B);
  link(Blocks, Order, B, BlockId());
}

void Body::moveInstructions(BlockId From, BlockId To) {
  while (InstId I = first(From)) {
    erase(I);
    Insts[I].Parent = To;
    link(Insts, Blocks[To].Contents, I, InstId());
  }
}

InstId Body::insert(BlockId B, InstId Before, const Instruction &New,
                    Span<Value> Given) {
  InstId I = Insts.add({New, Operands.add(Given), B, {}});
  link(Insts, Blocks[B].Contents, I, Before);
  return I;
}

InstId Body::append(BlockId B, const Instruction &New, Span<Value> Given) {
  return insert(B, {}, New, Given);
}

InstId Body::insertBefore(InstId Before, const Instruction &New,
                          Span<Value> Given) {
  return insert(parent(Before), Before, New, Given);
}

void Body::erase(InstId I) {
  unlink(Insts, Blocks[parent(I)].Contents, I);
  Insts[I].Parent = {};
}

void Body::erase(BlockId B) {
  for (InstId I : instructions(B))
    erase(I);
  unlink(Blocks, Order, B);
}

void Body::replaceAllUses(Value Old, Value New) {
  std::replace(Operands.begin(), Operands.end(), Old, New);
}

void Body::setAttachments(InstId I, Span<Attachment> New) {
  // Neighbours often have the same, and a list never changes.
  auto IsSame = [](Attachment A, Attachment B) {
    return A.Kind == B.Kind && A.Node == B.Node;
  };
  Span<Attachment> Last =
      Attachments[AttachmentLists.empty() ? Range() : AttachmentLists.back()];
  if (!std::equal(Last.begin(), Last.end(), New.begin(), New.end(), IsSame))
    AttachmentLists.push_back(Attachments.add(New));
  ListNumbers.reserve(Insts.capacity());
  if (!ListNumbers.contains(I))
    ListNumbers.resize(I.Index + 1);
  ListNumbers[I] = uint32_t(AttachmentLists.size());
}

std::string_view Body::name(Value V) const {
  auto Found = Names.find(V.key());
  return Found == Names.end() ? std::string_view() : Found->second;
}

void Body::setName(Value V, std::string Name) {
  Names[V.key()] = std::move(Name);
}

void Body::reserve(size_t NumInstructions, size_t NumOperands) {
  Insts.reserve(NumInstructions);
  Operands.reserve(NumOperands);
}

} // namespace dxilgen::code
