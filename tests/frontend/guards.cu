// Every way to a barrier that kgen must find, and similar code that it must accept. NOLINTFILE
// clang-format off
#include <new>
#include <utility>

// Calls

void wait() { __syncthreads(); }
int waited() { __syncthreads(); return 1; }
void two_deep() { wait(); }

#pragma kgen kernel // error: block barrier \(__syncthreads\).*'helpers' calls 'two_deep'.*'two_deep' calls 'wait'.*'wait' calls '__syncthreads'.*active\(p\).*kgen team
void helpers(int i) { two_deep(); }
#pragma kgen kernel // error: barrier \(__syncthreads_or\)
void vote(int i, int *y) { y[i] = __syncthreads_or(i); }
#pragma kgen kernel // error: barrier \(kgen_block_sum\)
void block_sum(int i, int *y) { y[i] = kgen_block_sum(i); }
void defined_later();
#pragma kgen kernel // error: barrier
void later_definition(int i) { defined_later(); }
void defined_later() { wait(); }
int odd(int n);
int even(int n) { return n ? odd(n - 1) : waited(); }
int odd(int n) { return n ? even(n - 1) : 0; }
#pragma kgen kernel // error: barrier
void recursion(int i) { odd(i); }
void with_default(int = waited());
void with_default(int) {}
#pragma kgen kernel // error: barrier
void default_argument(int i) { with_default(); }
template <class T> void with_typed_default(T = T(waited())) {}
#pragma kgen kernel // error: barrier
void template_default_argument(int i) { with_typed_default<int>(); }
void with_late_default(int) {}
void with_late_default(int = waited());
#pragma kgen kernel // warning: a default argument
void late_default_argument(int i) { with_late_default(); }
void overloaded(int) {}
void overloaded(float) { wait(); }
#pragma kgen kernel // error: barrier
void waiting_overload(int i) { overloaded(1.0f); }
#pragma kgen kernel // quiet
void other_overload(int i) { overloaded(1); }
#define WAIT_FOR(what) __sync##what()
#pragma kgen kernel // error: barrier
void pasted_name(int i) { WAIT_FOR(threads); }
template <void (*Step)()> void run() { Step(); }
#pragma kgen kernel // error: barrier
void function_as_template_argument(int i) { run<wait>(); }

struct Index { Index(int) { wait(); } };
#pragma kgen kernel // error: barrier
void constructor_of_the_index(Index i) {}
void merge(int *, const int *) { wait(); }
void start(int *) {}
#pragma kgen kernel reduce(merge, start: total) // error: barrier
void combiner(int i, int *total) {}
#pragma kgen kernel instance(special: int) // error: barrier
template <class T> void specialised_later(int i) {}
template <> void specialised_later<int>(int i) { wait(); }

// Lambdas

template <class F> void apply(F f) { f(1); }
#pragma kgen kernel // error: barrier.*'apply' reaches a lambda
void lambda(int i) { apply([](int) { wait(); }); }
#pragma kgen kernel // error: barrier
void generic_lambda(int i) { apply([](auto x) { overloaded(x * 1.0f); }); }
#pragma kgen kernel // error: barrier
void capture_initialiser(int i) { apply([n = waited()](int) {}); }
#pragma kgen kernel // error: barrier
__device__ void device_lambda(int i) { [] __device__(int) { wait(); }(i); }

// Members, constructors and destructors

struct Member { void wait() const { __syncthreads(); } int operator[](int) const { return waited(); } operator int() const { return waited(); } };
#pragma kgen kernel // error: barrier.*Member::wait
void member(int i) { Member().wait(); }
#pragma kgen kernel // error: barrier
void member_operator(int i) { Member()[i]; }
#pragma kgen kernel // error: barrier
void conversion(int i, int *y) { y[i] = Member(); }
struct Starts { Starts() { wait(); } };
struct Ends { ~Ends() { wait(); } };
struct Copies { Copies() = default; Copies(const Copies &) { wait(); } Copies &operator=(const Copies &) { wait(); return *this; } };
struct Converts { Converts() = default; Converts(int) { wait(); } };
#pragma kgen kernel // error: barrier
void constructor(int i) { Starts s; }
#pragma kgen kernel // error: barrier.*~Ends
void destructor(int i) { Ends e; }
#pragma kgen kernel // error: barrier
void temporary(int i) { Ends(); }
#pragma kgen kernel // error: barrier
void braced_temporary(int i) { Ends{}; }
#pragma kgen kernel // error: barrier
void array_of_objects(int i) { Ends e[2][2]; }
template <class T> struct Scoped { ~Scoped() { overloaded(T()); } };
#pragma kgen kernel // error: barrier
void template_destructor(int i) { Scoped<float> s; }
#pragma kgen kernel // quiet
void other_template_destructor(int i) { Scoped<int> s; }
struct DerivesStart : Starts {};
struct DerivesEnd : Ends { ~DerivesEnd() {} };
struct HoldsStart { int n; Starts s; HoldsStart() : n(0) {} };
struct HoldsEnd { Scoped<float> s; };
struct HoldsCopy { Copies c; };
#pragma kgen kernel // error: barrier
void base_constructor(int i) { DerivesStart d; }
#pragma kgen kernel // error: barrier
void base_destructor(int i) { DerivesEnd d; }
#pragma kgen kernel // error: barrier
void field_constructor(int i) { HoldsStart h; }
#pragma kgen kernel // error: barrier
void field_destructor(int i) { HoldsEnd h; }
#pragma kgen kernel // error: barrier
void implicit_copy(int i, HoldsCopy *h) { HoldsCopy copy = h[i]; }
#pragma kgen kernel // error: barrier
void implicit_assignment(int i, HoldsCopy *h) { h[i] = h[0]; }
#pragma kgen kernel // error: barrier
void captured_copy(int i) { Copies c; apply([c](int) {}); }
#pragma kgen kernel // error: barrier
void implicitly_captured_copy(int i) { Copies c; auto f = [=] { (void)c; }; }
template <class Base> struct Mixin : Base {};
template <class T> struct Wraps : Scoped<T> {};
template <class T> struct Picks { using Type = Ends; };
template <class T> struct Computed : Picks<T>::Type {};
template <class... Bases> struct Several : Bases... {};
#pragma kgen kernel // error: barrier
void base_as_argument(int i) { Mixin<Ends> m; }
#pragma kgen kernel // error: barrier
void dependent_base(int i) { Wraps<float> w; }
#pragma kgen kernel // warning: cannot see into
void computed_base(int i) { Computed<int> c; }
#pragma kgen kernel // error: barrier
void pack_of_bases(int i) { Several<Member, Ends> s; }
struct Inherits : Converts { using Converts::Converts; };
struct Delegates { Delegates() : Delegates(1) {} Delegates(int) { wait(); } };
#pragma kgen kernel // error: barrier
void inherited_constructor(int i) { Inherits from(i); }
#pragma kgen kernel // error: barrier
void delegating_constructor(int i) { Delegates d; }
struct Initialised { int n = waited(); };
template <class T> struct InitialisedAs { T n = T(waited()); };
#pragma kgen kernel // error: barrier
void member_initialiser(int i) { Initialised made; }
#pragma kgen kernel // error: barrier
void member_initialiser_in_braces(int i) { Initialised made{}; }
#pragma kgen kernel // error: barrier
void template_member_initialiser(int i) { InitialisedAs<int> made; }
struct HoldsConverted { int n; Converts c; };
#pragma kgen kernel // error: barrier
void field_built_by_braces(int i) { HoldsConverted h{1, 2}; }
#pragma kgen kernel // error: barrier
void element_built_by_braces(int i) { Converts c[2] = {1, 2}; }
#pragma kgen kernel // error: barrier
void conversion_in_braces(int i) { int n[1] = {Member()}; }
struct Fussy { Fussy(int, int) {} Fussy(const char *) { wait(); } };
struct HoldsFussy { Fussy f[2]; };
#pragma kgen kernel // quiet
void other_constructor_in_braces(int i) { HoldsFussy h{{{1, 2}, {3, 4}}}; }
#pragma kgen kernel // error: barrier
void elided_braces(int i) { HoldsFussy h{Fussy(1, 2), "waits"}; }
#pragma kgen kernel // error: barrier
void designated_field(int i) { HoldsConverted h{.c = 2}; }
struct Plain { int a, b; };
struct ToPlain { operator Plain() const { wait(); return {}; } };
#pragma kgen kernel // error: barrier
void conversion_to_a_class_in_braces(int i) { Plain p[1] = {ToPlain()}; }
#pragma kgen kernel // error: barrier
void placement_new(int i, char *bytes) { new (bytes) Starts; }
struct Allocates { static void *operator new(size_t) noexcept { wait(); return nullptr; } };
#pragma kgen kernel // error: barrier
void own_operator_new(int i) { new Allocates; }
#pragma kgen kernel // error: barrier
void deletion(int i, Ends *e) { delete e; }
#pragma kgen kernel // error: barrier
void inside_a_library_class(int i) { std::pair<Ends, int> p; }
#pragma kgen kernel // error: barrier
void local_class(int i) { struct Local { ~Local() { wait(); } } local; }

// Statements

struct Rows { int *begin() { wait(); return nullptr; } int *end() { return nullptr; } };
template <class T> struct Step { T operator*() { return 0; } void operator++() { wait(); } bool operator!=(Step) { return false; } };
template <class T> struct Steps {};
template <class T> Step<T> begin(Steps<T>) { return {}; }
template <class T> Step<T> end(Steps<T>) { return {}; }
#pragma kgen kernel // error: barrier.*begin
void range_for(int i) { for (int row : Rows()) {} }
#pragma kgen kernel // error: barrier.*operator\+\+
void range_for_step(int i) { for (int step : Steps<int>()) {} }
struct Numbers { int *begin() { return nullptr; } int *end() { return nullptr; } };
#pragma kgen kernel // error: barrier
void range_for_variable(int i) { for (Converts c : Numbers()) {} }
#pragma kgen kernel // error: barrier
void condition_variable(int i) { while (int n = waited()) break; }
#pragma kgen kernel // error: barrier
void statement_expression(int i, int *y) { y[i] = ({ wait(); 1; }); }
#pragma kgen kernel // error: barrier
void jump_into_a_dead_branch(int i) { switch (i) { if (false) { case 1: wait(); } } }
struct Tuple { template <size_t N> int get() const { return waited(); } };
template <> struct std::tuple_size<Tuple> { static constexpr size_t value = 1; };
template <size_t N> struct std::tuple_element<N, Tuple> { using type = int; };
#pragma kgen kernel // error: barrier
void structured_binding(int i) { auto [a] = Tuple(); }
#pragma kgen kernel // error: barrier
void structured_binding_initialiser(int i) { auto [a, b] = Plain{waited(), 2}; }

// Branches that are not built

template <bool Waits> void maybe() { if constexpr (Waits) wait(); else overloaded(1); }
#pragma kgen kernel // error: barrier
void kept_branch(int i) { maybe<true>(); }
#pragma kgen kernel // quiet
void discarded_branch(int i) { maybe<false>(); }
#pragma kgen kernel instance(waits: true) instance(does_not: false) // error: 'instances<true>' reaches
template <bool Waits> void instances(int i) { if constexpr (Waits) wait(); }
#pragma kgen kernel // quiet
void discarded_outside_a_template(int i) { if constexpr (sizeof(int) == 1) wait(); }
#pragma kgen kernel // quiet
void unevaluated(int i, int *y) { decltype(waited()) n = sizeof(waited()); y[i] = n; }
#pragma kgen kernel // quiet
void skipped_by_the_preprocessor(int i) {
#if 0
    wait();
#endif
}

// Assembly

#define BARRIER(number) "bar" ".sync " #number ";"
#pragma kgen kernel // error: barrier \(inline assembly\)
void assembly(int i) { asm volatile("bar.sync 0;"); }
#pragma kgen kernel // error: barrier
void assembly_from_a_macro(int i) { asm volatile(BARRIER(1)); }
#pragma kgen kernel // error: barrier
void assembly_with_device_operands(int i, float *y) { asm volatile("mov.f32 %0, 0;\n\tbarrier.sync 0;" : "=f"(y[i]) : "l"(y)); }
#pragma kgen kernel // error: barrier
void assembly_that_clang_rejects(int i, int *y) { asm volatile("mov.u32 %0, %laneid; bar.sync 0;" : "=r"(y[i])); }
#pragma kgen kernel // error: barrier
void amd_assembly(int i) { asm volatile("s_barrier"); }
#pragma kgen kernel // quiet
void harmless_assembly(int i, float *y) { asm("ex2.approx.f32 %0, %0;" : "+f"(y[i])); }
#pragma kgen kernel // quiet
void harmless_assembly_that_clang_rejects(int i, int *y) { asm("mov.u32 %0, %laneid;" : "=r"(y[i])); }

// Warp collectives

#pragma kgen kernel // warning: warp collective \(__shfl_sync\).*-Wguarded-warp.*active\(p\)
void shuffle(int i, int *y) { y[i] = __shfl_sync(~0u, i, 0); }
#pragma kgen kernel // warning: warp collective \(kgen_warp_sum\)
void warp_sum(int i, int *y) { y[i] = kgen_warp_sum(i); }
#pragma kgen kernel // warning: warp collective
void warp_barrier_in_assembly(int i) { asm volatile("bar.warp.sync -1;"); }
#pragma kgen kernel lanes(4) // quiet
void lane_sum(int i, kgen_team team, int *y) { y[i] = kgen_lane_sum(team, i); }

// What cannot be seen

__device__ void elsewhere();
namespace library { __device__ float round(float); }
struct Shape { virtual void draw() {} };
struct Shapes { virtual ~Shapes() {} };
void cleans(int *) {}
#pragma kgen kernel // warning: cannot see into 'elsewhere'.*-Wunseen-callee
void no_body(int i) { elsewhere(); }
#pragma kgen kernel // warning: cannot see into 'round'
void namesake_of_a_standard_function(int i, float *y) { y[i] = library::round(1); }
#pragma kgen kernel // warning: through a pointer
void function_pointer(int i, void (*f)(int)) { f(i); }
#pragma kgen kernel // warning: through a pointer
void member_pointer(int i, void (Member::**f)() const) { (Member().*f[i])(); }
#pragma kgen kernel // warning: through a pointer
void pointer_that_returns_a_class(int i, Plain (**f)()) { f[i](); }
#pragma kgen kernel // warning: an override of draw
void virtual_call(int i, Shape *shape) { shape->draw(); }
#pragma kgen kernel // warning: an override of
void virtual_destructor(int i, Shapes *shapes) { delete shapes; }
#pragma kgen kernel // warning: init-statement
void init_statement(int i) { switch (elsewhere(); i) {} }
#pragma kgen kernel // warning: cleanup
void cleanup_attribute(int i) { int n __attribute__((cleanup(cleans))) = 0; }
#pragma kgen kernel // quiet
void standard_functions(int i, float *y) { y[i] = sqrtf(y[i]) + std::exp(1.0) + abs(i); printf("%d", i); }
#pragma kgen kernel // quiet
void plain_switch(int i, int *y) { switch (i + ';') { default: for (int n : Numbers()) y[i] = n; } }

// Everyday C++, which must draw no warning

template <class Derived> struct Interface { float get() const { return static_cast<const Derived *>(this)->value; } };
template <class T> struct Concrete : Interface<Concrete<T>> { T value = 1; };
template <class T, int N> struct Vector { T items[N]; template <class... A> Vector(A... a) : items{T(a)...} {} };
struct Ray { Vector<float, 3> origin, direction; };
struct Nested { struct { int a, b; } inner; int c[2]; const char *text; char letters[4]; };
#pragma kgen kernel // quiet
void curious_recursion(int i, float *y) { y[i] = Concrete<float>().get(); }
#pragma kgen kernel // quiet
void braces(int i) { Ray ray{{1, 2, 3}, {}}; Ray copy = {ray.origin, ray.direction}; Nested n = {1, 2, {3, 4}, "a", "b"}; }
#pragma kgen kernel // quiet
void array_of_structs(int i, int *y) { const Plain all[] = {{1, 2}}; for (const Plain &one : all) y[i] += one.a; }
#pragma kgen kernel // quiet
void standard_library(int i, int *y) { auto [a, b] = std::make_pair(1, 2); for (int d : {a, b}) y[i] += std::move(d); }

// The two fixes

#pragma kgen kernel active(is_real) // quiet
void with_active(int i, bool is_real) { two_deep(); }
#pragma kgen team // quiet
void as_a_team() { two_deep(); }
