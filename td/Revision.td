// The facts that hold for DXC's release alone. preview/Revision.td takes this file's place for its main branch.

def : Summary<IsDebuggerPresent, "Whether a debugger is watching the shader.">;

def : OperandEnum<dxilMatrixAccesses, "layout", LinalgMatrixLayout, Open>;
def : OperandEnum<[LinAlgMatVecMulAdd], "biasInterpretation", ComponentType, Open>;

def : OwnRule<"MatrixCopyScope", dxil_InstrLinAlgMatrixScopeNotAllowed.name>;
def : OwnRule<"MatrixCopyShape", dxil_InstrLinAlgMatrixDimMismatch.name>;
