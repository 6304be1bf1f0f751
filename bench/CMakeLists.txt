# A library of its own, because a fuzz target needs this part and no other.
add_library(cgrig-measure STATIC measure/callgrind.c measure/gbench.c)
target_link_libraries(cgrig-measure PUBLIC cgrig-runner)

if(NOT CGRIG_ENGINE)
  add_library(cgrig-compare STATIC
    compare/bot_rows.c compare/bot_runs.c compare/bots.c compare/instructions.c compare/metric_rows.c compare/pairs.c
    compare/programs.c compare/scores.c compare/stats.c
    contest/deal.c contest/play.c contest/rows.c contest/sequential.c contest/shards.c contest/store.c contest/totals.c
    history/bisect.c history/history.c history/store.c history/subjects.c
    profile/choice.c profile/plays.c profile/profile.c
    revisions/builder.c revisions/export.c revisions/git.c revisions/moved.c revisions/sides.c
    turns/call_graph.c turns/probe.c turns/samples.c)
  target_link_libraries(cgrig-compare PUBLIC cgrig-measure cgrig-judge)
  if(CGRIG_BENCHMARKS)
    add_subdirectory(suite)
  endif()
endif()
