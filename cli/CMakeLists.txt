file(GLOB sources CONFIGURE_DEPENDS commands/*.c options/*.c views/*.c)
add_library(cgrig-cli OBJECT main.c ${sources})
cgrig_embed(cgrig-cli
  page/page.html page/page.css page/dom.js page/words.js page/charts.js page/board.js page/difference.js
  page/story.js page/stories.js page/address.js page/replay.js page/losses.js page/verify.js page/games.js
  page/comparisons.js page/searches.js page/profiles.js page/contests.js page/seats.js page/page.js
  ../examples/github-actions.yml)
target_link_libraries(cgrig-cli PUBLIC cgrig-compare cgrig-fuzz cgrig-verify)

add_executable(cgrig)
target_link_libraries(cgrig PRIVATE cgrig-cli)
install(TARGETS cgrig DESTINATION bin)
