# A script that writes the commit of the checkout SOURCE to OUTPUT, or nothing if it is no checkout.
# `cgrig init --github` pins that commit.
set(commit "")
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git -C "${SOURCE}" rev-parse --verify --quiet HEAD OUTPUT_VARIABLE commit ERROR_QUIET)
endif()
file(WRITE "${OUTPUT}" "${commit}")
