// The headers and digests of a container.

#ifndef DXILGEN_LIB_CONTAINER_FORMAT_H
#define DXILGEN_LIB_CONTAINER_FORMAT_H

#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/DXILABI.h"
#include "llvm/Support/Endian.h"
#include <array>

namespace dxilgen::container {

using Digest = std::array<uint8_t, 16>;
using llvm::support::ulittle16_t;
using llvm::support::ulittle32_t;

// Unlike those of llvm::dxbc, these are little-endian on every host and may lie
// at any address.

/// An offset for each part follows.
struct FileHeader {
  char Magic[4];
  Digest Hash;
  ulittle16_t Major, Minor;
  ulittle32_t Size, NumParts;
};

struct PartHeader {
  char Name[4];
  ulittle32_t Size;
};

/// Starts the DXIL part.
struct ProgramHeader {
  /// The major version is in the upper four bits.
  uint8_t Model, Unused;
  ulittle16_t Stage;
  ulittle32_t SizeInWords;
  char Magic[4];
  uint8_t DXILMinor, DXILMajor, Padding[2];
  /// The offset counts from Magic.
  ulittle32_t BitcodeOffset, BitcodeSize;
};

/// The HASH part.
struct ShaderHash {
  /// Zero if Hash is the MD5 of the bitcode.
  ulittle32_t IncludesSource;
  Digest Hash;
};

/// The order of resources in the PSV0 part.
constexpr llvm::dxil::ResourceClass BindingOrder[] = {
    llvm::dxil::ResourceClass::CBuffer, llvm::dxil::ResourceClass::Sampler,
    llvm::dxil::ResourceClass::SRV, llvm::dxil::ResourceClass::UAV};

/// Digests that repeat one byte stand for no hash at all.
enum class Sentinel : uint8_t { Unsigned, Bypass, PreviewBypass };

inline Digest sentinelDigest(Sentinel Kind) {
  Digest Result;
  Result.fill(uint8_t(Kind));
  return Result;
}

/// Only Direct3D's debug layer accepts a Debug hash.
enum class HashKind { Retail, Debug };

/// The header's digest for a whole container, whatever digest it has now.
Digest hashContainer(llvm::StringRef Container, HashKind Kind);

} // namespace dxilgen::container

#endif
