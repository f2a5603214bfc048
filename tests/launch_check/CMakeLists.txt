# Builds the suite's variants for several GPUs and runs each against a stub of the CUDA runtime, so
# that a launch that one of them would refuse shows without the GPU. See .ci/check-launches.
cmake_minimum_required(VERSION 3.25)
project(launch_check LANGUAGES CXX)
set(CMAKE_CUDA_ARCHITECTURES 90)
set(CMAKE_CUDA_RUNTIME_LIBRARY None)
enable_language(CUDA)
enable_testing()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(STUDY_SOURCE "${PROJECT_SOURCE_DIR}/../.." CACHE PATH "The checkout whose variants are checked")
find_package(CUDAToolkit REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Kokkos 5.2 REQUIRED)
message(STATUS "Checking against the CUDA headers of Kokkos ${Kokkos_VERSION}")

# A host Kokkos ships the CUDA backend's headers too. These copies of its configuration switch
# them on.
get_target_property(kokkos_includes Kokkos::kokkoscore INTERFACE_INCLUDE_DIRECTORIES)
set(overlay "${PROJECT_BINARY_DIR}/include")
function(extend_header name addition)
  find_file(original "${name}" PATHS ${kokkos_includes} NO_DEFAULT_PATH NO_CACHE REQUIRED)
  file(READ "${original}" text)
  file(CONFIGURE OUTPUT "${overlay}/${name}" CONTENT "${text}\n${addition}\n" @ONLY)
endfunction()
# The headers need some architecture's name, and take their limits from the runtime.
extend_header(KokkosCore_config.h "#define KOKKOS_ENABLE_CUDA\n#define KOKKOS_ARCH_TURING75")
extend_header(KokkosCore_Config_FwdBackend.hpp "#include <fwd/Kokkos_Fwd_CUDA.hpp>")
extend_header(KokkosCore_Config_SetupBackend.hpp "#include <setup/Kokkos_Setup_Cuda.hpp>")
extend_header(KokkosCore_Config_DeclareBackend.hpp "#include <decl/Kokkos_Declare_CUDA.hpp>")
extend_header(desul/atomics/Config.hpp "#define DESUL_ATOMICS_ENABLE_CUDA")

# For .ci/tidy, which cannot use nvcc's commands.
list(JOIN kokkos_includes " -isystem " kokkos_flags)
file(WRITE "${PROJECT_BINARY_DIR}/kokkos-flags.txt" "-fopenmp -DSTUDY_KOKKOS_ON_GPU -isystem ${overlay} -isystem ${kokkos_flags}\n")

include_directories("${STUDY_SOURCE}" "${STUDY_SOURCE}/common/include" "${PROJECT_SOURCE_DIR}/../..")
include_directories(SYSTEM "${overlay}" ${CUDAToolkit_INCLUDE_DIRS})
add_compile_definitions(STUDY_KOKKOS_ON_GPU NDEBUG)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Werror>")
string(APPEND CMAKE_CUDA_FLAGS " -std=c++20 --extended-lambda --expt-relaxed-constexpr"
       " -Xcompiler=-fopenmp,-Wall,-Wextra -Werror=all-warnings -diag-suppress=20208")
set(CMAKE_CUDA_COMPILER_LAUNCHER "${PROJECT_SOURCE_DIR}/record-kernels")

# add_unit(TARGET ARCHITECTURES FILE...) compiles the files as one translation unit.
include(../../cmake/Bundle.cmake)
function(add_unit target architectures)
  study_bundle(unit ${target}.cu ${ARGN})
  add_library(${target} OBJECT "${unit}")
  list(TRANSFORM architectures APPEND -real)
  set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES ${architectures})
  target_include_directories(${target} SYSTEM PRIVATE ${kokkos_includes})
endfunction()

# These workloads have no launch bounds that depend on the GPU, so they are compiled once, for
# Hopper. Every other one, and so any new one, is compiled for each GPU.
set(same_on_every_gpu clear copy deposit halo launch lbm lookup minloc sort stencil temporaries
    triad vecadd)
list(TRANSFORM same_on_every_gpu REPLACE "^.+$" "kokkos/\\0.cpp" OUTPUT_VARIABLE kokkos_once)
list(TRANSFORM same_on_every_gpu REPLACE "^.+$" "native/\\0.cu" OUTPUT_VARIABLE native_once)
file(GLOB kokkos_per_gpu RELATIVE "${STUDY_SOURCE}" CONFIGURE_DEPENDS "${STUDY_SOURCE}/kokkos/*.cpp")
file(GLOB native_per_gpu RELATIVE "${STUDY_SOURCE}" CONFIGURE_DEPENDS "${STUDY_SOURCE}/native/*.cu"
     "${STUDY_SOURCE}/native/features/*.cu")
list(REMOVE_ITEM kokkos_per_gpu ${kokkos_once})
list(REMOVE_ITEM native_per_gpu ${native_once})
# In 5.2.2, Kokkos_Graph.hpp does not compile after Kokkos_ScatterView.hpp.
list(PREPEND kokkos_per_gpu kokkos/support/graph.hpp)
list(PREPEND kokkos_once kokkos/support/graph.hpp)

add_unit(any_gpu_native 90 ${native_once})
add_unit(any_gpu_kokkos 90 tests/launch_check/kokkos_stub.cu ${kokkos_once} kokkos/support/runtime.cpp
         tests/launch_check/check_headers.cu tests/launch_check/check_policy_lines.cu)

# Users' workloads, and the code that a report shows beside its rules, are only compiled.
add_unit(outside 90 kokkos/rules/examples.cpp examples/starter/kokkos.cpp examples/lennard-jones/kokkos.cpp)

add_library(checker OBJECT check_launches.cpp cuda_stub.cpp memory_stub.cpp
            "${STUDY_SOURCE}/common/registry.cpp"
            "${STUDY_SOURCE}/common/sparse_matrix.cpp")

# add_gpus(NAMES CAPABILITY ARCHITECTURES) builds one program, with the launch bounds of that
# capability, for GPUs that each get the kernels of their own architecture.
function(add_gpus names capability architectures)
  list(GET names 0 program)
  add_executable(${program})
  target_link_libraries(${program} PRIVATE checker Kokkos::kokkos)
  set_target_properties(${program} PROPERTIES LINKER_LANGUAGE CXX)
  foreach(model native kokkos)
    add_unit(${program}_${model} "${architectures}" ${${model}_per_gpu})
    target_compile_definitions(${program}_${model} PRIVATE STUDY_CAPABILITY=${capability})
    # No control is started here, so compiling them for one program is enough.
    if(NOT program STREQUAL "H100")
      target_compile_definitions(${program}_${model} PRIVATE STUDY_NO_CONTROLS)
    endif()
    target_link_libraries(${program} PRIVATE ${program}_${model} any_gpu_${model})
  endforeach()
  foreach(name architecture IN ZIP_LISTS names architectures)
    set(kernels "")
    foreach(model native kokkos)
      list(APPEND kernels $<TARGET_OBJECTS:${program}_${model}>.sm_${architecture}
                          $<TARGET_OBJECTS:any_gpu_${model}>.sm_90)
    endforeach()
    add_test(NAME ${name} COMMAND ${program} ${name} ${kernels})
  endforeach()
endfunction()

add_gpus(V100 70 80) # CUDA 13 has no sm_70. A multiprocessor of sm_80 has its registers and threads.
add_gpus(T4 75 75)
add_gpus(A100 80 80)
add_gpus(L40S 89 89)
add_gpus("H100;B200" 90 "90;100") # check_launches.cpp asserts that their launch bounds are the same.
