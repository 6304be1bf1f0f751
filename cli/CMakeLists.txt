add_executable(cgrig
  main.c bot.c cases.c measuring.c options.c output.c
  all.c bench.c bundle.c check.c compare.c fuzz.c gen.c history.c judge.c report.c solve.c stress.c
  view_board.c view_fuzz.c view_game.c view_html.c view_junit.c view_results.c view_speed.c)
cgrig_embed(cgrig
  page/page.html page/page.css page/dom.js page/charts.js page/replay.js page/page.js)
target_link_libraries(cgrig PRIVATE cgrig-compare cgrig-fuzz)
install(TARGETS cgrig DESTINATION bin)
