// NOLINTFILE: statements with a declaration, an init-statement or an absent clause. Each kernel
// leaves y[i] alone where x[i] is 0, and sets it to 11 elsewhere.
// clang-format off
#define KERNEL(name) _Pragma("kgen kernel") void name(int i, const int *x, int *y)
#define WHEN(condition) if (true; condition)
#define ONLY_TEST(condition) ; condition;
#define WHILE(condition) for (; condition;)

static int same(int value) { return value; }

#pragma kgen kernel
void if_true(int i, const int *x, int *y) { if (true; x[i] > 0) y[i] = 11; }
KERNEL(if_false) { if (false; x[i] > 0) y[i] = 11; }
KERNEL(if_else) { if (true; x[i] == 0) {} else y[i] = 11; }
KERNEL(if_bool_branch) { bool done; if (true; x[i] > 0) done = (y[i] = 11); (void)&done; }
KERNEL(if_declares) { if (int v = x[i]) y[i] = 11 * v; }
KERNEL(if_declares_twice) { if (int v = same(x[i]); bool set = v > 0) y[i] = 11 * set; }
KERNEL(if_empty_init) { if (; x[i] > 0) y[i] = 11; }
KERNEL(if_in_macro) { WHEN(x[i] > 0) y[i] = 11; }
KERNEL(if_constant) { if constexpr (int v = x[i]; false) y[i] = v; else if (v) y[i] = 11; }
KERNEL(if_stores_first) { if (x[i] && (y[i] = 11); false) y[i] = 0; }
KERNEL(switch_init) { switch (int v = x[i]; v) { case 0: break; default: y[i] = 11; } }
KERNEL(switch_stores_first) { switch (x[i] && (y[i] = 11); 0) { default: break; } }
KERNEL(switch_declares) { switch (int v = x[i]) { case 0: break; default: y[i] = 11 * v; } }
KERNEL(while_declares) { int left = x[i]; while (int v = left--) y[i] = 11 * v; }
KERNEL(for_declares) { for (int left = x[i]; int v = left; left--) y[i] = 11 * v; }
KERNEL(for_only_test) { for (; x[i] > 0;) { y[i] = 11; break; } }
KERNEL(for_only_init) { for (x[i] > 0 && (y[i] = 11);;) break; }
KERNEL(for_only_step) { for (;; y[i] = 0) { if (x[i]) y[i] = 11; break; } }
KERNEL(for_macro_clauses) { for (ONLY_TEST(x[i] > 0)) { y[i] = 11; break; } }
KERNEL(for_in_macro) { WHILE(x[i] > 0) { y[i] = 11; break; } }
