find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
find_program(CGRIG_BATS bats)
if(NOT CMOCKA_FOUND OR NOT CGRIG_BATS)
  message(STATUS "No tests: they need the packages libcmocka-dev and bats")
  return()
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
foreach(name rules parsers twins generators figures blind fall timing scores seats trust judging metrics profiles strength)
  add_executable(test-${name} unit/${name}.c)
  target_link_libraries(test-${name} PRIVATE cgrig-compare cgrig-verify cgrig-inputs cgrig-oracle PkgConfig::CMOCKA)
  add_test(NAME unit.${name} COMMAND test-${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()

# CTest shows nothing of a test that passes, so a check that skipped itself needs a line of its own.
add_test(NAME unit.twins-avx2 COMMAND test-twins)
set_tests_properties(unit.twins-avx2 PROPERTIES SKIP_REGULAR_EXPRESSION "has no AVX2")

add_executable(chase-referee referees/chase.c)
target_include_directories(chase-referee PRIVATE ../core)
target_link_libraries(chase-referee PRIVATE cgrig-core)

add_executable(bids-referee referees/bids.c)
target_include_directories(bids-referee PRIVATE ..)

add_executable(fall-bot bots/fall.c)
target_link_libraries(fall-bot PRIVATE cgrig-core)

add_executable(check-mistakes checkers/mistakes.c)
target_link_libraries(check-mistakes PRIVATE cgrig-judge)

add_executable(count-turns checkers/count_turns.c)
target_link_libraries(count-turns PRIVATE cgrig-compare)

# cgrig with the games that only the tests have. It lies one folder deep, as bin/cgrig does, so that
# it finds the same parts.
file(GLOB game_sources CONFIGURE_DEPENDS games/*/*.c)
add_executable(cgrig-with-test-games ../puzzle/games.c ${game_sources})
target_compile_definitions(cgrig-with-test-games PRIVATE CG_GAME_LIST="tests/games/games.def")
target_link_libraries(cgrig-with-test-games PRIVATE cgrig-cli)
set_target_properties(cgrig-with-test-games PROPERTIES OUTPUT_NAME cgrig)

# The committed fuzz inputs and regressions, run with no engine by this build's compiler.
foreach(name IN LISTS CGRIG_FUZZ_TARGETS)
  file(GLOB folders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/corpus/*/${name}")
  add_test(NAME replay.${name} COMMAND cgrig-run-target ${name} ${folders})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS cli/*.bats)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME cli.${name} COMMAND "${CGRIG_BATS}" --timing --print-output-on-failure "${script}")
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "CGRIG_BUILD=${PROJECT_BINARY_DIR}" TIMEOUT 400)
endforeach()
# CTest lists each language whose toolchain is missing as skipped.
file(GLOB bots CONFIGURE_DEPENDS bots/tunnel.*)
foreach(bot IN LISTS bots)
  get_filename_component(extension "${bot}" LAST_EXT)
  string(SUBSTRING "${extension}" 1 -1 extension)
  add_test(NAME language.${extension} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/languages/play"
           $<TARGET_FILE:cgrig> ${extension} 3 --first-turn-ms 9000)
  set_tests_properties(language.${extension} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
# It crowds a processor.
set_tests_properties(cli.overruns PROPERTIES RUN_SERIAL ON)
# The longest start first.
set_tests_properties(cli.oss_fuzz cli.install cli.fuzz cli.warm PROPERTIES COST 100)
set_tests_properties(cli.compare cli.referees cli.builds_release cli.stress cli.report cli.runtimes cli.project cli.strength PROPERTIES COST 50)
