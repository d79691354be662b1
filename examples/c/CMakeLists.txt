cmake_minimum_required(VERSION 3.16)
project(opponent C)

find_package(Plybase REQUIRED)
add_executable(opponent opponent.c)
target_link_libraries(opponent PRIVATE Plybase::plybase)
