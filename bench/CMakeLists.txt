# A library of its own, because a fuzz target needs this part and no other.
add_library(cgrig-measure STATIC measure/callgrind.c measure/gbench.c)
target_link_libraries(cgrig-measure PUBLIC cgrig-runner)

if(NOT CGRIG_ENGINE)
  add_library(cgrig-compare STATIC
    compare/bot_rows.c compare/bot_runs.c compare/bots.c compare/pairs.c compare/programs.c compare/scores.c compare/stats.c
    history/bisect.c history/history.c history/store.c
    revisions/builder.c revisions/export.c revisions/git.c revisions/moved.c)
  target_link_libraries(cgrig-compare PUBLIC cgrig-measure cgrig-judge)
  if(CGRIG_BENCHMARKS)
    add_subdirectory(suite)
  endif()
endif()
