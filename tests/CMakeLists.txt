include(GoogleTest)

study_add_program(study-faulty ../examples/starter/native.cu ../examples/starter/kokkos.cpp programs/faulty.cpp
                  programs/awkward.cpp programs/powers.cpp)
file(GLOB ordinary_sources CONFIGURE_DEPENDS programs/ordinary/*)
study_add_program(study-ordinary ${ordinary_sources})
set_source_files_properties(programs/ordinary/per_thread.cu PROPERTIES COMPILE_OPTIONS --default-stream=per-thread)
study_add_program(study-planted programs/planted/native.cu programs/planted/kokkos.cpp programs/planted/problem.hpp)
add_library(label_tool MODULE programs/label_tool.cpp)

# Programs to trace, which know nothing of study.
function(add_kokkos_program target source)
  add_executable(${target} ${source})
  study_compile_with_kokkos(${source})
  study_set_flags(${target})
  target_link_libraries(${target} PRIVATE Kokkos::kokkos)
endfunction()
add_kokkos_program(heat-kokkos ../examples/heat/kokkos.cpp)
add_kokkos_program(scripted programs/scripted.cpp)
add_kokkos_program(stepping programs/stepping.cpp)
target_link_libraries(stepping PRIVATE ${CMAKE_DL_LIBS})
# The faults are traced on a GPU, so here they are only compiled.
file(GLOB fault_sources CONFIGURE_DEPENDS ../examples/faults/kokkos/*.cpp)
add_library(faults OBJECT ${fault_sources})
foreach(source IN LISTS fault_sources)
  study_compile_with_kokkos(${source})
endforeach()
study_set_flags(faults)
target_compile_options(faults PRIVATE -O0)
target_link_libraries(faults PRIVATE Kokkos::kokkos)
if(STUDY_HAS_CUDA)
  file(GLOB fault_sources CONFIGURE_DEPENDS ../examples/faults/cuda/*.cu)
  target_sources(faults PRIVATE ${fault_sources})
  add_executable(heat-cuda ../examples/heat/native.cu)
  add_executable(lifecycle programs/lifecycle.cu)
  add_dependencies(heat-kokkos heat-cuda lifecycle)
endif()

# The code that a report shows beside its rules must compile with this Kokkos.
add_library(rule_examples OBJECT ../kokkos/rules/examples.cpp)
study_compile_with_kokkos(../kokkos/rules/examples.cpp)
study_set_flags(rule_examples)
target_link_libraries(rule_examples PRIVATE Kokkos::kokkos)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(study_tests ${unit_sources})
study_link_suite(study_tests)
target_link_libraries(study_tests PRIVATE GTest::gtest GTest::gmock study_recorders fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(study_tests PRIVATE "STUDY_PROGRAM=\"$<TARGET_FILE:study>\""
                                               "STUDY_FAULTY=\"$<TARGET_FILE:study-faulty>\""
                                               "STUDY_ORDINARY=\"$<TARGET_FILE:study-ordinary>\""
                                               "STUDY_PLANTED=\"$<TARGET_FILE:study-planted>\""
                                               "STUDY_TOOL=\"$<TARGET_FILE:label_tool>\""
                                               "STUDY_TRACED=\"$<TARGET_FILE_DIR:scripted>\""
                                               "STUDY_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
# Optimising the assertions would double the build and test nothing more.
target_compile_options(study_tests PRIVATE -O0)
target_precompile_headers(study_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <fmt/format.h> <filesystem> <random>)
option(STUDY_BUNDLE_TESTS "Compile the tests as a few large files: less work in all, more after an edit" OFF)
if(STUDY_BUNDLE_TESTS)
  include(../cmake/BundleTests.cmake)
  study_bundle_tests(study_tests)
endif()
# Idle OpenMP threads must not spin while another test needs the core.
set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 ENVIRONMENT OMP_WAIT_POLICY=passive)
gtest_discover_tests(study_tests TEST_FILTER "-*Variants.*:PlantedOnTheGpu.*" ${discovery})
# A Kokkos team spins at its barriers, so these take ten times as long if they share their cores.
# The planted faults are judged by their times and counters, so they need the GPU to themselves.
gtest_discover_tests(study_tests TEST_FILTER "*Variants.*:PlantedOnTheGpu.*" ${discovery} RUN_SERIAL TRUE)

add_custom_target(study_all_tests DEPENDS study study_tests study-calibrate study-faulty study-ordinary
                                          study-planted label_tool heat-kokkos scripted stepping rule_examples faults)
