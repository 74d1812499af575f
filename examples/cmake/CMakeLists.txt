# cmake -B build [-DKGEN_BACKEND=cpu] && cmake --build build && build/collatz
cmake_minimum_required(VERSION 3.20)
project(collatz C)

find_package(kgen 0.1 REQUIRED)

add_library(kernels)
target_include_directories(kernels PUBLIC include)
target_compile_definitions(kernels PRIVATE THREADS=128)
kgen_add_kernels(kernels steps.c)

add_executable(collatz main.c)
target_link_libraries(collatz PRIVATE kernels)
