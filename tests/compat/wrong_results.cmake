# Released tests that pin a wrong result, and so are not run. List each by its name, under a comment with the reason.
set(CTEST_CUSTOM_TESTS_IGNORE
    # Its battle is drawn between ticks, through fog, and with sprites of odd size. 0.1.0 got each of those wrong, and the
    # hashes pin that. Today's tests/pinned runs the same battle.
    promises.pinned
    # It expects a character that the font has, but that was not named at load, to show nothing.
    FontFile.OtherCharactersAreBakedOnRequest)
