// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Domain shader" in {

def DomainLocation : Op<105, "domainLocation"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins Const<I8>:$component);
  let memory = NoMem;
  let stages = [Domain];
}

}
