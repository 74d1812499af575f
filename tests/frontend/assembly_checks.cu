// What reductions and the race check make of assembly that only computes. NOLINTFILE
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

#pragma kgen kernel reduce(+: sum)
void dot_product(int i, const int *a, const int *b, int *sum) { asm("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(*sum) : "r"(a[i]), "r"(b[i])); } // quiet
#pragma kgen kernel reduce(+: sum)
void by_way_of_a_local(int i, const float *x, float *sum) { float t; asm("fma.rn.f32 %0, %1, %1, %2;" : "=f"(t) : "f"(x[i]), "f"(*sum)); *sum = t; } // quiet
#pragma kgen kernel reduce(+: sum)
void in_halves(int i, const unsigned *x, unsigned long *sum) { asm("{ .reg .b32 l, h; mov.b64 {l, h}, %0; add.cc.u32 l, l, %1; addc.u32 h, h, 0; mov.b64 %0, {l, h}; }" : "+l"(*sum) : "r"(x[i])); } // quiet
#pragma kgen kernel reduce(max: most) reduce(min: least)
void extremes(int i, const float *x, float *most, float *least) { asm("max.f32 %0, %0, %1;" : "+f"(*most) : "f"(x[i])); asm("v_min_f32 %0, %0, %1" : "+v"(*least) : "v"(x[i])); } // quiet
#pragma kgen kernel reduce(&: all) reduce(|: any) reduce(^: odd)
void bits(int i, const int *x, int *all, int *any, int *odd) { asm("and.b32 %0, %0, %1;" : "+r"(*all) : "r"(x[i])); asm("v_or_b32 %0, %0, %1" : "+v"(*any) : "v"(x[i])); asm("xor.b32 %0, %0, %1;" : "+r"(*odd) : "r"(x[i])); } // quiet
#pragma kgen kernel reduce(*: product)
void multiplied(int i, const float *x, float *product) { asm("mul.f32 %0, %0, %1;" : "+f"(*product) : "f"(x[i])); } // quiet
#pragma kgen kernel reduce(max: most)
void limited(int i, const float *x, float *most) { asm("v_minmax_f32 %0, %1, 1.0, %0" : "+v"(*most) : "v"(x[i])); } // quiet
#pragma kgen kernel reduce(+: sum)
void spare_output(int i, int *y, int *sum) { asm("add.s32 %1, %0, %1; mov.b32 %0, %1; mov.b32 %1, 0;" : "+r"(*sum), "+r"(y[i])); } // quiet
#pragma kgen kernel reduce(+: sum)
void other_operator(int i, const float *x, float *sum) { asm("max.f32 %0, %0, %1;" : "+f"(*sum) : "f"(x[i])); } // error: operator cannot combine
