// DXIL's operations, and some with text and rules that could trip an emitter.
include "DXIL.td"

def AcmeMode : Enum<[Case<"Low", 1>, Case<"High", 0x80000000>]> { let isFlags = true; }

def AcmeText : Op<0x10005, "acmeText"> {
  let category = "A | B */ \"C\"";
  let summary = [{Quotes " and ', a \ and \n, */ and /*, a | and
#error a line break, <b>é</b>, [x](y), ??/ and a final \}];
}

def AcmeRules : Op<0x10009, "acmeRules"> {
  let overloads = [[Scalar<[F16], SM<6, 2>, SM<6, 7>>, Scalar<[I32]>], [UserStruct]];
  let result = T0;
  let operands = (ins Const<InRange<OneOf<I32, AcmeMode>, 0, 0xFFFFFFFF>>:$class, T1:$value,
                      InRange<I64, 0x8000000000000000, -1>:$NULL);
  let stages = [Pixel, Node];
  let until = SM<6, 9>;
}
def : StageModels<[AcmeRules], [Node], SM<6, 8>>;

def AcmeLast : Op<0xFFFFFFFE, "acmeLast">;

def : TextConstant<"kAcmeText", "a \" and \\n, */ and ??/, é">;
