// Feeds containers and bitcode to the core's reader, printer and writer. What
// was written must be read again, and must give the same text.

#include "Records.h"
#include "dxilgen/Edit/Edit.h"
#include "dxilgen/Framing/Framing.h"
#include "dxilgen/Table/Facts.h"
#include <cstdio>
#include <cstdlib>
#include <random>

using namespace dxilgen;
using namespace dxilgen::code;

extern "C" size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t MaxSize);

static void require(bool Holds, const std::string &Fault) {
  if (Holds)
    return;
  std::fprintf(stderr, "%s\n", Fault.c_str());
  std::abort();
}

/// With a size, a HASH part and a digest that fit its contents.
static std::string mend(std::string Bytes) {
  constexpr size_t SizeAt = 24;
  for (size_t I = 0; I != 4 && SizeAt + I < Bytes.size(); ++I)
    Bytes[SizeAt + I] = char(Bytes.size() >> 8 * I);
  Result<std::vector<Part>> Parts = splitContainer(Bytes);
  if (!Parts)
    return Bytes;
  Result<Program> Code = readProgram(
      {spec::DXILPart, findPart(*Parts, spec::DXILPart).value_or("")});
  std::string Hash = writeShaderHash(Code ? Code->Bitcode : "");
  for (Part &Each : *Parts)
    if (Each.Name == spec::ShaderHashPart)
      Each.Data = Hash;
  return *joinContainer(*Parts, DigestKind::Retail);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Input(Data, Data + Size);
  if (!isBitcode(Input))
    Input = mend(std::move(Input));
  Result<std::string> Text = disassemble(Input),
                      Written = edit(Input, {/*Reencodes=*/true});
  if (!Written) {
    require(Written.failure().Kind != DiagID::InvalidIR,
            Written.failure().Message);
    return 0;
  }
  Result<std::string> Again = disassemble(*Written);
  // The limit on the text follows the file's size, which has changed.
  if (Text && (Again || Again.failure().Kind != DiagID::Limit)) {
    require(bool(Again), Again ? "" : Again.failure().Message);
    require(*Text == *Again, "the text has changed");
  }
  return 0;
}

static std::string_view chooseBitcode(std::string_view Input,
                                      std::minstd_rand &Random) {
  Result<std::vector<Part>> Parts = splitContainer(Input);
  if (!Parts || Parts->empty())
    return Input;
  Result<Program> Found = readProgram((*Parts)[Random() % Parts->size()]);
  return Found ? Found->Bitcode : Input;
}

static void mutate(std::vector<Item> &Items, std::minstd_rand &Random) {
  // Most records are metadata or symbols, so a kind of record is chosen first.
  std::map<std::pair<Block, unsigned>, std::vector<size_t>> ByKind;
  for (size_t I = 0; I != Items.size(); ++I)
    if (Items[I].What == PlainRecord)
      ByKind[{Items[I].Inside, Items[I].Code}].push_back(I);
  if (ByKind.empty())
    return;
  auto Choose = [&] {
    const std::vector<size_t> &Places =
        std::next(ByKind.begin(), Random() % ByKind.size())->second;
    return Items.begin() + Places[Random() % Places.size()];
  };
  auto Chosen = Choose();
  std::vector<uint64_t> &Operands = Chosen->Operands;
  auto At = Operands.begin() + Random() % (Operands.size() + 1);
  const uint64_t Old = At == Operands.end() ? 0 : *At;
  const uint64_t Numbers[] = {Old + 1,
                              Old - 1,
                              Random() % 8,
                              Random() % 64,
                              Random() % 512,
                              Old ^ uint64_t(1) << Random() % 64,
                              uint32_t(0 - Random() % 8)};
  const uint64_t New = Numbers[Random() % std::size(Numbers)];
  switch (Random() % 10) {
  case 0:
    Items.erase(Chosen);
    break;
  case 1:
    Items.insert(Random() % 2 ? Choose() : Chosen, Item(*Chosen));
    break;
  case 2:
    Chosen->Code = Random() % 48;
    break;
  case 3:
    Operands.insert(At, New);
    break;
  case 4:
    Operands.erase(At, At == Operands.end() || Random() % 2 ? Operands.end()
                                                            : At + 1);
    break;
  default:
    if (At != Operands.end())
      *At = New;
  }
}

/// A changed byte seldom leaves bitcode readable, so most changes are to
/// records.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  std::minstd_rand Random(Seed);
  std::string Input(Data, Data + Size);
  std::vector<Item> Items;
  if (Random() % 4)
    Items = readItems(chooseBitcode(Input, Random));
  if (Items.empty())
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  mutate(Items, Random);
  return writeItems(Items).copy(reinterpret_cast<char *>(Data), MaxSize);
}
