// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Unary float" in {

def FAbs : Op<6, "unary"> {
  let overloads = [[Scalar<[F16, F32, F64]>, Vector<[F16, F32, F64]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Saturate : Op<7, "unary"> {
  let overloads = [[Scalar<[F16, F32, F64]>, Vector<[F16, F32, F64]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def IsNaN : Op<8, "isSpecialFloat"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = SameShape<T0, I1>;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def IsInf : Op<9, "isSpecialFloat"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = SameShape<T0, I1>;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def IsFinite : Op<10, "isSpecialFloat"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = SameShape<T0, I1>;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def IsNormal : Op<11, "isSpecialFloat"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = SameShape<T0, I1>;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Cos : Op<12, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Sin : Op<13, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Tan : Op<14, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Acos : Op<15, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Asin : Op<16, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Atan : Op<17, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Hcos : Op<18, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Hsin : Op<19, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Htan : Op<20, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Exp : Op<21, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Frc : Op<22, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Log : Op<23, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Sqrt : Op<24, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Rsqrt : Op<25, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

}
