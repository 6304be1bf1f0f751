add_library(cgrig-runner STATIC
  process/footprint.c process/interrupt.c process/packet.c process/pause.c process/procfs.c
  process/service.c process/supervisor.c process/tool.c
  language/build.c language/cache.c language/environment.c language/java.c language/languages.c
  language/patterns.c language/toolchain.c language/traces.c
  match/answers.c match/bot_files.c match/bot_process.c
  match/delay.c match/match.c match/player.c match/pool.c match/recorder.c
  match/start_failure.c match/streams.c match/timed.c match/transcript.c)
cgrig_embed(cgrig-runner language/coverage_shim.c language/languages.ini)
target_link_libraries(cgrig-runner PUBLIC cgrig-base cgrig-core)
