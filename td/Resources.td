// What each kind of resource has.

let isTyped = true in {
  // Coordinates, offsets and gradients.
  let hasMips = true in {
    def : ResourceShape<"Texture1D", ["SRV", "UAV"], "1d", 1, 1, 1>;
    def : ResourceShape<"Texture2D", ["SRV", "UAV"], "2d", 2, 2, 2>;
    def : ResourceShape<"Texture3D", ["SRV", "UAV"], "3d", 3, 3, 3>;
    def : ResourceShape<"TextureCube", ["SRV"], "cube", 3, 0, 3>;
    let isArray = true in {
      def : ResourceShape<"Texture1DArray", ["SRV", "UAV"], "1darray", 2, 1, 1>;
      def : ResourceShape<"Texture2DArray", ["SRV", "UAV"], "2darray", 3, 2, 2>;
      def : ResourceShape<"TextureCubeArray", ["SRV"], "cubearray", 4, 0, 3>;
    }
  }
  let hasSamples = true in {
    def : ResourceShape<"Texture2DMS", ["SRV", "UAV"], "2dMS", 2, 2>;
    let isArray = true in
    def : ResourceShape<"Texture2DMSArray", ["SRV", "UAV"], "2darrayMS", 3, 2>;
  }
  def : ResourceShape<"TypedBuffer", ["SRV", "UAV"], "buf", 1>;
}

// A listing says r/o or r/w for these two.
def : ResourceShape<"RawBuffer", ["SRV", "UAV"], "", 1>;
def : ResourceShape<"StructuredBuffer", ["SRV", "UAV"], "", 2>;

def : ResourceShape<"CBuffer", ["CBuffer"], "NA">;
def : ResourceShape<"Sampler", ["Sampler"], "NA">;
def : ResourceShape<"TBuffer", ["SRV"], "tbuffer", 1>;
def : ResourceShape<"RTAccelerationStructure", ["SRV"], "ras">;

let isFeedback = true in {
  def : ResourceShape<"FeedbackTexture2D", ["UAV"], "fbtex2d", 2, 0, 2>;
  let isArray = true in
  def : ResourceShape<"FeedbackTexture2DArray", ["UAV"], "fbtex2darray", 3, 0, 2>;
}
