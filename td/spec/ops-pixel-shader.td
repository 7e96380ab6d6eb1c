// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Pixel shader" in {

def Discard : Op<82, "discard"> {
  let operands = (ins I1:$condition);
  let stages = [Pixel];
}

def EvalSnapped : Op<87, "evalSnapped"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = T0;
  let operands = (ins I32:$inputSigId, I32:$inputRowIndex, I8:$inputColIndex, I32:$offsetX,
                      I32:$offsetY);
  let memory = NoMem;
  let stages = [Pixel];
}

def EvalSampleIndex : Op<88, "evalSampleIndex"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = T0;
  let operands = (ins I32:$inputSigId, I32:$inputRowIndex, I8:$inputColIndex, I32:$sampleIndex);
  let memory = NoMem;
  let stages = [Pixel];
}

def EvalCentroid : Op<89, "evalCentroid"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = T0;
  let operands = (ins I32:$inputSigId, I32:$inputRowIndex, I8:$inputColIndex);
  let memory = NoMem;
  let stages = [Pixel];
}

def SampleIndex : Op<90, "sampleIndex"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Pixel];
}

def Coverage : Op<91, "coverage"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Pixel];
}

def InnerCoverage : Op<92, "innerCoverage"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Pixel];
}

def AttributeAtVertex : Op<137, "attributeAtVertex"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = T0;
  let operands = (ins I32:$inputSigId, I32:$inputRowIndex, I8:$inputColIndex, I8:$VertexID);
  let memory = NoMem;
  let stages = [Pixel];
  let since = SM<6, 1>;
}

}
