cmake_minimum_required(VERSION 4.4)
project(plain_c LANGUAGES C)

find_package(cuassay 0.1 REQUIRED)
cuassay_add_plugin(plain_c plain_c.c)
