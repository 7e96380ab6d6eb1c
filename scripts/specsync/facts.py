"""What a revision of the specification says, spelt in the words of td/Schema.td."""

from dataclasses import dataclass, field

EXPERIMENTAL_TABLE = 0x8000

# In the order of DXIL's shader kinds.
STAGES = (
    "Pixel Vertex Geometry Hull Domain Compute Library RayGeneration Intersection AnyHit ClosestHit Miss Callable "
    "Mesh Amplification Node"
).split()
SCALARS = "F16 F32 F64 I1 I8 I16 I32 I64".split()

Model = tuple[int, int]
Arguments = tuple[str | int, ...]

RULE_CLASS = "ValidationRule"
# The classes whose records are plain rows: the file of td/spec/ for each, and how many arguments name a row.
ROW_CLASSES = {
    "IntegerConstant": ("Constants.td", 1),
    "RealConstant": ("Constants.td", 1),
    "TextConstant": ("Constants.td", 1),
    "SemanticName": ("Signatures.td", 1),
    "SignaturePoint": ("Signatures.td", 1),
    "SemanticTreatment": ("Signatures.td", 2),
    RULE_CLASS: ("Rules.td", 1),
}

# Records of these enums have DXC's names, as do those that operands name. The rest get a prefix that no operation or
# enum of a user's can have, so that an import never takes a name that a user has chosen.
UNPREFIXED_ENUMS = (
    "AtomicBinOpCode BarrierMode BarrierSemanticFlag ComponentType LinalgMatrixLayout MatrixLayout MemoryTypeFlag "
    "PackMode RayFlag RayQueryFlag ResourceClass UnpackMode"
).split()
ENUM_PREFIX = "dxil_"


class SyncError(Exception):
    """A reason to stop, worded for the user."""


@dataclass(frozen=True)
class Operand:
    name: str
    type: str
    constant: bool = False
    enum: str = ""
    maximum: int | None = None


@dataclass(frozen=True)
class Dimension:
    scalars: tuple[str, ...] = ()
    vectors: tuple[str, ...] = ()
    others: tuple[str, ...] = ()  # UserStruct and Object

    def names(self) -> list[str]:
        return [*self.scalars, *(f"vectors of {element}" for element in self.vectors), *self.others]

    def only_scalar(self) -> str | None:
        return self.scalars[0] if self.scalars and len(self.names()) == 1 else None


@dataclass
class Operation:
    name: str
    opcode: int
    op_class: str
    class_name: str = ""
    category: str = "Other"
    overloads: tuple[Dimension, ...] = ()
    result: str = "Void"
    operands: tuple[Operand, ...] = ()
    memory: str = "AnyMem"
    flags: tuple[str, ...] = ()
    stages: tuple[str, ...] = ()
    since: Model = (6, 0)
    translated_since: Model | None = None

    @property
    def released(self) -> bool:
        return self.opcode >> 16 != EXPERIMENTAL_TABLE


@dataclass
class Enum:
    cases: dict[str, int]
    is_flags: bool = False
    # Enumerators that are no value of their own: counts, bounds, masks and Invalid.
    markers: dict[str, int] = field(default_factory=dict)


@dataclass
class Spec:
    version: str = "none"
    commit: str = ""
    operations: dict[str, Operation] = field(default_factory=dict)
    reserved: dict[str, int] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    # Dropped names that the project's own records still use, each with its class in the schema.
    retired: dict[str, str] = field(default_factory=dict)
    has_stale_records: bool = False
    # For each of ROW_CLASSES, the arguments that name a row and those that follow.
    facts: dict[str, dict[Arguments, Arguments]] = field(default_factory=lambda: {name: {} for name in ROW_CLASSES})

    def add(self, row_class: str, *arguments: str | int) -> None:
        keys = ROW_CLASSES[row_class][1]
        self.facts[row_class][arguments[:keys]] = arguments[keys:]

    def enum_records(self) -> dict[str, str]:
        """The name of each enum's record."""
        plain = {*UNPREFIXED_ENUMS, *(operand.enum for op in self.operations.values() for operand in op.operands)}
        return {name: name if name in plain else ENUM_PREFIX + name for name in self.enums}


def spell_opcode(opcode: int) -> str:
    return f"0x{opcode:08X}" if opcode >> 16 else str(opcode)
