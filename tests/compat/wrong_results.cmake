# Released tests that pin a wrong result, and so are not run. List each by its name, under a comment with the reason.
set(CTEST_CUSTOM_TESTS_IGNORE)
