TESTS += tests/fuzz/fuzz.test
