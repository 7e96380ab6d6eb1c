// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Library create handle from resource struct (like HL intrinsic)" in {

def CreateHandleForLib : Op<160, "createHandleForLib"> {
  let overloads = [[Object]];
  let result = Handle;
  let operands = (ins T0:$Resource);
  let memory = ReadMem;
  let since = SM<6, 3>;
  let translatedSince = SM<6, 0>;
}

}
