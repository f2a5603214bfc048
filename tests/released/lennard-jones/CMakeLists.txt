cmake_minimum_required(VERSION 3.25)
project(lennard-jones LANGUAGES CXX)

find_package(study REQUIRED)
study_add_program(study-lj crystal.hpp problem.hpp native.cu kokkos.cpp)
