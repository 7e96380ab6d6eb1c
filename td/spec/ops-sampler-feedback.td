// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Sampler Feedback" in {

def WriteSamplerFeedback : Op<174, "writeSamplerFeedback"> {
  let operands = (ins Handle:$feedbackTex, Handle:$sampledTex, Handle:$sampler, F32:$c0, F32:$c1,
                      F32:$c2, F32:$c3, F32:$clamp);
  let isGradient = true;
  let isFeedback = true;
  let stages = [Pixel, Library];
  let since = SM<6, 5>;
}

def WriteSamplerFeedbackBias : Op<175, "writeSamplerFeedbackBias"> {
  let operands = (ins Handle:$feedbackTex, Handle:$sampledTex, Handle:$sampler, F32:$c0, F32:$c1,
                      F32:$c2, F32:$c3, F32:$bias, F32:$clamp);
  let isGradient = true;
  let isFeedback = true;
  let stages = [Pixel, Library];
  let since = SM<6, 5>;
}

def WriteSamplerFeedbackLevel : Op<176, "writeSamplerFeedbackLevel"> {
  let operands = (ins Handle:$feedbackTex, Handle:$sampledTex, Handle:$sampler, F32:$c0, F32:$c1,
                      F32:$c2, F32:$c3, F32:$lod);
  let isFeedback = true;
  let since = SM<6, 5>;
}

def WriteSamplerFeedbackGrad : Op<177, "writeSamplerFeedbackGrad"> {
  let operands = (ins Handle:$feedbackTex, Handle:$sampledTex, Handle:$sampler, F32:$c0, F32:$c1,
                      F32:$c2, F32:$c3, F32:$ddx0, F32:$ddx1, F32:$ddx2, F32:$ddy0, F32:$ddy1,
                      F32:$ddy2, F32:$clamp);
  let isFeedback = true;
  let since = SM<6, 5>;
}

}
