// DXIL's named structs. DXC's table names them but does not give their fields.

#ifndef DXILGEN_TYPES_TD
#define DXILGEN_TYPES_TD

include "Schema.td"

def Handle : Struct<"Handle", [PointerTo<I8>]>;
def HitObject : Struct<"HitObject", [PointerTo<I8>]>;
def NodeHandle : Struct<"NodeHandle", [PointerTo<I8>]>;
def NodeRecordHandle : Struct<"NodeRecordHandle", [PointerTo<I8>]>;

def Dimensions : Struct<"Dimensions", [I32, I32, I32, I32]>;
def NodeInfo : Struct<"NodeInfo", [I32, I32]>;
def NodeRecordInfo : Struct<"NodeRecordInfo", [I32, I32]>;
def ResBind : Struct<"ResBind", [I32, I32, I32, I8]>;
def ResourceProperties : Struct<"ResourceProperties", [I32, I32]>;
def SamplePos : Struct<"SamplePos", [F32, F32]>;

def DoubleHalves : Struct<"splitdouble", [I32, I32]>;
def FourI32 : Struct<"fouri32", [I32, I32, I32, I32]>;
def I32Carry : Struct<"i32c", [I32, I1]>;
def TwoI32 : Struct<"twoi32", [I32, I32]>;

// Used only by previews in earlier releases of DXC.
def MatrixRef : Struct<"MatrixRef", [PointerTo<I8>]>;
def WaveMatrix : Struct<"waveMatrix", [PointerTo<I8>]>;
def WaveMatrixProperties : Struct<"waveMatProps", [I8, I8, I32, I32]>;

#endif
