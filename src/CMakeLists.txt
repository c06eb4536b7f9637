# The six parts that need only the standard library make one library.
tierline_add_library(tierline)
foreach(part core order queue kgd draw scene)
    add_subdirectory(${part})
endforeach()

foreach(part cpu formats gl sdl sdl_gpu inspector c)
    string(TOUPPER ${part} option)
    if(TIERLINE_${option})
        add_subdirectory(${part})
    endif()
endforeach()
