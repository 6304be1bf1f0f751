add_library(cgrig-runner STATIC
  build.c interrupt.c java.c keeper.c languages.c match.c pool.c procfs.c record.c referee.c
  replay.c tool.c wires.c)
cgrig_embed(cgrig-runner shims/codingame.cjs shims/coverage.c)
target_link_libraries(cgrig-runner PUBLIC cgrig-base cgrig-core)
