// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Amplification shader instructions" in {

def DispatchMesh : Op<173, "dispatchMesh"> {
  let overloads = [[UserStruct]];
  let operands = (ins I32:$threadGroupCountX, I32:$threadGroupCountY, I32:$threadGroupCountZ,
                      T0:$payload);
  let stages = [Amplification];
  let since = SM<6, 5>;
}

}
