add_library(cgrig-stress STATIC climb.c confirm.c guide.c trials.c turn_times.c loss.c own.c progress.c search.c)
target_link_libraries(cgrig-stress PUBLIC cgrig-results)
