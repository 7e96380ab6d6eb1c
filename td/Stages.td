// Each stage's profile and first shader model, the properties that its entry
// points must declare, and the limits on its thread groups.

def : StageRule<Pixel, "ps", SM<6, 0>>;
def : StageRule<Vertex, "vs", SM<6, 0>>;
def : StageRule<Geometry, "gs", SM<6, 0>, ["GSState"]>;
def : StageRule<Hull, "hs", SM<6, 0>, ["HSState"]>;
def : StageRule<Domain, "ds", SM<6, 0>, ["DSState"]>;

// The minor version of lib_6_x, a library that only a linker takes.
def : IntegerConstant<"kOfflineMinor", 15>;

// The stages with this profile exist only inside a library.
def : StageRule<Library, "lib", SM<6, 3>>;
def : StageRule<RayGeneration, "lib", SM<6, 3>>;
def : StageRule<Intersection, "lib", SM<6, 3>>;
def : StageRule<AnyHit, "lib", SM<6, 3>, ["RayPayloadSize", "RayAttribSize"]>;
def : StageRule<ClosestHit, "lib", SM<6, 3>, ["RayPayloadSize", "RayAttribSize"]>;
def : StageRule<Miss, "lib", SM<6, 3>, ["RayPayloadSize"]>;
def : StageRule<Callable, "lib", SM<6, 3>, ["RayPayloadSize"]>;

let maxGroupX = "kMaxCSThreadGroupX", maxGroupY = "kMaxCSThreadGroupY", maxGroupZ = "kMaxCSThreadGroupZ",
    maxGroupThreads = "kMaxCSThreadsPerGroup", maxGroupSharedBytes = "kMaxTGSMSize" in {
  def : StageRule<Compute, "cs", SM<6, 0>, ["NumThreads"]>;
  def : StageRule<Node, "lib", SM<6, 8>,
                  ["NumThreads", "NodeLaunchType", "NodeId", "NodeLocalRootArgumentsTableIndex"]>;
}

let maxGroupX = "kMaxMSASThreadGroupX", maxGroupY = "kMaxMSASThreadGroupY", maxGroupZ = "kMaxMSASThreadGroupZ",
    maxGroupThreads = "kMaxMSASThreadsPerGroup" in {
  let maxGroupSharedBytes = "kMaxMSSMSize" in
  def : StageRule<Mesh, "ms", SM<6, 5>, ["MSState"]>;
  let maxGroupSharedBytes = "kMaxTGSMSize" in
  def : StageRule<Amplification, "as", SM<6, 5>, ["ASState"]>;
}

foreach next = [Hull, Geometry, Pixel] in
  def : StageLink<Vertex, next>;
def : StageLink<Hull, Domain>;
def : StageLink<Domain, Geometry>;
foreach before = [Domain, Geometry, Mesh] in
  def : StageLink<before, Pixel>;
def : StageLink<Amplification, Mesh>;
