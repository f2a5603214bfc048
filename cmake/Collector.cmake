# The library that `study trace` injects into a user's program. It must load into any program, so it
# links no Kokkos and no CUDA, and shows only its hooks.

study_glob(recorder_sources bench/trace/collector/ledger.cpp bench/trace/collector/*_recorder.cpp)
study_glob(collector_sources bench/trace/collector/*.cpp)
list(REMOVE_ITEM collector_sources ${recorder_sources})

# Apart, so that the tests can feed them.
add_library(study_recorders OBJECT ${recorder_sources})
add_library(study-trace MODULE ${collector_sources} $<TARGET_OBJECTS:study_recorders>)
foreach(target study_recorders study-trace)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
endforeach()
target_link_libraries(study-trace PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# Kokkos unloads its tool when it is finalized, while CUDA and the saving thread still use it.
target_link_options(study-trace PRIVATE LINKER:-z,nodelete LINKER:--no-undefined LINKER:--exclude-libs,ALL
                                        LINKER:-Bsymbolic)

# The program may have loaded an older C++ library than this one needs.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ STUDY_HAS_STATIC_LIBSTDCXX)
if(STUDY_HAS_STATIC_LIBSTDCXX)
  target_link_options(study-trace PRIVATE -static-libstdc++)
endif()

if(TARGET study_cupti)
  study_glob(cupti_sources bench/trace/collector/cuda/*.cpp)
  target_sources(study-trace PRIVATE ${cupti_sources})
  target_link_libraries(study-trace PRIVATE study_cupti)
  set_target_properties(study-trace PROPERTIES BUILD_RPATH "${STUDY_CUPTI_FOLDER}" INSTALL_RPATH "${STUDY_CUPTI_FOLDER}")
endif()
