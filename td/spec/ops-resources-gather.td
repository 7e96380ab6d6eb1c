// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Resources - gather" in {

def TextureGather : Op<73, "textureGather"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$channel);
  let memory = ReadMem;
}

def TextureGatherCmp : Op<74, "textureGatherCmp"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$channel, F32:$compareValue);
  let memory = ReadMem;
}

def TextureGatherRaw : Op<223, "textureGatherRaw"> {
  let overloads = [[Scalar<[I16, I32, I64]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1);
  let memory = ReadMem;
  let since = SM<6, 7>;
}

}
