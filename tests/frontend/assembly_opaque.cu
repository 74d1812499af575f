// Assembly that may do more than compute. None of these kernels is followed. NOLINTFILE
// clang-format off
#define KERNEL(name) void name(int i, int *y, int *x)

#pragma kgen kernel
KERNEL(empty) { asm("" : "+r"(y[i])); }
#pragma kgen kernel
KERNEL(no_output) { asm volatile("{ .reg .b32 t; mov.b32 t, %0; }" : : "r"(y[i])); }
#pragma kgen kernel
KERNEL(memory_clobber) { asm("not.b32 %0, %0;" : "+r"(y[i]) : : "memory"); }
#pragma kgen kernel
KERNEL(memory_input) { asm("mov.b32 %0, %1;" : "=r"(y[i]) : "m"(x[i])); }
#pragma kgen kernel
KERNEL(memory_output) { asm("mov.b32 %0, 1;" : "=rm"(y[i])); }
#pragma kgen kernel
KERNEL(load) { asm("ld.global.b32 %0, [%1];" : "=r"(y[i]) : "l"(x + i)); }
#pragma kgen kernel
KERNEL(store_after_arithmetic) { asm("not.b32 %0, %0;\n st.b32 [%1], %0;" : "+r"(y[i]) : "l"(x + i)); }
#pragma kgen kernel
KERNEL(unlisted) { asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(y[i])); }
#pragma kgen kernel
KERNEL(clock_register) { asm volatile("mov.u32 %0, %%clock;" : "=r"(y[i])); }
#pragma kgen kernel
KERNEL(register_that_clang_rejects) { asm("mov.u32 %0, %smid;" : "=r"(y[i])); }
#pragma kgen kernel
KERNEL(variable_by_name) { asm("mov.u32 %0, table;" : "=r"(y[i])); }
#pragma kgen kernel
KERNEL(branch) { asm("{ .reg .pred p; again: shr.u32 %0, %0, 1; setp.gt.u32 p, %0, 9; @p bra again; }" : "+r"(y[i])); }
#pragma kgen kernel
KERNEL(carry_out) { asm volatile("add.cc.u32 %0, %0, 1;" : "+r"(y[i])); }
#pragma kgen kernel
KERNEL(carry_in) { asm volatile("addc.u32 %0, %0, 0;" : "+r"(y[i])); }
#pragma kgen kernel
KERNEL(register_without_braces) { asm(".reg .b32 t; not.b32 t, %0; mov.b32 %0, t;" : "+r"(y[i])); }
#pragma kgen kernel
KERNEL(register_out_of_scope) { asm("{ .reg .b32 t; } mov.b32 %0, t;" : "=r"(y[i])); }
#pragma kgen kernel
KERNEL(predicate_of_another) { asm("@p mov.b32 %0, 1;" : "+r"(y[i])); }
#pragma kgen kernel
KERNEL(open_brace) { asm("{ not.b32 %0, %0;" : "+r"(y[i])); }
#pragma kgen kernel
KERNEL(changed_input) { asm("not.b32 %1, %1; mov.b32 %0, %1;" : "=r"(y[i]) : "r"(x[i])); }
#pragma kgen kernel
KERNEL(built_mnemonic) { asm("mov.b%1 %0, 1;" : "=r"(y[i]) : "n"(32)); }
#pragma kgen kernel
KERNEL(second_of_two) { asm("not.b32 %0, %0;" : "+r"(y[i])); asm("mov.u32 %0, %%clock;" : "+r"(x[i])); }
#pragma kgen kernel
KERNEL(inside_an_operand) { asm("not.b32 %0, %1;" : "=r"(y[i]) : "r"(({ int t; asm("mov.u32 %0, %%clock;" : "=r"(t)); t; }))); }
#pragma kgen kernel
KERNEL(amd_other_lane) { asm("v_mov_b32_dpp %0, %1 row_shr:1" : "=v"(y[i]) : "v"(x[i])); }
#pragma kgen kernel
KERNEL(amd_other_lane_by_modifier) { asm("v_mov_b32 %0, %1 row_mirror" : "=v"(y[i]) : "v"(x[i])); }
#pragma kgen kernel
KERNEL(amd_condition_register) { asm("v_add_u32 %0, vcc, %1, %1" : "=v"(y[i]) : "v"(x[i])); }
#pragma kgen kernel
KERNEL(amd_load_on_next_line) { asm("v_mov_b32 %0, 0\n flat_load_dword %0, %1" : "=&v"(y[i]) : "v"(x + i)); }
#pragma kgen kernel
KERNEL(host) { asm("mov %1, %0" : "=r"(y[i]) : "r"(x[i])); }
