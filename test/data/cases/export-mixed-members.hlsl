struct Body { float mass; int id; vector<float, 3> speed; int hits[4]; };
void elsewhere(inout Body b, inout float parts[4]);
export void step(inout Body b, int side) {
  b.speed.y += b.mass;
  b.hits[side] += b.id;
}
export float call(int side) {
  Body b = (Body)0;
  float parts[4] = {1, 2, 3, 4};
  b.id = side;
  parts[side] = 0;
  elsewhere(b, parts);
  return b.speed.z + parts[2];
}
