# The installed program, the CMake package and the archive. The build folder is a package too.

include(CMakePackageConfigHelpers)
set(private_dir lib/study)
set(package_dir lib/cmake/study)

# What a user's program links beside the harness. A static one is installed here, a shared one below.
set(linked_files "")
foreach(library benchmark::benchmark fmt::fmt)
  get_target_property(file ${library} LOCATION)
  list(APPEND linked_files "${file}")
  get_target_property(type ${library} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    install(FILES "${file}" DESTINATION ${private_dir})
  endif()
endforeach()

# A shared libarchive comes with the links that give its other names.
get_target_property(libarchive_file LibArchive::LibArchive LOCATION)
list(APPEND linked_files "${libarchive_file}")
file(GLOB libarchive_files "${libarchive_file}*")
install(FILES ${libarchive_files} DESTINATION ${private_dir})

# The archive carries the shared libraries that a machine with CUDA may still lack.
foreach(library benchmark::benchmark fmt::fmt Kokkos::kokkoscore Kokkos::kokkoscontainers)
  get_target_property(type ${library} TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    install(IMPORTED_RUNTIME_ARTIFACTS ${library} LIBRARY DESTINATION ${private_dir})
  endif()
endforeach()
set_target_properties(study PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
  INSTALL_RPATH "$ORIGIN/../${private_dir};$ORIGIN;$ORIGIN/runtime")

get_target_property(kokkos_link_options Kokkos::kokkos INTERFACE_LINK_OPTIONS)
if(kokkos_link_options MATCHES "--dynamic-linker=([^,;]+)/([^/,;]+)")
  # A Kokkos that brings its own C library must be started by that library's loader.
  set(loader "${CMAKE_MATCH_2}")
  install(DIRECTORY "${CMAKE_MATCH_1}/" DESTINATION ${private_dir}/runtime USE_SOURCE_PERMISSIONS
          PATTERN gconv EXCLUDE)
  install(TARGETS study DESTINATION ${private_dir})
  configure_file(cmake/start-with-loader.in start-with-loader @ONLY)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/start-with-loader" DESTINATION bin RENAME study)
else()
  install(TARGETS study DESTINATION bin)
endif()

install(TARGETS study_harness study-trace DESTINATION ${private_dir})
install(DIRECTORY common/include/study DESTINATION include)
set(internals include/study/internal)
study_glob(common_headers common/*.hpp)
install(FILES ${common_headers} DESTINATION ${internals}/common)
install(DIRECTORY kokkos/support DESTINATION ${internals}/kokkos PATTERN sums.hpp EXCLUDE)
install(FILES native/support/grid.cuh native/support/check.cuh DESTINATION ${internals}/native/support)
install(FILES bench/base/built_in.hpp DESTINATION ${internals}/bench/base)
study_glob(modules cmake/Program.cmake cmake/Find.cmake cmake/Cuda.cmake cmake/Kokkos.cmake
           cmake/HostCompiler.cmake cmake/Describe.cmake cmake/Embed.cmake)
install(FILES ${modules} DESTINATION ${package_dir})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/study)
install(DIRECTORY docs examples results DESTINATION share/study USE_SOURCE_PERMISSIONS
        PATTERN local EXCLUDE PATTERN build EXCLUDE PATTERN remake EXCLUDE)

function(study_write_config folder modules_dir headers_dir internals_dir harness_dir libraries)
  configure_file(cmake/studyConfig.cmake.in "${folder}/studyConfig.cmake" @ONLY)
  write_basic_package_version_file("${folder}/studyConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
endfunction()

study_write_config("${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/cmake" "${PROJECT_SOURCE_DIR}/common/include"
                   "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" "${linked_files}")
set(prefix "\${study_prefix}")
list(TRANSFORM linked_files REPLACE "^.*/" "${prefix}/${private_dir}/")
study_write_config("${PROJECT_BINARY_DIR}/to-install" "${prefix}/${package_dir}" "${prefix}/include"
                   "${prefix}/${internals}" "${prefix}/${private_dir}"
                   "${linked_files}")
install(DIRECTORY "${PROJECT_BINARY_DIR}/to-install/" DESTINATION ${package_dir})

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_PACKAGE_FILE_NAME "study-${PROJECT_VERSION}-${STUDY_KOKKOS_BACKEND}")
if(STUDY_KOKKOS_BACKEND STREQUAL "cuda")
  string(APPEND CPACK_PACKAGE_FILE_NAME "-${CMAKE_CUDA_ARCHITECTURES}")
endif()
include(CPack)
