// Builds a whole shader or library with no LLVM:
//
//   build::Builder B({{6, 6}, ShaderStage::Pixel});
//   auto UV = B.input("TEXCOORD", 0, types::Float2);
//   auto Color = B.output("SV_Target", 0, types::Float4);
//   auto Albedo = B.texture2D("Albedo", types::Float4);
//   auto Linear = B.sampler("Linear");
//   B.entry("main");
//   B.store(Color, B.sample(Albedo, Linear, B.load(UV)));
//   code::Result<std::string> Bytes = B.finish();
//
// A wrong call adds to errors(). What it returns may be passed to any other
// call, which then does nothing.

#ifndef DXILGEN_CORE_BUILD_BUILDER_H
#define DXILGEN_CORE_BUILD_BUILDER_H

#include "dxilgen/Core/Container/Container.h"
#include "dxilgen/Core/Declare/Interface.h"

namespace dxilgen::build {

using code::AtomicOp;
using code::InstKind;
using code::Predicate;
using code::Span;

/// Names something that one builder has made. The default is nothing.
template <typename Tag> struct Ref {
  uint32_t Id = 0;
  explicit operator bool() const { return Id; }
};

using Type = Ref<struct TypeTag>;
/// One value of DXIL's, or a group of them. A vector is a group of scalars, its
/// lanes. Where an operand is optional, nothing stands for undef.
using Value = Ref<struct ValueTag>;
using Variable = Ref<struct VariableTag>;
using Block = Ref<struct BlockTag>;
using Function = Ref<struct FunctionTag>;
using Resource = Ref<struct ResourceTag>;

using SampleOptions = BasicSampleOptions<Value>;

/// Who else sees a function or a variable. Only a library has the last two.
enum class Scope : uint8_t { Internal, Exported, Imported };

struct FinishOptions {
  ContainerOptions Container;
  /// Keeps the instructions and the resources that nothing uses.
  bool KeepsUnused = false;
};

struct State;

/// Declare/Interface.h has the calls that declare signatures, properties and
/// resources. The first two concern the entry point that was made or entered
/// last.
class Builder : public StageBuilder,
                public ResourceBuilder<Builder, Resource, std::string_view> {
public:
  explicit Builder(ShaderTarget Target, OperationSet Operations = {});
  Builder(const Builder &) = delete;
  Builder &operator=(const Builder &) = delete;
  ~Builder();

  /// The mistakes so far, in their order. After finish(), also the faults that
  /// it found.
  Span<code::Failure> errors() const;
  /// Adds one that the caller found, and gives the Id that wrong calls return.
  uint32_t report(std::string_view Cause);
  /// For a layer above this: errors name \p Call, which must outlive the
  /// builder, until it is null again.
  void nameCalls(const char *Call);
  /// Returns from each void function that is still open at its end, and drops
  /// what is unused. Then it computes what follows from the code, verifies, and
  /// gives a signed container or the first error.
  code::Result<std::string> finish(const FinishOptions &Options = {});

  //===--- The interface -------------------------------------------------===//

  /// The one entry point of a shader that is no library. Code now goes there.
  Function entry(std::string_view Name);
  /// An entry point of a library. Ray-tracing stages need their named structs,
  /// to which parameter() points.
  Function entry(std::string_view Name, ShaderStage Stage, Type Payload = {},
                 Type Attributes = {});
  /// Makes the patch constant function, whose code goes in firstBlock().
  Function setHull(HullState Hull);
  /// One of the flags that are choices, such as AllResourcesBound.
  void setFlag(spec::ShaderFlagBit Flag);
  /// In HLSL's form, as in "CBV(b0), DescriptorTable(SRV(t0))".
  void rootSignature(std::string_view Source);
  /// Of a library. A root signature needs its Source or its bytes.
  void subobject(Subobject New);
  /// Any resource. \p Symbol is the type that its source declared, with any
  /// arrays, for a library that passes the resource itself to functions.
  Resource resource(const ResourceDeclaration &D, Type Symbol = {});

  //===--- Types and constants -------------------------------------------===//

  /// The scalar of \p T, whatever its count is.
  Type scalarType(DataType T);
  Type voidType();
  Type integerType(unsigned Width);
  /// DXIL's own vector, for shader model 6.9 and for the functions of a
  /// library.
  Type vectorType(Type Scalar, uint32_t Count);
  Type arrayType(Type Element, uint64_t Count);
  Type pointerType(Type Pointee, uint32_t AddressSpace = 0);
  /// One name stands for one list of members.
  Type structType(std::string_view Name, Span<Type> Members);
  /// Of the first lane.
  Type typeOf(Value V);

  Value i32(uint32_t Number);
  Value f32(float Number);
  Value boolean(bool Truth);
  /// An integer, or a float with these bits.
  Value constant(Type T, uint64_t Bits);
  /// The nearest half, float or double.
  Value real(Type T, double Number);
  Value undef(Type T);
  Value zero(Type T);
  /// An array, a struct or one of DXIL's own vectors, of constants.
  Value aggregate(Type T, Span<Value> Members);

  //===--- Groups --------------------------------------------------------===//

  /// Joins the lanes of all the parts.
  Value group(Span<Value> Parts);
  uint32_t countLanes(Value V);
  Value lanes(Value V, uint32_t First, uint32_t Count = 1);
  /// A group as one of DXIL's own vectors, and back.
  Value pack(Value Group);
  Value unpack(Value Vector);

  //===--- Arithmetic ----------------------------------------------------===//
  // These work on each lane, and a scalar serves every lane.

  /// From now on, drivers may reorder arithmetic on floats, as in HLSL. By
  /// default it is exact.
  void setFastMath(bool IsFast);
  /// Has drivers compute a call of an operation exactly.
  void markPrecise(Value Call);

  Value binary(InstKind Kind, Value A, Value B);
  /// Of integers or of floats.
  Value add(Value A, Value B);
  Value sub(Value A, Value B);
  Value mul(Value A, Value B);
  Value compare(Predicate Test, Value A, Value B);
  Value cast(InstKind Kind, Value V, Type To);
  Value select(Value Condition, Value IfTrue, Value IfFalse);

  /// A member of a struct or an array, or a lane of one of DXIL's own vectors.
  Value extract(Value From, uint32_t Position);
  Value insert(Value Into, uint32_t Position, Value V);
  /// ExtractElement, InsertElement, ShuffleVector or CmpXchg, with LLVM's
  /// operands.
  Value instruction(InstKind Kind, Span<Value> Operands);

  //===--- Operations ----------------------------------------------------===//

  /// A group stands for neighbouring operands, such as ax, ay and az; an
  /// operation on single numbers is applied to each of its lanes. An i32
  /// constant serves for a narrower operand. An overload that is nothing is
  /// inferred.
  Value call(OpCode Op, Span<Value> Operands = {}, Span<Type> Overloads = {});

  // create<Op> for each operation. It takes a type for each dimension that the
  // operands do not settle, and then the operands.
#define DXIL_OP_CORE_FUNCTIONS
#include "dxilgen/Generated/DXILOpBuilder.inc"

  /// Waits for the group's threads and their shared memory.
  void syncGroup();

  //===--- Signatures and resources --------------------------------------===//

  /// \p Vertex chooses a vertex, control point or primitive, in the stages that
  /// have several. \p Row chooses within an array.
  Value load(ElementRef From, Value Vertex = {}, Value Row = {});
  void store(ElementRef To, Value V, Value Vertex = {}, Value Row = {});

  /// An element of an array of resources, or of the heap. Its handle is made
  /// here.
  Resource at(Resource Array, Value Index, bool IsNonUniform = false);
  /// As an operand of call().
  Value handle(Resource R);

  /// An element of a buffer or a texture, or the i32 at a byte of a raw buffer.
  /// \p Detail is a texture's mip level or sample.
  Value load(Resource From, Value Where, Value Detail = {});
  /// At a byte of a raw buffer.
  Value load(DataType T, Resource From, Value Where);
  void store(Resource To, Value Where, Value V, Value Sample = {});
  /// A part of a constant or structured buffer, as in "Lights[].Color" or
  /// "Turn[2]". Each "[]" takes the next of \p Indices. In a structured buffer
  /// the path starts with an index. A struct, an array or a matrix is the group
  /// of all its scalars.
  Value member(Resource Buffer, std::string_view Path,
               Span<Value> Indices = {});
  void setMember(Resource Buffer, std::string_view Path, Span<Value> Indices,
                 Value V);
  /// Gives the old value. \p Member is a path within a structured element.
  Value atomic(enums::AtomicBinOpCode Op, Resource R, Value Where, Value V,
               std::string_view Member = {});
  /// Adds 1 or -1, and returns the lower of the two counts.
  Value count(Resource Buffer, int Step = 1);
  Value sample(Resource Texture, Resource Sampler, Value Where,
               const SampleOptions &Options = {});

  /// A new handle with no annotation, for a front end that adds its own. \p
  /// Index counts from the start of an array.
  Value plainHandle(Resource R, Value Index = {}, bool IsNonUniform = false);
  /// In a library, the pointer from which CreateHandleForLib's operand is
  /// loaded.
  Value symbol(Resource R);

  /// The annotated handles of a node's input, of one of its outputs, and of new
  /// records for that. \p Index is for an array of outputs.
  Value nodeInput();
  Value nodeOutput(uint32_t Number, Value Index = {});
  Value outputRecords(uint32_t Number, Value Count, bool IsPerThread,
                      Value Index = {});

  //===--- Memory --------------------------------------------------------===//

  /// Arrays of \p Count scalars or vectors, which are kept as scalars.
  Value localArray(DataType Item, uint32_t Count);
  Value groupShared(std::string_view Name, DataType Item, uint32_t Count);
  Value loadItem(Value Array, Value Index);
  void storeItem(Value Array, Value Index, Value V);
  /// A pointer for each lane.
  Value itemAddress(Value Array, Value Index);

  /// These give a pointer to one \p T.
  Value local(Type T);
  Value global(std::string_view Name, Type T, uint32_t AddressSpace,
               Value Contents = {}, bool IsConstant = false,
               Scope Seen = Scope::Internal);
  /// As LLVM's getelementptr, whose first index steps over whole pointees.
  Value address(Value Pointer, Span<Value> Indices);
  Value load(Value Pointer);
  void store(Value Pointer, Value V);
  /// On shared memory. It gives the old value.
  Value atomic(AtomicOp Op, Value Pointer, Value V);

  //===--- Functions and blocks ------------------------------------------===//

  /// Its code goes in firstBlock(). Few drivers take calls outside a library.
  Function function(std::string_view Name, Type Result, Span<Type> Parameters,
                    Scope Seen = Scope::Internal);
  /// Such as "fp32-denorm-mode" and "ftz".
  void addAttribute(Function F, std::string_view Key,
                    std::string_view Text = {});
  Block firstBlock(Function F);
  /// Of the current function.
  Value parameter(uint32_t Position);
  /// Each lane is an argument.
  Value call(Function Callee, Span<Value> Arguments = {});

  /// A new block of the current function.
  Block block();
  /// Code now goes at the end of \p B, which may be of any function.
  void enter(Block B);
  Block currentBlock();
  /// Whether the current block still lacks a branch or a return.
  bool isOpen() const;

  void branch(Block Target);
  void branchIf(Value Condition, Block IfTrue, Block IfFalse);
  /// There is a block for each of the constants in \p Cases.
  void branchOn(Value Number, Block Default, Span<Value> Cases,
                Span<Block> Targets);
  void ret(Value V = {});
  void unreachable();

  /// It goes at the start of the current block. Variables need none of this.
  Value phi(Type T);
  void addIncoming(Value Phi, Value V, Block From);

  //===--- Variables and structured control flow -------------------------===//

  /// It holds values like \p Initial, and becomes phis.
  Variable variable(Value Initial);
  Value get(Variable V);
  void set(Variable V, Value New);
  /// Promises that no more branches will go to \p B. A constant that a variable
  /// holds is then a constant there too. finish() seals the rest.
  void seal(Block B);

  /// Each branch that does not end its block goes on after endIf().
  void beginIf(Value Condition);
  void beginElse();
  void endIf();

  /// The code up to endLoop() repeats until it leaves. That after beginStep()
  /// ends each turn, even after next().
  void beginLoop();
  void beginStep();
  void endLoop();
  /// `break` and `continue`. Each ends the current block. A wave operation on
  /// the way out sees only the threads that leave in the same turn.
  void leave();
  void next();
  void leaveIf(Value Condition);

  template <typename Body> void ifThen(Value Condition, Body Then) {
    beginIf(Condition);
    Then();
    endIf();
  }
  template <typename Body, typename Other>
  void ifThen(Value Condition, Body Then, Other Else) {
    ifThen(Condition, [&] {
      Then();
      beginElse();
      Else();
    });
  }
  template <typename Body> void loop(Body Turn) {
    beginLoop();
    Turn();
    endLoop();
  }

  //===--- Debug information ---------------------------------------------===//

  /// The code that is built from now on, and its mistakes, are at this place in
  /// the source. Line 0 is no place. The container then has an ILDB part.
  void setLocation(std::string_view File, uint32_t Line, uint32_t Column = 0);
  /// Embeds a file's text for debuggers. The first is the main file.
  void embedSource(std::string_view File, std::string_view Text);
  /// A variable that debuggers show under \p Name, as a \p T or an array of
  /// them. It is declared at the current location.
  Variable variable(Value Initial, std::string_view Name, DataType T);
  /// The same for a value that never changes, or for an array from localArray()
  /// or groupShared().
  void name(Value V, std::string_view Name, DataType T);

private:
  friend ResourceBuilder;
  Resource declare(const char *Call, const ResourceDeclaration &D,
                   Type Symbol = {});

  std::unique_ptr<State> Self;
};

} // namespace dxilgen::build

#endif
