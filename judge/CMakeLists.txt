add_library(cgrig-judge STATIC
  best.c bot_file.c cases.c commands.c confirm.c judging.c mistake.c player.c record.c settings.c stored.c)
target_link_libraries(cgrig-judge PUBLIC cgrig-results)
