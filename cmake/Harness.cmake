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
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Embed.cmake")
study_glob(starter starter/*.txt starter/*.hpp starter/*.cu starter/*.cpp)
study_glob(page_assets bench/page/*.css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${starter} ${page_assets})
study_embed(starter_code starter_project "${PROJECT_SOURCE_DIR}/starter" ${starter})
study_embed(page_code page_styles "${PROJECT_SOURCE_DIR}" ${page_assets})
study_write_if_changed("${PROJECT_BINARY_DIR}/embedded.cpp" "${starter_code}${page_code}")

study_glob(harness_sources common/*.cpp bench/*/*.cpp)
list(FILTER harness_sources EXCLUDE REGEX "/no_cuda\\.cpp$")
add_library(study_harness STATIC ${harness_sources} "${PROJECT_BINARY_DIR}/embedded.cpp")
add_library(study::harness ALIAS study_harness)
study_set_flags(study_harness)
set_target_properties(study_harness PROPERTIES CUDA_SEPARABLE_COMPILATION OFF
                                               POSITION_INDEPENDENT_CODE ON)
target_include_directories(study_harness PUBLIC "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}")
target_link_libraries(study_harness PUBLIC OpenMP::OpenMP_CXX
  PRIVATE benchmark::benchmark CLI11::CLI11 nlohmann_json::nlohmann_json LibArchive::LibArchive
          ${CMAKE_DL_LIBS})
# Only the headers of toml++, which are all of it, so that no program needs Debian's shared library.
get_target_property(toml_headers tomlplusplus::tomlplusplus INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(study_harness SYSTEM PRIVATE ${toml_headers})

set(STUDY_LINK_OPTIONS "")
if(STUDY_HAS_CUDA)
  study_glob(device_sources bench/device/*.cu)
  target_sources(study_harness PRIVATE ${device_sources})
  target_link_libraries(study_harness PUBLIC CUDA::cudart)
  # See bench/measure/device/launch_log.hpp.
  foreach(call cudaLaunchKernel __cudaLaunchKernel cudaLaunchKernelExC cudaGraphAddKernelNode)
    list(APPEND STUDY_LINK_OPTIONS "$<HOST_LINK:LINKER:--wrap=${call}>")
  endforeach()
  target_link_options(study_harness INTERFACE ${STUDY_LINK_OPTIONS})
else()
  target_sources(study_harness PRIVATE "${PROJECT_SOURCE_DIR}/bench/measure/device/no_cuda.cpp")
endif()

# No timed code is here, and -O3 would make these the larger part of a first build.
study_glob(untimed bench/analysis/*.cpp bench/charts/*.cpp bench/cli/*.cpp bench/experiments/*.cpp
           bench/page/*.cpp bench/report/*.cpp bench/results/*.cpp bench/run/*.cpp)
set_source_files_properties(${untimed} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
