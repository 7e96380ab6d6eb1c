// A stand-in for the hlsl.h that conda-forge's clang 23 lacks, for DirectX and
// SPIR-V. Most intrinsics come from two generated files in clang's resource
// folder; this file supplies what they need and what they leave out.
#pragma once
#pragma clang system_header

#define _HLSL_BUILTIN_ALIAS(builtin)                                           \
  __attribute__((clang_builtin_alias(builtin)))
#define _HLSL_AVAILABILITY(...) // the validator checks shader models
#define _HLSL_16BIT_AVAILABILITY(...)

namespace hlsl {

// Type names: for each scalar T, the vectors T1 to T4 and the matrices T1x1 to
// T4x4.

#define _HLSL_ROWS(T, R)                                                       \
  typedef vector<T, R> T##R;                                                   \
  typedef matrix<T, R, 1> T##R##x1;                                            \
  typedef matrix<T, R, 2> T##R##x2;                                            \
  typedef matrix<T, R, 3> T##R##x3;                                            \
  typedef matrix<T, R, 4> T##R##x4;
#define _HLSL_SHAPES(T)                                                        \
  _HLSL_ROWS(T, 1) _HLSL_ROWS(T, 2) _HLSL_ROWS(T, 3) _HLSL_ROWS(T, 4)
#define _HLSL_SCALAR(T, meaning)                                               \
  typedef meaning T;                                                           \
  _HLSL_SHAPES(T)

_HLSL_SHAPES(bool)
_HLSL_SHAPES(int)
_HLSL_SHAPES(half) _HLSL_SHAPES(float) _HLSL_SHAPES(double)
    _HLSL_SCALAR(uint, unsigned) _HLSL_SCALAR(int32_t, int)
        _HLSL_SCALAR(uint32_t, unsigned) _HLSL_SCALAR(int64_t, long)
            _HLSL_SCALAR(uint64_t, unsigned long) _HLSL_SCALAR(float32_t, float)
                _HLSL_SCALAR(float64_t, double)
#ifdef __HLSL_ENABLE_16_BIT
                    _HLSL_SCALAR(int16_t, short)
                        _HLSL_SCALAR(uint16_t, unsigned short)
                            _HLSL_SCALAR(float16_t, half)
#endif

                                namespace __detail {
  // Like<T, E> has the shape of T and elements of type E.
  template <typename T> struct Shape {
    using Element = T;
    template <typename E> using Of = E;
  };
  template <typename T, int N> struct Shape<vector<T, N>> {
    using Element = T;
    template <typename E> using Of = vector<E, N>;
  };
  template <typename T, int R, int C> struct Shape<matrix<T, R, C>> {
    using Element = T;
    template <typename E> using Of = matrix<E, R, C>;
  };
  template <typename T, typename E>
  using Like = typename Shape<T>::template Of<E>;
  template <typename T> using Element = typename Shape<T>::Element;

  // The type that arithmetic on these types yields, and the same with float for
  // any element but half.
  template <typename A, typename B = A, typename C = A>
  using Common = __decltype((A)0 + (B)0 + (C)0);
  template <typename E> struct Floating {
    using Type = float;
  };
  template <> struct Floating<half> {
    using Type = half;
  };
  template <typename A, typename B = A, typename C = A>
  using Real =
      Like<Common<A, B, C>, typename Floating<Element<Common<A, B, C>>>::Type>;
} // namespace __detail

#include <hlsl_alias_intrinsics_gen.inc>

// Casts that keep the bits.

#define _HLSL_BIT_CAST(name, E)                                                \
  template <typename T> __detail::Like<T, E> name(T x) {                       \
    return __builtin_bit_cast(__detail::Like<T, E>, x);                        \
  }
_HLSL_BIT_CAST(asfloat, float)
_HLSL_BIT_CAST(asint, int)
_HLSL_BIT_CAST(asuint, uint)
#ifdef __HLSL_ENABLE_16_BIT
    _HLSL_BIT_CAST(asfloat16, half) _HLSL_BIT_CAST(asint16, int16_t)
        _HLSL_BIT_CAST(asuint16, uint16_t)
#endif
#define _HLSL_SPLIT(N)                                                         \
  _HLSL_BUILTIN_ALIAS(__builtin_hlsl_elementwise_splitdouble)                  \
  void asuint(double##N, out uint##N, out uint##N);
            _HLSL_SPLIT() _HLSL_SPLIT(2) _HLSL_SPLIT(3) _HLSL_SPLIT(4)

    // One condition chooses a whole value; a vector of them chooses each
    // element, and spreads scalar choices.

    template <typename T>
    T select(bool condition, T yes, T no) {
  return __builtin_hlsl_select(condition, yes, no);
}
template <typename A, typename B>
__detail::Common<A, B> select(bool condition, A yes, B no) {
  return select(condition, (__detail::Common<A, B>)yes,
                (__detail::Common<A, B>)no);
}
template <typename C, int N, typename A, typename B,
          typename V = vector<__detail::Element<A>, N>,
          typename W = vector<__detail::Element<B>, N>>
__detail::Common<V, W> select(vector<C, N> condition, A yes, B no) {
  return __builtin_hlsl_select((vector<bool, N>)condition,
                               (__detail::Common<V, W>)yes,
                               (__detail::Common<V, W>)no);
}

// The builtin counts from the top bit, HLSL from the bottom one. Both give all
// ones when there is no such bit.
template <typename T> __detail::Like<T, uint> firstbithigh(T x) {
  __detail::Like<T, uint> fromTop = __builtin_hlsl_elementwise_firstbithigh(x);
  return select(fromTop == ~0u, fromTop,
                (uint)(8 * sizeof(__detail::Element<T>) - 1) - fromTop);
}

// Linear algebra. A vector is a row on the left and a column on the right; a
// scalar scales.

template <typename A, typename B> __detail::Common<A, B> mul(A a, B b) {
  return a * b;
}
template <typename T, int N> T mul(vector<T, N> a, vector<T, N> b) {
  return dot(a, b);
}
template <typename T, int R, int C>
vector<T, C> mul(vector<T, R> a, matrix<T, R, C> b) {
  return __builtin_hlsl_mul(a, b);
}
template <typename T, int R, int C>
vector<T, R> mul(matrix<T, R, C> a, vector<T, C> b) {
  return __builtin_hlsl_mul(a, b);
}
template <typename T, int R, int K, int C>
matrix<T, R, C> mul(matrix<T, R, K> a, matrix<T, K, C> b) {
  return __builtin_hlsl_mul(a, b);
}
template <typename T, int R, int C>
matrix<T, C, R> transpose(matrix<T, R, C> m) {
  return __builtin_hlsl_transpose(m);
}

// The formulas that the second generated file calls.

namespace __detail {
template <typename T> T ddx_impl(T x) { return ddx_coarse(x); }
template <typename T> T ddy_impl(T x) { return ddy_coarse(x); }
template <typename T> T fwidth_impl(T x) {
  return abs(ddx_coarse(x)) + abs(ddy_coarse(x));
}
template <typename T> float dot2add_impl(T a, T b, float sum) {
#if __has_builtin(__builtin_dx_dot2add)
  return __builtin_dx_dot2add(a, b, sum);
#else
  return dot((float2)a, (float2)b) + sum;
#endif
}
template <typename T> T length_impl(T x) { return abs(x); }
template <typename T, int N> T length_impl(vector<T, N> x) {
  return sqrt(dot(x, x));
}
template <typename T> T faceforward_impl(T n, T i, T ng) {
  return select(dot(i, ng) < 0, n, -n);
}
template <typename T> T reflect_impl(T i, T n) { return i - 2 * dot(i, n) * n; }
template <typename T, typename E> T refract_impl(T i, T n, E eta) {
  E cosine = dot(i, n), k = 1 - eta * eta * (1 - cosine * cosine);
  return select(k < 0, (T)0, eta * i - (eta * cosine + sqrt(k)) * n);
}
template <typename T> T fmod_impl(T x, T y) { // the result has the sign of x
  T quotient = x / y, part = frac(abs(quotient));
  return select(quotient >= 0, part, -part) * y;
}
template <typename T> T fmod_vec_impl(T x, T y) { return fmod_impl(x, y); }
template <typename T> T smoothstep_impl(T low, T high, T x) {
  T t = saturate((x - low) / (high - low));
  return t * t * (3 - 2 * t);
}
template <typename T> vector<T, 4> lit_impl(T nDotL, T nDotH, T power) {
  return vector<T, 4>(
      1, max(nDotL, (T)0),
      select(or (nDotL < 0, nDotH < 0), (T)0, pow(nDotH, power)), 1);
}
} // namespace __detail

#include <hlsl_inline_intrinsics_gen.inc>

// Calls that match no overload exactly, such as sqrt(2) or lerp(float3, float3,
// float), convert their arguments to one type as in DXC. In a namespace of
// their own, these templates cannot call themselves.

namespace __mixed {
#define _HLSL_MIXED1(f)                                                        \
  template <typename A, typename T = __detail::Real<A>>                        \
  __decltype(hlsl::f((T)0)) f(A a) {                                           \
    return hlsl::f((T)a);                                                      \
  }
#define _HLSL_MIXED2(f, Kind)                                                  \
  template <typename A, typename B, typename T = __detail::Kind<A, B>>         \
  __decltype(hlsl::f((T)0, (T)0)) f(A a, B b) {                                \
    return hlsl::f((T)a, (T)b);                                                \
  }
#define _HLSL_MIXED3(f, Kind)                                                  \
  template <typename A, typename B, typename C,                                \
            typename T = __detail::Kind<A, B, C>>                              \
  __decltype(hlsl::f((T)0, (T)0, (T)0)) f(A a, B b, C c) {                     \
    return hlsl::f((T)a, (T)b, (T)c);                                          \
  }
_HLSL_MIXED1(acos)
_HLSL_MIXED1(asin)
_HLSL_MIXED1(atan) _HLSL_MIXED1(ceil) _HLSL_MIXED1(cos) _HLSL_MIXED1(cosh) _HLSL_MIXED1(
    degrees) _HLSL_MIXED1(exp) _HLSL_MIXED1(exp2) _HLSL_MIXED1(floor) _HLSL_MIXED1(frac)
    _HLSL_MIXED1(isinf) _HLSL_MIXED1(isnan) _HLSL_MIXED1(length) _HLSL_MIXED1(
        log) _HLSL_MIXED1(log10) _HLSL_MIXED1(log2) _HLSL_MIXED1(normalize)
        _HLSL_MIXED1(radians) _HLSL_MIXED1(rcp) _HLSL_MIXED1(round) _HLSL_MIXED1(
            rsqrt) _HLSL_MIXED1(saturate) _HLSL_MIXED1(sin) _HLSL_MIXED1(sinh)
            _HLSL_MIXED1(sqrt) _HLSL_MIXED1(tan) _HLSL_MIXED1(tanh) _HLSL_MIXED1(
                trunc) _HLSL_MIXED2(atan2,
                                    Real) _HLSL_MIXED2(distance,
                                                       Real) _HLSL_MIXED2(fmod,
                                                                          Real)
                _HLSL_MIXED2(ldexp, Real) _HLSL_MIXED2(pow, Real) _HLSL_MIXED2(
                    step,
                    Real) _HLSL_MIXED3(lerp,
                                       Real) _HLSL_MIXED3(smoothstep,
                                                          Real) _HLSL_MIXED2(dot,
                                                                             Common)
                    _HLSL_MIXED2(max, Common) _HLSL_MIXED2(
                        min, Common) _HLSL_MIXED3(clamp,
                                                  Common) _HLSL_MIXED3(mad,
                                                                       Common)

// Where clang has no overload for matrices, it would cut one down to its first
// element.

#define _HLSL_EACH(f, arguments, ...)                                          \
  template <typename T, int R, int C> matrix<T, R, C> f(__VA_ARGS__) {         \
    matrix<T, R, C> result = a;                                                \
    for (int i = 0; i < R; ++i)                                                \
      for (int j = 0; j < C; ++j)                                              \
        result[i][j] = hlsl::f arguments;                                      \
    return result;                                                             \
  }
#define _HLSL_EACH1(f) _HLSL_EACH(f, (a[i][j]), matrix<T, R, C> a)
#define _HLSL_EACH2(f)                                                         \
  _HLSL_EACH(f, (a[i][j], b[i][j]), matrix<T, R, C> a, matrix<T, R, C> b)
#define _HLSL_EACH3(f)                                                         \
  _HLSL_EACH(f, (a[i][j], b[i][j], c[i][j]), matrix<T, R, C> a,                \
             matrix<T, R, C> b, matrix<T, R, C> c)
                        _HLSL_EACH1(abs) _HLSL_EACH1(acos) _HLSL_EACH1(
                            asin) _HLSL_EACH1(atan) _HLSL_EACH1(ceil)
                            _HLSL_EACH1(cos) _HLSL_EACH1(cosh) _HLSL_EACH1(
                                degrees) _HLSL_EACH1(exp) _HLSL_EACH1(exp2)
                                _HLSL_EACH1(floor) _HLSL_EACH1(frac) _HLSL_EACH1(
                                    log) _HLSL_EACH1(log10) _HLSL_EACH1(log2)
                                    _HLSL_EACH1(radians) _HLSL_EACH1(
                                        rcp) _HLSL_EACH1(round) _HLSL_EACH1(rsqrt)
                                        _HLSL_EACH1(saturate) _HLSL_EACH1(
                                            sin) _HLSL_EACH1(sinh) _HLSL_EACH1(sqrt)
                                            _HLSL_EACH1(tan) _HLSL_EACH1(
                                                tanh) _HLSL_EACH1(trunc)
                                                _HLSL_EACH2(atan2) _HLSL_EACH2(
                                                    fmod) _HLSL_EACH2(ldexp)
                                                    _HLSL_EACH2(max) _HLSL_EACH2(
                                                        min) _HLSL_EACH2(pow)
                                                        _HLSL_EACH2(
                                                            step) _HLSL_EACH3(clamp)
                                                            _HLSL_EACH3(lerp)
                                                                _HLSL_EACH3(mad)
                                                                    _HLSL_EACH3(
                                                                        smoothstep)
} // namespace __mixed
using namespace __mixed;

} // namespace hlsl
