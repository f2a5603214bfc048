# study_bundle(VARIABLE NAME FILE...) writes the source file NAME, which includes the given ones, and
# sets VARIABLE to its path. Parsing Kokkos's or CUDA's headers takes longer than compiling most
# workloads, and CMake's own unity builds take CUDA only from 3.31.
function(study_bundle variable name)
  list(TRANSFORM ARGN REPLACE "^.+$" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
  string(JOIN "" includes ${includes})
  file(CONFIGURE OUTPUT "${name}" CONTENT "${includes}" @ONLY)
  set(${variable} "${CMAKE_CURRENT_BINARY_DIR}/${name}" PARENT_SCOPE)
endfunction()
