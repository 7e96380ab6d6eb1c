// The classes that describe DXIL operations. docs/guides/records.md explains them.

#ifndef DXILGEN_SCHEMA_TD
#define DXILGEN_SCHEMA_TD

//===--- Shader models and stages -----------------------------------------===//

class SM<int major_, int minor_> {
  int major = major_;
  int minor = minor_;
}

// As a `since` or an `until`: no bound on that side.
def NoLimit : SM<0, 0>;

class Stage<string name_> {
  string name = name_;
}

foreach name = ["Pixel", "Vertex", "Geometry", "Hull", "Domain", "Compute",
                "Library", "RayGeneration", "Intersection", "AnyHit",
                "ClosestHit", "Miss", "Callable", "Mesh", "Amplification",
                "Node"] in
  def name : Stage<!tolower(name)>;

//===--- Types ------------------------------------------------------------===//

// A type, or a type with rules on its value.
class Operand;
class Type : Operand;

// LLVM's integers have no sign: `isUnsigned` only informs the reader.
class BasicType<string name_, bit isUnsigned_ = false> : Type {
  string name = name_;
  bit isUnsigned = isUnsigned_;
}

def Void : BasicType<"void">;
def F16 : BasicType<"f16">;
def F32 : BasicType<"f32">;
def F64 : BasicType<"f64">;
def I1 : BasicType<"i1">;
foreach width = [8, 16, 32, 64] in {
  def I # width : BasicType<"i" # width>;
  def U # width : BasicType<"i" # width, true>;
}

// The type that a call chooses for one overload dimension.
class OverloadType<int dimension_> : Type {
  int dimension = dimension_;
}

foreach dimension = 0...3 in
  def T # dimension : OverloadType<dimension>;

// %dx.types.<name>
class Struct<string name_, list<Type> fields_> : Type {
  string name = name_;
  list<Type> fields = fields_;
}

class PointerTo<Type element_, int addressSpace_ = 0> : Type {
  Type element = element_;
  int addressSpace = addressSpace_;
}

class VectorOf<Type element_, int length_> : Type {
  Type element = element_;
  int length = length_;
}

class DerivedType<OverloadType source_> : Type {
  OverloadType source = source_;
}

// Four values of a scalar overload, or one vector, and a status word.
class ResRet<OverloadType t> : DerivedType<t>;
// One 16-byte row of a constant buffer. Its length follows the precision mode.
class CBufRet<OverloadType t> : DerivedType<t>;
// %dx.types.four<overload>
class FourOf<OverloadType t> : DerivedType<t>;
// A vector overload's element; a scalar overload itself.
class ElementOf<OverloadType t> : DerivedType<t>;
// As many of `element` as the overload has elements.
class SameShape<OverloadType t, Type element_> : DerivedType<t> {
  Type element = element_;
}

//===--- Rules on an operand's value --------------------------------------===//

class EnumRef;

class Case<string name_, int value_> {
  string name = name_;
  int value = value_;
}

class Enum<list<Case> cases_> : EnumRef {
  list<Case> cases = cases_;
  // Whether cases can be combined with `|`.
  bit isFlags = false;
  // Enumerators that are no value of their own: counts, masks and Invalid.
  list<Case> markers = [];
  bit inSpec = false;
}

class OperandRule<Operand operand_> : Operand {
  Operand operand = operand_;
}

class Const<Operand o> : OperandRule<o>;

// OneOf and InRange bind constants only: combine them with Const to forbid
// run-time values.
class OneOf<Operand o, EnumRef values_> : OperandRule<o> {
  EnumRef values = values_;
}

class InRange<Operand o, int min_, int max_> : OperandRule<o> {
  int min = min_;
  int max = max_;
}

//===--- Overloads --------------------------------------------------------===//

// Some of the types that one dimension takes. `until` is the first model
// without them.
class Overload<list<Type> types_, SM since_, SM until_> {
  list<Type> types = types_;
  SM since = since_;
  SM until = until_;
}

class Scalar<list<Type> t, SM from = NoLimit, SM to = NoLimit>
    : Overload<t, from, to>;
// DXIL has had vectors since shader model 6.9.
class Vector<list<Type> t, SM from = SM<6, 9>, SM to = NoLimit>
    : Overload<t, from, to>;
// A pointer to any named struct.
def UserStruct : Overload<[], NoLimit, NoLimit>;
// Any named struct, by value.
def Object : Overload<[], NoLimit, NoLimit>;

//===--- Operations -------------------------------------------------------===//

class Memory;
def AnyMem : Memory;
def ArgMem : Memory;
def ReadMem : Memory;
def NoMem : Memory;

def ins;

class OpRef;

// Calls go to dx.op.<opClass>, with a suffix for each overload dimension.
class Op<int opcode_, string opClass_> : OpRef {
  int opcode = opcode_;
  string opClass = opClass_;
  // The OpCodeClass enumerator, if not `opClass` with a capital.
  string className = "";
  string category = "Other";
  string summary = "";

  list<list<Overload>> overloads = [];
  Type result = Void;
  // Without the opcode.
  dag operands = (ins);

  Memory memory = AnyMem;
  bit noDuplicate = false;
  bit noReturn = false;

  bit isWave = false;
  bit isDerivative = false;
  bit isGradient = false;
  bit isFeedback = false;
  bit isBarrier = false;
  // Implied by isWave, isGradient and isBarrier.
  bit isConvergent = false;
  bit needsUniformInputs = false;

  // Empty for every stage.
  list<Stage> stages = [];
  SM since = SM<6, 0>;
  // The first model without the operation.
  SM until = NoLimit;
  // The first model that a linker can translate the operation to.
  SM translatedSince = NoLimit;

  // Set by the importer. Every other operation belongs to an extension.
  bit inSpec = false;
}

// An opcode that no operation may take.
class Reserved<int opcode_> {
  int opcode = opcode_;
}

//===--- Facts about operations that another file defines -----------------===//

class Refinement<list<OpRef> ops_> {
  list<OpRef> ops = ops_;
}

class Summary<OpRef op, string text_> : Refinement<[op]> {
  string text = text_;
}

class RemovedIn<list<OpRef> o, SM until_> : Refinement<o> {
  SM until = until_;
}

class NotInLibraries<list<OpRef> o> : Refinement<o>;

// Narrows the models of overloads that the operations have.
class OverloadModels<list<OpRef> o, Overload overload_, int dimension_ = 0>
    : Refinement<o> {
  Overload overload = overload_;
  int dimension = dimension_;
}

class StageLimit<list<Stage> stages_, SM since_, SM until_> {
  list<Stage> stages = stages_;
  SM since = since_;
  SM until = until_;
}

// Narrows the models of stages that the operations have.
class StageModels<list<OpRef> o, list<Stage> s, SM from, SM to = NoLimit>
    : Refinement<o>, StageLimit<s, from, to>;

// The same for every operation with isGradient.
class GradientStageModels<list<Stage> s, SM from, SM to = NoLimit>
    : StageLimit<s, from, to>;

// An enum that is not closed names values without forbidding others.
class OperandEnum<list<OpRef> o, string operand_, EnumRef values_,
                  bit isClosed_ = true> : Refinement<o> {
  string operand = operand_;
  EnumRef values = values_;
  bit isClosed = isClosed_;
}

class OperandRange<list<OpRef> o, string operand_, int min_, int max_>
    : Refinement<o> {
  string operand = operand_;
  int min = min_;
  int max = max_;
}

//===--- LLVM intrinsics that are one operation ---------------------------===//

class MappedOperand<int value_> {
  int value = value_;
}

class Arg<int index> : MappedOperand<index>;
class Imm<int constant> : MappedOperand<constant>;

// `intrinsic` is spelled as an enumerator of llvm::Intrinsic, though LLVM need
// not have it. Without `operands`, the arguments pass in order.
class IntrinsicMapping<string intrinsic_, int numArgs_, OpRef op,
                       list<MappedOperand> operands_ = []> : Refinement<[op]> {
  string intrinsic = intrinsic_;
  int numArgs = numArgs_;
  list<MappedOperand> operands = operands_;
  // The LLVM that dxilgen's lowering is built on lacks the intrinsic.
  bit isNewer = false;
}

//===--- Written by the importer ------------------------------------------===//

class SpecRevision<string version_, string commit_> {
  string version = version_;
  string commit = commit_;
  // The import made refinements stale. They are skipped with a warning, so that
  // the project builds while they are mended.
  bit hasStaleRecords = false;
}

// Names that the specification has dropped and refinements still use.
class RetiredOp : OpRef;
class RetiredEnum : EnumRef;

include "FactSchema.td"

#endif
