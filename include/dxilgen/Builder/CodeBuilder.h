// Builds the code of one function of a shader. Between these calls, any LLVM IR
// may be built, vectors and all.
//
// A call that is wrong returns poison, and ShaderBuilder::finish its error.

#ifndef DXILGEN_BUILDER_CODEBUILDER_H
#define DXILGEN_BUILDER_CODEBUILDER_H

#include "dxilgen/Builder/Declarations.h"
#include "dxilgen/IR/DXILOpBuilder.h"
#include "llvm/IR/IRBuilder.h"

namespace dxilgen {

namespace builder {
struct Shader;
} // namespace builder

/// Those that are given choose the operation.
struct SampleOptions {
  llvm::Value *Level = nullptr, *Bias = nullptr;
  llvm::Value *GradientX = nullptr, *GradientY = nullptr;
  /// With it the result is one float, and the sampler must compare.
  llvm::Value *Compare = nullptr;
  llvm::Value *Offset = nullptr, *Clamp = nullptr;
};

struct Ray {
  /// Each of three floats.
  llvm::Value *Origin = nullptr, *Direction = nullptr;
  /// The defaults are 0 and the greatest float.
  llvm::Value *Near = nullptr, *Far = nullptr;
  /// Of i32. The defaults are all instances, a stride of 1, and otherwise 0.
  llvm::Value *Flags = nullptr, *InstanceMask = nullptr;
  llvm::Value *HitGroupOffset = nullptr, *HitGroupStride = nullptr,
              *MissIndex = nullptr;
};

/// A member's name, or the i32 index of an element or of a matrix's vector.
struct MemberStep {
  MemberStep(const char *Name) : Name(Name) {}
  MemberStep(llvm::StringRef Name) : Name(Name) {}
  MemberStep(llvm::Value *Index) : Index(Index) {}

  llvm::StringRef Name;
  llvm::Value *Index = nullptr;
};

class CodeBuilder : public llvm::IRBuilder<> {
public:
  CodeBuilder(builder::Shader &Owner, builder::Entry *Within,
              llvm::Function &F);

  llvm::Function &getFunction() const { return F; }
  llvm::Type *getType(DataType T);
  /// Joins scalars and vectors of one type.
  llvm::Value *vector(llvm::ArrayRef<llvm::Value *> Parts);

  /// \p Vertex chooses a vertex, control point or primitive, in the stages that
  /// have several. \p Row chooses within an array.
  llvm::Value *load(ElementRef From, llvm::Value *Vertex = nullptr,
                    llvm::Value *Row = nullptr);
  void store(ElementRef To, llvm::Value *V, llvm::Value *Vertex = nullptr,
             llvm::Value *Row = nullptr);

  /// A constant buffer's member. A matrix is an array of its stored vectors.
  llvm::Value *member(BoundResource Buffer, llvm::ArrayRef<MemberStep> Path);
  llvm::Value *member(BoundResource Buffer, const char *Name) {
    return member(Buffer, {MemberStep(Name)});
  }

  /// An element of a buffer or a texture. \p Detail is a texture's mip level or
  /// sample.
  llvm::Value *load(BoundResource From, llvm::Value *Where,
                    llvm::Value *Detail = nullptr);
  void store(BoundResource To, llvm::Value *Where, llvm::Value *V,
             llvm::Value *Sample = nullptr);
  /// To an element of a buffer, or a byte of a raw one: for any load, store or
  /// atomic instruction.
  llvm::Value *pointer(BoundResource Buffer, llvm::Value *Where);
  /// Adds 1 or -1, and returns the lower of the two counts.
  llvm::Value *count(BoundResource Buffer, int Step = 1);
  llvm::Value *sample(BoundResource Texture, BoundResource Sampler,
                      llvm::Value *Where, const SampleOptions &Options = {});

  /// \p Payload is an alloca of a named struct.
  void traceRay(BoundResource Scene, const Ray &R, llvm::Value *Payload);
  /// Waits for the group's threads and their shared memory.
  void syncGroup();

  /// Any operation. A vector stands for its lanes, unless the operation takes
  /// it whole; a null operand for undef. The overload is inferred if it is
  /// null.
  llvm::Value *call(OpCode Op, llvm::ArrayRef<llvm::Value *> Operands = {},
                    llvm::Type *Overload = nullptr);
  /// The resource as an operand of call().
  llvm::Value *handle(BoundResource R);

private:
  llvm::Value *fail(llvm::StringRef Call, const llvm::Twine &Cause,
                    llvm::Type *Result = nullptr);
  llvm::Value *callAs(llvm::StringRef Call, OpCode Op,
                      llvm::ArrayRef<llvm::Value *> Operands,
                      llvm::Type *Overload = nullptr);
  /// Appends \p Count lanes of type \p Scalar, and null up to \p Slots.
  void addLanes(llvm::StringRef Call, llvm::StringRef What, llvm::Value *V,
                llvm::Type *Scalar, unsigned Count, unsigned Slots,
                llvm::SmallVectorImpl<llvm::Value *> &Out);
  llvm::Value *takeFields(llvm::Value *Result, llvm::Type *T);
  llvm::Value *access(llvm::StringRef Call, ElementRef Ref, llvm::Value *Stored,
                      llvm::Value *Vertex, llvm::Value *Row);
  /// Null after an error.
  llvm::Value *bind(llvm::StringRef Call, BoundResource R);
  llvm::Value *plainHandle(llvm::StringRef Call, BoundResource R);

  builder::Shader &Owner;
  builder::Entry *Within;
  llvm::Function &F;
  DXILOpBuilder Ops;
};

} // namespace dxilgen

#endif
