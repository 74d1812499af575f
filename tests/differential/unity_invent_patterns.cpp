// The tool's files, compiled as one, so that the standard headers are read only once.
// NOLINTBEGIN(bugprone-suspicious-include)
// clang-format off
#include "invent_patterns.cpp"
#include "grammar.cpp"
#include "pattern.cpp"
#include "lane_kernel.cpp"
#include "box_kernel.cpp"
#include "scan_kernel.cpp"
// clang-format on
// NOLINTEND(bugprone-suspicious-include)
