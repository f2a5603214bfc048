cmake_minimum_required(VERSION 3.25)
project(starter LANGUAGES CXX)

find_package(study REQUIRED)
study_add_program(study-starter problem.hpp native.cu kokkos.cpp)
