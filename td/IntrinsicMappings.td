// LLVM intrinsics that lower to one operation.

def : IntrinsicMapping<"sin", 1, Sin>;
def : IntrinsicMapping<"cos", 1, Cos>;
def : IntrinsicMapping<"dx_wave_reduce_max", 1, WaveActiveOp, [Arg<0>, Imm<3>, Imm<0>]>;
