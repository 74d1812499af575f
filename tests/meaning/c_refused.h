/* What differs from C in a header from -include, which kgen cannot edit. NOLINTFILE */
// clang-format off
#include <math.h>

enum side { LEFT, RIGHT };
enum state { IDLE, BUSY };
struct address { unsigned long page : 40; };
double erf(double);

static inline int before(enum side k) { return k - 1 < 0; }
static inline int valid(enum state k) { return k <= BUSY; }
static inline double next_page(struct address a) { return a.page + 1; }
static inline int letter_size(void) { return sizeof 'a'; }
static inline double declared(float x) { return erf(x); }
