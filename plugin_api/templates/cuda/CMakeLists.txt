cmake_minimum_required(VERSION 4.4)
project(my_plugin LANGUAGES CXX)

find_package(cuassay 0.1 REQUIRED)
cuassay_enable_cuda()
cuassay_add_plugin(my_plugin my_plugin.cu)
