# What is installed besides the programs.

# The sources are there for llvm-cov's pages. In the build tree, links stand for the copies.
set(share "${PROJECT_BINARY_DIR}/share/cgrig")
file(MAKE_DIRECTORY "${share}/source")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/corpus" "${share}/corpus" SYMBOLIC)
foreach(folder core base gen runner bench fuzz)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${share}/source/${folder}" SYMBOLIC)
endforeach()
