// A PDB is a multi-stream file: blocks of one size, of which the first is a
// header, and a directory that lists each stream's. Stream 1 identifies the
// shader, and stream 5 is a container of its debug parts.

#include "dxilgen/Core/Container/DebugFile.h"
#include "dxilgen/Core/Container/Container.h"
#include "dxilgen/Core/Support/Bytes.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

namespace {

constexpr uint32_t InfoStream = 1, ContainerStream = 5;

class StreamFileWriter {
public:
  /// Returns the numbers of the blocks, as words.
  std::string add(std::string_view Data) {
    std::string Numbers;
    for (size_t At = 0; At < Data.size(); At += BlockSize) {
      // Two maps of the free blocks follow the first block of each group.
      if (Out.size() / BlockSize % BlockSize == 1)
        Out.append(2 * BlockSize, '\0');
      appendWord(Numbers, Out.size() / BlockSize);
      Out += Data.substr(At, BlockSize);
      Out.resize(alignTo(Out.size(), BlockSize));
    }
    return Numbers;
  }

  std::string finish(std::string_view Directory) {
    const uint32_t Map = readWord(add(add(Directory)), 0);
    std::string Header(PDBSignature);
    for (size_t Word :
         {BlockSize, /*The current free map*/ size_t(1), Out.size() / BlockSize,
          Directory.size(), size_t(0), size_t(Map)})
      appendWord(Header, Word);
    return std::move(Out.replace(0, Header.size(), Header));
  }

private:
  static constexpr size_t BlockSize = 4096;
  std::string Out = std::string(BlockSize, '\0');
};

} // namespace

static std::string writePDB(std::string_view Hash, std::string_view Container) {
  constexpr uint32_t Version = 20000404, Age = 1;
  std::string Info;
  for (uint32_t Word : {Version, /*The time*/ 0u, Age})
    appendWord(Info, Word);
  Info += Hash;
  // An empty table of named streams, with room for one.
  for (uint32_t Word : {0, 0, 1, 0, 0, 0, 0})
    appendWord(Info, Word);

  std::string_view Streams[ContainerStream + 1];
  Streams[InfoStream] = Info;
  Streams[ContainerStream] = Container;
  StreamFileWriter File;
  std::string Directory, Blocks;
  appendWord(Directory, std::size(Streams));
  for (std::string_view Stream : Streams) {
    appendWord(Directory, Stream.size());
    Blocks += File.add(Stream);
  }
  return File.finish(Directory + Blocks);
}

Result<std::string> readPDB(std::string_view Bytes) {
  const Failure Damaged =
      refuse(DiagID::Damaged, "this PDB is damaged or cut short");
  const size_t Header = PDBSignature.size();
  const uint64_t BlockSize =
      Bytes.size() < Header + 24 ? 0 : readWord(Bytes, Header);
  if (BlockSize < 512)
    return Damaged;
  // Empty unless all of the data is there.
  auto Gather = [&](std::string_view Numbers, uint64_t Size) {
    std::string Data;
    for (size_t At = 0; At + 4 <= Numbers.size() &&
                        Data.size() < std::min<uint64_t>(Size, Bytes.size());
         At += 4) {
      const uint64_t Start = readWord(Numbers, At) * BlockSize;
      if (Start + BlockSize > Bytes.size())
        break;
      Data += Bytes.substr(Start, BlockSize);
    }
    Data.resize(Data.size() < Size ? 0 : Size);
    return Data;
  };
  const std::string Directory =
      Gather(Gather(Bytes.substr(Header + 20, 4), BlockSize),
             readWord(Bytes, Header + 12));
  if (Directory.size() < 4 * (ContainerStream + 2))
    return Damaged;
  // The number of streams and their sizes come before the blocks.
  uint64_t Words = 1 + uint64_t(readWord(Directory, 0));
  for (uint32_t I = 0; I != ContainerStream; ++I)
    if (uint32_t Size = readWord(Directory, 4 + 4 * I); Size != UINT32_MAX)
      Words += divideCeil(Size, BlockSize);
  if (4 * Words > Directory.size())
    return Damaged;
  std::string Container = Gather(std::string_view(Directory).substr(4 * Words),
                                 readWord(Directory, 4 + 4 * ContainerStream));
  if (Container.empty())
    return Damaged;
  if (identifyFile(Container) != FileKind::Container)
    return refuse(DiagID::FileKind, "this PDB is not a shader's");
  return Container;
}

/// A word of flags comes before it.
static std::string getHash(std::string_view HashPart) {
  return std::string(HashPart.substr(4));
}

std::string getDefaultDebugName(std::string_view Bitcode) {
  constexpr char Digits[] = "0123456789abcdef";
  std::string Name;
  for (uint8_t Byte : getHash(writeShaderHash(Bitcode)))
    Name += {Digits[Byte / 16], Digits[Byte % 16]};
  return Name + ".pdb";
}

std::string writeDebugName(std::string_view Name) {
  // Half a word of flags, and half a word for the length.
  std::string Part;
  appendWord(Part, Name.size() << 16);
  Part += Name;
  Part.resize(alignTo(Part.size() + 1, 4));
  return Part;
}

Result<SeparateDebugInfo> separateDebugInfo(std::string_view Container,
                                            std::string_view Name) {
  Result<ContainerView> View = readContainer(Container);
  if (Fault E = View ? View->StaleHash : View.takeFault())
    return E;
  const std::optional<std::string_view> Module =
      View->find(spec::ShaderDebugInfoDXILPart);
  if (!Module || View->MainPart != spec::DXILPart)
    return refuse(DiagID::Argument,
                  "the shader has no debug information to write to a file");
  if (Name.size() > UINT16_MAX)
    return refuse(DiagID::Limit, "the name of the debug file is too long");
  SeparateDebugInfo Out;
  Out.Name = Name.empty() ? getDefaultDebugName(View->Main.Bitcode) : Name;
  const std::string NamePart = writeDebugName(Out.Name),
                    HashPart(
                        View->find(spec::ShaderHashPart)
                            .value_or(writeShaderHash(View->Main.Bitcode)));
  std::vector<Part> Parts;
  for (Part Each : View->Parts)
    if (Each.Name == spec::ShaderDebugInfoDXILPart)
      Parts.push_back({spec::ShaderDebugNamePart, NamePart});
    else if (Each.Name != spec::ShaderDebugNamePart)
      Parts.push_back(Each);
  if (Fault E = joinContainer(Parts, View->Digest).moveInto(Out.Shader))
    return E;
  Result<std::string> Inner =
      joinContainer({{spec::ShaderDebugNamePart, NamePart},
                     {spec::ShaderHashPart, HashPart},
                     {spec::ShaderDebugInfoDXILPart, *Module}},
                    DigestKind::Unsigned);
  if (!Inner)
    return Inner.takeFault();
  Out.PDB = writePDB(getHash(HashPart), *Inner);
  return Out;
}

} // namespace dxilgen::code
