// The facts that hold for DXC's main branch alone.

def : Summary<IsDebuggingEnabled, "Whether debugging is on for the shader at this moment.">;

def : OperandEnum<dxilMatrixAccesses, "layout", MatrixLayout, Open>;
def : OperandEnum<[LinAlgMatrixAccumulateToMemory], "targetType", ComponentType, Open>;

def : OwnRule<"MatrixCopyScope", dxil_InstrLinAlgMatrixScopeMismatch2.name>;
def : OwnRule<"MatrixCopyShape", dxil_InstrLinAlgMatrix2PartsMustMatch.name>;
