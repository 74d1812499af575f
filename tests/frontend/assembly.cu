// Assembly that only computes is followed; see dumps.sh. NOLINTFILE
// clang-format off

// Where it may stand

float fast_tanh(float x) { float y; asm("tanh.approx.f32 %0, %1;" : "=f"(y) : "f"(x)); return y; }
#pragma kgen kernel
void helper(int i, float *y, const float *x) { y[i] = fast_tanh(x[i]); }
//> certain load x[i]
//> certain store y[i]
#define APPROXIMATE(name, x) ({ float r; asm volatile(#name ".approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(x)); r; })
#pragma kgen kernel
void macro(int i, float *y, const float *x) { y[i] = APPROXIMATE(rcp, x[i]) + APPROXIMATE(lg2, x[i + 1]); }
//> certain load x[i]
//> certain load x[i + 1]
//> certain store y[i]
template <int table, class T> T logic(T a, T b) { T d; asm("lop3.b32 %0, %1, %2, 0x64006400, %3;\n" : "=r"(d) : "r"(a), "r"(b), "n"(table)); return d; }
#pragma kgen kernel
void instance(int i, unsigned *y, const unsigned *x) { y[i] = logic<0xea>(x[i], 15U); }
//> certain load x[i]
//> certain store y[i]
#pragma kgen kernel
void lambda(int i, float *y, const float *x) { auto set = [&](float &to) { asm("ex2.approx.f32 %0, %1;" : "=f"(to) : "f"(x[i])); }; set(y[i]); asm("neg.f32 %0, %0;" : "+f"(y[i])); }
//> certain load x[i]
//> certain store y[i]
//> certain load y[i]
#pragma kgen kernel
void beside_text(int i, int *y) { const char text[] = "asm (\"", quote = '"'; asm("prmt.b32 %0, %1, %2, 0x5410;" : "=r"(y[i]) : "r"((int)text[0]), "r"(quote + ')')); }
//> certain store y[i]

// Operands

#pragma kgen kernel
void elements(int i, double *y, const double *x) { asm("fma.rn.f64 %0, %1, %1, 0d3FF0000000000000;" : "=d"(y[i]) : "d"(x[i])); }
//> certain load x[i]
//> certain store y[i]
#pragma kgen kernel
void updated(int i, int *y, const int *x) { asm("mad.hi.s32 %0, %1, %1, %0;" : "+r"(y[i]) : "r"(x[i])); }
//> certain load x[i]
//> certain load y[i]
//> certain store y[i]
#pragma kgen kernel
void replaced(int i, int *y) { asm("mov.b32 %0, 1;" : "+r"(y[i])); }
//> certain load y[i]
//> certain store y[i]
#pragma kgen kernel
void shared_register(int i, int *y, const int *x) { asm("add.s32 %0, %0, -1;" : "=r"(y[i]) : "0"(x[i])); }
//> certain load x[i]
//> certain store y[i]
#pragma kgen kernel
void unpacked(int i, short *low, short *high, const int *x) { asm("mov.b32 {%0, %1}, %2;" : "=h"(low[i]), "=h"(high[i]) : "r"(x[i])); }
//> certain load x[i]
//> certain store low[i]
//> certain store high[i]
struct Half { unsigned short bits; };
#pragma kgen kernel
void punned(int i, Half *y, const float *x) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(reinterpret_cast<unsigned short &>(y[i])) : "f"(x[i])); }
//> certain load x[i]
//> certain store y[i]
#pragma kgen kernel
void side_effect(int i, int *y) { int at = i; asm("not.b32 %0, %0;" : "+r"(y[at++])); y[at + 1000] = 0; }
//> certain load y[i]
//> certain store y[i]
//> certain store y[i + 1001]
#pragma kgen kernel
void subscript(int i, float *y, const float *x) { int at = i; asm("bfe.u32 %0, %0, 4, 8;" : "+r"(at)); y[i] = x[at]; }
//> array y:
//> array x: read-first unbounded
#pragma kgen kernel
void subscript_of_other_output(int i, int *y) { int at = i; asm("mov.b32 %0, 0; mov.b32 %1, 1;" : "=r"(at), "=r"(y[at])); }
//> certain store y[i]
#pragma kgen kernel
void index_as_input(int i, int *y) { asm("brev.b32 %0, %1;" : "=r"(y[i]) : "r"(i)); }
//> used as a value: i
#pragma kgen kernel
void pointer_as_input(int i, long *y, const int *x) { asm("and.b64 %0, %1, 15;" : "=l"(y[i]) : "l"(x)); }
//> used as a value: x
#pragma kgen kernel
void pointer_as_output(int i, int *y) { int *p = y; asm("add.s64 %0, %0, 4;" : "+l"(p)); p[i] = 1; }
//> unknown: kgen does not follow a store through a pointer that it cannot trace to an argument

// Blocks

#pragma kgen kernel
void selected(int i, float *y, const float *x) { asm("{\n\t.reg .pred p;\n\tsetp.gt.f32 p, %1, 0f00000000;\n\tselp.f32 %0, %1, 0.0, p;\n}" : "=f"(y[i]) : "f"(x[i])); }
//> certain load x[i]
//> certain store y[i]
#pragma kgen kernel
void own_registers(int i, int *y, const int *x) { asm("{.reg.b16 lo, %%hi; mov.b32 {lo, %%hi}, %1; mov.b32 %0, {%%hi, lo};}" : "=r"(y[i]) : "r"(x[i])); }
//> certain load x[i]
//> certain store y[i]
#pragma kgen kernel
void predicated(int i, int *y, const int *x) { asm("{ .reg .pred p; setp.eq.s32 p, %1, 0; @!p mov.b32 %0, %1; }" : "+r"(y[i]) : "r"(x[i])); }
//> certain load x[i]
//> certain load y[i]
//> certain store y[i]
#pragma kgen kernel
void perhaps_left_alone(int i, int *y, const int *x) { asm("{ .reg .pred p; setp.eq.s32 p, %1, 0; @p mov.b32 %0, 1; }" : "=r"(y[i]) : "r"(x[i])); }
//> certain load x[i]
//> certain load y[i]
//> certain store y[i]
#pragma kgen kernel
void own_carry(int i, int *low, int *high) { asm("add.cc.u32 %0, %0, 1; addc.u32 %1, %1, 0;" : "+r"(low[i]), "+r"(high[i])); }
//> certain load low[i]
//> certain load high[i]
//> certain store low[i]
//> certain store high[i]

// AMD

#pragma kgen kernel
void amd(int i, float *y, const float *x) { asm volatile("v_exp_f32 %0, -|%1|\n s_nop 0" : "=v"(y[i]) : "v"(x[i])); }
//> certain load x[i]
//> certain store y[i]
#pragma kgen kernel
void amd_named(int i, int *y, const int *x) { asm("v_pk_add_f16 %[sum], %[a], %[a] op_sel:[0,1]" : [sum] "=&v"(y[i]) : [a] "v"(x[i])); }
//> certain load x[i]
//> certain store y[i]

// Uses that are easy to miss

#pragma kgen kernel
void amd_accumulates(int i, int *y, const int *x) { asm("v_mov_b32 %0, %1\n v_dot4c_i32_i8 %0, %2, %2" : "=&v"(y[i]) : "v"(i), "v"(x[i])); }
//> used as a value: i
#pragma kgen kernel
void amd_comment(int i, int *y) { asm("v_mov_b32 %0, %1 ; v_mov_b32 %0, 0" : "=v"(y[i]) : "v"(i)); }
//> used as a value: i
struct Fields { unsigned low : 16, high : 16; };
#pragma kgen kernel
void bit_field(int i, Fields *y, const int *x) { asm("not.b32 %0, %1;" : "=r"(y[i].high) : "r"(x[i])); }
//> used as a value: i
//> used as a value: y
