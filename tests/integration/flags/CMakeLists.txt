# A setting from each place where CMake keeps one, some of them made after kgen_add_kernels.
cmake_minimum_required(VERSION 3.20)
project(flags C)
find_package(kgen REQUIRED)

add_library(settings INTERFACE)
target_compile_definitions(settings INTERFACE TAPS=1,2,1)
target_compile_options(settings INTERFACE $<$<COMPILE_LANGUAGE:C>:-funsigned-char>
    "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/forced.h\"" -Wstrict-prototypes)

add_library(weigh SHARED)
set_target_properties(weigh PROPERTIES C_VISIBILITY_PRESET hidden)
kgen_add_kernels(weigh a/k.c b/k.c weigh.c)
target_link_libraries(weigh PUBLIC settings)
set_source_files_properties(a/k.c PROPERTIES COMPILE_DEFINITIONS NAME=one)
set_source_files_properties(b/k.c PROPERTIES COMPILE_OPTIONS $<$<BOOL:1>:-DNAME=two>)

add_executable(app main.c both.c)
target_link_libraries(app weigh)

add_compile_definitions([[TEXT="a, b\; $c"]])
string(APPEND CMAKE_C_FLAGS " -std=c11 -fshort-enums")
