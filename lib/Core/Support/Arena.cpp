#include "dxilgen/Core/Support/Arena.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Core/Support/Text.h"

namespace dxilgen::code {

void *Arena::allocateBytes(size_t Size) {
  constexpr size_t BlockWords = 1024;
  size_t Words = size_t(divideCeil(Size, sizeof *Free));
  if (Words > BlockWords / 4)
    return Blocks.emplace_back(Words).data();
  // An empty list gets an address too, which some languages ask for.
  if (Words > WordsLeft || !Free) {
    Free = Blocks.emplace_back(BlockWords).data();
    WordsLeft = BlockWords;
  }
  WordsLeft -= Words;
  return std::exchange(Free, Free + Words);
}

const char *Arena::text(std::string_view Bytes) {
  if (Bytes.empty())
    return "";
  std::string Text(Bytes);
  std::replace(Text.begin(), Text.end(), '\0', '\xFF');
  Text = toUnicode(Text);
  char *Kept = allocate<char>(Text.size() + 1);
  Text.copy(Kept, Text.size());
  return Kept;
}

} // namespace dxilgen::code
