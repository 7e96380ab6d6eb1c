// Feeds arbitrary bytes to readContainer, which reads every part, and compares
// the parts with a module's. It stops short of LLVM's bitcode reader, which is
// not safe on them.

#include "Analysis/RootBindings.h"
#include "Container/Parts/Parts.h"
#include "Tools/Reflection.h"
#include "dxilgen/Container/Reader.h"
#include "llvm/Support/Endian.h"
#include <cstdlib>

using namespace llvm;

static void use(StringRef Name, StringRef Data) {
  using namespace dxilgen;
  // A part equals itself, and nothing shorter.
  if ((Name == spec::PipelineStateValidationPart &&
       !container::comparePipelineState(Data, Data).empty()) ||
      (Name == spec::RuntimeDataPart &&
       container::compareRuntimeData(Data, Data.drop_back()).empty()))
    std::abort();
  if (Name == spec::RootSignaturePart) {
    consumeError(checkRootSignature(arrayRefFromStringRef(Data)));
    printReflection(nulls(), json::Object{{"root_signature",
                                           cantFail(describeRootSignature(
                                               arrayRefFromStringRef(Data)))}});
  }
}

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
  for (const dxilgen::ContainerView::Part &P : View->Parts) {
    if (!IsInside(P.Data) || View->findPart(P.Name)->data() != P.Data.data())
      std::abort();
    use(P.Name, P.Data);
  }
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  read({reinterpret_cast<const char *>(Data), Size});

  // With the magic, digest, version and size put right, mutations get past the
  // header.
  constexpr size_t VersionOffset = 20, SizeOffset = 24, HeaderSize = 32;
  if (Size < HeaderSize)
    return 0;
  std::vector<char> Mended(Data, Data + Size);
  memcpy(Mended.data(), "DXBC", 4);
  std::fill(&Mended[4], &Mended[VersionOffset], 0);
  support::endian::write32le(&Mended[VersionOffset], 1);
  support::endian::write32le(&Mended[SizeOffset], Size);
  read({Mended.data(), Size});
  return 0;
}
