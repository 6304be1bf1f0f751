add_library(cgrig-inputs STATIC inputs/makers.c inputs/mutator.c inputs/puzzle_makers.c inputs/targets.c)
target_link_libraries(cgrig-inputs PUBLIC cgrig-puzzle)

if(CGRIG_ENGINE)
  set_target_properties(cgrig-inputs PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  file(GLOB sources CONFIGURE_DEPENDS campaign/*.c clients/*.c bot/*.c)
  add_library(cgrig-fuzz STATIC ${sources})
  target_link_libraries(cgrig-fuzz PUBLIC cgrig-inputs cgrig-stress)

  # It plays a user's bot inside an engine, and is AFL++'s mutator for that. The hooks for comparisons
  # must end in a jump, which needs optimisation in any build.
  file(GLOB sources CONFIGURE_DEPENDS arena/*.c)
  add_library(cgrig-arena MODULE ${sources} entry/afl_mutator.c)
  target_compile_options(cgrig-arena PRIVATE -O2 -fno-plt -U_FORTIFY_SOURCE)
  target_link_libraries(cgrig-arena PRIVATE cgrig-puzzle ${CMAKE_DL_LIBS} -Wl,--exclude-libs,ALL,-Bsymbolic)
  set_target_properties(cgrig-arena PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CGRIG_LIBEXEC}")
  add_dependencies(cgrig-fuzz cgrig-arena)
  install(TARGETS cgrig-arena DESTINATION libexec/cgrig)
endif()

if(CGRIG_FUZZERS AND NOT CGRIG_ENGINE)
  # Both engines load this. It has its own copy of the core, with no instrumentation to slow it.
  add_library(cgrig-mutator SHARED entry/afl_mutator.c inputs/mutator.c)
  target_link_libraries(cgrig-mutator PRIVATE cgrig-inputs -Wl,--exclude-libs,ALL)
  set_target_properties(cgrig-mutator PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CGRIG_LIBEXEC}")
  install(TARGETS cgrig-mutator DESTINATION libexec/cgrig)
  include(../cmake/EngineBuilds.cmake)
endif()

if(NOT CGRIG_ENGINE)
  target_compile_definitions(cgrig-fuzz PRIVATE CG_CLANG_VERSION="${clang_version}" CG_AFL_VERSION="${afl_version}")
endif()

add_subdirectory(targets)
