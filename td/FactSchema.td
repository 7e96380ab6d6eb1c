// The classes that describe the rest of DXIL: constants, resources, stages,
// signatures and shader flags. docs/reference/facts.md explains them.
//
// They name enumerators and constants by strings, which the generator checks,
// so that they take no name from the records of users.

//===--- What operations do with their operands ---------------------------===//

// `classes` are of ResourceClass. `kinds` are of ResourceKind; without any, the
// operand takes every kind that those classes have.
class ResourceAccess<list<OpRef> o, string operand_, string access_,
                     list<string> classes_, list<string> kinds_>
    : Refinement<o> {
  string operand = operand_;
  string access = access_;
  list<string> classes = classes_;
  list<string> kinds = kinds_;
}

// The resource's contents play no part.
class QueriesResource<list<OpRef> o, string operand, list<string> classes,
                      list<string> kinds = []>
    : ResourceAccess<o, operand, "query", classes, kinds>;
class ReadsResource<list<OpRef> o, string operand, list<string> classes,
                    list<string> kinds = []>
    : ResourceAccess<o, operand, "read", classes, kinds>;
class WritesResource<list<OpRef> o, string operand, list<string> kinds = []>
    : ResourceAccess<o, operand, "write", ["UAV"], kinds>;
class UpdatesResource<list<OpRef> o, string operand, list<string> kinds = []>
    : ResourceAccess<o, operand, "atomic", ["UAV"], kinds>;

class OperandRole<list<OpRef> o, list<string> operands_, string role_>
    : Refinement<o> {
  list<string> operands = operands_;
  string role = role_;
}

class ConstantOperand<list<OpRef> o, string operand_> : Refinement<o> {
  string operand = operand_;
}

//===--- Shader flags -----------------------------------------------------===//

class FlagImplication<string flag_> {
  // Of ShaderFlagBit.
  string flag = flag_;
  // Validators before 1.<sinceValidator> do not set the flag.
  int sinceValidator = 0;
}

// Without `overloads`, every overload implies the flag.
class ImpliesFlag<list<OpRef> o, string flag, list<Type> overloads_ = []>
    : Refinement<o>, FlagImplication<flag> {
  Overload overloads = Scalar<overloads_>;
  string condition = "always";
  list<string> operands = [];
}

// The same, if `when` holds for one of `subjects`.
class ImpliesFlagIf<list<OpRef> o, string flag, list<string> subjects,
                    string when, list<Type> overloads = []>
    : ImpliesFlag<o, flag, overloads> {
  let condition = when;
  let operands = subjects;
}

// For every operation with this trait: "wave", "feedback" and so on.
class TraitImpliesFlag<string trait_, string flag> : FlagImplication<flag> {
  string trait = trait_;
}

// For a scalar of this type, in any instruction.
class TypeImpliesFlag<BasicType type, string flag_> {
  string overload = type.name;
  string flag = flag_;
}

// For a resource of this ResourceKind, even one that no code uses.
class KindImpliesFlag<string kind_, string flag_> {
  string kind = kind_;
  string flag = flag_;
}

// For a plain instruction, by LLVM's name for it, with a scalar of this type.
class InstructionImpliesFlag<string instruction_, BasicType type, string flag_> {
  string instruction = instruction_;
  string overload = type.name;
  string flag = flag_;
}

// For a pointer into the address space that this IntegerConstant numbers.
class SpaceImpliesFlag<string space_, string flag_> {
  string space = space_;
  string flag = flag_;
}

// For a shader with more than `moreThan` UAVs that meet the conditions, from
// validator 1.<sinceValidator> to the one before 1.<untilValidator>.
class UAVsImplyFlag<string flag_, int sinceValidator_ = 0,
                    int untilValidator_ = 255> {
  string flag = flag_;
  int sinceValidator = sinceValidator_;
  int untilValidator = untilValidator_;
  // The flag is for each function that makes a handle of such a UAV.
  bit needsUse = false;
  // Every function has the flag too, not only the shader.
  bit marksFunctions = false;
  bit needsSamples = false;
  bit needsOrder = false;
  // Of ShaderKind. Without any, every stage.
  list<string> stages = [];
  int moreThan = 0;
  // An array counts once, not once for each of its registers.
  bit countsRecords = false;
}

// For code with the flag `cause` that runs in this stage.
class StageImpliesFlag<Stage s, string cause_, string flag_> {
  string stage = s.name;
  string cause = cause_;
  string flag = flag_;
}

// A flag without one of these follows from the shader, for every version.
class FlagRule<string flag_> {
  string flag = flag_;
  // It is the author's choice, and nothing implies it.
  bit isChoice = false;
  SM since = SM<6, 0>;
  int sinceValidator = 0;
}

// For an element of this SemanticKind, in a stage's "Input" or "Output".
class SemanticImpliesFlag<string semantic_, Stage s, string signature_,
                          string flag_, int sinceValidator_ = 0> {
  string semantic = semantic_;
  string stage = s.name;
  string signature = signature_;
  string flag = flag_;
  int sinceValidator = sinceValidator_;
}

// A shader with all of `flags` and none of `unless` needs the feature.
class FeatureRule<string feature_, list<string> flags_,
                  list<string> unless_ = []> {
  string feature = feature_;
  list<string> flags = flags_;
  list<string> unless = unless_;
  // Such flags describe one function, and never reach an entry point's.
  bit isPerFunction = false;
  // The first shader model that has the feature.
  SM since = SM<6, 0>;
}

//===--- Resources and stages ---------------------------------------------===//

class ResourceShape<string kind_, list<string> classes_, string listing_,
                    int coordinates_ = 0, int offsets_ = 0,
                    int gradients_ = 0> {
  string kind = kind_;
  list<string> classes = classes_;
  // The dimension in a listing's table of bindings.
  string listing = listing_;
  // An array's index is the last coordinate.
  int coordinates = coordinates_;
  int offsets = offsets_;
  int gradients = gradients_;
  bit isTyped = false;
  bit isArray = false;
  bit isFeedback = false;
  bit hasSamples = false;
  bit hasMips = false;
}

class StageRule<Stage s, string profile_, SM since_,
                list<string> requiredTags_ = []> {
  string stage = s.name;
  // As in !dx.shaderModel.
  string profile = profile_;
  SM since = since_;
  // Of EntryTag.
  list<string> requiredTags = requiredTags_;
  // Each names an IntegerConstant, if the stage has thread groups.
  string maxGroupX = "";
  string maxGroupY = "";
  string maxGroupZ = "";
  string maxGroupThreads = "";
  string maxGroupSharedBytes = "";
}

//===--- The parts of a container -----------------------------------------===//

class ComponentFormat<string type_, BasicType scalar, string hlsl_,
                      string signatureType_, string minPrecision_ = "Default",
                      string minHlsl_ = hlsl_> {
  // Of ComponentType.
  string component = type_;
  string overload = scalar.name;
  // HLSL's name with native 16-bit types, and without.
  string hlsl = hlsl_;
  string minHlsl = minHlsl_;
  // Of DxilProgramSigCompType and DxilProgramSigMinPrecision.
  string signatureType = signatureType_;
  string minPrecision = minPrecision_;
}

// A tessellation factor has one of these for each domain that takes it, with
// the number of its rows there.
class SystemValue<string semantic_, string value_, string domain_ = "Undefined",
                  int rows_ = 0> {
  string semantic = semantic_;
  string domain = domain_;
  // Of DxilProgramSigSemantic.
  string firstRow = value_;
  string laterRows = value_;
  int rows = rows_;
}

class SystemOperation<string semantic_, Op op> {
  string semantic = semantic_;
  string operation = !cast<string>(op);
}

class BindingType<string class_, string kind_, string type_, bit inRoot = true> {
  string resourceClass = class_;
  string kind = kind_;
  // Of PSVResourceType.
  string binding = type_;
  bit fitsRootDescriptor = inRoot;
}

//===--- What the validator demands ---------------------------------------===//
// A rule is the name of a ValidationRule, or empty if nothing is demanded.

// The operand "*" stands for all that have no record of their own.
class OperandDemand<string operation_, string operand_> {
  // Of OpCode.
  string operation = operation_;
  string operand = operand_;
  string constantRule = "";
  string definedRule = "";
  // Unless they are zero, a constant is below the one and a multiple of the other.
  int bound = 0;
  int multiple = 0;
  // Whether undef passes for a constant.
  bit takesUndefined = false;
}

// The classes and kinds are those of the operation's ResourceAccess.
class AccessDemand<string operation_, string classRule_, string kindRule_> {
  string operation = operation_;
  string classRule = classRule_;
  string kindRule = kindRule_;
  string samplerRule = "";
  // Its sampler is a comparison sampler.
  bit compares = false;
  // Its texture holds values that can be interpolated.
  bit filters = false;
  // It takes exactly the coordinates that its resource has.
  bit checksCoordinates = false;
  // From this model on, the texture that it filters may hold integers.
  SM integersSince = SM<6, 7>;
  // Its offsets are signed numbers of `offsetBits`, and constants before the
  // model `runTimeOffsetsSince`.
  bit limitsOffsets = false;
  int offsetBits = 4;
  SM runTimeOffsetsSince = SM<6, 7>;
}

class LaunchDemand<string operation_, list<string> launches_> {
  string operation = operation_;
  // Of NodeLaunchType.
  list<string> launches = launches_;
}

class NodeInput<string kind_, string launch_> {
  // Of NodeIOKind.
  string kind = kind_;
  string launch = launch_;
}

// Zero columns or indices stand for any number.
class SemanticDemand<string semantic_, list<string> types_, int columns_,
                     int indices_ = 1> {
  string semantic = semantic_;
  // Of ComponentType.
  list<string> types = types_;
  int columns = columns_;
  int indices = indices_;
}

//===--- LLVM's intrinsics for textures -----------------------------------===//

// The name follows "llvm.dx.resource.". After the texture, each argument is the
// "sampler", or fills the operands that have its role.
class TextureIntrinsic<string name_, Op op, list<string> roles> {
  string name = name_;
  string operation = !cast<string>(op);
  string arguments = !interleave(roles, " ");
  // The value of the i1 operand that no argument fills.
  bit isClamped = false;
}

//===--- Written by the importer ------------------------------------------===//

class NamedConstant<string name_> {
  string name = name_;
}

class IntegerConstant<string n, int value_> : NamedConstant<n> {
  int value = value_;
}

class TextConstant<string n, string value_> : NamedConstant<n> {
  string value = value_;
}

// TableGen has no such numbers.
class RealConstant<string n, string digits> : TextConstant<n, digits>;

class SemanticName<string kind_, string name_> {
  string kind = kind_;
  string name = name_;
}

class SignaturePoint<string point_, string related_, string stage_,
                     string packing_, string signature_> {
  string point = point_;
  string related = related_;
  string stage = stage_;
  string packing = packing_;
  string signature = signature_;
}

// A semantic without one of these at a point is not allowed there.
class SemanticTreatment<string semantic_, string point_, string treatment_,
                        int sinceMinor> {
  string semantic = semantic_;
  string point = point_;
  string treatment = treatment_;
  SM since = SM<6, sinceMinor>;
}

class ValidationRule<string name_> {
  string name = name_;
  // Its enumerator in RuleID.
  string id = !subst(".", "", name_);
}

// A check that the verifier makes beyond the validator's, or under a name that
// differs between revisions.
class OwnRule<string id_, string name_> {
  // Its enumerator in OwnRuleID.
  string id = id_;
  string name = name_;
  // Whether a shader that breaks it is still valid.
  bit isWarning = false;
}

// A struct that stands for one of HLSL's objects, by its name without "class." or
// "struct.". A name that ends in "<" or "." is the start of such names.
class ObjectType<string name_> {
  string name = name_;
}

// A stage that may come straight after another in a pipeline.
class StageLink<Stage before_, Stage after_> {
  string before = before_.name;
  string after = after_.name;
}
