## Code gives the result of its plain reading, or is refused.
TESTS += \
	tests/meaning/accumulators.test \
	tests/meaning/assembly.test \
	tests/meaning/atomics.test \
	tests/meaning/c_macros.test \
	tests/meaning/c_meaning.test \
	tests/meaning/complex.test \
	tests/meaning/device_types.test \
	tests/meaning/global_functions.test \
	tests/meaning/grids.test \
	tests/meaning/header_marks.test \
	tests/meaning/in_place.test \
	tests/meaning/layouts.test \
	tests/meaning/lockstep.test \
	tests/meaning/macros.test \
	tests/meaning/macros_platforms.test \
	tests/meaning/maths.test \
	tests/meaning/plain_c.test \
	tests/meaning/races.test \
	tests/meaning/statements.test \
	tests/meaning/symbols.test \
	tests/meaning/thread_uses.test \
	tests/meaning/user_macros.test \
	tests/meaning/warps.test \
	tests/meaning/windows.test
