// callee: -T lib_6_6 -Zi -Qembed_debug -D SCALE=2 -D CALLEE

namespace shading {
#if defined(CALLER)
float scale(float x);
#else
#ifdef CALLEE
export
#endif
float scale(float x) { return sqrt(x) * SCALE; }
#endif
}
