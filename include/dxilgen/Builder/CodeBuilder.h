// Builds the code of one function of a shader. Between these calls, any LLVM IR
// may be built, vectors and all.
//
// A call that is wrong returns poison of the type that it would have had, and
// adds to ShaderBuilder::errors.

#ifndef DXILGEN_BUILDER_CODEBUILDER_H
#define DXILGEN_BUILDER_CODEBUILDER_H

#include "dxilgen/Builder/Declarations.h"
#include "dxilgen/Core/Declare/Interface.h"
#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/Layout/Layout.h"
#include "llvm/IR/IRBuilder.h"

namespace dxilgen {

namespace builder {
class Request;
struct Shader;
} // namespace builder

using SampleOptions = BasicSampleOptions<llvm::Value *>;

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

/// A member's name or number, or the index of an element, of a matrix's vector
/// or of a vector's lane.
struct MemberStep {
  template <typename Text, IfText<Text> = 0>
  MemberStep(const Text &Name) : Name(llvm::StringRef(Name)) {}
  template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  MemberStep(T Number) : Index(Number) {}
  MemberStep(llvm::Value *Computed) : Index(Computed) {}

  std::string Name;
  IndexValue Index;
};

class CodeBuilder;

/// The loop whose body is being built. Branches and phis of your own may use
/// its blocks.
class LoopBuilder {
public:
  /// `break` and `continue`. Each ends the current block.
  void leave();
  void next();
  /// Leaves if the i1 \p Condition holds, and goes on in a new block if not.
  void leaveIf(llvm::Value *Condition);

  /// Each turn starts in Header and ends in Latch. Exit follows the loop.
  llvm::BasicBlock *const Header, *const Latch, *const Exit;

private:
  friend CodeBuilder;
  explicit LoopBuilder(CodeBuilder &Code);

  CodeBuilder &Code;
};

class CodeBuilder : public llvm::IRBuilder<> {
public:
  CodeBuilder(builder::Shader &Owner, EntryPoint *Within, llvm::Function &F);

  llvm::Function &getFunction() const { return F; }
  llvm::Type *getType(DataType T);
  /// That of the values which member() and load() give. A struct has a field
  /// for each member, and a matrix is an array of its stored vectors.
  llvm::Type *getType(const Layout &L);
  /// Joins scalars and vectors of one type.
  llvm::Value *vector(llvm::ArrayRef<llvm::Value *> Parts);

  /// \p Vertex chooses a vertex, control point or primitive, in the stages that
  /// have several. \p Row chooses within an array.
  llvm::Value *load(ElementRef From, IndexValue Vertex = {},
                    IndexValue Row = {});
  void store(ElementRef To, llvm::Value *V, IndexValue Vertex = {},
             IndexValue Row = {});

  /// A part of a constant buffer, or of a structured one. There the path starts
  /// with the index of an element.
  llvm::Value *member(BoundResource Buffer, llvm::ArrayRef<MemberStep> Path);
  template <typename Text, IfText<Text> = 0>
  llvm::Value *member(BoundResource Buffer, const Text &Name) {
    return member(Buffer, {MemberStep(Name)});
  }
  void setMember(BoundResource Buffer, llvm::ArrayRef<MemberStep> Path,
                 llvm::Value *V);
  /// For atomic instructions on a part of a structured buffer.
  llvm::Value *memberPointer(BoundResource Buffer,
                             llvm::ArrayRef<MemberStep> Path);

  /// An element of a buffer or a texture, or the i32 at a byte of a raw buffer.
  /// \p Detail is a texture's mip level or sample.
  llvm::Value *load(BoundResource From, IndexValue Where,
                    IndexValue Detail = {});
  /// A \p T at a byte of a raw buffer, packed as in a structured one.
  llvm::Value *load(llvm::Type *T, BoundResource From, IndexValue Where);
  /// A raw buffer takes a value of any type that load() does.
  void store(BoundResource To, IndexValue Where, llvm::Value *V,
             IndexValue Sample = {});
  /// To an element of a buffer, or a byte of a raw one: for any load, store or
  /// atomic instruction.
  llvm::Value *pointer(BoundResource Buffer, IndexValue Where);
  /// Adds 1 or -1, and returns the lower of the two counts.
  llvm::Value *count(BoundResource Buffer, int Step = 1);
  llvm::Value *sample(BoundResource Texture, BoundResource Sampler,
                      llvm::Value *Where, const SampleOptions &Options = {});

  /// \p Payload is an alloca of a named struct.
  void traceRay(BoundResource Scene, const Ray &R, llvm::Value *Payload);
  /// Waits for the group's threads and their shared memory.
  void syncGroup();

  /// Repeats the code that \p Body builds until that leaves the loop. A wave
  /// operation on the way out sees only the threads that leave in the same
  /// turn.
  void loop(llvm::function_ref<void(LoopBuilder &)> Body);
  /// Each branch that does not end its block goes on after both.
  void ifThen(llvm::Value *Condition, llvm::function_ref<void()> Then,
              llvm::function_ref<void()> Else = nullptr);

  /// Any operation. A vector stands for neighbouring operands, such as ax, ay
  /// and az; an operation on single numbers is applied to each of its lanes. A
  /// null operand stands for undef, and a null overload is inferred.
  llvm::Value *call(OpCode Op, llvm::ArrayRef<llvm::Value *> Operands = {},
                    llvm::Type *Overload = nullptr);
  /// The resource as an operand of call().
  llvm::Value *handle(BoundResource R);

  /// The code that is built from now on, and its mistakes, are at this place in
  /// the source. Line 0 is no place. The container then has an ILDB part.
  void setLocation(llvm::StringRef File, uint32_t Line, uint32_t Column = 0);
  /// Has debuggers show \p V under \p Name, as a \p T or an array of them. It
  /// is a value, an alloca or shared memory, declared at the current location.
  void name(llvm::Value *V, llvm::StringRef Name, DataType T);

private:
  friend builder::Request;

  builder::Shader &Owner;
  EntryPoint *Within;
  llvm::Function &F;
  DXILOpBuilder Ops;
};

} // namespace dxilgen

#endif
