// The block that hangs metadata on a function and its instructions.

#include "Reader.h"
#include "Writer.h"

namespace dxilgen::code {

constexpr unsigned AttachmentCode = 11;

void readAttachments(Reader &R, Extent B, Function &F, Span<uint32_t> Doubled) {
  std::vector<Attachment> All;
  R.readBlock(B, [&](uint64_t Code) {
    if (Code != AttachmentCode)
      return R.refuse("record with the code", Code);
    bool OfInstruction = R.remaining() % 2;
    uint64_t Number = OfInstruction ? R.next() : 0;
    if (OfInstruction && Number >= F.Code.countInstIds() - Doubled.size())
      return R.refuse("instruction", Number);
    All.clear();
    while (R.remaining()) {
      uint64_t Kind = R.next();
      auto Found = R.Kinds.find(Kind);
      if (Found == R.Kinds.end())
        return R.refuse("kind of metadata", Kind);
      All.push_back({Found->second, R.getNode(R.next())});
    }
    std::sort(All.begin(), All.end(),
              [](Attachment X, Attachment Y) { return X.Kind < Y.Kind; });
    for (size_t I = 1; I < All.size(); ++I)
      if (All[I - 1].Kind == All[I].Kind)
        return R.fail("it attaches two nodes of one kind");

    Number += std::upper_bound(Doubled.begin(), Doubled.end(), Number) -
              Doubled.begin();
    InstId Owner{uint32_t(Number)};
    if (!(OfInstruction ? F.Code.attachments(Owner) : F.Attachments).empty())
      R.fail("an earlier record attaches metadata to the same thing");
    else if (OfInstruction)
      F.Code.setAttachments(Owner, All);
    else
      F.Attachments = All;
  });
}

BitWriter::Abbreviations getAttachmentAbbreviations() {
  return {{literal(AttachmentCode), AnyNumber, bits(3), AnyNumber}};
}

void writeAttachments(Writer &W, const Function &F) {
  bool IsOpen = false;
  auto Write = [&](Span<Attachment> All, std::optional<uint32_t> Number) {
    if (All.empty())
      return;
    if (!std::exchange(IsOpen, true))
      W.enter(Block::Attachments);
    if (Number)
      W.add(*Number);
    for (auto [Kind, Node] : All)
      W.add({W.Kinds[Kind], W.Metadata[Node]});
    W.write(AttachmentCode);
  };
  Write(F.Attachments, std::nullopt);
  uint32_t Number = 0;
  F.Code.forEachInstruction(
      [&](InstId I) { Write(F.Code.attachments(I), Number++); });
  if (IsOpen)
    W.exit();
}

} // namespace dxilgen::code
