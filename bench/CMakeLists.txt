# Saved results and Google Benchmark's output: the parts that the fuzz targets need too.
add_library(cgrig-results STATIC gbench.c latency.c results.c shards.c tally.c)
target_link_libraries(cgrig-results PUBLIC cgrig-runner)

if(NOT CGRIG_ENGINE)
  add_library(cgrig-compare STATIC
    bisect.c callgrind.c compare.c duel.c git.c history.c pairs.c revision.c stats.c steps.c)
  target_link_libraries(cgrig-compare PUBLIC cgrig-results cgrig-gen cgrig-casefile)
  if(CGRIG_BENCHMARKS)
    add_subdirectory(suite)
  endif()
endif()
