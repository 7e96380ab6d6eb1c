// Feeds arbitrary bytes to readContainer. It stops short of LLVM's bitcode
// reader, which is not safe on them.

#include "dxilgen/Container/Reader.h"
#include "llvm/Support/Endian.h"
#include <cstdlib>

using namespace llvm;

static void read(StringRef Bytes) {
  Expected<dxilgen::ContainerView> View = dxilgen::readContainer(Bytes);
  if (!View) {
    if (toString(View.takeError()).empty())
      std::abort();
    return;
  }
  auto IsInside = [&](StringRef Piece) {
    return Piece.begin() >= Bytes.begin() && Piece.end() <= Bytes.end();
  };
  if (!IsInside(View->Bitcode) || !View->Bitcode.starts_with("BC"))
    std::abort();
  for (const dxilgen::ContainerView::Part &P : View->Parts)
    if (!IsInside(P.Data) || View->findPart(P.Name)->data() != P.Data.data())
      std::abort();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  read({reinterpret_cast<const char *>(Data), Size});

  // With the magic, version and size put right, mutations get past the header.
  constexpr size_t VersionOffset = 20, SizeOffset = 24, HeaderSize = 32;
  if (Size < HeaderSize)
    return 0;
  std::vector<char> Mended(Data, Data + Size);
  memcpy(Mended.data(), "DXBC", 4);
  support::endian::write32le(&Mended[VersionOffset], 1);
  support::endian::write32le(&Mended[SizeOffset], Size);
  read({Mended.data(), Size});
  return 0;
}
