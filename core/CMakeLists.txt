add_library(cgrig-core STATIC bot.c case.c game.c library/cgrig.c play.c rules.c text.c)
set_target_properties(cgrig-core PROPERTIES OUTPUT_NAME cgrig EXPORT_NAME core)
target_include_directories(cgrig-core INTERFACE $<INSTALL_INTERFACE:include>)

foreach(game IN LISTS CGRIG_GAMES)
  file(GLOB sources CONFIGURE_DEPENDS ${game}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  target_sources(cgrig-core PRIVATE ${sources})
  # A game that has a bot has a main.c.
  if(CGRIG_ENGINE OR NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${game}/main.c")
    continue()
  endif()

  add_executable(cgrig-${game}-bot ${game}/main.c)
  target_link_libraries(cgrig-${game}-bot PRIVATE cgrig-core)
  install(TARGETS cgrig-${game}-bot DESTINATION bin)

  set(bundle "${PROJECT_BINARY_DIR}/share/cgrig/bundles/${game}.c")
  add_custom_command(
    OUTPUT "${bundle}" DEPENDS cgrig-${game}-bot ../cmake/Bundle.cmake VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${bundle}"
            "-DMAIN=core/${game}/main.c" -P "${PROJECT_SOURCE_DIR}/cmake/Bundle.cmake")
  add_custom_target(cgrig-${game}-bundle ALL DEPENDS "${bundle}")
  install(FILES "${bundle}" DESTINATION share/cgrig/bundles)
endforeach()
