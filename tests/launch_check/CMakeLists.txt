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
file(WRITE "${PROJECT_BINARY_DIR}/kokkos-flags.txt" "-fopenmp -isystem ${overlay} -isystem ${kokkos_flags}\n")

include_directories("${STUDY_SOURCE}" "${STUDY_SOURCE}/common/include" "${PROJECT_SOURCE_DIR}/../..")
include_directories(SYSTEM "${overlay}" ${CUDAToolkit_INCLUDE_DIRS})
add_compile_definitions(STUDY_KOKKOS_ON_GPU NDEBUG)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Werror>")
string(APPEND CMAKE_CUDA_FLAGS " -std=c++20 --extended-lambda --expt-relaxed-constexpr"
       " -Xcompiler=-fopenmp,-Wall,-Wextra -Werror=all-warnings -diag-suppress=20208")
set(CMAKE_CUDA_COMPILER_LAUNCHER "${PROJECT_SOURCE_DIR}/record-kernels")

function(add_cuda_objects target architecture)
  add_library(${target} OBJECT ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CUDA)
  set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES ${architecture}-real)
  target_include_directories(${target} SYSTEM PRIVATE ${kokkos_includes})
endfunction()

# The files whose launch bounds depend on the GPU are compiled for each, and the others once,
# for Hopper. One that is missing from this list fails on the smaller GPUs.
set(bounded cg dot histogram matmul reduce2d scan spmv stencil3d transpose)
list(JOIN bounded "|" bounded)
file(GLOB variants CONFIGURE_DEPENDS "${STUDY_SOURCE}/kokkos/*.cpp" "${STUDY_SOURCE}/native/*.cu")
set(per_gpu ${variants})
list(FILTER per_gpu INCLUDE REGEX "/(${bounded})\\.(cpp|cu)$")
list(REMOVE_ITEM variants ${per_gpu})
add_cuda_objects(any_gpu 90 ${variants} kokkos_stub.cu "${STUDY_SOURCE}/kokkos/support/runtime.cpp")

# Users' workloads are only compiled.
add_cuda_objects(outside 90 "${STUDY_SOURCE}/examples/starter/kokkos.cpp" "${STUDY_SOURCE}/examples/lennard-jones/kokkos.cpp")

add_library(checker OBJECT check_launches.cpp cuda_stub.cpp "${STUDY_SOURCE}/common/registry.cpp"
            "${STUDY_SOURCE}/common/sparse_matrix.cpp")

function(add_gpu name capability compiled_for)
  add_cuda_objects(${name}_variants ${compiled_for} ${per_gpu})
  target_compile_definitions(${name}_variants PRIVATE STUDY_CAPABILITY=${capability})
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}_variants any_gpu checker Kokkos::kokkos)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  add_test(NAME ${name} COMMAND_EXPAND_LISTS
           COMMAND ${name} ${name} $<TARGET_OBJECTS:${name}_variants> $<TARGET_OBJECTS:any_gpu>)
endfunction()

add_gpu(V100 70 80) # CUDA 13 has no sm_70. A multiprocessor of sm_80 has its registers and threads.
add_gpu(T4 75 75)
add_gpu(A100 80 80)
add_gpu(L40S 89 89)
add_gpu(H100 90 90)
add_gpu(B200 100 100)
