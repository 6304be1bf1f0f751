file(GLOB own CONFIGURE_DEPENDS own/*.c blind/*.c)
add_library(cgrig-puzzle STATIC case_source.c casefile_answers.c casefile_folder.c casefile_read.c casefile_write.c
  games.c registry.c ${own})
target_link_libraries(cgrig-puzzle PUBLIC cgrig-base cgrig-gen cgrig-runner)
