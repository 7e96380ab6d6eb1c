// Where a pointer into a constant buffer points, and loads from its rows.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_CBUFFERS_H
#define DXILGEN_LIB_LOWERING_MEMORY_CBUFFERS_H

#include "CBufferOffsets.h"
#include "Lowering/Common/BitEmitter.h"
#include "llvm/ADT/MapVector.h"

namespace dxilgen {

/// Whether getpointer on such a handle must name a member, on which the meaning
/// of further offsets depends: in SPIR-V, and in the earlier forms, whose
/// pointers address members as if they were not padded.
bool hasExplicitOffsets(llvm::Type *HandleTy);

/// The members that !hlsl.cbs names. Serves DXIL and SPIR-V alike.
class CBuffers {
public:
  struct Buffer {
    llvm::GlobalVariable *Variable;
    /// The call that gives the variable its handle. Null if there is no single
    /// one with constant arguments.
    llvm::Function *Create = nullptr;
    Values Arguments;
  };

  struct Member {
    unsigned BufferNumber;
    unsigned Field;
    const CBufferOffsets::Placement *Layout;
  };

  CBuffers(const llvm::DataLayout &DL, TypeFacts &Facts) : Offsets(DL, Facts) {}

  /// Reads and checks the metadata. Handles must still be in their variables.
  llvm::Error read(llvm::Module &M);

  llvm::ArrayRef<Buffer> buffers() const { return Buffers; }
  const Buffer *findBuffer(llvm::Value *Variable) const;
  const Member *findMember(llvm::Value *Root) const;
  /// Null, after an error, if the buffer has no binding call.
  const Buffer *getBoundBuffer(Emitter &E, const Member &M);
  auto memberVariables() const { return llvm::make_first_range(Members); }

  /// For a member's variable, or a getpointer call on a constant buffer.
  CBufferOffsets::Mapping getMapping(Emitter &E, llvm::Value *Root);

  CBufferOffsets Offsets;

private:
  llvm::Error readRecord(const llvm::MDNode &Record, bool IsSPIRV);
  void findBinding(Buffer &B);
  void unwrapIndexedTypes(llvm::Module &M);

  std::vector<Buffer> Buffers;
  llvm::MapVector<llvm::GlobalVariable *, Member> Members;
  llvm::DenseMap<llvm::Value *, unsigned> Numbers;
};

/// Reads values from 16-byte rows, each of which it fetches once in a block.
class RowReader {
public:
  RowReader(BitEmitter &E, CBuffers &Buffers) : E(E), Buffers(Buffers) {}
  virtual ~RowReader() = default;

  /// The lanes of \p Load, whose address \p From lies in a buffer of \p Size
  /// bytes. Loads must come in order, block by block.
  Values load(llvm::LoadInst &Load, const Address &From, llvm::Value *Handle,
              uint32_t Size, llvm::function_ref<std::string()> Describe);

  /// A row as scalars of some type: \p Wanted if it is not known yet.
  llvm::ArrayRef<llvm::Value *> getRow(llvm::Value *Handle, llvm::Value *Row,
                                       llvm::Type *Wanted);

protected:
  virtual Values fetchRow(llvm::Value *Handle, llvm::Value *Row,
                          llvm::Type *Wanted) = 0;
  BitEmitter &E;

private:
  CBuffers &Buffers;
  llvm::BasicBlock *Block = nullptr;
  llvm::DenseMap<std::pair<llvm::Value *, llvm::Value *>, Values> Rows;
};

} // namespace dxilgen

#endif
