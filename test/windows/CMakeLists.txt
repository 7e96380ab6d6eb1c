# What only Windows has. These tests run under Wine.
add_executable(hold-open hold_open.c)
add_test(NAME windows.programs COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/programs.sh" ${programs})
set_tests_properties(windows.programs PROPERTIES ENVIRONMENT "HOLD_OPEN=$<TARGET_FILE:hold-open>")
add_test(NAME windows.files COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/files.sh" "${PROJECT_BINARY_DIR}/bin")
add_test(NAME windows.fetch COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/fetch.sh" "${PROJECT_SOURCE_DIR}")
