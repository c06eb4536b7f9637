# Released tests that pin a wrong result, and so are not run. List each by its name, under a comment with the reason.
set(CTEST_CUSTOM_TESTS_IGNORE
    # Its hash of the lists includes the numbers that a list gives to its textures. Those were never promised: they
    # followed the order of a hash table. promises.pinned_pixels runs the same program, and holds it to its pictures.
    promises.pinned)
