# study_bundle_tests(TARGET) compiles the target's *_test.cpp files fifteen at a time, since each
# spends most of its time on the same templates as the others. Each file gets a namespace of its
# own, so its local names may be those of another.
function(study_bundle_tests target)
  get_target_property(others ${target} SOURCES)
  set(tests ${others})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(REMOVE_ITEM others ${tests})
  set_property(TARGET ${target} PROPERTY SOURCES ${others})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tests})

  # Never built: it keeps each file's own command in compile_commands.json.
  add_library(${target}_alone OBJECT EXCLUDE_FROM_ALL ${tests})
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_LIBRARIES PRECOMPILE_HEADERS)
    get_target_property(value ${target} ${property})
    set_property(TARGET ${target}_alone PROPERTY ${property} ${value})
  endforeach()

  # After #line, GCC takes a test's local type for a header's.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  list(LENGTH tests count)
  math(EXPR last "${count} - 1")
  foreach(first RANGE 0 ${last} 15)
    list(SUBLIST tests ${first} 15 files)
    set(joined "")
    foreach(file IN LISTS files)
      file(READ "${file}" text)
      list(FIND tests "${file}" index)
      # Named so that test::NAME still finds both the file's own names and those of tests/support.
      set(opening "namespace study::test::file_${index}::test { using namespace ::study::test;")
      string(REPLACE "\nnamespace study::test {" "\n${opening}" text "${text}")
      string(APPEND joined "#line 1 \"${file}\"\n${text}\n")
    endforeach()
    set(bundle "${CMAKE_CURRENT_BINARY_DIR}/bundle_${first}.cpp")
    study_write_if_changed("${bundle}" "${joined}")
    target_sources(${target} PRIVATE "${bundle}")
  endforeach()
endfunction()
