// Changes containers and bitcode so that they get past the first checks.

#include "Mutator.h"
#include "Records.h"
#include "dxilgen/Core/Container/Framing.h"
#include "dxilgen/Table/Facts.h"
#include <map>
#include <random>

using namespace dxilgen;
using namespace dxilgen::code;

extern "C" size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t MaxSize);

std::string code::mend(std::string Bytes) {
  if (isBitcode(Bytes))
    return Bytes;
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
static std::string mutateBitcode(std::string_view Bitcode,
                                 std::minstd_rand &Random) {
  std::vector<Item> Items = readItems(Bitcode);
  mutate(Items, Random);
  return Items.empty() ? "" : writeItems(Items);
}

/// Empty if it leaves the change to libFuzzer.
static std::string mutateFile(std::string_view Input,
                              std::minstd_rand &Random) {
  Result<std::vector<Part>> Parts = splitContainer(Input);
  if (!Parts || Parts->empty())
    return isBitcode(Input) ? mutateBitcode(Input, Random) : "";
  Part &Chosen =
      Random() % 2 ? Parts->back() : (*Parts)[Random() % Parts->size()];
  std::string Data(Chosen.Data);
  if (Result<Program> Found = readProgram(Chosen)) {
    std::string Bitcode = mutateBitcode(Found->Bitcode, Random);
    // Bare bitcode is quicker to try.
    if (Bitcode.empty() || Random() % 2)
      return Bitcode;
    Found->Bitcode = Bitcode;
    Data = writeProgram(*Found);
  } else {
    size_t Size = Data.size();
    Data.resize(Size + 16);
    Data.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(Data.data()), Size,
                                 Data.size()) /
                4 * 4);
  }
  Chosen.Data = Data;
  return *joinContainer(*Parts, DigestKind::Unsigned);
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  std::minstd_rand Random(Seed);
  std::string Changed =
      Random() % 8 ? mutateFile(std::string(Data, Data + Size), Random) : "";
  return Changed.empty()
             ? LLVMFuzzerMutate(Data, Size, MaxSize)
             : Changed.copy(reinterpret_cast<char *>(Data), MaxSize);
}
