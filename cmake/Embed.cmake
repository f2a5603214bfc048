# Turns text files into C++. See bench/base/built_in.hpp.

function(study_embed variable function_name folder)
  set(code "#include \"bench/base/built_in.hpp\"
std::vector<study::TextFile> study::${function_name}() {
  return {\n")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${folder}" NORMALIZE)
    file(READ "${file}" text)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
    if(name MATCHES "^\\.\\./") # Results files name no folder outside the project.
      cmake_path(GET file FILENAME name)
    endif()
    string(APPEND code "{R\"(${name})\", R\"study_text(${text})study_text\"},\n")
  endforeach()
  set(${variable} "${code}};\n}\n" PARENT_SCOPE)
endfunction()

function(study_write_if_changed path text)
  file(WRITE "${path}.new" "${text}")
  file(COPY_FILE "${path}.new" "${path}" ONLY_IF_DIFFERENT)
endfunction()
