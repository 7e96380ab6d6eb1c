// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Dot" in {

def Dot2 : Op<54, "dot2"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$ax, T0:$ay, T0:$bx, T0:$by);
  let memory = NoMem;
}

def Dot3 : Op<55, "dot3"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$ax, T0:$ay, T0:$az, T0:$bx, T0:$by, T0:$bz);
  let memory = NoMem;
}

def Dot4 : Op<56, "dot4"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$ax, T0:$ay, T0:$az, T0:$aw, T0:$bx, T0:$by, T0:$bz, T0:$bw);
  let memory = NoMem;
}

def FDot : Op<311, "dot"> {
  let overloads = [[Vector<[F16, F32]>]];
  let result = ElementOf<T0>;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

}
