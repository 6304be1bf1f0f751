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
endforeach()
