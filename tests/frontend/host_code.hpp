// A header without device marks, which comes by -include so that kgen cannot add them. NOLINTFILE
// clang-format off
#pragma once
#include <array>

struct Hit { float t; };
inline bool operator<(Hit a, Hit b) { return a.t < b.t; }
float slow(float);
constexpr float pick(float x) { return x < 0 ? 0 : slow(x); }
constexpr float weights[] = {1, 2, 3};
constexpr std::array<float, 3> taps = {1, 2, 3};
constexpr float floor_value = 1;
constexpr float weight(int k) { return weights[k]; }
constexpr float tap(int k) { return taps[k]; }
constexpr float at_least(float x) { return std::max(x, floor_value); }
constexpr float folded(float x) { return x * floor_value + weights[1] + taps.size() + (x > 0 ? floor_value : weights[0]); }
