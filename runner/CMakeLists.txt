add_library(cgrig-runner STATIC
  process/child.c process/interrupt.c process/keeper.c process/message.c process/pause.c process/procfs.c
   process/supervisor.c process/tool.c
  language/build.c language/bundle.c language/c_code.c language/cache.c language/environment.c language/java.c language/languages.c
  language/patterns.c language/site.c language/source.c language/toolchain.c language/traces.c
  match/answers.c match/bot_files.c match/coverage.c match/host.c
  match/crash_place.c match/delay.c match/evidence.c match/match.c match/metrics.c match/player.c match/pool.c match/recorder.c
  match/off_turn.c match/recording.c
  match/soundness.c match/start_failure.c match/seat.c match/transcript.c match/turn.c
  match/runtime.c match/trust.c)
cgrig_embed(cgrig-runner language/coverage_shim.c language/languages.ini)
target_link_libraries(cgrig-runner PUBLIC cgrig-base cgrig-core)

# It is loaded into users' bots, so it takes none of this build's instrumentation.
if(NOT CGRIG_ENGINE)
  add_library(cgrig-fork-server MODULE process/fork_server.c)
  target_compile_definitions(cgrig-fork-server PRIVATE _GNU_SOURCE)
  target_compile_options(cgrig-fork-server PRIVATE -fno-sanitize=all)
  target_link_options(cgrig-fork-server PRIVATE -fno-sanitize=all)
  set_target_properties(cgrig-fork-server PROPERTIES PREFIX "" OUTPUT_NAME fork-server
                        LIBRARY_OUTPUT_DIRECTORY "${CGRIG_LIBEXEC}")
  add_dependencies(cgrig-runner cgrig-fork-server)
  install(TARGETS cgrig-fork-server DESTINATION libexec/cgrig)
endif()
