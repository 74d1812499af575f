// NOLINTFILE: the globals and static variables that a kernel may use, and those that it may not.
// clang-format off
double plain;
static float table[4];
extern int elsewhere;
extern const double limit;
double *const pointer = &plain;
double &alias = plain;
struct Settings { static int depth; };
thread_local int own;
static double scratch[16];
#pragma omp threadprivate(scratch)
const double constant = 2, constants[2] = {1, sizeof plain};
__device__ double marked;

static double read_plain() { return plain; } // error: uses the host global 'plain'.*kgen symbol
static double host_only() { return plain; } // quiet

#pragma kgen kernel
void uses(int i, double *y)
{
    y[i] = read_plain();
    table[i] = 1; // error: the host global 'table'
    y[i] += elsewhere; // error: the host global 'elsewhere'
    y[i] += limit; // error: 'limit', whose value is not known
    y[i] += *pointer; // error: 'pointer', whose value is not known
    y[i] += alias; // error: the host global 'alias'
    y[i] += Settings::depth; // error: the host global 'depth'
    y[i] += own; // error: 'own', which is private to each host thread
    y[i] += scratch[0]; // error: 'scratch', which is private to each host thread
    y[i] += constant + constants[i % 2] + marked + sizeof table; // quiet
}

static void fill(double *to, const double *from)
{
    for (int k = 0; k < 16; k++)
        to[k] = from[k]; // error: all of them write the static variable 'w'.*remove 'static'
}
static void bump(int *counter) { kgen_atomic_add(counter, 1); } // quiet

#pragma kgen kernel
void statics(int i, int n, double *y)
{
    static double w[16], last, each[1024], same[4], once, coefficients[2] = {1, 2};
    static int count, counter, flag;
    if (i >= n) return;
    fill(w, y + 16 * i);
    last = y[i]; // error: static variable 'last'
    if (y[i] > 2) count++; // error: static variable 'count'
    bump(&counter);
    flag = 1; // quiet
    each[i] = y[i] * coefficients[i % 2]; // quiet
    for (int k = 0; k < 4; k++) same[k] = k * n; // quiet
    if (i == 0) once += y[i]; // quiet
    if (i > 0) return;
    once += 1; // quiet
}

#pragma kgen symbol name(both) // error: can name one variable, but this declaration has 2
int left, right;
#pragma kgen symbol
extern float unsized[]; // error: size of 'unsized' is not known
#pragma kgen symbol
thread_local int private_symbol; // error: each host thread has its own
struct Owner { Owner(); Owner(const Owner &); int *data; };
#pragma kgen symbol
extern Owner owner; // error: not trivially copyable
#pragma kgen symbol
struct { int a; } unnamed; // quiet

#pragma kgen symbol
double step;
#define STEP step
#pragma kgen kernel
void hidden(int i, double *y)
{
    decltype(step) own = STEP; // error: cannot redirect this use of 'step'
    y[i] = ++own;
}

#pragma kgen symbol
__constant__ float weights[4];
#pragma kgen symbol
__managed__ int managed;
void set_up()
{
    weights[1] = 2; // error: host code assigns 'weights'.*_upload
    managed = 1; // quiet
}

struct Options { double gain; };
inline Options &options() { static Options all; return all; } // error: can set the static variable 'all'.*kgen symbol
static double latest(bool sets, double value)
{
    static double kept; // error: can set the static variable 'kept'
    if (sets) kept = value;
    return kept;
}
static const double *squares()
{
    static double filled[4]; // quiet
    for (int k = 0; k < 4; k++) filled[k] = k * k;
    return filled;
}
__device__ int *tally() { static int count; return &count; } // quiet
#pragma kgen kernel
void singletons(int i, double *y)
{
    y[i] = options().gain + latest(false, 0) + squares()[i % 4] + kgen_atomic_add(tally(), 1);
}
