// What --explain says of functions that may be staged, and of those that may not. NOLINTFILE
// clang-format off

// Sound

#pragma kgen kernel // plan: staged, 4 elements.*certain to touch adjacent elements
void triad(int i, float *a, const float *b, const float *c, float s) { a[i] = b[i] + s * c[i]; }
#pragma kgen kernel // plan: staged, 16 elements
void bytes(long i, unsigned char *a, unsigned char *b) { a[i] = (unsigned char)(b[i] + 1); }
#pragma kgen kernel // plan: staged, 2 elements
void widest_element_counts(size_t i, double *a, const short *b) { a[i] += b[i]; }
float cube(float x) { return x * x * x; }
#pragma kgen kernel // plan: _staged: staged
void pure_helpers(int i, float *a) { const float x = a[i]; a[i] = cube(x) + sqrtf(x) + float(2); }
#pragma kgen kernel // plan: _staged: staged
void assigned_in_both_branches(int i, float *a, const float *b) { if (b[i] > 0) a[i] = 1; else a[i] = 2; }
#pragma kgen kernel instance(kept_branch: true) // plan: staged
template <bool Adds> void settled_branch(int i, float *a, const float *b) { if constexpr (Adds) a[i] += b[i]; else a[i + 1] = 0; }
__constant__ float factors[4];
#pragma kgen kernel // plan: _staged: staged
void constant_memory(int i, float *a, const int *b) { a[i] = factors[b[i] & 3]; }
#pragma kgen kernel reduce(+: sum) // plan: staged
void dot(int i, const float *a, const float *b, double *sum) { *sum += a[i] * b[i]; }
enum class Mode { off, on };
#pragma kgen kernel // plan: _staged: staged
void casts_of_values(int i, float *a, const char *b) { a[i] = (float)b[i] + (int)Mode(b[i] & 1) + double(a[i] > 1); }
struct Pair { float x, y; };
#pragma kgen kernel // plan: _staged: staged
void struct_by_value(int i, float *a, const float *b) { const Pair p = {b[i], 2}; a[i] = p.x * p.y; }
#pragma kgen kernel // plan: _staged: staged
struct Scale { float by; void operator()(int i, float *a) const { a[i] *= by; } };

void add_to(int i, float *to, const float *from) { to[i] += from[i]; }
#pragma kgen kernel // plan: _staged: staged
void through_a_helper(int i, float *a, const float *b) { add_to(i, a, b); }
template <class T> struct Span { T *p; T &operator[](long i) const { return p[i]; } };
#pragma kgen kernel // plan: _staged: staged
void through_views(int i, float *a, const float *b) { Span<float> to{a}; const Span<const float> from = {b}; to[i] = from[i]; }
#pragma kgen kernel // plan: _staged: staged, 2 elements
void structs(int i, Pair *a, const Pair *b) { a[i] = b[i]; }
#pragma kgen kernel // plan: _staged: staged
void optional_pointer(int i, float *a, const float *b) { a[i] = b[i] + (b != nullptr); }
#pragma kgen kernel // plan: _staged: staged
void punned(int i, float *a) { (int &)a[i] = 1; }

// Only p[i], but not for certain

#pragma kgen kernel // plan: not staged, because a\[i\] is accessed only under a condition.*can check that the arrays do not overlap
void conditional_store(int i, float *a, const float *b) { if (b[i] > 0) a[i] = 1; }
#pragma kgen kernel // plan: not staged, because b\[i\] is accessed only under a condition
void optional_input(int i, float *a, const float *b, bool has_b) { a[i] = has_b ? b[i] : 0; }
#pragma kgen kernel // plan: not staged, because b\[i\] is accessed only under a condition
void short_circuit(int i, int *a, const int *b, bool on) { a[i] = on && b[i]; }
#pragma kgen kernel // plan: not staged, because b\[i\] is accessed only under a condition
void in_a_loop(int i, int *a, const int *b) { a[i] = 0; for (int n = 0; n < 2; n++) { if (a[i]) break; a[i] = b[i]; } }
#pragma kgen kernel // plan: array a: stores a\[i\] +why: adjacent calls
void unevaluated(int i, float *a, const float *b) { a[i] = sizeof b[i] + decltype(b[i] + 1)(1); }
#pragma kgen kernel // plan: not staged, because a\[i\] may be left unwritten
void read_then_maybe_written(int i, float *a) { if (a[i] < 0) a[i] = 0; }
void maybe_clear(float &x) { if (x < 0) x = 0; }
#pragma kgen kernel // plan: not staged, because a\[i\] may be left unwritten
void passed_by_reference(int i, float *a) { maybe_clear(a[i]); }
#pragma kgen kernel // plan: not staged, because a\[i\] is accessed only under a condition
void early_return(int i, float *a, bool skip) { if (skip) return; a[i] = 1; }
#pragma kgen kernel // plan: not staged, because '[bi]' is used as a value
void needs_a_true_address(int i, float *a, const float *b) { a[i] = __ldg(b + i); }
struct Seeded { unsigned seed, state = seed * 5; };
#pragma kgen kernel // plan: no faster wrapper, because kgen does not follow a default initialiser
void default_initialiser(unsigned i, unsigned *a) { Seeded made{i}; a[i] = made.state; }
struct Logs { int at; ~Logs() { printf("%d", at); } };
#pragma kgen kernel // plan: not staged, because a constructor or a destructor
void destructor(int i, float *a) { Logs log{i}; a[i] = 0; }
struct OneBased { int n; OneBased(int i) : n(i + 1) {} };
struct Cell { OneBased id; };
#pragma kgen kernel // plan: converted_index +converted_index_kgen_items: .*stores a\[\?\]
void converted_index(Cell cell, int *a) { a[cell.id.n] = 0; }
struct Bare { int n; };
#pragma kgen kernel // plan: _staged: staged
void bare_index(Bare i, int *a) { a[i.n] = 0; }

// More than p[i]

#pragma kgen kernel // plan: neighbour_kgen_staged: .*neighbour_kgen_items: .*if the arrays do not overlap.*array b: loads b\[i \+ 1\]
void neighbour(int i, float *a, const float *b) { a[i] = b[i + 1]; }
#pragma kgen kernel // plan: _staged: .*neighbour_with_restrict_kgen_items: [^;]*restrict lifted from the function; [^;]*multiprocessor +neighbour
void neighbour_with_restrict(int i, float *__restrict__ a, const float *__restrict__ b) { a[i] = b[i + 1]; }
#pragma kgen kernel // plan: changed_index +changed_index_kgen: .*stores a\[2\*i\].*each of its stores skips elements
void changed_index(int i, float *a) { i *= 2; a[i] = 1; }
#pragma kgen kernel // plan: _staged: .*_items: .*stores a\[i \+ 1\]
void changed_pointer(int i, float *a) { a++; a[i] = 1; }
#pragma kgen kernel // plan: _staged: .*_items: .*stores a\[i \+ 1\]
void address_taken(int i, float *a) { (&a[i])[1] = 1; }
const float &constant(const float &x) { return x; }
#pragma kgen kernel // plan: no faster wrapper, because it stores through 'a', a pointer to const
void const_cast_away(int i, const float *a, float *b) { (float &)constant(a[i]) = 1; b[i] = 2; }
__device__ float counter, counters[2];
float counted(int which) { return counters[which]; }
#pragma kgen kernel // plan: no faster wrapper, because it reads the global 'counters' \(.*staging.cu:[0-9]+\).*faster: declare the pointers restrict
void global_in_a_helper(int i, float *a) { if (a[i] > 0) a[i] = counted(i & 1); }
template <float &Variable> float read() { return Variable; }
#pragma kgen kernel // plan: no faster wrapper, because it reads the global 'counter'
void global_as_a_template_argument(int i, float *a) { if (a[i] > 0) a[i] = read<counter>(); }
#pragma kgen kernel // plan: _staged: .*_items: .*stores a\[i \+ 1\]
void in_a_lambda(int i, float *a) { [&](int i) { a[i] = 1; }(i + 1); }
#pragma kgen kernel // plan: no faster wrapper, because kgen does not follow an expression
void type_trait_as_subscript(int i, float *a) { a[__is_same(decltype(i), int)] = 1; }
#pragma kgen kernel // plan: _staged.*checked when compiling: that the compiler agrees with kgen on '#ifdef __clang__'
void compilers_choice(int i, int *a) {
#ifdef __clang__
    a[i] = 1;
#else
    a[i] += i;
#endif
}
#define PRECISION 2
#pragma kgen kernel // plan: own_choice_kgen_staged
void own_choice(int i, int *a) {
#if PRECISION > 1 && defined(__CUDA_ARCH__) // a comment
    a[i] = 1;
#endif
}
#pragma kgen kernel // plan: no faster wrapper, because it uses a volatile access
void volatile_elements(int i, volatile float *a) { a[i] = 1; }
#pragma kgen kernel // plan: atomics +atomics_kgen: plain guard, block\(256, 1, 1\) +array.*no faster wrapper, because it uses atomicAdd
void atomics(int i, float *__restrict__ a) { atomicAdd(&a[i], 1); }
#pragma kgen kernel // plan: no faster wrapper, because it uses inline assembly
void assembly(int i, float *a) { asm("" ::: "memory"); a[i] = 1; }
__device__ float elsewhere(float);
#pragma kgen kernel // plan: unseen +unseen_kgen: plain guard, block\(256, 1, 1\) +why: no faster wrapper, because kgen cannot see into elsewhere
void unseen(int i, float *__restrict__ a) { a[i] = elsewhere(a[i]); }
#pragma kgen kernel // plan: cannot see into an init-statement|_staged: .*_items: .*stores b\[i \+ 1\]
void init_statement(int i, float *a, float *b) { if (b[i + 1] = 0; a[i] > 0) a[i] = 1; else a[i] = 2; }
#pragma kgen kernel // plan: thread_id_kgen: plain guard.*one index per thread, because it uses threadIdx
void thread_id(int i, float *a) { a[i] = threadIdx.x; }
#pragma kgen kernel // plan: one index per thread, because it uses the whole team
void team_taken_apart(int i, kgen_team team, long *a) { auto [b, c, d, e, f, g, h] = team; a[i] = h; }
#pragma kgen kernel // plan: one index per thread, because it uses __shared__ scratch
void shared_memory(int i, float *a) { __shared__ float scratch; a[i] = scratch; }
#pragma kgen kernel // plan: no faster wrapper, because what it touches depends on the architecture
void other_architecture(int i, float *a) {
#if __CUDA_ARCH__>800 && __CUDA_ARCH__<900
    a[i + 1] = 0;
#endif
    a[i] = 1;
}
