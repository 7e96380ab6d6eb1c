// What a Builder holds, and the steps that its calls are made of.
//
// Each call starts with begin() or beginCode(). Once it has failed, the steps
// add nothing and give stand-ins that are safe to use, so a call need not test
// for failure between them.

#ifndef DXILGEN_LIB_CORE_BUILD_STATE_H
#define DXILGEN_LIB_CORE_BUILD_STATE_H

#include "DebugInfo.h"
#include "Declare/Interface/LayoutSymbols.h"
#include "Declare/Interface/Rules.h"
#include "dxilgen/Core/Build/Builder.h"
#include "dxilgen/Core/Code/OpTypes.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <deque>
#include <set>

namespace dxilgen::build {

using code::BlockId;
using code::format;
using code::FunctionId;
using code::InstId;
using code::TypeClass;
using code::TypedValue;
using code::TypeId;
using spec::valueOf;

/// Never empty, where a step gives them.
using Lanes = std::vector<TypedValue>;

inline bool haveSameTypes(const Lanes &A, const Lanes &B) {
  return std::equal(
      A.begin(), A.end(), B.begin(), B.end(),
      [](TypedValue X, TypedValue Y) { return X.Type == Y.Type; });
}

/// The Id of every Ref that a wrong call returns. Those of good ones follow.
constexpr uint32_t PoisonId = 1, FirstId = 2;

struct BlockState {
  /// Once for each edge.
  std::vector<BlockId> Predecessors;
  /// The phis that get their operands when it is sealed, and their variables.
  std::vector<std::pair<InstId, uint32_t>> Incomplete;
  bool IsSealed = false, IsEntered = false;
};

/// An `if` or a loop that has not ended.
struct Construct {
  bool IsLoop;
  /// For an `if`: where the first branch ends up, and then both.
  BlockId Exit;
  BlockId Header = {}, Latch = {};
  /// Whether its `else` or its step has begun.
  bool IsInSecondPart = false;
  /// The variable that is true on the way out through the latch.
  uint32_t Leaves = 0;
  bool LeavesByLatch = false;
  uint64_t WaveCallsBefore = 0;
};

struct FunctionState {
  EntryPoint *Entry = nullptr;
  code::Pool<BlockId, BlockState> Blocks;
  /// The block that was entered last.
  BlockId Latest;
  /// The last of the allocas and handles at the start.
  InstId Prologue;
  /// The user's call that made each instruction.
  std::vector<const char *> Calls;
  /// What a variable holds at the end of a block so far, by both their numbers.
  std::unordered_map<uint64_t, code::Value> Definitions;
  /// The operands of the user's phis, which get them at the end.
  std::map<InstId, std::vector<code::Value>> Incoming;
  std::vector<Construct> Constructs;
  /// By the numbers of the resources that are no array.
  std::map<uint32_t, TypedValue> Handles;
  FunctionDebugInfo Debug;
};

struct DeclaredResource {
  ResourceDeclaration Given;
  ResourceRecord Record;
  /// What the symbol points to, and in a library its variable.
  TypeId Declared = {};
  code::VariableId Symbol = {};
  code::PropertyWords Properties = {};
  bool IsUsed = false;
};

/// A call that makes a handle. Its operands wait for the registers.
struct HandleCall {
  code::InstRef At;
  uint32_t Resource;
};

struct State : DeclarationContext {
  State(ShaderTarget Target, OperationSet Operations);

  //===--- Mistakes (State.cpp) ------------------------------------------===//

  /// These return whether the call can go on. The second needs an open block.
  bool begin(const char *Name);
  bool beginCode(const char *Name);
  /// Only a call's first mistake is kept. These return whether it has failed.
  bool fail(const code::Fault &Mistake);
  bool failWith(std::string_view Pattern, Span<code::Piece> Pieces);
  template <typename... Values>
  bool fail(const char *Pattern, const Values &...Arguments) {
    return failWith(Pattern, std::initializer_list<code::Piece>{Arguments...});
  }
  std::string describe(TypeId T) const;
  std::string describe(Span<TypedValue> Group) const;

  //===--- From the user's references and back (State.cpp) ---------------===//

  /// The position in a list of \p Count. Nothing, after a failure, if it is
  /// none.
  std::optional<uint32_t> find(uint32_t Id, size_t Count, const char *What);
  TypeId get(Type T);
  /// A type that a value can have.
  TypeId getData(Type T);
  Lanes get(Value V);
  TypedValue getOne(Value V);
  /// Exactly \p Count lanes of \p T. \p What names them in the error.
  Lanes expect(std::string_view What, Value V, TypeId T, uint32_t Count);
  TypedValue getIndex(std::string_view What, Value V) {
    return expect(What, V, I32, 1)[0];
  }
  BlockId get(Block B);

  template <typename T> T name(size_t Position) const {
    return {Failed ? PoisonId : uint32_t(Position) + FirstId};
  }
  Type give(TypeId T);
  /// \p ItemLanes is for an array that localArray() or groupShared() made.
  Value give(Span<TypedValue> Group, uint8_t ItemLanes = 0);
  Value give(TypedValue V) { return give(Span(&V, 1)); }
  Block give(FunctionId F, BlockId B);

  //===--- Instructions (Instructions.cpp) -------------------------------===//

  code::Body &body() { return M.Functions[Current].Code; }
  FunctionState &function() { return Functions[Current]; }
  /// The one that the current function's code serves. Null in a library's other
  /// functions.
  EntryPoint *getEntry() {
    return Info.isLibrary() ? function().Entry : &Entries[0];
  }
  bool isOpen();

  TypedValue constant(TypeId T, uint64_t Bits);
  TypedValue number(uint32_t Bits) { return constant(I32, Bits); }
  TypedValue undef(TypeId T) { return {M.Constants.getUndef(T), T}; }
  TypeId getScalar(DataType T);

  /// Appends to the current block, or to the prologue.
  TypedValue append(const code::Instruction &New, Span<TypedValue> Operands);
  /// The same, with the type that the operands give.
  TypedValue infer(code::Instruction New, Span<TypedValue> Operands);
  TypedValue infer(InstKind Kind, Span<TypedValue> Operands) {
    return infer({Kind, {}}, Operands);
  }
  TypedValue compare(Predicate Test, TypedValue A, TypedValue B);
  TypedValue cast(InstKind Kind, TypedValue V, TypeId To);
  TypedValue extract(TypedValue From, uint32_t Position);
  /// `Base + Index * Scale` of i32, with no instruction that constants make
  /// needless.
  TypedValue offset(TypedValue Base, TypedValue Index, uint32_t Scale = 1);
  TypedValue address(TypedValue Pointer, Span<TypedValue> Indices);
  TypedValue load(TypedValue Pointer);
  /// A bool is kept as an i32 in signatures and buffers.
  TypeId getStored(TypeId T) const { return T == I1 ? I32 : T; }
  TypedValue toStored(TypedValue V);
  TypedValue fromStored(TypedValue V, TypeId T);
  /// Gives \p V the metadata \p Name, with the value 1.
  void mark(TypedValue V, const char *Name);

  /// Takes exactly the operation's operands, with nothing for undef.
  /// (Operations.cpp)
  TypedValue call(OpCode Op, Span<TypedValue> Operands,
                  Span<TypeId> Overloads = {});
  /// The struct of a constant operand, such as %dx.types.ResBind.
  TypedValue getRecord(OpCode Op, unsigned Operand, Span<uint32_t> Fields);

  //===--- Control flow (ControlFlow.cpp, Variables.cpp) -----------------===//

  BlockId addBlock();
  void enter(BlockId B);
  void terminate(InstKind Kind, Span<TypedValue> Operands);
  InstId addPhi(BlockId B, TypeId T);
  uint32_t addVariable(TypedValue Initial);
  TypedValue read(uint32_t Number);
  void write(uint32_t Number, code::Value V);
  void seal(BlockId B);

  //===--- Resources (Resources.cpp) -------------------------------------===//

  /// After a failure, an empty one.
  DeclaredResource &get(Resource R);
  TypedValue getHandle(Resource R);

  struct StoredValue {
    code::Range Group;
    /// Nothing if all its lanes are constants.
    FunctionId Owner;
    uint8_t ItemLanes;
  };
  /// A declaration, with the handle of one element if it is an array.
  struct ResourceUse {
    uint32_t Declaration;
    Value Handle = {};
  };
  struct VariableGroup {
    FunctionId Owner;
    uint32_t First, Count;
  };

  OperationSet Operations;
  code::Module M;
  code::ModuleInfo Info;
  std::deque<EntryPoint> Entries;
  code::OpTypes Typing;
  LayoutSymbols Symbols;
  TypeId I1, I32, F32;
  code::MetadataId MarkNode;
  /// How deep each type nests.
  std::vector<uint8_t> Depths;
  std::map<std::string, TypeId> Structs, ResourceTypes;
  std::map<std::string, code::AttributeListId> AttributeLists;
  /// By their names, and for operations by the opcode and the overloads.
  std::map<std::string, code::Value> Globals;
  std::map<std::array<uint32_t, 1 + MaxOverloadDimensions>, FunctionId> Callees;

  code::Pool<FunctionId, FunctionState> Functions;
  code::Lists<TypedValue> Groups;
  std::vector<StoredValue> Values;
  std::vector<std::pair<FunctionId, BlockId>> Blocks;
  std::vector<VariableGroup> Variables;
  /// Of each variable's lanes.
  std::vector<TypeId> VariableTypes;
  std::deque<DeclaredResource> Resources;
  DeclaredResource NoResource{{"", spec::ResourceKind::Invalid}, {}};
  std::set<std::string> ResourceNames;
  std::vector<ResourceUse> ResourceUses;
  std::vector<HandleCall> HandleCalls;
  DebugState Debug;

  /// So that append() and call() seldom allocate.
  struct {
    std::vector<code::Value> Values;
    std::vector<TypeId> Overloads, Types;
    Lanes Arguments;
  } Spare;

  FunctionId Current;
  BlockId CurrentBlock;
  bool IsInPrologue = false, IsFast = false, IsFinished = false;
  uint64_t WaveCalls = 0;

  const char *Call = "", *OuterCall = nullptr;
  bool Failed = false;
  std::vector<code::Failure> Errors;
};

/// Calls \p Make with each lane of the operands. A scalar serves every lane.
Value forEachLane(State &S, Span<Value> Operands,
                  const std::function<TypedValue(Span<TypedValue>)> &Make);

void checkAddressSpace(State &S, uint32_t AddressSpace);
code::Linkage getLinkage(State &S, Scope Seen);
/// \p New holds a \p T.
TypedValue addGlobal(State &S, code::Variable New, TypeId T,
                     uint32_t AddressSpace);
/// Adds a function or a declaration to the module and to the state.
FunctionId addFunction(State &S, std::string Name, TypeId Signature);
/// Gives \p F these attributes besides its own.
void addAttributes(State &S, FunctionId F, Span<code::Attribute> More);

/// Gives the resources that are left their registers, records and symbols, and
/// fills in the calls that make their handles.
void bindResources(State &S, bool KeepsUnused);

// Builder::load and store, for typed resources.
Lanes loadTexel(State &S, Resource From, Value Where, Value Detail);
void storeTexel(State &S, Resource To, Value Where, Value V, Value Sample);
/// Appends \p Count lanes of \p T, and nothing up to \p Slots.
void addLanes(State &S, std::string_view What, Value V, TypeId T,
              unsigned Count, unsigned Slots, Lanes &Out);
/// 64-bit numbers from pairs of words, and back.
Lanes joinWords(State &S, const Lanes &Words, TypeId T);
Lanes splitWords(State &S, const Lanes &Numbers);

} // namespace dxilgen::build

#endif
