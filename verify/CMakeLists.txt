add_library(cgrig-verify STATIC progress.c fuzz_groups.c project.c sanitized.c verify.c watch.c)
target_link_libraries(cgrig-verify PUBLIC cgrig-stress)
