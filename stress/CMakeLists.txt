add_library(cgrig-stress STATIC guide.c loss.c own.c progress.c search.c)
target_link_libraries(cgrig-stress PUBLIC cgrig-results)
