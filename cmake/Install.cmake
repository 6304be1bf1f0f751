# What is installed besides the programs, and the Debian package.

# The sources are there for llvm-cov's pages. In the build tree, links stand for the copies.
set(share "${PROJECT_BINARY_DIR}/share/cgrig")
file(MAKE_DIRECTORY "${share}/source")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/corpus" "${share}/corpus" SYMBOLIC)
install(DIRECTORY corpus DESTINATION share/cgrig PATTERN regenerate EXCLUDE)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/puzzle/referee" "${share}/referee" SYMBOLIC)
install(DIRECTORY puzzle/referee DESTINATION share/cgrig PATTERN __pycache__ EXCLUDE)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/runner/language/tools" "${share}/languages" SYMBOLIC)
install(DIRECTORY runner/language/tools/ DESTINATION share/cgrig/languages PATTERN tsconfig.json EXCLUDE)
install(FILES runner/language/languages.ini DESTINATION share/doc/cgrig)
foreach(folder core base gen runner puzzle results bench fuzz)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${share}/source/${folder}" SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/cgrig/source FILES_MATCHING REGEX "\\.([ch]|dict)$")
endforeach()

add_custom_target(cgrig-commit ALL VERBATIM COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}"
                  "-DOUTPUT=${share}/commit" -P "${PROJECT_SOURCE_DIR}/cmake/Commit.cmake")
install(FILES "${share}/commit" DESTINATION share/cgrig)

set(from_help "${PROJECT_SOURCE_DIR}/packaging/from-help")
add_custom_command(OUTPUT cgrig.1 VERBATIM COMMAND "${from_help}" $<TARGET_FILE:cgrig> man cgrig.1 DEPENDS cgrig "${from_help}")
add_custom_target(cgrig-manual-page ALL DEPENDS cgrig.1)
install(FILES "${PROJECT_BINARY_DIR}/cgrig.1" DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME cgrig)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/cgrig)
install(DIRECTORY docs examples DESTINATION share/doc/cgrig)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(cgrigConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(packaging/cgrig.pc.in cgrig.pc @ONLY)
install(TARGETS cgrig-core EXPORT cgrig DESTINATION lib)
install(EXPORT cgrig NAMESPACE cgrig:: FILE cgrigConfig.cmake DESTINATION lib/cmake/cgrig)
install(FILES "${PROJECT_BINARY_DIR}/cgrigConfigVersion.cmake" DESTINATION lib/cmake/cgrig)
install(FILES "${PROJECT_BINARY_DIR}/cgrig.pc" DESTINATION lib/pkgconfig)
install(FILES core/cgrig.h DESTINATION include)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cgrig authors")
set(CPACK_PACKAGE_DESCRIPTION "cgrig judges bots in any language, finds and shrinks a case that they lose,
generates test corpora, and compares performance across commits.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "afl++, clang, cmake, g++, gdb, git, libclang-rt-dev, llvm, valgrind")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, golang-go, libbenchmark-dev, lua5.4, maven, nodejs, parallel, php-cli, python3, ruby, rustc")
include(CPack)
