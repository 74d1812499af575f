// Reductions and races take assembly that only computes for an unknown function. NOLINTFILE
// clang-format off
float power(float x) { asm("ex2.approx.f32 %0, %0;" : "+f"(x)); return x; } // quiet

#pragma kgen kernel reduce(+: sum)
void own_share(int i, const float *x, float *sum) { *sum += power(x[i]); } // quiet
#pragma kgen kernel reduce(+: sum)
void changed(int i, const float *x, float *sum) { asm("ex2.approx.f32 %0, %0;" : "+f"(*sum)); *sum += x[i]; } // error: operator cannot combine
#pragma kgen kernel reduce(+: sum)
void through_registers(int i, float *y, float *sum) { asm("{ .reg .pred p; setp.gt.f32 p, %1, 0.0; @p neg.f32 %0, %0; }" : "+f"(y[i]) : "f"(*sum)); *sum += 1; } // error: depends on the running value

#pragma kgen kernel
void racing(int i, const int *x, int *last) { asm("not.b32 %0, %1;" : "=r"(*last) : "r"(x[i])); } // warning: -Wrace
#pragma kgen kernel
void same_value(int i, int *x, int *flag) { asm("mov.b32 %0, 1; not.b32 %1, %1;" : "=r"(*flag), "+r"(x[i])); } // quiet
