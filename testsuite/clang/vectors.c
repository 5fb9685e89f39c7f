// flags: --compiler=clang -Wall
typedef float float2 __attribute__((ext_vector_type(2)));
typedef float float3 __attribute__((ext_vector_type(3)));
typedef float float4 __attribute__((ext_vector_type(4)));
typedef int int4 __attribute__((vector_size(16)));
typedef float none __attribute__((ext_vector_type(0))); // error: needs from 1 to 65536 lanes
_Static_assert(sizeof(float3) == 16 && _Alignof(float3) == 16, "");

float4 lanes(float4 v, float2 pair) {
  float4 result;
  result.xy = pair;
  result.hi = v.wz * 2.0;
  result.x += v.s3 + v.rgb.b;
  float4 ones = 1.0f;
  _Static_assert(sizeof v.xyz == 16 && sizeof v.even == 8 && __builtin_vectorelements(v.xyz) == 3, "");
  return result + ones + (float4)2;
}

int4 generic(int4 a, float4 b, long long bits) {
  int4 same_size = b;
  a[0] = __builtin_reduce_add(a) + __builtin_bit_cast(double, bits);
  return __builtin_elementwise_max(a, same_size) + __builtin_nontemporal_load(&a);
}

typedef int mask4 __attribute__((ext_vector_type(4)));
float4 logic(float4 v, float4 w) {
  mask4 holds = (v == v && w != 0) || !(v < w);
  return holds ? v : 1.0f;
}

struct record { int n; };
void mistakes(float2 pair, struct record *record) {
  pair.z = 1;                            // error: 'z' names no lanes of the vector 'float2'
  __builtin_bit_cast(char, pair);        // error: bit cast between types of different sizes
  __builtin_reduce_add(1);               // error: must be a vector
  __builtin_elementwise_abs(record);     // error: must be a number or a vector
  __builtin_nontemporal_load(record);    // error: must be a pointer to a scalar or a vector
}
