# cgrig_embed(TARGET FILE...) gives TARGET a NUL-terminated array cg_embedded_NAME_EXT for each file.
# Run as a script, this file writes one such array.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  file(WRITE "${OUTPUT}" "const char ${SYMBOL}[] = {${bytes}0};\n")
  return()
endif()

function(cgrig_embed target)
  foreach(file IN LISTS ARGN)
    get_filename_component(input "${file}" ABSOLUTE)
    get_filename_component(name "${file}" NAME)
    string(MAKE_C_IDENTIFIER "cg_embedded_${name}" symbol)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
    add_custom_command(
      OUTPUT "${output}" DEPENDS "${input}" VERBATIM
      COMMAND "${CMAKE_COMMAND}" "-DINPUT=${input}" "-DOUTPUT=${output}" "-DSYMBOL=${symbol}"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
    target_sources(${target} PRIVATE "${output}")
  endforeach()
endfunction()
