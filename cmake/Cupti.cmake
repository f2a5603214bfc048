# Finds CUPTI. The target study_cupti has its headers and its name, and STUDY_CUPTI_FOLDER is where
# it is loaded from at run time. Nothing links it, so a machine without it can still run the rest.

if(STUDY_HAS_CUDA)
  set(cupti_folders "${CUDAToolkit_LIBRARY_ROOT}" "${CUDAToolkit_BIN_DIR}/..")
  find_path(STUDY_CUPTI_INCLUDE cupti.h HINTS ${CUDAToolkit_INCLUDE_DIRS} ${cupti_folders}
            PATH_SUFFIXES extras/CUPTI/include)
endif()
if(STUDY_CUPTI_INCLUDE AND TARGET CUDA::cupti)
  add_library(study_cupti INTERFACE)
  target_include_directories(study_cupti SYSTEM INTERFACE "${STUDY_CUPTI_INCLUDE}" ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(study_cupti INTERFACE "STUDY_CUPTI_NAME=\"libcupti.so.${CUDAToolkit_VERSION_MAJOR}\"")
  get_target_property(cupti_file CUDA::cupti LOCATION)
  cmake_path(GET cupti_file PARENT_PATH STUDY_CUPTI_FOLDER)
else()
  message(STATUS "study: CUPTI was not found, so no kernel gets a name or a time of its own, and "
                 "`study trace` will see only Kokkos on the CPU")
endif()
