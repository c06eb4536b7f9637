# Checks that the installed package accepts a request for its own minor version, and for no other.
cmake_minimum_required(VERSION 3.25)
project(version_rule LANGUAGES CXX)

find_package(tierline REQUIRED COMPONENTS tierline)
set(major ${tierline_VERSION_MAJOR})
set(minor ${tierline_VERSION_MINOR})
find_package(tierline ${major}.${minor} REQUIRED COMPONENTS tierline)

math(EXPR earlier "${minor} - 1")
math(EXPR later "${minor} + 1")
foreach(other ${earlier} ${later})
    find_package(tierline ${major}.${other} QUIET COMPONENTS tierline)
    if(tierline_FOUND)
        message(FATAL_ERROR "A request for ${major}.${other} found ${tierline_VERSION}")
    endif()
endforeach()
