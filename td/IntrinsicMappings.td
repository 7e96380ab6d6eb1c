// LLVM intrinsics that lower to one operation for each lane. The lowering
// expands the others, and the overloads that an operation lacks.

// Floating point
def : IntrinsicMapping<"fabs", 1, FAbs>;
def : IntrinsicMapping<"dx_saturate", 1, Saturate>;
def : IntrinsicMapping<"dx_isnan", 1, IsNaN>;
def : IntrinsicMapping<"dx_isinf", 1, IsInf>;
def : IntrinsicMapping<"cos", 1, Cos>;
def : IntrinsicMapping<"sin", 1, Sin>;
def : IntrinsicMapping<"tan", 1, Tan>;
def : IntrinsicMapping<"acos", 1, Acos>;
def : IntrinsicMapping<"asin", 1, Asin>;
def : IntrinsicMapping<"atan", 1, Atan>;
def : IntrinsicMapping<"cosh", 1, Hcos>;
def : IntrinsicMapping<"sinh", 1, Hsin>;
def : IntrinsicMapping<"tanh", 1, Htan>;
def : IntrinsicMapping<"exp2", 1, Exp>;
def : IntrinsicMapping<"dx_frac", 1, Frc>;
def : IntrinsicMapping<"log2", 1, Log>;
def : IntrinsicMapping<"sqrt", 1, Sqrt>;
def : IntrinsicMapping<"dx_rsqrt", 1, Rsqrt>;
def : IntrinsicMapping<"roundeven", 1, Round_ne>;
def : IntrinsicMapping<"rint", 1, Round_ne>;
def : IntrinsicMapping<"nearbyint", 1, Round_ne>;
def : IntrinsicMapping<"floor", 1, Round_ni>;
def : IntrinsicMapping<"ceil", 1, Round_pi>;
def : IntrinsicMapping<"trunc", 1, Round_z>;
def : IntrinsicMapping<"maxnum", 2, FMax>;
def : IntrinsicMapping<"minnum", 2, FMin>;
def : IntrinsicMapping<"fmuladd", 3, FMad>;
def : IntrinsicMapping<"fma", 3, Fma>;
def : IntrinsicMapping<"dx_asdouble", 2, MakeDouble>;
def : IntrinsicMapping<"dx_splitdouble", 1, SplitDouble>;
def : IntrinsicMapping<"dx_legacyf16tof32", 1, LegacyF16ToF32>;

// Integers
def : IntrinsicMapping<"bitreverse", 1, Bfrev>;
def : IntrinsicMapping<"dx_firstbitlow", 1, FirstbitLo>;
def : IntrinsicMapping<"dx_firstbituhigh", 1, FirstbitHi>;
def : IntrinsicMapping<"dx_firstbitshigh", 1, FirstbitSHi>;
def : IntrinsicMapping<"smax", 2, IMax>;
def : IntrinsicMapping<"smin", 2, IMin>;
def : IntrinsicMapping<"umax", 2, UMax>;
def : IntrinsicMapping<"umin", 2, UMin>;
def : IntrinsicMapping<"dx_imad", 3, IMad>;
def : IntrinsicMapping<"dx_umad", 3, UMad>;

// Dot products
def : IntrinsicMapping<"dx_dot2", 4, Dot2>;
def : IntrinsicMapping<"dx_dot3", 6, Dot3>;
def : IntrinsicMapping<"dx_dot4", 8, Dot4>;
def : IntrinsicMapping<"dx_dot2add", 5, Dot2AddHalf>;
def : IntrinsicMapping<"dx_dot4add_i8packed", 3, Dot4AddI8Packed>;
def : IntrinsicMapping<"dx_dot4add_u8packed", 3, Dot4AddU8Packed>;

// Threads
def : IntrinsicMapping<"dx_thread_id", 1, ThreadId>;
def : IntrinsicMapping<"dx_group_id", 1, GroupId>;
def : IntrinsicMapping<"dx_thread_id_in_group", 1, ThreadIdInGroup>;
def : IntrinsicMapping<"dx_flattened_thread_id_in_group", 0, FlattenedThreadIdInGroup>;

// Barriers. A mode is the sum of 1 to wait for the group, 2 to fence UAVs and 8
// to fence shared memory.
def : IntrinsicMapping<"dx_group_memory_barrier_with_group_sync", 0, Barrier, [Imm<9>]>;

// Pixels
def : IntrinsicMapping<"dx_discard", 1, Discard>;
def : IntrinsicMapping<"dx_ddx_coarse", 1, DerivCoarseX>;
def : IntrinsicMapping<"dx_ddy_coarse", 1, DerivCoarseY>;
def : IntrinsicMapping<"dx_ddx_fine", 1, DerivFineX>;
def : IntrinsicMapping<"dx_ddy_fine", 1, DerivFineY>;

// Waves. WaveActiveOp's constants are a WaveOpKind and a SignedOpKind.
def : IntrinsicMapping<"dx_wave_is_first_lane", 0, WaveIsFirstLane>;
def : IntrinsicMapping<"dx_wave_getlaneindex", 0, WaveGetLaneIndex>;
def : IntrinsicMapping<"dx_wave_get_lane_count", 0, WaveGetLaneCount>;
def : IntrinsicMapping<"dx_wave_any", 1, WaveAnyTrue>;
def : IntrinsicMapping<"dx_wave_all", 1, WaveAllTrue>;
def : IntrinsicMapping<"dx_wave_ballot", 1, WaveActiveBallot>;
def : IntrinsicMapping<"dx_wave_readlane", 2, WaveReadLaneAt>;
def : IntrinsicMapping<"dx_wave_active_countbits", 1, WaveAllBitCount>;
def : IntrinsicMapping<"dx_wave_reduce_sum", 1, WaveActiveOp, [Arg<0>, Imm<0>, Imm<0>]>;
def : IntrinsicMapping<"dx_wave_reduce_usum", 1, WaveActiveOp, [Arg<0>, Imm<0>, Imm<1>]>;
def : IntrinsicMapping<"dx_wave_reduce_min", 1, WaveActiveOp, [Arg<0>, Imm<2>, Imm<0>]>;
def : IntrinsicMapping<"dx_wave_reduce_umin", 1, WaveActiveOp, [Arg<0>, Imm<2>, Imm<1>]>;
def : IntrinsicMapping<"dx_wave_reduce_max", 1, WaveActiveOp, [Arg<0>, Imm<3>, Imm<0>]>;
def : IntrinsicMapping<"dx_wave_reduce_umax", 1, WaveActiveOp, [Arg<0>, Imm<3>, Imm<1>]>;

// LLVM 22 has no enumerators for these, so they are known by their names.
let isNewer = true in {
  def : IntrinsicMapping<"dx_legacyf32tof16", 1, LegacyF32ToF16>;
  def : IntrinsicMapping<"dx_imul", 2, IMul>;
  def : IntrinsicMapping<"dx_umul", 2, UMul>;
  def : IntrinsicMapping<"dx_group_memory_barrier", 0, Barrier, [Imm<8>]>;
  def : IntrinsicMapping<"dx_device_memory_barrier", 0, Barrier, [Imm<2>]>;
  def : IntrinsicMapping<"dx_device_memory_barrier_with_group_sync", 0, Barrier, [Imm<3>]>;
  def : IntrinsicMapping<"dx_all_memory_barrier", 0, Barrier, [Imm<10>]>;
  def : IntrinsicMapping<"dx_all_memory_barrier_with_group_sync", 0, Barrier, [Imm<11>]>;
  def : IntrinsicMapping<"dx_wave_product", 1, WaveActiveOp, [Arg<0>, Imm<1>, Imm<0>]>;
  def : IntrinsicMapping<"dx_wave_uproduct", 1, WaveActiveOp, [Arg<0>, Imm<1>, Imm<1>]>;
  def : IntrinsicMapping<"dx_wave_all_equal", 1, WaveActiveAllEqual>;
  def : IntrinsicMapping<"dx_wave_reduce_and", 1, WaveActiveBit, [Arg<0>, Imm<0>]>;
  def : IntrinsicMapping<"dx_wave_reduce_or", 1, WaveActiveBit, [Arg<0>, Imm<1>]>;
  def : IntrinsicMapping<"dx_wave_reduce_xor", 1, WaveActiveBit, [Arg<0>, Imm<2>]>;
  def : IntrinsicMapping<"dx_wave_prefix_bit_count", 1, WavePrefixBitCount>;
  def : IntrinsicMapping<"dx_wave_prefix_sum", 1, WavePrefixOp, [Arg<0>, Imm<0>, Imm<0>]>;
  def : IntrinsicMapping<"dx_wave_prefix_usum", 1, WavePrefixOp, [Arg<0>, Imm<0>, Imm<1>]>;
  def : IntrinsicMapping<"dx_wave_prefix_product", 1, WavePrefixOp, [Arg<0>, Imm<1>, Imm<0>]>;
  def : IntrinsicMapping<"dx_wave_prefix_uproduct", 1, WavePrefixOp, [Arg<0>, Imm<1>, Imm<1>]>;
  def : IntrinsicMapping<"dx_quad_read_across_x", 1, QuadOp, [Arg<0>, Imm<0>]>;
  def : IntrinsicMapping<"dx_quad_read_across_y", 1, QuadOp, [Arg<0>, Imm<1>]>;
  def : IntrinsicMapping<"dx_quad_read_across_diagonal", 1, QuadOp, [Arg<0>, Imm<2>]>;
}

// Textures. These are newer than LLVM 22 too.
foreach clamp = [[]<string>, ["clamp"]] in {
  defvar suffix = !if(!empty(clamp), "", ".clamp");
  def : TextureIntrinsic<"sample" # suffix, Sample, !listconcat(["sampler", "coordinate", "offset"], clamp)>;
  def : TextureIntrinsic<"samplebias" # suffix, SampleBias,
                         !listconcat(["sampler", "coordinate", "bias", "offset"], clamp)>;
  def : TextureIntrinsic<"samplegrad" # suffix, SampleGrad,
                         !listconcat(["sampler", "coordinate", "gradient_x", "gradient_y", "offset"], clamp)>;
  def : TextureIntrinsic<"samplecmp" # suffix, SampleCmp,
                         !listconcat(["sampler", "coordinate", "reference", "offset"], clamp)>;
}
def : TextureIntrinsic<"samplelevel", SampleLevel, ["sampler", "coordinate", "level", "offset"]>;
def : TextureIntrinsic<"samplecmplevelzero", SampleCmpLevelZero, ["sampler", "coordinate", "reference", "offset"]>;
def : TextureIntrinsic<"gather", TextureGather, ["sampler", "coordinate", "channel", "offset"]>;
def : TextureIntrinsic<"gather.cmp", TextureGatherCmp, ["sampler", "coordinate", "reference", "channel", "offset"]>;
let isClamped = true in
def : TextureIntrinsic<"calculate.lod", CalculateLOD, ["sampler", "coordinate"]>;
def : TextureIntrinsic<"calculate.lod.unclamped", CalculateLOD, ["sampler", "coordinate"]>;
def : TextureIntrinsic<"load.level", TextureLoad, ["coordinate", "level", "offset"]>;
