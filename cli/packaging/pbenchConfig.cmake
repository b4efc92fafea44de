# find_package(pbench) gives pbench::pbench and, where CMake finds OpenCL, pbench::opencl.

get_filename_component(_pbench_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_pbench_prefix "${_pbench_prefix}/../../.." ABSOLUTE)

function(_pbench_import target library)
    if(NOT TARGET ${target})
        add_library(${target} SHARED IMPORTED)
        set_target_properties(${target} PROPERTIES
            IMPORTED_LOCATION "${_pbench_prefix}/lib/${library}.so.@VERSION@"
            IMPORTED_SONAME "${library}.so.@SONAME_VERSION@"
            INTERFACE_INCLUDE_DIRECTORIES "${_pbench_prefix}/include"
            INTERFACE_LINK_LIBRARIES "${ARGN}")
    endif()
endfunction()

_pbench_import(pbench::pbench libpbench)
set(pbench_pbench_FOUND TRUE)

find_package(OpenCL QUIET)
set(pbench_opencl_FOUND ${OpenCL_FOUND})
if(OpenCL_FOUND)
    _pbench_import(pbench::opencl libpbench-opencl pbench::pbench OpenCL::OpenCL)
endif()

foreach(_pbench_part IN LISTS pbench_FIND_COMPONENTS)
    if(pbench_FIND_REQUIRED_${_pbench_part} AND NOT pbench_${_pbench_part}_FOUND)
        set(pbench_FOUND FALSE)
        set(pbench_NOT_FOUND_MESSAGE
            "'${_pbench_part}' is missing: the components are pbench, and opencl if OpenCL is installed")
    endif()
endforeach()
unset(_pbench_prefix)
