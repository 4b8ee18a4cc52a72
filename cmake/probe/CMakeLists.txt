# scripts/setup configures this to learn which libraries are missing, wherever they may come from.
cmake_minimum_required(VERSION 3.22)
project(probe CXX)
include(../Dependencies.cmake)
