add_library(cgrig-results STATIC
  commits.c contest_json.c elo.c extras.c fields.c json.c latency.c losses.c merge.c metrics.c profile.c record.c replay.c schema.c
  shards.c sink.c standings.c tally.c worst.c)
target_link_libraries(cgrig-results PUBLIC cgrig-puzzle cgrig-runner)
