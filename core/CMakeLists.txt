add_library(cgrig-core STATIC
  cgrig.c game.c terms.c text.c
  tunnel/bot.c tunnel/case.c tunnel/game.c tunnel/plain.c tunnel/protocol.c tunnel/rooms.c
  chase/bot.c chase/case.c chase/game.c chase/maze.c chase/plain.c chase/drives.c
  chase/protocol.c chase/solve.c)
set_target_properties(cgrig-core PROPERTIES OUTPUT_NAME cgrig EXPORT_NAME core)

if(NOT CGRIG_ENGINE)
  foreach(game tunnel chase)
    add_executable(cgrig-${game}-bot ${game}/main.c bot_main.c)
    target_link_libraries(cgrig-${game}-bot PRIVATE cgrig-core)
    install(TARGETS cgrig-${game}-bot DESTINATION bin)
  endforeach()
endif()
