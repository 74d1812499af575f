// One mistake a line, all reported by one run. NOLINTFILE
// clang-format off
#include "mistakes.h"

#include <string>

// Pragmas

#pragma kgen kernal // error: unknown directive 'kernal'.*did you mean 'kernel'\?
void a1(int i) {}
#pragma kgne kernel // error: unknown pragma 'kgne'; did you mean 'kgen'\?
void a2(int i) {}
#pragma kgen // error: expected 'kernel', 'team', 'for', 'symbol' or 'lanes'
void a3(int i) {}
#pragma kgen kernel min_block(2) // error: unknown clause 'min_block'; did you mean 'min_blocks'\?
void misspelt_clause(int i) {}
#pragma kgen kernel block(32 // error: missing '\)'
void open_parenthesis(int i) {}
#pragma kgen kernel block(32) block(64) // error: 'block' is given twice
void repeated_clause(int i) {}
#pragma kgen kernel max_threads(64) // error: not a clause of '#pragma kgen kernel'.*block\(n\)
void team_clause(int i) {}
#pragma kgen kernel items() // error: write items\(k\)
void no_argument(int i) {}
#pragma kgen kernel reduce(-: sum) // error: '-' is not a reduction operator
void bad_operator(int i, int *sum) {}
#pragma kgen kernel reduce(merge,: sum) // error: is not a reduction operator
void missing_function(int i, int *sum) {}
#pragma kgen kernel index(rows) // error: no parameter 'rows'; did you mean 'row'\?
void misspelt_parameter(int row) {}
#pragma kgen kernel index(i) active(i) // error: 'i' already has a role
void two_roles(int i) {}

// Values

extern int variable;
#pragma kgen kernel block(0) // error: the argument of 'block' is 0; it must be from 1 to 1024
void empty_block(int i) {}
#pragma kgen kernel block(64, 32) index(j, i) // error: 2048 threads
void large_block(int j, int i) {}
#pragma kgen kernel block(8, 8) // error: more axes than the kernel has indices
void flat_kernel(int i) {}
#pragma kgen kernel block(variable) // error: not an integer constant
void variable_block(int i) {}
#pragma kgen kernel block(1.5) // error: not an integer constant
void fractional_block(int i) {}
#pragma kgen kernel block(LATER) // error: undeclared identifier 'LATER'
void macro_defined_later(int i) {}
#define LATER 32
#pragma kgen kernel lanes(3) // error: power of two
void odd_lanes(int i) {}
#pragma kgen team block(64) max_threads(32) // error: more than max_threads\(32\)
void block_above_its_bound() {}
#pragma kgen team unbounded min_blocks(2) // error: 'unbounded' drops
void contradiction() {}
#pragma kgen kernel items(4) // warning: items\(4\) is ignored.*-Wignored-clause
void ignored_items(int i, int *y) { y[i] = threadIdx.x; }

// What a pragma stands before

#pragma kgen kernel // error: 'number', which is not a function.*kgen symbol
int number;
#pragma kgen symbol // error: must be followed by a global variable
void not_a_variable() {}
struct Holder {
#pragma kgen kernel // error: this pragma is inside 'Holder'
    static void member(int i) {}
};
#pragma kgen kernel // error: is a template; say which to build, as in instance\(no_instance_f32: float\)
template <class T> void no_instance(int i, T *x) {}
#pragma kgen kernel instance(one: float) // error: not a template
void no_template(int i) {}
#pragma kgen kernel instance(two: 3) // error: cannot instantiate 'wrong_argument<3>'
template <class T> void wrong_argument(int i, T *x) {}
#pragma kgen kernel
void twin(int i, int *x) {}
#pragma kgen kernel // error: already a launcher named 'twin'.*name\(
void twin(int i, float *x) {}
#pragma kgen kernel // error: exactly one public operator\(\)
struct NoOperator {};
#pragma kgen kernel // error: no parameter to take the index
void no_parameters() {}

// Functions and parameters

#pragma kgen kernel
float returns(int i) { return 0; } // error: returns 'float', but a kernel returns void
#pragma kgen kernel
void variadic(int i, ...) {} // error: takes '\.\.\.'
#pragma kgen kernel
void pointer_first(float *x, int i) {} // error: the index 'x' has type 'float \*'.*index\(name\)
#pragma kgen kernel
void owner(int i, std::string text) {} // error: 'text' cannot be passed.*not trivially copyable
#pragma kgen kernel
void huge(int i, Huge table) {} // error: take 400[0-9][0-9] bytes, and a launch carries at most [0-9]+.*'table' takes 40000
#pragma kgen kernel
void writable(int i, float &out) {} // error: 'out' is a reference to the caller's object
#pragma kgen kernel
void reserved(int i, float *kgen_copy) {} // error: 'kgen_copy' has a name that starts with 'kgen_'
struct Local { int n; };
#pragma kgen kernel
void local_type(int i, Local value) {} // error: cannot name 'Local'.*move it to a header
#pragma kgen kernel reduce(+: sum)
void constant_total(int i, const int *sum) {} // error: pointer or reference to something writable
#pragma kgen kernel reduce(^: sum)
void floating_bits(int i, float *sum) {} // error: this operator cannot reduce 'sum'
#pragma kgen kernel reduce(+: sum)
void array_total(int i, double sum[3]) {} // error: 'sum' is one value, not an array.*sum\[0:N\].*sum\[subscript\]
void add_second(double *total) { *(total + 1) += 1; } // error: 'sum' is one value
#pragma kgen kernel reduce(+: sum)
void second_in_a_helper(int i, double *sum) { add_second(sum); }
#pragma kgen kernel reduce(+: sum)
void indexed_total(int i, double *sum) { sum[i & 1] += 1; } // error: 'sum' is one value
#pragma kgen kernel reduce(+: sum)
void first_element(int i, double sum[1]) { double *same = sum; sum[0] += 1; *same += 2; } // quiet
void merge(Huge *, const Huge *) {}
void start(Huge *) {}
#pragma kgen kernel reduce(merge, start: total) // error: take 40000 bytes, more than the limit of 16384
void huge_total(int i, Huge *total) {}
#pragma kgen kernel active(on)
void pointer_as_flag(int i, float *on) {} // error: must be a bool

// The compiler's own errors, where they could hide what a kernel does

#pragma kgen kernel
void typo(int i, float *values) { valeus[i] = 0; } // error: undeclared identifier 'valeus'; did you mean 'values'\?
#pragma kgen kernel
void unknown_type(int i, reel *x) {} // error: unknown type name 'reel'
#pragma kgen kernel instance(dropped: float)
template <class T> void dropped_body(int i, T *x) { x[i] = missing(x[i]); __syncthreads(); } // error: 'missing'
void broken_helper(reel x) {} // error: unknown type name 'reel'
#pragma kgen kernel
void dropped_call(int i) { broken_helper(1); }

#pragma kgen kernel // error: no function follows this pragma
