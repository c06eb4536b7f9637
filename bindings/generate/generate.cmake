find_package(Python REQUIRED COMPONENTS Interpreter)

# Adds the rule that generates FILES in FOLDER from the C header. It needs Python's pycparser.
function(tierline_generate language folder)
    file(GLOB generator ${tierline_SOURCE_DIR}/bindings/generate/*.py)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
    add_custom_command(OUTPUT ${files} COMMAND Python::Interpreter -m bindings.generate ${language} ${folder}
                       DEPENDS ${generator} ${tierline_SOURCE_DIR}/include/tierline/tierline.h
                       WORKING_DIRECTORY ${tierline_SOURCE_DIR} VERBATIM)
endfunction()
