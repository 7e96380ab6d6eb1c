// Where the parts of a constant buffer's type lie, in each of its spellings.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_CBUFFEROFFSETS_H
#define DXILGEN_LIB_LOWERING_MEMORY_CBUFFEROFFSETS_H

#include "Lowering/Common/Address.h"
#include "dxilgen/Layout/LayoutTypes.h"

namespace dxilgen {

/// The dx.Layout or dx.CBuffer with a size and offsets that \p Ty is or wraps.
llvm::TargetExtType *asExplicit(llvm::Type *Ty);

/// The members of a struct, or of a type for which asExplicit holds.
llvm::StructType *getFields(llvm::Type *Ty);

/// Whether \p Ty is SPIR-V's handle of a constant buffer.
bool isUniformBuffer(llvm::Type *Ty);

/// GEPs follow the data layout. The buffer does not if its type lists offsets,
/// or if the data layout pads three-component vectors.
class CBufferOffsets {
public:
  CBufferOffsets(const llvm::DataLayout &DL, TypeFacts &Facts)
      : DL(DL), Facts(Facts) {}

  struct Packing {
    uint64_t Size = 0;
    llvm::SmallVector<uint32_t> Offsets;
  };

  struct Placement : Packing {
    llvm::StructType *Fields = nullptr;
    bool IsExplicit = false;
    /// The number of leading fields whose offsets can be trusted.
    size_t Trusted = 0;
    /// The field that starts at each listed offset.
    llvm::DenseMap<int64_t, unsigned> FieldAt;
  };
  /// The fields of a buffer, padding among them. Null if it holds no struct or
  /// lists the wrong number of offsets.
  const Placement *place(llvm::TargetExtType *Handle);

  /// The same for a struct within a buffer.
  Packing getMembers(llvm::Type *Ty);
  /// Where a type does not list its offsets, HLSL's rules give them.
  const Packing &getPacking(llvm::Type *Ty);

  /// Says what is wrong with the offsets that \p Ty lists, at any depth.
  std::string findFault(llvm::Type *Ty);

  /// Maps offsets from a root to offsets in its buffer.
  struct Mapping {
    Offset Start;
    /// The member's type, if offsets within it must be translated.
    llvm::Type *Translated = nullptr;
  };
  /// Fails if the field's layout is impossible.
  Mapping map(Emitter &E, const Placement &P, unsigned Field,
              const llvm::Twine &Name);
  Offset apply(Emitter &E, const Mapping &M, const Offset &Bytes);

  /// \p Ty with each dx.Layout replaced by its struct.
  llvm::Type *unwrap(llvm::Type *Ty);

private:
  enum class Fit { Same, Translatable, Impossible };
  Fit compareWithDataLayout(llvm::Type *Ty);
  void placePadded(Placement &P);
  std::string findOwnFault(llvm::TargetExtType *Explicit);
  uint64_t getNextOffset(llvm::Type *Field, uint64_t End);
  Offset translate(Emitter &E, llvm::Type *Ty, const Offset &Bytes);

  const llvm::DataLayout &DL;
  TypeFacts &Facts;
  PaddedTypeInfo Padded;
  llvm::DenseMap<llvm::Type *, llvm::Type *> Unwrapped;
  llvm::DenseMap<llvm::Type *, std::unique_ptr<Packing>> Packings;
  llvm::DenseMap<llvm::Type *, std::unique_ptr<Placement>> Placements;
  llvm::DenseMap<llvm::Type *, Fit> Fits;
  llvm::DenseSet<llvm::Type *> Sound;
};

} // namespace dxilgen

#endif
