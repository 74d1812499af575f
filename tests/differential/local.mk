TESTS += tests/differential/differential.test
