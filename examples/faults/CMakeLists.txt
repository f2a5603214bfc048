cmake_minimum_required(VERSION 3.25)
project(faults LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

# Unless another Kokkos is named, take the one of this checkout's latest build.
file(REAL_PATH "${PROJECT_SOURCE_DIR}/../../build/compile_commands.json" latest)
cmake_path(GET latest PARENT_PATH latest)
if(EXISTS "${latest}/CMakeCache.txt")
  load_cache("${latest}" READ_WITH_PREFIX study_ Kokkos_DIR)
endif()
find_package(Kokkos REQUIRED HINTS ${study_Kokkos_DIR})
add_executable(faults-kokkos kokkos/faults_kokkos.cpp kokkos/memory.cpp kokkos/threads.cpp
                             kokkos/math.cpp kokkos/host.cpp)
target_link_libraries(faults-kokkos PRIVATE Kokkos::kokkos)
# So that a finding names its line.
if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  target_compile_options(faults-kokkos PRIVATE -lineinfo)
endif()

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  add_executable(faults-cuda cuda/faults_cuda.cu cuda/memory.cu cuda/threads.cu cuda/math.cu
                             cuda/host.cu)
  set_target_properties(faults-cuda PROPERTIES CUDA_STANDARD 17)
  target_compile_options(faults-cuda PRIVATE $<$<CUDA_COMPILER_ID:NVIDIA>:-lineinfo>)
endif()
