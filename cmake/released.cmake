# Unpacks the released commit from git history, unchanged, into the new folder DESTINATION.
function(tierline_unpack_release destination)
    set(commit 67a13be)
    if(EXISTS ${destination})
        return()
    endif()
    find_package(Git REQUIRED)
    execute_process(COMMAND ${GIT_EXECUTABLE} archive --output ${destination}.tar ${commit}
                    WORKING_DIRECTORY ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.. RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "This needs commit ${commit}, release 0.1.0, in git history. "
                            "In a shallow clone, run: git fetch --unshallow")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${destination}.tar DESTINATION ${destination})
    file(REMOVE ${destination}.tar)
endfunction()
