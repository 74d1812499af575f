// Host code behind a constexpr function, where nvcc would drop it in silence. NOLINTFILE
// clang-format off
#include <algorithm>
#include <complex>

#include "host_code.hpp"

#pragma kgen team // error: reaches 'operator<', which only the host has.*'min' calls 'operator<'.*KGEN_FUNCTION
void by_way_of_the_library(Hit *hits) { hits[0] = std::min(hits[1], hits[2]); }
#pragma kgen team // error: reaches 'slow'
void without_a_body(float *y) { *y = pick(*y); }
#pragma kgen team // error: reaches the variable 'weights'
void table(int k, float *y) { *y = weight(k); }
#pragma kgen team // error: reaches the variable 'taps'
void table_in_a_class(int k, float *y) { *y = tap(k); }
#pragma kgen team // error: reaches the variable 'floor_value'
void number_by_reference(float *y) { *y = at_least(*y); }
#pragma kgen team // error: arithmetic on _Complex
void complex_product(std::complex<float> *z) { *z = *z * *z; }
#pragma kgen team // quiet
void folded_constants(float *y) { constexpr float second = weight(1); *y = folded(*y) + second; }
#pragma kgen team // quiet
void only_gives_up(int k, float *y) { std::array<float, 2> a = {}; *y = std::clamp(a.at(k), 0.0f, 1.0f); }

struct Lattice { static constexpr float w[] = {1, 2}; static constexpr float least = 1; };
#pragma kgen team
void member_table(int k, float *y) { *y = Lattice::w[k]; } // error: static member 'w'.*move it out of the class
#pragma kgen team
void member_by_reference(float *y) { *y = std::max(*y, Lattice::least); } // error: static member 'least'.*pass a copy
#pragma kgen team
void member_values(float *y) { *y = std::max(*y, +Lattice::least) + Lattice::w[1] + Lattice::least; } // quiet

int min(int a, int b) { return a < b ? a : b; } // error: the cuda compiler has a function 'min' of its own
extern "C" float norm(const float *x) { return *x; } // error: function 'norm' of its own
Hit max(Hit a, Hit) { return a; } // quiet
