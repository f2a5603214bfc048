# The library that makes workloads a program. It holds main() and knows no Kokkos.

# Sources are found by folder, so that a new file edits no list.
function(study_glob variable)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;$<$<BOOL:${STUDY_WERROR}>:-Werror>>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra;$<$<BOOL:${STUDY_WERROR}>:-Werror=all-warnings>>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  # GCC 12 sees an overlap in every std::string concatenation.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wno-restrict>")
endif()

# study_add_layer(NAME [LAYER...]) compiles bench/NAME, which may include the given layers and
# whatever they may. .ci/check-layers holds the includes to these calls.
function(study_add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/bench/${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/(no_cuda|cuda_device|gpu_clock|throttle_reasons)\\.cpp$|/bench/trace/(collector|cuda)/")
  add_library(study_${name} OBJECT ${sources})
  study_set_flags(study_${name})
  set_target_properties(study_${name} PROPERTIES CUDA_SEPARABLE_COMPILATION OFF
                                                 POSITION_INDEPENDENT_CODE ON)
  list(TRANSFORM ARGN PREPEND study_)
  target_link_libraries(study_${name} PUBLIC ${ARGN})
  target_sources(study_harness PRIVATE $<TARGET_OBJECTS:study_${name}>)
  if(NOT name MATCHES "^(base|plan|measure)$")
    # Nothing here is timed or handles a problem's data, and -O3 would double a first build.
    target_compile_options(study_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/Embed.cmake")
study_glob(starter examples/starter/*.txt examples/starter/*.hpp examples/starter/*.cu examples/starter/*.cpp)
study_glob(build_cost examples/build-cost/*.txt examples/build-cost/*.cu examples/build-cost/*.cpp)
study_glob(page_assets bench/render/page/*.css)
study_glob(rule_examples kokkos/rules/examples.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${starter} ${build_cost} ${page_assets} ${rule_examples})
study_embed(starter_code starter_project "${PROJECT_SOURCE_DIR}/examples/starter" ${starter})
study_embed(build_cost_code build_cost_project "${PROJECT_SOURCE_DIR}/examples/build-cost" ${build_cost})
study_embed(page_code page_styles "${PROJECT_SOURCE_DIR}" ${page_assets})
study_embed(rule_code rule_examples "${PROJECT_SOURCE_DIR}" ${rule_examples})
study_write_if_changed("${PROJECT_BINARY_DIR}/embedded.cpp" "${starter_code}${build_cost_code}${page_code}${rule_code}")

study_glob(common_sources common/*.cpp)
add_library(study_harness STATIC ${common_sources} "${PROJECT_BINARY_DIR}/embedded.cpp")
add_library(study::harness ALIAS study_harness)
study_set_flags(study_harness)
set_target_properties(study_harness PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(study_harness PUBLIC "${PROJECT_SOURCE_DIR}/common/include" "${PROJECT_SOURCE_DIR}")
target_link_libraries(study_harness PUBLIC OpenMP::OpenMP_CXX
  PRIVATE $<LINK_ONLY:benchmark::benchmark> $<LINK_ONLY:fmt::fmt> $<LINK_ONLY:LibArchive::LibArchive>
          ${CMAKE_DL_LIBS})

study_add_layer(base)
study_add_layer(results base)
study_add_layer(plan results)
study_add_layer(trace results)
study_add_layer(measure plan trace)
study_add_layer(analysis results)
study_add_layer(experiments plan analysis)
study_add_layer(render analysis)
study_add_layer(cli measure experiments render)

target_include_directories(study_base PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(study_base PUBLIC fmt::fmt OpenMP::OpenMP_CXX)
target_link_libraries(study_results PUBLIC nlohmann_json::nlohmann_json)
target_link_libraries(study_plan PRIVATE LibArchive::LibArchive)
target_link_libraries(study_measure PRIVATE benchmark::benchmark)
target_link_libraries(study_cli PRIVATE CLI11::CLI11)
# Only the headers of toml++, which are all of it, so that no program needs Debian's shared library.
get_target_property(toml_headers tomlplusplus::tomlplusplus INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(study_cli SYSTEM PRIVATE ${toml_headers})

set(STUDY_LINK_OPTIONS "")
include("${CMAKE_CURRENT_LIST_DIR}/Cupti.cmake")
if(TARGET study_cupti)
  study_glob(tracer_sources bench/trace/cuda/gpu_events.cpp bench/trace/collector/cuda/activity.cpp
             bench/trace/collector/cuda/driver_facts.cpp)
  target_sources(study_trace PRIVATE ${tracer_sources})
  target_link_libraries(study_trace PRIVATE study_cupti)
  list(APPEND STUDY_LINK_OPTIONS "$<HOST_LINK:LINKER:-rpath,${STUDY_CUPTI_FOLDER}>")
else()
  target_sources(study_trace PRIVATE "${PROJECT_SOURCE_DIR}/bench/trace/cuda/no_cupti.cpp")
endif()

if(STUDY_HAS_CUDA)
  study_glob(device_sources bench/measure/device/*.cu bench/measure/device/cuda_device.cpp
             bench/measure/device/gpu_clock.cpp bench/measure/device/throttle_reasons.cpp)
  target_sources(study_measure PRIVATE ${device_sources})
  target_link_libraries(study_measure PRIVATE CUDA::cudart)
  target_link_libraries(study_harness PUBLIC CUDA::cudart)
  # See bench/measure/device/launch_log.hpp.
  list(APPEND STUDY_LINK_OPTIONS "$<HOST_LINK:LINKER:--wrap=cudaGraphAddKernelNode>")
  foreach(call cudaLaunchKernel __cudaLaunchKernel cudaLaunchKernelExC cudaLaunchCooperativeKernel
               cudaGraphLaunch cudaMemcpyAsync cudaMemsetAsync)
    list(APPEND STUDY_LINK_OPTIONS "$<HOST_LINK:LINKER:--wrap=${call}>"
                                   "$<HOST_LINK:LINKER:--wrap=${call}_ptsz>")
  endforeach()
  target_link_options(study_harness INTERFACE ${STUDY_LINK_OPTIONS})
else()
  target_sources(study_measure PRIVATE "${PROJECT_SOURCE_DIR}/bench/measure/device/no_cuda.cpp")
endif()
