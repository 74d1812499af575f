/* C that C++ reads otherwise, and that kgen cannot mend. NOLINTFILE */
// clang-format off
enum side { LEFT, RIGHT };
#define QUOTED(test) ((test) ? "" : #test)
#define SET_AND_TEST(k) (k = RIGHT, k - 2 < 0)
const char *quoted(enum side k) { return QUOTED(k - 1 < 0); } // error: type 'unsigned' in C.*cannot edit this macro: cast it to 'unsigned'
const char *quoted_equal(enum side k) { return QUOTED(k == LEFT || k < RIGHT); } // quiet
int both_uses(enum side k) { return SET_AND_TEST(k); } // error: cannot edit this macro
#define LIMIT(k) if (k > RIGHT) k = RIGHT
int on_host(enum side k) { LIMIT(k); return k; } // quiet
int on_device(enum side k) { LIMIT(k); return k; } // error: cannot edit this macro

double implicit_int(void) { auto x = 1.5; return x; } // error: 'auto x' is an int in C.*write its type
int auto_int(void) { auto x = 1; return x; } // quiet

int table[99];
int tag_hides(void) { struct table { int a; }; return sizeof(table); } // error: the tag 'table' hides.*rename the tag
int tag_beside(void) { struct table { int a; }; return sizeof(struct table); } // quiet
struct counts { char table; char copy[sizeof(table)]; }; // error: the member 'table' hides.*rename the member
int inner(void) { struct s { enum { RIGHT = 5 } k; }; return RIGHT; } // error: 'RIGHT' inside the struct.*declare the inner one before
struct point { char x; };
int inner_tag(void) { struct s { struct point { long x; } p; }; return sizeof(struct point); } // error: 'point' inside the struct
int outer(void) { return RIGHT + sizeof(struct point); } // quiet

struct nothing {};
struct padded { struct nothing lock; int value; }; // quiet
int offset(struct padded *p) { return p->value; } // error: c_refused.c:25 has no members.*char none\[0\]
int size(void) { return sizeof(struct nothing); } // error: size is 0 in C
struct none { char none[0]; };
int mended(void) { return sizeof(struct none); } // quiet

struct pair { int at[2]; };
int kept(int n) { const int *p = (struct pair){{n, 2}}.at; return *p; } // error: until the end of the statement.*declare a variable
int first(const int *all);
int passed(int n) { int v = first((const int[]){1, 2}); return v + (struct pair){{n, 2}}.at[1]; } // quiet

#ifndef __cplusplus // error: a kernel uses 'bool'.*stdbool.h
typedef int bool;
#endif

#pragma kgen kernel
void kernel(int i, bool *mask) { on_device(LEFT); }
